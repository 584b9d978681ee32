"""What a slip in an effect is told, and that the mend which it is offered loads."""

import pytest

from dicerules import RulesError
from language.games import called, counted, load, refusal, special


# Each has the text that is marked, a part of the mend, and the effect as that mend has it.
@pytest.mark.parametrize(
    ("effect", "marked", "offered", "mended"),
    [
        ("n = d6 + batter.power", "d6 + batter.power", "COUNTER = roll d6 + batter.power", ""),
        ("roll d6 + batter.power", "d6 + batter.power", "COUNTER = roll d6 + batter.power", ""),
        ("roll pitcher.die", "pitcher.die", "COUNTER = roll pitcher.die", ""),
        ("n += roll d6", "roll", "COUNTER = roll d6", ""),
        ("n = 1 + if first then 2 else 0", "if", "1 + (if first then 2 else 0)", "n = {}"),
        ("n = fielders.power", "fielders.power", "sum(fielders.power)", "n = {}"),
        ("if n then out", "n", "n > 0", "if {} then out"),
        ("n = power", "power", "batter.power", "n = {}"),
        ("n = batters_faced", "batters_faced", "pitcher.batters_faced", "n = {}"),
        ("n = pitcher.innings_runs", "innings_runs", "inning_runs", "n = pitcher.{}"),
        (
            "if batter.grade + 1 is A then out",
            "batter.grade",
            "step(batter.grade, 1)",
            "if {} is A then out",
        ),
        ("at_bat", "at_bat", "roll at_bat", ""),
        ("n = roll at-bt", "at-bt", "at_bat", "n = roll {}"),
        ("batter to 2nd", "2nd", "second", "batter to {}"),
        ("first -> second", "-", "first to second", ""),
        ("trialing runner out", "trialing", "trailing", "{} runner out"),
        ("replace pitcher with Ada Quill", "Quill", 'with "Ada Quill"', "replace pitcher {}"),
        ("replace pitcher with Closer", "Closer", '"Closer"', "replace pitcher with {}"),
        ("replace pitcher by candidate", "by", "with", 'replace pitcher {} "Closer"'),
        ("replace pitcher wiht candidate", "wiht", "with", 'replace pitcher {} "Closer"'),
        ("fielder(SS) play C", "play", "plays", "fielder(SS) {} C"),
        (
            "n = best(bulpen, candidate.stuff).stuff",
            "bulpen",
            "bullpen",
            "n = best({}, candidate.stuff).stuff",
        ),
        (
            "if best(bench, batter.power) then out",
            "batter.power",
            "candidate.power",
            "if best(bench, {}) then out",
        ),
        (
            "if best(home.bench, candidate.power) then out",
            "home.bench",
            "offense.bench",
            "if best({}, candidate.power) then out",
        ),
        ("replace fielder(SS) with fielder(2B)", "fielder(2B)", "fielder(2B) plays SS", ""),
        (
            "replace best(bench, candidate.power)",
            "best(bench, candidate.power)",
            "replace batter with best(bench, candidate.power)",
            "",
        ),
    ],
)
def test_the_mend_that_is_offered_loads(effect, marked, offered, mended):
    found = refusal(special, effect)
    assert found.at.text.startswith(marked)
    assert offered in found.help
    assert special((mended or "{}").format(offered).replace("COUNTER", "n")).warnings == ()


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ("n = if first then 1", "stops too soon"),
        ("n = candidate.power", "no candidate here"),
        ("on deck out", "not in the play"),
        ("replace batter with best(defense.bench, candidate.power)", "different sides"),
        ("if batter.bats > L then out", "a word, where a number"),
        ("if batter.grade > E then out", 'no word named "E"'),
        ("if batter.grade > batter.die then out", "other grades"),
        ("if step(batter.power, 1) is A then out", "has no grades"),
        ("pitcher.runs = 0", "cannot be changed"),
        ("roll first.heading", "not a table"),
        ("as before; as before", "nothing came before"),
    ],
)
def test_the_cause_is_named(effect, cause):
    assert cause in refusal(special, effect).message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("outcomes: {new: as before}", "unknown-name"),
        ("attributes: {x: {grades: [A, A]}}", "bad-value"),
        ("choices: {c: {options: {a: {best: candidate.power, do: out}}}}", "missing-value"),
        ("choices: {c: {options: {a: {from: dugout, do: out}}}}", "bad-value"),
        ("game: {designated_hitter: maybe}", "bad-value"),
        # The choice lacks "by: defense".
        (
            "choices: {c: {options: {a: {from: bullpen, do: replace pitcher with candidate}}}}",
            "wrong-type",
        ),
    ],
)
def test_a_slip_in_a_key(text, code):
    assert refusal(load, text).code == code


@pytest.mark.parametrize(
    ("read", "lacking"),
    [
        ("best(bullpen, candidate.arm)", "Long Lefty Closer"),
        ("best(bench, candidate.arm)", "Fay Gus Hal"),
        ("best(fielders, candidate.power).arm > 0", "Ada Bo Cy Di"),
        ("on deck.arm > 0", "Ada Bo Cy Di Ed Fay Gus Hal"),
    ],
)
def test_only_those_who_can_be_picked_need_a_rating(read, lacking):
    with pytest.raises(RulesError) as raised:
        special(f"if {read} then out", "attributes: {arm: number}")
    assert {found.message.split()[0] for found in raised.value.diagnostics} == set(lacking.split())


def test_a_pitcher_needs_a_batters_ratings_only_if_he_bats():
    game = """
        lineup: [{name: Ada, eye: 1}, {name: Sho, eye: 2}]
        bench: []
        pitchers: [{name: Sho}, {name: Ace}]
        outcomes: {special: n = batter.eye}
    """
    assert load(game).warnings == ()
    assert refusal(load, game, designated_hitter="no").message == 'Ace has no "eye"'


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("tables: {t: {dice: d66, rows: {else: out}}}", "unlikely-dice"),
        ("turn: |\n  if first then out\n    n = 1\n  out", "misleading-indent"),
        ("turn: |\n  if first then (\n    out\n    n = 1)\n  out", None),
        ("turn: if first then out;\n    n = 1", None),
        ("turn: |\n  (if first then out\n   n = 1)", None),
        (
            "tables: {t: {dice: d20, rows: {up to batter.power + 2: walk, "
            "up to batter.power: out, else: out}}}",
            "unreachable-row",
        ),
        (
            "tables: {t: {dice: d20, rows: {up to 8: walk, up to batter.power: out, else: out}}}",
            None,
        ),
    ],
)
def test_what_is_likely_misread_is_refused(text, code):
    if code:
        assert refusal(load, text).code == code
    else:
        assert load(text).warnings == ()


NEW_WORDS = "best candidate with plays on deck trailing step as before bullpen designated_hitter"


@pytest.mark.parametrize("word", NEW_WORDS.split())
def test_a_name_that_is_also_a_new_word_keeps_its_meaning(word):
    effect = f"{word} = 2; if {word} > 1 then {word} += {word}; lead {word} runners advance {word}"
    assert counted(special(effect, f"counters: {{{word}: game}}")) == [2, 4]
    assert counted(special(f"n = {word}", f"options: {{{word}: 5}}")) == [5]
    assert counted(special(f"n = batter.{word}", f"attributes: {{{word}: {{default: 6}}}}")) == [6]
    assert counted(
        special(f"n = roll {word}", f"tables: {{{word}: {{keys: n, rows: {{0: 7}}}}}}")
    ) == [7]


@pytest.mark.parametrize(
    "name",
    ["best", "plays", "on deck", "as before", "trailing runner out", "first plays SS", "n", "2"],
)
def test_an_outcome_whose_name_could_be_read_otherwise_is_still_called(name):
    rules = load(f"outcomes: {{{name}: m = 1, special: 'if no then out else {name}; {name}'}}")
    assert counted(rules) == [1, 1]


def test_a_number_in_an_expression_is_no_outcome():
    rules = load("outcomes: {2: out, special: n = if yes then 2 else 3}")
    assert (counted(rules), called(rules, "6")) == ([2], "special")


def test_an_attribute_or_a_counter_comes_before_a_tally():
    text = "attributes: {hits: {default: 40}}\ncounters: {runs: {per: player, start: 50}}"
    assert counted(special("n = batter.hits + pitcher.runs", text)) == [90]


def test_an_option_comes_before_the_setting_of_its_name():
    text = "options: {designated_hitter: 1}\noutcomes: {special: n = designated_hitter}"
    rules = load(text, designated_hitter="4")
    assert (counted(rules), rules.game.designated_hitter) == ([4], True)


def test_rows_may_be_named_dice_and_rows():
    text = """
        dice: {toy: [dice, rows]}
        turn: roll t
        tables:
          t: {dice: {a: d2, b: toy, c: d2}, rows: {else: {dice: walk, rows: {1: out, 2: single}}}}
    """
    assert called(load(text), "1 rows 2") == "single"
