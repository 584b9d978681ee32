"""Places and the steps between them, some picked by the dice and some by what is not followed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from dicerules.proof.boards import BoardRange


class Link(NamedTuple):
    """A step between places that the default manager may take, or a change of sides."""

    source: int
    way: int  # which of the answers from the scoreboard, or from the ranges, allows it
    target: int
    runs: int = 0
    batted: bool = False


class StateGraph(ABC):
    """Places go by number. Among the links of one way, each has some chance."""

    def __init__(self, boards: BoardRange) -> None:
        self.boards = boards
        self.links: list[Link] = []
        self.ways: list[int] = []  # how many each place has
        self.over: set[int] = set()  # where a half-inning has ended

    @abstractmethod
    def bats(self, side: int, place: int) -> bool: ...

    @abstractmethod
    def late_starts(self, side: int) -> set[int]:
        """Where a side's half-innings can begin, however long the game has gone on."""

    def leading_to(
        self,
        goals: Iterable[int],
        wins: Iterable[Link] = (),
        through: Callable[[Link], object] | None = None,
        *,
        surely: bool = False,
    ) -> set[int]:
        """The places from which the dice can reach a goal or take a winning link: under some
        answers or, `surely`, under any."""
        found = set(goals)
        waiting = [*wins, *filter(through, (link for goal in found for link in self._into[goal]))]
        open_ways: defaultdict[int, set[int]] = defaultdict(set)
        while waiting:
            source, way, *_ = waiting.pop()
            if source in found:
                continue
            if surely and self.ways[source] > 1:
                open_ways[source].add(way)
                if len(open_ways[source]) < self.ways[source]:
                    continue
            found.add(source)
            waiting += filter(through, self._into[source])
        return found

    @cached_property
    def _into(self) -> defaultdict[int, list[Link]]:
        into = defaultdict[int, list[Link]](list)
        for link in self.links:
            into[link.target].append(link)
        return into
