"""Games that 1.1.0 saved from files which are now refused, or read in another way.

The record has each batter's at-bats, runs, hits and walks, as 1.1.0 printed them.
"""

import json

import pytest

import dicerules
from dicerules.play import saves
from promises.observe import FILES, RECORDED

THEN = json.loads((RECORDED / "refused_today.json").read_text("utf-8"))


def batting(game):
    def row(one):
        line = one.line
        return f"{one.player.name}: {line.at_bats} {line.runs} {line.hits} {line.walks}"

    box = dicerules.box_score(game)
    return {side: [*map(row, getattr(box, side).batting)] for side in ("away", "home")}


@pytest.mark.parametrize("name", THEN)
def test_it_replays_as_it_was_played_and_so_does_a_new_save_of_it(name, tmp_path):
    saved = saves.read(FILES.parent / "refused_today" / f"{name}.game.json")
    assert saved.game.finished and batting(saved.game) == THEN[name]
    saves.write(saved, tmp_path / "again.game.json")
    assert batting(saves.read(tmp_path / "again.game.json").game) == THEN[name]
