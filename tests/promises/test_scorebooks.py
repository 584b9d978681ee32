"""Every figure that 1.1.0 gave for a game or kept in a book is given again.

The record is never changed to make a test pass. A figure that is left out of it is 0.
"""

import gzip
import json

import pytest

from promises import scorebooks

RECORDED = json.loads(gzip.decompress(scorebooks.RECORD.read_bytes()))

# 1.1.0 called these winning runs earned. The oracle of tests/engine agrees that they are not.
UNEARNED = {
    "0": [
        "seed 1 / home / pitching / 2. Hens SS / earned_runs: was 6, is 5",
        "managed at random / home / pitching / 2. Hens SS / earned_runs: was 6, is 5",
    ],
    "3": ["seed 3 / away / pitching / 1. Owls Arm A / earned_runs: was 3, is 2"],
    "7": ["seed 2 / home / pitching / 1. Hens Arm A / earned_runs: was 15, is 14"],
    "12": [
        "seed 1 / home / pitching / 3. Hens Sub A / earned_runs: was 4, is 3",
        "managed at random / home / pitching / 3. Hens Sub A / earned_runs: was 4, is 3",
    ],
    "22": ["seed 2 / away / pitching / 1. Owls Arm A / earned_runs: was 1, is 0"],
}
BATTED_FOR = "12"  # in one game of these rules, 1.1.0 let a man pitch on who had been batted for


def assert_same(then, now):
    found = list(scorebooks.differences(then, now))
    assert not found, "\n".join([f"{len(found)} figures differ from 1.1.0's:", *found[:30]])


@pytest.mark.parametrize("name", RECORDED["bundled"])
def test_a_bundled_game_is_scored_as_it_was(name):
    assert_same(RECORDED["bundled"][name], scorebooks.bundled(name))


@pytest.mark.parametrize("seed", RECORDED["generated"])
def test_a_generated_game_is_scored_as_it_was(seed):
    now = scorebooks.generated(int(seed), stored=seed == BATTED_FOR)
    assert list(scorebooks.differences(RECORDED["generated"][seed], now)) == UNEARNED.get(seed, [])


def test_a_pitcher_who_was_batted_for_pitches_on_only_in_a_stored_game():
    stored, new = (scorebooks.generated(int(BATTED_FOR), stored=old) for old in (True, False))
    assert [game for game in stored if stored[game] != new[game]] == ["seed 2"]


@pytest.mark.parametrize("name", RECORDED["books"])
def test_a_book_reads_back_game_for_game(name, tmp_path):
    book = scorebooks.open_book(name, tmp_path)
    assert_same(RECORDED["books"][name], scorebooks.season_in(book))


def test_a_half_played_book_goes_on_and_keeps_its_games(tmp_path):
    then = RECORDED["books"]["porch_half_played"]
    book = scorebooks.open_book("porch_half_played", tmp_path)
    assert book.play() > 0
    now = scorebooks.season_in(book)
    assert now["finished"]
    assert [team["games"] for team in now["teams"].values()] == [4] * 4
    kept = [f"game {number}" for number in then["results"]]
    assert_same({game: then[game] for game in kept}, {game: now[game] for game in kept})


def test_a_difference_names_the_game_the_player_and_the_figure():
    then = {"seed 1": {"away": {"1. Ada": {"hits": 2, "runs": 1}}}}
    now = {"seed 1": {"away": {"1. Ada": {"hits": 2, "walks": 1}}}}
    assert list(scorebooks.differences(then, now)) == [
        "seed 1 / away / 1. Ada / runs: was 1, is 0",
        "seed 1 / away / 1. Ada / walks: was 0, is 1",
    ]
