"""For each result of a pasted game, the base running that is put to a person to confirm."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from dicerules.editor.pasted import base_running
from dicerules.editor.pasted.base_running import Passage, running_in
from dicerules.editor.pasted.charts import Pasted
from dicerules.editor.pasted.prose import unwrapped
from dicerules.editor.running import Running, effect_text, in_words, usual_running, ways_like
from dicerules.editor.usual import Meaning, recognise
from dicerules.text import fold, spoken

_QUOTED = 4  # lines, beside a guess
_PLAIN_OUTS = ("strikeout", "ground_out", "fly_out", "pop_out", "line_out", "foul_out")


class RunningGuess(NamedTuple):
    result: str
    ways: dict[str, str]  # effects, each in words. The guess is the first
    said: list[str]  # the lines that speak of it


def running_guesses(pasted: Pasted, meanings: Mapping[str, Meaning]) -> dict[str, RunningGuess]:
    """Both go by the folded words of a cell. A result that moves no runner has no guess."""
    lines = unwrapped(pasted.before + pasted.after)
    passages = base_running.passages_in(lines, meanings)
    guesses: dict[str, RunningGuess] = {}
    by_name: dict[str, RunningGuess] = {}  # "HR" and "Home run" are one result
    for key, meaning in meanings.items():
        label = meaning.label or spoken(meaning.name).capitalize()
        if usual := usual_running(meaning.do):
            spellings = [other for other, same in meanings.items() if same == meaning]
            own = [one for words in spellings for one in _beside(words, pasted, lines)]
            own += passages.get(key, [])
            kinds = [meaning.like, "out"] if meaning.like in _PLAIN_OUTS else [meaning.like]
            found = _guess(label, usual, [own, *(passages.get(kind, []) for kind in kinds)])
            guesses[key] = by_name.setdefault(meaning.name, found)
        elif meaning.says:
            guesses[key] = RunningGuess(label, {meaning.do: meaning.says}, [])
    return guesses


def _guess(label: str, usual: Running, sources: list[list[Passage]]) -> RunningGuess:
    """The first source that moves anyone counts. Words on runners that none can read are quoted."""
    likeliest = usual
    said = [one for source in sources for one in source]
    said = [one for one in said if base_running.speaks_of_runners(one.clause)]
    for source in sources:
        if running := running_in([one.clause for one in source], usual):
            likeliest, said = running, [one for one in source if running_in([one.clause], usual)]
            break
    ways = {effect_text(one): in_words(one) for one in (likeliest, usual, *ways_like(usual))}
    return RunningGuess(label, ways, _quoted(said))


def _quoted(passages: Iterable[Passage]) -> list[str]:
    return [*dict.fromkeys(one.line.lstrip("-•· ") for one in passages)][:_QUOTED]


def _beside(key: str, pasted: Pasted, lines: list[str]) -> Iterator[Passage]:
    """What the chart itself says of a result: in its cell, in the next one, or in its footnote."""
    texts: dict[str, None] = {}
    for chart in pasted.charts:
        for cell in (row.result for row in chart.rows if fold(row.result.text) == key):
            place = (cell.line, cell.column + 1)
            texts |= {one.text: None for one in chart.left_out if (one.line, one.column) == place}
            if not recognise(cell.text):
                texts[cell.text] = None
            if mark := re.search(r"[*†‡]+$", cell.text):
                texts |= {line: None for line in lines if re.findall(r"^[*†‡]+", line) == [mark[0]]}
    for text in texts:
        yield from (Passage(clause, text) for clause in base_running.clauses(text))
