import html
import re
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import dicerules
from dicerules import resources
from dicerules.render.rulebook.charts import PrintedCharts
from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.layout import rulebook, rulebook_html
from dicerules.render.rulebook.players import PrintedRatings
from helpers import cli, load_text

OUTCOMES = "\noutcomes: {out: batter out, homer: batter scores, walk: batter to first}"


def chart(rules, table):
    return PrintedCharts(English(rules)).chart(table)


def lines(rules, table):
    found = chart(rules, rules.tables[table]).lines
    return [(*line.keys, line.text, line.chance and pytest.approx(line.chance)) for line in found]


def table(text):
    return load_text(f"tables: {{t: {{{text}}}}}{OUTCOMES}")


def words_of(page):
    body = re.sub(r"(?s)<head>.*</head>|<!--.*?-->|<[^>]*>", " ", page)
    return html.unescape(body).split()


def rendered(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


def test_marshalls_chart_has_the_rulebooks_chances_and_its_one_asymmetry():
    rules = dicerules.load("marshall")
    found = chart(rules, rules.tables["at_bat"])
    assert {line.text: round(line.chance * 36, 9) for line in found.lines} == {
        "Single": 9,
        "Double": 4,
        "Triple": 1,
        "Home run": 1,
        "Walk": 4,
        "Out": 9,
        "Sacrifice fly": 2,
        "Strike out": 2,
        "Fly out": 2,
        "Ground out": 2,
    }
    grid = dict(found.grid.rows)
    assert (grid["2"][2].text, grid["3"][1].text) == ("Out", "Single")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "dice: 2d6, rows: {2-6: out, 7: walk, 13: walk,  # allow: unreachable-row\n"
            "  else: homer}",
            [("2-6", "Out", 15 / 36), ("7", "Walk", 6 / 36), ("any other", "Homer", 15 / 36)],
        ),
        (
            "dice: 2d6, read: unordered, rows: {1-2: walk, 6-6: homer, else: out}",
            [("1-2", "Walk", 2 / 36), ("6-6", "Homer", 1 / 36), ("any other", "Out", 33 / 36)],
        ),
        (
            "dice: 2d6, read: digits, rows: {11-23: out, 24+: homer}",
            [("11-23", "Out", 9 / 36), ("24+", "Homer", 27 / 36)],
        ),
        (
            "dice: d10, rows: {up to 4: out, 2: homer, else: walk}",
            [("2", "Homer", 0.1), ("up to 4", "Out", 0.3), ("any other", "Walk", 0.6)],
        ),
        (
            "dice: d10, rows: {up to outs: walk, 10: homer, else: out}",
            [
                ("10", "Homer", 0.1),
                ("up to the number of outs", "Walk", None),
                ("any other", "Out", None),
            ],
        ),
        (
            "dice: d6 + outs, rows: {1-5: out, 6+: homer}",
            [("1-5", "Out", None), ("6+", "Homer", None)],
        ),
        (
            "dice: {a: d4, b: d6}, rows: {1: {1-5: walk, 6: homer}, 2-4: out}",
            [("1", "1-5", "Walk", 5 / 24), ("1", "6", "Homer", 1 / 24), ("2-4", "Out", 3 / 4)],
        ),
        (
            "dice: {a: d6, b: d6}, keys: [a > b], rows: {yes: homer, no: out}",
            [("yes", "Homer", 15 / 36), ("no", "Out", 21 / 36)],
        ),
    ],
)
def test_chances_match_those_counted_by_hand(text, expected):
    assert lines(table(text), "t") == expected


def test_a_card_has_the_chances_of_the_weighted_die_that_picks_its_row():
    rules = load_text(
        "dice: {spin: [1, 1, 1, 2]}\nturn: roll throw; look up card\ntables:\n"
        "  throw: {dice: {line: spin}}\n  card: {keys: [line], rows: {1: out, 2: homer}}" + OUTCOMES
    )
    assert lines(rules, "card") == [("1", "Out", 0.75), ("2", "Homer", 0.25)]
    assert "| 1 | 1-3 | 75.0% |\n| 2 | 4 | 25.0% |" in rulebook(rules).markdown()


def test_rolls_that_a_later_file_takes_over_are_left_out():
    rules = load_text(
        "extends: double_play\ntables: {pitch: {rows: {5: walk}}, hitter_666: {rows: {1-3: walk}}}"
    )
    swing = "Roll on the batter's chart."
    assert lines(rules, "pitch") == [
        ("1-2", "Ball", 2 / 6),
        ("3-4, 6", swing, 3 / 6),
        ("5", "Walk", 1 / 6),
    ]
    assert [line[0] for line in lines(rules, "hitter_666")] == ["1-3", "4", "5-6"]
    rules = load_text("extends: marshall\ntables: {at_bat: {rows: {5-4: triple}}}")
    assert ("4-5", "Sacrifice fly", 1 / 36) in lines(rules, "at_bat")


def test_two_keys_make_a_matrix():
    rules = table(
        "dice: d6, keys: [first], "
        "rows: {1-3: {yes: out, no: walk}, 4-5: {yes: homer, no: out}, 6: homer}"
    )
    assert (
        "| 1-3 | Out (50.0%) | Walk (50.0%) |\n"
        "| 4-5 | Homer (33.3%) | Out (33.3%) |\n"
        "| 6 | Homer (16.7%) | Homer (16.7%) |"
    ) in rulebook(rules).markdown()
    assert '<td colspan="2">Homer (16.7%)</td>' in rulebook_html(rules)


@pytest.mark.parametrize("game", resources.bundled_games())
def test_every_bundled_game_prints_each_row_that_is_rolled_and_all_that_it_refers_to(game):
    rules = dicerules.load(game)
    charts = {name: chart(rules, table) for name, table in rules.tables.items()}
    for event in dicerules.play(rules, seed=1).events:
        if isinstance(event, dicerules.events.Rolled) and event.rows:
            assert event.rows in [line.path for line in charts[event.table].lines]
    for found in charts.values():
        if len(found.headings) == 1 and all(line.chance for line in found.lines):
            assert sum(line.chance for line in found.lines) == pytest.approx(1)

    page, markdown = rulebook_html(rules), rulebook(rules).markdown()
    titles = set(re.findall(r"(?m)^### (.*)", markdown))
    assert set(re.findall(r"(?:[Pp]lay|the) “([A-Z][^”]*)”", markdown)) <= titles
    assert all(player.name in markdown for team in rules.sides for player in team.lineup)
    if not rules.decks:  # whose cards are only a table in Markdown
        assert set(words_of(page)) == set(words_of(rendered(markdown)))
    assert not re.search(r"<script|<link|src=|url\(", page)


HOUSE_RULES = {
    "automatic_runner": "the batter before the one who leads off starts on second",
    "five_run_cap": "ends at 3 outs, or when 5 runs have scored",
    "inning_points": "this inning is more than the other side's, otherwise 0",
    "mercy_rule": "a side leads by 15 after the fourth inning",
    "tee_ball": "If everyone in the lineup has batted",
    "tie_after_twelve": "no more than 12 innings",
}


@cache
def rules_as_printed(game, *overlays):
    text = rulebook(dicerules.load(game, overlays=overlays)).markdown()
    return re.sub(r"(?s)^.*?## How to play|## Rulings.*?\n## ", "", text)


@pytest.mark.parametrize("overlay", resources.bundled_overlays())
def test_every_overlay_changes_the_rules_that_are_printed(overlay):
    game = "ratings_game" if overlay == "bullpen_by_name" else "double_play"
    assert (changed := rules_as_printed(game, overlay)) != rules_as_printed(game)
    assert HOUSE_RULES.get(overlay, "") in changed


def test_the_rulebook_follows_the_flags():
    flags = ("--set", "balls_for_walk=3", "--set", "walk_off=yes", "--home-order", "ROOOOOBBB")
    text = cli("rulebook", "double_play", "--format", "markdown", *flags).stdout
    for words in ("With 3 balls, the", "play stops with the run", "| 1\\. Red | Hitter 666"):
        assert words in text


def test_a_choice_has_its_conditions_and_its_default():
    rules = load_text(
        "turn: choose sign\nchoices:\n  sign:\n    ask: Walk him?\n    by: defense\n"
        "    when: outs < 2\n    options: {pitch: roll t, give: {when: not first, do: walk}}\n"
        "    default: if third then give\ntables: {t: {dice: d6, rows: {else: out}}}" + OUTCOMES
    )
    assert (
        "Walk him? The fielding side chooses, only if there are fewer than 2 outs.\n\n"
        "- “Pitch”: Roll on the “T” chart.\n"
        "- “Give”, only if there is no runner on first: Play “Walk”.\n"
        "- If nobody manages the side, stop at the first step that names an allowed option:\n"
        "  - If there is a runner on third, choose “Give”.\n"
    ) in rulebook(rules).markdown()


@pytest.mark.parametrize(
    "text",
    ["<b>Sox</b> [/] a|b", "*x* _y_ `z` ~~w~~ &amp; \\", "1. [a](b)", "- x", "# x #", "---", "> x"],
)
def test_users_text_stays_text(text):
    rules = load_text(
        f"tables: {{t: {{dice: d6, rows: {{else: out}}}}}}{OUTCOMES}\n"
        f"name: '{text}'\ndescription: '{text}'\nnotes: ['{text}']\n"
        f"teams: {{a: {{name: '{text}', lineup: ['{text}']}}}}"
    )
    for page in (rulebook_html(rules), rendered(rulebook(rules).markdown())):
        pieces = re.findall(r"<(h1|p|li|th|td)\b[^>]*>([^<]*)<", page)
        holding = {tag for tag, piece in pieces if html.unescape(piece) == text}
        assert holding >= {"h1", "p", "li"} and holding & {"th", "td"}


def test_output_replaces_an_earlier_rulebook_and_nothing_else():
    for game in ("marshall", "double_play"):
        assert cli("rulebook", game, "--output", "rules.md").exit_code == 0
    assert Path("rules.md").read_text(encoding="utf-8").startswith("# Double-Play Baseball\n")
    Path("mine.html").write_text("mine")
    result = cli("rulebook", "marshall", "--output", "mine.html")
    assert (result.exit_code, Path("mine.html").read_text()) == (1, "mine")


@pytest.mark.parametrize(
    ("game", "dice"),
    [
        ("one_die", "One ordinary die (d6).\n"),
        ("marshall", "Two ordinary dice (d6). Use dice of different colours"),
        ("card_game", "Two ordinary dice (d6) and the card die"),
        ("ratings_game", "two 10-sided dice (d10), one 12-sided die (d12) and one 20-sided"),
    ],
)
def test_a_book_opens_with_the_dice_that_are_needed(game, dice):
    first = rulebook(dicerules.load(game)).markdown().split("\n## ")[1]
    assert first.startswith("What you need") and dice in first


def test_base_states_can_be_read_in_only_one_way():
    rules = table(
        "keys: [bases], rows: {'empty, second and third': out, 'second, third': walk, else: homer}"
    )
    keys = [line[0] for line in lines(rules, "t")]
    assert keys == ["empty; second and third", "second only; third only", "any other"]


def test_a_ladder_is_a_table():
    book = rulebook(table("dice: 'd6 + ladder(outs, 0, d4, d8)', rows: {else: out}")).markdown()
    assert "throws one ordinary die + what the small table gives for the number of outs." in book
    assert (
        "| 0 or less | 1 | 2 or more |\n|---|---|---|---|\n| Gives | none | one 4-sided die |"
        in book
    )


@pytest.mark.parametrize(
    ("rows", "order"),
    [
        ("4-5: out, 6+: homer, up to 3: walk", ["up to 3", "4-5", "6+"]),
        ("else: out, up to 4: walk, 3: homer", ["3", "up to 4", "any other"]),
        (
            "up to outs: out, up to 1: walk, 2+: homer",
            ["2+", "up to the number of outs", "up to 1"],
        ),
    ],
)
def test_the_first_printed_row_that_fits_is_the_one_that_the_game_takes(rows, order):
    assert [line[0] for line in lines(table(f"dice: d6, rows: {{{rows}}}"), "t")] == order


@pytest.mark.parametrize(
    ("name", "label", "printed"),
    [
        ("dogs_got_it", "Dog's got it!", "Dog's got it!"),
        ("1b_2", "1B++", "1B++"),
        ("safe_at_home", "Safe!", "Safe at home"),
        ("quiet_out", "", "Quiet out"),
    ],
)
def test_an_outcome_keeps_its_punctuation_but_does_not_go_by_its_call(name, label, printed):
    rules = load_text(
        f"tables: {{t: {{dice: d6, rows: {{else: {name}}}}}}}\n"
        f'outcomes: {{{name}: {{label: "{label}", do: batter out}}}}'
    )
    assert html.unescape(rulebook_html(rules)).count(f">{printed}<") == 2


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("-outs", "minus X"),
        ("-outs + 1", "(minus X) + 1"),
        ("-(outs + 1)", "minus (X + 1)"),
        ("3 + -outs", "3 + (minus X)"),
        ("outs - -2", "X − (-2)"),
    ],
)
def test_a_minus_sign_can_be_read_in_only_one_way(formula, words):
    rules = load_text(
        f"counters: {{n: game}}\ntables: {{t: {{dice: d6, rows: {{else: n = {formula}}}}}}}"
    )
    assert lines(rules, "t")[0][1] == f"Set “n” to {words}.".replace("X", "the number of outs")


def test_a_rating_that_is_read_only_when_a_pitcher_bats_is_not_a_batters():
    ratings = PrintedRatings(English(dicerules.load("pennant")))
    assert "stamina" in ratings.pitchers and "stamina" not in ratings.batters
    assert "single" in ratings.batters


def test_the_list_under_a_grid_has_one_row_for_each_result():
    rules = table("dice: 2d6, read: ordered, rows: {1-1: walk, 2-2: homer, 3-3: walk, else: out}")
    assert "| 1-1, 3-3 | Walk | 5.6% |" in rulebook(rules).markdown()


def test_fielders_who_are_read_by_position_have_it_printed():
    assert "position" in PrintedRatings(English(dicerules.load("pennant"))).batters


@pytest.mark.parametrize(
    ("dice", "told_apart"), [("{a: d6, b: d6}", True), ("{a: d8, b: 2d6}", False)]
)
def test_only_like_dice_need_to_be_told_apart(dice, told_apart):
    book = rulebook(table(f"dice: {dice}, keys: [a], rows: {{else: out}}")).markdown()
    assert ("is read first" in book) == told_apart
