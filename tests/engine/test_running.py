"""Games that are run in native code, against games that are stepped through."""

import json
from dataclasses import replace

import pytest

import dicerules
from dicerules import RulesError, Situation, box_score
from dicerules.baseball.dice import key_of
from dicerules.engine.codegen.effects import ProgramWriter
from dicerules.play.seeds import play_keyed, stream_of
from dicerules.program.lowering import program_of
from dicerules.simulation.job import SimulationJob
from dicerules.simulation.on_engine import OnTheEngine
from dicerules.simulation.stepped import Stepped
from helpers import load_text
from proof.generated import game as generated_game
from random_games import rule_text

# A little of everything: a weighted die, players' dice and lists, a loop, substitutes and tallies.
RICH = """
    game:
      innings: 3
      designated_hitter: no
      before_batter: choose change; if batter.pitches and offense.bullpen > 0 then replace batter
      after_batter: if pitcher.hits > 2 then pitcher.tired = 1
    counters: {tired: player, luck: turn, big: game}
    dice: {spinner: {1: 5, 2: 2, 3: 1}}
    attributes:
      arm: {type: dice, default: d4}
      traits: {type: words, default: []}
      power: {default: 1}
    lineup: [{name: Al, traits: [fast]}, {name: Bo, power: 3}, {name: Cy, position: DH}]
    bench: [{name: Di, power: 2}]
    pitchers: [{name: Ace, arm: "max(d6, spinner) - 1"}, {name: Bud}, {name: Cal, power: 2}]
    choices:
      change:
        by: defense
        options:
          stay: nothing
          relieve: {from: bullpen, best: candidate.power, do: replace pitcher with candidate}
        default: if pitcher.tired == 1 then relieve
    tables:
      at_bat:
        dice: d12 + pitcher.arm - batter.power
        rows:
          up to 1: home_run
          2-4: single
          5: if first and not second and first.traits has fast then stolen_base else walk
          6: luck = roll spinner; if luck > 1 then error else roll at_bat
          7: if big > 0 then big = big * big * big * big / big
          else: batter out
    outcomes:
      home_run: runners score; batter scores
      single: batter to first; runners advance 2
      walk: batter to first; forced runners advance 1
      error: batter to first; runners advance 1
      stolen_base: first to second
"""


def stepped(rules, seed, games):
    keys = [key_of(stream_of(seed), game) for game in range(games)]
    return [play_keyed(dicerules.start(rules), key) for key in keys]


class Defaults:
    def answer(self, *_):
        return None


def both_ways(rules, seed, games, situation=None):
    """Native and stepped: the whole scorebook and each game's ending, or else the failure."""
    job = SimulationJob(rules, situation or Situation(), seed, with_finals=True)
    for work in (OnTheEngine(job), Stepped(job, Defaults())):
        try:
            totals = work(range(games))
        except RulesError as error:
            yield error.diagnostics[0].code, error.diagnostics[0].at.text
        else:
            yield totals.counted.tolist(), totals.finals.scores(1)


def failure(play):
    with pytest.raises(RulesError) as caught:
        play()
    return caught.value.diagnostics[0]


@pytest.mark.parametrize("name", ["rich", "ratings_game", "card_game", "double_play"])
def test_the_totals_are_the_sum_of_the_box_scores_of_the_same_dice(name):
    rules = load_text(RICH) if name == "rich" else dicerules.load(name)
    found = dicerules.simulate(rules, 16, seed=3, backend="engine", jobs=1)
    for side, team in enumerate((found.away, found.home)):
        boxes = [box_score(game)[side] for game in stepped(rules, 3, 16)]
        for squad, rows in (("batting", team.batters), ("pitching", team.pitchers)):
            played = [row for box in boxes for row in getattr(box, squad)]
            for named in rows:
                own = [row.line for row in played if row.player.name == named.name]
                assert not own or named.line * 16 == sum(own[1:], own[0])
                assert own or not named.line.plate_appearances
        assert team.runs * 16 == sum(box.total.runs for box in boxes) > 0


def test_generated_games_end_or_fail_alike(monkeypatch):
    monkeypatch.setattr(dicerules.limits, "ROLLS_IN_A_GAME", 200)
    failed = 0
    for seed in range(12):
        rules = load_text(generated_game(seed))
        try:
            (game,) = stepped(rules, seed, 1)
        except RulesError as error:
            found = next(both_ways(rules, seed, 1))
            assert found == (error.diagnostics[0].code, error.diagnostics[0].at.text)
            failed += 1
        else:
            _, (final,) = next(both_ways(rules, seed, 1))
            assert (final.away_score, final.home_score) == game.score
    assert 0 < failed < 12


@pytest.mark.parametrize("seed", range(100, 125))
def test_games_in_the_whole_language_agree_to_the_last_figure(seed):
    native, plain = both_ways(load_text(rule_text(seed)), seed, 8)
    assert native == plain


@pytest.mark.parametrize("designated_hitter", [True, False])
def test_pennant_agrees_to_the_last_figure(designated_hitter):
    rules = dicerules.load("pennant", settings={"designated_hitter": designated_hitter})
    native, plain = both_ways(rules, 1, 30)
    assert native == plain
    assert len(native[1]) == 30


def test_a_failure_names_its_line_and_the_dice_that_lead_to_it():
    rules = load_text(
        "tables: {at_bat: {dice: d6, rows: {1-2: batter to first, else: batter out}}}"
    )
    found = failure(lambda: dicerules.simulate(rules, 50, seed=1, backend="engine"))
    assert (found.code, found.at.text) == ("two-on-a-base", "batter to first")
    rolls = found.help.rpartition(": ")[2]
    assert failure(lambda: dicerules.play(rules, rolls=rolls)).message == found.message


def test_a_number_that_would_wrap_round_fails_alike():
    huge = Situation(counters={"big": 100_000})
    assert list(both_ways(load_text(RICH), 1, 50, huge)) == [("limit", "big * big * big * big")] * 2


def test_one_program_serves_every_pairing():
    rules = dicerules.load("riddler_league")
    other = replace(rules, sides=tuple(rules.teams.values())[1:])
    assert program_of(other) is program_of(rules)


@pytest.mark.parametrize(("ifs", "rows"), [(25, 2), (5, 2), (0, 64)])
def test_rules_that_nest_deeper_than_python_does_are_played_alike(ifs, rows):
    def nested(effect):
        for _ in range(ifs):
            effect = f"if outs < 3 then (x += 1; {effect})"
        return effect

    others = {str(roll): f"x = {roll}; batter out" for roll in range(2, rows + 1)}
    chain = (nested(f"roll t{n + 1}") for n in range(16))
    tables = {
        f"t{n}": {"dice": f"d{rows}", "rows": {"1": do, **others}} for n, do in enumerate(chain)
    }
    tables["t16"] = {"dice": "d6", "rows": {"1-6": "batter scores"}}
    game = {"counters": {"x": "turn"}, "turn": "roll t0", "tables": tables}
    rules = load_text(json.dumps(game | {"game": {"innings": 1, "ends": {"over": "inning > 0"}}}))
    assert dicerules.simulate(rules, 3, seed=1, jobs=1, backend="engine").away.batting.outs == 3


def test_no_text_of_a_users_becomes_code():
    rules = load_text(
        RICH.replace("spinner", "xyzzy").replace("fast", "plugh").replace("luck", "frob")
    )
    source = ProgramWriter(program_of(rules), stepping=False).text_of_all
    assert not any(word in source for word in ("xyzzy", "plugh", "frob", "tired", "Ace", "'", '"'))
