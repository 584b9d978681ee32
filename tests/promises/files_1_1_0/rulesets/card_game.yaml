format: 1
name: Shoebox Baseball
description: One throw picks a card and a play number, and the bases decide what the play means.
source: An original game, written for dicerules. Its teams, players and cards are invented.
notes:
  - Pitchers change only between innings, in the order listed.

dice:
  card_die: [batter, batter, batter, pitcher, pitcher, pitcher]

attributes:
  card: {type: table, note: The card that gives his play numbers.}
  stamina: {min: 1, max: 9, default: 2, note: The innings that a pitcher can work before he tires.}

counters:
  play: {per: turn, note: The play number., print: no}
  worked: {per: player, note: "A pitcher's innings, up to his stamina.", print: no}

game:
  before_half:
    bullpen:
      do: choose bullpen
      print: The fielding side may go to its bullpen (see Choices).
  after_half:
    fatigue:
      do: if defense.bullpen > 0 then pitcher.worked = min(pitcher.worked + 1, pitcher.stamina)
      print: Mark an inning against the pitcher. With as many marks as his stamina, he is tired.
        The last pitcher on a team gets no marks, and never tires.

choices:
  bullpen:
    by: defense
    ask: Go to the bullpen?
    when: defense.bullpen > 0 and pitcher.worked > 0
    print:
      - The fielding side decides, if it has a reliever left and its pitcher has worked an inning.
      - Playing alone, call the bullpen as soon as the pitcher is tired.
    options:
      stay: {label: Leave him in, do: nothing, print: He pitches the next inning.}
      relieve:
        label: Call the bullpen
        do: pitcher.worked = 0; replace pitcher
        print: The next pitcher on the list comes in, fresh.
    default: if pitcher.worked >= pitcher.stamina then relieve

turn:
  do: roll throw; look up plays
  print:
    - Throw three dice together. The odd-coloured one is the card die, and says whose card to read.
      On 1-3 it is the batter's, and on 4-6 the pitcher's. If the pitcher is tired, it is always the
      batter's.
    - Add up the other two dice, and find that line on the card. It gives a play number.
    - Find the number on the Plays chart. Some plays depend on which bases are occupied.

tables:
  throw:
    dice: {whose: card_die, line: 2d6}
    keys: [whose]
    print: no
    rows:
      batter: play = look up batter.card
      pitcher: |
        if pitcher.worked < pitcher.stamina then play = look up pitcher.card
        else play = look up batter.card

  # The 20s are hits, the 30s walks and strikeouts, the 40s outs in the field, and 50 is anything.
  plays:
    keys: [play, bases]
    rows:
      21: home_run
      22:
        empty, third: triple
        else: long_double
      23: double
      24: long_single
      25: single
      31: walk
      32: strikeout
      41:
        empty, second, third, second and third: ground_out
        else: if outs < 2 then double_play else ground_out
      42:
        first, first and third: fielders_choice
        else: ground_out
      43: deep_fly
      44: fly_out
      45: pop_out
      50:
        empty: error
        first, first and third: stolen_base
        second: hit_by_pitch
        first and second: if outs < 2 then line_drive else pop_out
        third, second and third, loaded: wild_pitch

  # The batters' cards.
  slugger:
    keys: [line]
    rows: {2: 23, 3: 21, 4: 21, 5: 31, 6: 44, 7: 32, 8: 43, 9: 41, 10: 25, 11: 32, 12: 23}
  all_star:
    keys: [line]
    rows: {2: 22, 3: 21, 4: 23, 5: 31, 6: 24, 7: 44, 8: 41, 9: 32, 10: 43, 11: 25, 12: 21}
  spray:
    keys: [line]
    rows: {2: 45, 3: 23, 4: 32, 5: 24, 6: 42, 7: 44, 8: 41, 9: 25, 10: 31, 11: 50, 12: 22}
  speedster:
    keys: [line]
    rows: {2: 22, 3: 50, 4: 24, 5: 31, 6: 32, 7: 42, 8: 44, 9: 25, 10: 45, 11: 23, 12: 43}
  regular:
    keys: [line]
    rows: {2: 21, 3: 50, 4: 31, 5: 24, 6: 41, 7: 32, 8: 44, 9: 42, 10: 43, 11: 23, 12: 25}
  glove_man:
    keys: [line]
    rows: {2: 21, 3: 31, 4: 24, 5: 45, 6: 41, 7: 32, 8: 42, 9: 44, 10: 43, 11: 25, 12: 23}

  # The pitchers' cards.
  fireballer:
    keys: [line]
    rows: {2: 21, 3: 31, 4: 45, 5: 32, 6: 44, 7: 32, 8: 42, 9: 43, 10: 25, 11: 45, 12: 23}
  sinkerballer:
    keys: [line]
    rows: {2: 23, 3: 24, 4: 31, 5: 44, 6: 32, 7: 41, 8: 42, 9: 32, 10: 25, 11: 50, 12: 43}
  journeyman:
    keys: [line]
    rows: {2: 21, 3: 31, 4: 45, 5: 24, 6: 41, 7: 32, 8: 44, 9: 43, 10: 42, 11: 25, 12: 23}
  closer:
    keys: [line]
    rows: {2: 50, 3: 31, 4: 24, 5: 42, 6: 32, 7: 32, 8: 44, 9: 45, 10: 43, 11: 25, 12: 23}

outcomes:
  home_run: runners score; batter scores
  triple: batter to third; runners score
  long_double: {scored_as: double, do: batter to second; runners score}
  double: batter to second; runners advance 2
  long_single: {scored_as: single, do: batter to first; runners advance 2}
  single: batter to first; runners advance 1
  walk: batter to first; forced runners advance 1
  hit_by_pitch: {do: walk, print: Everyone moves as on a walk.}
  strikeout: batter out
  ground_out: batter out; runners advance 1
  double_play: first out; batter out; runners advance 1
  fielders_choice: {label: Forced at second, do: first out; batter to first; third scores}
  line_drive: {label: Lined into a double play, scored_as: double_play, do: batter out; second out}
  deep_fly:
    do: if third then sacrifice_fly else (batter out; second to third)
    print: The batter is out, and a runner on second goes to third. With a runner on third, it is a
      sacrifice fly.
  sacrifice_fly: batter out; third scores; second to third
  fly_out: batter out
  pop_out: batter out
  error: batter to first
  stolen_base: first to second
  wild_pitch: runners advance 1

teams:
  Comets:
    lineup:
      - {name: Dash Molina, card: speedster}
      - {name: Eli Sato, card: spray}
      - {name: Rex Abara, card: all_star}
      - {name: Moose Varga, card: slugger}
      - {name: Gus Delacroix, card: slugger}
      - {name: Hal Brandt, card: regular}
      - {name: Nico Ferro, card: regular}
      - {name: Wes Tully, card: glove_man}
      - {name: Pip Osei, card: speedster}
    pitchers:
      - {name: Smoke Harlan, card: fireballer, stamina: 5}
      - {name: Lou Petrakis, card: journeyman}
      - {name: Ike Zamora, card: closer}
  Millers:
    lineup:
      - {name: Jo Whitaker, card: speedster}
      - {name: Teo Marquez, card: all_star}
      - {name: Sam Oyelaran, card: all_star}
      - {name: Tiny Bergstrom, card: slugger}
      - {name: Ravi Menon, card: spray}
      - {name: Cal Dunphy, card: regular}
      - {name: Bo Lachance, card: regular}
      - {name: Min Seo, card: spray}
      - {name: Dutch Ambler, card: glove_man}
    pitchers:
      - {name: Doc Ellery, card: sinkerballer, stamina: 5}
      - {name: Red Santangelo, card: journeyman}
      - {name: Ace Kimura, card: closer}

examples:
  - name: Line 4 on a slugger's card is play 21, a home run
    given: {batter: Moose Varga}
    rolls: batter 1 3
    expect: {runs: 1, scored_as: home_run}
  - name: The same line on a sinkerballer's card is a walk
    given: {batter: Moose Varga}
    rolls: pitcher 1 3
    expect: {bases: [first], scored_as: walk}
  - name: A tired pitcher has no card
    given: {batter: Moose Varga, pitcher.worked: 5}
    rolls: stay, pitcher 1 3
    expect: {scored_as: home_run}
  - name: The manager relieves a tired pitcher
    given: {inning: 6, pitcher.worked: 5}
    rolls: pitcher 3 4
    expect: {pitcher: Red Santangelo}
  - name: The last pitcher never tires
    given: {outs: 2, pitcher: Ace Kimura}
    rolls: pitcher 3 4
    expect: {half_over: yes, pitcher.worked: 0}
  - name: Play 41 moves a runner up from second
    given: {bases: [second]}
    rolls: pitcher 3 4
    expect: {outs: 1, bases: [third]}
  - name: With a runner on first, it is a double play
    given: {bases: [first]}
    rolls: pitcher 3 4
    expect: {outs: 2, bases: empty}
  - name: Play 50 is an error with the bases empty
    rolls: batter 1 2
    expect: {bases: [first], scored_as: error}
  - name: With a runner on first it is a steal, and the batter throws again
    given: {bases: [first]}
    rolls: batter 1 2
    expect: {bases: [second], batter: Dash Molina}
