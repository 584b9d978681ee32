"""Puts games from paper into a book, all of them or none, and gives the rows to type one in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dicerules.diagnostics import Diagnostic, Problems, UsageError, problem
from dicerules.rules.ruleset import Rules
from dicerules.season.books.contents import Contents
from dicerules.season.directory import Directory
from dicerules.season.game_lines import POSITIONS
from dicerules.season.model import Fixture
from dicerules.season.paper.games import PaperReader, start_of
from dicerules.season.paper.proving import BoxProof
from dicerules.season.paper.sheet import BATTING_TITLES, PITCHING_TITLES, PaperRow
from dicerules.season.records import GameRecord


class Entered(NamedTuple):
    numbers: list[int]  # of the games that are new or changed
    unchanged: list[int]  # of those that the book had already, just so
    doubts: list[Diagnostic]  # what did not add up, and was kept anyway


def with_paper_games(
    contents: Contents, rows: Sequence[PaperRow], *, overwrite: bool, anyway: bool
) -> tuple[Contents, Entered]:
    """They go in by their numbers, since each playoff game follows from those before it."""
    league, problems = contents.directory, Problems()
    reader, entered = PaperReader(league, problems), Entered([], [], [])
    schedule, waiting = league.schedule, list[GameRecord]()
    for number, own in reader.by_game(rows, contents.settled()).items():
        with problems.gathered():
            if number > len(schedule):
                contents, waiting = contents.with_played(*waiting), []
            try:
                fixture = (
                    schedule[number - 1] if number <= len(schedule) else contents.fixture(number)
                )
            except UsageError as error:
                if problems:
                    break  # that may be why
                raise problem(
                    start_of(own[0]), "bad-value", str(error).rstrip("."), "Check its number."
                ) from None
            count, game = len(problems), reader.game(fixture, own)
            if len(problems) > count:
                continue
            record = BoxProof(league, game, problems).record()._replace(rules=max(contents.rules))
            kept = contents.games.get(number)
            if kept and kept.result and _adds_nothing(record, kept):
                del problems[count:]
                entered.unchanged.append(number)
                continue
            if kept and not overwrite and (what := _would_be_lost(contents, record, kept)):
                raise problem(
                    game.at, "game-exists", f"game {number} {what}", "It is left as it is."
                )
            waiting.append(record)
            entered.numbers.append(number)
    if anyway:
        problems = Problems(
            replace(one, severity="warning") if one.code == "does-not-add-up" else one
            for one in problems
        )
    problems.raise_errors()
    return contents.with_played(*waiting) if entered.numbers else contents, entered._replace(
        doubts=problems
    )


def _adds_nothing(record: GameRecord, kept: GameRecord) -> bool:
    assert record.result and kept.result
    is_bare = not (record.lines.table or record.lines.innings)
    return record.result.score == kept.result.score and (is_bare or record.lines == kept.lines)


def _would_be_lost(contents: Contents, record: GameRecord, kept: GameRecord) -> str:
    """Lines may be added to a bare score."""
    if record.fixture.number in contents.under_way:
        return "is under way"
    if not kept.result or not record.result:
        return ""
    if kept.on_paper and not kept.lines.table and kept.result.score == record.result.score:
        return ""
    return "is in the book already, with a score of {}-{}".format(*kept.result.score)


def rows_to_fill(league: Directory, fixture: Fixture, match: Rules) -> Iterator[dict[str, str]]:
    """The lineups that the managers would write. Each row says whether it is a batter's."""
    reader = PaperReader(league, Problems())
    for side, (place, team) in enumerate(zip(fixture.teams, match.sides, strict=True)):
        for role, squad in (("batting", team.lineup), ("pitching", team.pitchers[:1])):
            for player in squad:
                name = reader.names_in(place).in_full(league.person(place, player.id))
                position = player.written.get("position", "") if role == "batting" else "P"
                yield _row(league, fixture, side, role) | {"player": name, "position": position}
        yield _row(league, fixture, side, "total") | {"player": "Total"}


def rows_as_entered(league: Directory, record: GameRecord) -> Iterator[dict[str, str]]:
    """Of a finished game, to be corrected."""
    assert record.result
    reader, lines, game = PaperReader(league, Problems()), record.lines.whole(), record.fixture
    posts = [row for row in record.lines.rows() if row.role == "fielding" and row.split]
    for side, place in enumerate(game.teams):
        for (own_side, role, who), figures in lines.items():
            if own_side != side or role == "fielding":
                continue
            figures["errors"] = lines.get((side, "fielding", who), Counter())["errors"]
            titles = BATTING_TITLES if role == "batting" else PITCHING_TITLES
            known = {
                name for key, line in lines.items() if key[:2] == (side, role) for name in +line
            }
            known |= {"at_bats", "outs", "earned_runs"}
            row = {name: str(figures[name]) for name in titles if name in known or figures[name]}
            if role == "pitching":
                row["outs"] = "{}.{}".format(*divmod(figures["outs"], 3))
            played = (POSITIONS[one.split] for one in posts if one[:2] == (side, who))
            row["position"] = "-".join(played).upper() if role == "batting" else "P"
            name = reader.names_in(place).in_full(league.people[who])
            yield _row(league, game, side, role) | {"player": name, **row}
        total = {"player": "Total", "runs": str(record.result.runs[side])}
        if league.terms.has_points:
            total["score"] = str(record.result.score[side])
        if record.lines.innings:
            total["innings"] = " ".join(map(str, record.lines.innings[side]))
        yield _row(league, game, side, "total") | total


def _row(league: Directory, game: Fixture, side: int, role: str) -> dict[str, str]:
    return {"role": role, "game": str(game.number), "team": league.franchises[game.teams[side]].id}
