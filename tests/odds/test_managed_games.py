"""Exact odds of games with tallies, substitutes and a pitcher who bats, against brute force."""

import pytest

import dicerules
from helpers import load_text
from small_games import brute_force

GAME = """
    game: {{innings: 2, outs: 1, max_runs: 2, ends: {{dusk: inning >= 2}}, {game}}}
    attributes: {{power: {{default: 1}}}}
    lineup: [{{name: Al, position: SS}}, {{name: Bo, power: 2, position: DH}}]
    bench: [{{name: Cy}}, {{name: Di, power: 2}}]
    pitchers: [{{name: Ed}}, {{name: Flo}}, {{name: Gus, power: 2}}]
    tables:
      at_bat: {{dice: d3, rows: {{1: batter out, 2: single, 3: "{row}"}}}}
    outcomes:
      single: batter to first; runners advance 2
      home_run: runners score; batter scores
    choices:
      pen:
        by: defense
        options:
          stay: nothing
          go: {{from: bullpen, best: candidate.power, do: replace pitcher with candidate}}
        default: if pitcher.hits > 0 then go
"""
POWER = "if {}.power > 1 then home_run else batter out"


@pytest.mark.parametrize(
    ("game", "row"),
    [
        ("before_batter: choose pen", POWER.format("pitcher")),
        ("after_batter: choose pen", POWER.format("pitcher")),
        ("", "if pitcher.inning_hits > 0 then home_run else batter out"),
        ("", "if batter.hits > 0 then home_run else batter out"),
        ("", POWER.format("on deck")),
        ("", "replace batter with best(bench, candidate.power); " + POWER.format("batter")),
        ("after_batter: replace batter", f"if first then ({POWER.format('first')}) else single"),
        ("before_half: replace fielder(SS)", POWER.format("fielder(SS)")),
        ("", "on deck plays SS; " + POWER.format("fielder(SS)")),
        ("designated_hitter: no", "if batter.pitches then batter out else home_run"),
        (
            "designated_hitter: no, before_batter: "
            "if batter.pitches and offense.bullpen > 0 then replace batter",
            f"if batter.power > 1 then single else ({POWER.format('pitcher')})",
        ),
    ],
)
def test_the_odds_are_those_of_every_game_played_out(game, row):
    rules = load_text(GAME.format(game=game, row=row))
    odds, truth = dicerules.analyze(rules), brute_force(rules)
    assert (odds.away.win, odds.tie) == pytest.approx((truth.winners["away"], truth.winners["tie"]))
    for side, team in enumerate((odds.away, odds.home)):
        runs = sum(n * chance for (whose, n), chance in truth.runs.items() if whose == side)
        assert (team.runs, team.batting.runs) == pytest.approx((runs, runs))
        assert team.throws == pytest.approx(truth.counts[side, "throws"])
