"""Mends what the Lahman database is known to count oddly, so that formulas can take it as it is."""

from __future__ import annotations

from collections.abc import Sequence

from dicerules.language.formulas import nearest
from dicerules.statistics.records import Figures, RealClub

# In these years a sacrifice fly was entered as a bunt. Each has the flies for each teammate driven
# in, which the years from 1954 show. From 1926 to 1930 a fly that only moved a runner counted too.
_FLIES = {
    **dict.fromkeys((*range(1908, 1926), 1939), 0.085),
    **dict.fromkeys(range(1926, 1931), 0.11),
}
# A league with less of a figure than this share of another had it from only a few box scores.
_LEAST = {"cs": ("sb", 0.1), "gidp": ("pa", 0.004), "sf": ("pa", 0.002), "ibb": ("pa", 0.0005)}
_LEAST_STRIKEOUTS = 0.7  # of those that the same league's pitchers have
_FEWEST_TURNS = 2_000  # by which a league's rare events can be judged
_SAME_GAMES = 0.05


def mend_league(clubs: Sequence[RealClub]) -> None:
    """The clubs are those of one league in one year."""
    records = [record for club in clubs for record in club.players.values()]
    batting = [record.batting for record in records if record.batting]
    pitching = [record.pitching for record in records if record.pitching]
    least = {"so": ("pa", _LEAST_STRIKEOUTS * _rate(pitching, "so", "bf"))}
    if sum(line["pa"] for line in batting) >= _FEWEST_TURNS:
        least |= _LEAST
    for name, (of, share) in least.items():
        if _rate(batting, name, of) < share:
            for line in batting:
                line.pop(name, None)
    if (flies := _FLIES.get(clubs[0].year or 0)) and not any("sf" in line for line in batting):
        _move_flies([line for line in batting if "sh" in line], flies)
    for club in clubs:
        _fit_record(club)


def _rate(lines: Sequence[Figures], name: str, of: str) -> float:
    known = [line for line in lines if name in line and of in line]
    return sum(line[name] for line in known) / max(sum(line[of] for line in known), 1)


def _move_flies(lines: Sequence[Figures], rate: float) -> None:
    """A sacrifice was a fly the more surely as its batter drove in runs and hit home runs."""

    def driven_in(line: Figures) -> float:
        return max(line.get("rbi", 0.1 * line["pa"]) - line.get("hr", 0), 0)

    def odds(line: Figures) -> float:
        turns = line["pa"] + 50
        return driven_in(line) / turns * (1 + (100 * line.get("hr", 0) / turns) ** 2)

    wanted, batters = rate * sum(map(driven_in, lines)), [(one["sh"], odds(one)) for one in lines]
    low, high = 0.0, 100.0
    for _ in range(20):  # finds the odds of a bunt at which the league has the flies that it should
        bunt = (low + high) / 2
        flies = [sacrifices * fly / (fly + bunt) for sacrifices, fly in batters]
        low, high = (bunt, high) if sum(flies) > wanted else (low, bunt)
    for line, count in zip(lines, map(nearest, flies), strict=True):
        line["sf"], line["sh"] = count, line["sh"] - count


def _fit_record(club: RealClub) -> None:
    """Where box scores are lost, a club's record is of the games that its players' lines cover."""
    staff = [record.pitching for record in club.players.values() if record.pitching]
    covered, games = sum(line.get("gs", 0) for line in staff), club.record.get("g", 0)
    is_counted = all({"gs", "w", "l", "r"} <= line.keys() for line in staff)
    if is_counted and covered and abs(covered - games) > _SAME_GAMES * games:
        wins, losses, allowed = (sum(line[name] for line in staff) for name in "wlr")
        runs = sum(record.batting.get("r", 0) for record in club.players.values())
        club.record = {"g": covered, "w": wins, "l": losses, "r": runs, "ra": allowed}
