"""Who is rested, who is owed a turn, and the counters that last: all that one game leaves the next.

It keeps to the rules of the engine's runtime, since the loop over a season's games is linked with
it. Everything is in one list of whole numbers, `x`, and a person is the place of his row there.
His row has two jobs, batting and pitching, and then his counters. A team has a row for its own.
"""

from __future__ import annotations

Ints = list[int]

ORDERS_AT = 0  # for the loop
LASTING = 1  # how many counters last. The start and the daily recovery of each come next

# Of a job.
SHARE = 0  # his real turns as a substitute: at bat, or batters faced
USED = 1  # the same, in this season
LAST_DAY = 2  # on which he pitched
RESTED_ON = 3
JOB = 4

# Of a person.
BATTING, PITCHING = 0, JOB
COUNTED_ON = 2 * JOB  # the day for which his counters are right
CARRIED = COUNTED_ON + 1

# For the bench and the bullpen: the turns that a substitute is likely to have, the fewest who are
# on hand however tired or overused, and the most where they are held to their shares.
OUTING, FEWEST, MOST = (1, 5), (2, 3), (6, 8)
FACED_FOR_A_DAY_OFF = 9
PLACE_BITS = 16  # enough for a place in any squad


def call_up(x: Ints, squad: int, job: int, day: int, paced: int, chosen: int) -> int:
    """Lists today's substitutes at `chosen`, those who are owed most first, and says how many.

    `squad` is a count and then people. Each is held to his share of the turns that the squad has
    had, so a game that needs more relief than life did, or less, still shares it out as life did.
    If too few are fit, the overused make up the number, and then the tired.
    """
    kind, size = job // JOB, x[squad]
    shares = used = fit = 0
    for listed in range(squad + 1, squad + 1 + size if paced else 0):
        his = x[listed] + job
        shares += x[his + SHARE]
        used += x[his + USED]
    outing = OUTING[kind]
    allowed = used + used // 8 + 4 * outing
    for place in range(size):
        his = x[squad + 1 + place] + job
        share, turns = x[his + SHARE], x[his + USED]
        overused = shares > 0 and turns * shares > share * allowed
        unfit = 2 if x[his + RESTED_ON] > day else int(overused)
        owed = (2 * turns + outing << 16) // (share + 1) if shares else 0  # the less, the sooner
        x[chosen + place] = unfit << 60 | owed << PLACE_BITS | place
        fit += not unfit
    x[chosen : chosen + size] = sorted(x[chosen : chosen + size])
    count = min(max(min(fit, MOST[kind]) if shares else fit, FEWEST[kind]), size)
    for rank in range(chosen, chosen + count):
        x[rank] = x[squad + 1 + (x[rank] & (1 << PLACE_BITS) - 1)]
    return count


def worked(x: Ints, person: int, job: int, day: int, turns: int, started: bool) -> None:
    """A pitcher rests a day for each time through the order, and after two days running."""
    his = person + job
    if not started:
        x[his + USED] += turns
    if job == PITCHING and turns:
        rest = turns // FACED_FOR_A_DAY_OFF
        if not rest and day > 1 and x[his + LAST_DAY] == day - 1:
            rest = 1
        x[his + LAST_DAY], x[his + RESTED_ON] = day, day + 1 + rest


def recover(x: Ints, person: int, day: int) -> None:
    """Brings his counters up to this day."""
    for counter in range(x[LASTING]):
        start, value = x[LASTING + 1 + 2 * counter], x[person + CARRIED + counter]
        gone = x[LASTING + 2 + 2 * counter] * (day - x[person + COUNTED_ON])
        nearer = max(value - gone, start) if value > start else min(value + gone, start)
        x[person + CARRIED + counter] = nearer
    x[person + COUNTED_ON] = day
