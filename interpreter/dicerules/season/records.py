"""Games one at a time: who is on hand for the next, and what is kept of each."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import shake_128
from typing import NamedTuple, TypeAlias

from dicerules.baseball.dice import KEYS
from dicerules.engine.questions import Answer
from dicerules.language.tree import Per
from dicerules.language.tree import Role as Side
from dicerules.play.box import box_score
from dicerules.play.game import Game, PlayError, start, state_of
from dicerules.play.scripts import answers
from dicerules.play.seeds import play_keyed
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player, Selection
from dicerules.season import workload
from dicerules.season.game_lines import GameLines, Hand, LineRow, position_number
from dicerules.season.lineups import LineupCard, LineupPlan
from dicerules.season.model import FIGURES_OF, ROLES, Figures, Fixture, Franchise, League
from dicerules.season.standings import Result
from dicerules.season.workload import BATTING, CARRIED, PITCHING

# The counters that last, as a game left them, by the players' ids. Their team's is "".
LeftCounters: TypeAlias = Mapping[str, Figures]

_KEYS_IN_A_BLOCK = 64


def game_keys(seed: int, season: int, first: int, count: int) -> list[int]:
    """For the dice of these games, by their numbers. One hash gives a block of them."""
    block, skipped = divmod(first, _KEYS_IN_A_BLOCK)
    blocks = range(block, (first + count - 1) // _KEYS_IN_A_BLOCK + 1)
    hashes = (shake_128(f"{seed} {season} {block}".encode()) for block in blocks)
    data = b"".join(one.digest(8 * _KEYS_IN_A_BLOCK) for one in hashes)
    return [number % KEYS + 1 for number in struct.unpack_from(f"<{count}Q", data, 8 * skipped)]


class GameRecord(NamedTuple):
    """All that it takes to play a game again, and what it added to the season."""

    fixture: Fixture
    selections: tuple[Selection, ...]  # away and home. A game that was played on paper has none
    seed: int | None = None  # of the dice that a person is offered. None is real dice
    ticket: str = ""  # of whoever last moved in it by hand
    answers: Sequence[Answer] = ()
    key: int | None = None  # of the dice with which the managers played it, in place of `answers`
    result: Result | None = None  # None while it is under way
    lines: GameLines = GameLines()
    counters: tuple[LeftCounters, ...] = ()  # away and home
    rules: int = 1  # which of its book's sets of rules it is played by
    order: int = 0  # the game of its book that was played last has the highest

    @property
    def on_paper(self) -> bool:
        return not self.selections

    def game(self, league: League) -> Game:
        game = start(league.match(self.fixture, self.selections))
        for answer in self.answers:
            game = game.step(answer)
        return game if self.key is None else play_keyed(game, self.key)

    def after(self, league: League, game: Game) -> GameRecord:
        """The record, once the game has got this far."""
        if not game.finished:
            return self._replace(answers=answers(game), result=None, lines=GameLines(), counters=())
        lines = lines_of(league, self.fixture, game)
        away, home = map(sum, lines.innings)
        return self._replace(
            answers=answers(game),
            result=Result(game.score, (away, home)),
            lines=lines,
            counters=(_counters(game, 0), _counters(game, 1)),
        )

    def played_out(self, league: League, seed: int, season: int = 0) -> GameRecord:
        """The managers play the rest, with the dice that the season's seed gives this game."""
        try:
            (key,) = game_keys(seed, season, self.fixture.number, 1)
            played = self.after(league, play_keyed(self.game(league), key))
        except PlayError as error:
            (found,) = error.diagnostics
            where = f"That was in {league.matchup(self.fixture)}."
            raise PlayError(found.noting(where), error.game) from None
        return played if self.answers else played._replace(answers=(), key=key)


def lines_of(league: League, fixture: Fixture, game: Game) -> GameLines:
    """Of a game that was stepped through, as far as it has got."""
    rows, boxes = [], box_score(game)
    for side, (team, box) in enumerate(zip(fixture.teams, boxes, strict=True)):
        posts: dict[tuple[str, str], bool] = {}  # whether he started there
        for role in ROLES:
            for place, (player, line, substitute) in enumerate(getattr(box, role)):
                who = league.person(team, player.id).id
                figures = {name: int(getattr(line, name)) for name in FIGURES_OF[role]}
                figures["games"] = not substitute or line.plate_appearances > 0
                figures["starts"] = not substitute
                rows.append(LineRow(side, who, role, Hand.UNKNOWN, figures))
                played = box.positions[place].split("-") if role == "batting" else ["p"]
                for turn, post in enumerate(filter(None, played)):
                    posts.setdefault((who, post), not (turn or substitute))
        rows += (
            LineRow(side, who, "fielding", position_number(post), {"games": 1, "starts": started})
            for (who, post), started in posts.items()
        )
    return GameLines.from_rows(rows, (box.innings for box in boxes))


def _counters(game: Game, side: int) -> dict[str, Figures]:
    """Of a man who is two players, a batter and a pitcher, the pitcher's counters last."""
    field, board = state_of(game)
    team = field.match.teams[side]
    owners: dict[str, Player | Side] = {
        player.id: player for player in (*team.lineup, *team.bench, *team.pitchers)
    }
    owners[""] = Side.OFFENSE if board.side == side else Side.DEFENSE
    left: dict[str, dict[str, int]] = {}
    for name, counter in game.rules.counters.items():
        for who, owner in owners.items() if counter.lasts else ():
            if (counter.per is Per.PLAYER) == bool(who):
                value = field.counter(name, owner)
                if value != team.carried.get((name, who), counter.start):
                    left.setdefault(who, {})[name] = value
    return {**left}


class Workloads:
    """The use, the rest and the counters of everybody in a league, as a season goes on.

    `spare` is how many more numbers each person's row has room for.
    """

    def __init__(self, plan: LineupPlan, spare: int = 0) -> None:
        self.plan, league = plan, plan.league
        self.lasting = {name: c for name, c in league.game.rules.counters.items() if c.lasts}
        self.x = [0, len(self.lasting)]
        self.x += (n for one in self.lasting.values() for n in (one.start, one.recovers))
        row = [*[0] * CARRIED, *(one.start for one in self.lasting.values()), *[0] * spare]
        self.people: list[dict[str, int]] = []  # of each team, by id. The team's own is ""
        for franchise, manager in zip(league.franchises, plan.managers, strict=True):
            people = {}
            for who in dict.fromkeys(("", *(player.id for player in franchise.team.players))):
                people[who] = len(self.x)
                self.x += row
            for job, squad, uses in (
                (BATTING, franchise.batters, manager.batting),
                (PITCHING, franchise.team.pitchers, manager.pitching),
            ):
                for player, use in zip(squad, uses, strict=False):
                    self.x[people[player.id] + job + workload.SHARE] = use.relief
            self.people.append(people)

    def record(self, fixture: Fixture, played: tuple[int, int]) -> GameRecord:
        """Of a game that is about to start. `played` is as for `Plan.cards`."""
        sides = zip(fixture.teams, self.plan.cards(fixture, played), strict=True)
        return GameRecord(fixture, tuple(self._selection(*side, fixture.day) for side in sides))

    def note(self, record: GameRecord) -> None:
        day, places = record.fixture.day, {name: n for n, name in enumerate(self.lasting, CARRIED)}
        for (side, role, person), figures in record.lines.whole().items():
            team = record.fixture.teams[side]
            if role != "fielding" and (own := self.plan.league.people[person].teams.get(team)):
                job, turns = (
                    BATTING if role == "batting" else PITCHING,
                    figures["plate_appearances"],
                )
                workload.worked(
                    self.x, self.people[team][own], job, day, turns, "starts" in figures
                )
        for team, counters in zip(record.fixture.teams, record.counters, strict=False):
            people = self.people[team]
            for who, values in counters.items():
                workload.recover(self.x, people[who], day)
                for name in values.keys() & places.keys():  # mended rules may have dropped one
                    self.x[people[who] + places[name]] = values[name]

    def _selection(self, team: int, card: LineupCard, day: int) -> Selection:
        franchise = self.plan.league.franchises[team]
        batters, staff = franchise.batters, franchise.team.pitchers
        lineup = {batters[b].id: batters[p].written.get("position", "") for b, p in card.lineup}
        bullpen = self._on_hand(team, [staff[one] for one in card.bullpen], PITCHING, day, card)
        pitchers = (*(staff[one].id for one in card.starter), *bullpen)
        bench = self._on_hand(team, [batters[one] for one in card.bench], BATTING, day, card)
        if card.pitchers_bat:  # a pitcher who is listed as a batter too has his ratings there
            listed = {player.id for player in batters} - lineup.keys()
            bench += (who for who in pitchers if who in listed)
        counters = self._carried(team, dict.fromkeys(("", *lineup, *pitchers, *bench)), day)
        return Selection((*lineup.items(),), pitchers, (*bench,), (*counters,))

    def _on_hand(
        self, team: int, squad: Sequence[Player], job: int, day: int, card: LineupCard
    ) -> list[str]:
        x, end = self.x, len(self.x)
        ids = {self.people[team][player.id]: player.id for player in squad}
        x += (len(ids), *ids, *ids)
        chosen = end + 1 + len(ids)
        count = workload.call_up(x, end, job, day, card.paced, chosen)
        called = [ids[person] for person in x[chosen : chosen + count]]
        del x[end:]
        return called

    def _carried(self, team: int, ids: Iterable[str], day: int) -> Iterator[tuple[str, str, int]]:
        for who in ids if self.lasting else ():
            workload.recover(self.x, person := self.people[team][who], day)
            for place, (name, counter) in enumerate(self.lasting.items(), person + CARRIED):
                if self.x[place] != counter.start:
                    yield name, who, self.x[place]


def opening_match(league: League, teams: Sequence[Franchise]) -> Rules:
    """The sides of the first game: of one of these teams, or of any."""
    games = league.schedule or [Fixture(1, 1, 1, 0)]
    theirs = (game for game in games if any(league.franchises[t] in teams for t in game.teams))
    record = Workloads(LineupPlan(league)).record(next(theirs, games[0]), (0, 0))
    return league.match(record.fixture, record.selections)
