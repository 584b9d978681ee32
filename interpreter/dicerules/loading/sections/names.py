"""Reads the sections that declare names, and gathers those names into a scope."""

from __future__ import annotations

from collections.abc import Iterator

from dicerules import limits
from dicerules import text as words
from dicerules.diagnostics import (
    Diagnostic,
    Problems,
    RulesError,
    Span,
    UsageError,
    listing,
    problem,
)
from dicerules.language.dice import Die, Face, ReadAs
from dicerules.language.facts import BOARD_FACTS, FIELD_FACTS
from dicerules.language.parser import is_usable_name
from dicerules.language.scope import (
    CARD,
    CARDS,
    DICE,
    FACES,
    NUMBER,
    SWITCH,
    TRUTHS,
    UNKNOWN,
    WORD,
    WORD_DIE,
    Scope,
)
from dicerules.language.tree import Constant, Per
from dicerules.loading.sections.cells import tables_in
from dicerules.loading.sections.decks import read_deck
from dicerules.loading.yaml.document import Mapping, Node, Scalar, Sequence, as_mapping, as_scalar
from dicerules.rules.ruleset import SETTINGS, Counter, Option, number_kept


class Names:
    """Options, counters, dice, decks and named parts of throws, which share one set of names.

    A name whose definition is broken still enters the scope, so that its uses give no errors.
    """

    def __init__(self, document: Mapping, problems: Problems) -> None:
        self.problems = problems
        self.options: dict[str, Option] = {}
        self.counters: dict[str, Counter] = {}
        self.dice: dict[str, Die] = {}
        self.faces: dict[tuple[Die, str], list[Scalar]] = {}  # as written, with any field's name
        self._taken: dict[str, Span] = {}

        choices = document.mapping("choices")
        alternatives = [
            name
            for choice in choices.entries
            for name in choices.mapping(choice).mapping("options").entries
        ]
        self.scope = Scope(
            tables=document.mapping("tables").entries,
            choices=choices.entries,
            calls=dict.fromkeys([*document.mapping("outcomes").entries, *alternatives]),
            lost=document.lost,
            problems=problems,
        )
        for section, read in (
            ("options", self._option),
            ("counters", self._counter),
            ("dice", self._die),
            ("decks", self._deck),
        ):
            for name, key, node in document.mapping(section):
                self._claim(name, key)
                with problems.gathered():
                    read(name, key, node)
        if "nothing" in (outcomes := document.mapping("outcomes")):
            mend = 'Choose another name. "nothing" is already an effect, which does nothing.'
            problems.error(
                outcomes.place("nothing"), "bad-name", '"nothing" is a built-in name', mend
            )
        holders = map(document.mapping, ("tables", "attributes"))  # a card's dice are with those
        for outer in (holder.mapping(name) for holder in holders for name in holder.entries):
            for table in (outer, *tables_in(outer.get("rows"))):
                for name, part in parts_of(table).items():
                    self._part(name, table.mapping("dice").entries[name].key, part, table)

    def _claim(self, name: str, key: Scalar) -> None:
        if name in self._taken:
            also = ((self._taken[name], "it is first used here"),)
            message = f'the name "{key.value}" is taken'
            self.problems.append(
                Diagnostic(key.at, "bad-name", message, "Rename one.", related=also)
            )
        elif name in (*SETTINGS, *BOARD_FACTS, *FIELD_FACTS, *TRUTHS):
            mend = "Choose another." + (
                ' This one is set under "game:".' if name in SETTINGS else ""
            )
            self.problems.error(key.at, "bad-name", f'"{key.value}" is a built-in name', mend)
        else:
            with self.problems.gathered():
                check_name(name, key)
        self._taken.setdefault(name, key.at)

    def _option(self, name: str, key: Scalar, node: Node) -> None:
        self.scope.options[name] = UNKNOWN
        option = as_mapping(node, key.at, "default")
        default = option.scalar("default") or Scalar(key.at, broken=option.broken)
        value: bool | int | None = words.switch(default.value)
        if value is None and not default.value.strip("+-").isdecimal():
            mend = 'Give it a "default" of yes, no or a whole number.'
            raise default.refuse(f'an option cannot be "{default.value}"', mend)
        self.options[name] = Option(
            key.at, default.number() if value is None else value, option.prose("note")
        )
        self.scope.options[name] = NUMBER if value is None else SWITCH

    def _counter(self, name: str, key: Scalar, node: Node) -> None:
        self.scope.options[name] = UNKNOWN
        counter = as_mapping(node, key.at, "per")
        if counter.entries and "per" not in counter and not counter.broken:
            mend = f'Add "per:", with {listing(Per, "or")}.'
            message = f'nothing says how long the counter "{key.value}" lasts'
            raise problem(key.at, "missing-value", message, mend)
        written = counter.scalar("per") or Scalar(key.at, broken=counter.broken)
        per = self.scope.counters[name] = written.one_of(Per, "a span that a counter can last")
        del self.scope.options[name]
        start, lasts, recovers = map(counter.scalar, ("start", "lasts", "recovers"))
        one_of = self._held_words(name, counter) if "one_of" in counter else ()
        self.counters[name] = Counter(
            key.at,
            per,
            counter_value(name, start, one_of) if start else 0,
            counter.prose("note"),
            bool(lasts and lasts.one_of(("game", "season"), "how long it can last") == "season"),
            recovers.number(0) if recovers else 0,
            one_of,
            bool((sits_out := counter.scalar("sits_out")) and sits_out.switch()),
        )
        if (
            sits_out
            and self.counters[name].sits_out
            and not (per is Per.PLAYER and self.counters[name].lasts)
        ):
            mend = 'Give it "per: player" and "lasts: season".'
            raise sits_out.refuse("only a player's counter that lasts can keep him out", mend)
        if recovers and one_of:
            raise recovers.refuse("a word cannot recover", 'Delete "recovers", or count a number.')
        if lasts and self.counters[name].lasts and per not in (Per.PLAYER, Per.TEAM):
            mend = 'Give it "per: player" or "per: team".'
            raise lasts.refuse("only a player's or a team's counter can last a season", mend)
        if recovers and not self.counters[name].lasts:
            raise recovers.refuse("this counter starts afresh in each game", 'Add "lasts: season".')

    def _held_words(self, name: str, counter: Mapping) -> tuple[str, ...]:
        listed = listed_words(counter, "one_of", self.scope)
        folded = tuple(words.fold(word.name()) for word in listed)
        self.scope.held_words[name] = WORD.of(folded, closed=True)
        if not 1 < len(folded) == len(set(folded)):
            mend = "List two words or more, each once, as in [fast, curve]."
            raise problem(counter.place("one_of"), "bad-value", "this is no choice of words", mend)
        if len(folded) > limits.COUNTER_VALUES:
            message = f"this is past the limit of {limits.COUNTER_VALUES} words"
            raise problem(counter.place("one_of"), "limit", message, "Use two counters.")
        return tuple(word.name() for word in listed)

    def _die(self, name: str, key: Scalar, node: Node) -> None:
        self.scope.dice[name] = (Constant(key.at, 0), UNKNOWN)
        sides = list(_sides(node))
        if not 1 <= len(sides) <= limits.SIDES:
            message = f"a die has from 1 face to the limit of {limits.SIDES:,} faces"
            raise problem(key.at, "limit", message, "List them, as in [1, 1, 2, 2, 3, 4].")
        numbered = all(words.whole_number(face.name()) is not None for face, _ in sides)
        weights: dict[Face, int] = {}
        written: dict[Face, Scalar] = {}
        for side, weight in sides:
            face = side.number() if numbered else words.fold(side.name())
            weights[face] = weights.get(face, 0) + weight
            written.setdefault(face, side)
        die = self.dice[name] = Die(key.name(), tuple(weights), tuple(weights.values()))
        self.faces[die, ""] = list(written.values())
        kind = DICE if numbered else WORD_DIE.of(tuple(map(str, weights)))
        self.scope.dice[name] = (Constant(key.at, die), kind)

    def _deck(self, name: str, key: Scalar, node: Node) -> None:
        self.scope.dice[name], self.scope.decks[name] = (Constant(key.at, 0), UNKNOWN), None
        deck, written = read_deck(key, as_mapping(node, key.at))
        self.dice[name] = self.scope.decks[name] = deck
        if deck.fields:
            self.scope.cards[name], kind = deck, CARDS
            self.faces |= {(deck, field): [*texts.values()] for field, texts in written.items()}
        else:
            self.faces[deck, ""] = [written[""][face] for face in deck.faces]
            has_words = isinstance(deck.faces[0], str)
            kind = WORD_DIE.of(tuple(map(str, written[""]))) if has_words else DICE
        self.scope.dice[name] = (Constant(key.at, deck), kind)

    def _part(self, name: str, key: Scalar, part: Mapping, table: Mapping) -> None:
        """Several tables may throw a part of the same name, if it is of one type."""
        dice, how = part.scalar("dice") or key, part.scalar("read") or table.scalar("read")
        thrown = words.fold(dice.value.strip("() "))
        _, die = self.scope.dice.get(thrown, (None, DICE))
        kind = WORD.of(die.words, closed=True) if die.words else NUMBER
        if die == CARDS or (die is UNKNOWN and thrown in self.scope.decks):
            deck, kind = self.scope.decks[thrown], CARD
            if self.scope.cards.setdefault(name, deck) is not deck:
                self._claim(name, key)
            if name == thrown:
                return
        if how and words.squeeze(how.value) in (ReadAs.ORDERED, ReadAs.UNORDERED):
            kind = FACES
        earlier = self.scope.thrown.get(name)
        if earlier != kind:
            self._claim(name, key)
        seen = dict.fromkeys((*kind.words, *(earlier or kind).words))
        self.scope.thrown[name] = kind.of(tuple(seen))


def listed_words(said: Mapping, key: str, scope: Scope) -> list[Scalar]:
    """Those of `one_of` or `grades`. The scope keeps their spellings for its messages."""
    listed = [word for item in said.items(key) for word in as_scalar(item).pieces()]
    for word in listed:
        scope.spellings.setdefault(words.fold(word.value), word.value)
    return listed


def counter_value(name: str, written: Scalar, one_of: tuple[str, ...]) -> int:
    try:
        return number_kept(name, written.name(), one_of) if one_of else written.number()
    except UsageError as error:
        raise written.refuse(error.cause.removesuffix("."), error.mend) from None


def parts_of(table: Mapping) -> dict[str, Mapping]:
    """The named parts of its throw. `red: d6` is short for `red: {dice: d6}`."""
    parts = table.mapping("dice")
    return {name: parts.mapping(name, "dice") for name in parts.entries}


def check_name(name: str, key: Scalar) -> None:
    """Refuse a name that an expression could not spell."""
    if not is_usable_name(key.name() and name):
        mend = "Use letters, digits and _, and none of the words of the language."
        raise problem(key.at, "bad-name", f'"{key.value}" cannot be a name', mend)


def _sides(node: Node) -> Iterator[tuple[Scalar, int]]:
    if isinstance(node, Sequence):
        yield from ((as_scalar(face), 1) for face in node.items)
    elif isinstance(node, Mapping) and not node.broken:
        yield from ((face, as_scalar(weight).number(1)) for _, face, weight in node)
    elif node.broken:
        raise RulesError()
