"""Reads the sheet of what a league's teams and players did in life."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dicerules.diagnostics import Diagnostic, Problems, Source, Span, listing, suggest
from dicerules.loading.yaml.document import Scalar
from dicerules.scoring.lines import PITCHING_FIGURES
from dicerules.season.model import ROLES, Figures, Franchise, RealRecord, Role, added
from dicerules.season.sheets import titled_rows
from dicerules.text import fold, plain

_KEYS = ("team", "id", "line")
_TURNS = "plate_appearances"
_FIGURES: tuple[str, ...] = (*PITCHING_FIGURES, "games", "starts", "runs_allowed")
_FIGURES += ("complete_games", "shutouts", "fielding_errors")


class _RealLine(NamedTuple):
    team: str  # folded
    who: Scalar
    role: Role | None  # None is for the team's own line
    figures: Figures
    positions: tuple[str, ...]


def read_real(
    source: Source, franchises: Sequence[Franchise], problems: Problems, doubts: Problems
) -> list[RealRecord]:
    """Rows of teams that are not in the league are passed over, so that a team can be dropped.

    A line follows its player to another roster. One that is nobody's is an error in `doubts`.
    """
    places = {fold(one.id): place for place, one in enumerate(franchises)}
    rosters = [_ids_of(one) for one in franchises]
    teams: list[Figures] = [{} for _ in franchises]
    lines: list[dict[Role, dict[str, Figures]]] = [{r: {} for r in ROLES} for _ in franchises]
    positions: list[dict[str, tuple[str, ...]]] = [{} for _ in franchises]

    def give(line: _RealLine, place: int, who: str) -> None:
        assert line.role
        known = lines[place][line.role]
        known[who] = added(known[who], line.figures) if who in known else line.figures
        if line.positions:
            played = (*positions[place].get(who, ()), *line.positions)
            positions[place][who] = tuple(dict.fromkeys(played))

    def id_on(place: int, line: _RealLine) -> str | None:
        return rosters[place].get(line.who.name()) or rosters[place].get(fold(line.who.value))

    rows = [line for line in _lines(source, problems) if line.team in places]
    strays = []
    for line in rows:
        place = places[line.team]
        if line.role is None:
            teams[place] = line.figures
        elif who := id_on(place, line):
            give(line, place, who)
        else:
            strays.append(line)
    with_lines = [{who for role in ROLES for who in own[role]} for own in lines]
    # `rosters` has left out some who faced no batter or had no turn, and kept their lines.
    idle = {(one.team, one.who.value) for one in strays if one.figures.get(_TURNS) == 0}
    for line in strays:
        found = [(place, who) for place in places.values() if (who := id_on(place, line))]
        newcomers = [(place, who) for place, who in found if who not in with_lines[place]]
        by_id = [(p, who) for p, who in found if who in franchises[p].given_ids]
        if len(owners := newcomers or by_id) == 1:
            give(line, *owners[0])
        elif (line.team, line.who.value) not in idle:
            place = places[line.team]
            doubts.append(_nobodys(line, franchises[place], with_lines[place]))
    listed = {line.team for line in rows}
    if lacking := [one.id for one in franchises if fold(one.id) not in listed]:
        message = f"this sheet has no row for {listing(lacking)}"
        mend = 'Its "team" column holds the ids that the league file gives under "teams:".'
        problems.warn(Span(source), "unknown-name", message, mend)
    return list(map(RealRecord, teams, lines, positions))


def _ids_of(franchise: Franchise) -> dict[str, str]:
    players = franchise.team.players
    return {fold(player.name): player.id for player in players} | {p.id: p.id for p in players}


def _nobodys(line: _RealLine, franchise: Franchise, with_lines: set[str]) -> Diagnostic:
    lacking = [player for player in franchise.team.players if player.id not in with_lines]
    names = [p.id if p.id in franchise.given_ids else p.name for p in lacking]
    otherwise = "Put him on a roster, or delete this row."
    if names:
        otherwise += f" The roster has no line for {listing(dict.fromkeys(names), 'or', most=4)}."
    mend = suggest(line.who.value, [*names, *(player.name for player in lacking)], otherwise)
    message = f'{franchise.name} has no player "{line.who.value}"'
    return Diagnostic(line.who.at, "unknown-name", message, mend, "warning", likely_wrong=True)


def _lines(source: Source, problems: Problems) -> Iterator[_RealLine]:
    first_at: dict[tuple[str, str, str], Span] = {}
    for row in titled_rows(source, _KEYS, ("positions", *_FIGURES), problems):
        with problems.gathered():
            team, kind = fold(row["team"].name()), row["line"].one_of(("team", *ROLES), "a line")
            who = row["id"]
            key = (team, kind, "" if kind == "team" else who.name())
            if (first := first_at.setdefault(key, who.at)) != who.at:
                message, mend = "this line is here twice", "Add the two together, or delete one."
                also = ((first, "the other is here"),)
                problems.append(Diagnostic(who.at, "duplicate-key", message, mend, related=also))
            figures = {n: _count(row[n]) for n in _FIGURES if n in row and row[n].value}
            played = re.findall(r"\w+", row["positions"].value) if "positions" in row else []
            role = next((role for role in ROLES if role == kind), None)
            yield _RealLine(team, who, role, figures, tuple(map(fold, played)))


def _count(cell: Scalar) -> int:
    """A spreadsheet may write 1200 as `1,200`, and 30 as `30.0`."""
    if cell.value.isascii() and cell.value.isdigit() and len(cell.value) < 9:  # as nearly all are
        return int(cell.value)
    digits = re.sub(r"(?<=^[0-9])[, ](?=[0-9]{3}$)|[.,]00?$", "", plain(cell.value))
    return replace(cell, value=digits).number(0)
