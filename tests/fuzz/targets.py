"""What the fuzzer and the property tests throw text at.

Each target gives a result or raises `DiceRulesError`. Any other exception is a bug. Most effects
and rosters are refused, so the whole game is loaded only for those that are not.
"""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

from dicerules import DiceRulesError, RulesError, box_score, resources, start
from dicerules.diagnostics import Problems, Source, Span
from dicerules.language.checker import check_effect
from dicerules.loading.loader import load_recipe
from dicerules.loading.rosters.reader import read_roster
from dicerules.loading.rosters.teams import TeamMaker
from dicerules.loading.sections.game import RulesBuilder
from dicerules.loading.yaml.document import Scalar
from dicerules.loading.yaml.reader import read_yaml
from dicerules.play.seeds import draw
from dicerules.render.problems.text import problem_text
from dicerules.rules.ruleset import Recipe

# A game with one of everything, so that an effect or a roster has plenty to name.
GAME = """\
options: {steals: yes, edge: 2}
counters: {balls: plate_appearance, tired: player, visits: team, n: turn}
dice: {fate: [hot, cold], power_die: [1, 1, 2]}
attributes:
  power: {min: 1, max: 10}
  avg: {decimals: 3, default: .250}
  bats: {one_of: [L, R], default: R}
  traits: {type: words, default: fast}
  card: {type: table, default: swing}
  stuff: {type: dice, default: d4}
players:
  S: {power: 9, position: SS}
lineup: [S, S, S]
pitchers: [{name: Ace, power: 1}]
bench: [S]
turn: roll pitch
tables:
  pitch:
    dice: {speed: d6 + pitcher.stuff, mood: fate}
    keys: [speed]
    rows:
      up to batter.power - 5: roll batter.card
      9+: out
      else: tried
  swing: {dice: d6, rows: {1-2: single, 3-4: choose send, 5-6: Home Run}}
  bonus: {keys: bases, rows: {empty: 0, else: 1}}
choices:
  send: {options: {hold: out, go: single}, default: if outs == 2 then go}
outcomes:
  single: batter to first; runners advance 1
  home_run: runners score; batter scores
  out: batter out
  tried: """
ROSTER = """\
Name,Role,Position,Kind,Power,Avg,Bats,Traits,Card,Stuff
Ann,batter,SS,,7,.275,L,"fast, clutch",swing,
Bo,batter,C,S,,,,,,
Cy,batter,DH,,3,"0,3",R,,,
Di,pitcher,P,,1,,,,,2d4 + 1
Ed,bench,,,5,,,,,
"""
EFFECTS = [
    "if first and not second then (first out; batter to first) else out",
    "n = roll 2d6; balls += min(n, edge) mod 2; pitcher.tired += 1",
    'if mood is hot or batter.traits has "fast" then lead 2 runners advance 1',
    "n = look up bonus\nif sum(fielders.power) > ladder(n, 1, 2) then end half",
    "if fielder(SS).avg + .020 > .300 or home.lead > 1 then replace batter; choose send",
    "place runner on second; forced runners score; offense.visits -= abs(-speed)",
]
_BUNDLED = {
    f"<bundled>/{path.relative_to(resources.RULESETS).as_posix()}": path.read_text("utf-8")
    for path in resources.RULESETS.rglob("*.yaml")
}
_DOCUMENT = read_yaml(Source("", GAME + "out"), Problems())
_, _MAKER = RulesBuilder(_DOCUMENT, Recipe(rules=""), Problems()).build(_DOCUMENT)
RULE_FILES = [GAME + "out", *(text for _, text in sorted(_BUNDLED.items()))]


def rule_file(text):
    return _play(Recipe(rules="game.yaml", files=_BUNDLED | {"game.yaml": text}))


def effect(text):
    problems, source = Problems(), Source("effect", text)
    check_effect(
        Scalar(Span(source, 0, len(text)), text), replace(_MAKER.scope, reported=set()), problems
    )
    return not _refused(problems) and rule_file(GAME + json.dumps(text, ensure_ascii=False))


def roster(text):
    name = "team.yaml" if "lineup" in text else "team.csv"
    problems = Problems()
    maker = TeamMaker(_MAKER.attributes, _MAKER.attributes, _MAKER.needs, _MAKER.cards, problems)
    maker.kinds = _MAKER.kinds
    with problems.gathered():
        read_roster(Source(name, text), maker.for_roster(problems), 3)
    files = {"game.yaml": GAME + "out", name: text}
    return not _refused(problems) and _play(
        Recipe(rules="game.yaml", teams=(name, None), files=files)
    )


def _refused(problems):
    for found in problems:
        assert 0 <= found.at.start <= len(found.at.source.text)
        problem_text(found)
    return any(found.severity == "error" for found in problems)


def _play(recipe, steps=30):
    """Whether the game loads. If it does, its first steps are played."""
    try:
        rules = load_recipe(recipe, sealed=True, try_overlay=True)
    except RulesError as error:
        assert _refused(error.diagnostics), "a refusal gives its reason"
        return False
    with suppress(DiceRulesError):
        game, random = start(rules), Random(1)
        while game.question and (steps := steps - 1):
            game = game.step(draw(game.question, random))
        box_score(game)
    return True
