"""Tells from the text alone whether a game may have one of the plays that `plays.py` looks for.

Finding such a play takes a walk through the game's states, which is too slow for every command.
This takes milliseconds. It follows each way through a turn, knowing only the outs and the options:
any other condition may go either way, and any runner may be there or not. So it clears nearly
every game that is right, and what it does not clear is only a suspect.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from dicerules.codes import Code
from dicerules.diagnostics import Span
from dicerules.language import tree
from dicerules.language.dice import DiceError
from dicerules.language.operators import apply, constant
from dicerules.language.tree import Role
from dicerules.loading.allow import allows
from dicerules.loading.files import BUNDLED
from dicerules.rules.kinds import FREE_PASSES, HITS, RUNNING_PLAYS, Kind
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Rows, Table

_HOME = 4
_MOST_OUTS = 12  # of a half-inning, from each of which a turn is followed
_SAFE = (*HITS, *FREE_PASSES, Kind.ERROR)


class _Turn(NamedTuple):
    """What may have happened so far."""

    outs: int
    over: bool = False  # the half-inning is
    run: bool = False  # one has scored that the last out would cancel
    batter_moved: bool = False
    batter_reached: bool = False
    scored_as_safe: bool = False
    hit: bool = False  # the last outcome with a kind is a hit


class _Call(NamedTuple):
    effect: tree.Effect
    turn: _Turn
    aside: bool = False  # it is part of an error or a running play
    borrowed: bool = False  # the outcomes that it calls lend only their moves


_Turns: TypeAlias = set[_Turn]


def may_misplay(rules: Rules) -> bool:
    if (rules.game.outs or 0) > _MOST_OUTS:
        return True
    return any(_is_odd(turn, rules) for turn in _Follower(rules).endings())


def is_questioned(at: Span, code: Code) -> bool:
    """The bundled games mean what they say, and so does a line with `# allow:`."""
    return not (at.source.name.startswith(BUNDLED) or allows(at, code))


def _is_odd(turn: _Turn, rules: Rules) -> bool:
    if not turn.batter_moved:
        return turn.hit and not turn.over
    safe = turn.batter_reached and turn.scored_as_safe
    return turn.run and turn.outs == rules.game.outs and not safe


class _Follower:
    """Effects may call one another in a circle, so each is followed again until nothing is new."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.results: dict[_Call, _Turns] = {}
        self.callers = defaultdict[_Call, set[_Call]](set)
        self.waiting: dict[_Call, None] = {}

    def endings(self) -> _Turns:
        game = self.rules.game
        effects = (self.rules.turn, game.before_half, game.before_batter)
        roots = [_Call(effect, _Turn(outs)) for effect in effects for outs in range(game.outs or 1)]
        self.results, self.waiting = {root: set() for root in roots}, dict.fromkeys(roots)
        while self.waiting:
            call, _ = self.waiting.popitem()
            if (turns := self.through(call.effect, call, call)) != self.results[call]:
                self.results[call] = turns
                self.waiting |= dict.fromkeys(self.callers[call])
        return {turn for root in roots for turn in self.results[root]}

    def so_far(self, call: _Call, caller: _Call) -> _Turns:
        self.callers[call].add(caller)
        if call not in self.results:
            self.results[call], self.waiting[call] = set(), None
        return self.results[call]

    def through(self, effect: tree.Effect, at: _Call, caller: _Call) -> _Turns:
        turns = {at.turn}
        for statement in effect.statements:
            starts = (_Call(effect, turn, at.aside, at.borrowed) for turn in turns)
            turns = {turn for start in starts for turn in self.after(statement, start, caller)}
        return turns

    def after(self, statement: tree.Statement, at: _Call, caller: _Call) -> Iterator[_Turn]:
        turn = at.turn
        match statement:
            case tree.RunnerMove(who=tree.Who(role=Role.BATTER)):
                yield from self.batter_moves(statement, at)
            case tree.RunnerMove():
                yield from self.runners_move(statement, at)
            case tree.Branch():
                holds, inner = self.value(statement.condition, turn), at._replace(borrowed=False)
                if holds is not False:
                    yield from self.through(statement.then, inner, caller)
                if holds is not True:
                    otherwise = statement.otherwise or tree.Effect(statement.at)
                    yield from self.through(otherwise, inner, caller)
            case tree.OutcomeCall() if statement.name in self.rules.outcomes:
                yield from self.so_far(self.outcome(statement.name, at), caller)
            case tree.Roll() | tree.Choose():
                for effect in dict.fromkeys(self.effects(statement, turn)):
                    call = _Call(effect, turn, at.aside) if effect else None
                    yield from self.so_far(call, caller) if call else [turn]
            case tree.EndHalf():
                yield turn._replace(over=True)
            case _:
                yield turn

    def outcome(self, name: str, at: _Call) -> _Call:
        outcome, turn = self.rules.outcomes[name], at.turn
        is_aside = outcome.scored_as in (Kind.ERROR, *RUNNING_PLAYS)
        kind = None if at.borrowed and (at.aside or not is_aside) else outcome.scored_as
        if kind and kind not in RUNNING_PLAYS:
            turn = turn._replace(hit=kind in HITS and is_questioned(outcome.at, "hit-without-base"))
            if not turn.batter_moved:
                turn = turn._replace(scored_as_safe=kind in _SAFE)
        lends = at.borrowed or kind not in (None, Kind.OUT)
        return _Call(outcome.effect, turn, at.aside or is_aside, lends)

    def batter_moves(self, move: tree.RunnerMove, at: _Call) -> Iterator[_Turn]:
        turn, bases = at.turn, constant(move.bases)
        if move.verb == "out":
            yield self.with_out(turn._replace(batter_moved=True))
            yield from [turn] if turn.batter_moved else []  # he may be home already
            return
        if not bases:
            yield turn
        reached = turn.batter_reached or not turn.batter_moved
        yield turn._replace(batter_moved=True, batter_reached=reached)

    def runners_move(self, move: tree.RunnerMove, at: _Call) -> Iterator[_Turn]:
        yield (turn := at.turn)
        if move.verb == "out":
            group = move.who.role in (Role.RUNNERS, Role.FORCED_RUNNERS, Role.LEAD_RUNNERS)
            for _ in tree.BASES if group else [move.who]:
                yield (turn := self.with_out(turn))
        elif not (turn.over or at.aside or turn.run):
            may_score = move.verb == "advance" or constant(move.bases) in (None, _HOME)
            if may_score and is_questioned(move.at, "run-before-out"):
                yield turn._replace(run=True)

    def with_out(self, turn: _Turn) -> _Turn:
        if turn.over or not self.rules.game.outs:
            return turn
        return turn._replace(outs=turn.outs + 1, over=turn.outs + 1 == self.rules.game.outs)

    def effects(self, step: tree.Roll | tree.Choose, turn: _Turn) -> Iterator[tree.Effect | None]:
        """Each that it may run, or None if it may run none."""
        if isinstance(step, tree.Choose):
            choice = self.rules.choices[step.name]
            offered = self.holds(choice.when, turn)
            allowed = {one: self.holds(one.when, turn) for one in choice.options.values()}
            if offered is not False and not turn.over:
                yield from (one.effect for one in allowed if allowed[one] is not False)
            if turn.over or not (offered and any(allowed[o] and not o.squad for o in allowed)):
                yield None
            return
        for table in self.tables(step):
            if table.rows and not (turn.over and table.parts):
                yield from self.cells(table, table.rows, 0, turn)
            if turn.over or not table.rows:
                yield None

    def tables(self, roll: tree.Roll) -> list[Table]:
        if isinstance(roll.table, tree.Constant):
            return [self.rules.tables[str(roll.table.value)]]
        players = (player for team in self.rules.sides for player in team.players)
        cards = {player.attributes.get(roll.table.name) for player in players}
        return [table for name, table in self.rules.tables.items() if name in cards]

    def cells(self, table: Table, rows: Rows, depth: int, turn: _Turn) -> Iterator[tree.Effect]:
        key = self.value(table.keys[depth], turn)
        taken = rows.taking(key, lambda _: None) if isinstance(key, int) else None
        for row in [taken] if taken else rows.all:
            if isinstance(row.cell, Rows):
                yield from self.cells(table, row.cell, depth + 1, turn)
            else:
                yield row.cell

    def holds(self, condition: tree.Expression | None, turn: _Turn) -> Any:
        return self.value(condition, turn) if condition else True

    def value(self, node: tree.Expression, turn: _Turn) -> Any:
        """None if it is not known."""
        match node:
            case tree.Constant():
                return node.value
            case tree.OptionValue():
                return self.rules.option(node.name)
            case tree.FieldFact(name="outs") if self.rules.game.outs:
                return turn.outs
            case tree.Operation():
                values = {operand: self.value(operand, turn) for operand in node.operands}
                if node.operator in ("and", "or") and (node.operator == "or") in values.values():
                    return node.operator == "or"
                try:
                    return None if None in values.values() else apply(node, values.__getitem__)
                except DiceError:
                    return None
        return None
