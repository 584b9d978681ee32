"""Pennant is quick to play by hand, and its platoons matter."""

import pytest

import dicerules
from dicerules.engine.questions import Decision
from dicerules.play.game import start
from dicerules.play.saves import Saved
from dicerules.play.session import Session
from helpers import ROOT, load_text

OLD_PENNANT = ROOT / "tests" / "promises" / "files_1_1_0" / "rulesets" / "pennant.yaml"
GAMES = 12
POSTS = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH")


@pytest.mark.parametrize("designated_hitter", [True, False])
def test_a_batter_takes_at_most_a_throw_and_a_half(designated_hitter):
    """Even with both sides left to the rule file's managers."""
    rules = dicerules.load("pennant", settings={"designated_hitter": designated_hitter})
    figures = dicerules.simulate(rules, 2_000, seed=1, jobs=1).figures()
    assert 1.3 < figures["throws"] / figures["plate_appearances"] <= 1.5


@pytest.mark.parametrize("designated_hitter", [True, False])
def test_two_people_are_asked_at_most_twelve_questions_a_game(designated_hitter):
    rules = dicerules.load("pennant", settings={"designated_hitter": designated_hitter})
    questions = pitchers = 0
    for seed in range(GAMES):
        session = Session(Saved(start(rules), seed))
        while question := session.outlook.ahead.question:
            questions += isinstance(question, Decision)
            session.roll()
        pitchers += sum(len(side.pitching) for side in dicerules.box_score(session.game))
    assert questions / GAMES <= 12
    assert pitchers / GAMES / 2 > 2  # so they were asked about a tired one


def test_a_batter_does_better_against_the_other_arm(tmp_path):
    def slugging(bats, throws):
        men = [f"B{n},batter,{post},{bats},60,65,120,320,440,450," for n, post in enumerate(POSTS)]
        rows = ["name,role,position,bats,homer,triple,double,single,walk,plunk,throws", *men]
        (tmp_path / "Owls.csv").write_text("\n".join([*rows, f"Ace,pitcher,SP,,,,,,,,{throws}"]))
        rules = dicerules.load("pennant", away=tmp_path / "Owls.csv", home=tmp_path / "Owls.csv")
        return dicerules.simulate(rules, 4_000, seed=1, jobs=1).figures()["slg"]

    assert slugging("L", "R") / slugging("L", "L") == pytest.approx(1.09, abs=0.02)
    assert slugging("R", "L") / slugging("R", "R") == pytest.approx(1.06, abs=0.02)


def test_the_teams_of_the_old_pennant_hit_as_they_did():
    """They have none of the new ratings."""
    old_text = OLD_PENNANT.read_text("utf-8")
    new_text = (ROOT / "rulesets" / "pennant.yaml").read_text("utf-8")
    teams = old_text[old_text.index("\nteams:") : old_text.index("\nexamples:")]
    mixed = load_text(new_text[: new_text.index("\nteams:")] + teams)
    old, new = (
        dicerules.simulate(rules, 10_000, seed=1, jobs=1).figures()
        for rules in (dicerules.load(OLD_PENNANT), mixed)
    )
    for name in ("runs", "hits", "home_runs", "walks", "strikeouts"):
        assert new[name] == pytest.approx(old[name], rel=0.03)
