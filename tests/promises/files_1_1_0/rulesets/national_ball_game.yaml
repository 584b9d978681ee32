format: 1
name: Our National Ball Game
description: A parlour game of 1886 for two dice, with strikes, errors and double plays.
source: >
  Our National Ball Game (1886), as Peter Norvig reads it in his notebook Dice Baseball
  (github.com/norvig/pytudes).
notes:
  - The order of the dice does not matter. On a hit, every runner moves as many bases as the batter.
  - An error or an out at first moves every runner one base. Runners hold on a fly, a foul out and
    a strikeout, and a walk moves only those who are forced.
  - A double play takes the batter and the lead runner, and the rest move one base.
  - No run scores on the last out.

counters:
  strikes: {per: plate_appearance}

tables:
  at_bat:
    dice: 2d6
    read: unordered
    rows:
      1-1: double
      1-2, 1-3, 1-4: single
      1-5: error
      1-6: walk
      2-2, 2-3, 2-4, 2-5: strike
      2-6: foul_out
      3-3, 3-4, 3-5, 3-6: out_at_first
      4-4, 4-5, 4-6: fly_out
      5-5: double_play
      5-6: triple
      6-6: home_run

outcomes:
  single: batter to first; runners advance 1
  double: batter to second; runners advance 2
  triple: batter to third; runners score
  home_run: runners score; batter scores
  error: batter to first; runners advance 1
  walk: batter to first; forced runners advance 1
  strike:
    do: strikes += 1; if strikes == 3 then strikeout
    print: Count a strike. The third is a strikeout.
  strikeout: batter out
  foul_out: batter out
  fly_out: batter out
  out_at_first: batter out; runners advance 1
  double_play: batter out; lead runner out; runners advance 1

examples:
  - name: Hits are station to station
    rolls: 2-1 1-1 1-4
    expect: {bases: [first, third], runs: 1, hits: 3}
  - name: A triple and a home run clear the bases
    given: {bases: loaded}
    rolls: 6-5 6-6
    expect: {bases: empty, runs: 5}
  - name: An error moves every runner, and is no hit
    given: {bases: [third]}
    rolls: 5-1
    expect: {bases: [first], runs: 1, hits: 0, rbi: 0, scored_as: error}
  - name: A walk moves only the runners who are forced
    given: {bases: [first, third]}
    rolls: 1-6
    expect: {bases: loaded, runs: 0}
  - name: Three strikes are an out, and the runners hold
    given: {bases: [second]}
    rolls: 2-2 3-2 2-5
    expect: {outs: 1, bases: [second], scored_as: strikeout, strikes: 0}
  - name: Runners hold on a foul out and a fly
    given: {bases: [third]}
    rolls: 2-6 4-5
    expect: {outs: 2, bases: [third], runs: 0}
  - name: An out at first moves every runner
    given: {bases: [first, third]}
    rolls: 3-4
    expect: {outs: 1, bases: [second], runs: 1}
  - name: No run scores on the last out
    given: {bases: [third], outs: 2}
    rolls: 3-4
    expect: {outs: 3, runs: 0}
  - name: A double play takes the lead runner, and the rest move up
    given: {bases: loaded}
    rolls: 5-5
    expect: {outs: 2, bases: [second, third], runs: 0}
