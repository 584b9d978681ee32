"""A figure and its margin say nothing that cannot be."""

import pytest

from dicerules.render.reports.figures import Figure
from helpers import cli


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        (Figure(0.5, "percent", 0.133), "50.0% ±13.3%"),
        (Figure(0.033, "percent", 0.133), "3.3% (0.0% to 16.6%)"),
        (Figure(0.98, "whole percent", 0.03), "98% (95% to 100%)"),
        (Figure(0.9, "average", 0.3), ".900 (.600 to 1.000)"),
        (Figure(0.9, "slugging", 0.3), ".900 ±.300"),
        (Figure(0.5, "number", 2), "0.50 (0.00 to 2.50)"),
        (Figure(-0.5, "number", 2, signed=True), "-0.50 ±2.00"),
    ],
)
def test_an_interval_stays_within_what_is_possible(figure, text):
    assert figure.text == text


def test_one_inning_is_not_innings():
    assert "Runs in 1 full inning " in cli("analyze", "one_die", "--set", "innings=1").stdout
