"""The names that a rule file may use, and their types."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from dicerules.diagnostics import Problems, RulesError, Span, problem, suggest
from dicerules.language.decks import Deck
from dicerules.language.tree import Constant, Effect, Expression, Per, Squad, Value
from dicerules.text import fold, squeeze


@dataclass(frozen=True)
class Type:
    """`noun` tells types apart, and is how messages speak of them."""

    noun: str
    words: Collection[str] = field(default=(), compare=False)
    closed: bool = field(default=False, compare=False)  # whether no other words are possible
    places: int = field(default=0, compare=False)  # of a number: with 3, 275 stands for .275
    ordered: bool = field(default=False, compare=False)  # the words are grades, lowest first
    dice: tuple[Value, ...] = field(default=(), compare=False)  # of grades that can be thrown

    def of(self, words: Collection[str], *, closed: bool = False) -> Type:
        return Type(self.noun, words, closed)

    def graded(self, words: Collection[str], dice: tuple[Value, ...] = ()) -> Type:
        return Type(self.noun, words, closed=True, ordered=True, dice=dice)


NUMBER = Type("a number")
SWITCH = Type("yes or no")
WORD = Type("a word")
WORDS = Type("a list of words")
DICE = Type("dice")
WORD_DIE = Type("a die with words")
CARDS = Type("a deck whose cards have fields")
CARD = Type("a card that has fields")
FACES = Type("faces that are read one by one")
DECIMAL = Type("a number with a decimal point")
NUMBERS = Type("a number for each player")
UNKNOWN = Type("unknown")  # of a name whose own definition has been reported as broken

TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
SIDE_WORDS = ("offense", "defense", "away", "home")
_SPELT_OUT = ("zero", "one", "two", "three", "four")
_SECTIONS = {
    "outcome": "outcomes",
    "table": "tables",
    "choice": "choices",
    "deck": "decks",
    "counter or option": "counters",
    "attribute": "attributes",
}


class TextContext(NamedTuple):
    """What the place where a text is written adds to its meaning."""

    squad: Squad | None = None  # from which `candidate` comes
    defends: bool = False  # whether it is in a choice of the defense's
    cell: bool = False  # whether it may give a number
    earlier: Effect | None = None  # what `as before` stands for
    picks: Collection[str] = ()  # the options of the choice whose default this is


ANYWHERE = TextContext()


@dataclass
class Scope:
    """Every name is folded."""

    options: dict[str, Type] = field(default_factory=lambda: {"innings": NUMBER})
    counters: dict[str, Per] = field(default_factory=dict)
    held_words: dict[str, Type] = field(default_factory=dict)  # of counters that have `one_of`
    spellings: dict[str, str] = field(default_factory=dict)  # of listed words, such as SS
    attributes: dict[str, Type] = field(default_factory=dict)
    dice: dict[str, tuple[Constant, Type]] = field(default_factory=dict)
    decks: dict[str, Deck | None] = field(default_factory=dict)  # which are dice too, if not broken
    cards: dict[str, Deck | None] = field(default_factory=dict)  # by whatever holds one with fields
    thrown: dict[str, Type] = field(default_factory=dict)
    tables: Collection[str] = ()
    choices: Collection[str] = ()
    calls: Collection[str] = ()  # outcomes, and the options of choices
    # Filled in by the checker: the dice of each `COUNTER = roll 2d6`, and the unknown names that
    # it has reported, so that one slip gives one error however often the name is used.
    loose_dice: dict[str, Expression] = field(default_factory=dict)
    reported: set[str] = field(default_factory=set)
    lost: Collection[str] = ()  # defined in a part of the file that could not be read
    problems: Problems = field(default_factory=Problems)  # for warnings
    aligns_decimals: bool = True  # whether 0.30 is 300 beside .250, and not 30

    @cached_property
    def _squeezed_calls(self) -> dict[str, str]:
        return {squeeze(name): name for name in self.calls}

    def call(self, text: str) -> str | None:
        """The outcome or option that `text` spells."""
        name = fold(text)
        return name if name in self.calls else self._squeezed_calls.get(squeeze(name))

    def spelt(self, words: Iterable[str]) -> list[str]:
        """As the author wrote them."""
        return [self.spellings.get(word, word) for word in words]

    def single_words(self) -> Iterator[str]:
        """The file's own names and words that an expression may have."""
        yield from (*self.options, *self.counters, *self.attributes, *self.dice, *self.thrown)
        for kind in (*self.held_words.values(), *self.attributes.values(), *self.thrown.values()):
            yield from kind.words
        for deck in filter(None, self.decks.values()):
            for name, said in deck.fields.items():
                yield from (name, *map(str, said.values.values()))

    def card_with(self, name: str) -> str | None:
        """The deck, or the part of a throw, whose card has a field of this name."""
        holders = (holder for holder, deck in self.cards.items() if deck and name in deck.fields)
        return next(holders, None)

    def unknown(
        self, what: str, at: Span, name: str, known: Collection[str], otherwise: str = ""
    ) -> RulesError:
        """The error for an unknown name. It is empty if the name has been reported already.

        `otherwise` is the mend if no known name is near it.
        """
        if f"{what} {fold(name)}" in self.reported or fold(name) in self.lost:
            return RulesError()
        self.reported.add(f"{what} {fold(name)}")
        if not otherwise and what in _SECTIONS:
            otherwise = f'Add it under "{_SECTIONS[what]}:".'
        known = self.spelt(known) if what == "word" else known
        mend = suggest(fold(name), known, otherwise)
        if name in _SPELT_OUT and what != "word":
            mend = f"Write it in digits: {_SPELT_OUT.index(name)}."
        mend = mend or "Give it to a player, or put quotes round it."
        return problem(at, "unknown-name", f'there is no {what} named "{at.text}"', mend)
