"""Takes out of a field all that the rules cannot read, so that fields alike in play are equal.

A field has two parts, which are numbered apart. The brief part is the bases, the outs, the turn and
the counters that last no longer than a batter. The lasting part is all the rest.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from dicerules.engine.field import Field
from dicerules.engine.formulas import Numbered
from dicerules.engine.stepper import Stepper
from dicerules.graph.survey import Survey
from dicerules.language.tree import Per, Role
from dicerules.program import ops
from dicerules.program import slots as at
from dicerules.program.layout import BRIEF
from dicerules.program.uses import RUNNERS, Liveness, Slots
from dicerules.rules.teams import Player

Cells: TypeAlias = tuple[int, ...]
Waiting: TypeAlias = ops.ThrowDice | ops.Ask | None
Brief: TypeAlias = tuple[Cells, tuple[int, ...], Waiting]

_PICKED = {Role.CANDIDATE, Role.BEST}


class Projection:
    """Players whom the rules cannot tell apart have one stand-in.

    The sides are `apart` unless something links their half-innings. Then each side's fields hold
    only its own batters and the other side's defence. The graph is `factored` if, besides, no
    rule looks past the batter who is up. Then the batting order is left out of the field too.
    """

    def __init__(
        self, survey: Survey, stepper: Stepper, *, by_player: bool, name_runners: bool
    ) -> None:
        self.survey, self.match, self.layout = survey, survey.match, survey.match.layout
        self._spans = {slot: survey.span(slot.name) for slot in survey.live()}
        self._most_outs = survey.program.outs or max(0, survey.span("outs")[1])
        self.apart = survey.link() is None

        self._runner_reads = survey.read_of(RUNNERS)
        followed = self._followed()
        # Who comes in, or is placed on base, matters wherever a runner's ratings do.
        enters = any(act.role is not Role.PITCHER and act.verb != "end_half" for act in survey.acts)
        self.named_runners = bool(
            name_runners or followed & RUNNERS or (enters and self._runner_reads)
        )
        self._personal = bool(
            self.named_runners
            or followed - {Role.PITCHER, Role.FIELDER}
            or (not self.apart and (by_player or survey.replaces))
        )
        self.named_runners |= by_player and self._personal
        self.factored = self.apart and not self._personal
        self._batter_reads = ["kind", *survey.read_of({Role.BATTER, *RUNNERS})]
        self._stand_ins: dict[object, Player] = {}
        self.number_of = {player: n for n, player in enumerate(self.match.players, 1)}
        self.batter, self.runner = cache(self._batter), cache(self._runner)

        self._labels, self._liveness = stepper.code.labels, Liveness(survey.program)
        self.live_after, self._live = cache(self._live_after), cache(self._live_while)
        self.briefs, self.lasting = Numbered[Brief](), Numbered[Cells]()
        self._brief, self._lasting = cache(self._projected_brief), cache(self._projected_lasting)
        self._period = cache(self._period_of)

    def _followed(self) -> set[Role | None]:
        """The roles in which it matters who a player is, and not only what his ratings are."""
        survey = self.survey
        roles = {act.role for act in survey.replaces} | {one.role for one in survey.inquiries}
        for slot in self._spans:
            roles |= survey.owners(slot.name) if slot.per is Per.PLAYER else set()
        if any(over.squad == at.OFFENSE + at.BENCH_SQUAD for over in survey.squads):
            return roles | {Role.BATTER}
        return roles - _PICKED if self.apart else roles  # those can only be the defense's

    def parts(self, s: list[int], stack: Sequence[int], waiting: Waiting) -> tuple[int, int]:
        """The numbers of a state's two parts, after a step that began on a projected field."""
        split = self.layout.lasting
        brief = self._brief(tuple(s[at.FIELD : split]), tuple(stack), waiting)
        return brief, self._lasting(tuple(s[at.OFFENSE : at.FIELD] + s[split:]))

    def field(self, brief: int, lasting: int) -> Field:
        (cells, stack, waiting), rest = self.briefs[brief], self.lasting[lasting]
        clubs = at.FIELD - at.OFFENSE
        return Field(
            self.match, (0,) * at.OFFENSE + rest[:clubs] + cells + rest[clubs:], stack, waiting
        )

    def enter(self, field: Field) -> tuple[int, int]:
        """From a real game."""
        s = list(field.cells)
        s[at.OFFENSE + at.LINE] = s[at.DEFENSE + at.LINE] = 0
        if self.apart:
            self._keep_one_side(s, field)
        return self.parts(s, field.stack, field.waiting)

    def _keep_one_side(self, s: list[int], field: Field) -> None:
        offense, defense, layout = field.offense, field.defense, self.layout
        order = (at.LEADOFF, at.END_OF_ORDER)
        kept = {self.number_of[player] for player in defense.pitchers}
        dropped = [at.OFFENSE + slot for slot in (at.PITCHER, at.BULLPEN, at.BULLPEN_LIST)]
        dropped += [at.DEFENSE + slot for slot in (at.UP, at.BENCH, at.BENCH_LIST)]
        if self.survey.reads_the_fielders():
            kept |= {*range(*(s[at.DEFENSE + slot] for slot in order))}
            kept |= {self.number_of[player] for player in defense.order}
        else:
            dropped += [at.DEFENSE + slot for slot in order]
        if self.factored:
            dropped += [at.OFFENSE + slot for slot in (*order, at.UP, at.BENCH_LIST)]
        else:
            kept |= {*range(*(s[at.OFFENSE + slot] for slot in order))}
            kept |= {self.number_of[player] for player in (*offense.order, *offense.bench)}
        blank = layout.blank(len(self.match.players))
        for player in {*range(len(self.match.players) + 1)} - kept:
            dropped += range(layout.record_of(player), layout.record_of(player + 1))
        for (name, owner), slot in layout.counters.items():
            dropped += [slot.index] if owner and owner not in self.survey.owners(name) else []
        for index in dropped:
            s[index] = blank[index]
        if self.factored:
            s[at.OFFENSE + at.END_OF_ORDER] = 1  # an order of one place, in nobody's record

    def _projected_brief(self, cells: Cells, stack: tuple[int, ...], waiting: Waiting) -> int:
        s = [0] * at.FIELD + list(cells)
        if s[at.PHASE] == at.OVER:
            s[at.OUTS] = s[at.OCCUPIED] = 0
            s[at.BATTER + 1 : at.BATTER + 4] = (0, 0, 0)
        s[at.OUTS] = int(min(s[at.OUTS], self._most_outs))
        batter = s[at.BATTER] * (not self.factored)
        batter = batter and self.number_of[self.batter(self.match.players[batter - 1])]
        s[at.BATTER : at.BATTER + 4] = batter, *map(self.runner, s[at.BATTER + 1 : at.BATTER + 4])
        live = self._live(stack, waiting) if waiting else frozenset()
        for slot in self.layout.slots:
            if slot.per in BRIEF:
                dead = slot.per is Per.TURN and waiting and slot not in live
                s[slot.index] = slot.start if dead else self._held(slot, s[slot.index])
        return self.briefs.number((tuple(s[at.FIELD :]), stack, waiting))

    def _projected_lasting(self, cells: Cells) -> int:
        layout, clubs = self.layout, at.FIELD - at.OFFENSE
        s = [*[0] * at.OFFENSE, *cells[:clubs], *[0] * (layout.lasting - at.FIELD), *cells[clubs:]]
        for slot in layout.slots:
            if slot.per is Per.PLAYER:
                for record in range(layout.records, len(s), layout.record):
                    gone = s[record + at.STATUS] == at.GONE
                    s[record + slot.index] = (
                        slot.start if gone else self._held(slot, s[record + slot.index])
                    )
            elif slot.per not in BRIEF:
                s[slot.index] = self._held(slot, s[slot.index])
        for club in (at.OFFENSE, at.DEFENSE):
            leadoff, end, up = (s[club + slot] for slot in (at.LEADOFF, at.END_OF_ORDER, at.UP))
            if up and not self._personal:
                s[club + at.UP] = leadoff + (up - leadoff) % self._period(leadoff, end)
        return self.lasting.number(tuple(s[at.OFFENSE : at.FIELD] + s[layout.lasting :]))

    def _held(self, slot: ops.Slot, value: int) -> int:
        """A counter stops where the rules can tell no more, and at its start if none reads it."""
        if value == slot.start or slot not in self._spans:
            return slot.start
        low, high = self._spans[slot]
        return int(min(max(value, min(low, slot.start)), max(high, slot.start)))

    def _period_of(self, leadoff: int, end: int) -> int:
        """After how many batters a lineup looks as it did."""
        order = [*map(self.batter, self.match.players[leadoff - 1 : end - 1])]
        return next(n for n in range(1, len(order) + 1) if order[n:] + order[:n] == order)

    def _live_while(self, stack: tuple[int, ...], waiting: ops.Op) -> Slots:
        return self._liveness.before((waiting,), self.live_after(stack))

    def _live_after(self, stack: tuple[int, ...]) -> Slots:
        blocks = filter(None, (self._labels[label] for label in stack))
        return frozenset().union(*(self._liveness.before(block.ops) for block in blocks))

    def _stand_in(self, player: Player, reads: Sequence[str]) -> Player:
        look = tuple((name, player.attributes.get(name)) for name in reads)
        return self._stand_ins.setdefault(look, player)

    def _batter(self, player: Player) -> Player:
        return player if self._personal else self._stand_in(player, self._batter_reads)

    def _runner(self, number: int) -> int:
        if self.named_runners or not number:
            return number
        return self.number_of[self._stand_in(self.match.players[number - 1], self._runner_reads)]
