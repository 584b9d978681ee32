"""A player's number, as people and spreadsheets write it. The engine holds .275 as 275."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from dicerules import limits
from dicerules.diagnostics import Problems, plural
from dicerules.loading.yaml.document import Scalar
from dicerules.rules.teams import Attribute
from dicerules.text import plain, whole_number

_NUMBER = re.compile(
    r"(?P<digits>[+-]?(?:[0-9]{1,12}[.,]?|[0-9]{0,12}[.,][0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?)"
    r" ?(?P<percent>%)?"
)
_WIDE = str.maketrans("０１２３４５６７８９．％", "0123456789.%")  # from a Japanese keyboard
_NOISE = Decimal("1e-7")  # what a spreadsheet's arithmetic adds, in units of the last place
_WORKED_OUT = 6  # nobody types as many places as this


def usual_size(written: Iterable[str], decimals: int) -> Decimal | None:
    """The middle size of those numbers that leave no doubt where the point goes."""
    found = (_NUMBER.fullmatch(plain(text)) for text in written)
    digits = (one["digits"].replace(",", ".") for one in found if one and not one["percent"])
    sizes = sorted(filter(None, (abs(Decimal(d)) for d in digits if "." in d or not decimals)))
    return sizes[len(sizes) // 2] if sizes else None


def read_number(attribute: Attribute, scalar: Scalar, problems: Problems) -> tuple[int, str]:
    """The number, and the text to show for it."""
    name, decimals = attribute.name, attribute.decimals
    low = -limits.NUMBER if attribute.low is None else attribute.low
    high = limits.NUMBER if attribute.high is None else attribute.high
    if not decimals and (whole := whole_number(scalar.value)) is not None and low <= whole <= high:
        return whole, scalar.name()
    text = plain(scalar.value).strip().translate(_WIDE)
    if not (found := _NUMBER.fullmatch(text)):
        raise scalar.refuse(f'"{name}" cannot be "{scalar.value}"', "Write a number, in digits.")
    if not decimals and re.search(r"[.,]000$", text):
        mend = "Write it with digits alone."
        raise scalar.refuse(f"{text} is in thousands to some people, and not to others", mend)
    written = Decimal(found["digits"].replace(",", "."))
    meant = _percentage(attribute, written, scalar, problems) if found["percent"] else written
    exact = meant.scaleb(decimals)
    number = int(exact.to_integral_value(ROUND_HALF_UP))
    if abs(exact - number) > _NOISE:
        places = f"has {plural(decimals, 'decimal place')}" if decimals else "is a whole number"
        mend = 'Round it, or set "decimals" for it under "attributes:".'
        if -int(written.as_tuple().exponent) < max(_WORKED_OUT, decimals + 2):
            raise scalar.refuse(f'"{name}" {places}, so it cannot be {text}', mend)
        message = f'"{name}" {places}, so {text} is read as {_shown(number, decimals)}'
        problems.warn(scalar.at, "unclear-value", message, mend)
    if not low <= number <= high:
        bound, way = (low, "more") if number < low else (high, "less")
        mend = f"Write {_shown(bound, decimals)} or {way}."
        raise scalar.refuse(f'{text} is out of range for "{name}"', mend, "out-of-range")
    if decimals and number and (likely := _misplaced_point(attribute, abs(meant), text)):
        message = f'"{name}" is read as {_shown(number, decimals)}'
        mend = f"If you mean {likely.copy_sign(meant):.{decimals}f}, write that, with its point."
        problems.doubt(scalar.at, "unclear-value", message, mend)
    return number, scalar.name() if exact == number else _shown(number, decimals)


def _shown(number: int, decimals: int) -> str:
    return f"{Decimal(number).scaleb(-decimals):f}"


def _percentage(
    attribute: Attribute, written: Decimal, scalar: Scalar, problems: Problems
) -> Decimal:
    """8.5% is 8.5 where the game's own players have 8.0, and .085 where they have .080."""
    if usual := attribute.usual:
        return written if usual >= 1 else written / 100
    if (written / 100).scaleb(attribute.decimals) % 1 == 0 and written and attribute.decimals:
        message = f'"{attribute.name}" is read as {written}'
        mend = f"If you mean {written / 100}, write that. If not, delete the %."
        problems.doubt(scalar.at, "unclear-value", message, mend)
    return written


def _misplaced_point(attribute: Attribute, size: Decimal, text: str) -> Decimal | None:
    """What was probably meant by 310 for .310, or by a percentage that has lost its sign."""
    usual, shifted = attribute.usual, size.scaleb(-attribute.decimals)
    pointless = text.lstrip("+-").isdigit()
    if not usual:
        return shifted if pointless and size >= 100 and attribute.decimals > 1 else None
    if pointless and size > 5 * usual and size * shifted > usual * usual:
        return shifted
    if usual < 1 and size > 50 * usual and size > 5:
        return size / 100
    return size * 100 if usual > 1 and size < usual / 40 else None
