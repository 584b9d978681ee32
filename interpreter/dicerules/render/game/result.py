"""One game, for a terminal and as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.segment import Segment
from rich.text import Text

from dicerules.engine.events import Played
from dicerules.play.box import BoxScore, PlayerLine, box_score
from dicerules.play.game import Game, in_the_open
from dicerules.play.scripts import answers, spell
from dicerules.render.game import box as grids
from dicerules.render.game.story import Heading, Paragraph, Phrase, PlayText, narrate
from dicerules.render.terminal import TextTable, folded, respelt
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import SIDES
from dicerules.scoring.lines import Line

_STYLES = {"dice": "dim", "pick": "", "call": "", "hit": "bold green", "move": "", "score": "bold"}
_LEAST_STORY = 24  # columns, for what happened
_STATUS_WIDTH = len("1 out  1st 2nd")


def game_text(game: Game, seed: int | None, *, quiet: bool) -> Group:
    rules, box = game.rules, box_score(game)
    match = f"{rules.sides[0].name} at {rules.sides[1].name}"
    parts: list[RenderableType] = [Text(rules.name, "bold")]
    parts.append(Text(match if seed is None else f"{match}, seed {seed}"))
    if not quiet:
        parts += story_text(rules, narrate(rules, game.events))
    parts += ["", Text(grids.verdict(game), "bold"), "", *line_score_text(game, box)]
    if not quiet:
        parts += box_text(rules, box)
    return Group(*parts)


def story_text(rules: Rules, story: Iterable[Paragraph]) -> Iterator[RenderableType]:
    names = [player.name for team in rules.sides for player in (*team.lineup, *team.bench)]
    name_width = min(max(map(cell_len, names)), 16)
    for paragraph in story:
        if isinstance(paragraph, Heading):
            yield from ("", Text(paragraph.text, "bold cyan"))
        else:
            yield _PassageText(paragraph, name_width)


@dataclass
class _PassageText:
    """The batter, what happened, and how things stand: side by side, where there is room."""

    play_text: PlayText
    name_width: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        def fitted(phrases: Iterable[Phrase], width: int) -> list[Text]:
            legible = (Phrase(kind, respelt(text, options.encoding)) for kind, text in phrases)
            return [
                part for line in _lines(legible, width) for part in folded(line, width, console)
            ]

        batter, phrases, play = self.play_text
        name, status = Phrase("call", batter), Phrase("dice", _status(play))
        room = options.max_width - self.name_width - _STATUS_WIDTH - 6
        if room >= _LEAST_STORY:
            columns = [(self.name_width, [name]), (room, [*phrases]), (_STATUS_WIDTH, [status])]
        else:
            run_on = [name._replace(text=batter and f"{batter}:"), *phrases, status]
            columns = [(options.max_width - 2, [phrase for phrase in run_on if phrase.text])]
        for cells in zip_longest(*(fitted(said, w) for w, said in columns), fillvalue=Text()):
            for (width, _), cell in zip(columns, cells, strict=True):
                yield Segment("  ")
                yield from cell.render(console)
                yield Segment(" " * (width - cell.cell_len))
            yield Segment.line()


def _lines(phrases: Iterable[Phrase], width: int) -> Iterator[Text]:
    """Wraps between phrases, so that a name stays with what he did."""
    line = Text()
    for kind, text in phrases:
        if line and line.cell_len + 1 + cell_len(text) > width:
            yield line
            line = Text()
        line.append(" " if line else "").append(text, _STYLES[kind])
    yield line


def _status(play: Played | None) -> str:
    if play is None:
        return ""
    on = [base for base, runner in zip(("1st", "2nd", "3rd"), play.bases, strict=True) if runner]
    bases = "" if play.ends_half else "loaded" if all(play.bases) else " ".join(on)
    return f"{play.outs} out".ljust(6) + f" {bases}"


def line_score_text(game: Game, box: BoxScore) -> Iterator[RenderableType]:
    yield TextTable(*grids.line_score(game, box))


def box_text(rules: Rules, box: BoxScore) -> Iterator[RenderableType]:
    for team in box:
        yield from ("", TextTable(*grids.batting(team, box)), Text(grids.remarks(team)))
    for team in box:
        if team.pitching:
            yield from ("", TextTable(*grids.pitching(team, rules)))


def game_json(game: Game, seed: int | None) -> dict[str, Any]:
    def lines(rows: Iterable[PlayerLine[Line]]) -> list[dict[str, Any]]:
        return [{"name": p.name, "substitute": sub, **line.as_dict()} for p, line, sub in rows]

    sides = {
        side: {
            "name": team.name,
            "score": team.score,
            "runs": team.total.runs,
            "hits": team.total.hits,
            "errors": team.errors,
            "innings": list(team.innings),
            "placed_runners": team.placed_runners,
            "total": team.total.as_dict(),
            "batting": [
                row | {"positions": positions}
                for row, positions in zip(lines(team.batting), team.positions, strict=True)
            ],
            "pitching": lines(team.pitching),
        }
        for side, team in zip(SIDES, box_score(game), strict=True)
    }
    about = {
        "game": game.rules.name,
        "seed": seed,
        "finished": game.finished,
        "winner": game.winner,
    }
    return about | sides | {"rolls": spell(answers(in_the_open(game)))}
