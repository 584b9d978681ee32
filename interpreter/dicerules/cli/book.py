"""`dicerules book`"""

from __future__ import annotations

from typing import Any

import click

from dicerules.cli import book_managing, book_paper, book_records
from dicerules.cli.output import say
from dicerules.cli.season_output import show_report
from dicerules.diagnostics import UsageError, suggest
from dicerules.loading.kinds import BOOK_SUFFIX, Sort, sort_at
from dicerules.render.season import reports
from dicerules.season.book import SeasonBook
from dicerules.season.books.changes import PlayoffsDepend

_VERBS = [*book_records.VERBS, *book_managing.VERBS, *book_paper.VERBS]


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """The verb may come before the book, as it must when only its help is wanted."""
        if args and args[0] in self.commands:
            verb, *rest = args
            has_book = bool(rest) and not rest[0].startswith("-")
            args = [rest[0], verb, *rest[1:]] if has_book else ["", verb, *rest]
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.commands and not args[0].startswith("-"):
            raise UsageError(f'A book has no "{args[0]}". {suggest(args[0], self.commands)}')
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PlayoffsDepend as error:
            command = f"dicerules season {ctx.params['path']} --undo {error.first}-"
            raise UsageError(
                f"{error.cause}.", f"First undo the playoff games: {command}"
            ) from None


@click.group(
    "book",
    cls=_Verbs,
    commands=_VERBS,
    invoke_without_command=True,
    subcommand_metavar="[VERB ...]",
    short_help="Read, publish and manage a season's book.",
)
@click.argument("path", metavar="BOOK")
@click.pass_context
def command(context: click.Context, path: str) -> None:
    """Look things up in a season's book, publish it, manage its teams, or enter games from paper.

    With no verb, it shows the standings. To start a book, and to play its games, use
    "dicerules season".

    \b
    Examples:
      dicerules book 1961.season player Maris
      dicerules book 1961.season lineup NYA --starter Ford
      dicerules book 1961.season trade Maris --to BOS
      dicerules book 1961.season enter 17 5-3
      dicerules book 1961.season publish site
    """

    def opened() -> SeasonBook:
        """Only once the verb's own arguments have been read."""
        if not path or sort_at(path) in (Sort.LEAGUE, Sort.GAME):
            start = f"dicerules season {path or 'LEAGUE'} --book my{BOOK_SUFFIX}"
            raise UsageError(f"This needs a season's book. To start one: {start}")
        return SeasonBook(path)

    context.obj = opened
    if not context.invoked_subcommand:
        show_report(reports.standings_report(opened().season()), "text")
        say(f"\nFor all that a book can do: dicerules book {path} --help")
