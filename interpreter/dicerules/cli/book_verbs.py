"""What the verbs of `dicerules book` share."""

from __future__ import annotations

import shlex
from functools import wraps
from typing import Any

import click

from dicerules.cli.options import Command
from dicerules.cli.output import say
from dicerules.season.book import SeasonBook


def with_book(verb: Command) -> Command:
    """Gives a verb the open book as its first argument."""

    @wraps(verb)
    def opened(**given: Any) -> None:
        verb(book := click.get_current_context().obj(), **given)
        say_if_migrated(book)

    return opened


def say_if_migrated(book: SeasonBook) -> None:
    if copy := book.old_copy:
        say(f"This book now has a newer format. The old file is kept as {copy}.")


def spelt(book: SeasonBook, *words: object) -> str:
    """A command to suggest."""
    return shlex.join(["dicerules", "book", book.path, *map(str, words)])
