"""The public functions. Each imports the proofs or NumPy only if it is called and needs them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from dicerules.diagnostics import RulesError, Source, Span, UsageError
from dicerules.lint.likely_wrong import require_meant
from dicerules.lint.results import Report
from dicerules.loading.kinds import Sort, sort_at
from dicerules.loading.loader import load_recipe
from dicerules.manager.choosers import chooser
from dicerules.play.game import Game, start
from dicerules.play.scripts import follow, words_in
from dicerules.play.seeds import checked_seed, play_out, seeded
from dicerules.rules.managers import Best, Manager
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.rules.situation import SIDES, Side, Situation
from dicerules.scoring.summary import Comparison, Summary
from dicerules.tuning.results import GAMES, WITHIN, Tuning

if TYPE_CHECKING:
    from dicerules.manager.results import Hint, Strategy
    from dicerules.odds.odds import Odds
    from dicerules.odds.results import Analysis, Lineups
    from dicerules.season.chances import PennantRace
    from dicerules.season.model import League
    from dicerules.season.seasons import Season
    from dicerules.simulation.results import Backend, FinalScore, Simulation
    from dicerules.statistics.league_files import LeagueFiles

PathOrName: TypeAlias = str | os.PathLike[str]


def load(
    rules: PathOrName,
    *,
    overlays: PathOrName | Iterable[PathOrName] = (),
    settings: Mapping[str, bool | int | str] | None = None,
    away: PathOrName | None = None,
    home: PathOrName | None = None,
    away_order: str | None = None,
    home_order: str | None = None,
    away_name: str | None = None,
    home_name: str | None = None,
    away_pitcher: str | None = None,
    home_pitcher: str | None = None,
) -> Rules:
    """Load a rule file or a bundled game. The arguments mean what the flags of `run` mean.

    Raises `RulesError` with every problem in the files, or `UsageError` for a wrong argument.
    """
    listed = [overlays] if isinstance(overlays, str | os.PathLike) else overlays
    recipe = Recipe(
        rules=os.fspath(rules),
        overlays=tuple(os.fspath(overlay) for overlay in listed),
        settings={name: str(value) for name, value in (settings or {}).items()},
        teams=tuple(None if team is None else os.fspath(team) for team in (away, home)),
        orders=(away_order, home_order),
        names=(away_name, home_name),
        pitchers=(away_pitcher, home_pitcher),
    )
    return require_meant(load_recipe(recipe))


def play(
    rules: Rules,
    *,
    seed: int | None = None,
    rolls: str | None = None,
    away_manager: Manager = "default",
    home_manager: Manager = "default",
) -> Game:
    """Play a whole game from a seed, or as far as the faces and options in `rolls` go."""
    manager = chooser((away_manager, home_manager))
    if rolls is None:
        return play_out(start(rules), seeded(seed), manager)
    if seed is not None:
        raise UsageError("Give a seed or rolls, not both.")
    script = words_in(rolls, Span(Source("<rolls>", rolls), 0, len(rolls)))
    return follow(start(rules), script, manager)[0]


def validate(rules: Rules | PathOrName, *, quick: bool = False) -> Report:
    """Check a game or a league. Problems in the files are in the report, and are not raised.

    `quick` stops after loading the game and running its examples, and proves nothing.
    """
    from dicerules.lint.quick import quick_check

    if not isinstance(rules, Rules) and sort_at(os.fspath(rules)) is Sort.LEAGUE:
        from dicerules.season.checks import check_league

        return check_league(os.fspath(rules), quick=quick)
    try:
        if not isinstance(rules, Rules):
            rules = load_recipe(Recipe(rules=os.fspath(rules)), try_overlay=True)
    except RulesError as error:
        return Report(error.diagnostics)
    if quick:
        return quick_check(rules)
    from dicerules.lint.report import check

    return check(rules)


def analyze(
    rules: Rules,
    situation: Situation | None = None,
    *,
    away_manager: Manager = "default",
    home_manager: Manager = "default",
) -> Analysis:
    """The exact odds, from the start of a game or from a situation.

    Raises `RulesError` if the game is unsound, or too large to solve.
    """
    if any(Best.of(managers := (away_manager, home_manager))) and rules.choices:
        from dicerules.manager.managers import analysis

        return analysis(rules, managers, situation)
    from dicerules.odds.fractions import with_fractions

    odds = _odds(rules)
    return with_fractions(odds.analysis(situation), odds.graph)


def strategy(rules: Rules) -> Strategy:
    """A strategy card, what it is worth, and how often each option is right.

    Raises `UsageError` for a game with no choices, and `RulesError` for one that is too large.
    """
    from dicerules.manager.card import strategy_for

    return strategy_for(rules)


def hint(game: Game, against: Manager = "best") -> Hint:
    """Each option's chance of winning, for the decision that is waiting, `against` the other
    side's manager. In a game that is too large to solve, they are estimates."""
    from dicerules.manager.hints import hint_for

    return hint_for(game, Best.of((against, against)))


def simulate(
    rules: Rules,
    games: int,
    situation: Situation | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    backend: Backend | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    each_batch: Callable[[Sequence[FinalScore]], None] | None = None,
    away_manager: Manager = "default",
    home_manager: Manager = "default",
) -> Simulation:
    """Play many games, and estimate the odds. The arguments mean what the flags of `simulate` mean.

    `each_batch` is shown how every game ended, in order. Ctrl-C raises `Interrupted`, which holds
    the games so far. Raises `RulesError` for an unsound game, and `WorkerError` for lost work.
    """
    from dicerules.lint.report import require_sound
    from dicerules.simulation.run import Run

    seed = checked_seed(seed)
    how = (jobs, backend, scheduler, progress or _ignore, each_batch)
    run = Run(rules, games, situation, seed, *how, check=partial(require_sound, trials=False))
    if any(best := Best.of(managers := (away_manager, home_manager))) and rules.choices:
        from dicerules.manager.managers import managers_at

        run = replace(run, managers=managers, policy=partial(managers_at, best))
    return run.play()


def lineup(
    rules: Rules,
    side: Side = "away",
    *,
    exhaustive: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Lineups:
    """Rank one side's batting orders. Where there are many, search, unless `exhaustive` is set."""
    from dicerules.odds.lineups import rank_orders

    if side not in SIDES:
        raise UsageError(f'"{side}" is not a side. Use away or home.')
    return rank_orders(_odds(rules), side, exhaustive=exhaustive, progress=progress or _ignore)


def compare(
    first: Rules,
    second: Rules,
    *,
    games: int = 2_000,
    seed: int | None = None,
    away_manager: Manager | tuple[Manager, Manager] = "default",
    home_manager: Manager | tuple[Manager, Manager] = "default",
) -> Comparison:
    """Two games side by side. One that is too large to solve is simulated.

    A side has one manager in both games, or else a pair, with one for each.
    """
    from dicerules.graph.size import TooLarge

    def summary(rules: Rules, away: Manager, home: Manager) -> Summary:
        try:
            return analyze(rules, away_manager=away, home_manager=home)
        except TooLarge:
            return simulate(rules, games, seed=seed, away_manager=away, home_manager=home)

    away, home = (m if isinstance(m, tuple) else (m, m) for m in (away_manager, home_manager))
    return Comparison(*map(summary, (first, second), away, home))


def tune(
    rules: Rules,
    target: int | str | Mapping[str, float] | None = None,
    *,
    output: PathOrName | None = None,
    tables: str | Iterable[str] = (),
    only: str | Iterable[str] = (),
    pins: str | Iterable[str] = (),
    split: int = 0,
    may_drop: bool = False,
    within: float = WITHIN,
    games: int = GAMES,
    seed: int = 1,
    progress: Callable[[int, int], None] | None = None,
    away_manager: Manager = "default",
    home_manager: Manager = "default",
) -> Tuning:
    """The game nearest to a year, to figures, or else to the targets in its file.

    The arguments mean what the flags of `tune` mean, but `within` is a share, not a percentage.
    Ctrl-C raises a `KeyboardInterrupt` that has `so_far`.
    """
    from dicerules.tuning.tuner import Tuner

    path = None if output is None else os.fspath(output)
    picked, named, pinned = (
        [names] if isinstance(names, str) else [*names] for names in (tables, only, pins)
    )
    how = (split, within, games, checked_seed(seed), progress or _ignore)
    managers = (away_manager, home_manager)
    return Tuner(rules, target, path, picked, pinned, *how, managers, may_drop, named).tune()


def rosters(
    rules: Rules | PathOrName,
    folder: PathOrName,
    *,
    year: int | Iterable[int] = (),
    teams: str | Iterable[str] = (),
    stats: PathOrName | Iterable[PathOrName] = (),
    game_log: PathOrName | None = None,
) -> LeagueFiles:
    """Write real teams and their league. The arguments mean what the flags of `rosters` mean."""
    from dicerules.statistics.league_files import league_files

    made = league_files(
        rules.recipe if isinstance(rules, Rules) else Recipe(rules=os.fspath(rules)),
        [year] if isinstance(year, int) else [*year],
        [teams] if isinstance(teams, str) else [*teams],
        [os.fspath(one) for one in ([stats] if isinstance(stats, str | os.PathLike) else stats)],
        os.fspath(folder),
        None if game_log is None else os.fspath(game_log),
    )
    made.write(os.fspath(folder))
    return made


def load_league(league: PathOrName, *, games: int | None = None) -> League:
    """Load a league file or a bundled league. `games` gives each team a season of that length."""
    from dicerules.season.reading import read_league
    from dicerules.season.schedule import with_games

    loaded = read_league(os.fspath(league))
    return loaded if games is None else with_games(loaded, games)


def season(league: League | PathOrName, *, seed: int | None = None) -> Season:
    """Play a season through, with its playoffs."""
    from dicerules.season.playing import play_season
    from dicerules.season.reading import as_league

    return play_season(as_league(league), checked_seed(seed))


def pennant_race(
    league: League | PathOrName,
    times: int,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> PennantRace:
    """Play many seasons. The arguments mean what the flags of `season` mean."""
    from dicerules.season.race import run_race
    from dicerules.season.reading import as_league

    return run_race(
        as_league(league), times, checked_seed(seed), jobs, scheduler, progress or _ignore
    )


def _odds(rules: Rules) -> Odds:
    from dicerules.graph.graph import Graph
    from dicerules.lint.report import require_sound
    from dicerules.odds.odds import Odds

    require_sound(graph := Graph(rules))
    return Odds(rules, graph)


def _ignore(*_: int) -> None:
    pass
