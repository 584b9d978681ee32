"""Reads `show:`, `called:` and `secret:`, which say how a question is put to a person."""

from __future__ import annotations

from collections.abc import Iterator

from dicerules.diagnostics import Problems, problem
from dicerules.language.checker import check_formula
from dicerules.language.scope import DICE, NUMBER, SWITCH, WORD, WORDS, Scope, TextContext
from dicerules.language.tree import AttributeValue, Constant, Expression
from dicerules.loading.yaml.document import Mapping, Scalar, as_scalar
from dicerules.rules.ruleset import Alternative
from dicerules.rules.shown import Shown
from dicerules.text import switch


def read_shown(
    said: Mapping, scope: Scope, context: TextContext, problems: Problems
) -> tuple[Shown, ...] | None:
    """None if the author leaves it to us."""
    written = said.get("show")
    if written is None:
        return None
    if isinstance(written, Scalar) and (wanted := switch(written.value)) is not None:
        return None if wanted else ()
    shown = []
    for label, text in _labelled(said):
        with problems.gathered():
            text.name()
            value, kind = check_formula(
                text, scope, NUMBER, WORD, SWITCH, WORDS, DICE, context=context
            )
            if kind == DICE and not isinstance(value, AttributeValue):
                raise text.refuse("dice cannot be shown", "Show a rating, a counter or a number.")
            shown.append(Shown(value, kind, label.name() if label else ""))
    return tuple(shown)


def _labelled(said: Mapping) -> Iterator[tuple[Scalar | None, Scalar]]:
    for item in said.items("show"):
        if isinstance(item, Mapping):
            yield from ((label, as_scalar(node)) for _, label, node in item)
        else:
            yield None, as_scalar(item)


def read_called(
    said: Mapping, first: Alternative, scope: Scope, context: TextContext
) -> Expression | None:
    """The condition on which nobody is asked. `first` is the choice's first option."""
    if not (text := said.scalar("called")):
        return None
    if (always := switch(text.name())) is False:
        return None
    if first.squad:
        mend = 'Put first what happens when nobody calls, as in "stay: nothing".'
        raise text.refuse("the first option of a call cannot pick a player", mend)
    if always:
        return Constant(text.at, True)
    return check_formula(text, scope, SWITCH, context=context).node


def read_secret(said: Mapping, called: Expression | None) -> bool:
    secret = text.switch() if (text := said.scalar("secret")) else False
    if secret and called:
        mend = 'To call it would give it away. Delete "called" or "secret".'
        raise problem(said.place("called"), "bad-value", "a secret choice is always asked", mend)
    return secret
