"""The box score of one game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

from dicerules.engine.events import HalfEnded, HalfStarted, Placed, Replaced, Stationed
from dicerules.engine.narration import erring_in
from dicerules.engine.notes import Closed, Judged, Note
from dicerules.engine.scoring import Scorer
from dicerules.engine.state import State
from dicerules.play.game import Game, log_of, opening_of
from dicerules.rules.situation import SIDES
from dicerules.rules.teams import Player
from dicerules.scoring.lines import Line, PitchingLine, line_of, pitching_line_of

Figures_co = TypeVar("Figures_co", bound=Line, covariant=True)


class PlayerLine(NamedTuple, Generic[Figures_co]):
    player: Player
    line: Figures_co
    substitute: bool = False


@dataclass(frozen=True)
class TeamBox:
    name: str
    score: int  # runs, or points where the game has them
    innings: tuple[int, ...]  # the runs in each half that the side began
    total: Line
    errors: int  # made in the field
    placed_runners: int
    batting: tuple[PlayerLine[Line], ...]  # a substitute follows the player whom he replaced
    pitching: tuple[PlayerLine[PitchingLine], ...]
    positions: tuple[str, ...] = ()  # for each row of `batting`, as in a newspaper: "ph-ss"
    erring: tuple[Player, ...] = ()  # the fielder of each error that the rules have charged


class BoxScore(NamedTuple):
    away: TeamBox
    home: TeamBox


def box_score(game: Game) -> BoxScore:
    """The box score so far. Asked for after each throw, it costs no more late in a game."""
    moments, since = [], cast("Game | None", game)
    while since and (ledger := _ledgers.pop(since, None)) is None:
        moments.append(since)
        since = since.previous
    ledger = ledger or _Ledger(opening_of(moments[-1]))
    for moment in reversed(moments):
        ledger.follow(log_of(moment))
    box = BoxScore(*(ledger.team(side, game.score[side]) for side in (0, 1)))
    _ledgers[game] = ledger
    return box


class _Ledger:
    """A game's scorebook, and who has played where."""

    def __init__(self, opening: State) -> None:
        self.match, (field, board) = opening.field.match, opening
        self.scorer = Scorer(self.match.new_book(), opening)
        self.lines = self.scorer.book.lines
        clubs = (field.offense, field.defense)[:: 1 - 2 * board.side]
        self.cards = [_Card(team.lineup) for team in self.match.teams]
        self.pitchers = [list(club.pitchers[:1]) for club in clubs]
        self.innings: list[list[int]] = [[], []]
        self.erring: list[list[Player]] = [[], []]
        self.placed, self.side = [0, 0], 0
        self.runners: Sequence[Player | None] = field.bases

    def follow(self, log: Iterable[Note]) -> None:
        for note in log:
            self.scorer.write(note)
            match note:
                case Judged(eventful=True):
                    turn = self.match.layout.view(note.cells).turn
                    self.innings[self.side][-1] += turn.runs
                    self.erring[1 - self.side] += erring_in(turn, self.match)
                    self.runners = [*map(self.match.player, note.bases)]
                    if turn.moved:
                        self.cards[1 - self.side].take_the_field()
                case Closed():
                    self.runners = ()
                case HalfStarted():
                    self.side = SIDES.index(note.side)
                    self.innings[self.side].append(0)
                case HalfEnded():
                    self.innings[self.side][-1] = note.runs
                case Placed():
                    self.placed[self.side] += 1
                case Replaced():
                    self.replace(note, self.side ^ (note.by == "defense"))
                case Stationed():
                    self.cards[self.side ^ (note.by == "defense")].move(note.player, note.position)

    def replace(self, change: Replaced, side: int) -> None:
        if change.pitching:
            both = (change.leaving, change.entering)
            self.pitchers[side] = [*(p for p in self.pitchers[side] if p not in both), *both]
        if change.bats_for:
            pinch = "pr" if change.leaving in self.runners else "ph"
            job = pinch if change.by == "offense" else "p" if change.pitching else ""
            self.cards[side].enter(change.entering, change.bats_for, job)
            self.runners = [change.entering if r == change.leaving else r for r in self.runners]

    def team(self, side: int, score: int) -> TeamBox:
        team, numbers, card = self.match.teams[side], self.match.numbers[side], self.cards[side]
        batting = tuple(
            PlayerLine(p, self.batted(side, p), p not in team.lineup) for p in card.order
        )
        return TeamBox(
            name=team.name,
            score=score,
            innings=tuple(self.innings[side]),
            total=sum((row.line for row in batting), Line()),
            errors=int(sum(self.batted(1 - side, p).errors for p in self.cards[1 - side].order)),
            placed_runners=self.placed[side],
            batting=batting,
            pitching=tuple(
                PlayerLine(
                    pitcher,
                    pitching_line_of(self.lines[numbers[pitcher]].pitching),
                    pitcher not in team.pitchers[:1],
                )
                for pitcher in self.pitchers[side]
            ),
            positions=tuple("-".join(card.jobs[player]) for player in card.order),
            erring=tuple(self.erring[side]),
        )

    def batted(self, side: int, player: Player) -> Line:
        return line_of(self.lines[self.match.numbers[side][player]].batting)


class _Card:
    """A side's batters. A position is written down once a play has been made with him there."""

    def __init__(self, lineup: Sequence[Player]) -> None:
        self.order = list(lineup)
        self.posts = {p: str(p.attributes.get("position", "")).lower() for p in lineup}
        self.jobs = {player: [post] if post else [] for player, post in self.posts.items()}
        self.changed = False

    def enter(self, player: Player, leaving: Player, job: str) -> None:
        if player not in self.order:
            after = self.order.index(leaving) + 1 if leaving in self.order else len(self.order)
            self.order.insert(after, player)
            self.jobs[player] = [job] if job else []
        self.move(player, self.posts.pop(leaving, ""))

    def move(self, player: Player, position: str) -> None:
        self.posts[player], self.changed = position.lower(), True

    def take_the_field(self) -> None:
        for player, post in self.posts.items() if self.changed else ():
            if post and self.jobs[player][-1:] != [post]:
                self.jobs[player].append(post)
        self.changed = False


# Each is handed on to the next moment that is asked about, so a game has only one.
_ledgers = WeakKeyDictionary[Game, _Ledger]()
