"""A counter with `one_of` keeps the place of its word in that list, so it is a number like any."""

from __future__ import annotations

from collections.abc import Iterator

from dicerules.diagnostics import listing, problem
from dicerules.language import cards, facts, grades, tree
from dicerules.language.scope import NUMBER, WORD, Scope, Type
from dicerules.language.tree import Constant, CounterValue, Expression, HeldWord, Operation


def read(counter: CounterValue, scope: Scope) -> tuple[Expression, Type]:
    """What any counter holds, a number or a word."""
    if not (kind := scope.held_words.get(counter.name)):
        return counter, NUMBER
    ladder = grades.at_rank(counter.at, counter, kind)
    return HeldWord(counter.at, ladder.operator, ladder.operands), kind


def place_of(word: Expression, counter: CounterValue, scope: Scope) -> Expression:
    """The number to keep. Each word that the expression can give must be one of the counter's."""
    kind = scope.held_words[counter.name]
    for source, given in _sources(word, scope):
        text = source.at.text
        if not given.closed:
            message = f'"{text}" may be a word that "{counter.name}" cannot hold'
            mend = 'List its words under "attributes:", with "one_of".'
            raise problem(source.at, "wrong-type", message, mend)
        if others := scope.spelt(one for one in given.words if one not in kind.words):
            message = f'"{counter.name}" cannot hold {listing(others, "or")}, which "{text}" may be'
            raise problem(source.at, "wrong-type", message, 'Add to its "one_of".')
    if isinstance(word, Constant):
        return Constant(word.at, list(kind.words).index(str(word.value)))
    return grades.rank(word, kind)


def _sources(word: Expression, scope: Scope) -> Iterator[tuple[Expression, Type]]:
    match word:
        case tree.CardField():
            yield word, cards.type_of(word.deck.fields[word.name])
        case Operation():  # "if" or "ladder", whose first operand picks among the rest
            for operand in word.operands[1:]:
                yield from _sources(operand, scope)
        case Constant():
            yield word, WORD.of([str(word.value)], closed=True)
        case tree.AttributeValue():
            yield word, scope.attributes[word.name]
        case tree.Thrown():
            yield word, WORD.of(scope.thrown[word.name].words, closed=True)
        case tree.FieldFact():
            yield word, facts.FIELD_FACTS[word.name].type
        case tree.PlayerFact():
            yield word, facts.OF_PLAYERS[word.name].type
