format: 1
name: Cat and Mouse
description: The pitcher picks a pitch, and the batter tries to guess it. Both choose in secret.
source: An original game, written for dicerules.
notes:
  - Every batter comes up with two balls and one strike, so every pitch matters.
  - A batter who sits on the right pitch hits it hard, and one who sits on the wrong pitch seldom
    hits it at all. A pitch off the plate beats a big swing or a steal, and is a ball if he waits.
  - For a game of a quarter of an hour, play three innings.

counters:
  balls: {per: plate_appearance, start: 2}
  strikes: {per: plate_appearance, start: 1}
  pitch: {per: turn, one_of: [fastball, curveball, off_the_plate], print: no}
  plan: {per: turn, one_of: [sit_fastball, sit_curveball, shorten_up, take, steal], print: no}

turn:
  do: choose throw; choose guess; look up duel
  print: Both sides choose in secret (see Choices). Then show the picks, and find them on the
    “Duel” chart.

choices:
  throw:
    by: defense
    secret: yes
    ask: What is the pitch?
    print:
      - The fielding side picks a pitch in secret.
      - Playing alone, make your guess first, and then roll on the “Catcher's sign” chart.
    options:
      fastball: {label: Fastball, do: pitch = fastball, print: It is always a strike.}
      curveball: {label: Curveball, do: pitch = curveball, print: It is easy to run on.}
      off_the_plate: {label: Off the plate, do: pitch = off_the_plate, print: It is never hit.}
    default: roll sign
  guess:
    secret: yes
    ask: What is the batter's plan?
    print:
      - The batting side picks a plan in secret.
      - Playing alone, pick your pitch first, and then roll on the “Hunch” chart. If it names a steal
        that is not allowed, sit on the fastball.
    options:
      sit_fastball: {label: Sit on the fastball, do: plan = sit_fastball, print: A big swing.}
      sit_curveball: {label: Sit on the curveball, do: plan = sit_curveball, print: A big swing.}
      shorten_up: {label: Shorten up, do: plan = shorten_up, print: A short swing at any strike.}
      take: {label: Take the pitch, do: plan = take, print: No swing.}
      steal:
        label: Steal second
        when: first and not second
        do: plan = steal
        print: Only with a runner on first and second base open. The count stays as it was.
    default: roll hunch

tables:
  duel:
    keys: [plan, pitch]
    rows:
      sit_fastball: {fastball: roll squared_up, curveball: roll fooled, off_the_plate: strike}
      sit_curveball: {fastball: roll fooled, curveball: roll squared_up, off_the_plate: strike}
      shorten_up: {fastball: roll contact, curveball: roll contact, off_the_plate: roll check_swing}
      take: {fastball: strike, curveball: roll corner, off_the_plate: ball}
      steal: {fastball: roll fair_jump, curveball: roll good_jump, off_the_plate: roll pitchout}
  squared_up:
    dice: 2d6
    rows:
      2-3, 11: home_run
      4: double
      5-6: single
      7: fly_out
      8: look up grounder
      9-10: line_out
      12: triple
  contact:
    dice: 2d6
    rows:
      2: double
      3-4, 10: single
      5-7: look up grounder
      8-9: fly_out
      11: pop_out
      12: error
  fooled:
    dice: 2d6
    rows:
      2-3: single
      4-5: pop_out
      6-9: strike
      10-12: look up grounder
  grounder:
    keys: [bases]
    rows:
      first, first and second, loaded: if outs < 2 then roll force_play else ground_out
      else: ground_out
  force_play: {label: to second, dice: d6, by: defense, rows: {1-3: double_play, 4-6: ground_out}}
  corner: {label: on the corner, dice: d6, by: defense, rows: {1-4: strike, 5-6: ball}}
  check_swing: {dice: d6, rows: {1-2: strike, 3-6: ball}}
  good_jump: {dice: d6, rows: {1: caught_stealing, 2-6: stolen_base}}
  fair_jump: {dice: d6, rows: {1-2: caught_stealing, 3-6: stolen_base}}
  pitchout: {dice: d6, rows: {1-4: caught_stealing, 5-6: stolen_base}}
  sign:
    label: catcher's sign
    by: defense
    dice: {die: d6}
    keys: [balls, die]
    rows:
      3: {1-3: fastball, 4-5: curveball, 6: off_the_plate}
      else: {1-2: fastball, 3: curveball, 4-6: off_the_plate}
  hunch:
    dice: {die: d6}
    keys: [strikes, die]
    rows:
      2: {1: sit_fastball, 2: sit_curveball, 3-5: shorten_up, 6: take}
      else: {1: sit_fastball, 2: sit_curveball, 3-5: take, 6: steal}

outcomes:
  ball:
    do: balls += 1; if balls == 4 then walk
    print: Count a ball. The fourth is a walk.
  strike:
    do: strikes += 1; if strikes == 3 then strikeout
    print: Count a strike. The third is a strikeout.
  walk: batter to first; forced runners advance 1
  strikeout: batter out
  pop_out: batter out
  line_out: batter out
  fly_out:
    do: if third and outs < 2 then sacrifice_fly else batter out
    print: The batter is out. With a runner on third and fewer than two out, it is a sacrifice fly.
  sacrifice_fly: batter out; third scores
  ground_out: batter out; runners advance 1
  double_play: first out; batter out; runners advance 1
  error: batter to first; runners advance 1
  single: batter to first; runners advance 1; second scores
  double: batter to second; runners advance 2
  triple: batter to third; runners score
  home_run: runners score; batter scores
  stolen_base: first to second
  caught_stealing: first out

examples:
  - name: A batter who guesses right can hit it out
    rolls: curveball sit_curveball 5-6
    expect: {runs: 1, scored_as: home_run}
  - name: The same roll is an out if he guesses wrong
    rolls: fastball sit_curveball 5-6
    expect: {outs: 1}
  - name: Two pitches off the plate walk a patient batter
    rolls: off_the_plate take off_the_plate take
    expect: {bases: [first], scored_as: walk}
  - name: And strike out a greedy one
    rolls: off_the_plate sit_fastball off_the_plate sit_curveball
    expect: {outs: 1, scored_as: strikeout}
  - name: A curveball is the pitch to run on
    given: {bases: [first]}
    rolls: curveball steal 2
    expect: {bases: [second], balls: 2, strikes: 1}
  - name: A pitch off the plate catches the runner
    given: {bases: [first]}
    rolls: off_the_plate steal 4
    expect: {bases: empty, outs: 1}
