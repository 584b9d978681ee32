"""Games that are run, in plain Python and natively, against games that are stepped through."""

import json
from dataclasses import replace
from functools import partial

import pytest

import dicerules
from dicerules import RulesError, Situation, box_score
from dicerules.engine import linker, native, runner
from dicerules.play.seeds import play_keyed
from dicerules.program.lowering import program_of
from dicerules.simulation import many_games, on_engine
from helpers import load_text
from proof.generated import game as generated_game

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
    keys = on_engine.keys_for(seed, range(games)).tolist()
    return [play_keyed(dicerules.start(rules), key) for key in keys]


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
            found = failure(partial(on_engine.play, rules, Situation(), seed, range(1), False))
            assert (found.at, found.code) == (error.diagnostics[0].at, error.diagnostics[0].code)
            failed += 1
        else:
            _, finals = on_engine.play(rules, Situation(), seed, range(1), False)
            assert tuple(finals.score[:, 0]) == game.score
    assert 0 < failed < 12


def test_a_failure_names_its_line_and_the_dice_that_lead_to_it():
    rules = load_text(
        "tables: {at_bat: {dice: d6, rows: {1-2: batter to first, else: batter out}}}"
    )
    found = failure(lambda: dicerules.simulate(rules, 50, seed=1, backend="engine"))
    assert (found.code, found.at.text) == ("two-on-a-base", "batter to first")
    rolls = found.help.rpartition(": ")[2]
    assert failure(lambda: dicerules.play(rules, rolls=rolls)).message == found.message


def test_native_code_plays_and_fails_alike_and_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    rules = load_text(RICH)
    plain, compiled = (
        on_engine.play(rules, Situation(), 1, range(300), how) for how in (False, True)
    )
    assert (plain[0].counted == compiled[0].counted).all()
    assert (plain[1].score == compiled[1].score).all()

    huge = Situation(counters={"big": 100_000})  # its fourth power would wrap round
    errors = [failure(partial(on_engine.play, rules, huge, 1, range(50), n)) for n in (False, True)]
    assert errors[0] == errors[1]
    assert (errors[0].code, errors[0].at.text) == ("limit", "big * big * big * big")

    assert on_engine.is_worth_compiling(rules, 1), "it is compiled already"
    assert not on_engine.is_worth_compiling(load_text(RICH, innings=4), 1)


@pytest.mark.parametrize("harm", ["damaged", "unwritable"])
def test_a_bad_cache_costs_only_time(tmp_path, harm):
    source, folder = "def play(s, d, b, x):\n    s[0] = d[0] * 2\n", tmp_path / "game_1"
    if harm == "damaged":
        native.compiled(source, folder)
        assert [file.write_bytes(b"x") for file in folder.glob("__pycache__/*.nb?")] == [1, 1]
    else:
        folder.write_text("a file where the folder should be")
    lists = [native.ints([21]) for _ in range(4)]
    native.compiled(source, folder)(*lists)
    assert lists[0][0] == 42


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
    source = runner._written(program_of(rules), (many_games,), False)
    assert not any(word in source for word in ("xyzzy", "plugh", "frob", "tired", "Ace", "'", '"'))


def test_no_two_names_of_the_runtime_are_alike():
    found = {}
    for module in linker.RUNTIME:
        for name, value in vars(module).items():
            assert name.startswith("__") or found.setdefault(name, value) == value, name
