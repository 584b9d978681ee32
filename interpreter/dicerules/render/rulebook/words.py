"""Names, dice, bases and arithmetic in words. Nothing here needs a game."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from dicerules import limits
from dicerules.diagnostics import listing, plural
from dicerules.engine.questions import Throw
from dicerules.language.decks import Deck
from dicerules.language.dice import Combined, Die, dice_in, is_plain_sum, plain_die
from dicerules.language.tree import BASES, occupied_in
from dicerules.render.game.story import kind_in_words, sentence
from dicerules.render.game.sums import deck_words
from dicerules.rules.kinds import Kind
from dicerules.text import spoken

SIDES = {
    "offense": "the batting side",
    "defense": "the fielding side",
    "away": "the away side",
    "home": "the home side",
}
COMPARED = {"==": "", "!=": "not ", "<": "less than ", "<=": "at most "}
COMPARED |= {">": "more than ", ">=": "at least "}
_SIGNS = {"+": "+", "-": "−", "*": "×"}
_OPEN_ENDED = limits.NUMBER + 1
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
D100 = plain_die(100)


class Arm(Enum):
    """The part that a step plays in an "if"."""

    NONE = auto()
    FIRST = auto()
    LATER = auto()  # an "otherwise"
    WHOLE = auto()  # an "if" together with its "otherwise"


class Instruction(NamedTuple):
    """A sentence or two, and the steps that they lead in to."""

    text: str
    steps: tuple[Instruction, ...] = ()
    arm: Arm = Arm.NONE


def prose(steps: Iterable[Instruction]) -> str:
    """Steps on one line, where it must be said that an "if" is over."""
    said: list[str] = []
    before = Arm.NONE
    for text, inner, arm in steps:
        after_a_lone_if = before is Arm.FIRST and arm is Arm.NONE
        after_an_otherwise = before in (Arm.LATER, Arm.WHOLE) and arm is not Arm.LATER
        before = arm
        if after_a_lone_if or after_an_otherwise:
            text = f"In any case, {text[0].lower()}{text[1:]}"
        said.append(f"{text} ({prose(inner)})" if inner else text)
    return " ".join(said)


def capital(text: str) -> str:
    return sentence(text, "")


def quoted(name: str) -> str:
    return f"“{spoken(name)}”"


def named(name: str) -> str:
    """An outcome, a choice or an option, as a heading."""
    return capital(kind_in_words(Kind(name)) if name in tuple(Kind) else spoken(name))


def number_words(count: int) -> str:
    return _NUMBERS[count - 1] if 0 < count <= len(_NUMBERS) else str(count)


def numbered_dice(sides: int, count: int) -> str:
    """`two ordinary dice`, `one 8-sided die`"""
    shape = "ordinary" if sides == 6 else f"{sides}-sided"
    return f"{number_words(count)} {shape} {'die' if count == 1 else 'dice'}"


def is_one_handful(pool: Any) -> bool:
    """Whether it is so many of one die, which takes no arithmetic to say."""
    if isinstance(pool, Combined) and pool.operator in ("+", "-") and pool.right == 0:
        return is_one_handful(pool.left)
    return is_plain_sum(pool) and len(set(dice_in(pool))) == 1


def _handful(die: Die, count: int) -> str:
    if isinstance(die, Deck):
        cards = "a card" if count == 1 else f"{number_words(count)} cards"
        return f"{cards} from the {deck_words(die)}"
    if die is D100:
        one = "the d100"  # which a rulebook explains, since it is two dice
    elif die.name == f"d{len(die.faces)}":
        return numbered_dice(len(die.faces), count)
    else:
        one = f"the {spoken(die.name)}" + ("" if die.name.endswith(("die", "spinner")) else " die")
    return one if count == 1 else f"{one} {number_words(count)} times"


def throw_or_draw(pools: Iterable[Any]) -> str:
    """The verb for taking these up."""
    dice = [die for pool in pools if isinstance(pool, Die | Combined) for die in dice_in(pool)]
    decks = sum(isinstance(die, Deck) for die in dice)
    return "throw" if not decks else "draw" if decks == len(dice) else "take"


def dice_words(pool: Any) -> str:
    """`two ordinary dice + 1`, `the red die`"""
    if is_one_handful(pool):
        return _handful(dice_in(pool)[0], len(dice_in(pool)))
    if not isinstance(pool, Combined):
        return str(pool)
    if pool.operator in ("+", "-") and pool.right == 0:
        return dice_words(pool.left)
    parts = [(dice_words(p), p.operator if isinstance(p, Combined) else "") for p in pool[1:]]
    return arithmetic(pool.operator, parts)


def throw_words(throw: Throw) -> str:
    """What a game waits for, as in `a card from the pack (12 left)`."""
    left = (f" ({cards.total} left)" for cards in throw.decks.values() if len(throw.decks) == 1)
    pools = throw.pools
    if pools[1:] and all(map(is_one_handful, pools)) and len(set(throw.dice)) == 1:
        return _handful(throw.dice[0], len(throw.dice)) + "".join(left)
    return listing(map(dice_words, pools)) + "".join(left)


def arithmetic(operator: str, operands: list[tuple[str, str]]) -> str:
    """Each operand is its words and its own operator, which says whether it needs brackets."""
    bare = {"+": ("+", "-", "*"), "-": ("+", "-", "*"), "*": ("*",)}.get(operator, ())
    words = [
        text
        if not inner or (inner in bare and not (place and operator == "-" and inner != "*"))
        else f"({text})"
        for place, (text, inner) in enumerate(operands)
    ]
    match operator:
        case "-" if words[0] == "0":
            return f"minus {words[1]}"
        case "/":
            return f"{words[0]} ÷ {words[1]}, rounded down"
        case "mod" if words[1] == "10":
            return f"the last digit of {words[0]}"
        case "mod":
            return f"the remainder of {words[0]} ÷ {words[1]}"
        case "min" | "max":
            return f"the {'lowest' if operator == 'min' else 'highest'} of {listing(words)}"
    return f" {_SIGNS[operator]} ".join(words)


def bases_words(state: str) -> str:
    """One of `BASE_STATES`, worded so that a list of them can be read in only one way."""
    occupied = occupied_in(state)
    if len(occupied) in (0, len(BASES)):
        return state
    return listing(occupied) + (" only" if len(occupied) == 1 else "")


def bases_are(state: str, operator: str) -> str:
    occupied = occupied_in(state)
    if len(occupied) in (0, len(BASES)):
        return f"the bases are {COMPARED[operator]}{state}"
    there = "there is a runner" if len(occupied) == 1 else "there are runners"
    said = f"{there} on {listing(occupied)} only"
    return f"it is not so that {said}" if operator == "!=" else said


def there_are(things: str, operator: str, count: int) -> str:
    if count == 0 and operator in ("==", ">"):
        return f"there are {'no' if operator == '==' else 'any'} {things}"
    relation = "fewer than " if operator == "<" else COMPARED[operator]
    return f"there {'is' if count == 1 else 'are'} {relation}{plural(count, things[:-1])}"


def span_words(low: int, high: int) -> str:
    if high >= _OPEN_ENDED:
        return f"{low}+"
    return str(low) if low == high else f"{low}{' to ' if low < 0 else '-'}{high}"


def percent(chance: float | None) -> str:
    if chance is None:
        return ""
    return "under 0.1%" if chance < 0.0005 else f"{chance:.1%}"
