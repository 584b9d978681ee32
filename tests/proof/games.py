"""A sound game of one table, to put slips in."""

from dicerules import Report, RulesError
from dicerules.lint.report import check
from helpers import load_text

SINGLE = "batter to first; runners advance 1"


def chart(*rows, more=""):
    """`more` follows the table, so with an indent it is another table."""
    listed = "".join(f"      {row}\n" for row in rows)
    return f"tables:\n  at_bat:\n    dice: d4\n    rows:\n{listed}{more}\n"


def with_row(effect, more=""):
    """A 1 does this, a 2 is a single, and the rest are outs."""
    return chart(f"1: {effect}", f"2: {SINGLE}", "3-4: batter out", more=more)


def report_on(text, **limits):
    try:
        rules = load_text(text)
    except RulesError as error:
        return Report(error.diagnostics)
    return check(rules, **limits)


def said(text):
    """The code of each problem, and the text that it underlines."""
    return [(found.code, found.at.text) for found in report_on(text).diagnostics]
