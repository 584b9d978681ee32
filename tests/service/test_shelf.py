"""Where a call may write."""

from pathlib import Path

import pytest

from calling import Caller
from dicerules.service.messages import Refusal
from dicerules.service.shelf import Shelf


@pytest.fixture
def shelf(own_game):
    Path("club/.hidden").mkdir(parents=True)
    for name in ("club/yard.yaml", "club/.hidden/old.yaml", "other.yaml"):
        Path(name).write_text(own_game.read_text())
    Path("club/owls.csv").write_text("Name\nAda\n")
    Path("club/link.yaml").symlink_to("../other.yaml")
    Path("club/up").symlink_to("..")
    return Shelf.of(["porch.yaml", "club"])


@pytest.mark.parametrize("name", ["porch.yaml", "club/yard.yaml", "club/new/league.yaml"])
def test_a_write_may_go_to_a_named_file_or_into_a_named_folder(shelf, name):
    assert shelf.to_write(name) == Path(name)


@pytest.mark.parametrize(
    "name",
    [
        *("other.yaml", "", "club", "clubhouse/a.yaml", "club/../other.yaml", "club/link.yaml"),
        *("club/up/new.yaml", "club/.hidden/old.yaml", "club/a\0", "club/\ud800"),
        pytest.param("club/" + "a" * 300, id="long"),
    ],
    ids=ascii,
)
def test_a_write_goes_nowhere_else(shelf, name):
    with pytest.raises(Refusal, match="was not started with"):
        shelf.to_write(name)


def test_the_current_folder_does_not_hold_what_is_outside_it(shelf, tmp_path, monkeypatch):
    monkeypatch.chdir("club")
    here = Shelf.of(["."])
    assert here.holds("yard.yaml") and not here.holds(str(tmp_path / "other.yaml"))


def test_a_folder_offers_its_rule_files_as_they_come(shelf, own_game):
    assert shelf.names(".csv") == ["club/owls.csv"]
    Path("club/alley.yaml").write_text(own_game.read_text())
    names = [game["name"] for game in Caller("club").ask("play/catalogue")["games"]]
    assert [name for name in names if "/" in name] == ["club/alley.yaml", "club/yard.yaml"]
