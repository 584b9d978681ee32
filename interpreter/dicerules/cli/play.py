"""`dicerules play`"""

from __future__ import annotations

import shlex
from dataclasses import replace
from typing import Any

import click

from dicerules.cli.options import (
    Managers,
    load_game,
    manager_options,
    paired,
    seed_option,
    setup_options,
)
from dicerules.cli.output import INTERRUPTED, say, show, show_problems
from dicerules.cli.saving import free_name, open_saved, require_name_of_a_save
from dicerules.cli.terminal_game import QUIT, TerminalGame, ask, object_to
from dicerules.diagnostics import RulesError, UsageError
from dicerules.loading.loader import load_recipe
from dicerules.manager.choosers import chooser
from dicerules.play import saves
from dicerules.play.game import start
from dicerules.play.saves import Saved
from dicerules.play.seeds import new_seed
from dicerules.play.session import Session
from dicerules.render.game.diamond import roster_text
from dicerules.render.game.managers import who_manages
from dicerules.rules.lineups import with_pitcher_batting
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import SIDES, Side
from dicerules.rules.teams import Team


@click.command("play", short_help="Play a game in the terminal, a throw at a time.")
@click.argument("rules")
@click.option("--computer", type=click.Choice(SIDES), help="The computer plays this side.")
@click.option("--real-dice", is_flag=True, help="You throw all the dice, and type their faces.")
@seed_option
@click.option("--save", metavar="FILE", help="Save in this new file. By default, one is picked.")
@setup_options
@manager_options
def command(
    rules: str,
    setup: dict[str, Any],
    managers: Managers,
    computer: Side | None,
    real_dice: bool,
    seed: int | None,
    save: str | None,
) -> None:
    """Play a game a throw at a time: two people, or one against the computer. Enter rolls, and
    "help" lists the rest. The game is saved after every throw.

    RULES is a rule file, the name of a bundled game, or a saved game to resume.

    \b
    Examples:
      dicerules play marshall --away-name Ada --home-name Ben
      dicerules play double_play --computer home
      dicerules play pitch_by_pitch --computer home --home-manager best
      dicerules play pitch_by_pitch --real-dice --save sunday.game.json
      dicerules play sunday.game.json
    """
    if real_dice and seed is not None:
        raise UsageError("Give --seed or --real-dice, not both.")
    if save != rules:
        require_name_of_a_save(save)
    try:
        if source := open_saved(rules, setup):
            saved = saves.loads(source)
        else:
            saved = Saved(
                start(_with_orders(load_game(rules, setup, managers), computer)), new_seed()
            )
        if real_dice or seed is not None:
            saved = saved._replace(seed=seed, spare_seed=None)
        if computer:
            saved = saved._replace(computer=(computer,))
        saved = saved._replace(managers=paired(managers, saved.managers))
        if "best" in managers.values() and saved.game.rules.choices:
            _solve_ahead(saved)
        if source and save in (None, rules):
            file = _SaveFile(saved, rules, source.text)
        else:
            path = free_name(saved.game.rules) if save is None else save
            file = _SaveFile(saved, path, saves.write(saved, path))
        try:
            notice = who_manages(saved.game.rules, saved.managers)
            notice.append(f"Saving to {file.path} after every throw.")
            session = Session(saved, chooser(saved.managers, saved.best))
            TerminalGame(session, file.keep).play("\n".join(notice))
        finally:
            file.say_where()
    except EOFError:
        say("No game was started.")
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


def _solve_ahead(saved: Saved) -> None:
    """So that a game which is too large is refused before it begins."""
    from dicerules.manager.managers import managers_of

    managers_of(saved.game, saved.best)


class _SaveFile:
    """`written` is the text of the file at `path`, which only this game may replace."""

    def __init__(self, saved: Saved, path: str, written: str) -> None:
        self.saved = saved
        self.path = path
        self.written = written

    def keep(self, saved: Saved) -> None:
        """If the file can no longer be written, the game goes on in a new one."""
        if saved == self.saved:
            return
        try:
            self.written = saves.write(saved, self.path, over=self.written)
        except RulesError as error:
            show_problems(error.diagnostics)
            self.path, self.written = free_name(saved.game.rules), ""
            self.written = saves.write(saved, self.path)
            say(f"Saving to {self.path} from now on.")
        self.saved = saved

    def say_where(self) -> None:
        how = "replay it: dicerules run" if self.saved.game.finished else "go on: dicerules play"
        if self.written:
            say(f"\nThe game is saved. To {how} {shlex.quote(self.path)}")


def _with_orders(rules: Rules, computer: Side | None) -> Rules:
    """Each person is asked for an order, unless a flag gave it or the batters are all alike."""
    orders = list(rules.recipe.orders)
    for number, (side, team) in enumerate(zip(SIDES, rules.sides, strict=True)):
        if team.batters_differ and side != computer and orders[number] is None:
            orders[number] = _ask_order(rules, team)
    if tuple(orders) == rules.recipe.orders:
        return rules
    return load_recipe(replace(rules.recipe, orders=tuple(orders)))


def _ask_order(rules: Rules, team: Team) -> str | None:
    show(*roster_text(rules, team), "", error=True)
    if team.pitchers and not rules.game.designated_hitter:
        batting = with_pitcher_batting(team, rules.attributes).lineup
        order = ", ".join(player.name for player in batting)
        say(f"There is no designated hitter, so as it stands they bat: {order}.")
    while order := ask(
        f"{team.name}, type a batting order (Enter keeps {team.spell(team.lineup)})"
    ):
        try:
            team.in_order(order)
        except UsageError as error:
            if order.casefold() in QUIT:
                raise EOFError from None
            object_to(error)
        else:
            return order
    return None
