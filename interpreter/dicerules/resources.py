"""Finds the data folders: inside the package in a wheel, at the root in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent.parent

GRAMMAR = _ROOT / "grammar" / "effects.lark"
SCHEMA = _ROOT / "grammar" / "rules.schema.json"
LEAGUE_SCHEMA = _ROOT / "grammar" / "league.schema.json"
DIAGNOSTICS = _ROOT / "docs" / "diagnostics.md"
RULESETS = _ROOT / "rulesets"
OFFERED_FIRST = RULESETS / "offered_first.txt"  # the games at the head of the page's list


def bundled_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(RULESETS.glob("*.yaml"))}


def bundled_overlays() -> dict[str, Path]:
    return {path.stem: path for path in sorted(RULESETS.glob("overlays/*.yaml"))}


def bundled_leagues() -> dict[str, Path]:
    return {path.stem: path for path in sorted(RULESETS.glob("leagues/*.yaml"))}
