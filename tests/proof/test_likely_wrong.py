"""What would give results that were not meant stops every command, unless it is allowed."""

import subprocess
import sys
from pathlib import Path

import pytest

import dicerules
from dicerules import resources
from dicerules.lint.plays import misplays
from dicerules.lint.suspects import may_misplay
from helpers import cli, load_text
from proof.games import SINGLE, with_row
from proof.generated import game as generated

OUTCOMES = f"outcomes:\n  single: {SINGLE}\n"


def game(third_row, more=""):
    rows = f"      1-2: single\n      3: {third_row}\n      4-6: batter out\n"
    return f"tables:\n  at_bat:\n    dice: d6\n    rows:\n{rows}{OUTCOMES}{more}"


def table(dice, rows):
    return (
        f"tables:\n  at_bat:\n    dice: {dice}\n    rows: {{{rows}, else: batter out}}\n{OUTCOMES}"
    )


RUN_THEN_OUT = "runners advance 1; batter out"
RUN_FIRST = game(RUN_THEN_OUT)
SLIPS = [
    (RUN_FIRST, "run-before-out"),
    (game("double", "  double: runners advance 2"), "hit-without-base"),
    (game("hr", "  hr: runners score"), "hit-without-base"),
    (table("d100", "up to 30: single, up to 5: batter scores"), "unreachable-row"),
    (table("d100 + outs", "up to 30: single, up to 5: batter scores"), "unreachable-row"),
    (table("d6", "1-2: single, up to 2: batter scores"), "unreachable-row"),
    (table("2d6", "11-26: single, 31-33: batter scores"), "unreachable-row"),
    (table("d66", "11-26: single"), "unlikely-dice"),
    (
        game("fly", "  fly: |\n    if outs < 2 then batter out\n      batter out"),
        "misleading-indent",
    ),
    ("extends: marshall\noutcomes:\n  singel: batter scores", "unused-outcome"),
    ("extends: marshall\noutcomes:\n  hr: batter out", "unused-outcome"),
    ("extends: marshall\ntables:\n  mine: {dice: d6, rows: {else: batter out}}", "unused-table"),
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(text, name="game.yaml"):
    Path(name).write_text(text, "utf-8")
    return name


def refusal(load, *arguments, **flags):
    with pytest.raises(dicerules.RulesError) as raised:
        load(*arguments, **flags)
    (found,) = raised.value.diagnostics
    return found


@pytest.mark.parametrize(("text", "code"), SLIPS)
def test_it_stops_with_the_mend_until_it_is_allowed(text, code):
    found = refusal(dicerules.load, saved(text))
    assert (found.severity, found.code) == ("error", code)
    assert found.mend and found.help.endswith(f'If you mean it, add "# allow: {code}".')
    assert not dicerules.validate("game.yaml", quick=True).ok
    lines = text.split("\n")
    top = max(n for n in range(found.line) if lines[n][0] != " ")
    lines[top] += f"  # allow: {code}"
    assert dicerules.load(saved("\n".join(lines))).warnings == ()


@pytest.mark.parametrize(
    "command",
    [
        *("run", "play", "analyze", "simulate", "lineup", "rulebook", "strategy"),
        *("compare marshall", "tune --target 2019", "validate --quick", "run --set innings=7"),
        *("run --with mercy_rule", "season", "season --times 2"),
    ],
)
def test_every_command_stops(command):
    teams = "teams: {owls: {}, hens: {}}"
    result = cli(*command.split(), saved(RUN_FIRST + teams))
    assert result.exit_code == 1 and "error[run-before-out]" in result.output


def test_a_slip_stops_a_file_that_extends_it_and_a_game_that_it_is_laid_on():
    saved(RUN_FIRST, "base.yaml")
    assert refusal(dicerules.load, saved("extends: base.yaml")).file == "base.yaml"
    house = saved("overlay:\noutcomes: {single: runners advance 1}", "house.yaml")
    assert refusal(dicerules.load, "marshall", overlays=house).code == "hit-without-base"


def test_a_slip_on_a_card_in_a_league_stops_it():
    cards = "attributes: {card: {dice: d2}}\nturn: roll batter.card\n"
    saved(cards + "lineup: [{card: [batter scores, batter out]}]")
    for name, cell in (("Owls", "batter out"), ("Crows", "batter out"), ("Hens", RUN_THEN_OUT)):
        saved(f"name,card 1,card 2\nAda,{SINGLE},{cell}", f"{name}.csv")
    saved("league: L\ngame: game.yaml\nteams: [Owls.csv, Crows.csv, Hens.csv]", "league.yaml")
    found = refusal(dicerules.load_league, "league.yaml")
    assert (found.file, found.code) == ("Hens.csv", "run-before-out")


def test_a_house_rule_that_is_asked_for_is_no_slip():
    copy = saved((resources.RULESETS / "marshall.yaml").read_text("utf-8"))
    dicerules.load(copy, settings={"two_out_sac_fly_scores": True})
    dicerules.load(saved("extends: marshall\noptions: {two_out_sac_fly_scores: yes}"))


def test_a_suspect_that_cannot_happen_is_played():
    text = game("if not third then runners advance 1; batter out")
    assert may_misplay(dicerules.load(saved(text)))


def test_mended_it_gives_the_right_odds():
    mended = dicerules.load(saved(game("batter out; runners advance 1")))
    assert round(dicerules.analyze(mended).away.runs, 2) == 2.41


@pytest.mark.parametrize(
    ("name", "obp", "avg"),
    [
        *((name, 3 / 6, 2 / 5) for name in ("base_on_balls", "bb", "BB", "Hit Batter", "ibb")),
        *((name, 2 / 6, 2 / 6) for name in ("reached_on_error", "roe", "E6")),
    ],
)
def test_the_usual_names_of_a_play_are_known(name, obp, avg):
    rules = dicerules.load(saved(game(name, f"  {name}: {SINGLE}")), settings={"innings": 1})
    line = dicerules.analyze(rules).away.batting
    assert (line.obp, line.avg) == pytest.approx((obp, avg))


@pytest.mark.parametrize("name", resources.bundled_games())
def test_the_text_alone_clears_a_copy_of_a_bundled_game(name):
    assert not may_misplay(dicerules.load(resources.bundled_games()[name]))


def test_the_text_never_clears_a_game_in_which_the_walk_finds_a_misplay():
    steps = ["third scores", "batter out", "first out", "double", "wp", "roll t", "batter to first"]
    more = (
        "  t: {dice: d2, rows: {1: nothing, 2: if outs == 1 then lead runner out}}\n"
        "outcomes: {double: runners advance 2, wp: runners advance 1}"
    )
    texts = [with_row(f"{a}; {b}", more) for a in steps for b in steps]
    verdicts = set()
    for text in (*texts, *map(generated, range(20))):
        rules = load_text(text)
        verdicts.add((may_misplay(rules), bool(misplays(rules))))
    assert {(True, True), (False, False)} <= verdicts and (False, True) not in verdicts


def test_a_game_that_is_cleared_loads_without_the_proofs():
    script = (
        "import sys, dicerules; dicerules.load(sys.argv[1]);"
        "sys.exit('numpy' in sys.modules or 'dicerules.proof' in sys.modules)"
    )
    file = saved(game("batter out; runners advance 1"))
    assert subprocess.run([sys.executable, "-c", script, file]).returncode == 0


@pytest.mark.parametrize(
    "text", ["dice: 2d6\nrows: {2: batter out}", "rows: [batter out]\ndice: d1"]
)
def test_a_table_at_the_top_is_sent_under_tables(text):
    assert 'under "tables:"' in refusal(dicerules.load, saved(text)).mend
