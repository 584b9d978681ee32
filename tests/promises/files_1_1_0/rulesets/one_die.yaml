format: 1
name: One-Die Baseball
description: The schoolyard game, in which four faces of six are hits.
source: Traditional.
notes:
  - On a hit, every runner moves as many bases as the batter.
  - A 5 puts the batter out, and may take a runner too. The other runners hold.

turn: roll at_bat

tables:
  at_bat:
    dice: d6
    rows: {1: single, 2: double, 3: triple, 4: home_run, 5: look up grounder, 6: out}
  grounder:
    keys: [bases]
    rows:
      empty, second and third: out
      first, first and third, loaded: double_play; first out
      second, first and second: double_play; second out
      third: double_play; third out

outcomes:
  single: batter to first; runners advance 1
  double: batter to second; runners advance 2
  triple: batter to third; runners score
  home_run: runners score; batter scores
  out: batter out
  double_play:
    do: batter out
    print: The batter is out, and so is the runner whom the Grounder chart names.

examples:
  - name: Hits are station to station
    rolls: 1 2 1
    expect: {bases: [first, third], runs: 1}
  - name: A triple and a home run clear the bases
    given: {bases: loaded}
    rolls: 3 4
    expect: {bases: empty, runs: 5}
  - name: Runners hold on a 6
    given: {bases: loaded}
    rolls: 6
    expect: {outs: 1, bases: loaded}
  - name: A 5 takes a lone runner
    given: {bases: [third]}
    rolls: 5
    expect: {outs: 2, bases: empty, scored_as: double_play}
  - name: With first and second, it takes the runner on second
    given: {bases: [first, second]}
    rolls: 5
    expect: {outs: 2, bases: [first]}
  - name: With the bases loaded, it takes the runner on first
    given: {bases: loaded}
    rolls: 5
    expect: {outs: 2, bases: [second, third], runs: 0}
  - name: With second and third, it takes nobody
    given: {bases: [second, third]}
    rolls: 5
    expect: {outs: 1, bases: [second, third]}
