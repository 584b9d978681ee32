"""A strategy card: the best manager's play, in a few lines for either side.

It is his play against the default, unless the game has secret choices. A card that preyed on the
default's habits would then lose to anybody who read it, so it is his play against his equal.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial

import numpy as np

from dicerules.diagnostics import UsageError
from dicerules.manager import facts
from dicerules.manager.clauses import FactCodes
from dicerules.manager.facts import Seen
from dicerules.manager.flow import Flow
from dicerules.manager.kernels import Ints, Kernel
from dicerules.manager.lines import CardLine, Cases, actions, boiled_down
from dicerules.manager.managers import managers_at, within_limits
from dicerules.manager.mix_page import MixPage, duels_in
from dicerules.manager.moves import ManagerMoves
from dicerules.manager.plan import BoardGroup, Stage
from dicerules.manager.regrets import Regrets, Scene, choice_at, on_the_board, scene_of
from dicerules.manager.results import Advice, Strategy, Usage, Verdict, Worth
from dicerules.manager.settling import Picks, no_picks
from dicerules.odds.distributions import Array
from dicerules.rules.managers import Best
from dicerules.rules.ruleset import Choice, Rules
from dicerules.rules.situation import Situation

_EVER = 1e-7  # how often in a game something must happen, not to be called never
_TRIFLING = 1e-9  # a case in which no option loses more than this is left out


def strategy_for(rules: Rules) -> Strategy:
    if not rules.choices:
        raise UsageError(
            f"{rules.name} has no choices, so there is nothing for a manager to decide. "
            'To add one, such as a steal, see "choices" in the guide to rule files.'
        )
    with within_limits():
        alone = (Best(True, False), Best(False, True))
        solutions = [managers_at(best, rules, Situation()).solution for best in alone]
        models = solutions
        if rules.has_secrets:
            models = [managers_at(Best(True, True), rules, Situation()).solution] * 2
        regrets = [Regrets(solution, side) for side, solution in enumerate(models)]
        duels = duels_in(regrets)
        mixes = [MixPage(name, duels[name]) for name in rules.choices if name in duels]
        pages = [_Page(choice, regrets) for choice in rules.choices.values()]
        usual = Flow(solutions[0].plan, no_picks).worth
        away_worth, home_worth = (
            (usual, Flow(one.plan, partial(_picks, [*pages, *mixes], side)).worth, one.worth)
            for side, one in enumerate(solutions)
        )
    met = [item for one in regrets for item in one.met.items()]
    return Strategy(
        rules=rules,
        card=tuple(advice for page in pages for advice in page.advice()),
        mixes=tuple(mix for page in mixes for mix in page.mixes()),
        options=tuple(usage for choice in rules.choices.values() for usage in _usage(choice, met)),
        away=Worth(*(1 - worth for worth in away_worth)),
        home=Worth(*home_worth),
    )


class _Page:
    """One choice's part of the card. An action is the number of an answer."""

    def __init__(self, choice: Choice, regrets: Sequence[Regrets]) -> None:
        self.choice, self.lines = choice, list[CardLine]()
        self._labels: dict[str | None, str] = {None: ""}
        self._seen: dict[tuple[ManagerMoves, int], Seen] = {}
        scenes = [(one.side, scene, lost) for one in regrets for scene, lost in one.losses.items()]
        for moves, kernel in dict.fromkeys(scene[:2] for _, scene, _ in scenes):
            for stop in self._stops(moves, kernel):
                ways = kernel.moves[stop]
                self._labels |= {way.answer: way.offer.label for way in ways if way.offer}
                self._seen[moves, stop] = facts.on_the_field(moves.graph, moves.stops[stop].node)
        boards = (on_the_board(side, scene) for side, scene, _ in scenes)
        self._facts = FactCodes((*self._seen.values(), *boards))
        self._sheet, self.picks = cache(self._sheet_of), cache(self._picks)
        if self._seen:
            self.lines = boiled_down(self._cases(scenes))

    def advice(self) -> Iterator[Advice]:
        for action, tests in self.lines:
            answer, label = [*self._labels.items()][action]
            yield Advice(self.choice.name, answer, label, tuple(map(self._facts.said, tests)))

    def _stops(self, moves: ManagerMoves, kernel: Kernel) -> list[int]:
        asking = (stop for stop in kernel.places if len(kernel.moves[stop]) > 1)
        return [
            stop
            for stop in asking
            if moves.chooser(stop) is not None and choice_at(moves, stop) is self.choice
        ]

    def _sheet_of(self, moves: ManagerMoves, kernel: Kernel) -> tuple[Ints, Ints, Ints]:
        """The places of the choice's stops, their facts, and each action's move or else -1."""
        stops, codes, picks = self._stops(moves, kernel), [], []
        for stop in stops:
            seen = self._seen.get((moves, stop)) or facts.on_the_field(
                moves.graph, moves.stops[stop].node
            )
            codes.append(self._facts.codes(seen))
            offered = {way.answer: pick for pick, way in enumerate(kernel.moves[stop])}
            picks.append([offered.get(answer, -1) for answer in self._labels])
        return (
            np.array([kernel.places[stop] for stop in stops], np.intp),
            np.array(codes, np.intp).reshape(len(stops), len(self._facts.ordered)).T,
            np.array(picks, np.intp).reshape(len(stops), len(self._labels)).T,
        )

    def _in(self, side: int, scene: Scene) -> tuple[Ints, Ints, Ints]:
        places, codes, picks = self._sheet(scene.moves, scene.kernel)
        board = np.array(self._facts.codes(on_the_board(side, scene)), np.intp)
        return places, codes + board[:, None], picks

    def _cases(self, scenes: Sequence[tuple[int, Scene, Array]]) -> Cases:
        parts = []
        for side, scene, lost in scenes:
            places, codes, picks = self._in(side, scene)
            losses = lost[picks, places] * (picks >= 0) / 2  # half of the games are on each side
            parts.append((codes, picks >= 0, losses))
        codes, allowed, losses = (np.concatenate(part, axis=1) for part in zip(*parts, strict=True))
        kept = losses.max(axis=0) >= min(_TRIFLING, losses.max())
        return Cases(codes[:, kept], self._facts.ordered, allowed[:, kept], losses[:, kept])

    def _picks(self, side: int, scene: Scene) -> tuple[Ints, Ints]:
        places, codes, picks = self._in(side, scene)
        return places, picks[actions(self.lines, codes, picks >= 0), np.arange(len(places))]


def _picks(pages: Sequence[_Page | MixPage], side: int, stage: Stage, group: BoardGroup) -> Picks:
    picks = no_picks(stage, group)
    for place, row in enumerate(group.rows):
        for page in pages:
            stops, made = page.picks(side, scene_of(stage, group, row, side))
            picks[stops, place] = np.array(made)[:, None]
    return picks


def _usage(choice: Choice, met: Sequence[tuple[tuple[str, int, int], float]]) -> Iterator[Usage]:
    for number, option in enumerate(choice.options):
        bit = 1 << number
        offers = [
            (best, times / 2)
            for (name, offered, best), times in met
            if name == choice.name and offered & bit and offered != bit
        ]
        offered = sum(times for _, times in offers)
        right = sum(times for best, times in offers if best == bit)
        wrong = sum(times for best, times in offers if not best & bit)
        verdict: Verdict = "sometimes" if right > _EVER else "never"
        if wrong <= _EVER:
            verdict = "always" if right > _EVER else "no difference"
        yield Usage(choice.name, option, offered, right, verdict if offered else "not offered")
