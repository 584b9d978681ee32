"""All that can be asked of a book without changing it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from dicerules.diagnostics import DiceRulesError, UsageError
from dicerules.play.game import Game
from dicerules.rules.ruleset import Rules
from dicerules.season.books.changes import BookFile
from dicerules.season.books.contents import Contents
from dicerules.season.model import Fixture
from dicerules.season.paper.entering import rows_as_entered, rows_to_fill
from dicerules.season.records import GameRecord, lines_of
from dicerules.season.seasons import Season


class ReadableBook(BookFile):
    @property
    def records(self) -> Mapping[int, GameRecord]:
        return self._read().games

    @property
    def under_way(self) -> Mapping[int, GameRecord]:
        """The games that people have begun and not finished, replays among them."""
        return self._read().under_way

    def season(self) -> Season:
        """The standings and the statistics of the games that are finished."""
        contents = self._read()
        season = Season.listed(
            contents.directory,
            self.seed,
            contents.games.values(),
            lambda: self._fixtures(contents).league,
        )
        return replace(season, under_way=tuple(contents.under_way))

    def next_game(self, team: str | None = None) -> int | None:
        """The number of the first game that is not finished: of one team, or of any."""
        contents = self._read()
        place = None if team is None else contents.directory.place_of(team)
        waiting = contents.waiting()
        return next((game.number for game in waiting if place in (None, *game.teams)), None)

    def fixture(self, number: int) -> Fixture:
        return self._read().fixture(number)

    def last_game(self) -> int | None:
        """The number of the game that was played last, whether or not it is finished."""
        contents = self._read()
        played = {**contents.games, **contents.under_way}
        begun = (number for number, record in played.items() if record.answers or record.result)
        return max(begun, key=lambda number: (played[number].order, number), default=None)

    def resting_on(self, number: int) -> list[int]:
        """The playoff games that must be undone before this game is, or with it."""
        return self._read().without({number}).misfits()

    def game(self, number: int) -> Game:
        """A game that has been played, or begun, as far as it has got."""
        contents = self._read()
        if number not in contents.games:
            raise not_played(contents, number)
        if contents.games[number].on_paper:
            raise UsageError(f"Game {number} was played on paper, so it has only a box score.")
        return self._game(contents, contents.games[number])

    def scored(self, number: int) -> GameRecord:
        """A game that has been played, or begun, with all that its box score needs."""
        contents = self._read()
        if number not in contents.games:
            raise not_played(contents, number)
        return self.with_innings(contents.games[number])

    def with_innings(self, record: GameRecord) -> GameRecord:
        """A game that is under way, or is from release 1.1.0, is played through to find them."""
        if record.lines.innings or record.on_paper:
            return record
        contents = self._draft or self._storage.contents
        league, game = self._league(contents, record), self._game(contents, record)
        return record._replace(lines=lines_of(league, record.fixture, game))

    def match(self, number: int, *, ahead: bool = True) -> Rules:
        """A game's two sides, as it was played or as it will be.

        Who is rested depends on the games before it, so `ahead` plays those out, and keeps none.
        """
        contents = self._read()
        record = contents.under_way.get(number) or contents.games.get(number)
        if not record or record.on_paper or not (record.result or record.answers):
            fixtures = self._fixtures(contents)
            record = fixtures.fresh(contents, number)
            if ahead and (due := contents.due(None, number)):
                played = (one for day in fixtures.days(contents, due) for one in day)
                record = fixtures.fresh(contents.with_played(*played), number)
        return self._league(contents, record).match(record.fixture, record.selections)

    def paper_rows(self, number: int) -> list[dict[str, str]]:
        """What to type a game's lines in: the lines that it has, or else its lineups."""
        contents = self._read()
        league, record = contents.directory, contents.games.get(number)
        entered = (
            [*rows_as_entered(league, self.with_innings(record))]
            if record and record.result
            else []
        )
        if record and record.lines.table:
            return entered
        lineups = rows_to_fill(league, contents.fixture(number), self.match(number, ahead=False))
        totals = {row["team"]: row for row in entered}
        return [totals.get(row["team"], row) if row["role"] == "total" else row for row in lineups]

    def _game(self, contents: Contents, record: GameRecord) -> Game:
        league = self._league(contents, record)
        try:
            game = record.game(league)
        except DiceRulesError:
            if not (record.answers or record.result):
                raise  # the rules fail before the first throw
        else:
            if not record.result or record.result.score == game.score:
                return game
        raise self._storage.damaged(f"game {record.fixture.number} does not fit its rules")


def not_played(contents: Contents, number: int) -> UsageError:
    mend = f"The latest is game {max(contents.games)}." if contents.games else "No game has."
    return UsageError(f"Game {number} has not been played.", mend)
