"""A year as it was played: a game log joined to the statistics, and the sheets that follow."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from statistics import fmean
from typing import NamedTuple

from dicerules.diagnostics import Source, Span, UsageError, listing, plural, problem
from dicerules.loading.csv_text import csv_text
from dicerules.statistics.game_logs import AGAIN, NOTICE, LoggedMan, LoggedSide, RealGame
from dicerules.statistics.records import RealClub, Statistics, Stint
from dicerules.statistics.trades import Sighting, spells
from dicerules.text import fold

# The two sources may differ over a forfeit, and in the early years over more.
_LACKING_GAMES, _EARLY_LACKING_SHARE, _EARLY_YEARS_END = 2, 0.02, 1901


class _Side(NamedTuple):
    club: RealClub
    starter: Stint | None
    order: list[tuple[Stint | None, str]]


class PlayedYear:
    """It tells each record how the man was used, so it is made before the rosters are."""

    def __init__(self, log: Sequence[RealGame], statistics: Statistics) -> None:
        if not statistics.is_history:
            mend = "Leave out --stats, or give it the folder of that database."
            raise UsageError("A game log goes with the Lahman database, not with sheets.", mend)
        self.clubs, self.notes = statistics.clubs, list[str]()
        self._clubs = {c.id: c for c in self.clubs} | {
            c.retro_id: c for c in self.clubs if c.retro_id
        }
        self._men = {
            (club, key): record
            for club in self.clubs
            for record in club.players.values()
            for key in (fold(record.name), record.retro_id)
            if key
        }
        self._unknown: dict[str, None] = {}
        self._seen = defaultdict[str, list[Sighting]](list)
        self._places = defaultdict[Stint, list[int]](list)
        self.games = [(game.date, [self._side(game, s) for s in game.sides]) for game in log]
        self._file = log[0].at.source.name
        for club in {side.club for _, sides in self.games for side in sides if any(side.order[0])}:
            for record in club.players.values():
                record.batting_starts = len(places := self._places[record])
                record.place_in_order = fmean(places) if places else None

    def _side(self, game: RealGame, side: LoggedSide) -> _Side:
        if (club := self._clubs.get(side.team)) is None:
            message = f'the statistics of {game.date.year} have no team "{side.team:.20}"'
            mend = 'Retrosheet\'s ids are under "teamIDretro" in Teams.csv. Check this one.'
            raise problem(game.at, "unknown-name", message, mend)

        def found(man: LoggedMan) -> Stint | None:
            if not man.id:
                return None
            if record := self._men.get((club, man.id)) or self._men.get((club, fold(man.name))):
                self._seen[record.id].append(Sighting(game.date, club))
            else:
                self._unknown[f"{man.name or man.id} ({club.id})"] = None
            return record

        for man in side.decided:
            found(man)
        if (starter := found(side.starter)) and starter.pitching:
            starter.has_started.add("p")
        else:
            starter = None
        order = _possible([(found(man), position) for man, position in side.order], starter)
        for place, (record, position) in enumerate(order, 1):
            if record:
                self._places[record].append(place)
                record.has_started.add(position)
        return _Side(club, starter, order)

    def check_whole(self, wanted: Collection[RealClub]) -> None:
        """A log that was cut between two rows looks sound, so its games are counted."""
        logged = Counter(side.club for _, sides in self.games for side in sides)
        if not any(logged[club] for club in wanted):
            raise UsageError(f"This game log has no game of {listing(c.name for c in wanted)}.")
        leagues = {club.league for club in wanted}
        clubs = [club for club in self.clubs if club.league in leagues]
        played = sum(club.record.get("g", 0) for club in clubs) / 2
        lacking = int(played - sum(logged[club] for club in clubs) / 2)
        last = self.games[-1][0]
        early = _EARLY_LACKING_SHARE * played if last.year < _EARLY_YEARS_END else 0
        found = f"lacks {lacking:,} of the year's {played:,.0f} games, and ends on {last}"
        if lacking > max(_LACKING_GAMES, early):
            at = Span(Source(self._file))
            raise problem(at, "missing-value", f"this game log is cut short: it {found}", AGAIN)
        if lacking > 0:
            self.notes.append(f"The game log {found}.")

    def sheets(
        self, teams: Mapping[RealClub, str], placed: Collection[Stint], batters: int
    ) -> dict[str, str]:
        """By their keys in a league file. `placed` are those on a roster of so many `batters`."""
        games = [game for game in self.games if all(side.club in teams for side in game[1])]
        if not games:
            mend = "Pick teams that met, or leave out the game log."
            raise UsageError("These teams never played each other that year.", mend)
        if left := sum(any(s.club in teams for s in sides) for _, sides in self.games) - len(games):
            self.notes.append(f"Left out: {plural(left, 'game')} against other teams.")
        if self._unknown:
            names = listing(self._unknown, most=6)
            self.notes.append(f"In the game log but not the statistics, so left open: {names}.")
        schedule = [(day, *(teams[side.club] for side in sides)) for day, sides in games]
        rows = {
            "schedule": [("date", "away", "home"), *schedule],
            "lineups": _lineups(games, teams, placed, batters),
            "moves": self._moves(teams, placed, games[0][0], games[-1][0]),
        }
        return {key: csv_text([[f"{NOTICE}."], *own]) for key, own in rows.items()}

    def _moves(
        self, teams: Mapping[RealClub, str], placed: Collection[Stint], first: date, last: date
    ) -> list[tuple[object, ...]]:
        careers = defaultdict[str, dict[RealClub, Stint]](dict)
        for club in self.clubs:
            for record in club.players.values():
                careers[record.id][club] = record
        names = _short_names((one for club in teams for one in club.players.values()), whole=True)
        moves: list[tuple[date, str, str]] = []
        for who, records in careers.items():
            own = {
                club: teams[club] for club, r in records.items() if club in teams and r in placed
            }
            if not own or len(records) < 2:
                continue
            changes: list[tuple[date, str]] = []
            for day, club in spells(records, self._seen[who], self.games[0][0], self.games[-1][0]):
                to = own.get(club, "out")
                if day <= last and (not changes or to != changes[-1][1]):
                    changes.append((max(day, first), to))
            # A league takes a man to begin with the one team of his that he never moves to.
            if set(own.values()).difference(to for _, to in changes[1:]) == {changes[0][1]}:
                del changes[0]
            moves += ((day, names[who], to) for day, to in changes)
        return [("day", "player", "to"), *sorted(moves, key=lambda move: move[0])]


def _possible(
    order: Iterable[tuple[Stint | None, str]], starter: Stint | None
) -> list[tuple[Stint | None, str]]:
    """Whatever a log says that no lineup could have is left to the manager."""
    kept: list[tuple[Stint | None, str]] = []
    for record, position in order:
        man = starter if position == "p" else record
        is_twice = any(man is other or position == post != "" for other, post in kept)
        fits = man and not is_twice and (man is not starter or position in ("p", "dh"))
        kept.append((man, position) if fits else (None, ""))
    return kept


def _lineups(
    games: Iterable[tuple[date, list[_Side]]],
    teams: Mapping[RealClub, str],
    placed: Collection[Stint],
    batters: int,
) -> Iterator[Sequence[object]]:
    """A game whose lineups are not of nine gets only its starting pitchers."""
    places = range(1, 10) if batters == 9 else ()
    yield "day", "team", "game", "pitcher", *places
    names = {club: _short_names(club.players.values(), whole=False) for club in teams}
    played = Counter[tuple[date, RealClub]]()
    for day, sides in games:
        for club, starter, order in sides:
            played[day, club] += 1
            cells = [
                f"{names[club][record.id]} {position.upper()}".strip()
                if record and record in placed
                else ""
                for record, position in [(starter, ""), *order][: len(places) + 1]
            ]
            yield day, teams[club], played[day, club], *cells


def _short_names(records: Iterable[Stint], *, whole: bool) -> dict[str, str]:
    """For each id, the first of his last name, his whole name and his id that is only his."""
    names = {record.id: record.name for record in records}
    ends = Counter(
        "_".join(words[cut:])
        for words in (fold(name).split("_") for name in names.values())
        for cut in range(len(words))
    )

    def shortest(who: str, name: str) -> str:
        last = re.sub(r"^\S+ (?:\S+\. )*", "", name)
        choices = [name] if whole else [last, name]
        return next((one for one in choices if ends[fold(one)] == 1), who)

    return {who: shortest(who, name) for who, name in names.items()}
