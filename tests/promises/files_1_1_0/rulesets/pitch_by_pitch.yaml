format: 1
name: Full Count
description: Every pitch is a throw of two ordinary dice. Steal, bunt, and wave the runner home.
source: An original game, written for dicerules.
notes:
  - All batters are alike. The game is in the count, and in the calls of the side at bat.
  - With runners on, the side at bat may call a steal or a bunt before any pitch. A steal leaves
    the count as it was.
  - The contact chart reads the dice as two digits, so use dice of two colours.

counters:
  balls: {per: plate_appearance}
  strikes: {per: plate_appearance}

turn:
  do: choose sign
  print: The batting side gives the sign (see Choices), and the dice are thrown for it. With the
    bases empty, simply roll on the Pitch chart.

choices:
  sign:
    ask: What is the sign?
    print:
      - The batting side decides before each pitch.
      - Playing alone, steal on 2 balls and 1 strike if anyone is out. Bunt on no balls and 1 strike
        with nobody out and runners on first and second only. Otherwise swing away.
    options:
      swing: {label: Swing away, do: roll pitch}
      steal:
        label: The runner goes
        when: first and not second
        do: roll steal
        print: With a runner on first and second base open, roll on the “Steal” chart.
      bunt:
        label: Lay one down
        when: runners > 0 and outs < 2
        do: roll bunt
        print: With a runner on and fewer than two out, roll on the “Bunt” chart.
    default: |
      if balls == 2 and strikes == 1 and outs > 0 then steal
      if bases is first_and_second and outs == 0 and balls == 0 and strikes == 1 then bunt
  wave:
    ask: Send the runner home from second?
    when: second
    print:
      - After a single with a runner on second, the batting side decides whether he tries to score.
      - Playing alone, wave him home unless nobody is out.
    options:
      hold: {label: Hold him at third, do: nothing, print: The play is over.}
      send: {label: Wave him home, do: roll throw_home}
    default: if outs > 0 then send

tables:
  pitch:
    dice: 2d6
    by: defense
    rows:
      2: roll loose_pitch
      3-5, 10: ball
      6-7: strike
      9: foul
      8, 11-12: roll contact
  loose_pitch:
    label: in the dirt
    dice: d6
    by: defense
    print: The fielding side throws one die. A 2 is a ball, and also a wild pitch unless it is ball
      four or the bases are empty.
    rows:
      1: hit_by_pitch
      2: ball; if runners > 0 and balls < 4 then wild_pitch
      3-6: ball
  contact:
    dice: 2d6
    read: digits
    rows:
      11-15: pop_out
      16-26: fly_out
      31-32: line_out
      33-46: if first and outs < 2 then roll force_play else ground_out
      51: roll tough_chance
      52-62: single
      63: long_double
      64-66: roll deep_drive
  force_play:
    label: to second
    dice: d6
    by: defense
    rows: {1-3: double_play, 4-5: fielders_choice, 6: ground_out}
  tough_chance:
    label: bad hop
    dice: d6
    by: defense
    rows: {1: two_base_error, 2-4: error, 5-6: infield_single}
  deep_drive:
    label: deep
    dice: d6
    rows: {1: roll carom, 2-3: double, 4-6: home_run}
  carom:
    label: off the wall
    dice: d6
    rows: {1-4: long_double, 5-6: triple}
  throw_home:
    label: throw
    dice: d6
    by: defense
    rows: {1-5: safe_at_home, 6: out_at_home}
  steal:
    dice: 2d6
    rows: {2-4: caught_stealing, 5-12: stolen_base}
  bunt:
    dice: 2d6
    rows:
      2: pop_out
      3-4: if first then fielders_choice else pop_out
      5-6: strike
      7-10: sacrifice_bunt
      11-12: infield_single

outcomes:
  ball:
    do: balls += 1; if balls == 4 then walk
    print: Count a ball. The fourth is a walk.
  strike:
    do: strikes += 1; if strikes == 3 then strikeout
    print: Count a strike. The third is a strikeout.
  foul:
    do: if strikes < 2 then strikes += 1
    print: Count a strike, unless the batter already has two.
  walk: batter to first; forced runners advance 1
  hit_by_pitch: {do: walk, print: Everyone moves as on a walk.}
  strikeout: batter out
  wild_pitch: runners advance 1

  pop_out: batter out
  line_out: batter out
  fly_out:
    do: if third and outs < 2 then sacrifice_fly else batter out
    print: The batter is out. With a runner on third and fewer than two out, it is a sacrifice fly.
  sacrifice_fly: batter out; third scores
  ground_out: batter out; runners advance 1
  double_play: first out; batter out; runners advance 1
  fielders_choice: {label: Forced at second, do: first out; batter to first; runners advance 1}
  sacrifice_bunt: batter out; runners advance 1
  error: batter to first; runners advance 1
  two_base_error: {label: Thrown away, scored_as: error, do: batter to second; runners advance 2}

  infield_single: {scored_as: single, do: batter to first; runners advance 1}
  single:
    do: batter to first; runners advance 1; choose wave
    print: The batter goes to first, and each runner advances 1 base. A runner who was on second
      may be waved home (see Choices).
  double: batter to second; runners advance 2
  long_double: {scored_as: double, do: batter to second; runners score}
  triple: batter to third; runners score
  home_run: runners score; batter scores

  safe_at_home:
    label: Safe!
    do: second scores; first to third
    print: The runner from second scores, and a runner from first takes third on the throw.
  out_at_home: {label: Out at the plate!, do: second out, print: The runner from second is out.}
  stolen_base: first to second
  caught_stealing: first out

examples:
  - name: Four balls are a walk
    rolls: 1-2 2-2 1-4 5-5
    expect: {bases: [first], scored_as: walk, balls: 0}
  - name: A foul is never the third strike
    rolls: 3-4 4-5 3-6 4-5
    expect: {strikes: 2, outs: 0}
  - name: Three strikes are an out
    rolls: 3-3 3-4 6-1
    expect: {outs: 1, scored_as: strikeout}
  - name: A wild pitch is a ball, and the runners move up
    given: {bases: [second]}
    rolls: 1-1 2
    expect: {bases: [third], balls: 1, batter: 1}
  - name: A pitch in the dirt can hit the batter
    rolls: 1-1 1
    expect: {bases: [first], scored_as: hit_by_pitch}
  - name: A deep drive can leave the park
    given: {bases: [first]}
    rolls: 4-4 6-6 5
    expect: {runs: 2, scored_as: home_run}
  - name: A fly scores the runner from third
    given: {bases: [third]}
    rolls: 4-4 2-1
    expect: {runs: 1, outs: 1, scored_as: sacrifice_fly}
  - name: A grounder with a runner on first is a play at second
    given: {bases: [first, third]}
    rolls: 4-4 4-1 2
    expect: {outs: 2, runs: 1, rbi: 0, scored_as: double_play}
  - name: A bad hop can be an error
    rolls: 4-4 5-1 1
    expect: {bases: [second], hits: 0, scored_as: error}
  - name: A steal leaves the batter and his count alone
    given: {bases: [first], balls: 2}
    rolls: steal 4-4
    expect: {bases: [second], balls: 2, batter: 1}
  - name: When a runner is caught for the last out, the batter leads off next time
    given: {bases: [first], outs: 2}
    rolls: steal 1-2
    expect: {outs: 3, batter: 1}
  - name: A sacrifice bunt moves the runners
    given: {bases: [first, second]}
    rolls: bunt 4-4
    expect: {bases: [second, third], outs: 1, scored_as: sacrifice_bunt}
  - name: With nobody out, the coach holds the runner
    given: {bases: [second]}
    rolls: 4-4 5-5
    expect: {bases: [first, third], runs: 0}
  - name: A runner who is sent usually scores, and the next one takes third
    given: {bases: [first, second]}
    rolls: 4-4 5-5 send 3
    expect: {bases: [first, third], runs: 1, rbi: 1}
  - name: When he is thrown out, the batter keeps his single
    given: {bases: [second]}
    rolls: 4-4 5-5 send 6
    expect: {bases: [first], outs: 1, scored_as: single}
