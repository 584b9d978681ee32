"""Whose runs they are, which are earned, and who wins, loses and saves.

The cases are of the kinds that rules 9.16, 9.17 and 9.19 describe. Each was scored on paper.
"""

import json
from functools import cache
from random import Random

import pytest

import dicerules
from dicerules import Situation
from dicerules.baseball.dice import key_of
from dicerules.play.seeds import play_keyed, stream_of
from dicerules.scoring.lines import Line, PitchingLine
from helpers import cli, load_text

# What each word of a story stands for: how it is scored, and who goes where.
PLAYS = {
    "out": ("out", "batter out"),
    "grounder": ("out", "batter out; runners advance 1"),
    "fly": ("sacrifice_fly", "batter out; third scores"),
    "walk": ("walk", "batter to first; forced runners advance 1"),
    "single": ("single", "runners advance 1; batter to first"),
    "double": ("double", "runners advance 2; batter to second"),
    "homer": ("home_run", "runners score; batter scores"),
    "force": ("fielders_choice", "lead runner out; runners advance 1; batter to first"),
    "two": ("double_play", "lead runner out; batter out; runners advance 1"),
    "gunned": ("single", "lead runner out; runners advance 1; batter to first"),
    "caught": ("caught_stealing", "lead runner out"),
    "wild": ("wild_pitch", "runners advance 1"),
    "passed": ("passed_ball", "runners advance 1"),
    "boot": ("error", "runners advance 1; batter to first"),
    "overthrow": ("error", "runners advance 2"),
    "foul": ("error", "nothing"),
    "reach": ("passed_ball", "batter to first; forced runners advance 1"),
    "whiff": ("strikeout", "reach"),
    "dropped": ("strikeout", "passed; batter to first"),
    "thrown_away": ("strikeout", "batter to first; overthrow"),
    "bounced": ("strikeout", "wild; batter to first"),
    "slide": ("caught_stealing", "runners advance 1"),
    "mitt": ("catchers_interference", "walk"),
    "placed": ("out", "place runner on second"),
    "relief": ("out", "replace pitcher"),
}
ROWS = {word: face for face, word in enumerate(PLAYS, 1)}
CELLS = {face: "foul; slide" if word == "slide" else word for word, face in ROWS.items()}
GAME = {
    "pitchers": ["Ace", "Bea", "Cal", "Dot"],
    "tables": {"play": {"dice": f"d{len(ROWS)}", "rows": CELLS}},
    "outcomes": {word: {"scored_as": kind, "do": do} for word, (kind, do) in PLAYS.items()},
}
SIDE = "out out out "
INNING = SIDE * 2


@cache
def rules_with(**game):
    return load_text(json.dumps(GAME | {"game": game} if game else GAME))


def box_of(story, situation=None, **game):
    played = dicerules.start(rules_with(**game), situation)
    for word in story.split():
        played = played.step((ROWS[word],))
    return dicerules.box_score(played)


def charged(story, situation=None):
    return [(row.line.runs, row.line.earned_runs) for row in box_of(story, situation).home.pitching]


@pytest.mark.parametrize(
    ("story", "runs"),
    [
        ("walk relief homer", [1, 1]),
        ("walk relief walk relief homer", [1, 1, 1]),
        ("walk relief grounder single single single", [1, 0]),
        ("walk relief force homer", [1, 1]),
        ("walk relief force force homer", [1, 1]),
        ("walk relief walk force homer", [1, 2]),
        ("walk relief walk force single single", [1, 0]),
        ("walk relief walk relief walk force homer", [1, 1, 2]),
        ("walk relief walk relief walk force double", [1, 1, 0]),
        ("walk relief walk two homer", [1, 1]),
        ("walk relief two homer", [0, 1]),
        ("walk relief walk gunned homer", [0, 3]),
        ("walk relief walk caught homer", [0, 2]),
        ("walk relief relief homer", [1, 0, 1]),
        (f"walk relief {INNING} walk homer", [0, 2]),
    ],
)
def test_a_run_is_charged_to_the_pitcher_who_answers_for_the_runner(story, runs):
    assert charged(story) == [(count, count) for count in runs]


@pytest.mark.parametrize(
    ("story", "runs", "earned"),
    [
        ("boot homer", 2, 1),
        ("out boot homer", 2, 1),
        ("out out boot homer homer", 3, 0),
        ("out boot out homer", 2, 0),
        ("boot boot boot homer", 4, 0),
        (f"out out boot out {SIDE} homer", 1, 1),
        ("boot force homer", 2, 1),
        ("boot caught out homer", 1, 1),
        ("boot two homer", 1, 1),
        ("double grounder out passed out", 1, 0),
        ("double grounder out passed single", 1, 1),
        ("double grounder out passed walk out", 1, 0),
        ("double grounder passed fly", 1, 1),
        ("double grounder out wild", 1, 1),
        ("single overthrow single out out out", 1, 0),
        ("single overthrow single homer", 3, 3),
        ("single overthrow wild walk walk out out out", 1, 0),
        ("single overthrow passed walk walk walk", 1, 1),
        ("single boot walk walk", 1, 0),
        ("out double boot fly", 1, 0),
        ("foul homer", 1, 0),
        ("foul foul out out homer", 1, 1),
        ("out out foul walk homer", 2, 0),
        ("out out whiff homer", 2, 0),
        ("out out dropped homer", 2, 0),
        ("out out thrown_away homer", 2, 0),
        ("out out bounced homer", 2, 2),
        ("single slide homer", 2, 1),
        ("out out single slide homer", 2, 0),
        ("out out mitt homer", 2, 1),
        ("placed out out homer", 2, 1),
        ("placed force homer", 2, 1),
    ],
)
def test_a_run_is_earned_if_it_scores_in_the_inning_without_misplays(story, runs, earned):
    assert charged(story) == [(runs, earned)]


@pytest.mark.parametrize(
    ("story", "lines"),
    [
        ("out out boot relief homer", [(1, 0), (1, 1)]),
        ("out out walk boot relief homer", [(2, 0), (1, 1)]),
        ("out out walk relief boot homer", [(1, 0), (2, 0)]),
        ("out boot relief walk boot homer", [(1, 0), (3, 2)]),
        ("placed relief homer", [(0, 0), (2, 1)]),
        ("placed out relief homer", [(1, 0), (1, 1)]),
    ],
)
def test_a_reliever_is_not_excused_by_the_outs_that_were_missed_before_him(story, lines):
    assert charged(story) == lines


def test_the_runners_of_a_situation_belong_to_its_pitcher():
    assert charged("relief homer", Situation(bases="loaded")) == [(3, 3), (1, 1)]


def test_a_winning_run_that_is_walked_in_is_earned():
    box = box_of(f"{SIDE} walk walk walk relief walk", innings=1)
    assert [row.line.earned_runs for row in box.away.pitching] == [1, 0]


def decisions(box):
    marks = {"wins": "W", "losses": "L", "saves": "S"}
    return [
        " ".join(
            f"{mark}:{player.name}"
            for player, line, _ in team.pitching
            for figure, mark in marks.items()
            for _ in range(getattr(line, figure))
        )
        for team in box
    ]


def ahead(runs, innings):
    """The visitors score in the first, and it is now the bottom of this inning."""
    return "homer " * runs + INNING * (innings - 1) + SIDE


@pytest.mark.parametrize(
    ("story", "away", "home"),
    [
        (ahead(1, 9) + SIDE, "W:Ace", "L:Ace"),
        (ahead(1, 9), "", ""),
        (ahead(3, 9) + "relief " + SIDE, "W:Ace S:Bea", "L:Ace"),
        (ahead(4, 9) + "relief " + SIDE, "W:Ace", "L:Ace"),
        (ahead(3, 9) + "out relief out out", "W:Ace", "L:Ace"),
        (ahead(2, 9) + "out out relief out", "W:Ace S:Bea", "L:Ace"),
        (ahead(5, 9) + "walk walk walk out out relief out", "W:Ace S:Bea", "L:Ace"),
        (ahead(5, 9) + "walk walk out out relief walk out", "W:Ace", "L:Ace"),
        (ahead(9, 7) + "relief " + SIDE * 5, "W:Ace S:Bea", "L:Ace"),
        (ahead(9, 7) + "out relief out out " + SIDE * 4, "W:Ace", "L:Ace"),
        # Five innings are enough for a starter, and an out less is not.
        (ahead(1, 6) + "relief " + SIDE * 7, "W:Ace S:Bea", "L:Ace"),
        (ahead(1, 5) + "out out relief out " + SIDE * 8, "W:Bea", "L:Ace"),
        (
            ahead(5, 3) + f"relief homer homer {SIDE * 6} relief {SIDE * 6} relief {SIDE}",
            *("W:Cal S:Dot", "L:Ace"),
        ),
        # The lead is lost, and so is the starter's win.
        (
            ahead(1, 9) + f"relief homer {SIDE} relief homer {SIDE} relief {SIDE}",
            "W:Bea S:Cal",
            "L:Bea",
        ),
        (ahead(1, 9) + "walk relief homer", "L:Bea", "W:Ace"),
        (ahead(1, 9) + "walk walk relief homer", "L:Ace", "W:Ace"),
        (INNING * 8 + "out out relief out walk relief force homer", "L:Ace", "W:Bea"),
    ],
)
def test_wins_losses_and_saves(story, away, home):
    assert decisions(box_of(story)) == [away, home]


def test_in_a_short_game_a_starter_needs_all_but_one_inning():
    enough = box_of(ahead(1, 5) + "relief " + SIDE, innings=5)
    short = box_of(ahead(1, 4) + "out out relief out " + INNING, innings=5)
    assert (decisions(enough)[0], decisions(short)[0]) == ("W:Ace S:Bea", "W:Bea")


def test_in_a_game_of_points_the_decisions_go_by_points():
    story = (
        f"homer homer {INNING} relief {SIDE} relief homer {SIDE} relief {SIDE} relief homer {SIDE}"
    )
    box = box_of(story, innings=3, points="if offense.runs > 0 then 1 else 0", walk_off=False)
    assert decisions(box) == ["L:Cal", "W:Cal"]


def test_earned_run_average():
    (row,) = box_of("homer boot homer out out").home.pitching
    assert (row.line.runs, row.line.era) == (3, 27.0)
    assert PitchingLine(earned_runs=1).era is None


BUSY = """
game: {innings: 3, before_half: if inning > 3 then place runner on second}
pitchers: [Ace, Bea, Cal]
tables:
  play: {dice: d12, rows: {1: replace pitcher, 2: error, 3: passed_ball, 4: single, 5: home_run, 6: force, else: batter out}}
outcomes:
  error: runners advance 1; batter to first
  passed_ball: runners advance 1
  single: runners advance 1; batter to first
  home_run: runners score; batter scores
  force: lead runner out; runners advance 1; batter to first
"""  # noqa: E501


def test_a_simulation_has_the_lines_of_its_games_box_scores():
    rules, games = load_text(BUSY), 32  # a power of two, so that the means are exact
    keys = [key_of(stream_of(5), game) for game in range(games)]
    boxes = [dicerules.box_score(play_keyed(dicerules.start(rules), key)) for key in keys]
    simulation = dicerules.simulate(rules, games=games, seed=5, jobs=1)
    for side, summary in enumerate((simulation.away, simulation.home)):
        for squad, named, nothing in (
            ("pitching", summary.pitchers, PitchingLine()),
            ("batting", summary.batters, Line()),
        ):
            rows = [row for box in boxes for row in getattr(box[side], squad)]
            for name, line, _ in named:
                own = (row.line for row in rows if row.player.name == name)
                assert line * games == sum(own, nothing)
    whole = sum(
        (row.line for box in boxes for side in box for row in side.pitching), PitchingLine()
    )
    assert whole.wins == whole.losses == games > whole.saves > 0
    assert 0 < whole.earned_runs < whole.runs == sum(side.score for box in boxes for side in box)


@pytest.mark.parametrize(
    ("command", "followed"),
    [
        (["simulate", "--games", 20, "--seed", 1], True),
        (["simulate", "--games", 20, "--seed", 1, "--backend", "table"], False),
        (["analyze"], False),
    ],
)
def test_a_report_has_the_official_figures_or_says_how_runs_are_charged(
    tmp_path, command, followed
):
    file = tmp_path / "homers.yaml"
    file.write_text(
        "game: {innings: 1}\npitchers: [Ace]\n"
        "tables: {play: {dice: d6, rows: {1: batter scores, else: batter out}}}"
    )
    text = " ".join(cli(command[0], file, *command[1:]).stdout.split())
    assert ("to the pitcher on the mound" in text) != followed
    report = json.loads(cli(command[0], file, *command[1:], "--format", "json").stdout)
    new = {"earned_runs", "wins", "losses", "saves", "era"}
    assert new & set(report["home"]["pitchers"][0]) == (new if followed else set())


def test_random_innings_keep_the_books_straight():
    """With no misplay every run is earned, and with any, none is earned twice."""
    random = Random(1)
    clean = ["out", "grounder", "walk", "single", "double", "force", "two", "wild", "relief"]
    messy = [*clean, "boot", "overthrow", "passed", "foul", "whiff", "slide", "mitt", "caught"]
    for words in (clean, messy) * 60:
        game = dicerules.start(rules_with(innings=1))
        while not game.finished:
            game = game.step((ROWS[random.choice(words)],))
        box = dicerules.box_score(game)
        for team, other in zip(box, reversed(box), strict=True):
            lines = [row.line for row in team.pitching]
            assert sum(line.runs for line in lines) == other.score
            assert sum(line.wins - line.losses for line in lines) == (-1) ** (
                team.score < other.score
            )
            for line in lines:
                assert 0 <= line.earned_runs <= line.runs
                assert line.runs <= line.plate_appearances
                assert line.earned_runs == line.runs or words is messy
