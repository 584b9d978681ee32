"""How each entry of a book is spelt as JSON. docs/books.md gives the format.

Each key is spelt here, so that no renaming in the code can change the format. A new kind of entry
is a field of `Contents` and a line of `SPELLINGS`: storing it needs nothing more.
"""

from __future__ import annotations

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

from dicerules.rules.teams import Selection
from dicerules.season.books.contents import Cover, StoredLeague
from dicerules.season.books.deals import Deal
from dicerules.season.books.own_lineups import OwnLineup
from dicerules.season.days import Calendar
from dicerules.season.directory import Directory, GameTerms
from dicerules.season.game_lines import GameLines
from dicerules.season.model import (
    Fixture,
    GivenLineup,
    ListedTeam,
    Person,
    Playoffs,
    RealRecord,
    RosterMove,
    Round,
    Starter,
)
from dicerules.season.records import GameRecord
from dicerules.season.standings import Result

EntryBody: TypeAlias = dict[str, Any]


def _cover_body(cover: Cover) -> EntryBody:
    listed, playoffs = cover.directory, cover.directory.playoffs
    terms, calendar = listed.terms, listed.calendar
    return {
        "seed": cover.seed,
        "name": listed.name,
        "source": listed.source,
        "game": [terms.name, terms.innings, terms.outs, terms.has_points],
        "schedule": [(game.day, game.away, game.home) for game in listed.schedule],
        "calendar": [calendar.last, calendar.eve, calendar.form],
        "playoffs": playoffs and _playoffs_body(playoffs),
        "teams": [_team_body(team) for team in listed.franchises],
        "people": [
            (one.id, one.name, list(one.teams.items()), one.bats, one.pitches)
            for one in listed.people.values()
        ],
        "moves": [(move.day, move.person, move.to) for move in listed.moves],
    }


def _cover(_: int, body: EntryBody) -> Cover:
    directory = Directory(
        name=body["name"],
        source=body["source"],
        terms=GameTerms(*body["game"]),
        schedule=schedule_of(body["schedule"]),
        calendar=Calendar(*body["calendar"]),
        playoffs=body["playoffs"] and _playoffs(body["playoffs"]),
        franchises=tuple(map(_team, body["teams"])),
        people={
            who: Person(who, name, dict(teams), bats, pitches)
            for who, name, teams, bats, pitches in body["people"]
        },
        moves=tuple(RosterMove(*move) for move in body["moves"]),
    )
    return Cover(int(body["seed"]), directory)


def schedule_of(games: Iterable[list[int]]) -> tuple[Fixture, ...]:
    return tuple(Fixture(number, *game) for number, game in enumerate(games, 1))


def _playoffs_body(playoffs: Playoffs) -> EntryBody:
    return {
        "places": dict(playoffs.places),
        "rounds": [(one.best_of, one.name, one.hosts) for one in playoffs.rounds],
        "from_each_division": playoffs.from_each_division,
        "fixed_bracket": playoffs.fixed_bracket,
        "set": dict(playoffs.settings),
    }


def _playoffs(body: EntryBody) -> Playoffs:
    return Playoffs(
        places=body["places"],
        rounds=tuple(Round(best_of, name, tuple(hosts)) for best_of, name, hosts in body["rounds"]),
        from_each_division=body["from_each_division"],
        fixed_bracket=body["fixed_bracket"],
        settings=body["set"],
    )


def _team_body(team: ListedTeam) -> EntryBody:
    return {
        "id": team.id,
        "name": team.name,
        "conference": team.conference,
        "division": team.division,
        "also": team.also,
        "squads": team.squads,
        "real": team.real.team,
        "real_lines": team.real.lines,
    }


def _team(body: EntryBody) -> ListedTeam:
    return ListedTeam(
        *(body["id"], body["name"], body["conference"], body["division"], tuple(body["also"])),
        squads={role: tuple(squad) for role, squad in body["squads"].items()},
        real=RealRecord(body["real"], body["real_lines"]),
    )


def _rules_body(rules: StoredLeague) -> EntryBody:
    return {"league": rules.league, "game": rules.game, "files": dict(rules.files)}


def _rules(_: int, body: EntryBody) -> StoredLeague:
    return StoredLeague(body["league"], tuple(body["files"].items()), body["game"])


def game_body(record: GameRecord) -> EntryBody:
    game, result, lines = record.fixture, record.result, record.lines
    return {
        "day": game.day,
        "away": game.away,
        "home": game.home,
        "rules": record.rules,
        "order": record.order,
        "result": result and {"score": result.score, "runs": result.runs},
        "seed": record.seed,
        "ticket": record.ticket,
        "sides": [side._asdict() for side in record.selections],
        "answers": record.answers,
        "key": record.key,
        "counters": record.counters,
        "innings": lines.innings,
        "people": lines.people,
        "lines": b64encode(zlib.compress(lines.table, 1)).decode(),
    }


def game_of(number: int, body: EntryBody) -> GameRecord:
    result, innings = body["result"], tuple(map(tuple, body["innings"]))
    return GameRecord(
        fixture=Fixture(number, body["day"], body["away"], body["home"]),
        selections=tuple(
            Selection(
                tuple(map(tuple, side["lineup"])),
                tuple(side["pitchers"]),
                tuple(side["bench"]),
                tuple(map(tuple, side["counters"])),
                tuple(map(tuple, side.get("guests", ()))),
            )
            for side in body["sides"]
        ),
        seed=body["seed"],
        ticket=body["ticket"],
        answers=[tuple(one) if isinstance(one, list) else one for one in body["answers"]] or (),
        key=body["key"],
        result=result and Result(tuple(result["score"]), tuple(result["runs"])),
        lines=GameLines(tuple(body["people"]), _unpacked(body["lines"]), innings),
        counters=tuple(body["counters"]),
        rules=int(body["rules"]),
        order=int(body["order"]),
    )


def _unpacked(text: str) -> bytes:
    return zlib.decompress(b64decode(text)) if text else b""


def _deal_body(deal: Deal) -> EntryBody:
    moves = [(move.day, move.person, move.to) for move in deal.moves]
    return {"kind": deal.kind, "moves": moves, "until": deal.until}


def _deal(_: int, body: EntryBody) -> Deal:
    return Deal(body["kind"], tuple(RosterMove(*move) for move in body["moves"]), body["until"])


def _lineup_body(own: OwnLineup) -> EntryBody:
    return {
        "use": own.use,
        "team": own.team,
        "game": own.game,
        "name": own.name,
        "batters": [(one.person, one.position) for one in own.given.batters],
        "pitcher": own.given.pitcher,
    }


def _lineup(_: int, body: EntryBody) -> OwnLineup:
    given = GivenLineup(tuple(Starter(*one) for one in body["batters"]), body["pitcher"])
    return OwnLineup(body["use"], body["team"], body["game"], body["name"], given)


class EntrySpelling(NamedTuple):
    write: Callable[[Any], EntryBody]
    read: Callable[[int, EntryBody], Any]  # it is given the entry's number too


SPELLINGS = {
    "season": EntrySpelling(_cover_body, _cover),
    "rules": EntrySpelling(_rules_body, _rules),
    "games": EntrySpelling(game_body, game_of),
    "replays": EntrySpelling(game_body, game_of),
    "deals": EntrySpelling(_deal_body, _deal),
    "lineups": EntrySpelling(_lineup_body, _lineup),
}
