"""What baseball's own rules ask of a rule file. The engine makes one from each program."""

from collections.abc import Callable
from dataclasses import dataclass

from dicerules.baseball.host import Host
from dicerules.baseball.state import GameState, Phase

NO_LIMIT_ON_OUTS = -1


def _nothing(*_: object) -> int:
    return 0


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleFile:
    """A *label* is a place in its effects from which to go on. 0 is the end of an effect."""

    outs_in_a_half: int
    next_phase: tuple[Phase, ...]  # from each phase, the first that has anything to do
    has_after_batter: bool
    fielders_pitch: bool  # whether a man of the batting order may be sent to the mound
    walk_off: bool
    max_runs: int  # in a half-inning, or 0 for no limit
    has_points: bool
    first_last_inning: int  # before which nothing can end the game
    has_labels: bool = True  # whether any effect goes on at one
    narrated: bool = True  # whether anybody is told of the moves, and so needs their order
    keeps_sheets: bool = False  # whether each game that is run gets a `GameSheet`

    begin: Callable[[GameState, Host], int] = _nothing  # runs the phase's effect. It gives a label
    resume: Callable[[GameState, Host, int], int] = _nothing  # likewise from a label
    keep_tallies: Callable[[GameState], object] = _nothing  # the box score's, that it reads
    points: Callable[[GameState], int] = _nothing  # what the inning is worth to the side at bat
    ending: Callable[[GameState], int] = _nothing  # the first rule under `ends` that holds, from 1

    # These put its counters back to their start.
    forget_turn: Callable[[GameState], object] = _nothing
    forget_batter: Callable[[GameState], object] = _nothing
    forget_half: Callable[[GameState], object] = _nothing
    forget_inning: Callable[[GameState], object] = _nothing
