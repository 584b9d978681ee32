"""What is settled before a game starts: formulas of options, and the author's sentences."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from dicerules.language import tree
from dicerules.language.dice import DiceError, Reading
from dicerules.language.operators import apply
from dicerules.rules.ruleset import Rules
from dicerules.rules.wording import BLANK, Sentences
from dicerules.text import fold


class _InPlay(Exception):
    """The formula reads something that only a game in progress can tell."""


def known(rules: Rules, node: tree.Expression, thrown: Mapping[str, Reading] | None = None) -> Any:
    """The value that a formula has whatever the state of the game, or else None."""

    def value(part: tree.Expression) -> Any:
        match part:
            case tree.Constant():
                return part.value
            case tree.OptionValue():
                return _setting(rules, part.name)
            case tree.Thrown() if thrown and part.name in thrown:
                return thrown[part.name]
            case tree.Operation(operator="and" | "or"):
                settles = part.operator == "or"
                values = [known(rules, operand, thrown) for operand in part.operands]
                if settles in values or None not in values:
                    return settles if settles in values else not settles
            case tree.Operation():
                return apply(part, value)
        raise _InPlay

    try:
        return value(node)
    except (_InPlay, DiceError):
        return None


def said(rules: Rules, sentences: Sentences) -> list[str]:
    """Those that hold for the options as they are set, with their blanks filled."""

    def filled(text: str) -> str:
        return BLANK.sub(lambda blank: setting_words(_setting(rules, fold(blank[1]))), text)

    return [
        filled(one.text) if one.has_blanks else one.text
        for one in sentences
        if one.when is None or known(rules, one.when)
    ]


def own_words(rules: Rules, *path: str) -> list[str] | None:
    """The `print:` under these keys of the file. None if there is none, empty if it says no."""
    sentences = rules.wording.printed.get(path)
    return None if sentences is None else said(rules, sentences)


def hidden(rules: Rules, *path: str) -> bool:
    return own_words(rules, *path) == []


def note(rules: Rules, section: str, name: str, written: str) -> str:
    """What to print beside an option, a counter or an attribute."""
    own = own_words(rules, section, name)
    return written if own is None else " ".join(own)


def setting_words(value: bool | int | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "unlimited" if value is None else str(value)


def _setting(rules: Rules, name: str) -> Any:
    return rules.options[name].value if name in rules.options else getattr(rules.game, name)
