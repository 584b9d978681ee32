format: 1
name: Tee-ball
description: Everyone bats once in each half-inning, however many are out.
overlay: {try_on: marshall}

counters:
  have_batted: {per: half_inning, note: The batters who have come up., print: no}

game:
  outs: unlimited
  before_batter:
    tee_ball:
      do: if have_batted < offense.batters then have_batted += 1 else end half
      print: If everyone in the lineup has batted in this half-inning, it ends.

examples:
  - name: Three outs do not end the half
    rolls: 1-3 1-3 1-3
    expect: {outs: 3, half_over: no}
  - name: The ninth batter does
    rolls: 1-1 1-1 1-1 1-1 1-1 1-1 1-1 1-1 1-1
    expect: {runs: 6, half_over: yes}
