"""What can be made of a rule file as it stands, however little of it has been typed."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from dicerules.diagnostics import Diagnostic, RulesError, Source, Span, UsageError
from dicerules.loading.deck_sheets import sheets_named
from dicerules.loading.files import Files
from dicerules.loading.loader import PartlyLoaded, load_recipe
from dicerules.loading.yaml import document
from dicerules.rules.ruleset import Recipe, Rules

_LINES_PASSED_OVER = 5  # each costs another reading


@dataclass(frozen=True)
class Draft:
    """`rules` is None while there is an error. `so_far` has whatever could be read even then."""

    source: Source
    problems: tuple[Diagnostic, ...]
    rules: Rules | None
    so_far: PartlyLoaded
    others: Mapping[str, str]
    may_read: Callable[[str], bool] | None
    looked_for: frozenset[str]  # the paths on the disk that it needs, found or not

    def retyped(self, text: str) -> Draft:
        return read_draft(self.source.name, text, self.others, self.may_read)

    def readable(self) -> Rules:
        """The rules to be changed by a click. They may have errors, such as a gap in a chart."""
        if not self.so_far.rules:
            raise UsageError("The text cannot be read as it stands. Mend it first, or undo.")
        return self.so_far.rules

    def holds(self, at: Span) -> bool:
        """Whether a place is in this file, and not in one that it extends."""
        return at.source.name == self.source.name

    @cached_property
    def outline(self) -> PartlyLoaded:
        """Like `so_far`, but a line that stops all reading is passed over. Places stay true."""
        draft = self
        for _ in range(_LINES_PASSED_OVER):
            stops = {p.line for p in draft.problems if self.holds(p.at) and p.severity == "error"}
            if draft.so_far.merged or not stops:
                break
            lines = enumerate(draft.source.text.split("\n"), 1)
            draft = self.retyped("\n".join(" " * len(s) if n in stops else s for n, s in lines))
        return draft.so_far

    def names(self, section: str) -> dict[str, Span]:
        """What `outcomes`, `tables` or the like holds, here and in the files that are extended."""
        whole = self.outline.merged or document.Mapping(Span(self.source))
        return {name: key.at for name, key, _ in whole.mapping(section)}

    def mentioned_files(self) -> list[document.Scalar]:
        own = self.so_far.document or self.outline.document or document.Mapping(Span(self.source))
        sheets = (named for _, named in sheets_named(own))
        mentions = (*own.items("extends"), *own.mapping("overlay").items("try_on"), *sheets)
        return [document.as_scalar(mention) for mention in mentions]

    def open(self, mention: document.Scalar) -> Source:
        return Files(self.others, may_read=self.may_read).open(mention.name(), mention.at)

    def placed(self, found: Diagnostic) -> Diagnostic:
        """A problem in another file is shown on the line that brings that file in."""
        if self.holds(found.at):
            return found
        own = self.so_far.document or document.Mapping(Span(self.source))
        at = own.place("extends" if "extends" in own else "overlay")
        for _, named in sheets_named(own):
            at = named.at if found.file.endswith(PurePath(named.value).name) else at
        message = f"in {found.file}, line {found.line}: {found.message}"
        related = ((found.at, "it is here"), *found.related)
        return replace(found, at=at, message=message, related=related)


def read_draft(
    name: str,
    text: str,
    others: Mapping[str, str] | None = None,
    may_read: Callable[[str], bool] | None = None,
) -> Draft:
    """Never raises for anything in `text`. `others` stand in for files on the disk."""
    source, others = Source(name, re.sub(r"\r\n?", "\n", text)), others or {}
    recipe, so_far = Recipe(rules=name, files={**others, name: source.text}), PartlyLoaded()
    paths: set[str] = set()
    try:
        rules = load_recipe(
            recipe, try_overlay=True, looked_at=paths, may_read=may_read, so_far=so_far
        )
        problems = rules.warnings
    except RulesError as error:
        rules, problems = None, error.diagnostics
    return Draft(source, problems, rules, so_far, others, may_read, frozenset(paths))
