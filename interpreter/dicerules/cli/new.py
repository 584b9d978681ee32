"""`dicerules new`"""

from __future__ import annotations

import json
import re
import shlex
from contextlib import suppress
from pathlib import Path

import click

from dicerules import limits
from dicerules.cli.output import say
from dicerules.diagnostics import Problems, RulesError, UsageError
from dicerules.loading.editor_schema import editor_schema
from dicerules.loading.files import BUNDLED, YAML_SUFFIXES, Files
from dicerules.loading.loader import load_recipe
from dicerules.loading.writing import seen_from, write_safely
from dicerules.loading.yaml.document import Scalar, as_scalar
from dicerules.loading.yaml.reader import read_yaml
from dicerules.rules.ruleset import Recipe
from dicerules.text import is_control, spoken

STARTER = Path(__file__).with_suffix(".yaml")
SCHEMA = "dicerules.schema.json"
_FOR_EDITORS = "# yaml-language-server: $schema="


@click.command("new", short_help="Write a rule file to start from.")
@click.argument("file")
@click.option("--from", "game", metavar="GAME", help="Start from a copy of this game or overlay.")
def command(file: str, game: str | None) -> None:
    """Write a short rule file that plays at once. It never overwrites a file.

    If dicerules.schema.json is not beside FILE, it writes that too. With it, an editor that knows
    yaml-language-server completes and explains the keys.

    \b
    Examples:
      dicerules new my_game.yaml
      dicerules new my_game.yaml --from marshall
    """
    path = Path(file)
    if path.suffix.lower() not in YAML_SUFFIXES or any(map(is_control, file)):
        raise UsageError(f'"{file}" is not a name for a rule file. Use one like my_game.yaml.')
    text = _copy(str(STARTER) if game is None else game, path)
    try:
        write_safely(path, f"{_FOR_EDITORS}{SCHEMA}\n{text}")
    except RulesError as error:
        (found,) = error.diagnostics
        if found.code == "file-exists":
            raise UsageError(
                f'"{file}" exists, and is left as it is. Choose another name.'
            ) from None
        raise UsageError(f"{file}: {found.message}. {found.help}") from None
    with suppress(RulesError):  # the game does not need it
        write_safely(path.with_name(SCHEMA), editor_schema())
    steps = (f"  dicerules {verb} {shlex.quote(file)}" for verb in ("validate", "run", "analyze"))
    say("\n".join((f"Wrote {file}. Change it in any text editor, and try:", *steps)))


def _copy(game: str, path: Path) -> str:
    """The game's text, named after `path`, and finding the files that it mentions from there."""
    load_recipe(Recipe(rules=game), try_overlay=True)  # a broken game is reported, not copied
    files = Files()
    source = files.open(game)
    document = read_yaml(source, Problems())
    changes: list[tuple[Scalar, str]] = []
    if (title := document.scalar("name")) and not title.blank:
        changes.append((title, spoken(path.stem).strip().title()[: limits.NAME_LENGTH] or "Game"))
    mentions = (*document.items("extends"), *document.mapping("overlay").items("try_on"))
    for mention in map(as_scalar, mentions):
        found = files.open(mention.name(), mention.at).name
        bundled = found.startswith(BUNDLED)
        moved = Path(found).stem if bundled else seen_from(path.parent, found)
        changes.append((mention, moved))
    text = source.text
    for old, new in sorted(changes, key=lambda change: -change[0].at.start):
        spelt = new if re.fullmatch(r"\w[\w ./]*", new) else json.dumps(new, ensure_ascii=False)
        text = text[: old.at.start] + spelt + text[old.at.start + len(old.at.text.rstrip()) :]
    return re.sub(rf"(?m)^{re.escape(_FOR_EDITORS)}.*\n", "", text)
