"""Plays a run of a season's games. It is linked with the engine's runtime, and keeps to its rules.

The engine numbers the players of one match from 1, so each game copies the rows of those who are
on hand from the league's. Their rows say where their lines are, so all share one scorebook.
`x` begins with what `workload` keeps, and `d` ends with this module's own tables.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from dicerules.engine.runtime.games import play_game
from dicerules.program import plays
from dicerules.program import slots as at
from dicerules.program.linked import Ints
from dicerules.program.stretches import copy, total
from dicerules.scoring.scorebook import AT_BAT_RUNS
from dicerules.season import workload
from dicerules.season.workload import call_up, recover, worked

if TYPE_CHECKING:
    from dicerules.program.linked import NEXT_PHASE, RATINGS, RECORD, RECORDS, ROW

# The orders, in `x`, at the place that `workload.ORDERS_AT` holds.
(
    NEXT_GAME,  # its row. After a failure, this is the game that failed
    LAST_GAME,
    CALLED_UP,  # room for a list of substitutes
    ON_HAND,  # room for the person who has each of a match's numbers
    BLANK_STATE,  # these four are in the data
    POSITIONS,  # the word for the position of each row of ratings
    SQUAD_LISTS,  # room for four
    COUNTER_SLOTS,  # three for each: a player's own, and the offense's and the defense's, or 0
    LIST_ROOM,
    TEAM_LINES,  # these two are in the book
    APPEARANCES,
    ORDERS,
) = range(12)

# A game. Each pair is for away and home.
GAME_DAY, GAME_CARDS, GAME_KEY, GAME_SCORE, GAME_RUNS, GAME_ROW = 0, 1, 3, 4, 6, 8

# A lineup card. A player on it is two numbers: a person, and a row of ratings.
CARD_TEAM, CARD_PACED, CARD_BENCH, CARD_BULLPEN, CARD_BATTERS = range(5)
CARD_PITCHERS_BAT = 5  # whether the park has no designated hitter
CARD_STARTER_BATS = 6  # his place in the order, from 1
CARD_STARTER, CARD_SEATED, CARD_LINEUP = 7, 9, 11  # the one who is seated has made room for him

# After a person's counters: his number in the book, and his rows of ratings as a substitute.
HIS_NUMBER, AS_BATTER, AS_PITCHER, AS_BATTING_PITCHER = range(4)

# For each line in the book.
TURNS_SEEN, GAMES_PLAYED, GAMES_STARTED, APPEARANCE = range(4)
KINDS_OF_TURN = len(plays.KINDS)


def play(s: Ints, d: Ints, b: Ints, x: Ints) -> None:
    orders = x[workload.ORDERS_AT]
    while x[orders + NEXT_GAME] <= x[orders + LAST_GAME]:
        game = x[orders + NEXT_GAME]
        away, home, day = x[game + GAME_CARDS], x[game + GAME_CARDS + 1], x[game + GAME_DAY]
        copy(s, 0, d, x[orders + BLANK_STATE], RECORDS + RECORD)
        middle = turn_out(s, d, x, away, 0, 1, day)
        end = turn_out(s, d, x, home, 1, middle, day)
        starters = s[at.OFFENSE + at.PITCHER], s[at.DEFENSE + at.PITCHER]
        s[at.INNING], s[at.BATTER], s[at.PHASE] = 1, 1, NEXT_PHASE[at.BEFORE_HALF]
        s[at.GENERATOR] = x[game + GAME_KEY]
        play_game(s, d, b)
        for side in range(2):
            x[game + GAME_SCORE + side] = s[at.SCORE + side]
            x[game + GAME_RUNS + side] = b[AT_BAT_RUNS + side]
        go_home(s, d, b, x, away, 1, middle, starters[0], day)
        go_home(s, d, b, x, home, middle, end, starters[1], day)
        x[orders + NEXT_GAME] += GAME_ROW


def turn_out(s: Ints, d: Ints, x: Ints, card: int, side: int, first: int, day: int) -> int:
    """Sets a club up, as `engine.match` would. It gives the next number that nobody has."""
    orders, club = x[workload.ORDERS_AT], at.DEFENSE if side else at.OFFENSE
    batters, free = x[card + CARD_BATTERS], first
    for listed in range(card + CARD_LINEUP, card + CARD_LINEUP + 2 * batters, 2):
        suit_up(s, d, x, free, x[listed], x[listed + 1], day)
        s[RECORDS + free * RECORD + at.HOLDER] = free
        s[RECORDS + free * RECORD + at.POSITION] = d[x[orders + POSITIONS] + x[listed + 1]]
        free += 1
    s[club + at.LEADOFF] = s[club + at.UP] = first
    s[club + at.BATTERS], s[club + at.END_OF_ORDER] = batters, free
    s[club + at.LINE] = x[orders + TEAM_LINES]
    if x[card + CARD_STARTER_BATS]:
        s[club + at.PITCHER], s[club + at.PITCHER_BATS] = first + x[card + CARD_STARTER_BATS] - 1, 1
    elif x[card + CARD_STARTER]:
        suit_up(s, d, x, free, x[card + CARD_STARTER], x[card + CARD_STARTER + 1], day)
        s[club + at.PITCHER] = free
        free += 1
    for squad in range(2):
        s[club + at.BENCH_LIST + squad] = (
            x[orders + SQUAD_LISTS] + (2 * side + squad) * x[orders + LIST_ROOM]
        )
        d[s[club + at.BENCH_LIST + squad]] = 0
    if x[card + CARD_SEATED]:
        suit_up(s, d, x, free, x[card + CARD_SEATED], x[card + CARD_SEATED + 1], day)
        enlist(s, d, club, at.BENCH_SQUAD, free)
        free += 1
    called, own = x[orders + CALLED_UP], workload.CARRIED + x[workload.LASTING]
    for squad in range(2):
        job = squad * workload.JOB
        for rank in range(
            call_up(x, x[card + CARD_BENCH + squad], job, day, x[card + CARD_PACED], called)
        ):
            person = x[called + rank]
            usual = row = x[person + own + AS_BATTER + squad]
            if squad == at.BULLPEN_SQUAD and x[card + CARD_PITCHERS_BAT]:
                row = x[person + own + AS_BATTING_PITCHER]
            suit_up(s, d, x, free, person, row, day)
            enlist(s, d, club, squad, free)
            if row != usual:  # he is listed as a batter too
                enlist(s, d, club, at.BENCH_SQUAD, free)
            free += 1
    carry_in(s, d, x, x[card + CARD_TEAM], 1 + side, 0, day)
    return free


def suit_up(s: Ints, d: Ints, x: Ints, number: int, person: int, row: int, day: int) -> None:
    copy(d, RATINGS + number * ROW, d, RATINGS + row * ROW, ROW)
    copy(s, RECORDS + number * RECORD, s, RECORDS, RECORD)
    x[x[x[workload.ORDERS_AT] + ON_HAND] + number] = person
    if x[workload.LASTING]:
        carry_in(s, d, x, person, 0, RECORDS + number * RECORD, day)


def enlist(s: Ints, d: Ints, club: int, squad: int, number: int) -> None:
    listing = s[club + at.BENCH_LIST + squad]
    d[listing] += 1
    d[listing + d[listing]] = number
    s[club + at.BENCH + squad] += 1
    s[RECORDS + number * RECORD + at.STATUS] |= 1 << squad


def carry_in(s: Ints, d: Ints, x: Ints, person: int, whose: int, record: int, day: int) -> None:
    recover(x, person, day)
    for counter in range(x[workload.LASTING]):
        slot = d[x[x[workload.ORDERS_AT] + COUNTER_SLOTS] + 3 * counter + whose]
        if slot:
            s[record + slot] = x[person + workload.CARRIED + counter]


def carry_out(s: Ints, d: Ints, x: Ints, person: int, whose: int, record: int) -> None:
    for counter in range(x[workload.LASTING]):
        slot = d[x[x[workload.ORDERS_AT] + COUNTER_SLOTS] + 3 * counter + whose]
        if slot:
            x[person + workload.CARRIED + counter] = s[record + slot]


def go_home(
    s: Ints, d: Ints, b: Ints, x: Ints, card: int, first: int, end: int, starter: int, day: int
) -> None:
    """Of a man who had two numbers, as a batter and as a pitcher, the pitcher's counters last."""
    on_hand = x[x[workload.ORDERS_AT] + ON_HAND]
    if starter:
        appear(d, b, x, starter, workload.PITCHING, day, True)
    for number in range(first, end):
        status = s[RECORDS + number * RECORD + at.STATUS]
        if not status & at.ON_BENCH and (status != at.IN_BULLPEN or x[card + CARD_PITCHERS_BAT]):
            appear(d, b, x, number, workload.BATTING, day, number < first + x[card + CARD_BATTERS])
        if not status & (at.ON_BENCH | at.IN_BULLPEN):
            appear(d, b, x, number, workload.PITCHING, day, False)
    if x[workload.LASTING]:
        for number in range(first, end):
            if number != starter:
                carry_out(s, d, x, x[on_hand + number], 0, RECORDS + number * RECORD)
        if starter:
            carry_out(s, d, x, x[on_hand + starter], 0, RECORDS + starter * RECORD)
        whose = 1 if s[at.OFFENSE + at.LEADOFF] == first else 2
        carry_out(s, d, x, x[card + CARD_TEAM], whose, 0)


def appear(d: Ints, b: Ints, x: Ints, number: int, job: int, day: int, started: bool) -> None:
    """His turns in this game are what his line has gained since it was last seen."""
    orders, pitching = x[workload.ORDERS_AT], job // workload.JOB
    person, line = x[x[orders + ON_HAND] + number], d[RATINGS + number * ROW + pitching]
    his = x[person + workload.CARRIED + x[workload.LASTING] + HIS_NUMBER]
    counts = x[orders + APPEARANCES] + (2 * his + pitching) * APPEARANCE
    turns = total(b, line + 1, KINDS_OF_TURN - 1) - b[counts + TURNS_SEEN]
    if turns or started:
        b[counts + TURNS_SEEN] += turns
        b[counts + GAMES_PLAYED] += 1
        b[counts + GAMES_STARTED] += started
        worked(x, person, job, day, turns, started)
