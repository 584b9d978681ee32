format: 1
name: Scouting Report
description: Add the pitcher's die to a d100, and read the total against the batter's ratings.
source: An original game, written for dicerules. Its teams and players are invented.
notes:
  - Pitchers change only between innings, in the order listed.

attributes:
  bats: {one_of: [L, R, S], note: "Left, right or switch."}
  single: {min: 0, max: 45, note: The highest total that is a single.}
  double: {min: 0, max: 45, note: The highest total that is a double.}
  homer: {min: 0, max: 45, note: The highest total that is a home run.}
  walk: {min: 0, max: 45, note: The highest total that is a walk.}
  contact: {min: 70, max: 99, note: Any higher total is a strikeout.}
  glove: {min: 1, max: 5, default: 3, note: How well he fields.}
  throws: {one_of: [L, R], note: The hand that he pitches with.}
  stuff: {min: 0, max: 5, note: How hard he is to hit.}
  stamina: {min: 1, max: 9, default: 2, note: The innings that he can work before he tires.}

counters:
  edge: {per: turn, note: Picks the pitcher's die., print: no}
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
  do: |
    edge = pitcher.stuff
    if pitcher.throws is batter.bats then edge += 1
    if pitcher.worked >= pitcher.stamina then edge -= 2
    roll at_bat
  print:
    - Find the pitcher's edge. It is his stuff, plus 1 if he throws from the side on which the
      batter stands (never against a switch hitter), less 2 if he is tired.
    - Roll on the At bat chart.

tables:
  at_bat:
    dice: d100 + ladder(edge, 0, d4, d6, d8, d12, d20)
    print: The batting side throws the d100, and adds the die that the pitcher's edge gives. Low
      totals are good for the batter. Read down the chart with his ratings beside you, and stop at
      the first row that fits.
    rows:
      up to batter.single: single
      up to batter.double: double
      up to batter.homer: home_run
      up to batter.walk: walk
      up to 45: pop_out
      up to 52: roll fielding
      up to 61: if first and outs < 2 then double_play else ground_out
      up to 64: ground_out
      up to 70: deep_fly
      up to batter.contact: fly_out
      else: strikeout
  fielding:
    label: tough chance
    dice: {spot: d8, reach: d6}
    by: defense
    print: The fielding side throws a d8 for the spot, which picks a fielder, and a d6 for his
      reach. He makes the play if the d6 is no more than his glove.
    rows:
      1: {up to fielder(1B).glove: great_stop, else: error}
      2: {up to fielder(2B).glove: great_stop, else: error}
      3: {up to fielder(3B).glove: great_stop, else: error}
      4: {up to fielder(SS).glove: great_stop, else: error}
      5: {up to fielder(LF).glove: running_catch, else: double}
      6-7: {up to fielder(CF).glove: running_catch, else: triple}
      8: {up to fielder(RF).glove: running_catch, else: double}

outcomes:
  single:
    do: batter to first; runners advance 1; second scores
    print: The batter goes to first, a runner on first goes to second, and the others score.
  double: batter to second; runners score
  triple: batter to third; runners score
  home_run: runners score; batter scores
  walk: batter to first; forced runners advance 1
  error: batter to first; runners advance 1
  strikeout: batter out
  pop_out: batter out
  fly_out: batter out
  deep_fly:
    do: if third then sacrifice_fly else (batter out; second to third)
    print: The batter is out, and a runner on second goes to third. With a runner on third, it is a
      sacrifice fly.
  sacrifice_fly: batter out; third scores; second to third
  running_catch: batter out
  ground_out: batter out; runners advance 1
  great_stop: batter out; forced runners advance 1
  double_play: first out; batter out; runners advance 1

# Real players, for "dicerules rosters". The pitcher's die adds 4.5 to an average throw, and tough
# chances give every batter 1.6 long hits in a hundred turns.
from_statistics:
  batters:
    # A man with few turns is given more, in which he hits like his league.
    pad: max(0, 150 - PA) / 2 / league.PA
    percent: 100 / (PA + pad * league.PA)
    long: 2B + 3B + pad * (league.2B + league.3B)
    homers: HR + pad * league.HR
    singles: 4.5 + percent * (H + pad * league.H - long - homers)
    doubles: singles + max(0, percent * long - 1.6)
    bats: known(bats, R)
    single: singles
    double: doubles
    homer: doubles + percent * homers
    walk: doubles + percent * (homers + BB + known(HBP, 0) + pad * league.BB)
    contact: 104.5 - 100 * known((SO + pad * league.SO) * percent / 100, league.SO / league.PA, .1)
    glove: known(3.5 - 60 * (E + 5) / (PO + A + E + 150) + 60 * league.E / (league.PO + league.A), 3)
  pitchers:
    earned: (ER + 20 * league.ER / league.IP) / (IP + 20)
    throws: known(throws, R)
    stuff: 2.3 + 6 * (1 - earned / (league.ER / league.IP))
    stamina: known(IP / G, 2)

teams:
  Herons:
    lineup:
      - {name: Okafor,   position: CF, bats: L, single: 23, double: 26, homer: 27, walk: 37, contact: 88, glove: 5}
      - {name: Tanaka,   position: 2B, bats: S, single: 24, double: 27, homer: 29, walk: 36, contact: 92, glove: 4}
      - {name: Reyes,    position: RF, bats: R, single: 21, double: 25, homer: 30, walk: 40, contact: 84, glove: 3}
      - {name: Kowalski, position: 1B, bats: L, single: 17, double: 20, homer: 26, walk: 37, contact: 76, glove: 2}
      - {name: Boone,    position: DH, bats: R, single: 19, double: 22, homer: 26, walk: 34, contact: 80}
      - {name: Lindgren, position: 3B, bats: R, single: 20, double: 23, homer: 26, walk: 33, contact: 83, glove: 3}
      - {name: Amado,    position: LF, bats: L, single: 21, double: 23, homer: 25, walk: 32, contact: 85, glove: 3}
      - {name: Pruitt,   position: C,  bats: R, single: 18, double: 20, homer: 23, walk: 29, contact: 79}
      - {name: Vega,     position: SS, bats: R, single: 21, double: 22, homer: 23, walk: 28, contact: 86, glove: 5}
    pitchers:
      - {name: Whitlow, throws: R, stuff: 3, stamina: 5}
      - {name: Nakai,   throws: L, stuff: 1, stamina: 2}
      - {name: Dragan,  throws: R, stuff: 4}
  Foundry:
    lineup:
      - {name: Quill,    position: SS, bats: S, single: 23, double: 26, homer: 28, walk: 37, contact: 88, glove: 4}
      - {name: Marsh,    position: LF, bats: L, single: 21, double: 25, homer: 28, walk: 38, contact: 85, glove: 2}
      - {name: Ibarra,   position: 3B, bats: R, single: 22, double: 25, homer: 30, walk: 38, contact: 86, glove: 4}
      - {name: Stroud,   position: DH, bats: L, single: 16, double: 19, homer: 26, walk: 38, contact: 73}
      - {name: Haddad,   position: 1B, bats: R, single: 19, double: 22, homer: 27, walk: 34, contact: 79, glove: 3}
      - {name: Fontaine, position: RF, bats: L, single: 19, double: 22, homer: 26, walk: 33, contact: 80, glove: 3}
      - {name: Cho,      position: CF, bats: R, single: 21, double: 23, homer: 25, walk: 31, contact: 84, glove: 4}
      - {name: Bellamy,  position: C,  bats: R, single: 19, double: 21, homer: 24, walk: 30, contact: 81}
      - {name: Novak,    position: 2B, bats: R, single: 22, double: 24, homer: 25, walk: 30, contact: 89, glove: 3}
    pitchers:
      - {name: Calloway, throws: L, stuff: 3, stamina: 6}
      - {name: Ruiz,     throws: R, stuff: 2, stamina: 2}
      - {name: Thorne,   throws: R, stuff: 4}

examples:
  - name: Okafor bats left against a left-hander, so Calloway has the d12, and 14 + 12 is a double
    rolls: 14 12
    expect: {bases: [second], scored_as: double}
  - name: One more is a home run
    rolls: 15 12
    expect: {runs: 1, scored_as: home_run}
  - name: A single scores the runner from second
    given: {bases: [first, second]}
    rolls: 1 1
    expect: {bases: [first, second], runs: 1}
  - name: A total past the batter's contact is a strikeout
    given: {batter: Kowalski}
    rolls: 76 1
    expect: {scored_as: strikeout}
  - name: The same total is a fly for a better contact hitter
    given: {batter: Tanaka}
    rolls: 76 1
    expect: {outcome: fly_out}
  - name: A tough chance goes to Quill at short, whose glove is 4
    rolls: 45 2, 4 4
    expect: {outs: 1, outcome: great_stop}
  - name: A 5 is beyond him
    rolls: 45 2, 4 5
    expect: {bases: [first], scored_as: error}
  - name: A ball past the centre fielder is a triple
    rolls: 50 1, 6 5
    expect: {bases: [third], scored_as: triple}
  - name: A hard grounder with a runner on first is a double play
    given: {bases: [first]}
    rolls: 55 1
    expect: {outs: 2, bases: empty}
  - name: An inning's work is counted when it ends
    given: {outs: 2}
    rolls: 99 1
    expect: {pitcher.worked: 1}
  - name: The manager relieves a tired pitcher
    given: {inning: 7, pitcher.worked: 6}
    rolls: 99 1
    expect: {pitcher: Ruiz}
  - name: Left in, a tired Ruiz has no die against a left-hander
    given: {inning: 9, pitcher: Ruiz, pitcher.worked: 2}
    rolls: stay 23
    expect: {pitcher: Ruiz, scored_as: single}
