"""What a game is told of its players and its dice. Play changes none of it."""

from enum import IntEnum

from dicerules.compiler.containers import List, Lists
from dicerules.compiler.records import Array, Record, length

MISSING = -(2**62)  # a rating that a player lacks, or a part that has not been thrown
NAME = 0  # the first of a player's ratings

SQUADS = 5  # one that is always empty, and each side's bench and bullpen


def bench_list(side: int) -> int:
    return 1 + 2 * side


def bullpen_list(side: int) -> int:
    return 2 + 2 * side


class DiceStep(IntEnum):
    """The steps of dice that are a player's rating, in postfix order."""

    NUMBER = 0
    PLAIN_DIE = 1
    DIE = 2
    ADD = 3
    SUBTRACT = 4
    MULTIPLY = 5
    DIVIDE = 6
    MOD = 7
    MIN = 8
    MAX = 9
    CARD = 10


class Handedness(IntEnum):
    UNKNOWN = 0
    LEFT = 1
    RIGHT = 2
    BOTH = 3


class PlayerCard(Record):
    line: int  # which of the scorebook's lines are his
    bats: Handedness
    throws: Handedness
    ratings: Array[int] = length("ratings")


class Teams(Record):
    """A rating that is a list of words, or dice, holds the number of its list here."""

    cards: Array[PlayerCard] = length("players")
    squads: Array[List[int]] = length(SQUADS, "players")
    words: Lists = length("word_lists", "words")
    faces: Lists = length("dice", "faces")  # of the dice that the rule file defines
    weights: Lists = length("dice", "faces")  # of those faces, added up so far
    decks: Lists = length("dice", "cards")  # for a die that is a deck, the kind of each card
    piles: Array[Array[int]] = length("dice", 2)  # from which the offense and the defense draw it
    operations: Lists = length("formulas", "steps")
    operands: Lists = length("formulas", "steps")

    def has_word(self, words: int, word: int) -> bool:
        for index in range(self.words.length_of(words)):
            if self.words.item(words, index) == word:
                return True
        return False
