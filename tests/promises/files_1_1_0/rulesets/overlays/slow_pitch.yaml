format: 1
name: Slow-pitch
description: Each batter starts with a ball and a strike, and the home-run limit applies.
extends: home_run_limit.yaml
overlay:
  try_on: double_play
  needs:
    balls: It starts the count at 1-1. For a game with no count, use home_run_limit.
    strikes: It starts the count at 1-1. For a game with no count, use home_run_limit.

counters:
  balls: {start: 1}
  strikes: {start: 1}

examples:
  - name: Three more balls are a walk, and the next batter starts at 1-1
    rolls: 1 1 1
    expect: {bases: [first], balls: 1, strikes: 1}
  - name: Two more strikes are an out
    rolls: 3 2, 3 2
    expect: {scored_as: strikeout}
  - name: The fourth home run is an out
    given: {batter: R, home_runs_hit: 3}
    rolls: 6 6
    expect: {outs: 1, runs: 0}
