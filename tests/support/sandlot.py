"""A game whose one roll does whatever a test says.

Its only table is `swing`, on a die with one face, so each `1` in a script runs the effect. Every
other argument is a piece of YAML in flow style, without its outer braces.
"""

import json

import dicerules
from dicerules.lint.examples import run_example
from dicerules.play.scripts import follow, words_in
from helpers import load_text

OUTCOMES = {
    "single": "batter to first; runners advance 1",
    "double": "batter to second; runners advance 2",
    "home_run": "runners score; batter scores",
    "walk": "batter to first; forced runners advance 1",
    "strikeout": "batter out",
    "stolen_base": "first to second",
    "caught_stealing": "first out",
    "wild_pitch": "runners advance 1",
    "triple": "batter to third; runners score",
    "hit_by_pitch": "walk",
    "intentional_walk": "if outs == 2 then strikeout else walk",
    "sacrifice_fly": "batter out; third scores",
    "sacrifice_bunt": "runners advance 1; batter out",
    "double_play": "batter out; lead runner out; runners advance 1",
    "error": "batter advance 1; runners advance 1",
    "balk": "wild_pitch",
    "dropped": "{scored_as: strikeout, do: wild_pitch; batter to first}",
    "lost_fly": "{scored_as: sacrifice_fly, do: third scores; hobble}",
    "hobble": "{scored_as: error, do: batter to first}",
    "wild_bunt": "{scored_as: sacrifice_bunt, do: error}",
    "dropped_fly": "{scored_as: sacrifice_fly, do: error}",
    "thrown_away": "{scored_as: strikeout, do: error}",
    "beaten_throw": "{scored_as: sacrifice_bunt, do: runners advance 1; batter to first}",
    "muff": "{scored_as: error, do: nothing}",
    "boot": "{scored_as: error, do: if yes then error}",
    "mitt": "{scored_as: catchers_interference, do: walk}",
    "catchers_interference": "walk",
    "double_steal": "{scored_as: stolen_base, do: second out; first to second}",
    "bobbled": "{scored_as: single, do: single; error}",
    "thrown_out": "{scored_as: caught_stealing, do: batter out; first out}",
    "attempt": "{scored_as: stolen_base, do: if outs == 0 then first to second else first out}",
}
TEAM = {"lineup": "Ann, Bo, Cy", "bench": "Dee, Eve", "pitchers": "Ace, Deuce"}


def sandlot(effect, given="", expect="runs: 0", rolls="1", *, tables="", **sections):
    """The game has just the outcomes that it mentions, so that it loads quickly."""
    text = " ".join([effect, expect, tables, *sections.values()])
    text += " ".join(do for name, do in OUTCOMES.items() if name in text)
    sections |= {
        "tables": f"swing: {{dice: d1, rows: {{1: {json.dumps(effect)}}}}}, {tables}",
        "outcomes": ", ".join(f"{name}: {do}" for name, do in OUTCOMES.items() if name in text),
    }
    lines = [f"{k}: [{v}]" if k in TEAM else f"{k}: {{{v}}}" for k, v in sections.items()]
    lines.append(f"examples: [{{given: {{{given}}}, rolls: '{rolls}', expect: {{{expect}}}}}]")
    return load_text("\n".join(" ".join(line.split()) for line in lines))


def failures(*arguments, **sections):
    rules = sandlot(*arguments, **sections)
    return list(run_example(rules, rules.examples[0]))


def check(*arguments, **sections):
    assert [str(failure) for failure in failures(*arguments, **sections)] == []


def played(effect, given="", rolls="1", **sections):
    """The game after the rolls."""
    rules = sandlot(effect, given, rolls=rolls, **sections)
    (example,) = rules.examples
    script = [word for text, at in example.rolls for word in words_in(text, at)]
    game, unused = follow(dicerules.start(rules, example.given), script)
    assert not unused
    return game


def figures(line):
    """The figures of a batting or pitching line that are not 0."""
    return {k: n for k, n in line.as_dict().items() if n and k not in ("avg", "obp", "slg", "era")}
