format: 1
name: Double-Play Baseball
description: The pitcher's die decides whether the batter's own die is thrown.
source: The rulebook of Double-Play Baseball, a game for two players.
notes:
  - The pitcher's die is thrown before every swing, and the batting order carries on from inning to
    inning. A walk moves only the runners who are forced.
  - text: Set walk_off to stop play as soon as the home side has won.
    print: no
  - A double or triple play takes the runners nearest home, forced or not, and the rest hold. Outs
    stop when the half-inning is over.
  - text: To take a forced runner instead, write "first out" in the outcome.
    print: no
  - text: The rulebook's colours differ between its set-up and its face tables, so dice are matched
      to tables by their averages. The game double_play_by_colour is the other reading.
    print: no

options:
  balls_for_walk:
    default: 4
    note: The rulebook counts balls but never says what they lead to. Four make a walk.
    print: The balls that make a walk. The original rules count balls, but never say what for.

game: {innings: 9, outs: 3, walk_off: false}

counters:
  balls: {per: plate_appearance}
  strikes: {per: plate_appearance}

players:
  R: {name: Red, die: hitter_666}
  O: {name: Orange, die: hitter_500}
  B: {name: Blue, die: hitter_166}

lineup: [O, O, O, R, O, B, O, B, B]

turn:
  do: roll pitch
  print:
    - The fielding side throws a die, and reads it on the Pitch chart.
    - Unless it is a ball, the batting side swings. It throws a die, and reads it on the chart that
      the batting order gives for this batter.

tables:
  pitch:
    dice: d6
    by: defense
    rows:
      1-2: ball
      3-6: roll batter.die
  hitter_666:
    dice: d6
    rows: {1: out, 2: triple_play, 3: single, 4: triple, 5-6: home_run}
  hitter_500:
    dice: d6
    rows: {1: out, 2-3: strike, 4: double_play, 5: foul, 6: single}
  hitter_166:
    dice: d6
    rows: {1: out, 2: double, 3: strike, 4: out, 5: single, 6: foul}

outcomes:
  ball:
    do: balls += 1; if balls >= balls_for_walk then walk
    print: Count a ball. With {balls_for_walk} balls, the batter walks.
  strike:
    do: strikes += 1; if strikes == 3 then strikeout
    print: Count a strike. The third is a strikeout.
  foul:
    do: if strikes < 2 then strikes += 1
    print: Count a strike, unless the batter already has two.
  walk: batter to first; forced runners advance 1
  strikeout: batter out
  out: batter out
  double_play: batter out; lead runner out
  triple_play: batter out; lead 2 runners out
  single: batter to first; runners advance 1
  double: batter to second; runners advance 2
  triple: batter to third; runners score
  home_run: runners score; batter scores

examples:
  - name: A ball is counted, and the pitcher throws again
    rolls: 1 2
    expect: {balls: 2, batter: 1}
  - name: Four balls are a walk, which moves only forced runners
    given: {bases: [first, third]}
    rolls: 1 2 1 2
    expect: {bases: loaded, runs: 0, balls: 0}
  - name: Three strikes are an out
    rolls: 3 2, 4 3, 5 2
    expect: {outs: 1, scored_as: strikeout, strikes: 0}
  - name: A foul is a strike, but never the third
    rolls: 3 5, 3 5, 3 5
    expect: {strikes: 2, outs: 0}
  - name: A single moves every runner one base
    given: {bases: [first, third]}
    rolls: 6 6
    expect: {bases: [first, second], runs: 1}
  - name: A double moves every runner two bases
    given: {batter: B, bases: [first, second]}
    rolls: 6 2
    expect: {bases: [second, third], runs: 1}
  - name: A triple scores every runner
    given: {batter: R, bases: loaded}
    rolls: 6 4
    expect: {bases: [third], runs: 3}
  - name: A home run scores the batter too
    given: {batter: R, bases: [first, third]}
    rolls: 6 5
    expect: {bases: empty, runs: 3}
  - name: Runners hold on an out
    given: {bases: [second]}
    rolls: 3 1
    expect: {outs: 1, bases: [second]}
  - name: A double play retires the runner nearest home
    given: {bases: [first, third]}
    rolls: 3 4
    expect: {outs: 2, bases: [first], scored_as: double_play}
  - name: A double play with the bases empty is one out
    rolls: 3 4
    expect: {outs: 1, scored_as: out}
  - name: A triple play retires the two runners nearest home
    given: {batter: R, bases: loaded}
    rolls: 3 2
    expect: {outs: 3, runs: 0, bases: [first]}
  - name: A triple play with one runner is scored as a double play
    given: {batter: R, bases: [second]}
    rolls: 3 2
    expect: {outs: 2, scored_as: double_play}
  - name: A tie goes to extra innings
    given: {inning: 9, half: bottom, outs: 2}
    rolls: 3 1
    expect: {inning: 10, finished: no}
