"""The Seasons page: its routes, and then one game by hand in a browser."""

import base64
import json
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from dicerules import SeasonBook
from dicerules.web.app import create_app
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
    "mend": {"book": BOOK, "file": "club/short.yaml"},
}


def connect(app, address="127.0.0.1"):
    return TestClient(app, "http://127.0.0.1:8000/api/season/", client=(address, 50000))


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()
    save("club")
    client = connect(create_app(["club"]))
    assert client.post("new", json=NEW).json() == {"book": BOOK}
    return client


def test_a_second_book_gets_a_name_of_its_own(client):
    assert client.post("new", json=NEW | {"games": 2}).json() == {
        "book": "club/porch_league_2.season"
    }
    assert [len(SeasonBook(b).league.schedule) for b in client.get("choices").json()["books"]] == [
        12,
        4,
    ]


def test_uploaded_rosters_make_a_league_and_are_kept_only_in_its_book(client):
    rosters = [
        {"name": f"../{team}.csv", "data": base64.b64encode(roster(team).encode("utf-16")).decode()}
        for team in TEAMS[:2]
    ]
    before = set(Path().rglob("*"))
    book = client.post("new", json=NEW | {"teams_from": "rosters", "rosters": rosters}).json()
    assert set(Path().rglob("*")) - before == {Path(book["book"])}
    assert len(client.get("view", params=book).json()["teams"]) == 2


def test_teams_and_leagues_keep_their_names_or_take_those_that_are_typed(client):
    data = base64.b64encode(roster("Owls").encode()).decode()
    rosters = [{"name": "St. Mary's Owls.csv", "data": data}]
    rosters.append({"name": "export (2).csv", "data": data, "team": "Hens: B"})
    for typed, title in (("", "St. Mary's Owls and Hens: B"), ("Spring", "Spring")):
        asked = NEW | {"teams_from": "rosters", "rosters": rosters, "name": typed}
        view = client.get("view", params=client.post("new", json=asked).json()).json()
        assert (view["name"], [name for _, name in view["teams"]]) == (
            title,
            ["Hens: B", "St. Mary's Owls"],
        )


def test_a_game_that_the_playoffs_rest_on_is_undone_only_with_them(client):
    client.post("play", json=WRITES["play"] | {"day": None})
    asked = {"book": BOOK, "number": 5}
    resting = client.get("game", params=asked).json()["resting"]
    assert resting == [number for number in SeasonBook(BOOK).records if number > 12]
    refused = client.post("undo", json=asked)
    assert refused.status_code == 400 and "--" not in refused.json()["reason"]
    assert client.post("undo", json=asked | {"resting": resting}).status_code == 200
    assert len(SeasonBook(BOOK).records) == 11


def test_no_browser_keeps_a_season_to_show_again(client):
    assert client.get("view", params={"book": BOOK}).headers["cache-control"] == "no-store"


def test_every_tab_and_paper_shows_the_games_so_far(client):
    assert client.post("play", json=WRITES["play"]).json() == {"left": 0}
    for tab in ("standings", "schedule", "leaders", "teams", "players"):
        view = client.get("view", params={"book": BOOK, "tab": tab}).json()
        assert view["tables"] and view["next"]["number"] == 3
    for what in ("rules", "cards", "sheet", "report"):
        paper = client.get("print", params={"book": BOOK, "what": what, "number": 3})
        assert "Player A" in paper.text
    game = client.get("game", params={"book": BOOK, "number": 2}).json()
    assert len(game["box"]["teams"]) == 2


def test_a_real_year_is_offered_only_with_games_that_can_rate_it(client):
    choices = client.get("choices").json()
    assert "pennant" in choices["rated"]
    assert {"marshall", "club/short.yaml"} <= choices["games"].keys() - choices["rated"]


def test_a_followed_teams_cards_are_for_both_sides_of_its_next_game(client):
    asked = {"book": BOOK, "team": "Jays"}
    sides = {side["name"] for side in client.get("view", params=asked).json()["next"]["sides"]}
    cards = client.get("print", params=asked | {"what": "cards"}).text
    assert {team for team in TEAMS if f"{team} Player A" in cards} == sides


def test_a_game_counts_by_the_books_rules_and_not_by_the_saves(client):
    begun = client.post("begin", json=BEGIN).json()
    text = begun["save"].replace("runners score; batter scores", "batter out")
    told = json.loads(text) | {"answers": [[1]] + [[10]] * 5}
    assert client.post("played", json=begun | {"save": json.dumps(told)}).status_code == 200
    assert SeasonBook(BOOK).game(1).score == (1, 0)


@pytest.mark.parametrize("route", WRITES)
def test_another_computer_needs_the_token_to_write(client, route):
    before = {path: path.read_bytes() for path in Path("club").iterdir()}
    other = connect(client.app, "192.0.2.1")
    assert other.post(route, json=WRITES[route]).status_code == 403
    assert {path: path.read_bytes() for path in Path("club").iterdir()} == before
    token = {"x-write-token": client.app.state.token}
    assert other.post(route, json=WRITES[route], headers=token).status_code != 403


def test_nothing_outside_the_folder_is_read_or_written(client):
    Path("other.season").write_bytes(Path(BOOK).read_bytes())
    for book in ("other.season", "club/../other.season"):
        assert client.get("view", params={"book": book}).status_code == 403
        assert client.post("play", json=WRITES["play"] | {"book": book}).status_code == 403
    assert client.post("new", json=NEW | {"league": "league.yaml"}).status_code == 400
    assert connect(create_app()).post("new", json=NEW).status_code == 403


@pytest.fixture(scope="module")
def served_game(tmp_path_factory):
    """Here the server is given a folder."""
    save(folder := tmp_path_factory.mktemp("club"))
    return folder


def test_a_game_by_hand_reaches_the_standings(page):
    from playwright.sync_api import expect

    page.goto("/season.html")
    page.get_by_role("button", name="Start the season").click()
    page.get_by_label("Follow").select_option("Jays")
    expect(page.locator("#matchup")).to_contain_text("Jays")
    page.get_by_role("button", name="Play the next game").click()
    page.get_by_role("button", name="Play to the end").click()
    expect(page.locator("#finish")).to_have_attribute("aria-disabled", "true")
    page.get_by_role("button", name="Back to the season").click()
    expect(page.locator("tr.marked td").nth(2)).not_to_have_text("-")
    page.get_by_role("button", name="Leaders").click()
    page.get_by_role("button", name="SO", exact=True).first.click()
    column = page.locator("table").first.locator("tbody td:nth-child(12)").all_inner_texts()
    assert column == sorted(column, key=int, reverse=True) and column[0] != column[-1]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_sorting_the_switches_and_a_game_that_is_left(page):
    from playwright.sync_api import expect

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()

    page.goto("/season.html")
    press("Start the season")
    page.get_by_label("up to day").fill("3")
    press("Go")
    expect(page.locator("#about")).to_contain_text("6 of 12")
    leader = page.locator("tbody th").first.inner_text()
    press("GB")
    expect(page.locator("tbody th").first).to_have_text(leader)
    page.get_by_label("Real dice").check()
    page.get_by_label("The computer manages").select_option("home")
    press("Teams")
    expect(page.locator("tfoot th").first).to_have_text("All")
    expect(page.get_by_label("Real dice")).to_be_checked()
    expect(page.get_by_label("The computer manages")).to_have_value("home")

    page.get_by_label("Real dice").uncheck()
    press("Play the next game")
    with page.expect_response("**/season/played"):
        page.get_by_role("button", name="Roll").first.click()
    page.go_back()
    expect(page.locator("#by-hand")).to_have_text("Go on with the game")
    press("Finish the season")
    expect(page.locator("#about")).to_contain_text("11 of 12")
    press("Schedule")
    page.get_by_role("row").filter(has_text="Under way").get_by_role("button").click()
    press("Have the managers finish it")
    expect(page.locator("#next-title")).to_contain_text("Final")
