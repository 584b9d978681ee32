"""Small random games that always load. Some are sound, and some have a slip or two."""

import re
from random import Random

# Each <name> stands for one of its choices. Past a certain depth, for its first.
GRAMMAR = {
    "effect": "<safe>|<safe>|<safe>|<risky>|(<effect>; <count>)|if <test> then (<safe>)|"
    "if <test> then (<effect>) else <effect>|if <test> then (<effect>) else <effect>|<half>",
    "safe": "out|single|walk|home_run|batter out; runners advance 1|lead runner out|nothing|"
    "runners advance <number> * 0 + 1|end half|replace batter|replace pitcher|<count>",
    "risky": "batter to first|first to third|runners advance <number>|place runner on second|"
    "if first.power > 1 then out|if 4 / <number> > 1 then out|batter scores|look up chart",
    "half": "if <board> then runners advance 1; if not <board> then runners advance 1",
    "count": "n = min(n + 1, 2)|n = 0|n += 1; if n > 1 then n = 0|n = roll d2",
    "test": "<field>|<board>|<board>|<field> and <board>|not (<test>)|<board> or <test>|"
    "<figure> > <number>",
    "field": "first|third|outs == 1|n == 1|runners > 1|bold|batter.power > 1|offense.bench > 0",
    "board": "bottom|inning > innings|inning == 2|inning >= 3|offense.lead > 0|home.lead == -2|"
    "margin >= 3|away.score > 1|offense.runs == 1|inning mod 2 == 0|margin > 0 and 2 / margin > 1",
    "number": "outs|n|1|runners|batter.power - 1|min(inning, 2)|ladder(margin, 0, 2)|1 - outs",
    "figure": "inning|margin|offense.lead|defense.score",
    "key": "outs|inning|runners|n|margin|min(offense.runs, 2)",
    "last_row": "2|2-3|2+|else|else",
    "per": "plate_appearance|half_inning|half_inning|inning|team|game",
    "dice": "d4|d4|d4|if <board> then d4 else d3|min(4, d3 + min(margin, 1))",
    "shape": "walk_off: yes|walk_off: no|max_runs: 2|ends: {mercy: margin >= 3}|"
    "ends: {tie: inning >= 3}|ends: {decided: inning >= innings and margin > 1}|"
    "points: if offense.runs > defense.runs then 1 else 0|after_half: n = 0|"
    "before_half: if inning > innings then place runner on second|"
    "before_batter: if <test> then (<count>)",
    "outs": "1|2|2",
    "usual": "out|out|out|out|out|out|if <test> then out|nothing",
    "hit": "single|single|home_run|home_run|walk|out",
    "lineup": "[A]|[A, B]|[B, A, A]",
    "offer": "choose plan|<effect>",
}
GAME = """\
options: {bold: no}
counters: {n: <per>}
game:
  innings: 2
  outs: <outs>
  <shape>
players: {A: {power: 1}, B: {power: 2}}
lineup: <lineup>
bench: [B]
tables:
  swing:
    dice: '<dice>'
    rows:
      1: '<usual>'
      2: '<hit>'
      3: '<effect>'
      4: '<offer>'
  chart:
    keys: ['<key>']
    rows: {0: out, 1: single, <last_row>: out}
choices:
  plan:
    options:
      wait: '<safe>'
      go: {do: '<effect>', when: '<test>'}
    default: 'if <test> then go'
outcomes:
  out: batter out
  single: batter to first; runners advance 1
  walk: batter to first; forced runners advance 1
  home_run: runners score; batter scores
"""


def expand(text, grammar, random, depth=0):
    def chosen(found):
        choices = grammar[found[1]].split("|")
        choice = choices[0] if depth > 4 and "<" in choices[0] else random.choice(choices)
        return expand(choice, grammar, random, depth + 1)

    return re.sub(r"<(\w+)>", chosen, text)


def game(seed):
    return expand(GAME, GRAMMAR, Random(seed))


# Games with ratings, counters of every span, benches and bullpens. Most slips come with a guard,
# which may or may not be enough.
WITH_ROSTERS = GRAMMAR | {
    "safe": "out|single|walk|home_run|lead runner out|nothing|end half|<count>|<count>|<change>|"
    "<change>|<guarded>|<guarded>|<guarded>|choose manage|choose mound|look up chart",
    "effect": "<safe>|<guarded>|<guarded>|<risky>|<risky>|(<effect>; <count>)|(<change>; <effect>)|"
    "if <test> then (<effect>) else (<effect>)|(end half; <risky>)",
    "risky": "batter to first|first to third|runners advance <number>|place runner on second|"
    "t = 4 / (<number>)|t = 4 / (<number> - 2)|t = fielder(C).catch|"
    "<bold_change>|<bold_change>|batter advances <number>",
    "guarded": "if <who> then t = <who>.power|if first then t = first.power|"
    "if fielder(C) then t = fielder(C).glove|if n > 0 then t = 6 / n|"
    "if n != 1 then t = 6 / (n - 1)|"
    "if n > 0 then (<count>; t = 6 / n)|if pitcher.own > 0 then (<change>; t = 6 / pitcher.own)|"
    "if batter.own > 0 and first then (first.own = 0; t = 6 / batter.own)|"
    "if batter.pitches then t = best(bullpen, candidate.arm).arm|"
    "if not batter.pitches then t = batter.power|"
    "if defense.bullpen > 0 then t = best(bullpen, candidate.arm).arm|"
    "if offense.bench > 0 then (<change>; t = best(bench, candidate.power).power)|"
    "if not batter.pitches or offense.bullpen > 0 then replace batter|"
    "if <test> then runners score; if not (<test>) then runners score; batter to first|"
    "t = <number>; if t > 0 then (batter to first; runners advance t)|"
    "roll extra; if more > 1 then t = 6 / (more - 1)",
    "change": "replace batter|replace pitcher|replace lead runner|replace fielder(SS)|"
    "replace pitcher with best(bullpen, candidate.arm)|replace on deck|"
    "replace batter with best(bench, candidate.power > 1)",
    "bold_change": 'replace pitcher with "Y"|replace batter with "C"|fielder(C) plays SS|'
    "fielder(SS) plays LF|replace pitcher with fielder(C)",
    "who": "first|lead runner|<fielder>|best(bench, candidate.power)",
    "fielder": "fielder(C)|fielder(SS)",
    "count": "n = min(n + 1, 2)|n = 0|n += 1; if n > 1 then n = 0|n = roll d2|n -= 1|t = <number>|"
    "pitcher.own = min(pitcher.own + 1, 2)|batter.own = 1|offense.ours += 1|n = defense.ours",
    "field": "first|third|outs == 1|n == 1|runners > 1|batter.power > 1|offense.bench > 0|"
    "pitcher.runs > 0|pitcher.own == 1|t > 0|batter.hand is L|pitcher.replaced|defense.ours < 1",
    "number": "outs|n|1|runners|batter.power - 1|min(inning, 2)|t|pitcher.own|defense.bullpen|"
    "sum(fielders.glove) - 1|pitcher.batters_faced mod 3|offense.ours|max(runners.power)",
    "key": "outs|n|t|batter.power|pitcher.own|min(pitcher.runs, 2)|min(offense.bench, 2)",
    "dice": "d4|d4|min(4, d3 + pitcher.own)|if batter.power > 1 then d4 else d3|"
    "max(1, min(4, d4 + n))|min(4, batter.die)",
    "shape": "walk_off: yes|max_runs: 2|designated_hitter: no|designated_hitter: no|"
    "after_batter: if <test> then (<count>)|before_batter: choose manage|after_half: <count>",
    "squad": "bench, do: replace batter with candidate|bench, when: candidate.power > 1, "
    "do: 'replace batter with candidate; t = 2 / (candidate.power - 1)'|"
    "bench, do: 'replace first; replace batter with candidate'",
    "mound": "bullpen, best: candidate.arm, do: replace pitcher with candidate|"
    "bullpen, do: 'replace pitcher with candidate; t = 2 / pitcher.arm'|"
    "fielders, do: replace pitcher with candidate|fielders, do: candidate plays C",
    "bench": "[]|[{name: C, position: C, power: 2}]|[{name: C, power: 1}, {name: D, power: 3}]",
    "bullpen": "|, {name: Y, arm: 1}|, {name: Y, arm: 2}, {name: Z, arm: 0}|, {name: B, arm: 1}",
    "third_man": "||, {name: E, position: DH}",
    "team": "{lineup: [{name: A, position: C, power: 1, glove: 1, catch: 1, hand: L, die: d3}, "
    "{name: B, position: SS, power: 2}<third_man>], bench: <bench>, "
    "pitchers: [{name: X, arm: 1}<bullpen>]}",
}
ROSTER_GAME = """\
attributes:
  power: {default: 1}
  arm: {default: 0}
  catch: {min: 0}
  glove: {default: 0}
  hand: {one_of: [L, R], default: R}
  die: {type: dice, default: d4}
counters: {n: <per>, t: turn, own: player, ours: team}
game:
  innings: 2
  outs: <outs>
  <shape>
teams:
  Ants: <team>
  Bees: <team>
players: {F: {position: LF}}
turn: roll swing
tables:
  swing:
    dice: '<dice>'
    rows:
      1: '<usual>'
      2: '<hit>'
      3: '<safe>'
      4: '<effect>'
  extra: {dice: {more: d3}}
  chart:
    keys: ['<key>']
    rows: {0: out, 1: single, <last_row>: out}
choices:
  manage:
    options:
      wait: nothing
      hitter: {from: <squad>}
    default: 'if <test> then hitter'
  mound:
    by: defense
    options:
      wait: nothing
      call: {from: <mound>}
    default: 'if <test> then call'
outcomes:
  out: batter out
  single: batter to first; runners advance 1
  walk: batter to first; forced runners advance 1
  home_run: runners score; batter scores
"""


def game_with_rosters(seed):
    return expand(ROSTER_GAME, WITH_ROSTERS, Random(seed))
