"""How fast a deck of 400 cards simulates, against the same game with dice in its place."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import tempfile
from functools import partial
from pathlib import Path

from measure import report, side_by_side
from simulate import simulated

from engine import on_the_engine

OUTCOMES = """
outcomes:
  home_run: runners score; batter scores
  double: batter to second; runners advance 2
  single: batter to first; runners advance 1; second scores
  walk: batter to first; forced runners advance 1
  grounder: batter out; runners advance 1
  fly: batter out; third scores
"""
CHART = """{1-3: home_run, 4-8: double, 9-23: single, 24-31: walk, else: %s}"""
# No two cards are alike. One card is drawn for each batter, and another for each out.
ACTION_CARDS = f"""
%(equipment)s
attributes: {{chart: {{keys: [%(number)s], default: usual}}}}
lineup: [{", ".join(f"{{name: Batter {n}}}" for n in range(9))}]
pitchers: [{{name: Ace, control: 2}}]
turn: |
  %(first)s
  if %(control)s <= pitcher.control then look up pitcher.chart else look up batter.chart
tables:
  usual: {{keys: [%(number)s], rows: {CHART % "roll outs"}}}
  outs: {{%(outs)s, rows: {{1-2: grounder, 3-4: fly}}}}
  %(throw)s
{OUTCOMES}"""
CARDS = ", ".join(f"{{number: {n // 4 + 1}, control: {n % 4 + 1}}}" for n in range(400))
WITH_CARDS = ACTION_CARDS % {
    "equipment": f"decks: {{pack: {{cards: [{CARDS}]}}}}",
    "first": "draw pack",
    "number": "pack.number",
    "control": "pack.control",
    "outs": "dice: pack, keys: [pack.control]",
    "throw": "",
}
WITH_DICE = ACTION_CARDS % {
    "equipment": "",
    "first": "roll both",
    "number": "number",
    "control": "control",
    "outs": "dice: d4",
    "throw": "both: {dice: {number: d100, control: d4}}",
}
# The least that a game can do with a card, so that drawing is as much of it as can be.
ONE_CHART = """
%s
tables:
  at_bat:
    dice: %s
    rows: {1-12: home_run, 13-32: double, 33-92: single, 93-124: walk, 125-262: grounder, else: fly}
"""
PLAIN_DECK = f"decks: {{pack: {{cards: {[*range(1, 401)]}}}}}"
SHUFFLED = f"{PLAIN_DECK}\ngame: {{before_half: shuffle pack}}"


def main(folder):
    def game(name, text, play=on_the_engine, games=150_000):
        (path := folder / f"{name}.yaml").write_text(text)
        return partial(play, path, games)

    die = ONE_CHART % ("", "d400") + OUTCOMES
    cards, dice, plain, shuffled, one_die, table = side_by_side(
        game("cards", WITH_CARDS),
        game("dice", WITH_DICE),
        game("plain", ONE_CHART % (PLAIN_DECK, "pack") + OUTCOMES),
        game("shuffled", ONE_CHART % (SHUFFLED, "pack") + OUTCOMES),
        game("die", die),
        game("die", die, simulated, 1_500_000),
        rounds=3,
    )
    report("400 action cards, over the same game with dice", dice / cards, at_least=0.5)
    report("400 numbered cards on one chart, over a d400", one_die / plain, at_least=0.5)
    report("The same, shuffled before each half-inning", one_die / shuffled, at_least=0.5)
    print(
        f"On a table, which so large a deck cannot have, the d400 is {plain / table:.1f}x as fast."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
