"""Blocks of generated Python, as lists of lines."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence


def indented(lines: list[str]) -> list[str]:
    return [f" {line}" for line in lines or ["pass"]]


def if_else(condition: str, then: list[str], otherwise: list[str]) -> list[str]:
    lines = [f"if {condition}:", *indented(then)]
    if otherwise[:1] and otherwise[0].startswith("if ") and _is_one_statement(otherwise):
        return [*lines, f"el{otherwise[0]}", *otherwise[1:]]  # Python indents only so far
    return [*lines, "else:", *indented(otherwise)] if otherwise else lines


def _is_one_statement(lines: list[str]) -> bool:
    return all(line.startswith((" ", "el")) for line in lines[1:])


def by_halves(name: str, cases: Sequence[list[str]], first: int) -> list[str]:
    """Runs the case that a variable numbers, from `first`. Python tries a `match` case by case."""
    if all(case == cases[0] for case in cases):
        return cases[0]
    half = len(cases) // 2
    low, high = by_halves(name, cases[:half], first), by_halves(name, cases[half:], first + half)
    return if_else(f"{name} < {first + half}", low, high)


def by_match(name: str, cases: Sequence[list[str]], first: int) -> list[str]:
    """The same for native code, in which a `match` is one jump."""
    numbers = defaultdict[tuple[str, ...], list[str]](list)
    for number, case in enumerate(cases, first):
        numbers[*case].append(str(number))
    if len(numbers) == 1 or len(cases) == 2:
        return by_halves(name, cases, first)
    lines = []
    for body, its in numbers.items():
        lines += [f"case {' | '.join(its)}:", *indented([*body])]
    return [f"match {name}:", *indented(lines)]
