"""What to lay on the table before a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate, combinations
from operator import or_

from dicerules.diagnostics import listing
from dicerules.language import tree
from dicerules.language.decks import Deck
from dicerules.language.dice import Combined, Die, ReadAs, dice_in, plain_die
from dicerules.render.rulebook.blocks import PrintedBlock, PrintedTable
from dicerules.render.rulebook.decks import need_for
from dicerules.render.rulebook.fixed import known
from dicerules.render.rulebook.words import (
    D100,
    Instruction,
    capital,
    dice_words,
    number_words,
    numbered_dice,
    percent,
    span_words,
)
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Team
from dicerules.text import spoken


def what_you_need(rules: Rules, teams: Sequence[Team]) -> Iterator[PrintedBlock]:
    throws = [
        [(_dice(part.dice, rules, teams), part.read) for part in table.parts]
        for table in rules.tables.values()
    ]
    in_hand = (sum((_in_hand(dice) for dice, _ in throw), Counter[Die]()) for throw in throws)
    most = reduce(or_, in_hand, Counter[Die]())
    needs = ["Two players, or one who throws for both sides."]
    if most:
        dice = sorted(most, key=lambda die: (die in rules.dice.values(), len(die.faces)))
        said = listing((_some(die, most[die], rules) for die in dice), most=len(dice))
        needs.append(f"{capital(said)}.{_how_to_read(throws, most)}")
    needs += map(need_for, rules.decks)
    needs.append("A pencil, the score sheet, and four coins or pawns for the batter and runners.")
    yield PrintedBlock(steps=[*map(Instruction, needs)])
    own = (die for die in rules.dice.values() if die in most)
    yield from map(_own_die, own)


def _dice(formula: tree.Expression, rules: Rules, teams: Sequence[Team]) -> Counter[Die]:
    """The most of each die that one throw of this can take."""
    if (value := known(rules, formula)) is not None:
        return _in(value)
    if isinstance(formula, tree.AttributeValue):
        values = (player.attributes.get(formula.name) for team in teams for player in team.players)
        return reduce(or_, map(_in, values), Counter[Die]())
    if not isinstance(formula, tree.Operation):
        return Counter()
    each = [_dice(operand, rules, teams) for operand in formula.operands]
    return reduce(or_, each) if formula.operator in ("if", "ladder") else sum(each, Counter[Die]())


def _in(value: object) -> Counter[Die]:
    dice = dice_in(value) if isinstance(value, Die | Combined) else ()
    return Counter(die for die in dice if not isinstance(die, Deck))


def _some(die: Die, count: int, rules: Rules) -> str:
    if die in rules.dice.values():
        return f"{f'{number_words(count)} of ' if count > 1 else ''}{dice_words(die)} (see below)"
    return f"{numbered_dice(len(die.faces), count)} ({die.name})"


def _in_hand(dice: Counter[Die]) -> Counter[Die]:
    """Few people own a d100, so it is two ten-sided dice."""
    tens = Counter({plain_die(10): 2 * dice[D100]})
    return Counter({die: count for die, count in dice.items() if die is not D100}) + tens


def _how_to_read(throws: list[list[tuple[Counter[Die], ReadAs]]], most: Counter[Die]) -> str:
    parts = [part for throw in throws for part in throw]
    hundreds = any(dice[D100] for dice, _ in parts)
    in_order = any(read in (ReadAs.ORDERED, ReadAs.DIGITS) for _, read in parts)
    said = ""
    parted = any(a.keys() & b.keys() for one in throws for (a, _), (b, _) in combinations(one, 2))
    if max(most.values()) > 1 and (hundreds or in_order or parted):
        said += " Use dice of different colours, and agree on which is read first."
    if hundreds:
        said += " “d100” means two 10-sided dice, read as tens and units, with 00 for 100."
    return said


def _own_die(die: Die) -> PrintedBlock:
    """A die of the game's own, and how to throw it with an ordinary one."""
    total = sum(die.weights)
    rows = [
        [spoken(str(face)), span_words(top - weight + 1, top), percent(weight / total)]
        for face, weight, top in zip(die.faces, die.weights, accumulate(die.weights), strict=True)
    ]
    sheet = PrintedTable(["Face", f"On {dice_words(plain_die(total))}", "Chance"], rows, "chances")
    return PrintedBlock(capital(dice_words(die)), sheets=[sheet])
