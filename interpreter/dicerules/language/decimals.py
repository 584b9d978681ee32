"""Numbers that stand beside a rating with decimals. The engine holds .275 as the whole 275."""

from __future__ import annotations

from decimal import Decimal

from dicerules import limits
from dicerules.diagnostics import Span, plural, problem
from dicerules.language.scope import Scope, Type
from dicerules.language.tree import Constant, Expression, Operation

WHOLE = 'Numbers are whole, except beside a rating with "decimals", as in "batter.avg > .300".'


def scaled(text: str, places: int, at: Span) -> int:
    """A number with no point is refused, since 3 might be 3.00 or .03."""
    exact = Decimal(text).scaleb(places)
    if abs(exact) > limits.NUMBER:
        message = f"this number is past the limit of {limits.NUMBER:,}"
        raise problem(at, "limit", message, "Use a smaller one.")
    if exact and "." not in text:
        mend = f"Write {Decimal(text):.{places}f} or {Decimal(text).scaleb(-places):f}."
        raise problem(at, "bad-value", f"beside a rating with decimals, {text} is unclear", mend)
    if exact != int(exact):
        message = f"the rating has {plural(places, 'decimal place')}, and {text} has more"
        raise problem(at, "bad-value", message, "Round it.")
    return int(exact)


def moved(number: Expression, kind: Type, places: int, scope: Scope) -> Expression:
    """A rating as it counts beside one with other decimals: 0.30 is 300 beside .250.

    A number with none, such as a counter or a throw, already counts in the rating's last place.
    """
    if not (kind.places and places and kind.places != places and scope.aligns_decimals):
        return number
    factor = Constant(number.at, 10 ** abs(places - kind.places))
    return Operation(number.at, "*" if places > kind.places else "/", (number, factor))
