"""Every diagnostic code, in the groups of docs/diagnostics.md. A code is never taken away."""

from typing import Literal, TypeAlias

Code: TypeAlias = Literal[
    "missing-file", "unreadable-file", "not-text", "empty-file", "newer-format", "limit",
    "no-rule-files", "no-game", "damaged-save", "damaged-book", "book-changed", "file-exists",
    "unwritable-file", "game-exists", "does-not-add-up",

    "yaml-syntax", "bad-indent", "yaml-tag", "cut-value", "split-at-comma", "duplicate-key",
    "two-documents", "control-character",

    "unknown-key", "wrong-shape", "missing-value", "bad-value", "bad-name", "extends-loop",
    "overlay-alone", "overlay-does-not-apply", "not-an-overlay", "empty-deck",

    "bad-row", "overlapping-rows", "uncovered-roll", "syntax", "joined-lines", "unknown-name",
    "wrong-type", "endless-outcome", "bad-default", "secret-read",

    "missing-column", "missing-attribute", "out-of-range", "too-few-teams", "too-few-players",

    "two-on-a-base", "runner-passed", "negative-advance", "missing-row", "nobody-there",
    "not-available", "no-pitcher", "not-thrown", "division-by-zero", "lost-number",
    "endless-plate-appearance", "endless-half-inning", "endless-game", "too-large",

    "example-failed", "bad-example", "bad-roll", "target-missed",

    "unknown-column", "guessed-column", "unclear-value", "unknown-word", "unknown-position",
    "shared-position", "unclear-order", "row-left-out", "sheet-left-out", "merged-twice",
    "unlikely-dice", "misleading-indent", "unused-lineup", "unused-outcome", "unused-table",
    "unused-choice", "unused-die", "unused-option", "unused-formula", "unused-counter",
    "unreachable-row", "unreachable-branch", "run-before-out", "hit-without-base",
    "unused-secret",
]  # fmt: skip

ENDLESS_PLAY: tuple[Code, ...] = ("endless-plate-appearance", "endless-half-inning", "endless-game")
