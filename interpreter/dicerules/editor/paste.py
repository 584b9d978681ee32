"""Makes a game of pasted charts or a rulebook: it reads what it can, and asks about the rest."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import cycle, islice
from typing import NamedTuple

from dicerules.diagnostics import UsageError, listing
from dicerules.editor.pasted import base_running, prose
from dicerules.editor.pasted.cells import PastedCell, PasteError
from dicerules.editor.pasted.charts import Pasted, find_charts
from dicerules.editor.pasted.guesses import RunningGuess, running_guesses
from dicerules.editor.pasted.layouts import PastedChart
from dicerules.editor.pasted.rolls import best_fit, results_of
from dicerules.editor.starts import CARD, DICE, OWN_CHART, GameLength, NewChart, NewGame
from dicerules.editor.usual import Meaning, free_name, guess, own_outcome, recognise, stem_of, usual
from dicerules.language.dice import ReadAs, Reading
from dicerules.rules.tables import show
from dicerules.text import fold

_MOST_FOOTNOTES = 6  # more lines than this are a rulebook


class Question(NamedTuple):
    words: str  # as pasted
    guess: str | None


class FoundChart(NamedTuple):
    key: str  # what an answer calls it
    title: str
    dice: str  # a key of DICE


class Confirmed(NamedTuple):
    running: Mapping[str, str]  # for each guess's result, one of its ways
    length: GameLength

    def meanings(
        self, guesses: Mapping[str, RunningGuess], usual: Mapping[str, Meaning]
    ) -> dict[str, Meaning] | None:
        """None unless each guess has its answer."""
        picked = dict(usual)
        for key, one in guesses.items():
            if (way := self.running.get(one.result, "")) not in one.ways:
                return None
            picked[key] = picked[key]._replace(do=way)
        return picked


class Understood(NamedTuple):
    notes: list[str]
    questions: list[Question]
    charts: list[FoundChart]
    first: str  # the key of the chart on which each turn starts, or OWN_CHART
    running: list[RunningGuess]  # to be confirmed, with `length`, if prose came with the chart
    length: prose.LengthGuess | None
    text: str | None  # the game, once every question has its answer


class _Chart(NamedTuple):
    name: str
    dice: str
    pasted: PastedChart
    results: dict[Reading, PastedCell]


def read_paste(
    text: str,
    dice: Mapping[str, str] | None = None,
    like: Mapping[str, str] | None = None,
    *,
    first: str = "",
    unused: Collection[str] = (),
    confirmed: Confirmed | None = None,
) -> Understood:
    """`like` gives, for each question's words, a usual result or the chart that they lead to.
    `dice` go by a chart's key, and are worked out for any chart that they leave out.

    Raises `PasteError`, which names the cell, or `UsageError` if there is no chart at all.
    """
    pasted = find_charts(text)
    found = {f"chart {n}": chart for n, chart in enumerate(pasted.charts, 1)}
    used = {key: chart for key, chart in found.items() if key not in unused} or found
    if first not in used and not (first == OWN_CHART and len(used) > 1):
        first = _likeliest_start(used)
    charts = _read(used, first, dice or {})
    questions, meanings, leads = _answered(charts, like or {})
    for ending in [usual()[one.ends_in] for one in meanings.values() if one.ends_in]:
        if ending not in meanings.values():
            meanings[ending.name] = ending  # runners move when a count ends, too
    guesses = running_guesses(pasted, meanings)
    length = prose.length_in(pasted.before + pasted.after)
    must_confirm = _has_prose(pasted) or any(one.said for one in guesses.values())
    game = None
    if all(fold(words) in meanings | leads for words, _ in questions):
        if not must_confirm:
            game = _game(pasted, charts, first, meanings, leads)
        elif confirmed and (picked := confirmed.meanings(guesses, meanings)):
            game = _game(pasted, charts, first, picked, leads)._replace(length=confirmed.length)
    listed = [
        FoundChart(
            key,
            one.title or key.capitalize(),
            charts[key].dice if key in charts else best_fit(one).dice,
        )
        for key, one in found.items()
    ]
    return Understood(
        [*_notes(pasted, listed, charts, OWN_CHART in (first, *leads.values()))],
        questions,
        listed,
        first,
        [*{one.result: one for one in guesses.values()}.values()] if must_confirm else [],
        length if must_confirm else None,
        game.text() if game else None,
    )


def _likeliest_start(charts: Mapping[str, PastedChart]) -> str:
    pitches = [key for key, chart in charts.items() if _is_a_pitchers(chart)]
    if len(charts) > 1 and not pitches and all(map(_is_a_batters, charts.values())):
        return OWN_CHART
    return pitches[0] if pitches else max(charts, key=lambda key: len(charts[key].rows))


def _is_a_pitchers(chart: PastedChart) -> bool:
    return "pitch" in chart.title.lower() and not _is_a_batters(chart)


def _is_a_batters(chart: PastedChart) -> bool:
    return bool(re.search(r"(?i)hitter|batter|slugger", chart.title))


def _read(
    pasted: Mapping[str, PastedChart], first: str, dice: Mapping[str, str]
) -> dict[str, _Chart]:
    """The one on which each turn starts comes first."""
    charts: dict[str, _Chart] = {}
    for key in sorted(pasted, key=lambda key: key != first):
        chart, taken = pasted[key], [one.name for one in charts.values()]
        name = free_name(chart.title or key, "chart", taken) if len(pasted) > 1 else "at_bat"
        thrown = dice.get(key) or best_fit(chart).dice
        try:
            charts[key] = _Chart(name, thrown, chart, results_of(chart, DICE[thrown]))
        except PasteError as error:
            error.dice = (key, thrown)
            raise
    return charts


def _answered(
    charts: Mapping[str, _Chart], like: Mapping[str, str]
) -> tuple[list[Question], dict[str, Meaning], dict[str, str]]:
    """The questions; and by their folded words, the results and the leads that are known."""
    spellings: dict[str, str] = {}
    for chart in charts.values():
        for cell in chart.results.values():
            spellings.setdefault(fold(cell.text), cell.text)
    has_strikes = usual()["strike"] in map(recognise, spellings.values())
    questions, meanings, leads = [], dict[str, Meaning](), {}
    for key, words in spellings.items():
        if meaning := recognise(words):
            meanings[key] = meaning
            continue
        likely = _likeliest_lead(words, charts) or guess(words)
        questions.append(
            Question(words, likely if has_strikes or likely != "foul_strike" else None)
        )
        answer = like.get(words, "")
        if len(charts) > 1 and answer in (*charts, OWN_CHART):
            leads[key] = answer
        elif answer in usual():
            meanings[key] = own_outcome(words, answer, [one.name for one in meanings.values()])
    return questions, meanings, leads


def _likeliest_lead(words: str, charts: Mapping[str, _Chart]) -> str | None:
    others = {key: chart.pasted for key, chart in [*charts.items()][1:]}
    for key, chart in others.items():
        subject = re.sub(r"_(?:chart|table|die|roll)$", "", stem_of(chart.title))
        if subject and f"_{subject}_" in f"_{stem_of(words)}_":
            return key
    if others and re.search(r"(?i)good pitch|in play|^swings?$|^contact$|batter rolls", words):
        return OWN_CHART if sum(map(_is_a_batters, others.values())) > 1 else next(iter(others))
    return None


def _has_prose(pasted: Pasted) -> bool:
    """Titles do not count."""
    titles = {chart.title for chart in pasted.charts}
    lines = [line.words for line in (*pasted.before[1:], *pasted.after)]
    lines += [line.words for line in pasted.before[:1] if not prose.title_in([line])]
    return any(len(line.split()) > 2 and line.strip("#*: ") not in titles for line in lines)


def _footnotes(pasted: Pasted) -> list[str]:
    """The rulebook says how the runners really move, so it repeats no other word on that."""
    titles = {chart.title for chart in pasted.charts}
    last = max(row.result.line for row in pasted.charts[-1].rows)
    lines = prose.unwrapped(
        line for line in pasted.after if line.number > last and line.words not in titles
    )
    if len(lines) > _MOST_FOOTNOTES:
        return []
    return [line for line in lines if not base_running.speaks_of_running(line)]


def _game(
    pasted: Pasted,
    charts: Mapping[str, _Chart],
    first: str,
    meanings: Mapping[str, Meaning],
    leads: Mapping[str, str],
) -> NewGame:
    """If anything leads to the batter's own chart, the charts that nothing leads to are those."""
    rolls = {key: f"roll {chart.name}" for key, chart in charts.items()}
    rolls[OWN_CHART] = f"roll batter.{CARD}"
    cells = {key: one.name for key, one in meanings.items()} | {
        key: rolls[to] for key, to in leads.items()
    }
    made = {
        key: NewChart(
            chart.name,
            DICE[chart.dice],
            {roll: cells[fold(cell.text)] for roll, cell in chart.results.items()},
            chart.pasted.title if len(charts) > 1 else "",
            by_defense=len(charts) > 1 and _is_a_pitchers(chart.pasted),
        )
        for key, chart in charts.items()
    }
    reached, batters = {first, *leads.values()}, []
    if OWN_CHART in reached and not (batters := [made[key] for key in made if key not in reached]):
        raise UsageError("No chart is left over to be a batter's own. Pick a chart by its name.")
    title = prose.title_in(pasted.before)
    if len(charts) > 1 and title in (chart.title for chart in pasted.charts):
        title = ""
    return NewGame(
        title or "My game",
        [*made.values()],
        [*dict.fromkeys(meanings.values())],
        turn=rolls[first] if len(charts) > 1 else "",
        lineup=[*islice(cycle(batters), max(9, len(batters)))],
        notes=_footnotes(pasted),
    )


def _notes(
    pasted: Pasted, listed: list[FoundChart], charts: Mapping[str, _Chart], has_batters: bool
) -> Iterator[str]:
    if len(listed) > 1:
        yield f"These are {len(listed)} charts: {listing(one.title for one in listed)}."
    for key, chart in charts.items():
        dice, where = (
            DICE[chart.dice],
            f" on {chart.pasted.title or key}" if len(charts) > 1 else "",
        )
        if missing := [show(roll) for roll in dice.rolls if roll not in chart.results]:
            rolls = listing(missing, "or", 8)
            yield f"No result was given for {rolls}{where}. You can add that next."
        if chart.pasted.by_face and dice.read is ReadAs.ORDERED:
            yield f"The die down the side is read first{where}."
    if has_batters:
        yield "The kinds of batter will bat in turn. Set their order next, under Batters."
    if _footnotes(pasted):
        yield "The notes beneath the chart will be printed, but the game does not act on them."
    elif _has_prose(pasted):
        yield "The prose is not kept. Your rulebook will be written from the game itself."
    if texts := [f'"{cell.text:.60}"' for one in charts.values() for cell in one.pasted.left_out]:
        yield f"Left out, as neither a roll nor its result: {listing(texts, most=4)}."
