"""What can be checked at once. It proves nothing, and imports no NumPy."""

from __future__ import annotations

from dicerules.diagnostics import in_order, plural
from dicerules.lint.examples import run_example
from dicerules.lint.likely_wrong import likely_wrong
from dicerules.lint.results import Report
from dicerules.rules.ruleset import Rules


def quick_check(rules: Rules) -> Report:
    """What loading warned of, what is likely wrong, and the examples that fail."""
    failed = (found for example in rules.examples for found in run_example(rules, example))
    ran = f" Ran {plural(len(rules.examples), 'example')}." if rules.examples else ""
    return Report(
        in_order((*rules.warnings, *likely_wrong(rules), *failed)), f"Loaded, and not proved.{ran}"
    )
