"""From totals to means, each with the half-width of its 95% confidence interval."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import astuple
from math import sqrt
from typing import TYPE_CHECKING

from dicerules.baseball.scorebook import Scorebook
from dicerules.engine.match import Match
from dicerules.rules.situation import SIDES
from dicerules.scoring.lines import Line, line_of, pitching_line_of, results_of
from dicerules.scoring.summary import NamedLine, SideSummary

if TYPE_CHECKING:  # it imports NumPy, which a season does without
    from dicerules.simulation.totals import Totals

_Z = 1.959964


def margin_of_share(share: float, trials: float) -> float:
    """To the farther end of Wilson's interval, so that it is not 0 for what has yet to happen."""
    weight = _Z**2 / trials
    spread = sqrt(weight * share * (1 - share) + weight**2 / 4)
    return (weight * abs(0.5 - share) + spread) / (1 + weight)


def margin_of_mean(counts: Mapping[int, float]) -> float | None:
    """`counts` says how often each value came up. One value alone shows nothing of the spread."""
    if (trials := sum(counts.values())) < 2:
        return None
    mean = sum(value * count for value, count in counts.items()) / trials
    variance = sum((value - mean) ** 2 * count for value, count in counts.items()) / (trials - 1)
    unseen = margin_of_share(0, trials)  # a few alike do not show that all would be
    return max(_student(trials - 1) * sqrt(variance / trials), unseen)


def margin_of_slugging(at_bats: Mapping[int, float]) -> float:
    """`at_bats` says how many gave each number of bases, which is from 0 to 4.

    As in Agresti and Coull's interval for a chance, about two made-up trials are added at each
    extreme. So a few outs do not look certain, and the interval stays within what is possible.
    """
    mean = sum(bases * count for bases, count in at_bats.items()) / sum(at_bats.values())
    padded = [*at_bats.items(), (0, _Z**2 / 2), (4, _Z**2 / 2)]
    trials = sum(count for _, count in padded)
    centre = sum(bases * count for bases, count in padded) / trials
    spread = _Z * sqrt(sum((bases - centre) ** 2 * count for bases, count in padded)) / trials
    return max(min(centre + spread, 4) - mean, mean - max(centre - spread, 0))


def _student(freedom: float) -> float:
    """The 97.5% point of Student's t: from tables for 1 and 2, then by Fisher's series."""
    if freedom < 3:
        return 12.7062 if freedom < 2 else 4.3027
    return _Z + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3


def margins_of_line(line: Line) -> dict[str, float]:
    """Of a line of totals. Each turn at bat is taken as a trial of its own."""
    if line.avg is None or line.obp is None:
        return {}
    extra = {2: line.doubles, 3: line.triples, 4: line.home_runs}
    bases = {0: line.at_bats - line.hits, 1: line.hits - sum(extra.values()), **extra}
    return _known(
        avg=margin_of_share(line.avg, line.at_bats),
        obp=margin_of_share(line.obp, line.plate_appearances - line.sacrifice_bunts),
        slg=margin_of_slugging(bases),
    )


def side_summary(
    match: Match, totals: Totals, book: Scorebook, side: int, *, followed: bool
) -> SideSummary:
    """A book that has not `followed` each runner has no earned runs or decisions."""
    team, games, numbers = match.teams[side], totals.games, match.numbers[side]
    runs = {
        scored: count for (whose, scored), count in sorted(totals.runs.items()) if whose == side
    }
    win = totals.counts[SIDES[side]] / games

    def named(name: str, line: Line) -> NamedLine:
        means = type(line)(*(figure / games for figure in astuple(line)))
        return NamedLine(name, means, margins_of_line(line))

    batting = {player: line_of(book.lines[n].batting) for player, n in numbers.items()}
    whole, own = named(team.name, sum(batting.values(), Line())), book.teams[side]
    played = (p for p, line in batting.items() if p in team.lineup or line != Line())
    results = results_of(book.lines[number].batting for number in numbers.values())
    read = pitching_line_of if followed else line_of
    allowed = ((p.name, read(book.lines[numbers[p]].pitching)) for p in team.pitchers)
    return SideSummary(
        name=team.name,
        win=win,
        runs=sum(scored * count for scored, count in runs.items()) / games,
        run_distribution=tuple(runs.get(scored, 0) / games for scored in range(max(runs) + 1)),
        batting=whole.line,
        batters=tuple(named(player.name, batting[player]) for player in played),
        pitchers=tuple(named(*row) for row in allowed),
        outcomes={name: own.outcomes[n] / games for n, name in enumerate(match.rules.outcomes)},
        results={kind: count / games for kind, count in results.items()},
        throws=own.throws / games,
        margins=_known(
            win=margin_of_share(win, games),
            runs=margin_of_mean(runs),
            shutout=margin_of_share(runs.get(0, 0) / games, games),
            **whole.margins,
        ),
    )


def _known(**margins: float | None) -> dict[str, float]:
    return {name: margin for name, margin in margins.items() if margin is not None}
