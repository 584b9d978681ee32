"""Players' pages, leaders and the published season."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import dicerules
from dicerules import SeasonBook
from dicerules.play.box import box_score
from dicerules.render.season.as_json import report_json, season_json
from dicerules.render.season.player_pages import player_report
from dicerules.render.season.reports import named_table
from dicerules.rules.teams import Selection
from dicerules.scoring.lines import PITCHING_FIGURES
from dicerules.season.game_lines import COUNTS, GameLines, Hand, LineRow
from dicerules.season.records import GameRecord
from dicerules.season.seasons import Season
from dicerules.season.standings import Result
from helpers import cli
from small_league import GAME, league, roster, save

BOOK = "my.season"
TWO_LEAGUES = """teams:
  Owls: {roster: Owls.csv, conference: East}
  Hens: {roster: Hens.csv, conference: East}
  Jays: {roster: Jays.csv, conference: West}
  Rooks: {roster: Rooks.csv, conference: West}
schedule: 162
"""
TRAVELLER = "pye,Nan Pye,bench,1B,1\n"
ROSTERS = {f"{team}_csv": roster(team) + TRAVELLER for team in ("Owls", "Hens", "Jays")}


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(
        tmp_path, "schedule: 12\nplayoffs: 3\n", short_yaml=GAME.replace("inning > 1", "inning > 2")
    )
    made = SeasonBook.create(BOOK, "league.yaml", seed=2)
    made.play()
    return made


def season_with(*lines):
    """A whole season of nine-inning games. Each line is a team, a person and his figures."""
    made = league(TWO_LEAGUES, short_yaml=GAME.replace("innings: 2", "innings: 9"), **ROSTERS)
    sides, records = (Selection((), (), ()),) * 2, {}
    for game in made.schedule:
        records[game.number] = GameRecord(game, sides, result=Result((0, 1), (0, 1)))
    for team, who, figures in lines:
        place = made.place_of(team)
        record = next(r for r in records.values() if r.fixture.home == place and not r.lines.table)
        figures = {"plate_appearances": figures.get("at_bats", 0), **figures}
        row = LineRow(1, who, "batting", Hand.UNKNOWN, figures)
        records[record.fixture.number] = record._replace(lines=GameLines.from_rows([row]))
    return Season.of(made, 1, records.values())


def leaders(season, key, conference=None):
    found = season_json(season)
    lists = found["league_leaders"][conference] if conference else found["leaders"]
    return [(one["id"], one["value"]) for one in lists[key]]


def test_a_book_has_room_for_every_figure():
    assert set(PITCHING_FIGURES) <= set(COUNTS)


def test_a_traded_mans_halves_are_added_within_a_league_and_not_across():
    season = season_with(
        *(("Owls", "pye", {"home_runs": 34}), ("Hens", "pye", {"home_runs": 12})),
        *(("Jays", "pye", {"home_runs": 2}), ("Owls", "o1", {"home_runs": 40})),
        ("Rooks", "r1", {"home_runs": 41}),
    )
    assert leaders(season, "batting_hr", "East") == [("pye", 46), ("o1", 40)]
    assert leaders(season, "batting_hr", "West") == [("r1", 41), ("pye", 2)]
    assert leaders(season, "batting_hr")[0] == ("pye", 48)


def test_502_turns_qualify_and_the_rest_are_marked():
    season = season_with(
        ("Owls", "o1", {"at_bats": 502, "hits": 151}),
        ("Owls", "o2", {"at_bats": 501, "hits": 150}),
    )
    assert leaders(season, "batting_avg") == [("o1", 151 / 502)]
    table = named_table(season, "batting", [], every_figure=False)
    assert [row.cells[0] for row in table.rows] == ["Owls Player A", "Owls Player B *"]
    assert "AB" in [column.heading for column in table.columns]


@pytest.mark.parametrize(("hits", "first"), [(159, "o1"), (156, "h1")])
def test_a_man_who_is_short_leads_if_he_would_with_hitless_at_bats(hits, first):
    """As in 1996: 159 for 451 in 498 turns is .349 with four more at-bats, above .344."""
    season = season_with(
        ("Owls", "o1", {"plate_appearances": 498, "at_bats": 451, "hits": hits}),
        ("Hens", "h1", {"plate_appearances": 685, "at_bats": 613, "hits": 211}),
    )
    assert leaders(season, "batting_avg", "East")[0] == (
        first,
        {"o1": 159 / 451, "h1": 211 / 613}[first],
    )


def test_a_page_has_each_team_the_combined_line_and_the_splits():
    days = "day,away,home\n1961-04-30,Owls,Hens\n1961-05-01,Jays,Owls\n1961-05-02,Jays,Hens\n"
    made = league("schedule: days.csv\n", days_csv=days, **ROSTERS)
    turns = [
        (0, [(Hand.LEFT, 1, 1), (Hand.RIGHT, 3, 0)]),
        (1, [(Hand.RIGHT, 4, 2)]),
        (1, [(Hand.LEFT, 2, 2), (Hand.UNKNOWN, 1, 0)]),
    ]
    records = []
    for game, (side, splits) in zip(made.schedule, turns, strict=True):
        rows = [LineRow(side, "pye", "batting", Hand.UNKNOWN, {"games": 1})]
        for hand, at_bats, hits in splits:
            figures = {"plate_appearances": at_bats, "at_bats": at_bats, "hits": hits}
            rows.append(LineRow(side, "pye", "batting", hand, figures))
        result = Result((2, 1), (2, 1))
        records.append(GameRecord(game, (), result=result, lines=GameLines.from_rows(rows)))
    page = report_json(player_report(Season.of(made, 1, records), "pye"))["tables"]

    def lines(name):
        return {next(iter(row.values())): (row["hits"], row["at_bats"]) for row in page[name]}

    assert lines("batting") == {"Owls": (3, 8), "Hens": (2, 3), "Combined": (5, 11)}
    assert lines("batting_splits") == {
        "Home": (4, 7),
        "Away": (1, 4),
        "April": (1, 4),
        "May": (4, 7),
    }
    assert list(lines("batting_by_hand").values()) == [(3, 3), (2, 7)]
    assert [(row["date"], row["opponent"], row["result"]) for row in page["batting_log"]] == [
        ("1961-04-30", "at Hens", "W 2-1"),
        ("1961-05-01", "Jays", "L 1-2"),
        ("1961-05-02", "Jays", "L 1-2"),
    ]


def test_complete_games_shutouts_and_fielding_are_those_of_the_games_played_again(book):
    alone, blanked, catching = Counter(), Counter(), Counter()
    for number in range(1, 25):
        game = book.game(number)
        for side, box in enumerate(box_score(game)):
            catching[box.batting[0].player.id] += 1
            if len(box.pitching) == 1:
                alone[box.pitching[0].player.id] += 1
                blanked[box.pitching[0].player.id] += game.score[1 - side] == 0
    season = json.loads(cli("season", BOOK, "--format", "json").stdout)
    assert 0 < blanked.total() < alone.total() < 48
    assert Counter({one["id"]: one["complete_games"] for one in season["pitching"]}) == alone
    assert Counter({one["id"]: one["shutouts"] for one in season["pitching"]}) == blanked
    assert {f["person"]: f["games"] for f in season["fielding"] if f["position"] == "c"} == catching


def test_a_book_is_read_without_loading_its_league(book):
    script = (
        "from dicerules.season.books import contents; contents.read_league = None\n"
        "from dicerules.cli import main\n"
        "for words in ('season my.season', 'book my.season player o1', 'book my.season box 3',"
        " 'book my.season team owls', 'book my.season leaders', 'book my.season'):\n"
        "    assert main(words.split(), standalone_mode=False) is None"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("my.season player Player A", "more than one"),
        ("my.season player Owls Playr A", 'Did you mean "Owls Player A"?'),
        ("my.season plyer o1", 'Did you mean "player"?'),
        ("my.season box 99", "has not been played"),
        ("league.yaml player o1", "--book my.season"),
        ("publish", "Missing argument"),
    ],
)
def test_a_wrong_command_is_told_why(book, words, said):
    result = cli("book", *words.split())
    assert result.exit_code == 2 and said in " ".join(result.output.split())


def pages():
    return {path: path.read_text() for path in Path("site").rglob("*") if path.is_file()}


def test_every_published_page_can_be_reached_and_every_link_leads_somewhere(book):
    assert cli("book", BOOK, "publish", "site").exit_code == 0
    found, waiting, reached = pages(), [Path("site/index.html")], set()
    while waiting:
        reached.add(page := waiting.pop())
        links = re.findall(r'href="([^"]*)"', found[page])
        waiting += {Path(os.path.normpath(page.parent / link)) for link in links} - reached
    assert reached == set(found)
    assert len([*Path("site/games").iterdir()]) == len(book.records)
    assert "Owls Player A" in found[Path("site/players/o1.html")]


def test_publishing_again_keeps_what_is_the_users_and_drops_what_was_undone(book):
    cli("book", BOOK, "publish", "site")
    Path("site/games/notes.html").write_text("mine")
    book.undo(last := book.last_game())
    assert cli("book", BOOK, "publish", "site").exit_code == 0
    assert not Path(f"site/games/{last}.html").exists() and Path("site/games/notes.html").exists()
    index = Path("site/index.html")
    index.write_text(index.read_text().replace("Porch", "Our"))
    book.play()
    before, result = pages(), cli("book", BOOK, "publish", "site")
    assert (result.exit_code, pages()) == (1, before) and "index.html" in result.stderr


def test_any_id_gets_a_page_of_its_own_and_any_name_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    owls = roster("Owls").replace("o1,", "../x,").replace("o2,", "x?,").replace("o3,", "CON,")
    made = league("schedule: 1\n", Owls_csv=owls.replace("Owls Player A", "<b>A"))
    SeasonBook.create(BOOK, made, seed=1).play()
    cli("book", BOOK, "publish", "site")
    assert {"x", "x_2", "con_2"} <= {path.stem for path in Path("site/players").iterdir()}
    assert not any("<b>A" in text for text in pages().values())


def test_a_book_of_1_1_0_has_pages_and_box_scores(tmp_path):
    old = dicerules.SeasonBook(Path(__file__).parents[1] / "data/books_1.1.0/finished.season")
    box = json.loads(cli("book", old.path, "box", 2, "--format", "json").stdout)["tables"]
    innings = [
        [n for key, n in row.items() if "inning" in key and n != "x"] for row in box["line_score"]
    ]
    assert tuple(map(sum, innings)) == old.season().results[2].score
    assert cli("book", old.path, "publish", tmp_path / "site").exit_code == 0


def test_a_played_season_is_split_by_hand(tmp_path):
    """Every Owl bats and throws left, and everybody else right."""
    hands = "attributes:\n  bats: &hand {one_of: [L, R], default: R}\n  throws: *hand\n"
    owls = roster("Owls").replace("\n", ",L,L\n").replace("power,L,L", "power,bats,throws")
    made = league(short_yaml=GAME.replace("attributes:\n", hands), Owls_csv=owls)
    book = SeasonBook.create(tmp_path / BOOK, made, seed=1)
    book.play()
    for person, role in (("h1", "batting"), ("h7", "pitching")):
        page = report_json(player_report(book.season(), person))["tables"]
        hits = Counter()
        for game in (game for game in page[f"{role}_log"] if game["game"] <= 12):
            hits["Left" if "Owls" in game["opponent"] else "Right"] += game["hits"]
        split = {row["split"].partition("-")[0]: row["hits"] for row in page[f"{role}_by_hand"]}
        assert split == hits and len(hits) == 2
