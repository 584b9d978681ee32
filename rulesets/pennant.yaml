format: 1
name: Pennant
description: Real players or invented ones, batter against pitcher, with three ten-sided dice.
source: An original game, written for dicerules. Its teams and players are invented.
notes:
  - A swing is three dice read as one number, from 001 to 1000 (which is 000). Each of a batter's
    first six ratings is the highest number that gives that result, so read along his line until
    you reach one that is not below the throw. A d100 is two of the dice, read in the same way.
  - The batter's line says what he threatens, and the pitcher's says whether it stands. An average
    pitcher has gopher 50, hittable 80 and wild 60. Lower is better.
  - A pinch hitter takes the position of the man for whom he bats.

attributes:
  # The defaults are those of a pitcher at bat, and of an average one on the mound.
  homer: {min: 0, max: 980, default: 8, note: The highest swing that threatens a home run.}
  triple: {min: 0, max: 980, default: 10, note: The highest that threatens a triple.}
  double: {min: 0, max: 980, default: 35, note: The highest that threatens a double.}
  single: {min: 0, max: 980, default: 170, note: The highest that threatens a single.}
  walk: {min: 0, max: 980, default: 235, note: The highest that threatens a walk.}
  plunk: {min: 0, max: 980, default: 238, note: The highest on which the pitch hits him.}
  whiff: {min: 0, max: 95, default: 40, note: How many of a hundred outs are strikeouts.}
  speed: {min: 1, max: 5, default: 1, note: How well he runs the bases.}
  jump: {min: 0, max: 95, default: 0, note: "How often he tries to steal, in a hundred chances."}
  steal: {min: 20, max: 95, default: 60, note: How many of a hundred steals he makes.}
  bunt: {min: 0, max: 95, default: 0, note: "How often he bunts, in a hundred chances."}
  muff: {min: 0, max: 95, default: 12, note: How many of a hundred tough chances are errors.}
  gopher: {min: 5, max: 100, default: 50, note: How many of a hundred home runs stand.}
  hittable: {min: 30, max: 100, default: 80, note: How many of a hundred other hits stand.}
  wild: {min: 5, max: 100, default: 60, note: How many of a hundred walks stand.}
  stuff: {min: -30, max: 45, default: 0, note: What he adds to the batter's whiff.}
  stamina: {min: 3, max: 60, default: 30, note: How long he lasts as a starter.}
  relief: {min: 3, max: 30, default: 7, note: How long he lasts in relief.}
  closer: {min: 0, max: 9, default: 0, note: How far he is trusted to save a game.}

counters:
  relieved: {per: team, note: Whether the starting pitcher has left., print: no}
  gas: {per: plate_appearance, note: "What the pitcher has left, up to 4.", print: no}

game:
  before_batter:
    fatigue:
      do: |
        if defense.relieved > 0 then gas = max(0, min(4, pitcher.relief - pitcher.batters_faced - 2 * pitcher.runs))
        else gas = max(0, min(4, pitcher.stamina - pitcher.batters_faced - 2 * pitcher.runs))
      print: Count 1 for each batter that the pitcher has faced, and 2 for each run off him. He is
        tired once that reaches his stamina, or his relief rating if he did not start.
    managers:
      do: choose bullpen; choose pinch_hitter; choose steal
      print: The managers may change the pitcher, then send up a pinch hitter, then try a steal.

turn:
  do: if runners > 0 and outs < 2 and not third and batter.bunt > 0 then choose tactics else roll swing
  print: The batter swings. With fewer than two out, a runner on and third base empty, he may bunt
    instead, unless his bunt rating is 0.

choices:
  bullpen:
    by: defense
    ask: Go to the bullpen?
    when: >
      (gas < 4 or inning >= innings or pitcher.replaced) and defense.bullpen > 0
      and (gas == 0 or pitcher.replaced or pitcher.inning_batters_faced == 0)
    options:
      stay:
        label: Leave him in
        when: not pitcher.replaced
        do: nothing
        print: He stays, unless he has left for a pinch hitter.
      relieve:
        label: Call the bullpen
        from: bullpen
        best: >
          if inning >= innings and defense.lead > 0 and margin <= 3 then candidate.closer
          else if candidate.position is SP then -1 else 0 - candidate.closer / 2
        do: replace pitcher with candidate; defense.relieved = 1; gas = 4
        print: Any reliever comes in.
    default: |
      if gas < 4 then relieve
      if defense.lead > 0 and margin <= 3 and best(bullpen, candidate.closer).closer > pitcher.closer + 2 then relieve
    print:
      - A pitcher may be relieved when he is tired. At the start of an inning he may also be
        relieved if he is within 3 of tiring, or if it is the last inning.
      - Playing alone, relieve whoever is tired or within 3 of it. Use the bullpen in its order, but
        keep starters (SP) and those with closer 2 or more for last. With a lead of 1 to 3 in the last inning, call the
        best closer if he is rated at least 3 above the man on the mound.
  pinch_hitter:
    ask: Send up a pinch hitter?
    when: >
      inning >= innings - 4 and offense.bench > 0
      and (if batter.pitches then offense.bullpen > 0 else inning >= innings - 1 and offense.lead < 0)
    options:
      bat: {label: Let him hit, do: nothing}
      pinch_hit:
        label: Pinch-hit
        from: bench
        when: batter.pitches or candidate.single > batter.single + 20
        best: candidate.single
        do: replace batter with candidate
        print: A man from the bench bats in his place.
    default: |
      if not batter.pitches or offense.relieved > 0 or (offense.lead < 0 and inning >= innings - 2) then pinch_hit
      if batter.batters_faced + 2 * batter.pitching_runs + 4 > batter.stamina then pinch_hit
    print:
      - In the last five innings a man from the bench may bat for the pitcher. In the last two, on a
        side that trails, he may bat for anyone whose single rating he beats by more than 20.
      - Playing alone, always do so, with the highest single rating. But let a starting pitcher hit
        unless he is within 3 of tiring, or trails in the last three innings.
  steal:
    ask: Try to steal second?
    when: first and not second and first.jump > 0
    options:
      hold: {label: Hold him, do: nothing}
      go: {label: Steal, do: roll throw_down}
    default: roll jump
    print: A runner on first may try to steal an empty second base, unless his jump is 0. Playing
      alone, he goes on a d100 up to his jump.
  tactics:
    ask: Swing away, or bunt?
    options:
      swing_away: {label: Swing away, do: roll swing}
      lay_one_down: {label: Bunt, do: roll bunt}
    default: if outs == 0 or batter.pitches then roll sign
    print: Playing alone, he bunts on a d100 up to his bunt rating, but only a pitcher does so with
      one out.
  wave_him_in:
    ask: It will be close at the plate. Send him?
    options:
      stop: {label: Hold him at third, do: nothing}
      send: {label: Send him, do: roll plate}
    default: if outs > 0 then send
    print: The runner may stop at third, or try for home. Playing alone, send him unless nobody is out.

tables:
  swing:
    dice: 3d10
    read: digits
    rows:
      up to batter.homer: roll long_drive
      up to batter.triple: roll down_the_line
      up to batter.double: roll into_the_gap
      up to batter.single: roll hit_hard
      up to batter.walk: roll full_count
      up to batter.plunk: hit_by_pitch
      up to 980: roll kind_of_out
      else: if runners > 0 then wild_pitch else foul_ball

  long_drive:
    label: long drive
    dice: &pitch d100 - (if gas == 0 then 10 else 0)
    by: defense
    print: &tired The pitcher throws a d100, less 10 if he is tired.
    rows: {up to pitcher.gopher: home_run, else: roll kind_of_out}
  down_the_line:
    label: down the line
    dice: *pitch
    by: defense
    print: *tired
    rows: {up to pitcher.hittable: triple, else: roll kind_of_out}
  into_the_gap:
    label: into the gap
    dice: *pitch
    by: defense
    print: *tired
    rows: {up to pitcher.hittable: double, else: roll kind_of_out}
  hit_hard:
    label: hit hard
    dice: *pitch
    by: defense
    print: *tired
    rows: {up to pitcher.hittable: single, else: roll kind_of_out}
  full_count:
    label: full count
    dice: *pitch
    by: defense
    print: *tired
    rows: {up to pitcher.wild: walk, else: roll kind_of_out}

  kind_of_out:
    dice: {strikeout_check: d100, ball_in_play: d10}
    by: defense
    print: The pitcher throws a d100 and a d10. The d100 says whether it is a strikeout. If it is
      not, the d10 says where the ball is hit.
    rows:
      up to batter.whiff + pitcher.stuff: strikeout
      else:
        1-2: hard_grounder
        3: force_out
        4: ground_out
        5: pop_out
        6: line_out
        7-8: deep_fly
        9-10: roll tough_chance
  tough_chance:
    label: tough chance
    dice: {spot: d10, reach: d100}
    by: defense
    rows:
      1: {up to pitcher.muff: error, else: ground_out}
      2: {up to fielder(C).muff: error, else: pop_out}
      3: {up to fielder(1B).muff: error, else: ground_out}
      4: {up to fielder(2B).muff: error, else: hard_grounder}
      5: {up to fielder(3B).muff: error, else: force_out}
      6: {up to fielder(SS).muff: error, else: hard_grounder}
      7: {up to fielder(LF).muff: dropped_fly, else: deep_fly}
      8: {up to fielder(CF).muff: dropped_fly, else: deep_fly}
      9: {up to fielder(RF).muff: dropped_fly, else: deep_fly}
      10: if first and outs < 2 then doubled_off else line_out

  rounding_second:
    label: rounding second
    dice: d10 + first.speed + (if outs == 2 then 1 else 0)
    print: The runner from first throws a d10 and adds his speed, and 1 more with two out.
    rows: {up to 3: out_at_third, up to 11: nothing, else: first to third}
  scoring_from_second:
    label: rounding third
    dice: d10 + second.speed + (if outs == 2 then 3 else 0)
    print: The runner from second throws a d10 and adds his speed, and 3 more with two out.
    rows:
      up to 6: nothing
      up to 9: choose wave_him_in
      else: second scores; if first then roll rounding_second
  scoring_from_first:
    label: rounding third
    dice: d10 + first.speed + (if outs == 2 then 2 else 0)
    print: The runner from first throws a d10 and adds his speed, and 2 more with two out.
    rows: {up to 8: nothing, up to 11: choose wave_him_in, else: first scores}
  plate:
    label: play at the plate
    dice: d10
    by: defense
    rows: {1-7: safe_at_home, 8-10: out_at_home}

  jump:
    dice: d100
    print: no
    rows: {up to first.jump: go, else: hold}
  throw_down:
    label: throw to second
    dice: d100
    by: defense
    rows: {up to first.steal: stolen_base, else: caught_stealing}
  sign:
    dice: d100
    print: no
    rows: {up to batter.bunt: lay_one_down, else: swing_away}
  bunt:
    dice: d10
    rows: {1: bunt_single, 2-8: sacrifice_bunt, 9: force_out, 10: pop_out}

outcomes:
  home_run: {do: runners score; batter scores, print: Everyone scores.}
  triple: {do: runners score; batter to third, print: The batter takes third. All runners score.}
  double:
    do: runners advance 2; batter to second; if first then roll scoring_from_first
    print: Everyone takes two bases. A runner from first then rolls for scoring from first.
  single:
    do: |
      runners advance 1; batter to first
      if second then roll scoring_from_second else if first then roll rounding_second
    print: Everyone takes one base. A runner from second then rolls for scoring from second. If there
      is none, a runner from first rolls for rounding second.
  out_at_third: {do: first out, print: The runner from first is thrown out.}
  safe_at_home:
    do: if second and second.heading is third then second scores else first scores
    print: The runner scores.
  out_at_home:
    do: if second and second.heading is third then second out else first out
    print: The runner is thrown out.
  bunt_single:
    do: runners advance 1; batter to first
    scored_as: single
    print: Everyone takes one base.
  walk:
    do: forced runners advance 1; batter to first
    print: The batter takes first. Runners move up if they are forced.
  hit_by_pitch: {do: walk, print: As for a walk.}
  error: {do: runners advance 1; batter to first, print: Everyone takes one base.}
  dropped_fly:
    do: runners advance 2; batter to second
    scored_as: error
    print: An error. Everyone takes two bases.
  strikeout: &hold {do: batter out, print: The batter is out. Runners hold.}
  pop_out: *hold
  line_out: *hold
  deep_fly:
    do: if third and outs < 2 then sacrifice_fly else fly_out
    print: With a runner on third and fewer than two out, a sacrifice fly. Otherwise a fly out.
  fly_out:
    do: batter out; if second and not third and second.speed > 3 then second to third
    print: The batter is out. A runner on second with speed 4 or more takes an empty third.
  sacrifice_fly:
    do: batter out; third scores
    print: The batter is out, and the runner on third scores.
  ground_out: {do: batter out; runners advance 1, print: The batter is out. Runners move up one base.}
  force_out:
    label: Slow grounder
    do: if first then (first out; runners advance 1; batter to first) else batter out
    scored_as: out
    print: A runner from first is out at second, and everyone else takes one base. With first empty,
      the batter is out and runners hold.
  hard_grounder:
    do: if first and outs < 2 then double_play else ground_out
    print: With a runner on first and fewer than two out, a double play. Otherwise a ground out.
  doubled_off:
    do: batter out; first out
    scored_as: double_play
    print: The batter and the runner from first are out. Other runners hold.
  double_play:
    do: first out; batter out; runners advance 1
    print: The runner from first and the batter are out. Other runners move up one base.
  sacrifice_bunt: {do: batter out; runners advance 1, print: The batter is out. Runners move up one base.}
  stolen_base: {do: first to second, print: The runner takes second.}
  caught_stealing: {do: first out, print: The runner is out.}
  wild_pitch: {do: runners advance 1, print: Runners move up one base. The batter is still up.}
  foul_ball: {do: nothing, print: The batter is still up.}

# Real players, for "dicerules rosters". A batter's line holds more hits and walks than he really
# had, by just as much as an average pitcher takes away. So a result's chance is his rate times the
# pitcher's, over the league's, and neither Ruth nor a man with no home runs is out of reach.
from_statistics:
  batters:
    # A man with few turns is given more, in which he hits a little worse than his league.
    swings: PA - known(SH, 0)
    pad: max(0, 120 - swings) / 2
    usual: pad / (league.PA - known(league.SH, 0))
    class: usual * (if pitches then .6 else .85)
    each: 980 / (swings + pad)
    homers: HR + class * league.HR * (if pitches then .5 else .85)
    triples: known(3B + class * league.3B, .03 * H)
    doubles: known(2B + class * league.2B, .17 * H)
    hits: H + class * league.H
    walks: BB + class * league.BB
    plunks: known(HBP + class * league.HBP, 0)
    # A little over half of them stand, since pitchers tire. But where home runs are rare, a few teams
    # have most of them, thanks to their parks, and those batters never face their own pitchers.
    stands: min(.508, .485 + 1.15 * league.HR / league.PA)
    long: each * homers / stands
    safe: long + each * (hits - homers) / .8
    homer: long
    triple: long + each * triples / .8
    double: long + each * (triples + doubles) / .8
    single: safe
    walk: safe + each * walks / .6
    plunk: safe + each * (walks / .6 + plunks)
    common: known(league.SO / league.PA, .08)
    fans: if pitches then 1.4 * common + .12 else 1.2 * common
    fanned: known(SO, (if pitches then fans else .87 * common) * swings) + pad * fans
    whiff: 101 * fanned / (swings + pad - hits - walks - plunks)
    on_first: H - HR + BB + 10
    tries: known(SB + CS, 1.7 * SB, 0)
    # A league that scored more runs than its hits and walks explain is taken to have run harder.
    extra_bases: league.2B + 2 * league.3B + 3 * league.HR
    due: .586 * league.H + .315 * extra_bases + .426 * league.BB + .236 * league.SH - .096 * league.PA
    daring: known(max(-1, min(1, 230 * (league.R - due) / league.PA)), 0)
    speed: known(daring + 1.6 + .7 * tries / on_first / (1.5 * league.SB / (league.H + league.BB)) + .6 * triples / hits / (league.3B / league.H), 3)
    jump: 125 * tries / on_first
    steal: known(100 * (SB + 3) / (tries + 5), 60)
    bunt: known(100 * SH / (PA + 10) / (if pitches then .12 else .065), 0)
    in_play: 1 - (league.H + league.BB) / league.PA - common
    muff: known(320 * (E + 100 * league.E / league.PA) / (PA + 100) / in_play, 15)
  pitchers:
    pad: max(0, 200 - BF) / 2
    usual: pad / league.BF
    share: league.BF / (BF + pad)
    gopher: known(50 * (HR + 1.05 * usual * league.HR + 1) / (league.HR / share + 1), 50)
    # Nobody counted the doubles off him, nor the hits that came in bunches. But they show in his
    # runs, so he allows a hit more for each run beyond what the rest of his line explains.
    explained: .65 * H + .85 * known(HR, 0) + .42 * BB
    unexplained: league.R - .65 * league.H - .85 * known(league.HR, 0) - .42 * league.BB
    bunched: known(R - explained - unexplained * BF / league.BF, 0)
    others: league.H - known(league.HR, 0)
    hittable: 80 * share * (H - known(HR, 0) + bunched + 1.05 * usual * others) / others
    wild: 60 * share * (BB + 1.35 * usual * league.BB) / league.BB
    beaten: league.BF - league.H - league.BB
    stuff: 100 * ((SO + .9 * usual * league.SO) / (BF - H - BB + usual * beaten) - league.SO / beaten)
    # An outing in relief is about a quarter as long as a start.
    starts: known(GS, if BF > 15 * G then G else 0, BF / 25)
    outing: (BF + 2 * known(R, ER, BF / 8) + 26) / (starts + .25 * (known(G, starts) - starts) + 1)
    stamina: outing + 3 + known(14 * CG / GS, 0)
    relief: .25 * outing + 1
    closer: known(10 * SV / team.W, 0)
    muff: known(2900 * (E + 500 * league.E / league.BF) / (BF + 500) / (beaten - league.SO) * league.BF, 15)

teams:
  Lights:
    name: Harbor Lights
    lineup:
      - {name: Navarre,    position: CF, homer:  38, triple:  49, double: 101, single: 336, walk: 404, plunk: 413, whiff: 20, speed: 4, jump: 13, steal: 72, bunt: 14, muff:  6}
      - {name: Zeller,     position: 2B, homer:  25, triple:  34, double: 104, single: 307, walk: 408, plunk: 418, whiff: 25, speed: 4, jump:  9, steal: 71, bunt: 15, muff: 15}
      - {name: Fujioka,    position: RF, homer:  59, triple:  64, double: 118, single: 322, walk: 498, plunk: 502, whiff: 22, speed: 3, jump:  4, steal: 68, bunt:  0, muff:  6}
      - {name: Saarinen,   position: 1B, homer:  79, triple:  82, double: 133, single: 329, walk: 500, plunk: 512, whiff: 36, speed: 2, jump:  0, steal: 59, bunt:  0, muff:  7}
      - {name: Amsel,      position: DH, homer: 116, triple: 119, double: 177, single: 373, walk: 480, plunk: 486, whiff: 29, speed: 2, jump:  0, steal: 58, bunt:  0, muff:  7}
      - {name: Kaminer,    position: 3B, homer:  94, triple:  99, double: 155, single: 306, walk: 406, plunk: 415, whiff: 26, speed: 3, jump:  3, steal: 67, bunt:  0, muff: 24}
      - {name: Maddern,    position: LF, homer:  74, triple:  80, double: 142, single: 311, walk: 472, plunk: 485, whiff: 30, speed: 3, jump:  4, steal: 68, bunt:  0, muff:  6}
      - {name: Pemberton,  position: C,  homer:  60, triple:  63, double: 119, single: 333, walk: 470, plunk: 479, whiff: 18, speed: 2, jump:  0, steal: 59, bunt:  0, muff: 10}
      - {name: Flagg,      position: SS, homer:  35, triple:  53, double:  95, single: 342, walk: 475, plunk: 484, whiff: 20, speed: 5, jump: 21, steal: 74, bunt: 10, muff: 13}
    bench:
      - {name: Abara,      position: C,  homer:  63, triple:  66, double: 128, single: 316, walk: 443, plunk: 449, whiff: 31, speed: 2, jump:  0, steal: 59, bunt:  0, muff: 10}
      - {name: Achterberg, position: SS, homer:  40, triple:  50, double: 121, single: 366, walk: 528, plunk: 538, whiff: 18, speed: 4, jump:  9, steal: 72, bunt:  9, muff: 22}
      - {name: Larkspur,   position: LF, homer:  63, triple:  73, double: 141, single: 349, walk: 538, plunk: 554, whiff: 34, speed: 4, jump:  9, steal: 72, bunt:  9, muff:  6}
    pitchers:
      - {name: Leclair,    position: SP, gopher: 61, hittable: 74, wild: 65, stuff:  4, stamina: 36, bunt: 60}
      - {name: Sandoz,     position: SP, gopher: 43, hittable: 83, wild: 70, stuff: -5, stamina: 35, bunt: 60}
      - {name: Halloran,   position: SP, gopher: 36, hittable: 84, wild: 59, stuff:  0, stamina: 34, bunt: 60}
      - {name: Carmody,    position: SP, gopher: 55, hittable: 85, wild: 75, stuff: -1, stamina: 32, bunt: 60}
      - {name: Hollis,     position: RP, gopher: 46, hittable: 81, wild: 49, stuff: -5, relief:  9}
      - {name: Cabral,     position: RP, gopher: 50, hittable: 81, wild: 62, stuff:  0, relief: 10}
      - {name: Dunleavy,   position: RP, gopher: 68, hittable: 79, wild: 65, stuff:  2, relief: 12}
      - {name: Xiong,      position: RP, gopher: 39, hittable: 78, wild: 55, stuff:  8, relief:  6, closer: 5}
  Looms:
    name: Mill City Looms
    lineup:
      - {name: Prewitt,    position: CF, homer:  46, triple:  57, double:  95, single: 287, walk: 472, plunk: 480, whiff: 28, speed: 4, jump: 12, steal: 72, bunt:  1, muff:  6}
      - {name: Quintero,   position: 2B, homer:  32, triple:  42, double: 100, single: 321, walk: 477, plunk: 485, whiff: 32, speed: 4, jump:  9, steal: 72, bunt: 15, muff: 12}
      - {name: Dahlgren,   position: RF, homer:  47, triple:  53, double: 113, single: 303, walk: 418, plunk: 419, whiff: 20, speed: 3, jump:  5, steal: 69, bunt:  3, muff:  6}
      - {name: Winslade,   position: 1B, homer:  69, triple:  72, double: 114, single: 314, walk: 422, plunk: 439, whiff: 23, speed: 2, jump:  0, steal: 59, bunt:  0, muff:  8}
      - {name: Jablonski,  position: DH, homer: 103, triple: 108, double: 171, single: 328, walk: 507, plunk: 515, whiff: 27, speed: 2, jump:  2, steal: 65, bunt:  0, muff:  9}
      - {name: Hashimi,    position: 3B, homer:  34, triple:  38, double:  89, single: 283, walk: 402, plunk: 411, whiff: 39, speed: 2, jump:  2, steal: 65, bunt: 12, muff: 12}
      - {name: Rasmus,     position: LF, homer:  66, triple:  73, double: 137, single: 372, walk: 480, plunk: 492, whiff: 30, speed: 3, jump:  6, steal: 70, bunt:  0, muff:  7}
      - {name: Urrutia,    position: C,  homer:  52, triple:  54, double:  98, single: 304, walk: 405, plunk: 412, whiff: 14, speed: 2, jump:  0, steal: 60, bunt:  0, muff: 13}
      - {name: Youngren,   position: SS, homer:  27, triple:  37, double: 118, single: 320, walk: 439, plunk: 443, whiff: 15, speed: 4, jump: 10, steal: 72, bunt: 12, muff: 20}
    bench:
      - {name: Gaffney,    position: C,  homer:  52, triple:  55, double: 100, single: 259, walk: 404, plunk: 414, whiff: 24, speed: 2, jump:  0, steal: 60, bunt:  4, muff:  9}
      - {name: Vandermeer, position: SS, homer:  29, triple:  41, double: 100, single: 306, walk: 444, plunk: 451, whiff: 21, speed: 5, jump: 13, steal: 72, bunt: 13, muff: 23}
      - {name: Aldana,     position: LF, homer:  40, triple:  44, double:  98, single: 277, walk: 455, plunk: 470, whiff: 31, speed: 3, jump:  3, steal: 67, bunt:  6, muff:  8}
    pitchers:
      - {name: Lozada,     position: SP, gopher: 43, hittable: 73, wild: 69, stuff:  6, stamina: 36, bunt: 60}
      - {name: Idowu,      position: SP, gopher: 37, hittable: 77, wild: 42, stuff:  4, stamina: 35, bunt: 60}
      - {name: Ashgrove,   position: SP, gopher: 58, hittable: 83, wild: 53, stuff: -4, stamina: 33, bunt: 60}
      - {name: Kealoha,    position: SP, gopher: 44, hittable: 83, wild: 59, stuff: -10, stamina: 32, bunt: 60}
      - {name: Bexley,     position: RP, gopher: 62, hittable: 77, wild: 64, stuff:  3, relief:  9}
      - {name: Moriyama,   position: RP, gopher: 54, hittable: 80, wild: 74, stuff:  0, relief: 10}
      - {name: Fenwick,    position: RP, gopher: 52, hittable: 85, wild: 64, stuff:  4, relief: 12}
      - {name: Nakoa,      position: RP, gopher: 49, hittable: 77, wild: 54, stuff:  1, relief:  6, closer: 5}
  Rams:
    name: Summit Rams
    lineup:
      - {name: Zuniga,     position: CF, homer:  26, triple:  33, double:  72, single: 288, walk: 464, plunk: 474, whiff: 23, speed: 3, jump:  6, steal: 70, bunt: 17, muff:  7}
      - {name: Gathers,    position: 2B, homer:  38, triple:  48, double: 101, single: 295, walk: 382, plunk: 391, whiff: 25, speed: 5, jump: 13, steal: 72, bunt:  9, muff: 11}
      - {name: Quarles,    position: RF, homer:  78, triple:  82, double: 149, single: 337, walk: 471, plunk: 480, whiff: 25, speed: 2, jump:  3, steal: 67, bunt:  0, muff:  5}
      - {name: Rourke,     position: 1B, homer:  38, triple:  40, double:  86, single: 271, walk: 390, plunk: 402, whiff: 19, speed: 2, jump:  0, steal: 58, bunt: 11, muff: 12}
      - {name: Dacosta,    position: DH, homer:  94, triple:  97, double: 149, single: 341, walk: 473, plunk: 485, whiff: 29, speed: 2, jump:  0, steal: 59, bunt:  0, muff:  8}
      - {name: Farrugia,   position: 3B, homer:  39, triple:  43, double:  93, single: 271, walk: 441, plunk: 451, whiff: 20, speed: 3, jump:  3, steal: 66, bunt: 17, muff: 30}
      - {name: Figueras,   position: LF, homer:  59, triple:  66, double: 129, single: 306, walk: 440, plunk: 448, whiff: 31, speed: 3, jump:  6, steal: 70, bunt:  2, muff:  7}
      - {name: Landrum,    position: C,  homer:  66, triple:  69, double: 129, single: 340, walk: 469, plunk: 472, whiff: 27, speed: 2, jump:  0, steal: 59, bunt:  1, muff:  9}
      - {name: Galindo,    position: SS, homer:  31, triple:  36, double: 101, single: 315, walk: 448, plunk: 458, whiff: 19, speed: 2, jump:  3, steal: 67, bunt:  6, muff: 24}
    bench:
      - {name: Corwin,     position: C,  homer:  47, triple:  49, double: 102, single: 313, walk: 445, plunk: 455, whiff: 36, speed: 2, jump:  0, steal: 60, bunt:  3, muff:  8}
      - {name: Wainscott,  position: SS, homer:  20, triple:  28, double:  76, single: 294, walk: 356, plunk: 364, whiff: 22, speed: 4, jump: 10, steal: 71, bunt: 13, muff: 26}
      - {name: Marchetti,  position: LF, homer:  58, triple:  62, double: 119, single: 268, walk: 432, plunk: 445, whiff: 37, speed: 2, jump:  2, steal: 64, bunt:  0, muff:  9}
    pitchers:
      - {name: Huerta,     position: SP, gopher: 50, hittable: 80, wild: 64, stuff:  3, stamina: 36, bunt: 60}
      - {name: Valcourt,   position: SP, gopher: 39, hittable: 83, wild: 71, stuff: -3, stamina: 35, bunt: 60}
      - {name: Salcido,    position: SP, gopher: 53, hittable: 80, wild: 59, stuff:  1, stamina: 34, bunt: 60}
      - {name: Pickard,    position: SP, gopher: 37, hittable: 85, wild: 56, stuff: -6, stamina: 32, bunt: 60}
      - {name: Embry,      position: RP, gopher: 59, hittable: 82, wild: 68, stuff:  0, relief:  9}
      - {name: Truax,      position: RP, gopher: 66, hittable: 78, wild: 74, stuff:  0, relief: 10}
      - {name: Mabry,      position: RP, gopher: 47, hittable: 82, wild: 79, stuff:  0, relief: 12}
      - {name: Tafoya,     position: RP, gopher: 38, hittable: 72, wild: 39, stuff:  7, relief:  6, closer: 5}
  Pilots:
    name: Delta Pilots
    lineup:
      - {name: Escalante,  position: CF, homer:  80, triple:  87, double: 135, single: 332, walk: 426, plunk: 432, whiff: 27, speed: 4, jump:  8, steal: 71, bunt:  0, muff:  4}
      - {name: Crowder,    position: 2B, homer:  23, triple:  27, double:  87, single: 316, walk: 426, plunk: 438, whiff: 28, speed: 2, jump:  2, steal: 65, bunt: 23, muff: 20}
      - {name: Jessup,     position: RF, homer:  61, triple:  65, double: 123, single: 314, walk: 484, plunk: 496, whiff: 20, speed: 2, jump:  1, steal: 61, bunt:  1, muff:  5}
      - {name: Underhill,  position: 1B, homer:  88, triple:  91, double: 140, single: 306, walk: 424, plunk: 426, whiff: 27, speed: 2, jump:  0, steal: 58, bunt:  0, muff: 13}
      - {name: McTeague,   position: DH, homer:  55, triple:  59, double: 115, single: 291, walk: 422, plunk: 430, whiff: 26, speed: 2, jump:  1, steal: 62, bunt:  0, muff: 10}
      - {name: Eastlake,   position: 3B, homer:  61, triple:  65, double: 109, single: 308, walk: 440, plunk: 451, whiff: 22, speed: 2, jump:  2, steal: 64, bunt:  6, muff: 17}
      - {name: Shackley,   position: LF, homer:  35, triple:  39, double:  98, single: 298, walk: 417, plunk: 424, whiff: 27, speed: 2, jump:  3, steal: 67, bunt:  3, muff:  8}
      - {name: Varga,      position: C,  homer:  42, triple:  45, double: 100, single: 300, walk: 446, plunk: 453, whiff: 23, speed: 2, jump:  0, steal: 59, bunt:  5, muff:  9}
      - {name: Zabala,     position: SS, homer:  36, triple:  43, double:  89, single: 307, walk: 390, plunk: 403, whiff: 26, speed: 4, jump:  8, steal: 71, bunt: 10, muff: 21}
    bench:
      - {name: Iwata,      position: C,  homer:  32, triple:  35, double:  76, single: 265, walk: 386, plunk: 398, whiff: 21, speed: 2, jump:  0, steal: 59, bunt:  3, muff:  9}
      - {name: Dimas,      position: SS, homer:  31, triple:  38, double:  99, single: 286, walk: 426, plunk: 439, whiff: 23, speed: 3, jump:  6, steal: 70, bunt: 12, muff: 22}
      - {name: Brandvold,  position: LF, homer:  79, triple:  84, double: 145, single: 319, walk: 497, plunk: 504, whiff: 32, speed: 3, jump:  3, steal: 67, bunt:  0, muff:  5}
    pitchers:
      - {name: Delacroix,  position: SP, gopher: 48, hittable: 75, wild: 57, stuff: -2, stamina: 36, bunt: 60}
      - {name: Redfern,    position: SP, gopher: 53, hittable: 79, wild: 59, stuff:  0, stamina: 35, bunt: 60}
      - {name: Goodloe,    position: SP, gopher: 50, hittable: 80, wild: 39, stuff:  1, stamina: 34, bunt: 60}
      - {name: Seong,      position: SP, gopher: 64, hittable: 81, wild: 64, stuff: -6, stamina: 32, bunt: 60}
      - {name: Tolliver,   position: RP, gopher: 41, hittable: 80, wild: 59, stuff:  3, relief:  9}
      - {name: Nyberg,     position: RP, gopher: 63, hittable: 83, wild: 58, stuff: -5, relief: 10}
      - {name: Chaudhry,   position: RP, gopher: 52, hittable: 92, wild: 55, stuff:  3, relief: 12}
      - {name: Villalba,   position: RP, gopher: 35, hittable: 77, wild: 68, stuff:  7, relief:  6, closer: 5}
  Larks:
    name: Prairie Larks
    lineup:
      - {name: Garrity,    position: CF, homer:  70, triple:  80, double: 144, single: 328, walk: 471, plunk: 483, whiff: 35, speed: 4, jump: 10, steal: 72, bunt:  0, muff:  5}
      - {name: Castellan,  position: 2B, homer:  31, triple:  37, double:  96, single: 311, walk: 456, plunk: 459, whiff: 24, speed: 3, jump:  4, steal: 69, bunt: 13, muff: 16}
      - {name: Odom,       position: RF, homer:  91, triple:  97, double: 165, single: 366, walk: 487, plunk: 490, whiff: 24, speed: 3, jump:  5, steal: 69, bunt:  0, muff:  7}
      - {name: Askew,      position: 1B, homer:  56, triple:  59, double: 120, single: 311, walk: 429, plunk: 437, whiff: 35, speed: 2, jump:  1, steal: 60, bunt:  4, muff: 14}
      - {name: Thibault,   position: DH, homer:  91, triple:  94, double: 158, single: 315, walk: 445, plunk: 457, whiff: 30, speed: 2, jump:  0, steal: 60, bunt:  0, muff:  8}
      - {name: Brisco,     position: 3B, homer:  94, triple:  99, double: 161, single: 311, walk: 468, plunk: 478, whiff: 36, speed: 3, jump:  3, steal: 67, bunt:  0, muff: 14}
      - {name: Dovetail,   position: LF, homer:  62, triple:  69, double: 124, single: 309, walk: 442, plunk: 445, whiff: 21, speed: 3, jump:  7, steal: 70, bunt:  0, muff:  7}
      - {name: Sorrel,     position: C,  homer:  60, triple:  63, double: 122, single: 353, walk: 466, plunk: 480, whiff: 24, speed: 2, jump:  0, steal: 58, bunt:  0, muff: 13}
      - {name: Orsini,     position: SS, homer:  32, triple:  41, double:  93, single: 307, walk: 391, plunk: 403, whiff: 22, speed: 4, jump: 11, steal: 72, bunt: 14, muff: 16}
    bench:
      - {name: Ulrich,     position: C,  homer:  27, triple:  30, double:  73, single: 266, walk: 401, plunk: 408, whiff: 12, speed: 2, jump:  0, steal: 59, bunt: 10, muff: 11}
      - {name: Yoshino,    position: SS, homer:  30, triple:  37, double:  95, single: 322, walk: 465, plunk: 473, whiff: 19, speed: 3, jump:  7, steal: 71, bunt: 10, muff: 29}
      - {name: Talmadge,   position: LF, homer:  46, triple:  51, double: 117, single: 312, walk: 430, plunk: 440, whiff: 31, speed: 3, jump:  3, steal: 67, bunt:  5, muff:  6}
    pitchers:
      - {name: Radcliffe,  position: SP, gopher: 52, hittable: 77, wild: 64, stuff:  3, stamina: 36, bunt: 60}
      - {name: Eklund,     position: SP, gopher: 51, hittable: 84, wild: 57, stuff: -2, stamina: 35, bunt: 60}
      - {name: Cardoza,    position: SP, gopher: 48, hittable: 81, wild: 54, stuff:  2, stamina: 34, bunt: 60}
      - {name: Okonkwo,    position: SP, gopher: 66, hittable: 90, wild: 79, stuff: -8, stamina: 32, bunt: 60}
      - {name: Yarnell,    position: RP, gopher: 45, hittable: 81, wild: 61, stuff: -2, relief:  9}
      - {name: Kovac,      position: RP, gopher: 53, hittable: 81, wild: 64, stuff:  1, relief: 10}
      - {name: Obregon,    position: RP, gopher: 45, hittable: 82, wild: 53, stuff: -1, relief: 12}
      - {name: Wexler,     position: RP, gopher: 38, hittable: 68, wild: 45, stuff:  3, relief:  6, closer: 5}
  Miners:
    name: Canyon Miners
    lineup:
      - {name: Fairley,    position: CF, homer:  51, triple:  62, double: 111, single: 323, walk: 460, plunk: 467, whiff: 24, speed: 4, jump: 11, steal: 72, bunt:  3, muff:  7}
      - {name: Barlowe,    position: 2B, homer:  48, triple:  59, double: 136, single: 309, walk: 415, plunk: 423, whiff: 26, speed: 5, jump: 13, steal: 72, bunt: 14, muff: 13}
      - {name: Kimbrough,  position: RF, homer:  56, triple:  63, double: 109, single: 323, walk: 410, plunk: 414, whiff: 38, speed: 3, jump:  6, steal: 70, bunt:  7, muff:  8}
      - {name: Lachance,   position: 1B, homer:  73, triple:  76, double: 144, single: 311, walk: 416, plunk: 424, whiff: 24, speed: 2, jump:  2, steal: 63, bunt:  0, muff: 10}
      - {name: Birdsall,   position: DH, homer:  87, triple:  89, double: 156, single: 319, walk: 455, plunk: 466, whiff: 30, speed: 2, jump:  0, steal: 59, bunt:  0, muff: 10}
      - {name: Arrieche,   position: 3B, homer:  65, triple:  70, double: 114, single: 343, walk: 524, plunk: 530, whiff: 38, speed: 2, jump:  2, steal: 67, bunt:  1, muff: 19}
      - {name: Echeverri,  position: LF, homer:  40, triple:  45, double:  98, single: 300, walk: 379, plunk: 384, whiff: 26, speed: 3, jump:  4, steal: 68, bunt:  5, muff:  6}
      - {name: Medrano,    position: C,  homer:  46, triple:  49, double: 102, single: 308, walk: 413, plunk: 421, whiff: 31, speed: 2, jump:  0, steal: 60, bunt:  0, muff: 14}
      - {name: Baptiste,   position: SS, homer:  34, triple:  41, double: 111, single: 301, walk: 329, plunk: 338, whiff: 19, speed: 3, jump:  8, steal: 70, bunt: 11, muff: 19}
    bench:
      - {name: Paquette,   position: C,  homer:  57, triple:  59, double: 112, single: 315, walk: 427, plunk: 435, whiff: 33, speed: 2, jump:  0, steal: 60, bunt:  1, muff: 11}
      - {name: Ingram,     position: SS, homer:  35, triple:  43, double:  94, single: 306, walk: 418, plunk: 430, whiff: 24, speed: 3, jump:  8, steal: 71, bunt:  6, muff: 24}
      - {name: Bohannon,   position: LF, homer:  38, triple:  46, double:  98, single: 226, walk: 340, plunk: 351, whiff: 19, speed: 4, jump: 11, steal: 71, bunt:  3, muff:  8}
    pitchers:
      - {name: Nesbitt,    position: SP, gopher: 41, hittable: 76, wild: 49, stuff:  4, stamina: 36, bunt: 60}
      - {name: Whitlock,   position: SP, gopher: 54, hittable: 76, wild: 57, stuff:  3, stamina: 35, bunt: 60}
      - {name: Beaudry,    position: SP, gopher: 57, hittable: 77, wild: 53, stuff:  5, stamina: 34, bunt: 60}
      - {name: Babic,      position: SP, gopher: 58, hittable: 80, wild: 72, stuff: -3, stamina: 32, bunt: 60}
      - {name: Rinaldi,    position: RP, gopher: 49, hittable: 79, wild: 58, stuff:  1, relief:  9}
      - {name: Joubert,    position: RP, gopher: 38, hittable: 78, wild: 47, stuff: -4, relief: 10}
      - {name: Colfax,     position: RP, gopher: 64, hittable: 77, wild: 55, stuff: -5, relief: 12}
      - {name: Hargrove,   position: RP, gopher: 46, hittable: 74, wild: 47, stuff:  5, relief:  6, closer: 5}

examples:
  - name: 038 is Navarre's highest home run, and Lozada lets it stand on 43 or less
    rolls: 0 3 8, 43
    expect: {runs: 1, scored_as: home_run}
  - name: On 44 it is an out, and 26 is just within Navarre's whiff of 20 and Lozada's stuff of 6
    rolls: 0 3 8, 44, 26 1
    expect: {outs: 1, scored_as: strikeout}
  - name: 039 is a triple
    rolls: 0 3 9, 73
    expect: {bases: [third], scored_as: triple}
  - name: Three home runs use up Bexley's relief of 9, and left in he lets 10 more stand
    given: {pitcher: Bexley, defense.relieved: 1}
    rolls: 0 0 1 1, 0 0 1 1, 0 0 1 1, stay, 0 0 1 72
    expect: {runs: 4, pitcher: Bexley}
  - name: The manager goes to the next man in his bullpen instead
    given: {pitcher: Bexley, defense.relieved: 1}
    rolls: 0 0 1 1, 0 0 1 1, 0 0 1 1, 4 0 4 1
    expect: {pitcher: Moriyama, scored_as: walk}
  - name: With a small lead in the ninth he calls his closer
    given: {inning: 9, score: {home: 2}}
    rolls: 9 0 0, 1 1
    expect: {pitcher: Nakoa, outs: 1}
  - name: A side that trails late sends up its best bat
    given: {inning: 8, score: {home: 2}, batter: Kaminer}
    rolls: 3 6 6, 1
    expect: {bases: {first: Achterberg}}
  - name: A fast runner scores from second on a single
    given: {bases: {second: Flagg}}
    rolls: swing_away, 3 3 6, 1, 5
    expect: {runs: 1, bases: [first]}
  - name: On the same throw a slow one can be thrown out at the plate
    given: {bases: {second: Pemberton}}
    rolls: swing_away, 3 3 6, 1, 5, send 8
    expect: {runs: 0, outs: 1, hits: 1, bases: [first]}
  - name: Flagg goes on 21, and is safe on 74
    given: {bases: {first: Flagg}}
    rolls: 21, 74
    expect: {bases: [second]}
  - name: A bunt moves the runner up
    given: {bases: {first: Pemberton}}
    rolls: lay_one_down 5
    expect: {outs: 1, bases: [second], scored_as: sacrifice_bunt}
  - name: A hard grounder with a runner on first is a double play
    given: {bases: {first: Pemberton}}
    rolls: swing_away, 9 0 0, 99 1
    expect: {outs: 2, bases: empty}
  - name: A tough chance goes to Youngren at short, whose muff is 20
    rolls: 9 0 0, 99 9, 6 20
    expect: {bases: [first], scored_as: error}
  - name: The highest swings get past the catcher
    given: {bases: [third]}
    rolls: 0 0 0
    expect: {runs: 1, outcome: wild_pitch}
