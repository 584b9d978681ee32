"""Picks a club's lineup, bench, rotation and bullpen from how its players were really used."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from dicerules.language.formulas import POSITIONS
from dicerules.statistics.records import RealClub, Stint, with_rates

# Of a club's outs. A fielder who got fewer only finished a lost game or two.
_TWO_WAY_SHARE = 0.015
# Of a club's turns at bat. Pitchers who bat for themselves take about 0.06.
_BATTING_SHARE = 0.03
_ROTATION_SHARE = 0.11  # of a club's starts
_LONGEST_ROTATION = 5
_FIRST_DESIGNATED_HITTER = 1973
_OWN_POSITION = 0.2  # of his games where he played most
_EASY_POSITIONS, _A_FEW_GAMES = ("1b", "lf", "rf"), 5
_OUT_OF_POSITION = 10_000  # in games: more than any shifting of the others could gain


class Assignment(NamedTuple):
    record: Stint
    role: str
    position: str


def pitchers_batted(club: RealClub) -> bool:
    players = club.players.values()
    theirs, turns = sum(r.turns for r in players if r.pitches), sum(r.turns for r in players)
    is_early = club.year is not None and club.year < _FIRST_DESIGNATED_HITTER
    return is_early or theirs > _BATTING_SHARE * turns


def batters(club: RealClub, wanted: int) -> list[Assignment]:
    """The lineup in its order, then the bench. Pitchers bat only to make up the number."""
    had_turns = (r for r in club.players.values() if r.turns or r.started_in_field)
    pool = sorted(had_turns, key=lambda r: (r.pitches, -r.turns))
    needed = max(wanted, sum(not record.pitches for record in pool))
    pool, spare = pool[:needed], [record for record in pool[needed:] if record.started_in_field]
    field = POSITIONS[:wanted]
    hitters = ["dh"] * (wanted - len(field))
    # Where the pitcher bats he takes the place of the designated hitter, which should be last.
    apart = pitchers_batted(club)
    posts = _take_the_field(pool, field if apart else (*field, *hitters))
    rest = [record for record in pool if record not in posts]
    order = [*_in_order(list(posts)), *rest[: wanted - len(posts)]]
    lineup = [Assignment(record, "batter", posts.get(record, "dh")) for record in order]
    bench = (record for record in (*rest, *spare) if record not in order)
    return lineup + [Assignment(r, "bench", "" if r.pitches else r.position or "") for r in bench]


def pitchers(club: RealClub) -> list[Assignment]:
    """The rotation by starts, then the bullpen by work."""
    staff = [r for r in club.players.values() if r.pitching.get("bf") or "p" in r.has_started]
    outs = sum(record.pitching["outs"] for record in staff)
    enough = _TWO_WAY_SHARE * outs
    staff = [
        record
        for record in staff
        if record.pitches
        or not record.turns
        or record.pitching["outs"] >= enough
        or record.pitching.get("gs")
        or "p" in record.has_started
    ]
    staff.sort(key=lambda record: -record.pitching["outs"])
    starts = {record: record.pitching.get("gs", record.pitching["outs"]) for record in staff}
    first, often = sorted(staff, key=lambda r: -starts[r]), _ROTATION_SHARE * sum(starts.values())
    rotation = first[:1] + [r for r in first[1:_LONGEST_ROTATION] if starts[r] >= often > 0]
    bullpen = (Assignment(record, "pitcher", "rp") for record in staff if record not in rotation)
    return [*(Assignment(record, "pitcher", "sp") for record in rotation), *bullpen]


def _take_the_field(pool: list[Stint], posts: Sequence[str]) -> dict[Stint, str]:
    """Whoever batted most plays, if those before him can shift to leave him a position of his."""
    holders: dict[int, Stint] = {}

    def seat(record: Stint, tried: set[int]) -> bool:
        for place, post in enumerate(posts):
            if place not in tried and _can_play(record, post, has_dh="dh" in posts):
                tried.add(place)
                if place not in holders or seat(holders[place], tried):
                    holders[place] = record
                    return True
        return False

    for record in pool:
        seat(record, set())
    for place in (place for place in range(len(posts)) if place not in holders):
        if idle := [record for record in pool if record not in holders.values()]:
            holders[place] = max(idle, key=lambda record: record.positions[posts[place]])
    chosen = [record for record in pool if record in holders.values()]
    return _best_fit(chosen, [posts[place] for place in sorted(holders)])


def _can_play(record: Stint, post: str, *, has_dh: bool) -> bool:
    if post == "dh" or not record.positions:
        return post == "dh" or not has_dh
    games, most = record.positions[post], max(record.positions.values())
    return games >= _OWN_POSITION * most or (post in _EASY_POSITIONS and games >= _A_FEW_GAMES)


def _best_fit(players: list[Stint], posts: list[str]) -> dict[Stint, str]:
    """Each at one of the posts, so that together they have played most where they are put."""
    field = [post for post in posts if post != "dh"]
    # By the posts that are taken so far: how well they are filled, and where each man is.
    best: dict[frozenset[str], tuple[float, tuple[str, ...]]] = {frozenset(): (0, ())}
    for record in players:
        before, best = best, {}
        for taken, (fit, chosen) in before.items():
            free = [post for post in field if post not in taken]
            if chosen.count("dh") < posts.count("dh"):
                free.append("dh")
            for post in free:
                games = record.positions[post]
                gain = games if games or post == "dh" else -_OUT_OF_POSITION
                after = taken if post == "dh" else taken | {post}
                if after not in best or fit + gain > best[after][0]:
                    best[after] = fit + gain, (*chosen, post)
    return dict(zip(players, best[frozenset(field)][1], strict=True))


def _in_order(lineup: list[Stint]) -> list[Stint]:
    """As they really batted, as far as the statistics show it."""
    if all(record.place_in_order for record in lineup):
        return sorted(lineup, key=lambda record: record.place_in_order or 0)
    if sum(record.turns_a_start is not None for record in lineup) > len(lineup) // 2:
        return sorted(lineup, key=_earliness, reverse=True)
    return _by_merit(lineup)


def _earliness(record: Stint) -> float:
    """Each place in the order comes up about a ninth of a time less in a game than the one before.

    Of two who are close, the earlier is the one who scores runs, and the later drives them in.
    """
    line = record.batting
    scores = (line["r"] - line["rbi"]) / max(record.turns, 50) if {"r", "rbi"} <= line.keys() else 0
    return (record.turns_a_start or 0) + 2 * scores


def _by_merit(lineup: list[Stint]) -> list[Stint]:
    """A good hitter who scores more than he drives in leads off. The two best bat 3rd and 4th."""
    rates = {record: with_rates(record.batting, "batters") for record in lineup}

    def worth(record: Stint) -> float:
        line = rates[record]
        return line.get("ops", line.get("avg", 0)) * record.turns / (record.turns + 50)

    def drives_in(record: Stint) -> float:
        rbi, homers, runs, steals = (record.batting.get(n, 0) for n in ("rbi", "hr", "r", "sb"))
        return (rbi + homers - runs - steals) / max(record.turns, 1)

    best = sorted(lineup, key=worth, reverse=True)
    leadoff = sorted(best[: len(best) * 2 // 3], key=drives_in)[:1]
    heart = [record for record in best if record not in leadoff]
    return [*leadoff, *heart[2:3], *sorted(heart[:2], key=drives_in), *heart[3:]]
