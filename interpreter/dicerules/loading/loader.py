"""Follows a recipe: the rule file, then overlays, settings, teams and batting orders."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Problems, RulesError, UsageError, in_order, suggest
from dicerules.loading.allow import judged
from dicerules.loading.deck_sheets import fill_in_decks
from dicerules.loading.file_reader import FileReader
from dicerules.loading.files import Files
from dicerules.loading.layers import Layers
from dicerules.loading.rosters.people import take_the_field
from dicerules.loading.rosters.teams import TeamMaker
from dicerules.loading.sections.secrets import with_exchanges
from dicerules.loading.stored import reader_for
from dicerules.loading.yaml.document import Mapping
from dicerules.loading.yaml.reader import read_yaml
from dicerules.rules.ruleset import Recipe, Rules
from dicerules.rules.teams import Selection, Team
from dicerules.text import fold, is_control

Pair: TypeAlias = tuple[str | None, ...]  # for away and home


class _TooMany(Exception):
    pass


class _UpToTheLimit(Problems):
    """Each "did you mean" is a search, so a file that is wrong all through would take minutes."""

    errors = 0

    def append(self, found: Diagnostic) -> None:
        self.errors += found.severity == "error"
        if self.errors > limits.PROBLEMS:
            raise _TooMany
        super().append(found)

    def extend(self, found: Iterable[Diagnostic]) -> None:
        for one in found:
            self.append(one)


@contextmanager
def all_errors(reader: FileReader | None = None) -> Iterator[Problems]:
    """Raises every problem of the block together, if any is an error. Otherwise the warnings that
    are not allowed are left."""
    problems, judge = _UpToTheLimit(), reader.judged if reader else judged
    try:
        yield problems
        problems[:] = judge(problems)
        problems.raise_errors()
    except _TooMany:
        message = (
            f"there are more errors than the limit of {limits.PROBLEMS}, so the rest are not shown"
        )
        last = Diagnostic(in_order(problems)[-1].at, "limit", message, "Mend these first.")
        raise RulesError(*judge(problems), last) from None
    except RulesError as error:
        raise RulesError(*judge((*problems, *error.diagnostics))) from None


@dataclass
class PartlyLoaded:
    """What loading had made when it stopped, for an editor. After an error, `rules` has gaps."""

    document: Mapping | None = None  # of the rule file alone
    merged: Mapping | None = None
    rules: Rules | None = None


def load_recipe(recipe: Recipe, **how: Any) -> Rules:
    """The game between the recipe's two teams. `how` is as for `load_game`."""
    game = load_game(recipe, **how)
    return game.match(recipe.teams, recipe.orders, recipe.names, recipe.pitchers, recipe.selections)


def load_game(
    recipe: Recipe,
    *,
    sealed: bool = False,
    try_overlay: bool = False,
    looked_at: set[str] | None = None,
    may_read: Callable[[str], bool] | None = None,
    so_far: PartlyLoaded | None = None,
) -> LoadedGame:
    """Sealed, it reads only the copies in `recipe.files`, and never the disk.

    With `try_overlay`, a rule file that is an overlay is put on the game that it names for that.
    `looked_at` gathers each path on disk that it looks for, even if loading fails.
    """
    so_far = so_far or PartlyLoaded()
    files = Files(recipe.files, sealed=sealed, looked_at=looked_at, may_read=may_read)
    reader = reader_for(files)
    with all_errors(reader) as problems:
        layers = Layers(files, problems)
        main = so_far.document = layers.read(files.open(recipe.rules))
        if try_overlay and (game := main.mapping("overlay").scalar("try_on")):
            layers.add(layers.read(files.open(game.name(), game.at)))
        layers.add(main)
        overlays = [main.at.source] if "overlay" in main else []
        for name in recipe.overlays:
            overlays.append(files.open(name))
            layers.add_overlay(overlays[-1])
        so_far.merged = layers.merged()
        fill_in_decks(so_far.merged, files, problems)
        rules, maker = reader.builder(so_far.merged, recipe, problems).build(main, overlays)
        so_far.rules = rules
    recipe = replace(recipe, files=files.opened)
    rules = replace(rules, warnings=in_order(problems), recipe=recipe)
    return LoadedGame(rules.with_settings(recipe.settings), maker, files)


class LoadedGame:
    """A game apart from any two teams. It reads each roster once, however often it plays."""

    def __init__(self, rules: Rules, maker: TeamMaker, files: Files) -> None:
        self.rules = rules  # between the file's own teams
        self.files = files
        self.reader = reader_for(files)
        self._maker = maker
        self._teams: dict[str, tuple[Team, list[Diagnostic]]] = {}  # with their warnings

    def team(self, wanted: str) -> Team:
        """One of the rule file's teams, or the team in a roster file."""
        if wanted not in self._teams:
            with all_errors(self.reader) as problems:
                own = self.named(wanted)
                team = take_the_field(own) if own else self._roster(wanted, problems)
                if own:
                    self._check_batting(own, problems)
            self._teams[wanted] = team, problems
        return self._teams[wanted][0]

    def warnings(self, wanted: str) -> list[Diagnostic]:
        """Of a team that has been read."""
        return self._teams[wanted][1]

    def match(
        self,
        teams: Pair = (None, None),
        orders: Pair = (None, None),
        names: Pair = (None, None),
        pitchers: Pair = (None, None),
        selections: tuple[Selection | None, ...] = (None, None),
    ) -> Rules:
        """The arguments are those of a `Recipe`."""
        rules, files = self.rules, dict(self.rules.recipe.files)
        problems = Problems(rules.warnings)
        others = (roster for one in selections if one for _, roster, _ in one.guests)
        for wanted in (wanted for wanted in (*teams, *others) if wanted is not None):
            with problems.gathered():
                source = self.team(wanted).at.source
                problems += self.warnings(wanted)
                if not self.named(wanted):
                    files[source.name] = self.files.copies[source.name]
        problems.raise_errors()
        chosen = {"teams": teams, "orders": orders, "names": names, "pitchers": pitchers}
        recipe = replace(rules.recipe, files=files, selections=selections, **chosen)  # type: ignore[arg-type]
        away, home = self._side(0, recipe), self._side(1, recipe)
        for team, asked in zip((away, home), teams, strict=True):
            if asked is None:
                self._check_batting(team, problems)
        problems.raise_errors()
        if rules.has_secrets and any(one.cards for one in (*away.players, *home.players)):
            with_exchanges(rules.between(away, home), found := Problems())  # a card may read one
            found.raise_errors()
        if away.name == home.name:
            away = replace(away, name=f"{away.name} (away)")
            home = replace(home, name=f"{home.name} (home)")
        return replace(
            rules.between(away, home),
            examples=() if recipe.changes_game else rules.examples,
            warnings=in_order(problems),
            recipe=recipe,
        )

    def _check_batting(self, team: Team, problems: Problems) -> None:
        """Of one of the file's own teams, whose pitchers a setting may have sent to the plate."""
        if self._maker.needs.pitchers_bat:
            maker = self._maker.for_roster(problems)
            for player, use in maker.lacking(team):
                maker.note_lacking(player, use, player.at)

    def _side(self, side: int, recipe: Recipe) -> Team:
        team = self.rules.sides[side]
        if (wanted := recipe.teams[side]) is not None:
            team = self.team(wanted)
        elif (other := self.named(recipe.teams[1 - side])) and other is self.named(team.name):
            team = self.rules.sides[1 - side]  # the usual opponent has changed ends
        if (name := recipe.names[side]) is not None:
            if not 0 < len(name.strip()) <= limits.NAME_LENGTH or any(map(is_control, name)):
                most = limits.NAME_LENGTH
                raise UsageError(f"A team's name is one line of 1 to {most} characters.")
            team = replace(team, name=name.strip())
        if selection := recipe.selections[side]:
            for new_id, roster, his_id in selection.guests:
                team = team.joined_by(self.team(roster), his_id, new_id)
            team = team.selected(selection)
        if (pitcher := recipe.pitchers[side]) is not None:
            team = team.starting(pitcher)
        order = recipe.orders[side]
        return team if order is None or not team.lineup else team.in_order(order)

    def named(self, name: str | None) -> Team | None:
        """One of the rule file's own teams."""
        if name is None:
            return None
        return {**self._titles, **self.rules.teams}.get(fold(name))

    @cached_property
    def _titles(self) -> dict[str, Team]:
        return {fold(team.name): team for team in self.rules.teams.values()}

    def _roster(self, wanted: str, problems: Problems) -> Team:
        rules = self.rules
        if wanted not in self.files.copies and not re.search(r"\.[A-Za-z]+$|/", wanted):
            hint = "Name a roster file. To rename a side, use --away-name or --home-name."
            mend = suggest(wanted, (team.name for team in rules.teams.values())) or hint
            raise UsageError(f'{rules.name} has no team "{wanted}". {mend}')
        batters = min(len(team.lineup) for team in rules.sides)
        source = self.files.open_roster(wanted)
        return self.reader.roster(source, self._maker, batters, problems)


def as_played(recipe: Recipe) -> Recipe:
    """What `run` takes for a loaded recipe. It differs if that is an overlay that was tried."""
    files = Files(recipe.files, sealed=True)
    main = read_yaml(files.open(recipe.rules), Problems())
    if not (game := main.mapping("overlay").scalar("try_on")):
        return recipe
    tried_on = files.open(game.name(), game.at).name
    return replace(recipe, rules=tried_on, overlays=(recipe.rules, *recipe.overlays))
