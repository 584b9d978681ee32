"""Reads `print:`, wherever it stands, and the `notes` of every file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from dicerules.diagnostics import Problems, problem, suggest
from dicerules.language import tree
from dicerules.language.checker import check_formula
from dicerules.language.scope import SWITCH, Scope
from dicerules.loading.layers import FILES, STACKING, title_of
from dicerules.loading.yaml.document import Mapping, Node, Scalar, as_mapping
from dicerules.rules.ruleset import SETTINGS
from dicerules.rules.wording import BLANK, Preface, Sentence, Sentences, Wording
from dicerules.text import fold, switch

_SECTIONS = ("options", "counters", "attributes", "tables", "outcomes", "choices")
_SWITCHES = ("walk_off", "designated_hitter")


def read_wording(document: Mapping, scope: Scope, problems: Problems) -> Wording:
    reader = _Reader(scope, problems)
    found = ((path, reader.printed(said)) for path, said in _printable(document))
    files = (as_mapping(file, file.at) for file in document.items(FILES))
    return Wording(
        {path: sentences for path, sentences in found if sentences is not None},
        _unrepeated([reader.preface(file) for file in files]),
    )


def plain_notes(document: Mapping) -> tuple[str, ...]:
    """Every note as it is written, whether or not it is printed."""
    notes = (as_mapping(note, note.at, "text") for note in document.items("notes"))
    return tuple(note.prose("text") for note in notes)


def _printable(document: Mapping) -> Iterator[tuple[tuple[str, ...], Mapping]]:
    """All that can have a `print:`, with the keys that lead to it."""
    groups: list[tuple[str, ...]] = [(section,) for section in _SECTIONS]
    groups += [("game", hook) for hook in STACKING]
    groups += [("choices", choice, "options") for choice in document.mapping("choices").entries]
    yield ("turn",), document.mapping("turn")
    for path in groups:
        group = document
        for key in path:
            group = group.mapping(key)
        yield from (((*path, name), group.mapping(name)) for name in group.entries)


def _unrepeated(prefaces: list[Preface]) -> tuple[Preface, ...]:
    """The last file to give a ruling has its way, so one can withdraw a ruling that it inherits."""
    last = {one.text: preface for preface in prefaces for one in preface.rulings}
    return tuple(
        preface._replace(rulings=tuple(one for one in preface.rulings if last[one.text] is preface))
        for preface in prefaces
    )


class _Reader:
    def __init__(self, scope: Scope, problems: Problems) -> None:
        self.scope = replace(scope, options=dict.fromkeys(_SWITCHES, SWITCH) | scope.options)
        self.problems = problems

    def preface(self, file: Mapping) -> Preface:
        about = self.printed(file)
        if about is None:
            about = self.each([file.scalar("description") or Scalar(file.at)], plain=True)
        rulings = self.each(file.items("notes"), plain=True)
        return Preface(title_of(file), "overlay" in file, about, rulings)

    def printed(self, said: Mapping) -> Sentences | None:
        """None if the author leaves the words to us."""
        match said.get("print"):
            case None:
                return None
            case Scalar(value=text) if (wanted := switch(text)) is not None:
                return None if wanted else ()
            case Scalar(blank=True, broken=False):
                mend = 'Write a sentence, or "no" to leave this out of the rulebook.'
                self.problems.error(said.place("print"), "missing-value", "this is empty", mend)
        return self.each(said.items("print"))

    def each(self, items: list[Node], *, plain: bool = False) -> Sentences:
        sentences = []
        for item in items:
            with self.problems.gathered():
                if plain and isinstance(item, Scalar):
                    sentences.append(Sentence(item.text().strip(), has_blanks=False))
                else:
                    sentences.append(self.sentence(as_mapping(item, item.at, "text")))
        return tuple(sentence for sentence in sentences if sentence.text)

    def sentence(self, said: Mapping) -> Sentence:
        text = said.scalar("text") or Scalar(said.at, broken=said.broken)
        if text.blank:
            raise text.refuse("this is empty", 'Add "text:" and a sentence.')
        if (wanted := said.scalar("print")) and not wanted.switch():
            return Sentence(text.text().strip(), tree.Constant(wanted.at, False))
        known = [*self.scope.options, *SETTINGS]
        for blank in BLANK.finditer(text.text()):
            if fold(blank[1]) not in (*known, *self.scope.lost):
                mend = suggest(fold(blank[1]), known) + " Braces stand for an option's value."
                message = f'there is no option named "{blank[1]}"'
                raise problem(text.span(*blank.span()), "unknown-name", message, mend)
        when = said.scalar("when")
        return Sentence(text.value.strip(), self.condition(when) if when else None)

    def condition(self, text: Scalar) -> tree.Expression:
        text.name()
        formula = check_formula(text, self.scope, SWITCH).node
        for node in tree.walk(formula):
            if not isinstance(node, tree.Constant | tree.OptionValue | tree.Operation):
                mend = "Use options, innings, walk_off and designated_hitter."
                raise problem(node.at, "wrong-type", "a rulebook is printed before play", mend)
        return formula
