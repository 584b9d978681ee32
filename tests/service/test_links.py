"""Links are a stored format, and come from anyone."""

import base64
import json
import zlib
from pathlib import Path

import pytest

from calling import OWN_GAME, SETUP, Caller
from dicerules import limits

FIRST_LINK = Path(__file__).parent.parent / "data" / "link_format_1.txt"


@pytest.fixture
def save(own_game):
    opened = Caller(own_game.name).ask("play/start", SETUP | {"game": own_game.name})
    return json.dumps(json.loads(opened["save"]) | {"answers": [[6], [1]]})


def link(kind, save):
    return Caller().ask("play/link", {"kind": kind, "save": save})["fragment"]


def opened(fragment):
    return Caller().ask("play/open-link", {"fragment": fragment})


def refused(fragment):
    return Caller().refusal("play/open-link", {"fragment": fragment})


def by_hand(data):
    """As docs/site.md describes it."""
    letters = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    return f"game=1.{len(letters)}.{letters}"


def test_a_link_of_the_first_format_opens():
    game = opened(FIRST_LINK.read_text())
    assert (game["fixtures"]["name"], game["scene"]["score"]) == ("Porch Ball", [1, 0])


def test_a_game_goes_on_as_it_stood(save):
    for fragment in (link("game", save), by_hand(save.encode())):
        game = opened(fragment)
        assert (game["answers"]["add"], game["seed"], game["rule_file"]) == ([[6], [1]], 7, None)


def test_rules_give_everyone_a_new_game_with_dice_of_their_own(save):
    games = [opened(link("rules", save)) for _ in range(3)]
    assert len({game["seed"] for game in games}) > 1
    assert (games[0]["answers"]["add"], games[0]["rule_file"]) == ([], OWN_GAME)


@pytest.mark.parametrize("mangled", ["{}{}.", "{}\n {}", "{}%20{})", "{}{}and-more"])
def test_what_a_mail_program_adds_does_no_harm(save, mangled):
    whole = link("game", save).replace("=", "%3D")
    assert opened(mangled.format(whole[:60], whole[60:]))["scene"]["score"] == [1, 0]


def test_a_link_that_is_cut_anywhere_says_so(save):
    whole = link("game", save)
    assert all("cut short" in refused(whole[:end])["reason"] for end in range(len(whole)))


def test_a_changed_link_and_a_newer_one_say_so(save):
    whole = link("game", save)
    assert "been changed" in refused(whole[:60] + whole[60:70].swapcase() + whole[70:])["reason"]
    assert "been changed" in refused(by_hand(b"\xff"))["reason"]
    assert "newer dicerules" in refused("game=2.anything")["reason"]


def test_the_limits_hold_once_it_is_unpacked(save):
    assert refused(by_hand(b" " * (limits.SAVED_GAME_BYTES + 1)))["kind"] == "too-large"
    long = save.replace("name: Porch", "#" * limits.FILE_BYTES + "\\nname: Porch")
    assert "larger than the limit" in refused(link("game", long))["problems"][0]["text"]


def test_a_link_reads_no_file(save):
    needs_the_disk = json.dumps(json.loads(save) | {"files": {}})
    reply = Caller("porch.yaml").send("play/open-link", {"fragment": link("game", needs_the_disk)})
    assert reply["refusal"]["kind"] == "rules"
