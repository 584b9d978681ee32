"""Small games that use the whole language: `rule_text(seed)` is the text of a rule file.

Each game is sound: it ends, and no play fails, whatever the dice and the managers do. A seed gives
the same text every time, and tests/promises/scorebooks.py has recorded games from some of them. So
add what is new behind an argument, or else remake those records from the release that made them.
"""

from random import Random

from random_games.sections import add_decks, sections

__all__ = ["rule_text"]

_RECORDED = 40  # the seeds below this

# Random rules are often odd, as in a row that never comes up, and that is meant.
_ALLOW = (
    "# allow: run-before-out, hit-without-base, unreachable-row, unreachable-branch, "
    "unused-outcome, unused-table, unused-choice, unused-die, unused-option, unused-counter, "
    "shared-position"
)


def rule_text(seed):
    lines = [f"name: Random game {seed}"]
    written = sections(random := Random(seed))
    if seed >= _RECORDED and seed % 2:
        add_decks(written, random)
    for key, value in written.items():
        lines += [_ALLOW, *_lines(key, value, "")]
    return "\n".join(lines) + "\n"


def _lines(key, value, indent):
    """Values are YAML already. None leaves a key out."""
    if isinstance(value, dict):
        yield f"{indent}{key}:"
        for inner in value.items():
            yield from _lines(*inner, indent + "  ")
    elif isinstance(value, list):
        yield f"{indent}{key}:"
        yield from (f"{indent}  - {item}" for item in value)
    elif value is not None:
        yield f"{indent}{key}: {value}"
