# ruff: noqa: E501  A sentence reads best on one line.
import pytest

from dicerules.language import facts
from dicerules.language.scope import SWITCH
from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.words import prose
from helpers import load_text

GAME = """
options: {{lively: yes, reach: 2}}
counters: {{n: turn, visits: team, tired: player}}
dice: {{red: [1, 1, 2]}}
attributes:
  speed: {{default: 3}}
  hand: {{one_of: [L, R], default: R}}
  traits: {{type: words, default: [fast]}}
players: {{P: {{position: SS, traits: [fast]}}}}
lineup: [P, P, P]
tables:
  swing: {{dice: d6, rows: {{1-6: it}}}}
  size: {{keys: [outs], rows: {{else: 4}}}}
choices: {{shift: {{by: defense, options: {{stay: nothing, move: nothing}}}}}}
outcomes:
  out: batter out
  it: '{}'
"""


def english(effect, **settings):
    rules = load_text(GAME.format(effect), **settings)
    return prose(English(rules).steps(rules.outcomes["it"].effect))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("nothing", "Nothing happens."),
        ("first to third; third scores", "The runner on first goes to third. The runner on third scores."),
        ("forced runners advance 1", "Each forced runner advances 1 base."),
        ("runners advance reach", "Each runner advances 2 bases."),
        ("lead runner advances n", "The lead runner advances as many bases as “n”."),
        ("lead 2 runners out", "The 2 runners nearest home are out."),
        ("defense.visits += 1", "Add 1 to the fielding side's “visits”."),
        ("first.tired -= n", "Take “n” from the “tired” of the runner on first."),
        ("n = roll 2d6 ; out", "Throw two ordinary dice and keep the number as “n”. Play “Out”."),
        ("n = roll red", "Throw the red die and keep the number as “n”."),
        ("n = look up size", "Look up the “Size” chart and keep the number as “n”."),
        ("choose shift", "The fielding side makes the “Shift” choice."),
        ("replace pitcher; end half", "Replace the pitcher with the next reliever. The half-inning ends."),
        ("if first then out else if outs == 1 then n = 1 else n = 2", "If there is a runner on first, play “Out”. Otherwise, if there is 1 out, set “n” to 1. Otherwise, set “n” to 2."),
        ("if first then (n = 1; if third then out) else n = 2", "If there is a runner on first: (Set “n” to 1. If there is a runner on third, play “Out”.) Otherwise, set “n” to 2."),
    ],
)  # fmt: skip
def test_statements(effect, words):
    assert english(effect) == words


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("outs < 2", "there are fewer than 2 outs"),
        ("not outs < 2", "there are at least 2 outs"),
        ("runners == 0", "there are no runners"),
        ("not (first or bottom)", "there is no runner on first and it is the top of the inning"),
        ("n > 1 and (n < 5 or n == 9)", "“n” is more than 1 and (“n” is less than 5 or “n” is 9)"),
        ("bases is loaded", "the bases are loaded"),
        ("bases is first_and_third", "there are runners on first and third only"),
        ("bases is not second", "it is not so that there is a runner on second only"),
        ("batter.hand is L", "the batter's “hand” is “L”"),
        ("batter.hand != pitcher.hand", "the batter's “hand” is not the same as the pitcher's “hand”"),
        ("not batter.traits has fast", "“fast” is not among the batter's “traits”"),
        ("home.lead >= innings", "the home side's lead is at least 9"),
        ("lively and n <= reach + 1", "“n” is at most 3"),
    ],
)  # fmt: skip
def test_conditions(condition, words):
    assert english(f"if {condition} then out") == f"If {words}, play “Out”."


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("n - (n - 1) + 2 * n", "“n” − (“n” − 1) + 2 × “n”"),
        ("(n + 1) * -n", "(“n” + 1) × (minus “n”)"),
        ("n / 2 + n mod 10", "(“n” ÷ 2, rounded down) + (the last digit of “n”)"),
        ("min(n, 3)", "the lowest of “n” and 3"),
        ("sum(fielders.speed)", "the total “speed” of the fielders"),
        ("fielder(SS).speed", "the shortstop's “speed”"),
        ("ladder(n, 5, 6, 7)", "5 at 0 or less, 6 at 1, 7 at 2 or more, going by “n”"),
    ],
)
def test_formulas(formula, words):
    assert english(f"n = {formula}") == f"Set “n” to {words}."


def test_what_an_option_rules_out_is_left_unsaid():
    effect = "if lively and first then first scores; if not lively then out else n = 1"
    assert english(effect, lively="no") == "Play “Out”."
    assert english(effect) == (
        "If there is a runner on first, the runner on first scores. In any case, set “n” to 1."
    )


def test_an_if_after_an_otherwise_is_not_taken_for_part_of_it():
    rules = load_text(
        GAME.format("out").replace("'out'", '"if first then out else n = 1\\nif third then n = 2"')
    )
    assert (
        English(rules)
        .outcome("it")
        .endswith("to 1. In any case, if there is a runner on third, set “n” to 2.")
    )


def test_every_fact_has_its_own_words_for_yes_and_for_no():
    tables = (
        facts.FIELD_FACTS,
        facts.BOARD_FACTS,
        facts.SIDE_FIELD_FACTS,
        facts.SIDE_BOARD_FACTS,
        facts.OF_PLAYERS,
    )
    rows = [fact for table in tables for fact in table.values()]
    assert all(bool(fact.denial) == (fact.type == SWITCH) for fact in rows)
    phrases = [phrase for fact in rows for phrase in (fact.phrase, fact.denial) if phrase]
    assert len(set(phrases)) == len(phrases)


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("(if first then 1 else 2) > n", "If (1 if there is a runner on first, otherwise 2) is more than"),
        ("step(batter.eye, if first then -1 else 0) >= B", "“eye” (moved down 1 grade if there is a runner on first) is"),
    ],
)  # fmt: skip
def test_an_if_inside_a_comparison_has_brackets(test, words):
    graded = GAME.replace("attributes:", "attributes:\n  eye: {{grades: [C, B, A], default: B}}")
    rules = load_text(graded.format(f"if {test} then out"))
    assert words in prose(English(rules).steps(rules.outcomes["it"].effect))
