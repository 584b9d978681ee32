"""A game in progress, for a terminal: the diamond, what is asked, and a running commentary."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from dicerules.engine.questions import Decision, Throw
from dicerules.language.tree import BASES
from dicerules.play.box import box_score
from dicerules.play.game import Game, history, in_the_open, state_of, whose
from dicerules.play.situations import ordinal
from dicerules.render.game.numbers import numbers
from dicerules.render.game.questions import advice, calls, counts, options
from dicerules.render.game.result import box_text, line_score_text, story_text
from dicerules.render.game.story import Heading, Narrator, Paragraph, PlayText, sentence
from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.players import roster
from dicerules.render.rulebook.words import throw_or_draw, throw_words
from dicerules.render.terminal import TextTable
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import HALVES, SIDES
from dicerules.rules.teams import Team


class Commentary:
    """The play-by-play in instalments. No phrase is said twice."""

    def __init__(self, game: Game) -> None:
        self.game = in_the_open(game)
        self.narrator = Narrator(game.rules)
        self.story = list(self.narrator.tell(game.events))
        self.said = len(self.narrator.phrases)  # of the paragraph that is under way

    def recap(self) -> Iterator[RenderableType]:
        """The half-inning that was under way when the commentary began."""
        start = max(n for n, paragraph in enumerate(self.story) if isinstance(paragraph, Heading))
        return story_text(self.game.rules, [*self.story[start:], *self.narrator.pending()])

    def up_to(self, game: Game) -> Iterator[RenderableType]:
        game = in_the_open(game)
        events = (event for moment in history(game, self.game) for event in moment.new_events)
        told: list[Paragraph] = list(self.narrator.tell(events))
        batter = state_of(game).field.offense.order[0].name
        told += [play_text._replace(batter=batter) for play_text in self.narrator.pending()]
        for number, play_text in enumerate(told):
            if isinstance(play_text, PlayText):
                told[number] = play_text._replace(phrases=play_text.phrases[self.said :])
                self.said = max(self.said - len(play_text.phrases), 0)
        self.game, self.said = game, len(self.narrator.phrases)
        return story_text(game.rules, (p for p in told if isinstance(p, Heading) or p.phrases))


def title_text(game: Game, seed: int | None) -> Iterator[RenderableType]:
    away, home = game.rules.sides
    yield Text(game.rules.name, "bold")
    yield Text(f"{away.name} at {home.name}, {'real dice' if seed is None else f'seed {seed}'}")


@dataclass(frozen=True)
class Diamond:
    """The bases, with the situation in words beside them."""

    bases: tuple[bool, ...]
    heading: str
    people: str
    counters: str

    @classmethod
    def of(cls, game: Game) -> Diamond:
        rules, (field, board) = game.rules, state_of(game)
        half = f"{HALVES[board.side]} of the {ordinal(board.inning)}, {field.outs or 'nobody'} out"
        score = ", ".join(f"{t.name} {n}" for t, n in zip(rules.sides, game.score, strict=True))
        if rules.game.points:
            score = f"Points: {score}. Runs this inning: {board.runs[0]}-{board.runs[1]}"
        facing = "".join(f" against {pitcher.name}" for pitcher in field.defense.pitchers[:1])
        people = [f"{field.offense.order[0].name} batting{facing}"]
        people += [f"{on.name} on {at}" for at, on in zip(BASES, field.bases, strict=True) if on]
        counters = ", ".join(
            f"{one.label} {one.value}" + (f" ({one.owner})" if one.owner else "")
            for one in counts(game)
        )
        return cls(
            tuple(map(bool, field.bases)),
            f"{sentence(half)} {score}.",
            f"{', '.join(people)}.",
            counters and sentence(counters),
        )

    def __rich__(self) -> Table:
        first, second, third = (("[x]", "bold yellow") if on else "[ ]" for on in self.bases)
        words = Text.assemble((self.heading, "bold"), f"\n{self.people}\n{self.counters}".rstrip())
        picture = Table.grid(padding=(0, 0, 0, 4))
        picture.add_column(width=11, no_wrap=True)
        picture.add_column(overflow="fold")
        picture.add_row(
            Text.assemble("     ", second, "\n  ", third, "   ", first, "\n      ^"), words
        )
        return picture


def options_text(game: Game) -> Iterator[RenderableType]:
    assert game.question
    yield Text(sentence(game.question.label), "bold")
    yield from numbers_text(game)
    listed = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    listed.add_column(justify="right", no_wrap=True)
    listed.add_column(overflow="fold")
    for number, option in enumerate(options(game), 1):
        ratings = option.ratings and f" ({option.ratings})"
        listed.add_row(str(number), Text.assemble(option.label, (ratings, "dim")))
    yield listed


def numbers_text(game: Game) -> Iterator[RenderableType]:
    return (Padding(Text(line), (0, 0, 0, 2), expand=False) for line in numbers(game))


def calls_text(moments: Sequence[Game]) -> Iterator[RenderableType]:
    """Each side's calls, as they are typed, beside their numbers."""
    for side, its in groupby(sorted(moments, key=whose), whose):
        yield Text(f"{moments[0].rules.sides[SIDES.index(side)].name} may type:")
        listed = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
        listed.add_column(overflow="fold")
        listed.add_column(overflow="fold")
        for moment in its:
            labels = ", ".join(call.label.lower() for call in calls(moment))
            listed.add_row(Text(labels, "bold"), Text("; ".join(numbers(moment)), "dim"))
        yield listed


def prompt(game: Game, *, rolls: bool, best: bool = False) -> str:
    """Whether the program `rolls` dice of its own, and whether Enter asks the `best` manager."""
    name, question = game.rules.sides[SIDES.index(whose(game))].name, game.question
    if isinstance(question, Throw):
        dice = throw_words(question)
        how = "Enter rolls" if rolls else "type the face" + ("s" if len(question.dice) > 1 else "")
        if (verb := throw_or_draw(question.pools)) == "draw":
            how = "Enter draws" if rolls else "type what you drew"
        what = f' on "{question.label}"' if question.table.rows else ""
        return f"{name} to {verb} {dice}{what} ({how})"
    if isinstance(question, Decision):
        how = " in secret" if question.choice.secret else ""
        return f"{name} to choose{how} (Enter: {'the best option' if best else advice(game)})"
    return 'Enter for the box score, or "undo"'


def score_text(game: Game) -> Iterator[RenderableType]:
    box = box_score(game)
    yield from ("", *line_score_text(game, box), *box_text(game.rules, box))


def roster_text(rules: Rules, team: Team) -> Iterator[RenderableType]:
    yield from ("", Text(team.name, "bold"))
    for number, sheet in enumerate(roster(team, English(rules))):
        if number > 0:
            yield ""
        yield TextTable(sheet.headings, sheet.rows)
