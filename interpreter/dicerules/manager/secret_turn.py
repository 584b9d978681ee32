"""One side's next choice in an exchange. It goes by nothing that the other side has picked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from dicerules.engine.events import Chose
from dicerules.manager.moves import SecretPlan, plans_in
from dicerules.manager.solution import Found, Solution


class SecretTurn:
    """`found` is where the exchange opened, and `own` has the side's picks in it so far."""

    def __init__(
        self, solution: Solution, found: Found, side: int, own: Sequence[Chose], choice: str
    ) -> None:
        self._solution, self._found, self._side = solution, found, side
        self.has_begun = bool(own)
        made = [(pick.choice, pick.option) for pick in own]
        self._answers: dict[SecretPlan, str] = {
            plan: plan[len(own)].answer
            for plan in plans_in(found.moves)[side]
            if [(pick.choice, pick.offer.option) for pick in plan[: len(own)]] == made
            and [pick.choice for pick in plan[len(own) :]][:1] == [choice]
        }

    def shares(self) -> dict[str, float]:
        """There are none if the best mix keeps to the default, or would not have come this way."""
        of_plans, shares = self._found.shares(self._side), defaultdict[str, float](float)
        for plan, answer in self._answers.items():
            shares[answer] += of_plans[plan]
        total = sum(shares.values())
        return {answer: share / total for answer, share in shares.items() if share}

    def chances(self) -> dict[str, float]:
        """The home side's after each option, against the other side's mix."""
        found, side = self._found, self._side
        theirs = found.shares(1 - side)
        worths, chances = defaultdict[SecretPlan, float](float), dict[str, float]()
        for move, worth in zip(found.moves, self._solution.worths(found), strict=True):
            worths[move.plans[side]] += theirs[move.plans[1 - side]] * worth
        for plan, answer in self._answers.items():
            known = chances.get(answer, worths[plan])
            chances[answer] = (max if side else min)(known, worths[plan])
        return chances

    def best_reply(self) -> str | None:
        chances = self.chances()
        return (max if self._side else min)(chances, key=chances.__getitem__, default=None)
