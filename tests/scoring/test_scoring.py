"""The box score follows from what happened, and the play-by-play tells it."""

import pytest

import dicerules
from dicerules.render.game.story import PlayText, narrate
from helpers import load_text
from sandlot import TEAM, figures, played

SHORT = {
    "PA": "plate_appearances",
    "AB": "at_bats",
    "R": "runs",
    "H": "hits",
    "RBI": "rbi",
    "2B": "doubles",
    "3B": "triples",
    "HR": "home_runs",
    "BB": "walks",
    "HBP": "hit_by_pitch",
    "SO": "strikeouts",
    "SF": "sacrifice_flies",
    "SH": "sacrifice_bunts",
    "E": "errors",
    "SB": "stolen_bases",
    "CS": "caught_stealing",
    "WP": "wild_pitches",
    "O": "outs",
    "DP": "double_plays",
    "TP": "triple_plays",
    "LOB": "left_on_base",
}


def tally(marks):
    """`R R H` as two runs and a hit."""
    return {SHORT[mark]: marks.split().count(mark) for mark in marks.split()}


@pytest.mark.parametrize(
    ("effect", "given", "marks"),
    [
        ("single", "bases: third", "PA AB H R RBI"),
        ("double", "", "PA AB H 2B"),
        ("triple", "bases: first", "PA AB H 3B R RBI"),
        ("home_run", "bases: first", "PA AB H HR R R RBI RBI"),
        ("walk", "bases: loaded", "PA BB R RBI"),
        ("hit_by_pitch", "", "PA HBP"),
        ("intentional_walk", "", "PA BB"),
        ("intentional_walk", "outs: 2", "PA AB SO O"),
        ("strikeout; caught_stealing", "bases: first", "PA AB SO CS DP O O"),
        # With no outcome to go by, the moves decide.
        ("batter to second", "", "PA AB H 2B"),
        ("batter out; third scores", "bases: third", "PA AB O R RBI"),
        ("first out; batter to first", "bases: first", "PA AB O"),
        ("batter out; first out", "bases: first", "PA AB DP O O"),
        # A hit is worth no more than was claimed, and no more than was reached.
        ("single; batter advance 1", "", "PA AB H"),
        ("single; batter out", "", "PA AB H O"),
        ("single; third out", "bases: second_and_third", "PA AB H R RBI"),
        ("single; second out", "bases: second", "PA AB H O"),
        ("single; double", "", "PA AB H 2B"),
        ("sacrifice_fly", "bases: third", "PA SF O R RBI"),
        ("sacrifice_fly", "bases: second", "PA AB O"),
        ("sacrifice_fly", "bases: third, outs: 2", "PA AB O LOB"),
        ("sacrifice_bunt", "bases: first", "PA SH O"),
        ("sacrifice_bunt", "", "PA AB O"),
        ("sacrifice_bunt", "bases: first, outs: 2", "PA AB O LOB"),
        ("double_play", "", "PA AB O"),
        ("double_play", "bases: first, outs: 2", "PA AB O LOB"),
        ("batter out; runners out", "bases: loaded", "PA AB TP O O O LOB"),
        ("error", "bases: third", "PA AB E R"),
        ("single; error", "bases: second_and_third", "PA AB H E R R RBI"),
        ("bobbled", "bases: second_and_third", "PA AB H E R R RBI"),
        ("batter to first; error", "", "PA AB H E"),
        ("dropped", "bases: third", "PA AB SO WP R"),
        ("wild_pitch", "bases: third", "WP R"),
        ("wild_pitch", "", ""),
        ("balk", "bases: third", "R"),
        ("wild_pitch; double", "bases: first", "PA AB H 2B WP R RBI"),
        ("attempt", "bases: first", "SB"),
        ("attempt", "bases: first, outs: 1", "CS O"),
        ("stolen_base; home_run", "bases: first", "PA AB H HR SB R R RBI RBI"),
        ("stolen_base; double_play", "bases: first", "PA AB SB DP O O"),
        ("thrown_out", "bases: first", "PA AB CS DP O O"),
        # A sacrifice stands though a runner is out, or the batter is safe.
        ("sacrifice_fly; second out", "bases: second_and_third", "PA SF R RBI DP O O"),
        ("lost_fly", "bases: third", "PA SF R RBI E"),
        ("lost_fly", "bases: second", "PA AB E"),
        ("lost_fly", "bases: third, outs: 2", "PA AB E R"),
        ("beaten_throw", "bases: first", "PA SH"),
        ("beaten_throw", "bases: first, outs: 2", "PA AB"),
        ("beaten_throw", "", "PA AB"),
        ("beaten_throw; first out", "bases: first_and_second", "PA AB O"),
        ("wild_bunt", "bases: first", "PA SH E"),
        ("wild_bunt", "", "PA AB E"),
        ("dropped_fly", "bases: third", "PA SF R RBI E"),
        ("thrown_away", "", "PA AB SO E"),
        # Each error counts once.
        ("muff", "", "E"),
        ("error; error", "", "PA AB E E"),
        ("muff; single", "", "PA AB H E"),
        ("boot", "", "PA AB E"),
        ("batter out; muff", "outs: 2", "PA AB O"),
        ("third scores; error", "bases: third", "PA AB E R RBI"),
        ("third scores; error", "bases: third, outs: 2", "PA AB E R"),
        ("mitt", "", "PA E"),
        ("mitt", "bases: loaded", "PA E R RBI"),
        ("catchers_interference", "", "PA E"),
        ("double_steal", "bases: first_and_second", "CS O"),
        ("double_steal", "bases: first", "SB"),
    ],
)
def test_how_a_play_is_scored(effect, given, marks):
    assert figures(dicerules.box_score(played(effect, given)).away.total) == tally(marks)


@pytest.mark.parametrize(
    ("effect", "given", "marks"),
    [
        ("double", "bases: third", "PA AB H R RBI LOB"),
        ("double", "bases: second_and_third", "PA AB H R RBI LOB LOB"),
        (
            "double",
            "bases: second_and_third, score: {away: 1, home: 0}",
            "PA AB H 2B R R RBI RBI LOB",
        ),
        ("triple", "bases: second", "PA AB H 2B R RBI LOB"),
        ("triple", "bases: first", "PA AB H 3B R RBI LOB"),
        ("third scores; batter to third", "bases: third", "PA AB H R RBI LOB"),
        ("home_run", "bases: third", "PA AB H HR R R RBI RBI"),
        ("batter out; third scores", "bases: first_and_third", "PA AB O R RBI LOB"),
        ("third scores; batter out", "bases: first_and_third", "PA AB O R RBI LOB"),
    ],
)
def test_how_a_play_that_ends_the_game_is_scored(effect, given, marks):
    game = played(effect, f"inning: 9, half: bottom, {given}")
    assert game.winner == "home"
    assert figures(dicerules.box_score(game).home.total) == tally(marks)


def test_interference_does_not_lower_an_on_base_average():
    game = played("if first then mitt else walk", rolls="1 1")
    assert dicerules.box_score(game).away.total.obp == 1


def test_each_figure_goes_to_the_player_who_earned_it():
    game = played("stolen_base; double", "bases: first", lineup="Ann, Bo", bench="Cy")
    ann, bo = dicerules.box_score(game).away.batting
    assert (figures(ann.line), figures(bo.line)) == (tally("PA AB H 2B RBI"), tally("SB R"))


def test_a_substitute_follows_the_player_whom_he_replaced():
    game = played("if outs == 1 then replace batter; strikeout", rolls="1 1", **TEAM)
    rows = dicerules.box_score(game).away.batting
    assert [(row.player.name, row.substitute, row.line.strikeouts) for row in rows] == [
        ("Ann", False, 1),
        ("Bo", False, 0),
        ("Dee", True, 1),
        ("Cy", False, 0),
    ]


@pytest.mark.parametrize(
    ("effect", "homers"),
    [("replace pitcher; home_run", [0, 1]), ("home_run; replace pitcher", [1, 0])],
)
def test_a_play_is_charged_to_the_pitcher_whom_the_batter_faced(effect, homers):
    box = dicerules.box_score(played(effect, **TEAM))
    assert [row.line.home_runs for row in box.home.pitching] == homers


def test_an_error_is_charged_to_the_side_in_the_field():
    box = dicerules.box_score(played("error"))
    assert (box.away.errors, box.home.errors) == (0, 1)


def test_averages():
    effect = "n += 1; look up next"
    rows = "1: double, 2: walk, 3: sacrifice_bunt, 4: sacrifice_fly, 5: hit_by_pitch, 6: strikeout"
    table = f"next: {{keys: [n], rows: {{{rows}}}}}"
    game = played(effect, rolls="1 " * 6, counters="n: game", tables=table)
    away, home = (team.total for team in dicerules.box_score(game))
    assert (away.avg, away.obp, away.slg) == (1 / 2, 3 / 5, 2 / 2)
    assert (home.avg, home.obp, home.slg) == (None, None, None)


@pytest.mark.parametrize(
    ("effect", "given", "told"),
    [
        ("single", "bases: first_and_third", "Single. Bo scores. Cy to second. Away 1, Home 0."),
        ("triple", "bases: first_and_third", "Triple. Bo and Cy score. Away 2, Home 0."),
        ("home_run", "", "Home run! Away 1, Home 0."),
        ("batter to second", "", "Double."),
        ("single; batter out", "", "Single. Ann is out."),
        ("sacrifice_fly", "", "Sacrifice fly. Scored as an out."),
        ("first out; batter to first", "bases: first", "Fielder's choice. Cy is out."),
        ("hit_by_pitch", "", "Hit by pitch."),
        ("dropped", "", "Dropped. Wild pitch. Ann to first."),
        ("attempt", "bases: first", "Attempt. Cy steals second."),
        ("attempt", "bases: first, outs: 1", "Attempt. Cy is caught stealing."),
        (
            "double_steal",
            "bases: first_and_second",
            "Double steal. Bo is caught stealing. Cy to second.",
        ),
        ("stolen_base; single", "bases: first", "Stolen base. Single. Cy to third."),
        ("replace batter; walk", "", "Dee comes in for Ann."),
        ("replace pitcher", "", "Deuce relieves Ace."),
        ("place runner on second", "", "Cy is placed on second."),
        (
            "triple",
            "bases: third, inning: 9, half: bottom",
            "Triple. Scored as a single. Cy scores. Ann to third. Away 0, Home 1.",
        ),
        (
            "runners advance 1; batter to first",
            "bases: third, inning: 9, half: bottom",
            "Single. Cy scores. Away 0, Home 1.",
        ),
    ],
)
def test_how_a_play_is_told(effect, given, told):
    game = played(effect, given, **TEAM)
    play_text = next(
        part for part in narrate(game.rules, game.events) if isinstance(part, PlayText)
    )
    assert " ".join(phrase.text for phrase in play_text.phrases) == f"[1] {told}"


def test_exact_odds_count_the_errors_on_which_nobody_moves():
    """A turn at bat has 1/5 of a dropped foul, and the one inning has three turns."""
    rules = load_text(
        "game: {innings: 1, ends: {tie: inning >= 1}}\n"
        "tables: {play: {dice: d6, rows: {1: error, else: batter out}}}\n"
        "outcomes: {error: nothing}"
    )
    assert dicerules.analyze(rules).away.batting.errors == pytest.approx(3 / 5)


def test_a_steal_with_nobody_on_base_is_not_told_as_one():
    rules = load_text(
        "tables: {at_bat: {dice: d6, rows: {1: stolen_base, else: batter out}}}\n"
        "outcomes: {stolen_base: runners advance 1}"
    )
    (play_text,) = narrate(rules, dicerules.start(rules).step((1,)).new_events)
    assert [phrase.text for phrase in play_text.phrases] == ["[1]", "Stolen base (nobody moves)."]
