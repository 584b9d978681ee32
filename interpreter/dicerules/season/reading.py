"""Reads a league file, with its game, its rosters and its sheets."""

from __future__ import annotations

import os
import posixpath
from collections import Counter
from collections.abc import Iterator
from collections.abc import Mapping as Texts
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path, PurePosixPath

from dicerules import limits, resources
from dicerules.diagnostics import (
    Problems,
    RulesError,
    Source,
    Span,
    UsageError,
    in_order,
    plural,
    problem,
    suggest,
)
from dicerules.lint.likely_wrong import likely_wrong
from dicerules.loading.files import BUNDLED, Files, read_path
from dicerules.loading.kinds import Sort, sort_of
from dicerules.loading.loader import LoadedGame, PartlyLoaded, all_errors, load_game
from dicerules.loading.yaml.document import Mapping, Scalar, as_mapping, as_scalar
from dicerules.loading.yaml.reader import read_yaml
from dicerules.loading.yaml.shape import check_shape
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.season.as_played import read_lineups, read_moves
from dicerules.season.days import Calendar
from dicerules.season.groups import check_groups
from dicerules.season.model import Fixture, Franchise, League, Playoffs
from dicerules.season.names import TeamNames
from dicerules.season.people import people_of
from dicerules.season.real_lines import read_real
from dicerules.season.schedule_sheet import read_schedule
from dicerules.season.stages import made_schedule, read_playoffs
from dicerules.text import fold, switch

FORMAT = 2
_DH = "designated_hitter"
_LARGEST_ROTATION = 5


def as_league(league: League | str | os.PathLike[str]) -> League:
    """Wherever the public functions take a league, its path or its name will do."""
    return league if isinstance(league, League) else read_league(os.fspath(league))


def read_league(
    name: str,
    copies: Texts[str, str] | None = None,
    *,
    sealed: bool = False,
    looked_at: set[str] | None = None,
    game: str | None = None,
) -> League:
    """A league file, a bundled league, or a game, whose own teams then make a league.

    `game` is played in place of the one that it names. The other arguments are as for `Files`.
    """

    def files(texts: Texts[str, str]) -> Files:
        return Files(texts, sealed=sealed, looked_at=looked_at)

    copies = dict(copies or {})
    bundled = None if name in copies else resources.bundled_leagues().get(fold(name))
    if bundled and not sealed and not Path(name).is_file():
        source = read_path(bundled, BUNDLED + bundled.relative_to(resources.RULESETS).as_posix())
    else:
        source = files(copies).open(name)
    with all_errors() as problems:
        if sort_of(source) is Sort.GAME:
            said, game_at = Mapping(Span(source)), Scalar(Span(Source("")), source.name)
            copies[source.name] = source.text
        else:
            said, game_at = _document(source, problems)
            copies.pop(source.name, None)  # a bundled league may share its name with its game
        if game:
            game_at = Scalar(Span(Source("")), game)
        reader = _Reader(said, problems, _game(said, game_at, files(copies)))
        league = reader.league()
        if not sealed:  # a book replays as it was played
            problems += likely_wrong(league.game.rules, [one.team for one in league.franchises])
    kept = {**reader.game.files.opened, source.name: source.text}
    return replace(league, warnings=in_order(problems), file=source.name, files=kept)


def _document(source: Source, problems: Problems) -> tuple[Mapping, Scalar]:
    """The file, and where it names its game."""
    example = 'A league file has lines such as "league: My League", "game: pennant" and "teams:".'
    if sort_of(source) not in (Sort.LEAGUE, Sort.PART, Sort.OTHER):
        raise problem(Span(source), "wrong-shape", "this is not a league file", example)
    said = read_yaml(source, problems)
    if (version := said.scalar("format")) and version.number(1) > FORMAT:
        message = f"this league is format {version.value}, and this dicerules reads up to {FORMAT}"
        raise problem(version.at, "newer-format", message, "Upgrade dicerules to read it.")
    check_shape(said, problems, file=resources.LEAGUE_SCHEMA)
    problems.raise_errors()
    if not (game := said.scalar("game")) or "league" not in said:
        message = f'this file has no "{"league" if game else "game"}:"'
        raise problem(said.at, "missing-value", message, example)
    return said, game


def _game(said: Mapping, game: Scalar, files: Files) -> LoadedGame:
    named = (game, *map(as_scalar, said.items("with")))
    sources = [files.open(one.name(), one.at) for one in named]
    if sort_of(sources[0]) is Sort.LEAGUE:
        raise game.refuse("this is a league, not a game", "Name a rule file or a bundled game.")
    rules, *overlays = (source.name for source in sources)
    # If pitchers bat in any park, every roster must be read as for that park.
    teams = said.mapping("teams")
    parks = (one.mapping("set") for one in (said, *map(teams.mapping, teams.entries)))
    asked = (one for park in parks if (one := park.scalar(_DH)) and switch(one.value) is False)
    without = next(asked, None)
    recipe = Recipe(rules=rules, overlays=(*overlays,), files=files.copies)
    recipe, so_far = replace(recipe, settings={_DH: "no"} if without else {}), PartlyLoaded()
    with _placed(without.at) if without else nullcontext():
        loaded = load_game(recipe, sealed=files.sealed, looked_at=files.looked_at, so_far=so_far)
    assert so_far.rules
    plain, settings = so_far.rules, _settings(said, so_far.rules)
    usual = plain.with_settings(settings)
    recipe = replace(loaded.rules.recipe, settings=settings)
    loaded.rules = replace(loaded.rules, game=usual.game, options=usual.options, recipe=recipe)
    return loaded


def _settings(said: Mapping, rules: Rules) -> dict[str, str]:
    settings = {}
    for name, key, node in said.mapping("set"):
        settings[name] = as_scalar(node).name()
        with _placed(key.at):
            rules.with_settings({name: settings[name]})
    return settings


@contextmanager
def _placed(at: Span) -> Iterator[None]:
    """What would be a wrong argument, or a missing file, is a mistake at this place."""
    try:
        yield
    except UsageError as error:
        raise problem(at, "bad-value", error.cause, error.mend) from None
    except RulesError as error:
        found = (
            replace(one, at=at, message=f'there is no file "{one.file}"')
            if one.code == "missing-file" and not one.at.source.text
            else one
            for one in error.diagnostics
        )
        raise RulesError(*found) from None


class _Reader:
    def __init__(self, said: Mapping, problems: Problems, game: LoadedGame) -> None:
        self.said, self.problems, self.game = said, problems, game
        problems += game.rules.warnings
        # What is probably a slip stops a new league, but not one that has been kept in a book.
        self.doubts = Problems() if game.files.sealed else problems

    def league(self) -> League:
        said, franchises = self.said, self.franchises()
        self.problems.raise_errors()
        check_groups(franchises, list(self.entries()))
        if sheet := said.scalar("real"):
            records = read_real(self.open(sheet), franchises, self.problems, self.doubts)
            franchises = [replace(f, real=r) for f, r in zip(franchises, records, strict=True)]
        title = said.scalar("league")
        schedule, calendar = self.schedule(franchises)
        league = League(
            name=title.name() if title else f"{self.game.rules.name} league",
            description=said.prose("description"),
            source=said.prose("source"),
            game=self.game,
            franchises=tuple(franchises),
            schedule=schedule,
            calendar=calendar,
            playoffs=self.playoffs(franchises),
            people=people_of(franchises),
            warnings=(),
            file="",
            files={},
        )
        return self.as_played(league)

    def beside(self, reference: Scalar) -> str:
        folder = posixpath.dirname(self.said.at.source.name)
        return posixpath.normpath(posixpath.join(folder, reference.name().replace("\\", "/")))

    def open(self, reference: Scalar) -> Source:
        with _placed(reference.at):
            return self.game.files.open_roster(self.beside(reference))

    def franchises(self) -> list[Franchise]:
        entries, at = list(self.entries()), self.said.place("teams")
        if len(entries) > limits.TEAMS:
            message = f"this league has more than the limit of {limits.TEAMS} teams"
            raise problem(at, "limit", message, "Split it into two leagues.")
        if len(entries) < 2:
            mend = 'List rosters under "teams:" in a league file, as in [Owls.csv, Hens.csv].'
            raise problem(at, "too-few-teams", "a league needs at least two teams", mend)
        found: dict[str, Franchise] = {}
        for key, entry in entries:
            with self.problems.gathered():
                franchise = self.franchise(key, entry)
                if found.setdefault(fold(franchise.id), franchise) is not franchise:
                    mend = 'Give each team an id of its own, as in "owls: Owls.csv".'
                    raise key.refuse(f'there are two teams "{key.value}"', mend, "duplicate-key")
        namesakes = Counter(one.name for one in found.values())
        return [
            replace(one, team=replace(one.team, name=f"{one.name} ({one.id})"))
            if namesakes[one.name] > 1
            else one
            for one in found.values()
        ]

    def entries(self) -> Iterator[tuple[Scalar, Mapping]]:
        """Each team's id, and what the file says of the team."""
        said, rules = self.said, self.game.rules
        if "teams" not in said:
            for team in rules.teams.values():
                yield Scalar(said.at, team.name), Mapping(said.at)
        elif isinstance(said.get("teams"), Mapping):
            for _, key, node in said.mapping("teams"):
                yield key, as_mapping(node, key.at, "" if as_scalar(node).blank else "roster")
        else:
            for roster in (one for item in said.items("teams") for one in as_scalar(item).pieces()):
                is_file = not self.game.named(roster.value)
                key = Scalar(roster.at, PurePosixPath(roster.value).stem) if is_file else roster
                yield key, as_mapping(roster, roster.at, "roster")

    def franchise(self, key: Scalar, entry: Mapping) -> Franchise:
        written = entry.scalar("roster") or key
        roster = written.name()
        if not self.game.named(roster):
            if not PurePosixPath(roster).suffix:
                known = [team.name for team in self.game.rules.teams.values()]
                mend = suggest(roster, known, f'Name its roster file, as in "{roster}.csv".')
                message = f'{self.game.rules.name} has no team "{roster}"'
                raise written.refuse(message, mend, "unknown-name")
            roster = self.open(written).name
        team = self.game.team(roster)
        self.problems += self.game.warnings(roster)
        if name := entry.scalar("name"):
            team = replace(team, name=name.name())
        staff = len(team.pitchers)
        rotation = min(max((staff + 1) // 2, 2), staff, _LARGEST_ROTATION)
        if (size := entry.scalar("rotation")) and (rotation := size.number(1)) > staff:
            message = f"{team.name} has only {plural(staff, 'pitcher')}"
            raise size.refuse(message, "Shorten the rotation, or add pitchers to the roster.")
        conference, division = (
            scalar.name() if (scalar := entry.scalar(group)) else ""
            for group in ("conference", "division")
        )
        settings = _settings(entry, self.game.rules)
        also = tuple(one.name() for item in entry.items("also") for one in as_scalar(item).pieces())
        made = Franchise(key.name(), roster, team, conference, division, rotation, settings)
        return replace(made, also=also, rotation_is_given=size is not None)

    def schedule(self, franchises: list[Franchise]) -> tuple[tuple[Fixture, ...], Calendar]:
        sheet = self.said.scalar("schedule")
        if sheet and PurePosixPath(sheet.value).suffix[1:].isalpha():
            teams = TeamNames(franchises)
            return read_schedule(self.open(sheet), teams, self.problems, self.doubts)
        games = made_schedule(self.said, franchises, [entry for _, entry in self.entries()])
        return games, Calendar(games[-1].day if games else 0)

    def playoffs(self, franchises: list[Franchise]) -> Playoffs | None:
        if "playoffs" not in self.said:
            return None
        settings = _settings(self.said.mapping("playoffs", "best_of"), self.game.rules)
        return read_playoffs(self.said, franchises, settings)

    def as_played(self, league: League) -> League:
        """The moves come first, since a lineup may have a player who has moved."""
        if sheet := self.said.scalar("moves"):
            self.problems.raise_errors()
            moves = read_moves(self.open(sheet), league, self.problems)
            league = replace(league, moves=moves)
        if sheets := [self.open(as_scalar(one)) for one in self.said.items("lineups")]:
            self.problems.raise_errors()
            league = replace(league, lineups=read_lineups(sheets, league, self.problems))
        return league
