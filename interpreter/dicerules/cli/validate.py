"""`dicerules validate`"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import click
from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from dicerules.cli.options import format_option, setup_options
from dicerules.cli.output import say, show, show_json, show_problems, write_annotations
from dicerules.cli.progress import progress_bar
from dicerules.cli.verdicts import FileVerdict, Validator
from dicerules.diagnostics import Diagnostic, in_order, plural
from dicerules.render.problems.sarif import sarif
from dicerules.render.problems.text import problem_json
from dicerules.rules.reading import Reading
from dicerules.text import printable

_SOUND = (
    "Sound means that no rolls or choices can make a rule fail, "
    "and that every plate appearance, half-inning and game ends."
)
_STYLES = {"passed": "green", "failed": "red", "skipped": "dim"}


@click.command("validate", short_help="Check rule files, and prove that their games work.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--game", metavar="RULES", help="The game to check rosters and overlays against.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--quick", is_flag=True, help="Stop after loading and the examples: prove nothing.")
@setup_options
@format_option("text", "json", "github", "sarif")
def command(
    paths: tuple[str, ...],
    game: str | None,
    strict: bool,
    quick: bool,
    setup: dict[str, Any],
    form: str,
) -> None:
    """Check rule files, run their examples, and prove that their games work.

    A PATH is a rule file, an overlay, a roster, a league, a bundled name, a folder to search, or -
    for standard input. A game that the flags change is proved as changed, without its examples.

    \b
    Examples:
      dicerules validate my_game.yaml
      dicerules validate --quick my_game.yaml
      dicerules validate my_game.yaml --with mercy_rule --set innings=7
      dicerules validate --game my_game.yaml rosters/
      dicerules validate --strict --format github .
    """
    validator = Validator(setup, game, strict)
    herald = _Herald(validator, form)
    verdicts = [*validator.verdicts(dict.fromkeys(paths))]
    herald.tell(verdicts)
    if form == "text":
        show(*map(_reading_text, dict.fromkeys(r for one in verdicts for r in one.readings)))
    if not quick:
        for number, verdict in enumerate(verdicts):
            with progress_bar(f"Proving {verdict.file}"):
                verdicts[number] = validator.proved(verdict)
            herald.tell([verdicts[number]])
    problems = in_order(found for verdict in verdicts for found in verdict.report.diagnostics)
    if form == "json":
        listed = [_verdict_json(verdict) for verdict in verdicts]
        show_json({"diagnostics": [problem_json(found) for found in problems], "files": listed})
    elif form == "sarif":
        placed = (
            d for one in verdicts for d in validator.in_own_files(one, one.report.diagnostics)
        )
        show_json(sarif(in_order(placed)))
    elif form == "github":
        say(_tally(verdicts, problems))
    else:
        show(*map(_verdict_text, verdicts))
        if any(verdict.result == "passed" and verdict.report.proved for verdict in verdicts):
            show(Text(_SOUND, "dim"))
        show(Text(_tally(verdicts, problems), "bold"))
    if any(verdict.result == "failed" for verdict in verdicts):
        raise SystemExit(1)


class _Herald:
    """Prints problems as they are found, in the formats that can be read a piece at a time."""

    def __init__(self, validator: Validator, form: str) -> None:
        self.validator = validator
        self.form = form
        self.told: set[tuple[str, int, str]] = set()

    def tell(self, verdicts: Sequence[FileVerdict]) -> None:
        """A proof may come upon the slip that an example has shown. Once is enough."""
        fresh: list[Diagnostic] = []
        for verdict in verdicts:
            new = [found for found in verdict.report.diagnostics if _slip(found) not in self.told]
            fresh += self.validator.in_own_files(verdict, new) if self.form == "github" else new
        self.told.update(_slip(found) for one in verdicts for found in one.report.diagnostics)
        if self.form == "text":
            show_problems(in_order(fresh), error=False)
        elif self.form == "github":
            write_annotations(in_order(fresh))


def _slip(found: Diagnostic) -> tuple[str, int, str]:
    return found.file, found.at.start, found.code


def _verdict_text(verdict: FileVerdict) -> Text:
    summary = "" if verdict.result == "failed" else verdict.report.summary
    result = (f"{verdict.result}.", _STYLES[verdict.result])
    return Text.assemble(f"{printable(verdict.file)}: ", result, f" {printable(summary)}")


def _reading_text(reading: Reading) -> Group:
    sentences = Text(printable("\n".join(reading.sentences())))
    title = Text(printable(f"How {reading.file} was read"), "bold")
    return Group(title, Padding(sentences, (0, 0, 1, 2), expand=False))


def _verdict_json(verdict: FileVerdict) -> dict[str, object]:
    facts = {key: getattr(verdict.report, key) for key in ("summary", "proved", "states")}
    sheets = [asdict(reading) for reading in verdict.readings]
    return {"file": verdict.file, "result": verdict.result, **facts, "sheets": sheets}


def _tally(verdicts: list[FileVerdict], problems: Iterable[Diagnostic]) -> str:
    skipped = sum(verdict.result == "skipped" for verdict in verdicts)
    count = Counter(found.severity for found in problems)
    checked = plural(len(verdicts) - skipped, "file") + (
        f", and skipped {skipped}" if skipped else ""
    )
    found = f"{plural(count['error'], 'error')}, {plural(count['warning'], 'warning')}"
    return f"Checked {checked}: {found}."
