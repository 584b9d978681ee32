"""How much of one result the players' own cards give.

A knob scales the result's share of every card that has it, so a slugger stays a slugger. The rolls
come from the commonest result, or go to it. What is too little to change on one card is carried
to the next.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from dicerules.diagnostics import plural
from dicerules.tuning.edits import Edit, Place
from dicerules.tuning.knobs.own_cards import CardRoll, OwnCard, own_cards
from dicerules.tuning.knobs.panel import Knob, Panel, Steps, TunableGame, Turned
from dicerules.tuning.results import Adjustment

_MOST_RESULTS = 40  # the commonest, since each costs a trial

_Results: TypeAlias = dict[CardRoll, str]  # of one card


def panels(game: TunableGame) -> Iterator[Panel]:
    if game.has_rosters:
        return
    for name, cards in own_cards(game).items():
        shares = defaultdict[str, float](float)
        for roll in (roll for card in cards for roll in card.rolls):
            if not game.is_pinned(roll.result, *roll.outcomes):
                shares[roll.result] += roll.chance
        if game.may_change(name):
            ranked = sorted(shares, key=lambda result: -round(shares[result], 9))
            knobs = {Knob(-100, 300, 50): result for result in ranked[1:_MOST_RESULTS]}
            yield Panel([*knobs], partial(_turn, name, cards, ranked, knobs, game.may_drop))


def _turn(
    name: str,
    cards: Sequence[OwnCard],
    ranked: Sequence[str],
    knobs: Mapping[Knob, str],
    may_drop: bool,
    steps: Steps,
) -> Turned:
    before = [{roll: roll.result for roll in card.rolls} for card in cards]
    after = [dict(results) for results in before]
    # Those that give rolls up go first, so that others can take them.
    for knob in sorted(steps, key=steps.__getitem__):
        result, owed = knobs[knob], 0.0
        for results in after:
            owed += _share([results], result) * steps[knob] / 100
            spare = next((one for one in ranked if one in results.values()), result)
            spare = ranked[0] if spare == result else spare
            elsewhere = (result in other.values() for other in after if other is not results)
            owed = _trade(results, result, spare, owed, may_go=may_drop or any(elsewhere))
    edits = dict[Place, Edit]()
    for card, results in zip(cards, after, strict=True):
        edits |= card.rewritten(results)
    said = []
    for result in ranked:
        was, now = (_share(state, result) / len(cards) for state in (before, after))
        changed = sum(
            _share([old], result) != _share([new], result)
            for old, new in zip(before, after, strict=True)
        )
        if changed:
            words = f'"{result}" is {now:.1%} of a card on average, in place of {was:.1%}'
            said.append(Adjustment("card", name, f"{words} ({plural(changed, 'card')} changed)"))
    return Turned(edits, said)


def _share(cards: Sequence[_Results], result: str) -> float:
    chances = (roll.chance for card in cards for roll, its in card.items() if its == result)
    return round(sum(chances), 12)


def _trade(results: _Results, result: str, spare: str, owed: float, *, may_go: bool) -> float:
    """Takes a roll, gives one or swaps two, while that pays what is owed. It gives what is left."""
    while result in results.values() and spare != result:
        counts = Counter(results.values())
        # Of rolls that are as likely as one another, one will do.
        own, others = (
            [*{roll.chance: roll for roll, its in results.items() if its == one}.values()]
            for one in (result, spare)
        )
        trades = [{taken: result} for taken in others if counts[spare] > 1]
        trades += ({given: spare} for given in own if may_go or counts[result] > 1)
        trades += ({taken: result, given: spare} for taken in others for given in own)
        gains = [
            sum(roll.chance if to == result else -roll.chance for roll, to in trade.items())
            for trade in trades
        ]
        left = [round(abs(owed - gain), 12) for gain in gains]
        if not trades or min(left) >= round(abs(owed), 12):
            break
        best = left.index(min(left))
        results.update(trades[best])
        owed -= gains[best]
    return owed
