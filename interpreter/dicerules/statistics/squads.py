"""Picks a club's lineup, bench, rotation and bullpen from how its players were really used."""

from __future__ import annotations

from typing import NamedTuple

from dicerules.language.formulas import POSITIONS
from dicerules.statistics.records import RealClub, Record, with_rates

# Of a club's outs. A fielder who got fewer only finished a lost game or two.
_TWO_WAY_SHARE = 0.015
# Of a club's turns at bat. Pitchers who bat for themselves take about 0.06.
_BATTING_SHARE = 0.03
_ROTATION_SHARE = 0.11  # of a club's starts
_LONGEST_ROTATION = 5


class Assignment(NamedTuple):
    record: Record
    role: str
    position: str


def pitchers_batted(club: RealClub) -> bool:
    players = club.players.values()
    return sum(r.turns for r in players if r.pitches) > _BATTING_SHARE * sum(
        r.turns for r in players
    )


def batters(club: RealClub, wanted: int) -> list[Assignment]:
    """The lineup in its order, then the bench. Pitchers bat only to make up the number."""
    pool = sorted(
        (r for r in club.players.values() if r.turns), key=lambda r: (r.pitches, -r.turns)
    )
    pool = pool[: max(wanted, sum(not record.pitches for record in pool))]
    posts = _take_the_field(pool, POSITIONS[:wanted])
    order = _in_order(list(posts))
    rest = [record for record in pool if record not in posts]
    extra = sorted(rest, key=lambda record: -record.positions["dh"])[: wanted - len(posts)]
    # Where the pitcher bats he takes the place of the designated hitter, which should be last.
    order = [*order, *extra] if pitchers_batted(club) else _in_order([*order, *extra])
    lineup = [Assignment(record, "batter", posts.get(record, "dh")) for record in order]
    bench = (record for record in rest if record not in extra)
    return lineup + [Assignment(r, "bench", "" if r.pitches else r.position or "") for r in bench]


def pitchers(club: RealClub) -> list[Assignment]:
    """The rotation by starts, then the bullpen by work."""
    staff = [record for record in club.players.values() if record.pitching.get("bf")]
    outs = sum(record.pitching["outs"] for record in staff)
    enough = _TWO_WAY_SHARE * outs
    staff = [r for r in staff if r.pitches or not r.turns or r.pitching["outs"] >= enough]
    staff.sort(key=lambda record: -record.pitching["outs"])
    starts = {record: record.pitching.get("gs", record.pitching["outs"]) for record in staff}
    first, often = sorted(staff, key=lambda r: -starts[r]), _ROTATION_SHARE * sum(starts.values())
    rotation = first[:1] + [r for r in first[1:_LONGEST_ROTATION] if starts[r] >= often > 0]
    bullpen = (Assignment(record, "pitcher", "rp") for record in staff if record not in rotation)
    return [*(Assignment(record, "pitcher", "sp") for record in rotation), *bullpen]


def _take_the_field(pool: list[Record], positions: tuple[str, ...]) -> dict[Record, str]:
    """Those who played a position most have the first claim. Any left open go to the busiest."""
    claims = [(record, post) for record in pool for post in positions]
    posts: dict[Record, str] = {}
    for record, post in sorted(claims, key=lambda claim: -claim[0].positions[claim[1]]):
        if record not in posts and post not in posts.values():
            posts[record] = post
    return posts


def _in_order(lineup: list[Record]) -> list[Record]:
    """A good hitter who scores more than he drives in leads off. The two best bat 3rd and 4th."""
    rates = {record: with_rates(record.batting, "batters") for record in lineup}

    def worth(record: Record) -> float:
        line = rates[record]
        return line.get("ops", line.get("avg", 0)) * record.turns / (record.turns + 50)

    def drives_in(record: Record) -> float:
        rbi, homers, runs, steals = (record.batting.get(n, 0) for n in ("rbi", "hr", "r", "sb"))
        return (rbi + homers - runs - steals) / record.turns

    best = sorted(lineup, key=worth, reverse=True)
    leadoff = sorted(best[: len(best) * 2 // 3], key=drives_in)[:1]
    heart = [record for record in best if record not in leadoff]
    return [*leadoff, *heart[2:3], *sorted(heart[:2], key=drives_in), *heart[3:]]
