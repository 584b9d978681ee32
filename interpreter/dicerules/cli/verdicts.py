"""Finds the files that `validate` is given, and judges each: at once, and then by a proof."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from dicerules.diagnostics import Diagnostic, RulesError, Source, Span, problem
from dicerules.lint.quick import quick_check
from dicerules.lint.results import Report
from dicerules.loading import files
from dicerules.loading.kinds import SHEET_SUFFIXES, Sort, files_in, sort_of
from dicerules.loading.loader import load_recipe
from dicerules.loading.own_files import in_own_file
from dicerules.rules.reading import Reading
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.rules.situation import SIDES

if TYPE_CHECKING:
    from dicerules.season.model import League

_NOT_CHECKED = (Sort.OTHER, Sort.SAVED_GAME, Sort.BOOK)
_NEEDS_GAME = 'To check this roster against a game, add "--game RULES".'


class _Input(NamedTuple):
    name: str
    sort: Sort
    text: str | None = None  # of a file that was asked for by name. A pipe can be read only once


class _Loaded(NamedTuple):
    rules: Rules
    sort: Sort  # of the file that is being checked
    as_written: bool  # no flag or other file has changed the game


class FileVerdict(NamedTuple):
    file: str
    result: Literal["passed", "failed", "skipped"]
    report: Report
    game: _Loaded | None = None
    league: League | None = None

    @property
    def readings(self) -> list[Reading]:
        """How each sheet of this game was read."""
        sides = self.game.rules.sides if self.game else ()
        return [*dict.fromkeys(team.reading for team in sides if team.reading)]


class Validator:
    def __init__(self, setup: dict[str, Any], game: str | None, strict: bool) -> None:
        teams, orders, names, pitchers = (
            tuple(setup[side + what] for side in SIDES)
            for what in ("", "_order", "_name", "_pitcher")
        )
        self.setup = Recipe(
            rules="",
            overlays=setup["overlays"],
            settings=setup["settings"],
            teams=teams,
            orders=orders,
            names=names,
            pitchers=pitchers,
        )
        self.game = game
        self.strict = strict
        self.reached: set[str] = set()  # every file that a checked game is made of
        self.in_leagues: set[str] = set()
        self.decks: set[str] = set()  # the sheets that those games name

    def verdicts(self, paths: Iterable[str]) -> Iterator[FileVerdict]:
        """On loading and the examples alone."""
        inputs: dict[str, _Input] = {}
        for path in paths:
            try:
                inputs |= {found.name: found for found in self.inputs(path)}
            except RulesError as error:
                yield self.judge(path, Report(error.diagnostics))
        named = {found.name: found for found in inputs.values() if found.text is not None}
        games = [name for name, found in named.items() if found.sort is Sort.GAME]
        copies = {name: found.text or "" for name, found in named.items()}
        self.setup = replace(self.setup, files=copies)
        first = {Sort.LEAGUE: -1, Sort.PART: 1}  # a file is reached before it is come to

        def turn_of(one: _Input) -> int:
            return 1 if one.name.endswith(SHEET_SUFFIXES) else first.get(one.sort, 0)

        for name, sort, text in sorted(inputs.values(), key=turn_of):
            beside = games[0] if len(games) == 1 and sort is Sort.ROSTER else None
            if text is None and (reason := self.reason_to_skip(name, sort)):
                yield FileVerdict(name, "skipped", Report((), reason))
            else:
                yield self.loaded(name, sort, self.game or beside)

    def inputs(self, path: str) -> list[_Input]:
        if not os.path.isdir(path) or path == "-":  # noqa: PTH112
            piped = path == "-"
            source = files.read("<stdin>", sys.stdin.buffer) if piped else files.Files().open(path)
            sort = sort_of(source)
            if sort in _NOT_CHECKED:
                sheet = source.name.lower().endswith(SHEET_SUFFIXES)
                sort = Sort.ROSTER if sheet else Sort.GAME
            return [_Input(source.name, sort, source.text)]
        found = [_Input(name, sort) for name, sort in files_in(path)]
        if all(self.reason_to_skip(name, sort) for name, sort, _ in found):
            rosters = any(one.sort is Sort.ROSTER for one in found)
            mend = 'A rule file ends in ".yaml", and has keys such as "tables:".'
            mend = 'To check its rosters, add "--game RULES".' if rosters else mend
            raise problem(
                Span(Source(path)), "no-rule-files", "this folder has no rule files", mend
            )
        return found

    def reason_to_skip(self, name: str, sort: Sort) -> str | None:
        """For a file that was found in a folder."""
        if sort in (Sort.ROSTER, Sort.OTHER) and os.path.realpath(name) in self.in_leagues:
            return "It was checked as part of a league."
        if sort in (Sort.ROSTER, Sort.OTHER) and os.path.realpath(name) in self.decks:
            return "It was checked as the deck of a game."
        if sort in _NOT_CHECKED:
            return "It is not a rule file or a roster."
        if sort is Sort.ROSTER and not self.game:
            return _NEEDS_GAME
        if sort is Sort.PART and os.path.realpath(name) in self.reached:
            return "It was checked as part of a game that extends it."
        return None

    def loaded(self, name: str, sort: Sort, game: str | None) -> FileVerdict:
        if sort is Sort.LEAGUE:
            return self.league(name)
        if sort is Sort.ROSTER and not game:
            message = "a roster cannot be checked on its own"
            found = Diagnostic(Span(Source(name)), "no-game", message, _NEEDS_GAME)
            return self.judge(name, Report((found,)))
        recipe = replace(self.setup, rules=name)
        if game and sort is Sort.ROSTER:
            recipe = replace(recipe, rules=game, teams=(name, recipe.teams[1]))
        elif game and sort is not Sort.GAME:
            recipe = replace(recipe, rules=game, overlays=(*recipe.overlays, name))
        looked_at: set[str] = set()
        try:
            rules = load_recipe(recipe, try_overlay=True, looked_at=looked_at)
        except RulesError as error:
            return self.judge(name, Report(error.diagnostics))
        finally:
            self.reached.update(map(os.path.realpath, looked_at))
        others = rules.recipe.files.keys() - {*recipe.teams}
        self.decks.update(os.path.realpath(one) for one in others if one.endswith(SHEET_SUFFIXES))
        loaded = _Loaded(rules, sort, recipe == Recipe(rules=name, files=recipe.files))
        return self.judge(name, _as_set_up(quick_check(rules), loaded))._replace(game=loaded)

    def league(self, name: str) -> FileVerdict:
        from dicerules.season.checks import loaded_league

        looked_at: set[str] = set()
        league, report = loaded_league(name, self.setup.files, looked_at)
        self.in_leagues.update(map(os.path.realpath, looked_at))
        return self.judge(name, report)._replace(league=league)

    def proved(self, verdict: FileVerdict) -> FileVerdict:
        if verdict.league:
            from dicerules.season.checks import proved_league

            return self.judge(verdict.file, proved_league(verdict.league))
        if verdict.game is None:
            return verdict
        from dicerules.lint.report import check

        report = check(verdict.game.rules, quick=verdict.report)
        return self.judge(verdict.file, _as_set_up(report, verdict.game))._replace(
            game=verdict.game
        )

    def in_own_files(
        self, verdict: FileVerdict, problems: Sequence[Diagnostic]
    ) -> list[Diagnostic]:
        """Each is placed in the file that was checked or in one that a flag adds."""
        opener, sources = files.Files(self.setup.files), []
        if any(found.file.startswith(files.BUNDLED) for found in problems):
            for name in (verdict.file, *self.setup.overlays, self.game, *self.setup.teams):
                with suppress(RulesError):  # such as a team that the game itself has
                    sources += [opener.open(name)] if name else []
        return [in_own_file(found, sources) for found in problems]

    def judge(self, name: str, report: Report) -> FileVerdict:
        passed = report.ok and not (self.strict and report.diagnostics)
        return FileVerdict(files.as_typed(name), "passed" if passed else "failed", report)


def _as_set_up(report: Report, game: _Loaded) -> Report:
    """A warning of what a game never uses speaks of it as it is written. An overlay's stays."""
    rules, sort, as_written = game
    if as_written:
        return report
    kept = (
        d
        for d in report.diagnostics
        if d.severity == "error" or d in rules.warnings or d.file in rules.recipe.overlays
    )
    how = {Sort.ROSTER: f"It fits {rules.name}. ", Sort.GAME: ""}.get(
        sort, f"Checked as {rules.name}. "
    )
    return replace(report, diagnostics=tuple(kept), summary=how + report.summary)
