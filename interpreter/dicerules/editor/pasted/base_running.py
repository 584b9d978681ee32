"""Guesses from a rulebook's prose how the runners move. A person confirms each guess."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from dicerules.editor.running import HOME, OUT, Running, forced, in_order
from dicerules.editor.usual import named_in, recognise
from dicerules.language.tree import BASES
from dicerules.text import fold

_SPELT = {"1st": "first", "2nd": "second", "3rd": "third", "→": "to", "->": "to", "n't": " not"}
_COUNTS = {"a": 1, "one": 1, "1": 1, "two": 2, "2": 2, "three": 3, "3": 3}
_BASE = f"(?:{'|'.join(BASES)})"
_RUNNERS = r"(?:\b(?:base ?)?runners?\b|\bm[ae]n\b|\bevery(?:one|body)\b|\bothers\b)"
_MOVE = r"(?:advanc|mov)(?:es?|ing)"

_BULLET = re.compile(r"\s*[-•*·] ")
_CLAUSE = re.compile(
    rf"[.;!]|(?:,|,? and|,? but|,? while) (?=(?:(?:the|an?|any|all|other) )*{_RUNNERS}"
    rf"|(?:the )?batter|(?:on )?an? |{_BASE} (?:to|scores)|from {_BASE})"
)
_CUE = re.compile(
    r"(?:^\W*(?:an?|all|any|other)|\b(?:on|after)(?: an?| any| all)?) ((?:\w+ ?){1,3})"
)
_EXCEPT = re.compile(r"\b(?:except|other than|unless|as on|like|same as)\b.*")
_WHO = re.compile(
    rf"(?:{_RUNNERS} (?:on|at)|\bfrom) ({_BASE}(?: base)?(?:(?:,| and| or) {_BASE}(?: base)?)*)"
    rf"|^\W*({_BASE})(?= to | scores)"
)
_FORCED = re.compile(r"\b(?:if|when|where|unless|only|are) forced\b(?! out)|\bforced runners?\b")
_LEAD = re.compile(r"\blead(?:ing)? (?:two |2 )?runner|\b(?:closest|nearest)\b")
_PUT_OUT = re.compile(r"\b(?:out|retired|removed|erased)\b")
_HOLDS = re.compile(
    rf"\b(?:holds?|stays?|remains?|freeze)\b|\b(?:not|cannot|never) {_MOVE}"
    rf"|\bno(?:body| one| runners?)? (?:{_MOVE}|advancement)"
)
_BY_BASES = re.compile(
    rf"\b({'|'.join(_COUNTS)})[ -]bases?\b|{_MOVE} (?:up )?(one|two|three|[123])\b"
)
_SCORES = re.compile(r"(?<!not )\bscor(?:es?|ing)\b|\bhome\b(?! run| team| side)")
_CLEARED = re.compile(r"\bclear(?:s|ing)? the bases|\bbases[ -](?:are )?clear")


class Passage(NamedTuple):
    clause: str  # in small letters
    line: str  # as it was pasted


def passages_in(lines: Iterable[str], labels: Collection[str]) -> dict[str, list[Passage]]:
    """What is said of each play, by its usual name or by one of the chart's own folded `labels`.

    A clause is about the plays that it names, or else those of the heading above it.
    """
    found = defaultdict[str, list[Passage]](list)
    heading: list[str] = []
    for line in lines:
        text = re.sub(r"^[\W_]*(?:[0-9]+[.)] )?", "", line).replace("**", "")
        head, *rest = re.split(r":| - |\t| \| | = |\. | ?(?=\()", text, maxsplit=1)
        body = "".join(rest)
        if plays := _heading(head, labels):
            listed, _, beyond = body.partition(")")
            if body.startswith("(") and plays == ["out"]:
                plays, body = [*plays, *named_in(listed)], beyond
            heading = plays
        else:
            body = text
            if not _BULLET.match(line) and not re.search(r"(?i)runner|batter|base|score", text):
                heading = []
        for subjects, clause in _by_subject(body, heading):
            for subject in subjects:
                found[subject].append(Passage(clause, line))
        if plays and len(body.split()) > 2 and line.endswith("."):
            heading = []  # it has had its say
    return found


def _heading(head: str, labels: Collection[str]) -> list[str]:
    if (whole := fold(head.strip(" .:*"))) in labels and not recognise(head):
        return [whole]
    pieces = [piece.strip() for piece in re.split(r"(?i)[,/&]| and | or ", head) if piece.strip()]
    plays = [
        recognise(piece) or recognise(re.sub(r"(?i)^all |^other |s$", "", piece))
        for piece in pieces
    ]
    return [play.name for play in plays if play] if all(plays) else []


def _by_subject(text: str, heading: list[str]) -> Iterator[tuple[list[str], str]]:
    subjects = heading
    for sentence in re.split(r"(?<=[.!]) ", text):
        own = clauses(sentence)
        named = [_subjects(clause, has_heading=bool(heading)) for clause in own]
        subjects = heading or next(filter(None, named), subjects)
        for clause, plays in zip(own, named, strict=True):
            yield (subjects := plays or subjects), clause


def _subjects(clause: str, *, has_heading: bool) -> list[str]:
    """A play under a heading needs a cue. So does an out, which as often befalls a runner."""
    clause = _EXCEPT.sub("", clause)
    cued = [play for cue in _CUE.findall(clause) for play in named_in(cue)[:1]]
    named = [] if has_heading else [play for play in named_in(clause) if play != "out"]
    return [*dict.fromkeys(named + cued)]


def clauses(text: str) -> list[str]:
    text = re.sub("|".join(_SPELT), lambda found: _SPELT[found[0]], text.lower())
    return [clause.strip() for clause in _CLAUSE.split(text) if clause.strip()]


def speaks_of_running(line: str) -> bool:
    return running_in(clauses(line), Running((1, 2, 3, HOME))) is not None


def speaks_of_runners(clause: str) -> bool:
    return bool(re.search(_RUNNERS, clause))


def running_in(said: Sequence[str], usual: Running) -> Running | None:
    """None if the clauses move nobody. Of two that disagree, the first counts."""
    batter = usual.ends[0]
    if batter in (1, OUT) and any(map(_FORCED.search, said)):
        return forced(batter)
    named: dict[int, int] = {}
    bases, lead_outs = None, 0
    for clause in said:
        if who := _WHO.search(clause):
            for base in re.findall(_BASE, who[1] or who[2]):
                start = BASES.index(base) + 1
                if (end := _end(clause.replace(who[0], " "), start)) is not None:
                    named.setdefault(start, end)
        elif _LEAD.search(clause):
            if _PUT_OUT.search(clause):
                lead_outs = lead_outs or 1 + bool(re.search(r"\b(?:two|2)\b(?! outs?)", clause))
        elif bases is None:
            bases = _bases_for_all(clause)
    if bases is None and (not (named or lead_outs) or usual.only_forced):
        return None
    if bases is None and batter == OUT:
        bases = 0
    outs_are_named = lead_outs or OUT in named.values()
    ends = [batter]
    for start in (1, 2, 3):
        stands = bases is None or (usual.ends[start] == OUT and not outs_are_named)
        ends.append(named.get(start, usual.ends[start] if stands else start + (bases or 0)))
    return in_order(ends)._replace(lead_outs=lead_outs or usual.lead_outs * (not outs_are_named))


def _end(clause: str, start: int) -> int | None:
    """Where the runner who is spoken of ends up."""
    if re.search(
        rf"\b(?:is|are|also|both|thrown|forced) (?:\w+ )?{_PUT_OUT.pattern}|^\W*out\b", clause
    ):
        return OUT
    if _HOLDS.search(clause):
        return start
    if base := re.search(rf"\b(?:to|takes?|at|reach(?:es)?) ({_BASE})", clause):
        return BASES.index(base[1]) + 1
    if _SCORES.search(clause):
        return HOME
    if count := _BY_BASES.search(clause):
        return start + _COUNTS[count[1] or count[2]]
    return start + 1 if re.search(_MOVE, clause) else None


def _bases_for_all(clause: str) -> int | None:
    of_runners = re.search(_RUNNERS, clause)
    if "batter" in clause and not of_runners:
        return None
    if _HOLDS.search(clause):
        return 0
    if count := _BY_BASES.search(clause):
        return _COUNTS[count[1] or count[2]]
    if _CLEARED.search(clause) or (of_runners and _SCORES.search(clause)):
        return 3
    is_plain = re.search(rf"{_RUNNERS} (?:all |each )?{_MOVE}(?: up)?(?:\W*$| on )", clause)
    return 1 if is_plain else None
