format: 1
name: Marshall's Baseball
description: Two dice, read in order, settle each plate appearance.
source: The rulebook of Marshall's Baseball, a game for two players.
notes:
  - The dice are read in order, so 2-3 is an out and 3-2 a single. Use dice of two colours.
  - text: To make the chart symmetric, give 2-3 and 3-2 one outcome.
    print: no
  - text: Both sides complete every inning, as the original rules say.
    when: not walk_off
  - text: Set walk_off to stop play as soon as the home side has won.
    print: no

options:
  two_out_sac_fly_scores:
    default: false
    note: >
      The rulebook does not say whether a run counts when a sacrifice fly is
      the third out. By default it does not, as in baseball.
    print: no

game: {innings: 9, outs: 3, walk_off: false}

turn: roll at_bat

tables:
  at_bat:
    dice: 2d6
    read: ordered
    rows:
      1-1, 1-2, 2-1, 2-2, 3-2, 3-6, 4-6, 6-3, 6-4: single
      3-3, 4-4, 5-6, 6-5: double
      5-5: triple
      6-6: home_run
      1-6, 2-6, 6-1, 6-2: walk
      4-5, 5-4: sacrifice_fly
      1-5, 5-1: strike_out
      2-4, 4-2: fly_out
      3-5, 5-3: ground_out
      1-3, 1-4, 2-3, 2-5, 3-1, 3-4, 4-1, 4-3, 5-2: out

outcomes:
  single: batter to first; runners advance 1
  double: batter to second; runners advance 2
  triple: batter to third; runners score
  home_run: runners score; batter scores
  walk: batter to first; forced runners advance 1
  sacrifice_fly:
    do: |
      if two_out_sac_fly_scores then third scores
      batter out
      runners advance 1
    print:
      - The batter is out, and each runner advances 1 base.
      - {text: No run scores if it is the last out., when: not two_out_sac_fly_scores}
      - {text: A runner on third scores even if it is the last out., when: two_out_sac_fly_scores}
  strike_out: batter out
  fly_out: batter out
  ground_out: batter out
  out: batter out

examples:
  - name: A single moves every runner one base
    given: {bases: loaded}
    rolls: 3-2
    expect: {bases: loaded, runs: 1, scored_as: single}
  - name: The same dice the other way round are an out, and the runners hold
    given: {bases: loaded}
    rolls: 2-3
    expect: {bases: loaded, outs: 1, runs: 0}
  - name: A double sends the runner on first to third, and scores the others
    given: {bases: loaded}
    rolls: 3-3
    expect: {bases: [second, third], runs: 2}
  - name: A triple scores every runner
    given: {bases: loaded}
    rolls: 5-5
    expect: {bases: [third], runs: 3}
  - name: A home run with the bases loaded scores four
    given: {bases: loaded}
    rolls: 6-6
    expect: {bases: empty, runs: 4, rbi: 4}
  - name: A walk moves only the runners who are forced
    given: {bases: [first, third]}
    rolls: 1-6
    expect: {bases: loaded, outs: 0, runs: 0}
  - name: A walk with the bases loaded forces in a run
    given: {bases: loaded}
    rolls: 6-2
    expect: {bases: loaded, runs: 1}
  - name: A sacrifice fly moves every runner one base
    given: {bases: loaded}
    rolls: 4-5
    expect: {bases: [second, third], outs: 1, runs: 1, scored_as: sacrifice_fly}
  - name: A sacrifice fly for the third out scores nobody
    given: {bases: [third], outs: 2}
    rolls: 5-4
    expect: {outs: 3, runs: 0, scored_as: out}
  - name: With the option, that run counts
    given: {bases: [third], outs: 2, two_out_sac_fly_scores: yes}
    rolls: 5-4
    expect: {outs: 3, runs: 1}
  - name: Runners hold on a strike out, a fly out and a ground out, and three outs clear the bases
    given: {bases: [first, third]}
    rolls: 1-5 2-4 3-5
    expect: {inning: 1, half: bottom, outs: 0, bases: empty, runs: 0}
  - name: The home side bats in the ninth although it leads
    given: {inning: 9, outs: 2, score: {away: 1, home: 5}}
    rolls: 1-3
    expect: {half: bottom, finished: no}
  - name: A tie goes to extra innings
    given: {inning: 9, half: bottom, outs: 2, score: {away: 4, home: 4}}
    rolls: 1-3
    expect: {inning: 10, finished: no}
