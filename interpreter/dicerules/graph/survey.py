"""What a match's program can read and change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from dicerules.baseball.clubs import Group
from dicerules.baseball.teams import MISSING
from dicerules.diagnostics import Span
from dicerules.engine.match import Match
from dicerules.graph.decks import DeckSurvey
from dicerules.language.tree import Per, Role
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.intervals import ANY, Bounds, bounds
from dicerules.program.ops import Expression

_OF_NO_ONE_SIDE = {Role.PITCHER, Role.CANDIDATE, Role.BEST}  # or else their squad says which
_OWN_SQUADS = (Group.RUNNERS, Group.OFFENSE_BENCH, Group.DEFENSE_BULLPEN, Group.DEFENSE_FIELDERS)


class Survey:
    """Counters and tallies go by name, and the outs by "outs"."""

    def __init__(self, match: Match, *, cards_come_back: bool = False) -> None:
        self.match, self.rules, self.program = match, match.rules, match.program
        self.decks = DeckSurvey(match, cards_come_back)
        self.ratings: list[ops.Rating] = []
        self.inquiries: list[ops.Inquire] = []
        self.squads: list[ops.Over] = []
        self.facts: list[ops.Read] = []  # of the clubs
        self.acts = [op for op in self.program.ops if isinstance(op, ops.Act)]
        self.replaces = [act for act in self.acts if act.role]
        self.touches = defaultdict[str, list[ops.Read]](list)
        self.steps = defaultdict[str, list[Bounds]](list)  # what is added to each counter
        self.reads = defaultdict[str, list[Bounds]](list)  # the values that each read tells apart
        self._held: dict[str, Bounds] = {}
        changes = {op.value: op for op in self.program.ops if isinstance(op, ops.Set)}
        for op in self.program.ops:
            if isinstance(op, ops.Set) and op.target.slot.per:
                self.touches[op.target.slot.name].append(op.target)
        for root in self.program.expressions:
            self._visit(self._less_its_counter(changes[root]) if root in changes else root, ANY)

    def bounds(self, node: Expression) -> Bounds:
        """With these two teams' ratings."""
        return bounds(node, self.known)

    def known(self, node: Expression) -> Bounds | None:
        if not isinstance(node, ops.Rating):
            return None
        if node.name not in self._held:
            column = (ratings[node.column] for ratings in self.match.cards.ratings[1:])
            held = [rating for rating in column if rating != MISSING] or [0]
            self._held[node.name] = min(held), max(held)
        return self._held[node.name]

    def _less_its_counter(self, change: ops.Set) -> Expression:
        """To add to a counter is not to read it."""
        value = change.value.value if isinstance(change.value, ops.Checked) else change.value
        match value:
            case ops.Apply(operator="+" | "-", operands=(first, step)) if first is change.target:
                low, high = self.bounds(step)
                sign = value.operator
                self.steps[change.target.slot.name].append(
                    (low, high) if sign == "+" else (-high, -low)
                )
                return step
        return value

    def _visit(self, node: Expression, told_apart: Bounds) -> None:
        match node:
            case ops.Read(slot=slot) if slot.per or slot is the.OUTS.slot:
                self.reads[slot.name].append(told_apart)
                self.touches[slot.name].append(node)
            case ops.Read() if node.slot in the.OF_CLUBS.values():
                self.facts.append(node)
            case ops.Rating():
                self.ratings.append(node)
            case ops.Inquire() if node.role:
                self.inquiries.append(node)
            case ops.Over():
                self.squads.append(node)
            case ops.Apply(operator=how, operands=(left, right)) if how in (
                *ops.COMPARISONS,
                "min",
                "max",
            ):
                for one, other in ((left, right), (right, left)):
                    low, high = self.bounds(other) if isinstance(one, ops.Read) else ANY
                    self._visit(
                        one, (ANY[0] if how == "min" else low, ANY[1] if how == "max" else high)
                    )
                return
        for operand in ops.operands(node):
            self._visit(operand, ANY)

    def read_of(self, roles: Iterable[Role]) -> list[str]:
        """The ratings that are read of players in these roles."""
        wanted = set(roles)
        return sorted({use.name for use in self.ratings if use.role in wanted})

    def owners(self, counter: str) -> set[Role]:
        return {use.role for use in self.touches[counter] if use.role}

    def live(self) -> list[ops.Slot]:
        """The counters, tallies and parts of throws that are read."""
        return [slot for slot in self.match.layout.slots if self.reads.get(slot.name)]

    def reads_the_fielders(self) -> bool:
        asked = any(inquiry.what == "fielder" for inquiry in self.inquiries)
        return asked or any(over.squad == Group.DEFENSE_FIELDERS for over in self.squads)

    def link(self) -> Span | None:
        """Something through which one side's half-innings can change the other's."""
        return next(filter(None, self._links()), None)

    def _links(self) -> Iterator[Span | None]:
        if not self.rules.game.designated_hitter and (self.replaces or self._follows_pitchers()):
            yield self.rules.game.at
        for slot in self.live():
            sides = {role.defends for role in self.owners(slot.name) - _OF_NO_ONE_SIDE}
            if slot.per in (Per.GAME, Per.INNING) or len(sides) > 1:
                yield from (use.at for use in self.touches[slot.name])
        yield from self.decks.links()
        fielding = self.reads_the_fielders()
        for act in self.replaces:
            if act.role is not Role.PITCHER and (fielding or act.role is Role.FIELDER):
                yield act.at
        yield from (over.at for over in self.squads if over.squad not in _OWN_SQUADS)
        others = (the.OF_CLUBS["bullpen", False], the.OF_CLUBS["bench", True])
        yield from (fact.at for fact in self.facts if fact.slot in others)

    def _follows_pitchers(self) -> bool:
        counted = any(slot.per is Per.PLAYER for slot in self.live())
        return counted or any(inquiry.what == "pitches" for inquiry in self.inquiries)

    def span(self, name: str) -> Bounds:
        """The values of a counter, or of the outs, beyond which the rules can tell no difference.

        One that only rises and is only compared need not be followed past its highest comparison.
        """
        lows, highs = zip(*(self.reads.get(name) or [(-1, -1)]), strict=True)
        rises = any(high > 0 for _, high in self.steps[name])
        falls = any(low < 0 for low, _ in self.steps[name])
        return ANY[0] if rises else min(lows) - 1, ANY[1] if falls else max(highs) + 1
