"""The text of `real.csv`: what each team and each player really did."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from dicerules.loading.csv_text import csv_text
from dicerules.statistics.records import Figures, RealClub, Stint

_REAL = {  # the columns of real.csv, by the statistics that fill them
    "g": "games",
    "gs": "starts",
    "pa": "plate_appearances",
    "bf": "plate_appearances",
    "ab": "at_bats",
    "r": "runs",
    "h": "hits",
    "2b": "doubles",
    "3b": "triples",
    "hr": "home_runs",
    "rbi": "rbi",
    "bb": "walks",
    "hbp": "hit_by_pitch",
    "so": "strikeouts",
    "sf": "sacrifice_flies",
    "sh": "sacrifice_bunts",
    "sb": "stolen_bases",
    "cs": "caught_stealing",
    "wp": "wild_pitches",
    "outs": "outs",
    "er": "earned_runs",
    "w": "wins",
    "l": "losses",
    "sv": "saves",
    "ra": "runs_allowed",
    "ibb": "intentional_walks",
    "gidp": "double_plays",
    "cg": "complete_games",
    "sho": "shutouts",
    "e": "fielding_errors",
}


def real_sheet(named: Mapping[str, RealClub], placed: Collection[Stint]) -> str:
    """`placed` are those who are on a roster."""

    def lines(club: RealClub) -> Iterator[tuple[str, str, str, Figures]]:
        errors = [r.fielding["e"] for r in club.players.values() if "e" in r.fielding]
        yield "", "team", "", club.record | ({"e": sum(errors)} if errors else {})
        for record in (record for record in club.players.values() if record in placed):
            if record.turns or record.started_in_field:
                posts = " ".join(post.upper() for post, _ in record.positions.most_common())
                starts = {} if record.batting_starts is None else {"gs": record.batting_starts}
                yield record.id, "batting", posts, record.batting | starts
            if record.pitching:
                yield record.id, "pitching", "", record.pitching

    titles = list(dict.fromkeys(_REAL.values()))
    rows: list[list[object]] = [["team", "id", "line", "positions", *titles]]
    for known_as, club in named.items():
        for *whose, figures in lines(club):
            known = {_REAL[name]: round(n) for name, n in figures.items() if name in _REAL}
            rows.append([known_as, *whose, *(known.get(title, "") for title in titles)])
    return csv_text(rows)
