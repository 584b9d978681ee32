# ruff: noqa: E501  A sentence reads best on one line.
"""Substitutes, tallies, grades and the richer forms of table, in English."""

import pytest

from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.layout import rulebook
from helpers import load_text

GAME = """
counters: {{n: turn}}
attributes:
  power: {{default: 3}}
  stuff: {{default: 2}}
  hand: {{one_of: [L, R], default: R}}
  grade: {{grades: [D, C, B, A], default: C}}
  die: {{grades: [d4, d8, d12], default: d8}}
lineup: [{{name: Ann, position: SS}}, {{name: Bo, position: C}}, {{name: Cy}}, {{name: Di}}]
pitchers: [{{name: Ed}}, {{name: Ada Quill}}]
bench: [{{name: Flo}}]
tables:
  swing: {{dice: d6, rows: {{1-6: it}}}}
outcomes:
  out: batter out
  it: '{}'
"""


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ('replace pitcher with "Ada Quill"', "Replace the pitcher with Ada Quill."),
        ("replace pitcher with best(bullpen, candidate.stuff)", "Replace the pitcher with the reliever in the fielding side's bullpen with the highest “stuff”."),
        ("replace batter with best(bench, candidate.hand is L)", "Replace the batter with the first player on the batting side's bench whose “hand” is “L”."),
        ("if not best(bench, candidate.power > 4) then out", "If there is no player on the batting side's bench whose “power” is more than 4, play “Out”."),
        ("if fielder(SS) then out", "If the shortstop is available, play “Out”."),
        ("fielder(C) plays SS", "The catcher moves to the position “SS”, swapping with whoever played there."),
        ("trailing runner out", "The trailing runner is out."),
        ("n = on deck.power", "Set “n” to the “power” of the batter on deck."),
        ("if pitcher.inning_runs >= 3 then out", "If the number of runs scored off the pitcher in this inning is at least 3, play “Out”."),
        ("n = batter.hits", "Set “n” to the number of hits that the batter has made in this game."),
        ("if first.heading is home then out", "If the runner on first is heading for home, play “Out”."),
        ("if not pitcher.replaced and batter.pitches then out", "If the pitcher is still in the game and the batter is his side's pitcher, play “Out”."),
        ("if pitcher.grade >= B then out", "If the pitcher's “grade” is “B” or higher, play “Out”."),
        ("if step(pitcher.grade, -1) < batter.grade then out", "If the pitcher's “grade” moved down 1 grade is below the batter's “grade”, play “Out”."),
        ("n = roll d6 + pitcher.die", "Throw one ordinary die + the pitcher's “die” and keep the number as “n”."),
        ("n = 1 + (if first then 2 else 3)", "Set “n” to 1 + (2 if there is a runner on first, otherwise 3)."),
    ],
)  # fmt: skip
def test_effects(effect, words):
    assert English(load_text(GAME.format(effect))).outcome("it") == words


def test_a_choice_among_players_a_hook_and_a_pitcher_who_bats():
    book = rulebook(
        load_text(
            GAME.format("out")
            + """
game: {designated_hitter: no, after_batter: choose bullpen}
choices:
  bullpen:
    by: defense
    options:
      stay: nothing
      relieve: {from: bullpen, when: candidate.hand is R, best: candidate.stuff, do: replace pitcher with candidate}
"""
        )
    ).markdown()
    assert "so the pitcher bats" in book
    assert "### After each batter\n\n- The fielding side makes the “Bullpen” choice." in book
    assert (
        "- “Relieve”, picking any reliever in the fielding side's bullpen whose “hand” is “R”:\n"
        "  - Replace the pitcher with that player.\n"
        "  - If nobody manages the side, pick the one with the highest “stuff”.\n"
    ) in book


def test_a_table_in_a_cell_a_list_and_a_read_for_each_part():
    book = rulebook(
        load_text("""
        tables:
          swing:
            dice: {pair: {dice: 2d6, read: unordered}, red: d2}
            rows:
              1-2: [out, homer]
              else: {1: out, 2: {dice: d4, rows: [out, out, out, homer]}}
        outcomes: {out: batter out, homer: batter scores}
        """)
    ).markdown()
    assert "For “pair”: The order of the dice does not matter." in book
    assert "| 1-2 | Out (2.8%) | Homer (2.8%) |" in book
    assert "| 4 | Homer | 25.0% |" in book
