"""The text in the Workshop, as it comes with each call."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import RulesError
from dicerules.editor.draft import Draft, read_draft
from dicerules.lint.likely_wrong import require_meant
from dicerules.loading.files import YAML_SUFFIXES
from dicerules.rules.ruleset import Rules
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import MAYBE_TEXT, TEXT, Json, Refusal, shape
from dicerules.service.shelf import Shelf
from dicerules.service.workshop.reach import Reach

LARGEST = 12 * limits.FILE_BYTES + 100_000  # two texts, and JSON may spell a letter in six bytes
TYPED: Json = {"file": MAYBE_TEXT, "text": TEXT, "stamp": TEXT}


class TypedFile(NamedTuple):
    name: str
    text: str
    reach: Reach
    stamp: str  # changes with the files that it extends, so that it is then read again

    @classmethod
    def of(cls, asked: Json, shelf: Shelf) -> TypedFile:
        """A text with no file yet counts as being in the folder where it would be saved."""
        file = asked["file"] and rule_file(asked["file"], shelf)
        name = file or str(PurePosixPath(*shelf.folders[:1], "untitled.yaml"))
        return cls(name, asked["text"], Reach(shelf, file), asked["stamp"])


def on_text(name: str, **keys: Json) -> Callable[[Callable[..., Json]], Callable[..., Json]]:
    """Like `call`, for a function that takes the typed file, and then these keys by name."""

    def enter(function: Callable[..., Json]) -> Callable[..., Json]:
        @call(name, shape(**TYPED, **keys), LARGEST)
        def _(asked: Json, context: CallContext) -> Json:
            return function(TypedFile.of(asked, context.shelf), **{key: asked[key] for key in keys})

        return function

    return enter


def rule_file(name: str, shelf: Shelf) -> str:
    shelf.to_read(name)
    if name not in shelf.files and not name.lower().endswith(YAML_SUFFIXES):
        raise Refusal("forbidden", "The Workshop opens only rule files, whose names end in .yaml.")
    return name


@lru_cache(maxsize=2)
def draft_of(typed: TypedFile) -> Draft:
    return read_draft(typed.name, typed.text, may_read=typed.reach)


@lru_cache(maxsize=2)
def rules_of(typed: TypedFile) -> Rules:
    """To play, solve or print. Like every command, it stops for what is likely wrong."""
    return require_meant(rules_to_check(typed))


def rules_to_check(typed: TypedFile) -> Rules:
    draft = draft_of(typed)
    if not draft.rules:
        raise RulesError(*draft.problems)
    return draft.rules
