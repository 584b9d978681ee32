"""The ways into the language: an effect, a table's cell, and a formula that gives a value."""

from __future__ import annotations

from contextlib import suppress

from dicerules.diagnostics import Problems, RulesError, problem
from dicerules.language import tree
from dicerules.language.expressions import ExpressionChecker
from dicerules.language.parser import called, parse
from dicerules.language.scope import ANYWHERE, NUMBER, Scope, TextContext, Type
from dicerules.language.statements import StatementChecker
from dicerules.language.tree import Effect, Squad, Who
from dicerules.language.values import Typed
from dicerules.language.written import Parsed, Text


def check_formula(
    text: Text, scope: Scope, *wanted: Type, context: TextContext = ANYWHERE
) -> Typed:
    """Raises `RulesError` at the first problem."""
    return ExpressionChecker(text, scope, context).expect(parse(text, "formula", scope), *wanted)


def check_best(text: Text, scope: Scope, squad: Squad) -> Who:
    """The one of the squad whom an option's `best` picks."""
    checker = ExpressionChecker(text, scope, TextContext(squad, squad.defends))
    return checker.best(text.span(0, len(text.value)), squad, parse(text, "formula", scope))


def check_effect(
    text: Text, scope: Scope, problems: Problems, context: TextContext = ANYWHERE
) -> Effect:
    """Notes every problem, and leaves out the statements that have one."""
    at = text.span(0, len(text.value))
    if name := called(text.value, scope):
        return Effect(at, (tree.OutcomeCall(at, name),))  # most cells, so they skip the parser
    checker = StatementChecker(text, scope, context, problems)
    with problems.gathered():
        if not text.value.strip():
            mend = 'Say what happens here. If nothing does, write "nothing".'
            raise problem(at, "missing-value", "this effect is empty", mend)
        try:
            parsed = parse(text, "effect", scope)
        except RulesError:
            if not (context.cell and (formula := _arithmetic(checker))):
                raise
            return Effect(at, (tree.Give(at, checker.expect(formula, NUMBER).node),))
        return checker.effect(parsed)
    return Effect(at)


def _arithmetic(checker: ExpressionChecker) -> Parsed | None:
    """The text as a formula, if it reads something. `6-4-3` is a slip for an outcome's name."""
    with suppress(RulesError):
        formula = parse(checker.text, "formula", checker.scope)
        for part in formula.iter_subtrees():
            named = part.data == "name" or (part.data == "keyword" and part is not formula)
            if part.data == "member" or (named and checker.is_value(checker.spelling(part))):
                return formula
        if checker.spelling(formula) == "runners":
            return formula
    return None
