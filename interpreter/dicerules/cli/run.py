"""`dicerules run`"""

from __future__ import annotations

import sys
from typing import Any

import click
from rich.text import Text

from dicerules.api import play
from dicerules.cli.options import (
    Managers,
    format_option,
    load_game,
    manager_options,
    paired,
    seed_option,
    setup_options,
)
from dicerules.cli.output import say, show, show_json
from dicerules.cli.saving import open_saved, require_name_of_a_save
from dicerules.diagnostics import Span, UsageError, plural
from dicerules.loading import files
from dicerules.manager.choosers import chooser
from dicerules.play import saves
from dicerules.play.game import Game, PlayError, history, start
from dicerules.play.saves import Saved
from dicerules.play.scripts import follow, words_in
from dicerules.play.seeds import draw, new_seed, seeded
from dicerules.render.game.managers import who_manages
from dicerules.render.game.result import game_json, game_text, story_text
from dicerules.render.game.story import narrate
from dicerules.rules.ruleset import Rules


@click.command("run", short_help="Play one game through, and show the play-by-play.")
@click.argument("rules")
@seed_option
@click.option("--rolls", metavar="FILE", help="Faces and choices in order; - for standard input.")
@setup_options
@manager_options
@click.option("--save", metavar="FILE", help="Save the game in a new file, to replay or resume.")
@click.option("--quiet", "-q", is_flag=True, help="Show only the result and the line score.")
@format_option("text", "json")
def command(
    rules: str,
    setup: dict[str, Any],
    managers: Managers,
    seed: int | None,
    rolls: str | None,
    save: str | None,
    quiet: bool,
    form: str,
) -> None:
    """Play one game through: play-by-play, line score and box score.

    RULES is a rule file, the name of a bundled game, or a saved game to replay.

    \b
    Examples:
      dicerules run rulesets/double_play.yaml
      dicerules run marshall --seed 7 --set walk_off=true --with mercy_rule
      dicerules run double_play --home-order R-O-O-O-O-O-B-B-B
      echo 3-2 6-6 1-5 | dicerules run marshall --rolls -
      dicerules run marshall --save opener.game.json
      dicerules run opener.game.json
    """
    if rolls is not None and seed is not None:
        raise UsageError("Give --seed or --rolls, not both.")
    require_name_of_a_save(save)
    if source := open_saved(rules, setup | managers):
        if rolls is not None or seed is not None:
            raise UsageError(
                'A saved game has its own dice. To go on with it, use "dicerules play".'
            )
        saved = saves.loads(source)
        seed = saved.seed if _all_from_the_seed(saved) else None
    else:
        saved = _played(
            load_game(rules, setup, managers),
            seed,
            rolls,
            managers,
            story=form == "text" and not quiet,
        )
        seed = saved.seed
    if form == "json":
        show_json(game_json(saved.game, seed))
    else:
        show(game_text(saved.game, seed, quiet=quiet))
        show(*map(Text, who_manages(saved.game.rules, saved.managers)))
    if save is not None:
        saves.write(saved, save)
        say(f"Saved in {save}.")


def _played(
    rules: Rules, seed: int | None, rolls: str | None, managers: Managers, *, story: bool
) -> Saved:
    if rolls is None and seed is None:
        seed = new_seed()
    try:
        if rolls is None:
            return Saved(play(rules, seed=seed, **managers), seed, (), paired(managers))
        return Saved(_follow_file(rules, rolls, managers), seed, (), paired(managers))
    except PlayError as error:
        if seed is not None:
            say(f"The seed was {seed}.")
        elif story:
            show(*story_text(rules, narrate(rules, error.game.events)), "")
        raise


def _follow_file(rules: Rules, path: str, managers: Managers) -> Game:
    source = files.read("<stdin>", sys.stdin.buffer) if path == "-" else files.read_path(path)
    script = words_in(source.text, Span(source, 0, len(source.text)))
    game, unused = follow(start(rules), script, chooser(paired(managers)))
    if unused:
        why = "the game is over" if game.finished else "the last throw needs more dice"
        say(f"{unused[0].at}: {plural(len(unused), 'roll')} not used, because {why}.")
    return game


def _all_from_the_seed(saved: Saved) -> bool:
    """A seed is shown only if it gives the game, which it does not once a person has had a say."""
    random = seeded(saved.seed or 0)
    asked = ((now.previous and now.previous.question, now.answer) for now in history(saved.game))
    return all(draw(question, random) == answer for question, answer in asked if question)
