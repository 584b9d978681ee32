"""Mended rules for a book that is under way: which files change, and whether its games allow it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import PurePosixPath

from dicerules.diagnostics import DiceRulesError, UsageError, listing
from dicerules.loading.files import BUNDLED, Files
from dicerules.loading.kinds import Sort, sort_of
from dicerules.loading.loader import load_game
from dicerules.loading.stored import unlabelled
from dicerules.play.game import Game, history, state_of
from dicerules.play.situations import describe
from dicerules.rules.ruleset import Recipe
from dicerules.season.books.contents import StoredLeague
from dicerules.season.model import League
from dicerules.season.reading import read_league
from dicerules.season.records import GameRecord


def files_of(league: League, game: str | None = None) -> StoredLeague:
    return StoredLeague(league.file, tuple(league.files.items()), game)


def mended_files(kept: StoredLeague, played: str, name: str) -> StoredLeague:
    """A league file brings all its files afresh. A game takes the place of the one that is
    `played`. Any other file takes the place of the book's copy of it."""
    source = Files().open(name)
    sort, files = sort_of(source), dict(kept.files)
    if sort is Sort.LEAGUE:
        return files_of(read_league(name))
    game, copy = kept.game, _copy_of(source.name, files)
    if sort is Sort.GAME and copy in (None, played):
        recipe = load_game(Recipe(rules=name)).rules.recipe
        game, files = recipe.rules, unlabelled(files) | dict(recipe.files)
    elif copy:
        files[copy] = source.text
    else:
        mend = "Name the league's file, or the game's."
        raise UsageError(f'This book was not made with a file "{name}".', mend)
    return files_of(read_league(kept.league, files, game=game), game)


def _copy_of(name: str, held: Iterable[str]) -> str | None:
    """The book may have been started from another folder, so a file's own name will do."""
    own = [one for one in held if not one.startswith(BUNDLED)]
    found = [one for one in own if os.path.realpath(one) == os.path.realpath(name)] or [
        one for one in own if PurePosixPath(one).name == PurePosixPath(name).name
    ]
    return found[0] if len(found) == 1 else None


def require_same_people(
    before: League, after: League, records: Iterable[GameRecord], named: Iterable[str]
) -> None:
    """The standings go by the teams' places, and the statistics by the players' ids."""
    ids = [one.id for one in before.franchises]
    if ids != [one.id for one in after.franchises]:
        mend = f"It needs {listing(ids)}, in that order."
        raise UsageError("A book keeps its teams for the whole season.", mend)
    played = set(named)
    for record in records:
        played.update(record.lines.people)
        for team, side in zip(record.fixture.teams, record.selections, strict=False):
            on_hand = (*(who for who, _ in side.lineup), *side.pitchers, *side.bench)
            played.update(before.person(team, own).id for own in on_hand)
    for team, franchise in enumerate(after.franchises):
        lost = (
            person.name
            for who, person in before.people.items()
            if who in played and team in person.teams
            if who not in after.people or after.people[who].teams.get(team) != person.teams[team]
        )
        if gone := dict.fromkeys(lost):
            raise UsageError(
                f"{franchise.name} would no longer have {listing(gone)}, whom the book needs.",
                "Put everybody back on the roster, with the ids that they had.",
            )


def plays_alike(record: GameRecord, before: League, after: League) -> bool:
    """Whether a game that is under way would have gone the same so far, throw for throw."""

    def course(game: Game) -> list[object]:
        return [
            (describe(one.rules, state_of(one)), one.score, one.finished) for one in history(game)
        ]

    try:
        return course(record.game(before)) == course(record.game(after))
    except DiceRulesError:
        return False
