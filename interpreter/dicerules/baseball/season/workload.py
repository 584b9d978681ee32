"""Who is with a team, who is rested, and who is owed a turn.

Each member is owed his real share of the work that his team has had while he was with it. So a
game that needs more relief than life did, or less, still shares it out as life did.
"""

from dicerules.baseball.season.state import (
    CarriedValue,
    Condition,
    LastingCounter,
    ScheduledGame,
    SeasonState,
    Shares,
)
from dicerules.compiler.containers import List
from dicerules.compiler.records import Array, Record, length

ONE = 1 << 32  # turn, batter or start, in what is owed
_FACED_FOR_A_DAY_OFF = 9
_MEMBER_BITS, _MERIT_BITS, _FINEST = 20, 38, 20


class Ranking(Record):
    """Members, the best first: by the lowest tier, by the most merit, and then as listed."""

    keys: List[int] = length("roster")

    def add(self, member: int, tier: int, merit: int) -> None:
        """It has no branch for the processor to guess wrong."""
        keys, half = self.keys, 1 << _MERIT_BITS - 1
        lack = half - max(1 - half, min(merit >> _FINEST, half))
        key = (tier << _MERIT_BITS | lack) << _MEMBER_BITS | member
        for rank in range(len(keys)):
            held = keys[rank]
            keys[rank] = min(held, key)
            key = max(held, key)
        keys.append(key)

    def __len__(self) -> int:
        return len(self.keys)

    def member(self, rank: int) -> int:
        return self.keys[rank] & (1 << _MEMBER_BITS) - 1

    def tier(self, rank: int) -> int:
        return self.keys[rank] >> _MERIT_BITS + _MEMBER_BITS

    def restart(self) -> None:
        self.keys.truncate(0)


class Desk(Record):
    """What a manager works on while he fills in a card."""

    game: int  # a number that no earlier game has had
    starter: int
    batters: Ranking
    pitchers: Ranking
    rotation: List[int] = length("roster")
    in_lineup: Array[int] = length("members")  # the last game in which each was
    with_visitors: Array[int] = length("people")  # likewise
    holders: Array[int] = length("posts")
    is_settled: Array[bool] = length("posts")
    came_from: Array[int] = length("posts")
    reached: List[int] = length("posts")
    order: Array[int] = length("places")  # the post that bats in each, from 1


def make_moves(season: SeasonState, day: int) -> None:
    so_far = season.so_far
    while so_far.moves_made < len(season.moves) and season.moves[so_far.moves_made].day <= day:
        move = season.moves[so_far.moves_made]
        so_far.workloads[move.member].with_team = move.with_team
        so_far.moves_made += 1


def value_on(counter: LastingCounter, carried: CarriedValue, day: int) -> int:
    recovered = counter.recovers * max(day - carried.day, 0)
    if carried.value > counter.start:
        return max(carried.value - recovered, counter.start)
    return min(carried.value + recovered, counter.start)


def condition_of(season: SeasonState, member: int) -> Condition:
    return season.so_far.conditions[season.members[member].person]


def sits_out(season: SeasonState, member: int, day: int) -> bool:
    """By a counter of the rule file's, such as an injury."""
    for number, counter in enumerate(season.lasting):
        carried = condition_of(season, member).counters[number]
        if counter.sits_out and value_on(counter, carried, day) > counter.start:
            return True
    return False


def is_unfit(season: SeasonState, desk: Desk, member: int, day: int) -> bool:
    """He plays only if there is nobody else. A man whom both sides list plays for the visitors."""
    taken = desk.with_visitors[season.members[member].person] == desk.game
    return taken or (len(season.lasting) > 0 and sits_out(season, member, day))


def settle_up(season: SeasonState, game: ScheduledGame, side: int) -> None:
    """Each member's `today` has what he did in this game."""
    club, workloads = season.clubs[game.teams[side]], season.so_far.workloads
    turns = faced = starts = real_turns = real_faced = real_starts = 0
    for member in range(club.first, club.end):
        his, real = workloads[member], season.members[member].real
        real_turns += real.turns * his.with_team
        real_faced += real.faced * his.with_team
        real_starts += real.starts * his.with_team
        turns += his.today.turns * (real.turns > 0)
        faced += his.today.faced * (real.faced > 0)
        starts += his.today.starts * (real.starts > 0)
    turns = turns * ONE // max(real_turns, 1)
    faced = faced * ONE // max(real_faced, 1)
    starts = starts * ONE // max(real_starts, 1)
    for member in range(club.first, club.end):
        his, real = workloads[member], season.members[member].real
        today, owed = his.today, his.owed
        owed.turns += turns * real.turns * his.with_team - today.turns * ONE * (real.turns > 0)
        owed.faced += faced * real.faced * his.with_team - today.faced * ONE * (real.faced > 0)
        owed.starts += starts * real.starts * his.with_team - today.starts * ONE
        if today.faced or today.starts:
            tire(condition_of(season, member), today, game.day, club.days_between_starts)
            his.starts += today.starts
            his.playoff_starts += today.starts * game.is_playoff
        today.clear()


def tire(pitcher: Condition, today: Shares, day: int, days_between_starts: int) -> None:
    """Before he relieves, he rests a day for each time through the order, and a day after
    pitching two days running."""
    rest = today.faced // _FACED_FOR_A_DAY_OFF
    if not rest and day > 1 and pitcher.last_pitched >= day - 1:
        rest = 1
    pitcher.last_pitched = day
    pitcher.can_relieve_on = day + 1 + rest
    pitcher.can_start_on = day + days_between_starts if today.starts else day + 1 + rest
