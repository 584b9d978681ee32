"""The two promises: what 1.0.0 documented keeps working, and its files load and replay the same.

More may be added: a key, a flag, an optional argument. Nothing in recorded/ or files/ is ever
changed to make a test pass.
"""

import json
import re

import pytest

from helpers import ROOT
from promises import observe


def recorded(name):
    return json.loads((observe.RECORDED / f"{name}.json").read_text("utf-8"))


def lost(then, now):
    """The words that 1.0.0 had under each heading, and that are gone."""
    gone = {key: set(words.split()) - set(now.get(key, "").split()) for key, words in then.items()}
    return {key: words for key, words in gone.items() if words or key not in now}


@pytest.mark.parametrize("frozen", [False, True], ids=["bundled", "kept"])
@pytest.mark.parametrize("name", recorded("seeds"))
def test_a_seed_gives_the_same_game(name, frozen):
    assert observe.seeds(name, frozen) == recorded("seeds")[name]


@pytest.mark.parametrize("name", recorded("rosters"))
def test_a_roster_gives_the_same_team(name):
    assert observe.roster(name) == recorded("rosters")[name]


@pytest.mark.parametrize("name", recorded("saves"))
def test_a_saved_game_replays(name):
    assert observe.replay(name) == json.loads(recorded("saves")[name])


@pytest.mark.parametrize("command", recorded("json_keys"))
def test_no_json_key_is_lost(command):
    assert lost(recorded("json_keys")[command], observe.json_keys(command)) == {}


def test_no_command_or_flag_is_lost_without_its_upgrade_step():
    in_the_changelog = {"simulate": {"--backend=numpy", "--backend=numba"}}
    assert lost(recorded("flags"), observe.flags()) == in_the_changelog


def test_no_diagnostic_code_is_lost():
    """Another test holds this page to the codes that the source has."""
    page = (ROOT / "docs" / "diagnostics.md").read_text("utf-8")
    listed = " ".join(re.findall(r"^\| `([a-z-]+)` \|", page, re.MULTILINE))
    assert lost(recorded("codes"), {"errors": listed, "warnings": listed}) == {}


@pytest.mark.parametrize("name", recorded("arguments"))
def test_a_public_name_takes_the_same_calls(name):
    then, now = recorded("arguments")[name].split(), observe.arguments()[name].split()
    in_order = [word.rstrip("=") for word in then if not word.startswith("*")]
    assert [word.rstrip("=") for word in now[: len(in_order)]] == in_order
    assert {word.strip("*=") for word in then} <= {word.strip("*=") for word in now}
    required = {word.lstrip("*") for word in now if not word.endswith("=")}
    assert required <= {word.lstrip("*") for word in then}
