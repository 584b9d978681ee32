"""Takes out of a field all that the rules cannot read, so that fields alike in play are equal.

A field has two parts, which are numbered apart. The brief part is the bases, the outs, the turn and
the counters that last no longer than a batter. The lasting part is all the rest.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from dicerules.baseball.clubs import Group
from dicerules.baseball.runners import set_bases
from dicerules.baseball.state import BATTER, NOBODY, GameState, Phase, PlayerState, Status
from dicerules.compiler.records import sized, span
from dicerules.engine.field import Field
from dicerules.engine.stepper import Stepper
from dicerules.graph.survey import Survey
from dicerules.language.tree import Per, Role
from dicerules.numbered import Numbered
from dicerules.program import ops
from dicerules.program.layout import BRIEF
from dicerules.program.places import BOARD, CLUBS, FIELD, PLACE, STANDING
from dicerules.program.uses import RUNNERS, Liveness, Slots
from dicerules.rules.teams import Player

Cells: TypeAlias = tuple[int, ...]
Waiting: TypeAlias = ops.ThrowDice | ops.Ask | None
Brief: TypeAlias = tuple[Cells, tuple[int, ...], Waiting]

_PHASE, _OUTS, _AT_THE_PLATE = PLACE.phase, PLACE.outs, PLACE.standing[BATTER]
_STATUS = sized().places(PlayerState).status.word
_PICKED = {Role.CANDIDATE, Role.BEST}

_ERRING = tuple(PLACE.turn.erring)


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
        enters = any(
            act.role is not Role.PITCHER and act.verb not in ("end_half", "charge")
            for act in survey.acts
        )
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
        places = sized(**self.match.sizes).places(GameState)
        self.only_place = places.players[NOBODY].holder  # of a factored order

    def _followed(self) -> set[Role | None]:
        """The roles in which it matters who a player is, and not only what his ratings are."""
        survey = self.survey
        roles = {act.role for act in survey.replaces} | {one.role for one in survey.inquiries}
        for slot in self._spans:
            roles |= survey.owners(slot.name) if slot.per is Per.PLAYER else set()
        if any(over.squad == Group.OFFENSE_BENCH for over in survey.squads):
            return roles | {Role.BATTER}
        return roles - _PICKED if self.apart else roles  # those can only be the defense's

    def bring_up(self, cells: list[int], batter: Player) -> int:
        """In a factored graph. It gives his number."""
        cells[_AT_THE_PLATE] = cells[self.only_place] = self.number_of[batter]
        return self.number_of[batter]

    def parts(self, cells: list[int], stack: Sequence[int], waiting: Waiting) -> tuple[int, int]:
        """The numbers of a state's two parts, after a step that began on a projected field."""
        if self.layout.piles:
            self.survey.decks.forget(cells, between_turns=not waiting)
        split = self.layout.lasting
        brief = self._brief(tuple(cells[FIELD.start : split]), tuple(stack), waiting)
        return brief, self._lasting(tuple(cells[CLUBS] + cells[split:]))

    def field(self, brief: int, lasting: int) -> Field:
        cells, stack, waiting = self.briefs[brief]
        return Field(self.match, _joined(cells, self.lasting[lasting]), stack, waiting)

    def enter(self, field: Field) -> tuple[int, int]:
        """From a real game."""
        cells = list(field.cells)
        self.survey.decks.exchange_alike(cells)
        if self.apart:
            self.survey.decks.keep_one_side(cells)
            self._keep_one_side(cells, field)
        return self.parts(cells, field.stack, field.waiting)

    def _keep_one_side(self, cells: list[int], field: Field) -> None:
        game, layout = self.layout.view(cells), self.layout
        offense, defense, batting, fielding = (
            game.offense,
            game.defense,
            field.offense,
            field.defense,
        )
        kept = {self.number_of[player] for player in fielding.pitchers}
        offense.pitcher = offense.bullpen = offense.bullpen_list = 0
        defense.up = defense.bench = defense.bench_list = 0
        if self.survey.reads_the_fielders():
            kept |= {*range(defense.leadoff, defense.end_of_order)}
            kept |= {self.number_of[player] for player in fielding.order}
        else:
            defense.leadoff = defense.end_of_order = 0
        if self.factored:
            offense.leadoff = offense.up = offense.bench_list = 0
            offense.end_of_order = 1  # an order of one place, in nobody's record
        else:
            kept |= {*range(offense.leadoff, offense.end_of_order)}
            kept |= {self.number_of[player] for player in (*batting.order, *batting.bench)}
        blank = layout.blank(len(self.match.players))
        for number, player in enumerate(game.players):
            if number not in kept:
                cells[span(player)] = blank[span(player)]
        for (name, owner), slot in layout.counters.items():
            if owner and owner not in self.survey.owners(name):
                cells[slot.index] = slot.start

    def _projected_brief(self, brief: Cells, stack: tuple[int, ...], waiting: Waiting) -> int:
        cells = [0] * FIELD.start + list(brief)
        if cells[_PHASE] == Phase.OVER:
            game = self.layout.view(cells)
            game.outs = 0
            set_bases(game, NOBODY, NOBODY, NOBODY)
        cells[_OUTS] = int(min(cells[_OUTS], self._most_outs))
        for place in _ERRING:  # which no rule can read
            cells[place] = NOBODY
        batter, *runners = cells[STANDING]
        if batter and not self.factored:
            batter = self.number_of[self.batter(self.match.players[batter - 1])]
        cells[STANDING] = NOBODY if self.factored else batter, *map(self.runner, runners)
        live = self._live(stack, waiting) if waiting else frozenset()
        for slot in self.layout.slots:
            if slot.per in BRIEF:
                dead = slot.per is Per.TURN and waiting and slot not in live
                cells[slot.index] = slot.start if dead else self._held(slot, cells[slot.index])
        return self.briefs.number((tuple(cells[FIELD.start :]), stack, waiting))

    def _projected_lasting(self, lasting: Cells) -> int:
        layout = self.layout
        cells = list(_joined((0,) * (layout.lasting - FIELD.start), lasting))
        for slot in layout.slots:
            if slot.per is Per.PLAYER:
                for record in range(layout.records, len(cells), layout.record):
                    gone, place = cells[record + _STATUS] == 1 << Status.GONE, record + slot.index
                    cells[place] = slot.start if gone else self._held(slot, cells[place])
            elif slot.per not in BRIEF:
                cells[slot.index] = self._held(slot, cells[slot.index])
        if not self._personal:
            game = layout.view(cells)
            for club in (game.offense, game.defense):
                if club.up:
                    period = self._period(club.leadoff, club.end_of_order)
                    club.up = club.leadoff + (club.up - club.leadoff) % period
        return self.lasting.number(tuple(cells[CLUBS] + cells[layout.lasting :]))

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
        ratings = tuple((name, player.attributes.get(name)) for name in reads)
        return self._stand_ins.setdefault(ratings, player)

    def _batter(self, player: Player) -> Player:
        return player if self._personal else self._stand_in(player, self._batter_reads)

    def _runner(self, number: int) -> int:
        if self.named_runners or not number:
            return number
        return self.number_of[self._stand_in(self.match.players[number - 1], self._runner_reads)]


def _joined(brief: Cells, lasting: Cells) -> Cells:
    """A whole state, with a blank scoreboard."""
    clubs = CLUBS.stop - CLUBS.start
    return (0,) * BOARD.stop + lasting[:clubs] + brief + lasting[clubs:]
