"""An error is charged to the fielder whom the rule file names."""

from pathlib import Path

import pytest

import dicerules
from dicerules.diagnostics import RulesError
from dicerules.render.rulebook.layout import rulebook_html
from helpers import cli, load_text

GAME = """\
game: {innings: 1}
lineup: [{name: Ada, position: SS}, {name: Bo, position: LF}, Cy, Di, Ed]
pitchers: [Ace]
teams: {Owls: {}, Hens: {}}
tables:
  at_bat:
    dice: d10
    rows:
      1: error by fielder(SS)
      2: Dropped Fly by fielder(LF)
      3: error by fielder(SS); overthrow by pitcher
      4: error
      5: hit by pitch
      else: batter out
outcomes:
  error: runners advance 1; batter to first
  dropped_fly: {do: runners advance 2; batter to second, scored_as: error}
  overthrow: {do: runners advance 1; batter advances 1, scored_as: error}
  hit_by_pitch: forced runners advance 1; batter to first
"""


def told(rolls):
    Path("game.yaml").write_text(GAME, "utf-8")
    return " ".join(cli("run", "game.yaml", "--rolls", "-", input=rolls).stdout.split())


def test_the_play_by_play_and_the_box_score_name_him():
    said = told("1 2 3 4 5")
    assert "Dropped fly. The error is charged to Bo." in said
    assert "The errors are charged to Ada and Ace." in said
    assert "Errors: Ada (2), Bo, Ace, others." in said


def test_errors_that_are_charged_to_nobody_are_only_counted():
    said = told("4 4")
    assert "Errors: 2." in said and "charged" not in said


def test_a_season_has_each_mans_errors():
    Path("game.yaml").write_text(GAME, "utf-8")
    Path("league.yaml").write_text("league: Two\ngame: game.yaml\nschedule: 6\n", "utf-8")
    season, errors = dicerules.season("league.yaml", seed=1), {}
    for record in season.records.values():
        game = record.game(season.league)
        charged = [one.id for box in dicerules.box_score(game) for one in box.erring]
        rows = [row for row in record.lines.rows() if row.role == "fielding"]
        kept = [row.person for row in rows for _ in range(row.figures.get("errors", 0))]
        assert sorted(name[:2] for name in kept) == sorted(name[:2] for name in charged)
        errors |= dict.fromkeys(charged)
    assert len(errors) == 3


def test_charging_an_error_changes_no_odds_and_no_proof():
    plain = GAME
    for fielder in (" by fielder(SS)", " by fielder(LF)", " by pitcher"):
        plain = plain.replace(fielder, "")
    first, second = load_text(GAME), load_text(plain)
    assert dicerules.validate(first).summary == dicerules.validate(second).summary
    assert dicerules.analyze(first).figures() == pytest.approx(dicerules.analyze(second).figures())


def test_the_rulebook_names_the_position():
    assert "Error, by the shortstop" in rulebook_html(load_text(GAME))


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("error by batter", '"batter" is not a player in the field'),
        ("error by shortstop", '"shortstop" is not a player in the field'),
        ("eror by pitcher", 'Did you mean "error"'),
        ("hit by pich", 'Did you mean "hit_by_pitch"'),
        ("hit_by_pitch by pitcher", "is not an error"),
    ],
)
def test_a_slip_is_named(cell, said):
    with pytest.raises(RulesError) as error:
        load_text(GAME.replace("4: error", f"4: {cell}"))
    assert any(said in f"{one.message} {one.help}" for one in error.value.diagnostics)
