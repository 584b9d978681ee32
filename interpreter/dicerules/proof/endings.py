"""Whether plate appearances, half-innings and games end, if the default manager takes over.

The walk is finite. So if the dice can bring an end from every place, whatever the scoreboard
answers, then sooner or later they do.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import inf

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Span, listing
from dicerules.engine.board import Board
from dicerules.play.game import endless
from dicerules.program import ops
from dicerules.program.intervals import NO, YES, Bounds
from dicerules.proof.boards import BoardRange
from dicerules.proof.state_graph import Link, StateGraph
from dicerules.proof.walk import Walk
from dicerules.proof.witnesses import Trap

_HUGE = (limits.NUMBER**2, inf)
_MOST_RUNS = 30  # that a side may be forced to score in a half-inning, for a proof to be tried


def halves_end(walk: StateGraph) -> bool:
    """Under a cap, each run brings the end nearer."""
    capped = _scoring(walk) if walk.boards.survey.rules.game.max_runs else []
    return len(walk.leading_to(walk.over, capped, surely=True)) == len(walk.ways)


def games_end(walk: StateGraph) -> bool:
    """Given that half-innings do: some inning is the last, or a side can always pull away."""
    boards = walk.boards
    if boards.inning[1] < inf or boards._replace(inning=_HUGE).ends() == YES:
        return True
    return _a_rout_ends_it(boards) and any(_can_pull_away(walk, side) for side in (0, 1))


def _a_rout_ends_it(boards: BoardRange) -> bool:
    any_score = boards.score[0]
    winner = _HUGE if any_score[0] == 0 else any_score
    routs = (((winner, any_score), _HUGE), ((any_score, winner), (-inf, -_HUGE[0])))
    return all(
        boards._replace(inning=_HUGE, score=score, away_lead=lead).ends() == YES
        for score, lead in routs
    )


def _can_pull_away(walk: StateGraph, side: int) -> bool:
    """Whether the dice can hold the other side down, inning after inning, while this one gains."""
    ours, theirs = walk.late_starts(side), walk.late_starts(1 - side)
    scoring = _scoring(walk)

    def gain(runs: Bounds, against: Bounds) -> float:
        board = walk.boards._replace(
            inning=_HUGE, runs=(against, runs) if side else (runs, against)
        )
        return board.points(side)[0] - board.points(1 - side)[1]

    held = [walk.leading_to(walk.over, (), _scoreless, surely=True)]  # to each number of runs
    while not theirs <= held[-1]:
        if len(held) > _MOST_RUNS:
            return False
        wins = [k for k in scoring if k.runs <= len(held) and k.target in held[-k.runs]]
        held.append(walk.leading_to(walk.over, wins, _scoreless, surely=True))
    if gain((len(held), inf), (0, len(held) - 1)) <= 0:
        return False
    if len(held) == 1:  # then it can afford to wait some innings for its run
        wins = [link for link in scoring if walk.bats(side, link.source)]
        return gain(NO, NO) >= 0 and ours <= walk.leading_to((), wins, _scoreless, surely=True)

    def in_the_half(link: Link) -> bool:
        return not link.runs and link.source not in walk.over

    more: list[set[int]] = []  # the places that can score more than each number of runs
    for _ in held:
        wins = [k for k in scoring if k.runs > len(more) or k.target in more[-k.runs]]
        more.append(walk.leading_to((), wins, in_the_half, surely=True))
    return ours <= more[-1]


def traps(walk: Walk) -> Iterator[Trap]:
    """The places from which play cannot end, whatever the scoreboard answers."""
    everywhere = set(range(len(walk.places)))
    doomed = everywhere - walk.leading_to(walk.over | walk.unknown)
    barren = everywhere - walk.leading_to(walk.unknown, _scoring(walk))
    stuck = doomed - walk.leading_to((), (link for link in walk.links if link.batted))
    circles: defaultdict[Diagnostic, set[int]] = defaultdict(set)
    for circle in _circles(walk, doomed):
        circles[_blame(walk, circle, circle <= stuck)] |= circle
    for found, circle in circles.items():
        elsewhere = walk.leading_to(set().union(*circles.values()) - circle)
        places = (stuck if circle <= stuck else doomed) - elsewhere
        yield Trap(found, partial(_in_endless_half, walk, places, barren))
    yield from _endless_games(walk, barren - walk.leading_to(doomed))


def _circles(walk: Walk, doomed: set[int]) -> Iterator[set[int]]:
    """Each set of places that all lead to one another, and nowhere else."""
    following: defaultdict[int, list[int]] = defaultdict(list)
    for link in walk.links:
        following[link.source].append(link.target)
    left = set(doomed)

    def is_left(link: Link) -> bool:
        return link.source in left

    for place in sorted(doomed, reverse=True):
        while place in left:
            ahead, seen = [place], {place}
            for one in ahead:
                ahead += (fresh := set(following[one]) - seen)
                seen |= fresh
            behind = walk.leading_to([place], (), is_left)
            left -= behind
            if seen <= behind:
                yield seen


def _blame(walk: Walk, circle: set[int], stuck: bool) -> Diagnostic:
    rules = walk.graph.rules
    if stuck:
        found = endless(rules, "plate appearance", "the batter can never leave the plate")
    else:
        found = endless(rules, "half-inning", "its last out can never come")
    if not (stuck or rules.game.outs):
        mend = 'With "outs: unlimited", a half needs "max_runs" or "end half".'
        return replace(found, at=rules.game.at, mend=mend)
    choices = {one.choice for one in _asked(walk, circle) if isinstance(one, ops.Ask)}
    secret = (choice for choice in rules.choices.values() if choice.secret and choice in choices)
    at, mend = _at_fault(walk, circle), found.mend
    if guesses := [choice for choice in secret if not choice.default.statements]:
        names = listing(f'"{choice.name}"' for choice in guesses)
        at = guesses[0].at
        mend = (
            f'With no "default", the first option of {names} is taken every time. Write '
            '"default: roll TABLE", with a table whose cells name the options.'
        )
    elif choices:
        mend += " If that takes a choice, let its default make it."
    return replace(found, at=at, mend=mend)


def _at_fault(walk: Walk, places: set[int]) -> Span:
    """The last of the tables that are thrown there, or else of the defaults that decide."""
    asked = _asked(walk, places)
    tables = [question.chart.table.at for question in asked if isinstance(question, ops.ThrowDice)]
    policies = [question.choice.default.at for question in asked if isinstance(question, ops.Ask)]
    spans = tables or policies or [walk.graph.rules.turn.at]
    return max(spans, key=lambda at: (at.source.name, at.start))


def _asked(walk: Walk, places: set[int]) -> set[ops.ThrowDice | ops.Ask]:
    fields = (walk.graph.fields[walk.places[place].node[0]] for place in places)
    return {field.waiting for field in fields if field.waiting}


def _in_endless_half(
    walk: Walk, places: set[int], barren: set[int], board: Board, now: list[int | None]
) -> bool:
    """A walk-off can end a half-inning that no out could."""
    rules = walk.graph.rules
    return now[0] in places and (
        not (board.side and rules.game.walk_off)
        or now[0] in barren
        or walk.boards.inning_is(board.inning).ends() == NO
    )


def _endless_games(walk: Walk, barren: set[int]) -> Iterator[Trap]:
    rules = walk.graph.rules
    if walk.boards.ends() == NO:
        found = endless(rules, "game", 'no rule under "ends:" can ever hold')
        at = next(iter(rules.game.ends.values())).at
        yield Trap(replace(found, at=at, mend="Give one that can."), lambda *_: True)
    elif all(any(walk.bats(side, place) for place in barren) for side in (0, 1)):
        found = endless(rules, "game", "neither side can score, so a tie is never broken")
        mend = 'Let a row score a run, or end a tie under "game: ends:".'
        found = replace(found, at=_at_fault(walk, barren), mend=mend)
        yield Trap(found, partial(_in_endless_game, walk, barren))


def _in_endless_game(walk: Walk, barren: set[int], board: Board, now: list[int | None]) -> bool:
    if not barren.issuperset(now):
        return False
    inning = board.inning
    while board.inning == inning and not board.ended:
        board = walk.graph.boards.scorekeeper.close(board)
    away, home = board.score
    score, lead = ((away, away), (home, home)), (away - home,) * 2
    later = BoardRange(walk.graph.survey, (board.inning, inf), 1, score, lead, (NO, NO))
    return not board.ended and later.points(0) == later.points(1) == later.ends() == NO


def _scoring(walk: StateGraph) -> list[Link]:
    return [link for link in walk.links if link.runs]


def _scoreless(link: Link) -> bool:
    return not link.runs
