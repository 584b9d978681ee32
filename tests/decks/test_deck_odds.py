"""Decks in exact odds, proofs and simulation, against figures that are worked out apart."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import dicerules
from deck_games import DeckGame
from dicerules.graph.size import TooLarge
from dicerules.odds.odds import Odds
from dicerules.play.game import state_of
from dicerules.play.seeds import draw
from engine.test_running import both_ways
from helpers import cli, load_text
from intervals import far_from

SEEDS = range(40)  # each form with each way to shuffle
OUTCOMES = """
outcomes:
  out: batter out
  single: batter to first; runners advance 1
  home_run: runners score; batter scores
"""
PACK = f"""
decks:
  pack:
    cards: {{out: 24, single: 10, home_run: 2}}
game:
  before_half: shuffle pack
tables:
  at_bat: {{dice: pack}}
{OUTCOMES}"""


def large(rows="", shape=""):
    """400 cards, of which no two are alike."""
    cards = "\n".join(f"      - {{n: {n // 4 + 1}, spot: {n % 4}}}" for n in range(400))
    return f"""
decks:
  pack:
    cards:
{cards}
game: {{{shape}}}
tables:
  at_bat:
    dice: pack
    keys: [pack.n]
    rows:
      1-3: home_run
      4-30: single
      31: {rows or "if pack.spot == 3 then single else out"}
      32-100: out
{OUTCOMES}"""


def test_the_odds_of_thirty_six_cards():
    odds = dicerules.analyze(load_text(PACK))
    assert odds.away.fractions.runs == Fraction(19313, 42075)
    assert odds.away.regulation_runs == pytest.approx(4.1311229947, abs=1e-9)
    die = (
        PACK.replace("decks", "dice").replace("\n    cards:", "").replace("shuffle pack", "nothing")
    )
    assert dicerules.analyze(load_text(die)).away.regulation_runs == pytest.approx(4.58281893)


def shares(scores):
    signs = Counter()
    for (away, home), chance in scores.items():
        signs[(away > home) - (away < home)] += chance
    return [float(signs[sign]) for sign in (1, -1, 0)]


@pytest.mark.parametrize("seed", SEEDS)
def test_exact_odds_agree_with_brute_force(seed):
    game = DeckGame(seed)
    odds, scores = dicerules.analyze(load_text(game.text)), game.final_scores()
    assert [odds.away.win, odds.home.win, odds.tie] == pytest.approx(shares(scores), abs=1e-9)
    for side, found in enumerate((odds.away, odds.home)):
        for runs, chance in enumerate(found.run_distribution):
            exact = sum(share for pair, share in scores.items() if pair[side] == runs)
            assert chance == pytest.approx(float(exact), abs=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_chances_in_a_game_are_the_mean_of_those_after_the_next_card(seed):
    """With the odds of the first pitch right, this makes them right wherever a game has got to."""
    rules, random = load_text(DeckGame(seed).text), Random(seed)
    odds, game = Odds(rules), dicerules.start(rules)
    while throw := game.question:
        if len(throw.dice) == 1:
            (left,) = throw.decks.values()
            cards = [(face, n) for face, n in zip(left.deck.faces, left.counts, strict=True) if n]
            mean = sum(n * odds.at(state_of(game.step([face]))).home_win for face, n in cards)
            assert odds.at(state_of(game)).home_win == pytest.approx(mean / left.total, abs=1e-6)
        game = game.step(draw(throw, random))


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_simulation_agrees_with_them_and_native_code_with_stepping(seed):
    rules = load_text(DeckGame(seed).text)
    native, stepped = both_ways(rules, seed, 10)
    assert native == stepped
    odds = dicerules.analyze(rules)
    for backend in ("table", "engine"):
        estimate = dicerules.simulate(rules, 4_000, seed=1, jobs=1, backend=backend)
        assert far_from(odds, estimate) == {}


def test_a_small_deck_is_proved_card_by_card():
    """A fourth single in a row would fail, and the deck has only three."""
    text = PACK.replace("single: 10", "single: 3").replace("advance 1", "advance 1; n += 1")
    text = text.replace("n += 1", "n += 1; if n > 3 then n = n / (n - 4)")
    text += "counters: {n: half_inning}"
    report = dicerules.validate(load_text(text))
    assert report.proved and "any card" not in report.summary
    (found,) = dicerules.validate(load_text(text.replace("single: 3", "single: 4"))).diagnostics
    assert found.code == "division-by-zero"


def test_a_half_inning_that_would_end_with_a_die_may_never_end_with_a_deck():
    text = """
        decks: {pack: {cards: [strike, ball]}}
        counters: {strikes: plate_appearance}
        tables: {pitch: {dice: pack}}
        outcomes:
          ball: strikes = 0
          strike: strikes += 1; if strikes == 3 then batter out
    """
    (found,) = dicerules.validate(load_text(text)).diagnostics
    assert found.code == "endless-plate-appearance"


def test_a_large_deck_is_proved_and_simulated_but_not_solved():
    rules = load_text(large())
    report = dicerules.validate(rules)
    assert report.proved and not report.diagnostics
    assert "any card may come" in report.summary
    native, stepped = both_ways(rules, 1, 3)
    assert native == stepped
    with pytest.raises(TooLarge, match='which cards are gone from "pack"'):
        dicerules.analyze(rules)


def test_analyze_simulates_a_deck_that_it_cannot_solve(tmp_path):
    (path := tmp_path / "game.yaml").write_text(large())
    result = cli("analyze", path, "--set", "innings=1")
    assert result.exit_code == 0 and "no exact odds" in result.stderr
    assert "Estimates from 100,000 games" in result.stdout


def test_two_cards_at_once_from_a_large_deck_are_proved():
    text = large("{0: home_run, else: out}").replace(
        "dice: pack", "dice: {pitch: pack, swing: pack}"
    )
    text = text.replace("[pack.n]", "[pitch.n, swing.spot]")
    report = dicerules.validate(load_text(text))
    assert report.proved and not report.diagnostics


def test_a_fault_on_one_card_of_a_large_deck_is_found():
    rules = load_text(large("if pack.spot == 3 then batter to first else out"))
    (found,) = dicerules.validate(rules).diagnostics
    assert found.code == "two-on-a-base"


def test_cards_that_the_rules_cannot_tell_apart_are_one_kind():
    """The pack of thirty-six, with a number on each card and with a field that nothing reads."""
    rows = "{dice: pack, rows: {1-24: out, 25-34: single, 35-36: home_run}}"
    numbered = PACK.replace("{out: 24, single: 10, home_run: 2}", str([*range(1, 37)]))
    results = ["out"] * 24 + ["single"] * 10 + ["home_run"] * 2
    cards = ", ".join(f"{{play: {play}, motto: m{n}}}" for n, play in enumerate(results))
    with_fields = PACK.replace("{out: 24, single: 10, home_run: 2}", f"[{cards}]")
    for text in (
        numbered.replace("{dice: pack}", rows),
        with_fields.replace("{dice: pack}", "{dice: pack, keys: [pack.play]}"),
    ):
        assert dicerules.analyze(load_text(text)).away.fractions.runs == Fraction(19313, 42075)


def test_the_best_manager_counts_cards():
    """He gambles on the next card just when most of those that are left are home runs."""
    rules = load_text("""
        decks: {pack: {cards: {out: 2, home_run: 2}}}
        game:
          {innings: 1, outs: 2, max_runs: 4, walk_off: no, ends: inning >= 1,
           before_half: shuffle pack}
        turn: choose plan
        choices: {plan: {options: {flip: roll coin, gamble: roll cards}}}
        tables:
          coin: {dice: d2, rows: [out, home_run]}
          cards: {dice: pack}
        outcomes: {out: batter out, home_run: batter scores}
    """)
    for card, best in (("out", "gamble"), ("home_run", "flip")):
        game = dicerules.start(rules).step("gamble").step([card])
        assert dicerules.hint(game).best == best
