"""The Workshop's calls."""

from pathlib import Path

import pytest

from calling import Caller
from dicerules import limits
from dicerules.diagnostics import Source
from dicerules.play import saves
from dicerules.service.shelf import Shelf
from dicerules.service.workshop import jobs
from dicerules.service.workshop.reach import Reach
from dicerules.service.workshop.views import yardstick

GAME = """\
name: Porch Ball
tables:
  at_bat: {dice: d6, rows: {1-5: out, 6: home_run}}
outcomes:
  out: batter out
  home_run: runners score; batter scores
"""
PRIVATE = "diary: not for the page\n"


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games").mkdir()
    return Path("games")


@pytest.fixture
def server(games):
    return Caller("games")


def done(server, name, text=GAME, **more):
    """The reply, and the kind of any refusal as `refused`."""
    reply = server.send(f"workshop/{name}", {"file": None, "text": text, "stamp": ""} | more)
    return reply | {"refused": reply.get("refusal", {}).get("kind")}


def read(server, text=GAME, change=None, **more):
    return done(server, "read", text, change=change, **more)


def test_the_odds_follow_a_change_on_the_grid(server):
    text = read(server, change={"table": "at_bat", "rolls": ["4", "5"], "outcome": "single"})[
        "text"
    ]
    rows = {row["label"]: row for row in done(server, "odds", text, year=1968)["rows"]}
    average = rows["Batting average"]
    assert (average["ours"], average["theirs"], average["verdict"]) == (".500", ".237", "high")


def test_a_problem_is_placed_as_a_browser_counts(server):
    text = GAME.replace("Porch", "🎲").replace("6: home_run", "6: home_rnu")
    (found,) = read(server, text)["problems"]
    assert found["place"] == {"line": 3, "start": (at := text.index("home_rnu") + 1), "end": at + 8}
    assert found["fixes"][0]["text"] == GAME.replace("Porch", "🎲")


def test_a_failed_example_is_a_problem_but_keeps_no_odds_back(server):
    text = GAME + "examples:\n  - {rolls: 6, expect: {runs: 2}}\n"
    assert [one["severity"] for one in done(server, "prove", text)["problems"]] == ["error"]
    assert done(server, "odds", text, year=2000)["rows"][1]["ours"] == ".167"


def test_a_missed_target_is_a_problem_on_its_line_and_keeps_no_odds_back(server):
    text = GAME + "targets:\n  avg: .240 to .260\n"
    (problem,) = done(server, "prove", text)["problems"]
    assert problem["place"]["line"] == text.count("\n") and ".167" in problem["message"]
    assert done(server, "odds", text, year=2000)["rows"]


def test_a_game_too_large_to_solve_is_simulated(monkeypatch):
    monkeypatch.setattr(limits, "STATES", 2)
    monkeypatch.setattr(jobs, "_GAMES_SIMULATED", 20)
    odds = jobs.odds(jobs.TypedFile("large.yaml", GAME, Reach(Shelf(), None), ""), 2000)
    assert "20 games" in odds["note"] and 0.1 < float(odds["rows"][1]["ours"]) < 0.25


def test_a_house_rule_is_played_on_the_game_that_it_is_tried_on(server):
    text = "overlay: {try_on: marshall}\ntables: {at_bat: {rows: {1-1: home_run}}}\n"
    game = saves.loads(Source("save", done(server, "play", text, seed=1)["save"])).game
    assert game.rules.name.startswith("Marshall")
    assert game.step((1, 1)).score == (1, 0)


def test_the_rulebook_shows_typed_text_as_text(server):
    assert "A &lt;b&gt; Ball" in done(server, "rulebook", GAME.replace("Porch", "A <b>"))["html"]


def test_a_new_game_is_saved_under_a_name_that_is_free(server, games):
    (games / "porch_ball.yaml").write_text(PRIVATE)
    assert done(server, "save", base=PRIVATE)["file"] == "games/porch_ball_2.yaml"
    assert [file.read_text() for file in sorted(games.iterdir())] == [PRIVATE, GAME]


def test_a_save_keeps_the_line_ends_and_never_covers_a_change_made_elsewhere(server, games):
    path, mine = games / "porch.yaml", GAME.replace("Porch", "Yard")
    path.write_text(GAME, newline="\r\n")
    assert done(server, "open", file=str(path))["text"] == GAME
    assert done(server, "save", mine, file=str(path), base=GAME)["refused"] is None
    assert path.read_bytes() == mine.replace("\n", "\r\n").encode()

    path.write_text(PRIVATE)
    assert done(server, "save", GAME, file=str(path), base=mine)["refused"] == "changed"
    assert path.read_text() == PRIVATE


def test_a_locked_shelf_takes_no_save(games):
    assert done(Caller("games", locked="No."), "save", base=None)["refused"] == "forbidden"
    assert not any(games.iterdir())


@pytest.mark.parametrize("file", ["private.yaml", "games/../private.yaml", "games/notes.txt"])
def test_only_served_rule_files_are_opened_or_saved(server, games, file):
    for route in ("open", "save", "watch"):
        assert done(server, route, file=file, base=None, watch=[])["refused"] == "forbidden"


@pytest.mark.parametrize("name", ["../private.yaml", "{root}/private.yaml", "link.yaml", "a.txt"])
@pytest.mark.parametrize("key", ["extends: [{}]", "overlay: {{try_on: {}}}", "extend: {}"])
def test_typed_text_reads_no_other_file_nor_is_it_saved_to_do_so(server, games, name, key):
    for path in (games.parent / "private.yaml", games / "a.txt"):
        path.write_text(PRIVATE)
    (games / "link.yaml").symlink_to("../private.yaml")
    text = key.format(name.format(root=games.parent.resolve()))
    view = read(server, text)
    assert "in the folder that it was started with" in view["problems"][-1]["help"][0]
    assert "diary" not in str(view) and not view["watch"]
    assert done(server, "save", text, base=None)["refused"] == "wrong"


def test_it_follows_what_a_file_on_the_disk_extends_wherever_that_is(server, games):
    base, file, text = games.parent / "base.yaml", "games/mine.yaml", "extends: ../base.yaml\n"
    base.write_text(GAME)
    (games / "mine.yaml").write_text(text)
    watch = read(server, text, file=file)["watch"]
    before = done(server, "watch", file=file, watch=watch)

    (games / "draft").write_text(GAME.replace("Porch", "Yard"))
    (games / "draft").replace(base)  # some editors save by renaming
    after = done(server, "watch", file=file, watch=watch)
    assert after["text"] == text and after["stamp"] != before["stamp"]
    assert read(server, text, file=file, stamp=after["stamp"])["name"] == "Yard Ball"


@pytest.mark.parametrize(
    "change",
    [
        {"table": "nowhere", "rolls": ["1"], "outcome": "out"},
        {"table": "at_bat", "rolls": ["9"], "outcome": "out"},
        {"table": "at_bat", "rolls": ["1"], "outcome": "x\nextends: y"},
        {"table": "at_bat", "rolls": ["1"], "label": "a\0b", "like": "out"},
        {"outcome": "home_run", "mover": 3, "end": 2},
        {"outcome": "home_run", "mover": 9, "end": 2},
        {"paint": "red"},
    ],
)
def test_a_change_that_makes_no_sense_gets_a_reason(server, change):
    assert read(server, change=change)["refused"] == "wrong"


def test_a_short_game_is_held_against_as_many_innings():
    nine, three = yardstick(1968, 9), yardstick(1968, 3)
    assert (three["runs"], three["avg"]) == pytest.approx((nine["runs"] / 3, nine["avg"]))
