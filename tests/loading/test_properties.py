"""Any text gives a game or a diagnostic, and never another exception."""

import re
from random import Random

import pytest

from fuzz import targets
from proof.generated import expand

_PIECE = re.compile(r"\w+|\W")
_SLIPS = [
    *"{}[]():,;-+*/=<>!&|#?'\".\\\n\t ",
    "",
    "<<",
    "\n  ",
    "0",
    "00",
    "-1",
    "9" * 30,
    "d0",
    "é",
    "🎉",
]


def mutated(texts, seed):
    """A text with a few of its words and signs changed, or a line dropped, doubled or moved."""
    random = Random(seed)
    text = random.choice(texts)
    for _ in range(random.randint(1, 3)):
        if random.random() < 0.3:
            parts = text.splitlines(keepends=True) or [""]
            new = random.choice(["", random.choice(parts), "  " + random.choice(parts)])
        else:
            parts = _PIECE.findall(text) or [""]
            new = random.choice(random.choice([_SLIPS, _PIECE.findall(text) or [""]]))
        parts[random.randrange(len(parts))] = new
        text = "".join(parts)
    return text


# Each <name> stands for one of its choices. The plain ones come first.
GRAMMAR = {
    "effect": "<plain>|<who> <move>|<who> advance <number>|<counter> <sets> <number>|"
    "<counter> = roll <rolled>|(<effect>; <effect>)|if <test> then <effect>|"
    "if <test> then (<effect>) else <effect>",
    "plain": "single|HOME RUN|out|nothing|7|end half|choose send|roll swing|roll pitch|roll bonus|"
    "roll first.card|place runner on second|replace batter|replace pitcher|replace first",
    "who": "batter|first|second|third|runners|forced runners|lead runner|lead n runners",
    "move": "out|scores|to first|to third|to home",
    "counter": "n|balls|visits|batter.tired|third.tired|pitcher.tired",
    "sets": "=|+=|-=",
    "rolled": "2d6|power_die|bonus|swing|pitcher.stuff",
    "number": "<figure>|<counter>|(<number> <sign> <number>)|<function>(<number>, <number>)|"
    "abs(-<number>)",
    "figure": "0|1|3|1000000000|outs|runners|inning|margin|edge|speed|batter.power|first.power|"
    "lead runner.tired|offense.bench|home.lead|min(runners.power)|fielder(SS).power|"
    "sum(fielders.power)|defense.visits",
    "sign": "+|-|*|/|mod",
    "function": "min|max|ladder",
    "test": "<fact>|<number> <compared> <number>|(<test> <joined> <test>)",
    "fact": "first|third|steals|bottom|bases is loaded|mood is hot|second.bats is L|"
    "batter.traits has fast",
    "compared": "==|!=|<|>=",
    "joined": "and|or|and not",
}


def test_the_texts_that_are_mutated_are_good_to_begin_with():
    assert targets.rule_file(targets.RULE_FILES[0])
    assert all(map(targets.effect, targets.EFFECTS))
    assert targets.roster(targets.ROSTER)


@pytest.mark.parametrize(
    ("target", "texts", "count"),
    [
        (targets.rule_file, targets.RULE_FILES, 50),
        (targets.effect, targets.EFFECTS, 250),
        (targets.roster, [targets.ROSTER], 100),
    ],
    ids=["rule files", "effects", "rosters"],
)
def test_some_mutated_texts_load_and_the_rest_are_refused(target, texts, count):
    assert {target(mutated(texts, seed)) for seed in range(count)} == {True, False}


def test_an_effect_that_follows_the_grammar_loads_and_plays_or_is_faulted():
    for seed in range(50):
        text = expand("<effect>; <effect>", GRAMMAR, Random(seed))
        assert targets.effect(text), text
