"""The calls behind the Seasons page."""

import base64
import io
import json
import zipfile
from pathlib import Path

import pytest

from calling import Caller
from dicerules import SeasonBook
from small_league import TEAMS, roster, save

BOOK = "club/porch_league.season"
NEW = {"teams_from": "league", "league": "club/league.yaml", "game": "club/short.yaml"}
NEW |= {"year": None, "games": None, "rosters": []}
BEGIN = {"book": BOOK, "number": 1, "again": False, "realDice": True, "computer": ""}
WRITES = {
    "new": NEW,
    "play": {"book": BOOK, "day": 1, "before": None},
    "begin": BEGIN,
    "played": {"about": {"book": BOOK, "number": 1, "ticket": ""}, "save": ""},
    "undo": {"book": BOOK, "number": 1},
    "again": {"book": BOOK, "number": 1},
    "finish": {"book": BOOK, "number": 1},
    "give-up": {"book": BOOK, "number": 1},
    "enter": {"book": BOOK, "replace": False, "anyway": False},
    "lineup": {"book": BOOK, "number": 1, "team": "Owls", "onward": True},
    "deal": {"book": BOOK, "kind": "sit", "player": "o1", "day": ""},
    "undo-deal": {"book": BOOK, "number": 1},
    "mend": {"book": BOOK, "file": "club/short.yaml"},
}


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()
    save("club")
    client = Caller("club")
    assert client.ask("season/new", NEW) == {"book": BOOK}
    return client


def test_a_second_book_gets_a_name_of_its_own(client):
    assert client.ask("season/new", NEW | {"games": 2}) == {"book": "club/porch_league_2.season"}
    assert [len(SeasonBook(b).league.schedule) for b in client.ask("season/choices")["books"]] == [
        12,
        4,
    ]


def test_uploaded_rosters_make_a_league_and_are_kept_only_in_its_book(client):
    rosters = [
        {"name": f"../{team}.csv", "data": base64.b64encode(roster(team).encode("utf-16")).decode()}
        for team in TEAMS[:2]
    ]
    before = set(Path().rglob("*"))
    book = client.ask("season/new", NEW | {"teams_from": "rosters", "rosters": rosters})
    assert set(Path().rglob("*")) - before == {Path(book["book"])}
    assert len(client.ask("season/view", book)["teams"]) == 2


def test_teams_and_leagues_keep_their_names_or_take_those_that_are_typed(client):
    data = base64.b64encode(roster("Owls").encode()).decode()
    rosters = [{"name": "St. Mary's Owls.csv", "data": data}]
    rosters.append({"name": "export (2).csv", "data": data, "team": "Hens: B"})
    for typed, title in (("", "St. Mary's Owls and Hens: B"), ("Spring", "Spring")):
        asked = NEW | {"teams_from": "rosters", "rosters": rosters, "name": typed}
        view = client.ask("season/view", client.ask("season/new", asked))
        assert (view["name"], [name for _, name in view["teams"]]) == (
            title,
            ["Hens: B", "St. Mary's Owls"],
        )


def test_a_game_that_the_playoffs_rest_on_is_undone_only_with_them(client):
    client.ask("season/play", WRITES["play"] | {"day": None})
    asked = {"book": BOOK, "number": 5}
    resting = client.ask("season/game", asked)["resting"]
    assert resting == [number for number in SeasonBook(BOOK).records if number > 12]
    refused = client.refusal("season/undo", asked)
    assert refused["kind"] == "wrong" and "--" not in refused["reason"]
    client.ask("season/undo", asked | {"resting": resting})
    assert len(SeasonBook(BOOK).records) == 11


def test_every_tab_and_paper_shows_the_games_so_far(client):
    assert client.ask("season/play", WRITES["play"]) == {"left": 0}
    for tab in ("standings", "schedule", "leaders", "teams", "players"):
        view = client.ask("season/view", {"book": BOOK, "tab": tab})
        assert view["tables"] and view["next"]["number"] == 3
    for what in ("rules", "cards", "sheet", "report"):
        paper = client.ask("season/print", {"book": BOOK, "what": what, "number": 3})
        assert "Player A" in paper["html"]
    game = client.ask("season/game", {"book": BOOK, "number": 2})
    assert [table["name"] for table in game["tables"]][:3] == [
        "line_score",
        "away_batting",
        "home_batting",
    ]
    his = client.ask(
        "season/view", {"book": BOOK, "player": game["tables"][1]["rows"][0]["person"]}
    )
    assert [row["game"] for row in his["tables"][-1]["rows"]] == [2]


def test_a_form_is_told_which_cell_does_not_add_up(client):
    away, home = client.ask("season/form", {"book": BOOK, "number": 1})["sides"]
    rows = [away["rows"][-1] | {"runs": "2"}, home["rows"][-1] | {"runs": "0"}]
    rows.append(away["rows"][0] | {"at_bats": "3", "runs": "1"})
    refused = client.ask("season/enter", WRITES["enter"] | {"rows": rows})
    assert ([one["cell"] for one in refused["problems"]], refused["mayKeep"]) == (
        [[2, "runs"]],
        True,
    )
    assert client.ask("season/enter", WRITES["enter"] | {"rows": rows, "anyway": True})["entered"]
    sheet = {
        "name": "s.csv",
        "data": base64.b64encode(b"game;away score;home score\n1;4;5").decode(),
    }
    assert client.ask("season/enter", WRITES["enter"] | {"sheet": sheet})["mayReplace"]
    assert SeasonBook(BOOK).season().results[1].score == (2, 0)


def test_a_published_season_comes_as_a_zip_file(client):
    client.ask("season/play", WRITES["play"])
    data = base64.b64decode(client.ask("season/publish", {"book": BOOK})["data"])
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert {"porch_league/index.html", "porch_league/games/2.html"} <= set(names)


def test_a_real_year_is_offered_only_with_games_that_can_rate_it(client):
    choices = client.ask("season/choices")
    assert "pennant" in choices["rated"]
    assert {"marshall", "club/short.yaml"} <= choices["games"].keys() - choices["rated"]


def test_a_followed_teams_cards_are_for_both_sides_of_its_next_game(client):
    asked = {"book": BOOK, "team": "Jays"}
    sides = {side["name"] for side in client.ask("season/view", asked)["next"]["sides"]}
    cards = client.ask("season/print", asked | {"what": "cards"})["html"]
    assert {team for team in TEAMS if f"{team} Player A" in cards} == sides


def test_a_game_counts_by_the_books_rules_and_not_by_the_saves(client):
    begun = client.ask("season/begin", BEGIN)
    text = begun["save"].replace("runners score; batter scores", "batter out")
    told = json.loads(text) | {"answers": [[1]] + [[10]] * 5}
    client.ask("season/played", begun | {"save": json.dumps(told)})
    assert SeasonBook(BOOK).game(1).score == (1, 0)


@pytest.mark.parametrize("route", WRITES)
def test_a_locked_shelf_takes_no_change(client, route):
    before = {path: path.read_bytes() for path in Path("club").iterdir()}
    refused = Caller("club", locked="No.").refusal(f"season/{route}", WRITES[route])
    assert (refused["kind"], refused["reason"]) == ("forbidden", "No.")
    assert {path: path.read_bytes() for path in Path("club").iterdir()} == before


def test_nothing_outside_the_folder_is_read_or_written(client):
    Path("other.season").write_bytes(Path(BOOK).read_bytes())
    for book in ("other.season", "club/../other.season"):
        assert client.refusal("season/view", {"book": book})["kind"] == "forbidden"
        assert client.refusal("season/play", WRITES["play"] | {"book": book})["kind"] == "forbidden"
    assert client.refusal("season/new", NEW | {"league": "league.yaml"})["kind"] == "wrong"
    assert Caller().refusal("season/new", NEW)["kind"] == "forbidden"
