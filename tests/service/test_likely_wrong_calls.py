"""The page stops for what is likely wrong, as the commands do."""

from pathlib import Path

import pytest

from calling import OWN_GAME, Caller, packed
from dicerules import SeasonBook

NEW = {"teams_from": "rosters", "league": "", "game": "pennant", "year": None, "games": 2}
POSTS = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH")


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()
    return Caller("club")


def sheets(team, hits):
    rows = (f"{team} {post}man,{post},100,{hits},5,1,3,10,20" for post in POSTS)
    batting = "\n".join(("Name,Pos,AB,H,2B,3B,HR,BB,SO", *rows))
    pitching = f"Name,G,GS,IP,H,ER,HR,BB,SO\n{team} Ace,20,20,180,180,80,20,60,140"
    return {f"{team}_batting.csv": batting, f"{team}_pitching.csv": pitching}


def test_statistics_sent_as_rosters_start_nothing_until_they_are_read_as_statistics(client):
    chosen = (sheets("Owls", 35) | sheets("Hens", 20)).items()
    asked = NEW | {"rosters": [packed(*sheet) for sheet in chosen], "name": "Spring"}
    for anyway in (False, True):
        reply = client.ask("season/new", asked | {"anyway": anyway})
        assert "gopher" in reply["wants"] and "Hens_batting.csv" in reply["doubts"][0]
        assert reply["may_rate"] and not reply["may_start"] and not any(Path("club").iterdir())
    league = SeasonBook(
        client.ask("season/new", asked | {"teams_from": "statistics"})["book"]
    ).league
    assert league.name == "Spring" and {one.name for one in league.franchises} == {"Owls", "Hens"}
    owls, hens = (league.franchises[league.place_of(name)].team for name in ("Owls", "Hens"))
    assert owls.lineup[0].attributes != hens.lineup[0].attributes


def test_a_sheet_with_no_ratings_starts_only_when_that_is_meant(client):
    names = "\n".join(("name,pos", *(f"Man {post},{post}" for post in (*POSTS, "P"))))
    asked = NEW | {"rosters": [packed("Owls.csv", names), packed("Hens.csv", names)]}
    reply = client.ask("season/new", asked)
    assert reply["may_start"] and "none of the game's ratings" in reply["doubts"][0]
    assert "book" in client.ask("season/new", asked | {"anyway": True})


def test_the_workshop_gives_no_odds_game_or_rulebook_for_a_miswritten_play(client):
    text = OWN_GAME.replace("runners score; batter scores", "runners score")
    typed = {"file": None, "text": text, "stamp": ""}
    assert client.ask("workshop/odds", typed | {"year": 2019})["rows"] == []
    assert "can leave the batter" in str(client.ask("workshop/prove", typed)["problems"])
    for name, more in (("play", {"seed": 1}), ("rulebook", {}), ("report", {})):
        assert "hit-without-base" in str(client.refusal(f"workshop/{name}", typed | more))
