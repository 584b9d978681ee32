"""A game as the page draws it. Every string here is plain text."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import takewhile

from dicerules.engine.questions import Decision, Throw
from dicerules.language.tree import AttributeValue, Role
from dicerules.play.box import box_score
from dicerules.play.calls import passing
from dicerules.play.envelopes import sealed_answers
from dicerules.play.game import Game, history, state_of, whose
from dicerules.play.session import Session
from dicerules.play.situations import describe, ordinal
from dicerules.render.game import box as grids
from dicerules.render.game.numbers import numbers
from dicerules.render.game.questions import ShownOption, calls, counts, handover, options, ratings
from dicerules.render.game.story import Heading, Paragraph, sentence
from dicerules.render.rulebook.charts import PrintedChart, PrintedCharts
from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.words import throw_or_draw, throw_words
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import HALVES, SIDES
from dicerules.rules.tables import Table
from dicerules.service.messages import Json
from dicerules.service.play.commentary import PageCommentary
from dicerules.service.play.dice import thrown, to_throw

_LETTERS_SHOWN = 5  # of a team's name, at the least


def fixtures(rules: Rules) -> Json:
    """What does not change during a game."""
    charts, tables = PrintedCharts(English(rules)), rules.tables.items()
    return {
        "name": rules.name,
        "teams": [team.name for team in rules.sides],
        "short_names": _short_names(rules),
        "outs": rules.game.outs,
        "has_choices": bool(rules.choices),
        "has_calls": any(choice.called for choice in rules.choices.values()),
        "charts": [_chart(name, charts.chart(table)) for name, table in tables if table.rows],
    }


def changes(
    session: Session, commentary: PageCommentary, answers_kept: int = 0, story_kept: int = 0
) -> Json:
    """What to add for a page that has this much of the answers and the story already."""
    story = (*commentary.story[story_kept:], *commentary.pending())
    answers = sealed_answers(session.game, session.answers, (session.seed, session.retaken))
    marks = {"undone": session.undone, "finished_from": session.finished_from}
    return {
        "answers": {"keep": answers_kept, "add": answers[answers_kept:]},
        "marks": marks | ({"retaken": session.retaken} if session.retaken else {}),
        "story": {"keep": story_kept, "add": [_paragraph(one) for one in story]},
        "scene": _scene(commentary) | _asked(session),
    }


def box(game: Game) -> Json:
    score = box_score(game)
    teams = [
        {
            "batting": grids.batting(team, score)._asdict(),
            "pitching": grids.pitching(team, game.rules)._asdict(),
            "remarks": grids.remarks(team),
        }
        for team in score
    ]
    return {"teams": teams}


def _scene(commentary: PageCommentary) -> Json:
    game, rules = commentary.game, commentary.game.rules
    field, board = state = state_of(game)
    throw = next((roll for roll in commentary.rolls if roll.dice), None)
    people = (("At bat", field.offense.order, True), ("Pitching", field.defense.pitchers, False))
    return {
        "finished": game.finished,
        "inning": "Final" if game.finished else f"{HALVES[board.side]} {ordinal(board.inning)}",
        "situation": grids.verdict(game) if game.finished else sentence(describe(rules, state)),
        "side": board.side,
        "score": game.score,
        "line": _line_score(game),
        "outs": field.outs,
        "counters": [count._asdict() for count in counts(game)],
        "bases": [runner and runner.name for runner in field.bases],
        "people": [
            {
                "role": role,
                "name": player.name,
                "facts": ratings(rules, player, batting=batting, fielding=not batting),
            }
            for role, squad, batting in people
            for player in squad[:1]
        ],
        "dice": thrown(rules, throw) if throw else [],
        "lit": [[roll.table, roll.rows] for roll in commentary.rolls if roll.rows],
        "said": commentary.said,
        "moves": [
            {"side": side, "start": move.start, "end": move.end, "stays": not play.ends_half}
            for side, play in commentary.plays[-1:]
            for move in play.moves
        ],
    }


def _asked(session: Session) -> Json:
    """A question's `way` is the answers that lead to it, by which calls are let pass."""

    def about(moment: Game) -> Json:
        way = [one.answer for one in history(moment, since=session.game)]
        # The page always shows the batter's ratings and the pitcher's, beside the field.
        shown = numbers(moment, of_the_matchup=isinstance(moment.question, Decision))
        return {"side": SIDES.index(whose(moment)), "numbers": shown, "way": way}

    moments, ahead, is_pause = session.outlook
    question = None
    if is_pause:
        question = about(moments[-1]) | {"label": "Any call?", "numbers": []}
    elif ahead.question:
        question = about(ahead) | _question(ahead, ahead.question)
    return {"question": question, "calls": [about(one) | _call(one) for one in moments]}


def _call(game: Game) -> Json:
    buttons = [[one.name, one.label, _options(one.players)] for one in calls(game)]
    return {"usual": passing(game), "buttons": buttons}


def _options(shown: Iterable[ShownOption]) -> list[list[str]]:
    return [[one.name, one.label, one.ratings] for one in shown]


def _question(game: Game, question: Throw | Decision) -> Json:
    asked: Json = {"label": sentence(question.label, "")}
    if isinstance(question, Decision):
        cover = {"handover": note} if (note := handover(game)) else {}
        return asked | cover | {"options": _options(options(game))}
    return asked | {
        "table": question.table.name,
        "verb": throw_or_draw(question.pools),
        "needs": throw_words(question),
        "dice": to_throw(question),
        "bounds": _bounds(game, question.table),
    }


def _bounds(game: Game, table: Table) -> dict[str, int]:
    """The number in each row that goes up to one rating of a man on the field, by the row's key."""
    field, bounds = state_of(game).field, {}
    men = dict(zip((Role.FIRST, Role.SECOND, Role.THIRD), field.bases, strict=True))
    men[Role.BATTER] = field.offense.order[0]
    men[Role.PITCHER] = next(iter(field.defense.pitchers), None)
    for row in table.rows.walk() if table.rows else ():
        if isinstance(top := row.up_to, AttributeValue) and (man := men.get(top.owner.role)):
            rating = man.attributes.get(top.name)
            if isinstance(rating, int) and not game.rules.attributes[top.name].decimals:
                bounds[row.key] = rating
    return bounds


def _line_score(game: Game) -> Json:
    line = grids.line_score_of(game, box_score(game))
    return {
        "innings": line.runs,
        "totals": line.totals,
        "now": None if game.finished else state_of(game).board.inning - 1,
    }


def _short_names(rules: Rules) -> list[str]:
    """Names that still differ when a narrow screen shows only their first letters."""
    names = [team.name for team in rules.sides]
    words = [name.split() for name in names]
    shared = len([*takewhile(lambda pair: pair[0] == pair[1], zip(*words, strict=False))])
    for trial in (names, [" ".join(some[shared:]).strip("()") for some in words]):
        away, home = (name[:_LETTERS_SHOWN].casefold() for name in trial)
        if away and home and away != home:
            return [sentence(name, "") for name in trial] if trial != names else names
    return [side.title() for side in SIDES]


def _paragraph(paragraph: Paragraph) -> Json:
    if isinstance(paragraph, Heading):
        return {"heading": paragraph.text}
    return {"batter": paragraph.batter, "phrases": paragraph.phrases}


def _chart(name: str, chart: PrintedChart) -> Json:
    title, how, _, lines, _ = chart
    rows = [{"path": line.path, "keys": line.keys, "text": line.text} for line in lines]
    return {"name": name, "title": title, "how": how, "rows": rows}
