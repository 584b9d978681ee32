"""A whole game."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Span, UsageError, suggest
from dicerules.language.decks import Deck
from dicerules.language.dice import Die
from dicerules.language.tree import Effect, Expression, Node, Per, Squad, Who, walk
from dicerules.rules.kinds import Kind
from dicerules.rules.shown import Shown
from dicerules.rules.situation import SIDES, Example
from dicerules.rules.tables import By, Table
from dicerules.rules.targets import Target
from dicerules.rules.teams import Attribute, Formula, Player, Selection, Team
from dicerules.rules.wording import Wording
from dicerules.text import fold, spoken, switch, whole_number

SETTINGS = ("innings", "outs", "walk_off", "max_runs")  # no file may take these names
ALL_SETTINGS = (*SETTINGS, "designated_hitter")  # an option of this name comes first


class Option(NamedTuple):
    at: Span
    value: bool | int
    note: str


class Counter(NamedTuple):
    at: Span
    per: Per
    start: int
    note: str
    lasts: bool = False  # from one game of a season to the next
    recovers: int = 0  # how far it then goes back toward its start each day
    one_of: tuple[str, ...] = ()  # as written. It then keeps the place of its word among these
    sits_out: bool = False  # whether a season leaves a player out while it is above its start

    def shown(self, value: int) -> int | str:
        return spoken(self.one_of[value]) if self.one_of else value


def number_kept(name: str, given: int | str, one_of: Sequence[str]) -> int:
    """What a counter that has these words, or none, keeps for a value that a person gives."""
    if one_of:
        words = [fold(word) for word in one_of]
        if (word := fold(str(given))) not in words:
            raise UsageError(f'"{name}" cannot be "{given}".', suggest(word, one_of))
        return words.index(word)
    if isinstance(given, int) and abs(given) > limits.NUMBER:
        raise UsageError(f'"{name}" is past the limit of {limits.NUMBER:,}.', "Give less.")
    if (number := whole_number(str(given))) is None:
        raise UsageError(f'"{name}" cannot be "{given}".', "Give a whole number.")
    return number


@dataclass(frozen=True, eq=False)
class Outcome:
    at: Span
    name: str
    label: str
    effect: Effect
    scored_as: Kind | None


@dataclass(frozen=True, eq=False)
class Alternative:
    """One of a choice's options."""

    at: Span
    label: str
    when: Expression | None
    effect: Effect
    squad: Squad | None = None  # it is offered once for each of these who meets `when`
    best: Who | None = None  # whom the default picks. Without it, he is the first


@dataclass(frozen=True, eq=False)
class Choice:
    at: Span
    name: str
    by: By
    ask: str
    when: Expression | None
    options: Mapping[str, Alternative]
    default: Effect
    called: Expression | None = None  # while this holds, a person is not asked, but may call it
    shown: tuple[Shown, ...] | None = None  # beside its question, if the author says
    secret: bool = False
    follows: frozenset[str] = frozenset()  # secret choices that are still hidden if they came last

    def asking(self) -> Iterator[Node]:
        """All that settles whether it is asked, what is shown, and what the default picks."""
        parts = (part for one in self.options.values() for part in (one.when, one.best))
        numbers = (shown.value for shown in self.shown or ())
        return filter(None, (self.when, self.default, *parts, *numbers))

    @property
    def usual(self) -> str:
        """The first option, which is taken when nobody calls another."""
        return next(iter(self.options))

    def roots(self) -> Iterator[Node]:
        parts = (part for one in self.options.values() for part in (one.when, one.best, one.effect))
        return filter(None, (self.when, self.default, *parts))


@dataclass(frozen=True, eq=False)
class GameSection:
    """The `game:` section: when halves and games end, and what is counted."""

    at: Span
    innings: int
    outs: int | None
    walk_off: bool
    max_runs: int | None
    points: Expression | None
    ends: Mapping[str, Expression]
    before_half: Effect
    before_batter: Effect
    after_half: Effect
    after_batter: Effect
    designated_hitter: bool = True  # without one, the pitcher bats
    hooks: Mapping[str, Mapping[str, Effect]] = field(default_factory=dict)  # the rules of each
    follows_fielders: bool = True  # to the mound and back; see `loading.stored`


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """All that went into a rule set, as plain data, so that it can be made again anywhere."""

    rules: str
    overlays: tuple[str, ...] = ()
    settings: Mapping[str, str] = field(default_factory=dict)
    teams: tuple[str | None, ...] = (None, None)  # these five are for away and home
    orders: tuple[str | None, ...] = (None, None)
    names: tuple[str | None, ...] = (None, None)
    pitchers: tuple[str | None, ...] = (None, None)  # who starts
    selections: tuple[Selection | None, ...] = (None, None)
    files: Mapping[str, str] = field(default_factory=dict)  # the text of each file read

    @property
    def changes_teams(self) -> bool:
        return any((*self.teams, *self.orders, *self.pitchers, *self.selections))

    @property
    def changes_game(self) -> bool:
        """Examples and targets describe the file as it is written, so they then do not apply."""
        return bool(self.overlays or self.settings or self.changes_teams)

    def flags(self) -> str:
        """What changes the rule file's game, as it is typed on the command line."""
        words = [word for overlay in self.overlays for word in ("--with", overlay)]
        words += [word for item in self.settings.items() for word in ("--set", "=".join(item))]
        paired = {"": self.teams, "-order": self.orders, "-name": self.names}
        for suffix, values in (paired | {"-pitcher": self.pitchers}).items():
            for side, value in zip(SIDES, values, strict=True):
                words += [] if value is None else [f"--{side}{suffix}", value]
        return shlex.join(words)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Rules:
    """A game that is ready to play. `dicerules.load` makes one."""

    at: Span
    name: str
    description: str
    source: str
    notes: tuple[str, ...]
    wording: Wording
    options: Mapping[str, Option]
    game: GameSection
    counters: Mapping[str, Counter]
    attributes: Mapping[str, Attribute]
    dice: Mapping[str, Die]  # with the decks
    turn: Effect
    tables: Mapping[str, Table]
    outcomes: Mapping[str, Outcome]
    choices: Mapping[str, Choice]
    players: Mapping[str, Player]
    teams: Mapping[str, Team]
    sides: tuple[Team, Team]  # away, home
    formulas: Mapping[str, tuple[Formula, ...]] = field(default_factory=dict)  # batters, pitchers
    examples: tuple[Example, ...] = ()
    targets: tuple[Target, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()
    recipe: Recipe = field(default_factory=lambda: Recipe(rules=""))

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"

    @property
    def decks(self) -> list[Deck]:
        return [die for die in self.dice.values() if isinstance(die, Deck)]

    def option(self, name: str) -> bool | int:
        """Effects read the length of the game as they read an option."""
        return self.game.innings if name == "innings" else self.options[name].value

    def roots(self) -> Iterator[Node]:
        """Every effect and formula that a half-inning can run."""
        game = self.game
        yield from (self.turn, game.before_half, game.before_batter)
        yield from (game.after_batter, game.after_half)
        yield from (outcome.effect for outcome in self.outcomes.values())
        for table in self.tables.values():
            yield from (*(part.dice for part in table.parts), *table.selectors(), *table.effects())
        yield from (root for choice in self.choices.values() for root in choice.roots())

    def words_of(self, counter: str) -> tuple[str, ...]:
        """Those that `spot` or `pitcher.mood` can hold. A number, or a tally, has none."""
        found = self.counters.get(fold(counter).rpartition(".")[2])
        return found.one_of if found else ()

    @property
    def has_secrets(self) -> bool:
        return any(choice.secret for choice in self.choices.values())

    def nodes(self) -> Iterator[Node]:
        """All that is read in a half-inning, by the rules or for the people who play."""
        return (node for root in (*self.roots(), *self._for_people()) for node in walk(root))

    def _for_people(self) -> Iterator[Node]:
        yield from (choice.called for choice in self.choices.values() if choice.called)
        lists = [one.shown for some in (self.choices, self.tables) for one in some.values()]
        yield from (shown.value for listed in lists for shown in listed or ())

    def between(self, away: Team, home: Team) -> Rules:
        """The game for these teams, with their players' own cards among its tables."""
        leaving = _cards(self.sides)
        tables = {name: table for name, table in self.tables.items() if name not in leaving}
        return replace(self, sides=(away, home), tables=tables | _cards((away, home)))

    def with_settings(self, settings: Mapping[str, str]) -> Rules:
        """The same game, with options and `game:` settings changed."""
        options, game = dict(self.options), self.game
        for written, text in settings.items():
            name = fold(written)
            if name in options:
                like = options[name].value
                options[name] = options[name]._replace(value=_read_like(like, name, text))
            elif name in ALL_SETTINGS:
                game = replace(game, **{name: read_setting(name, text)})  # type: ignore[arg-type]
            else:
                mend = suggest(name, [*options, *ALL_SETTINGS])
                raise UsageError(f'{self.name} has no option "{written}".', mend)
        return replace(self, options=options, game=game)


def _cards(teams: tuple[Team, Team]) -> dict[str, Table]:
    players = (player for team in teams for player in team.players)
    return {name: table for player in players for name, table in player.cards.items()}


def read_setting(name: str, text: str) -> bool | int | None:
    if name in ("walk_off", "designated_hitter"):
        return _read_like(True, name, text)
    if name != "innings" and fold(text) == "unlimited":
        return None
    most = limits.INNINGS if name == "innings" else limits.NUMBER
    if not 1 <= (number := whole_number(text) or 0) <= most:
        wanted = f"to the limit of {most}" if name == "innings" else 'up, or "unlimited"'
        raise UsageError(f'"{name}" cannot be "{text}".', f"Give a whole number from 1 {wanted}.")
    return number


def _read_like(like: bool | int, name: str, text: str) -> bool | int:
    value = switch(text) if isinstance(like, bool) else whole_number(text)
    if value is None:
        wanted = "yes or no" if isinstance(like, bool) else "a whole number"
        raise UsageError(f'"{name}" cannot be "{text}".', f"Give {wanted}.")
    return value
