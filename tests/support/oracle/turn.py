"""Runs one turn's effect, statement by statement."""

from typing import NamedTuple

from dicerules import events, limits
from dicerules.language import tree
from dicerules.language.dice import Combined, DiceError, ReadAs, dice_in, reading, readings
from dicerules.language.tree import Role
from dicerules.rules.kinds import RUNNING_PLAYS, Kind
from dicerules.text import fold
from oracle import scorer
from oracle.runners import HOME, OUT, PLATE
from oracle.values import ARITHMETIC, Fault, Reader

_ASIDES = (Kind.ERROR, *RUNNING_PLAYS)


class Within(NamedTuple):
    """What a statement stands inside."""

    into: tree.CounterValue | None = None  # the counter that takes a cell's number
    cause: Kind | None = None  # an error or a running play
    borrowed: bool = False  # an outcome called here lends its moves, and not its scoring
    deciding: object = None  # the choice whose default this is


class _Picked(Exception):
    """A default has named an option that is allowed, and so is finished."""


def _total(pool, faces):
    if isinstance(pool, Combined):
        symbol, left, right = pool
        return ARITHMETIC[symbol](_total(left, faces), _total(right, faces))
    return pool if isinstance(pool, int) else next(faces)


class Turn(Reader):
    def __init__(self, game, play, moves=True):
        super().__init__(game, play)
        self.moves = moves  # `after_batter` and `after_half` move nobody
        self.say = game.say

    def run(self, effect, within=Within()):  # noqa: B008
        for statement in effect.statements:
            try:
                self.perform(statement, within)
            except Fault:
                if not self.play.stopped:  # nothing can go wrong in a half-inning that is over
                    raise

    def perform(self, statement, within):
        play = self.play
        match statement:
            case tree.Branch():
                taken = statement.then if self.value(statement.condition) else statement.otherwise
                if taken:
                    self.run(taken, within._replace(borrowed=False))
            case tree.Assign():
                value = self.value(statement.value)
                if statement.operator != "=":
                    value = ARITHMETIC[statement.operator[0]](self.value(statement.counter), value)
                self.count(statement.counter, value)
            case tree.Give():
                if within.into is None:
                    raise Fault("lost-number", statement.at)
                self.count(within.into, self.value(statement.value))
            case tree.Roll():
                self.roll(statement, within)
            case _ if within.deciding:
                self.pick(within.deciding, statement)
            case tree.OutcomeCall():
                self.call(statement, within)
            case tree.RunnerMove() if self.moves:
                self.move(statement, within.cause)
            case tree.Choose() if not play.stopped:
                self.choose(self.rules.choices[statement.name], within)
            case tree.Replace() if not play.stopped:
                self.replace(statement)
            case tree.Station() if not play.stopped:
                self.station(statement)
            case tree.PlaceRunner() if self.moves:
                play.placed.append((statement.base, statement.at))
            case tree.EndHalf() if self.moves:
                play.stopped = True
            case tree.Shuffle():
                self.game.decks.shuffle(statement)

    def move(self, move, cause):
        spots = [(start, self.play.spot(start)) for start in self.starts(move.who)]
        if not (movable := [(start, spot) for start, spot in spots if PLATE <= spot < HOME]):
            return
        if (bases := self.value(move.bases)) < 0:
            raise Fault("negative-advance", move.at)
        for start, spot in movable:
            if move.verb != "advance":
                self.play.send(start, OUT if move.verb == "out" else bases, move, cause)
            elif bases:
                self.play.send(start, min(spot + bases, HOME), move, cause)

    def call(self, call, within):
        if call.name not in self.rules.outcomes:
            raise Fault("bad-default", call.at)
        outcome, play = self.rules.outcomes[call.name], self.play
        # An error or a steal inside a hit or an out is a play of its own.
        aside = outcome.scored_as in _ASIDES
        borrowed = within.borrowed and (not aside or within.cause is not None)
        self.say(events.Called(call.name, borrowed))
        if call.by:
            play.erring[play.asides.count(Kind.ERROR)] = self.person(call.by)
        kind, cause = None if borrowed else outcome.scored_as, within.cause
        if kind and aside:
            cause = kind
            if kind is not within.cause and not play.stopped:
                play.asides.append(kind)
        if kind and kind not in RUNNING_PLAYS and (kind, within.cause) != (Kind.ERROR,) * 2:
            play.scored_as = scorer.revised(play.scored_as, kind, batter_moved=0 in play.tracks)
        borrows = within.borrowed or kind not in (None, Kind.OUT)
        self.run(outcome.effect, Within(within.into, cause, borrows))

    def count(self, counter, value):
        if abs(value) > limits.NUMBER:
            raise Fault("limit", counter.at)
        self.game.counters[self.key(counter)] = value
        self.say(events.Counted(counter.name, value))

    def roll(self, roll, within):
        table = self.rules.tables[self.value(roll.table)]
        if table.parts and self.play.stopped:
            return  # no dice are thrown, but a lookup goes on as an `if` does
        pools = [self.value(part.dice) for part in table.parts]
        for part, pool in zip(table.parts, pools, strict=True):
            try:
                readings(pool, part.read)
            except DiceError as error:
                raise Fault(error.code, part.dice.at) from None
        dice = sum(map(dice_in, pools), ())
        faces = self.game.ask(table.by, dice) if dice else ()
        left, thrown = iter(faces), {}
        for part, pool in zip(table.parts, pools, strict=True):
            if part.read is ReadAs.TOTAL:
                thrown[part.name] = _total(pool, left)
            else:
                thrown[part.name] = reading(pool, part.read, [next(left) for _ in dice_in(pool)])
        rows = self.rows(table, thrown)
        keys = tuple(row.key for row in rows)
        self.say(events.Rolled(table.name, table.by, dice, faces, keys, (*thrown.values(),)))
        self.game.decks.take(dice, faces, table.by)
        if rows:
            self.run(rows[-1].cell, within._replace(into=roll.into or within.into, borrowed=False))
        elif roll.into and isinstance(total := next(iter(thrown.values())), int):
            self.count(roll.into, total)

    def candidates(self, option):
        """Those for whom an option is allowed. One that picks no player has just None."""
        players = self.squad(option.squad) if option.squad else [self.candidate]
        return [one for one in players if not option.when or self.of_candidate(one, option.when)]

    def offers(self, choice):
        """Each option that is allowed, and its player, under the name by which it is answered."""
        return {
            f"{name}_{fold(player.name)}" if option.squad else name: (name, player)
            for name, option in choice.options.items()
            for player in self.candidates(option)
        }

    def choose(self, choice, within):
        offers = self.offers(choice) if not choice.when or self.value(choice.when) else {}
        if not offers:
            return
        forced = len(offers) == 1
        answer = next(iter(offers)) if forced else self.game.ask(choice.by, tuple(offers))
        picked = offers[answer] if answer else self.default(choice)
        self.say(events.Chose(choice.name, picked[0], forced))
        outer, self.candidate = self.candidate, picked[1]
        self.run(choice.options[picked[0]].effect, within._replace(borrowed=False))
        self.candidate = outer

    def default(self, choice):
        """The option that it names, or else the first that is allowed; and the player picked."""
        try:
            self.run(choice.default, Within(deciding=choice))
        except _Picked as picked:
            return picked.args
        name, first = next(iter(self.offers(choice).values()))
        return name, self.favourite(choice.options[name]) or first

    def favourite(self, option):
        return option.best and self.best(option.best, self.candidates(option))

    def pick(self, choice, statement):
        """A default names an option. It is passed over if it is not allowed, or nobody fits."""
        if not isinstance(statement, tree.OutcomeCall) or statement.name not in choice.options:
            raise Fault("bad-default", statement.at)
        option = choice.options[statement.name]
        players = self.candidates(option)
        if players and (not option.best or self.favourite(option)):
            raise _Picked(statement.name, self.favourite(option) or players[0])

    def substitute(self, who, squad):
        if who is None:
            return next(iter(squad), None)
        if who.role is not Role.NAMED:
            return self.person(who)
        for player in squad:
            if fold(player.name) == self.value(who.which):
                return player
        raise Fault("not-available", who.at)

    def replace(self, statement):
        who, game, play = statement.who, self.game, self.play
        club, leaving = self.club(who.defends), self.person(who)
        if leaving is None or any(start in play.tracks for start in self.starts(who)):
            return
        pitching = who.role is Role.PITCHER
        entering = self.substitute(statement.substitute, club.bullpen if pitching else club.bench)
        if entering is None or entering is leaving:
            return
        if not pitching:
            if leaving is club.pitcher and not club.bullpen:
                raise Fault("no-pitcher", statement.at)
            game.substitute(club, leaving, entering)
            return
        if 0 in play.tracks:
            play.faced = play.faced or leaving
        game.relieve(entering)

    def station(self, statement):
        club, player = self.club(statement.who.defends), self.person(statement.who)
        if player in club.order:
            club.station(player, self.value(statement.position))
