"""The `dicerules` command. Each subcommand is a module, which is imported only when it is used."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from dicerules import __version__
from dicerules.cli.output import drop_unwritten, inert, open_streams, show_problems
from dicerules.cli.progress import watching
from dicerules.diagnostics import RulesError, UsageError, suggest
from dicerules.text import printable

COMMANDS = (
    *("run", "play", "serve", "list"),
    *("new", "validate", "schema", "lsp", "rulebook"),
    *("analyze", "simulate", "compare", "lineup", "strategy", "tune"),
    *("rosters", "season", "book"),
)


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        open_streams()
        try:
            return super().main(*args, **kwargs)
        except OSError as error:  # such as a full disk under the output
            drop_unwritten()
            cause = error if error.filename or not error.strerror else error.strerror
            click.ClickException(inert(printable(f"{cause}."))).show()
            sys.exit(1)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # in this module, `list` comes to mean the submodule

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"dicerules.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if name not in COMMANDS and not name.startswith("-") and not ctx.resilient_parsing:
            mend = suggest(name, COMMANDS, f'To play a game, use "dicerules run {name}".')
            ctx.fail(inert(printable(f'There is no command "{name}". {mend}')))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(50_000, 50, 100)  # a graph is many small objects, and no garbage
        atexit.register(gc.freeze)  # nor is it worth sweeping them on the way out
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads only slow our small matrices
        try:
            with watching():
                return super().invoke(ctx)
        except RulesError as error:
            show_problems(error.diagnostics)
            ctx.exit(1)
        except UsageError as error:
            raise click.UsageError(inert(printable(str(error)))) from None
        except BrokenPipeError:
            drop_unwritten()
            ctx.exit(0)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="dicerules")
def main() -> None:
    """Play, prove, solve and print dice-baseball games written as YAML files.

    \b
    Examples:
      dicerules list
      dicerules run rulesets/double_play.yaml
      dicerules new my_game.yaml
      dicerules validate my_game.yaml
      dicerules analyze my_game.yaml
      dicerules serve my_game.yaml
      dicerules season pennant
    """
