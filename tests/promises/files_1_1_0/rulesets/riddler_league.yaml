format: 1
name: Riddler League
description: Three teams that each do one thing, and otherwise strike out. Which is best?
source: The Riddler, FiveThirtyEight's puzzle column, 27 September 2019.
notes:
  - The Moonwalkers walk 40% of the time, the Doubloons double 20%, and the Taters homer 10%.
  - Every runner scores on a double.

players:
  M: {name: Moonwalker, swing: patience}
  D: {name: Doubloon, swing: gap_power}
  T: {name: Tater, swing: long_ball}

teams:
  Moonwalkers: {lineup: [M, M, M, M, M, M, M, M, M]}
  Doubloons: {lineup: [D, D, D, D, D, D, D, D, D]}
  Taters: {lineup: [T, T, T, T, T, T, T, T, T]}

turn:
  do: roll batter.swing
  print: The batting side throws the die, and reads it on the chart for its team's swing.

tables:
  patience:
    dice: d10
    rows: {1-4: walk, 5-10: strikeout}
  gap_power:
    dice: d10
    rows: {1-2: double, 3-10: strikeout}
  long_ball:
    dice: d10
    rows: {1: home_run, 2-10: strikeout}

outcomes:
  walk: batter to first; forced runners advance 1
  double: batter to second; runners score
  home_run: runners score; batter scores
  strikeout: batter out

examples:
  - name: The Moonwalkers need four walks for a run
    rolls: 1 2 3 4
    expect: {bases: loaded, runs: 1, hits: 0}
  - name: Anything else is a strikeout
    rolls: 5
    expect: {outs: 1, scored_as: strikeout}
  - name: A Doubloon's double scores even the runner on first
    given: {half: bottom, bases: [first]}
    rolls: 2
    expect: {bases: [second], runs: 1}
