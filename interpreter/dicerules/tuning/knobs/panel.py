"""What a kind of knob is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from dicerules.loading.rosters.teams import SQUADS
from dicerules.loading.yaml import document
from dicerules.rules.ruleset import Rules
from dicerules.text import squeeze
from dicerules.tuning.cells import Finder
from dicerules.tuning.edits import Edits, Place
from dicerules.tuning.results import Adjustment


@dataclass(frozen=True, eq=False)
class Knob:
    """It is turned by whole steps, and 0 leaves the game as it is."""

    low: int
    high: int
    stride: int  # the steps of a change that shows in the figures, and is not drastic


Steps: TypeAlias = Mapping[Knob, int]


class Turned(NamedTuple):
    edits: Edits
    adjustments: Sequence[Adjustment]


class Panel(NamedTuple):
    """Knobs that change the same lines of the file, and so are written together.

    `turn` is given the steps of those of them that are not at 0, of which there is one at least.
    """

    knobs: Sequence[Knob]
    turn: Callable[[Steps], Turned]


@dataclass
class TunableGame:
    rules: Rules
    written: document.Mapping  # the merged rule files
    finder: Finder
    only: Collection[str]
    pins: Collection[str]
    may_drop: bool
    names: dict[str, None] = field(default_factory=dict)  # that `--only` can take
    pinnable: set[str] = field(default_factory=set)

    def may_change(self, name: str) -> bool:
        """A kind asks this of all that it could change, which also makes the name known."""
        self.names[name] = None
        return not self.is_pinned(name) and (not self.only or self.is_named(name))

    def is_named(self, name: str) -> bool:
        return squeeze(name) in map(squeeze, self.only)

    def is_pinned(self, *names: str) -> bool:
        self.pinnable.update(map(squeeze, names))
        pins = (squeeze(piece) for pin in self.pins for piece in pin.split(","))
        return not set(map(squeeze, names)).isdisjoint(pins)

    @property
    def has_rosters(self) -> bool:
        """Those are not written anew, and to change only the other side would be unfair."""
        own = {team.at for team in self.rules.teams.values()}
        picked = zip(self.rules.recipe.teams, self.rules.sides, strict=True)
        return any(wanted is not None and team.at not in own for wanted, team in picked)

    def players(self) -> Iterator[tuple[Place, document.Mapping]]:
        """Each kind of player, and each player whom the files spell out."""
        for name, _, node in self.written.mapping("players"):
            if isinstance(node, document.Mapping):
                yield ("players", name), node
        teams = self.written.mapping("teams")
        holders: dict[Place, document.Mapping] = {(): self.written}
        holders |= {("teams", name): teams.mapping(name) for name in teams.entries}
        for place, team in holders.items():
            for squad in SQUADS:
                for number, item in enumerate(team.items(squad)):
                    if isinstance(item, document.Mapping):
                        listed = isinstance(team.get(squad), document.Sequence)
                        yield (*place, squad, number) if listed else (*place, squad), item
