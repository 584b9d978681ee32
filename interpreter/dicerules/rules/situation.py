"""A moment in a game, as an example or a caller describes it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

from dicerules.diagnostics import Span, UsageError
from dicerules.language.tree import BASE_STATES, occupied_in
from dicerules.text import fold

Side: TypeAlias = Literal["away", "home"]
SIDES: tuple[Side, Side] = ("away", "home")
HALVES = ("top", "bottom")


@dataclass(frozen=True, kw_only=True)
class Situation:
    """Players go by name, kind or place in the lineup. The defaults are the start of a game.

    It takes all that an example's `given` does: `batter=4`, `bases="loaded"`, `score={"away": 3}`.
    """

    inning: int = 1
    half: str = "top"
    outs: int = 0
    bases: Sequence[str] | Mapping[str, str] = ()  # the bases occupied, or who is on each
    score: tuple[int, int] = (0, 0)  # away, home
    inning_runs: tuple[int, int] = (0, 0)  # what each side has scored in this inning
    batter: str | None = None
    pitcher: str | None = None
    counters: Mapping[str, int | str] = field(default_factory=dict)  # `strikes`, `pitcher.tired`

    def __post_init__(self) -> None:
        bases: Any = self.bases
        if isinstance(bases, str):
            named = [fold(base) for base in bases.split(",")]
            whole = len(named) == 1 and named[0] in BASE_STATES
            bases = tuple(occupied_in(named[0]) if whole else named)
        elif isinstance(bases, Mapping):
            bases = {fold(str(base)): str(who) for base, who in bases.items()}
        elif isinstance(bases, Iterable):
            bases = tuple(fold(str(base)) for base in bases)
        else:
            raise UsageError('List the bases that are occupied, as in ["first", "third"].')
        plain = {
            "inning": _whole("inning", self.inning),
            "half": fold(str(self.half)),
            "outs": _whole("outs", self.outs),
            "bases": bases,
            "score": _pair("score", self.score),
            "inning_runs": _pair("inning_runs", self.inning_runs),
            "batter": None if self.batter is None else str(self.batter),
            "pitcher": None if self.pitcher is None else str(self.pitcher),
            "counters": {
                n: v if isinstance(v, str) else _whole(n, v) for n, v in self.counters.items()
            },
        }
        for name, value in plain.items():
            object.__setattr__(self, name, value)


def _whole(name: str, value: Any) -> int:
    if not isinstance(value, SupportsIndex):
        raise UsageError(f'"{name}" cannot be {value!r}. Give a whole number.')
    return int(value)


def _pair(name: str, given: Any) -> tuple[int, ...]:
    if isinstance(given, Mapping) and set(given) <= set(SIDES):
        given = [given.get(side, 0) for side in SIDES]
    if not isinstance(given, Sequence) or len(given) != len(SIDES):
        raise UsageError(f'"{name}" cannot be {given!r}. Give away and home, as in (3, 2).')
    return tuple(_whole(name, figure) for figure in given)


class Expectation(NamedTuple):
    at: Span
    name: str
    value: object


@dataclass(frozen=True, eq=False)
class Example:
    """A test inside a rule file."""

    at: Span
    name: str
    given: Situation
    given_at: Span
    settings: Mapping[str, str]
    rolls: tuple[tuple[str, Span], ...]  # each piece of script, with its place
    expect: tuple[Expectation, ...]
