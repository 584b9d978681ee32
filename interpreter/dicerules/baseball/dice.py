"""The dice of a game that throws its own.

They come from Marsaglia's multiply-with-carry, whose one number fits in 62 bits. So it gives the
same in Python as in native code. Its period is about 2**60.
"""

from dicerules.baseball.failures import Breach, divided, held, multiplied, remainder
from dicerules.baseball.host import Host
from dicerules.baseball.piles import Pile
from dicerules.baseball.state import GameState
from dicerules.baseball.teams import DiceStep, Teams
from dicerules.compiler.containers import Lists
from dicerules.compiler.records import Record, wrapped

_MULTIPLIER = 1_327_218_963
_BITS = 31
_LOW = (1 << _BITS) - 1
KEYS = (_MULTIPLIER << _BITS) - 2  # a game's key is from 1 to this. The next number is a safe prime

_GOLDEN = wrapped(0x9E3779B97F4A7C15)
_MIXERS = (wrapped(0xBF58476D1CE4E5B9), wrapped(0x94D049BB133111EB))


def scrambled(seed: int, number: int) -> int:
    """The number at this place in a seed's stream, by Steele, Lea and Flood's SplitMix64, less a
    last step that only stirs the low bits."""
    mixed = wrapped(seed + number * _GOLDEN)
    mixed = wrapped((mixed ^ mixed >> 30 & 2**34 - 1) * _MIXERS[0])
    return wrapped((mixed ^ mixed >> 27 & 2**37 - 1) * _MIXERS[1])


def key_of(seed: int, game: int) -> int:
    """For the dice of one of many games."""
    return (scrambled(seed, game) >> 1 & 2**63 - 1) % KEYS + 1


class DiceCup(Record):
    state: int  # at first, the game's key

    def shake(self) -> int:
        state = self.state
        self.state = _MULTIPLIER * (state & _LOW) + (state >> _BITS)
        return self.state

    def draw(self, sides: int) -> int:
        """The place of a face, from 0, on a die whose faces are all as likely."""
        return (self.shake() & _LOW) * sides >> _BITS

    def spin(self, weights: Lists, die: int) -> int:
        """Likewise for a die with weights."""
        low, high = 0, weights.length_of(die) - 1
        point = self.shake() % weights.item(die, high)
        while low < high:
            middle = (low + high) // 2
            is_below = point < weights.item(die, middle)
            high = middle if is_below else high
            low = low if is_below else middle + 1
        return low

    def pick(self, teams: Teams, deck: int, pile: Pile) -> int:
        """Likewise for a deck. It tries any card of the whole deck, until one is not gone."""
        while True:
            place = self.draw(teams.decks.length_of(deck))
            kind = teams.decks.item(deck, place)
            if place < teams.weights.item(deck, kind) - pile.drawn[kind]:
                return kind


def face(game: GameState, host: Host, die: int) -> int:
    """Throws one of the dice that the rule file defines."""
    return game.teams.faces.item(die, host.spin(die))


def card(game: GameState, host: Host, deck: int) -> int:
    """Draws from one of the rule file's decks."""
    return game.teams.faces.item(deck, host.deal(game, deck))


def shuffle(game: GameState, pile: int) -> None:
    game.piles[pile].clear()


def swap_piles(game: GameState, batting: int, fielding: int) -> None:
    """Where each side has its own deck, these change places when the sides do."""
    game.piles[batting].swap_with(game.piles[fielding])


def combined(game: GameState, step: int, left: int, right: int) -> int:
    match step:
        case DiceStep.ADD:
            return held(game, left + right, Breach.BAD_NUMBER)
        case DiceStep.SUBTRACT:
            return held(game, left - right, Breach.BAD_NUMBER)
        case DiceStep.MULTIPLY:
            return multiplied(game, left, right, Breach.BAD_NUMBER)
        case DiceStep.DIVIDE:
            return divided(game, left, right, Breach.BAD_NUMBER)
        case DiceStep.MOD:
            return remainder(game, left, right, Breach.BAD_NUMBER)
    return min(left, right) if step == DiceStep.MIN else max(left, right)
