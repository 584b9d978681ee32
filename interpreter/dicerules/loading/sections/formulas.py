"""The `from_statistics:` section: how a real player gets this game's ratings."""

from __future__ import annotations

from collections.abc import Iterator
from collections.abc import Mapping as Named

from dicerules.diagnostics import Problems, closest, problem, suggest
from dicerules.language.formulas import COUNTS, check_figure, check_pick, statistics_of
from dicerules.language.scope import NUMBER, SWITCH, UNKNOWN, Scope, Type
from dicerules.language.tree import Constant, Expression, Operation, OptionValue, walk
from dicerules.loading.sections.attributes import read_value
from dicerules.loading.yaml.document import Mapping, Node, Scalar
from dicerules.rules.teams import Attribute, Formula

_FIGURES = {"number": NUMBER, "switch": SWITCH}


def read_formulas(
    section: Mapping, attributes: Named[str, Attribute], scope: Scope, problems: Problems
) -> dict[str, tuple[Formula, ...]]:
    """Those for batters and those for pitchers, each in the order in which they are worked out."""
    return {
        who: _Reader(who, attributes, scope).read(section.mapping(who), problems)
        for who in COUNTS
        if who in section
    }


class _Reader:
    def __init__(self, who: str, attributes: Named[str, Attribute], scope: Scope) -> None:
        self.statistics, self.attributes, self.scope = statistics_of(who), attributes, scope
        self.names = dict(self.statistics)

    def read(self, said: Mapping, problems: Problems) -> tuple[Formula, ...]:
        formulas = []
        for name, key, node in said:
            kind: Type | None = UNKNOWN
            with problems.gathered():
                parts, kind = self.formula(name, key, node)
                formulas.append(Formula(key.at, name, parts))
            # A rating named "hr" must not change what a later formula means by HR.
            if kind and name not in self.statistics:
                self.names[name] = kind
        if len(formulas) == len(said.entries):
            self.note_unread(formulas, problems)
        return tuple(formulas)

    def formula(
        self, name: str, key: Scalar, node: Node
    ) -> tuple[tuple[Expression, ...], Type | None]:
        """And its type, if later formulas may read it."""
        attribute = self.attributes.get(name)
        if name in ("name", "position") or (name in self.statistics and not attribute):
            mend = 'Choose another name. If it is a rating, add it under "attributes:".'
            raise problem(key.at, "bad-name", f'"{key.value}" comes from the statistics', mend)
        if attribute and attribute.type == "words" and isinstance(node, Mapping):
            return tuple(self.traits(attribute, node)), None
        text = _text(node, key)
        if attribute is None:
            found = check_figure(text, self.names, NUMBER, SWITCH)
        elif kind := _FIGURES.get(attribute.type):
            found = check_figure(text, self.names, kind)
        else:
            self.check_picks(attribute, pick := check_pick(text, self.names))
            return (pick,), None
        return (found.node,), found.type

    def traits(self, attribute: Attribute, said: Mapping) -> Iterator[Expression]:
        """`power: HR >= 25` gives the word, or nothing."""
        for _, word, node in said:
            read_value(attribute, word, self.scope, Problems())
            condition = check_figure(_text(node, word), self.names, SWITCH).node
            either = (Constant(word.at, text) for text in (word.name(), ""))
            yield Operation(word.at, "if", (condition, *either))

    def check_picks(self, attribute: Attribute, node: Expression) -> None:
        """Whatever it can pick must be a value that a roster could give."""
        if isinstance(node, Constant):
            read_value(attribute, Scalar(node.at, str(node.value)), self.scope, Problems())
        elif isinstance(node, Operation):
            for operand in node.operands[node.operator != "known" :]:
                self.check_picks(attribute, operand)

    def note_unread(self, formulas: list[Formula], problems: Problems) -> None:
        """A slip in a rating's name would otherwise pass for a step of the working."""
        nodes = (node for formula in formulas for part in formula.parts for node in walk(part))
        read = {node.name for node in nodes if isinstance(node, OptionValue)}
        for at, name, _ in formulas:
            if name not in self.attributes and name not in read:
                message = f'"{at.text}" is not an attribute, and no later formula reads it'
                mend = suggest(name, self.attributes, 'Add it under "attributes:", or delete it.')
                is_slip = closest(name, self.attributes) is not None
                problems.doubt(at, "unused-formula", message, mend, stop=is_slip)


def _text(node: Node, key: Scalar) -> Scalar:
    mend = 'Write one, such as "100 * H / AB".'
    if not isinstance(node, Scalar):
        raise problem(key.at, "wrong-shape", f'"{key.value}" needs one formula', mend)
    if not node.text().strip():
        raise node.refuse("this formula is empty", mend)
    return node
