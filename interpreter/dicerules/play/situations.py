"""From a situation as people give it to a state, and back into words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from dicerules.baseball.runners import set_bases
from dicerules.baseball.state import BATTER, NOBODY, Phase
from dicerules.compiler.records import memory_of
from dicerules.diagnostics import UsageError, listing, suggest
from dicerules.engine.board import Board
from dicerules.engine.field import Field
from dicerules.engine.state import State, without_board
from dicerules.engine.stepper import stepper_of
from dicerules.language.tree import BASES, Per, Role
from dicerules.rules.ruleset import Rules, number_kept
from dicerules.rules.situation import HALVES, Situation
from dicerules.rules.teams import Player
from dicerules.text import fold, spoken, whole_number


def state_at(rules: Rules, given: Situation) -> State:
    """Hooks that the situation is already past do not run."""
    if given.half not in HALVES:
        raise UsageError(f'"{given.half}" is not a half of an inning.', "Use top or bottom.")
    if given.inning < 1 or given.outs < 0 or min(*given.score, *given.inning_runs) < 0:
        raise UsageError("Innings count from 1, and outs and runs from 0.")
    if given.outs >= (rules.game.outs or given.outs + 1):
        raise UsageError(f"With {given.outs} out the half-inning is over.", "Give fewer.")
    side, stepper = HALVES.index(given.half), stepper_of(rules)
    match, board = stepper.match, Board(given.inning, side, given.score, given.inning_runs)
    game, lineup, numbers = match.opening(side), match.teams[side].lineup, match.numbers[side]
    cells = memory_of(game)
    up = 0 if given.batter is None else lineup.index(find(given.batter, lineup, "batter"))
    game.offense.up = game.standing[BATTER] = numbers[lineup[up]]
    if given.pitcher is not None:
        staff = match.teams[1 - side].pitchers
        for reliever in staff[1 : staff.index(find(given.pitcher, staff, "pitcher")) + 1]:
            stepper.relieve(cells, match.numbers[1 - side][reliever])
    game.outs, bases = given.outs, _runners(given.bases, lineup, lineup[up:] + lineup[:up])
    set_bases(game, *(numbers[runner] if runner else NOBODY for runner in bases))

    field, spans = Field(match, tuple(cells)), set()
    for name, value in given.counters.items():
        slot, place = field.counter_at(*counter_key(rules, field, name))
        cells[place] = number_kept(name, value, rules.words_of(name))
        spans.add(slot.per)
    phase = Phase.BEFORE_HALF
    if spans & {Per.TURN, Per.PLATE_APPEARANCE}:
        phase = Phase.TURN
    elif given.outs or any(bases) or given.inning_runs[side] or Per.HALF_INNING in spans:
        phase = Phase.BEFORE_BATTER
    game.phase = Phase.OVER if 0 in stepper.scorekeeper.limit(board) else stepper.first_phase(phase)
    return State(Field(match, without_board(cells)), board)


def find(name: str, players: Sequence[Player], what: str) -> Player:
    """By name, by kind, or by place in the list."""
    named = [player for player in players if player.answers_to(name)]
    if not named and 1 <= (place := whole_number(name) or 0) <= len(players):
        return players[place - 1]
    if not named:
        mend = suggest(name, (player.name for player in players))
        raise UsageError(f'There is no {what} "{name}".', mend)
    return named[0]


def counter_key(rules: Rules, field: Field, written: str) -> tuple[str, Role | Player | None]:
    """`strikes`, `defense.visits`, `pitcher.tired`, or a tally that the rules read."""
    whose, _, name = fold(written).rpartition(".")
    if name not in rules.counters:
        jobs = ("pitching", "batting") if whose == "pitcher" else ("batting", "pitching")
        read = (tally for job in jobs if (tally := f"{job}.{name}") in field.match.layout.tallies)
        mend = suggest(name, rules.counters)
        if not (name := next(read, "")):
            raise UsageError(f'There is no counter "{written}".', mend)
    owners: Mapping[str, Role | Player | None] = {"": None}
    per = rules.counters[name].per if name in rules.counters else Per.PLAYER
    if per is Per.TEAM:
        owners = {"": Role.OFFENSE, "offense": Role.OFFENSE, "defense": Role.DEFENSE}
    elif per is Per.PLAYER:
        people = (field.batter, *field.bases, field.pitcher)
        roles = zip(("batter", *BASES, "pitcher"), people, strict=True)
        owners = {role: player for role, player in roles if player}
    if whose not in owners:
        spellings = listing((f'"{owner}.{name}"'.replace('".', '"') for owner in owners), "or")
        raise UsageError(f'"{written}" is nobody\'s counter here.', f"Write {spellings}.")
    return name, owners[whose]


def counters_in_play(rules: Rules, field: Field) -> dict[str, int]:
    """The counters of the game, the teams, the batter and the pitcher, as `counter_key` spells
    them. A team's or a player's is left out until it changes."""
    people = {"batter.": field.batter, "pitcher.": field.pitcher}
    owners: dict[Per, dict[str, Role | Player | None]] = {
        Per.TURN: {"": None},
        Per.TEAM: {"offense.": Role.OFFENSE, "defense.": Role.DEFENSE},
        Per.PLAYER: {whose: player for whose, player in people.items() if player},
    }
    values = {
        name: field.counter(name) for name, c in rules.counters.items() if c.per not in owners
    }
    changed = (
        (whose + name, value)
        for name, counter in rules.counters.items()
        for whose, owner in owners.get(counter.per, {}).items()
        if (value := field.counter(name, owner)) != counter.start
    )
    return values | dict(sorted(changed))


def describe(rules: Rules, state: State) -> str:
    """`top of the 3rd, 1 out, runners on first and third, Red batting, strikes 2`"""
    field, board = state
    facts = [f"{HALVES[board.side]} of the {ordinal(board.inning)}"]
    facts += [f"{field.outs or 'nobody'} out", describe_bases(field.bases)]
    facts.append(f"{field.batter.name} batting")
    if board.score != (0, 0):
        facts.append(f"score {board.score[0]}-{board.score[1]}")
    for name, number in counters_in_play(rules, field).items():
        if (words := rules.words_of(name)) or number:
            facts.append(spoken(f"{name} {words[number] if words else number}"))
    return ", ".join(facts)


def describe_bases(bases: Sequence[object]) -> str:
    occupied = [name for name, runner in zip(BASES, bases, strict=True) if runner]
    if len(occupied) in (0, len(BASES)):
        return "bases loaded" if occupied else "bases empty"
    return f"runner{'s' * (len(occupied) - 1)} on {listing(occupied)}"


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _runners(
    given: Sequence[str] | Mapping[str, str], lineup: Sequence[Player], order: Sequence[Player]
) -> tuple[Player | None, ...]:
    """A runner who is not named is one of the last to have batted."""
    for base in given:
        if base not in BASES:
            raise UsageError(f'"{base}" is not a base.', suggest(base, BASES))
    named = given if isinstance(given, Mapping) else {}
    runners: dict[str, Player] = {}
    for base in (base for base in BASES if base in given):
        free = [player for player in reversed(order) if player not in runners.values()] or [
            order[-1]
        ]
        if base in named:
            free = [p for p in free if p.answers_to(named[base])] or [
                find(named[base], lineup, "runner")
            ]
        runners[base] = free[0]
    return tuple(map(runners.get, BASES))
