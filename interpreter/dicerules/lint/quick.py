"""What can be checked at once. It imports none of the proofs, and no NumPy."""

from __future__ import annotations

from dicerules.diagnostics import in_order, plural
from dicerules.lint.examples import run_example
from dicerules.lint.results import Report
from dicerules.rules.ruleset import Rules


def quick_check(rules: Rules) -> Report:
    """What loading warned of, and the examples that fail."""
    failed = (found for example in rules.examples for found in run_example(rules, example))
    ran = f" Ran {plural(len(rules.examples), 'example')}." if rules.examples else ""
    return Report(in_order((*rules.warnings, *failed)), f"Loaded, and not proved.{ran}")
