format: 1
name: Pennant
description: Real players or invented ones, batter against pitcher, with five ten-sided dice.
source: An original game, written for dicerules. Its teams and players are invented.
notes:
  - The batter throws three dice for the swing, and the pitcher two for the pitch, all at once. Read
    each lot as one number, so a swing is from 001 to 1000 (which is 000) and a pitch from 01 to 100.
    Any d100 is two dice that are read in the same way.
  - Each of a batter's first six ratings is the highest swing that threatens that result, so read
    along his line until you reach one that is not below the swing. The pitch says whether the threat
    stands. An average pitcher has gopher 50, hittable 80 and wild 60. Lower is better.
  - A pinch hitter takes the position of the man for whom he bats.
  - Playing alone, you need no more dice to manage a side. The last die of the last pitch and the last
    die of the last swing make the sign, from 00 to 99, and each choice says what to do on it.

attributes:
  # The defaults are those of a pitcher at bat, and of an average one on the mound.
  bats: {one_of: [L, R, S, unknown], default: unknown, note: "His side of the plate. S is both."}
  homer: {min: 0, max: 980, default: 8, note: The highest swing that threatens a home run.}
  triple: {min: 0, max: 980, default: 10, note: The highest that threatens a triple.}
  double: {min: 0, max: 980, default: 35, note: The highest that threatens a double.}
  single: {min: 0, max: 980, default: 170, note: The highest that threatens a single.}
  walk: {min: 0, max: 980, default: 235, note: The highest that threatens a walk.}
  plunk: {min: 0, max: 980, default: 238, note: The highest on which the pitch hits him.}
  whiff: {min: 0, max: 95, default: 40, note: How many of a hundred outs are strikeouts.}
  doubled: {min: 0, max: 100, default: 65, note: How many of a hundred hard grounders are double plays.}
  loft: {min: 0, max: 100, default: 60, note: How many of a hundred flies score a runner from third.}
  speed: {min: 1, max: 9, default: 1, note: How well he runs the bases. 3 is usual.}
  jump: {min: 0, max: 95, default: 0, note: "How often he tries to steal, in a hundred chances."}
  steal: {min: 20, max: 95, default: 60, note: How many of a hundred steals he makes.}
  bunt: {min: 0, max: 95, default: 0, note: "How often he bunts, in a hundred chances."}
  feared: {min: 0, max: 95, default: 0, note: "How often he is walked on purpose, in a hundred chances."}
  muff: {min: 0, max: 95, default: 12, note: How many of a hundred tough chances are errors.}
  throws: {one_of: [L, R, S, unknown], default: unknown, note: His pitching arm.}
  gopher: {min: 5, max: 100, default: 50, note: How many of a hundred home runs stand.}
  hittable: {min: 30, max: 100, default: 80, note: How many of a hundred other hits stand.}
  wild: {min: 5, max: 100, default: 60, note: How many of a hundred walks stand.}
  stuff: {min: -30, max: 45, default: 0, note: What he adds to the batter's whiff.}
  stamina: {min: 3, max: 90, default: 30, note: How long he lasts as a starter.}
  relief: {min: 3, max: 30, default: 7, note: How long he lasts in relief.}
  swingman: {type: switch, default: no, note: Whether he often relieves although he is a starter.}
  closer: {min: 0, max: 9, default: 0, note: How far he is trusted to save a game.}

counters:
  relieved: {per: team, note: Whether the starting pitcher has left., print: no}
  gas: {per: half_inning, note: "What the pitcher has left, up to 4.", print: no}
  edge: {per: half_inning, note: What the batter adds to the pitcher's ratings., print: no}
  running: {per: turn, note: Whether the hit-and-run is on., print: no}
  sign: {per: game, start: 50, note: What a manager goes by when nobody is asked., print: no}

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
      print: The managers may call for a new pitcher, then a pinch hitter, then a steal. Play does not
        stop to ask them.

turn:
  do: edge = look up platoon; edge += (if gas == 0 then 10 else 0); choose free_pass
  print: Unless a manager calls for an intentional walk, a bunt or the hit-and-run, roll for the swing.

choices:
  bullpen:
    by: defense
    ask: Go to the bullpen?
    when: defense.bullpen > 0
    called: gas == 4 or (pitcher.inning_batters_faced > 0 and (gas > 0 or runners == 0))
    show:
      - stamina left: max(0, (if defense.relieved > 0 then pitcher.relief else pitcher.stamina) - pitcher.batters_faced - 2 * pitcher.runs)
    options:
      stay:
        label: Leave him in
        when: not pitcher.replaced
        do: nothing
        print: He stays, unless he has left for a pinch hitter.
      relieve:
        label: New pitcher
        from: bullpen
        best: >
          if inning >= innings and defense.lead > 0 and margin <= 3 and sign < 25 * candidate.closer then candidate.closer
          else if candidate.position is SP and not candidate.swingman then -2
          else if candidate.closer > 1 and inning < innings - (if candidate.relief > 9 then 2 else 0) then -1
          else 0
        do: replace pitcher with candidate; defense.relieved = 1; gas = 4
        print: Any reliever comes in.
    default: |
      if gas == 0 and runners > 0 then relieve
      if pitcher.inning_batters_faced == 0 then (
        if gas < 4 then relieve
        if inning >= innings and defense.lead > 0 and margin <= 3 and defense.relieved > 0 and best(bullpen, candidate.closer).closer > pitcher.closer + 3 then relieve
      )
    print:
      - The defense may change its pitcher before any batter.
      - Playing alone, relieve a tired pitcher once a man is on base, and at the start of an inning if
        he is within 3 of tiring. Use the bullpen in its order, but pass over starters (SP) who are not
        swingmen. Keep a man with closer 2 or more for the last inning, or the last three if his relief
        is 10 or more.
      - With a lead of 1 to 3 in the last inning, the best closer comes first if the sign is below 25
        times his rating. He then starts the inning in place of any reliever rated 4 or more below him.
  pinch_hitter:
    ask: Send up a pinch hitter?
    when: offense.bench > 0 and (offense.bullpen > 0 or not batter.pitches)
    called: not batter.pitches or inning < innings - 3
    show: [batter.bats, batter.single]
    options:
      bat: {label: Let him hit, do: nothing}
      pinch_hit:
        label: Pinch-hit
        from: bench
        best: candidate.single - (if candidate.bats is pitcher.throws then 15 else 0)
        do: replace batter with candidate; choose bullpen
        print: A man from the bench bats in his place. The defense may then change its pitcher.
    default: |
      if batter.pitches then (
        if inning >= innings - 4 and batter.batters_faced + 2 * batter.pitching_runs + 4 > (if offense.relieved > 0 then batter.relief else batter.stamina) then pinch_hit
        if inning >= innings - 2 and offense.lead < 0 and (offense.relieved > 0 or batter.stamina < 50) then pinch_hit
      )
      else if inning >= innings - 1 and offense.lead < 0 and best(bench, candidate.single).single > batter.single + 20 then pinch_hit
    print:
      - The offense may send up a pinch hitter for anyone.
      - Playing alone, bat for a pitcher in the last five innings if he is within 3 of tiring. In the
        last three, also do so when behind, unless he is a starter with stamina 50 or more.
      - In the last two innings, when behind, bat for anyone else if a man on the bench beats his
        single rating by more than 20. Send up the highest single rating, less 15 for batting on the
        side of the pitcher's arm.
  steal:
    ask: Try to steal?
    when: (first and not second) or (second and not third)
    called: yes
    show:
      - safe up to: if second then second.steal - 5 else first.steal
    options:
      hold: {label: Hold him, do: nothing}
      go:
        label: Steal second
        when: not second
        do: roll throw_down
        print: Roll for the throw to second.
      go_for_third:
        label: Steal third
        when: second
        do: roll throw_to_third
        print: Roll for the throw to third. A runner on first goes too.
    default: |
      if not second and sign < first.jump then go
      if second and outs < 2 and 3 * sign + 1 < second.jump then go_for_third
    print:
      - A runner may try to steal second or third, if it is empty.
      - Playing alone, he tries for second if the sign is below his jump. With fewer than two out, he
        tries for third if the sign is below a third of his jump.
  free_pass:
    by: defense
    ask: Walk him on purpose?
    called: yes
    show: [batter.single, on deck.single]
    options:
      pitch_to_him: {label: Pitch to him, do: choose tactics, print: no}
      put_him_on:
        label: Walk him
        when: runners > 0 and not first
        do: intentional_walk
        print: The batter takes first.
    default: if outs > 0 and defense.lead < 3 and sign + batter.feared >= 100 then put_him_on
    print:
      - With a runner on and first base empty, the defense may walk the batter on purpose.
      - Playing alone, do so if his feared rating and the sign add up to 100 or more. But not with
        nobody out, or with a lead of 3 or more.
  tactics:
    ask: Swing away?
    called: yes
    show: [batter.whiff, batter.doubled]
    options:
      swing_away:
        label: Swing away
        do: roll swing; sign = 10 * (pitch mod 10) + swing mod 10
        print: no
      lay_one_down:
        label: Bunt
        when: runners > 0 and outs < 2 and not third
        do: roll bunt
        print: With a runner on and third base empty. Roll for the bunt.
      hit_and_run:
        label: Hit and run
        when: bases is first and outs < 2
        do: running = 1; edge -= 5; roll swing; sign = 10 * (pitch mod 10) + swing mod 10
        print: With a runner on first alone. The batter swings with 5 less edge. The runner takes an
          extra base on a single or a double, and second on any grounder. But a line out doubles him
          off, and on a strikeout he must roll for the throw to second.
    default: |
      if (outs == 0 or batter.pitches) and sign + batter.bunt >= 100 then lay_one_down
      if first and first.jump >= 8 and batter.whiff <= 25 and sign / 10 == 5 then hit_and_run
    print:
      - With fewer than two out, the offense may bunt or hit and run.
      - Playing alone, he bunts if his bunt rating and the sign add up to 100 or more, but only a
        pitcher does so with one out. Hit and run on a sign from 50 to 59, if the runner's jump is at
        least 8 and the batter's whiff at most 25.
  wave_him_in:
    ask: He will be safe at the plate 7 times in 10. Send him?
    show: [outs, on deck.single]
    options:
      stop: {label: Hold him at third, do: nothing}
      send: {label: Send him, do: roll plate}
    default: if outs > 0 then send
    print: The runner may stop at third, or try for home. Playing alone, send him unless nobody is out.

tables:
  swing:
    dice:
      swing: {dice: 3d10, read: digits}
      pitch: {dice: 2d10, read: digits}
    print: Throw three dice for the swing and two for the pitch. The batter's edge is from the platoon
      chart, and 10 more if the pitcher is tired.
    show: [batter.homer, batter.triple, batter.double, batter.single, batter.walk, batter.plunk,
           batter.whiff, pitcher.gopher, pitcher.hittable, pitcher.wild, pitcher.stuff, edge]
    rows:
      up to batter.homer: {up to pitcher.gopher + edge: home_run, else: roll kind_of_out}
      up to batter.triple: {up to pitcher.hittable + edge: triple, else: roll kind_of_out}
      up to batter.double: {up to pitcher.hittable + edge: double, else: roll kind_of_out}
      up to batter.single:
        up to pitcher.hittable + edge: single; if runners > 0 then look up relay
        else: roll kind_of_out
      up to batter.walk: {up to pitcher.wild + edge: walk, else: roll kind_of_out}
      up to batter.plunk: hit_by_pitch
      up to 980: &out {up to batter.whiff + pitcher.stuff: strikeout, else: look up ball_in_play}
      else: if runners > 0 then wild_pitch else foul_ball
  platoon:
    keys: [batter.bats, pitcher.throws]
    print: The batter's edge, by his side of the plate and the pitcher's arm.
    rows:
      L: {L: -5, R: 1, else: 0}
      R: {L: 3, R: -1, else: 0}
      else: 0
  kind_of_out:
    dice: d100
    by: defense
    print: The threat has come to nothing. The pitcher throws again, for the kind of out.
    rows: *out
  ball_in_play:
    keys: [swing mod 10]
    print: Read the last die of the swing.
    rows:
      1-3: hard_grounder
      4: ground_out
      5: if third and outs < 2 then deep_fly else line_out
      6-8: deep_fly
      9, 0: roll tough_chance
  tough_chance:
    label: tough chance
    dice: {spot: d10, reach: d100}
    by: defense
    show: no
    rows:
      1: {up to pitcher.muff: error by pitcher, else: ground_out}
      2: {up to fielder(C).muff: error by fielder(C), else: pop_out}
      3: {up to fielder(1B).muff: error by fielder(1B), else: ground_out}
      4: {up to fielder(2B).muff: error by fielder(2B), else: hard_grounder}
      5: {up to fielder(3B).muff: error by fielder(3B), else: force_out}
      6: {up to fielder(SS).muff: error by fielder(SS), else: hard_grounder}
      7: {up to fielder(LF).muff: dropped_fly by fielder(LF), else: deep_fly}
      8: {up to fielder(CF).muff: dropped_fly by fielder(CF), else: deep_fly}
      9: {up to fielder(RF).muff: dropped_fly by fielder(RF), else: deep_fly}
      10: if first and outs < 2 then doubled_off else pop_out
  relay:
    keys: [swing mod 10, pitch]
    print: After a single with men on base, the last die of the swing says who handles the ball. He
      throws it away if the pitch was no more than his muff. A 0 is the cut-off man.
    rows:
      1: {up to pitcher.muff: wild_throw by pitcher, else: nothing}
      2: {up to fielder(C).muff: wild_throw by fielder(C), else: nothing}
      3: {up to fielder(1B).muff: wild_throw by fielder(1B), else: nothing}
      4: {up to fielder(2B).muff: wild_throw by fielder(2B), else: nothing}
      5: {up to fielder(3B).muff: wild_throw by fielder(3B), else: nothing}
      6: {up to fielder(SS).muff: wild_throw by fielder(SS), else: nothing}
      7: {up to fielder(LF).muff: wild_throw by fielder(LF), else: nothing}
      8: {up to fielder(CF).muff: wild_throw by fielder(CF), else: nothing}
      9: {up to fielder(RF).muff: wild_throw by fielder(RF), else: nothing}
      0: {up to 50: cut_off, else: nothing}
  pivot:
    label: turning two
    dice: d100
    by: defense
    rows: {up to batter.doubled: double_play, else: force_out}
  tagging_up:
    label: tagging up
    dice: d100
    rows: {up to batter.loft: sacrifice_fly, else: fly_out}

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

  throw_down:
    label: throw to second
    dice: d100 + 15 * running
    by: defense
    print: The catcher throws a d100, and adds 15 on a hit-and-run.
    rows: {up to first.steal: stolen_base, else: caught_stealing}
  throw_to_third:
    label: throw to third
    dice: d100 + 5
    by: defense
    rows: {up to second.steal: stolen_third, else: caught_at_third}
  bunt:
    dice: d10
    rows: {1: bunt_single, 2-8: sacrifice_bunt, 9: force_out, 10: pop_out}

outcomes:
  home_run: {do: runners score; batter scores, print: Everyone scores.}
  triple: {do: runners score; batter to third, print: The batter takes third. All runners score.}
  double:
    do: |
      runners advance 2 + running; batter to second
      if first and running == 0 then roll scoring_from_first
    print: Everyone takes two bases. A runner from first then rolls for scoring from first.
  single:
    do: |
      runners advance 1 + running; batter to first
      if second then roll scoring_from_second else if first and running == 0 then roll rounding_second
    print: Everyone takes one base. A runner from second then rolls for scoring from second. If there
      is none, a runner from first rolls for rounding second.
  out_at_third: {do: first out, print: The runner from first is thrown out.}
  cut_off: {do: batter out, print: "The batter has his single, but is thrown out trying for second."}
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
  intentional_walk: {do: walk, print: As for a walk.}
  hit_by_pitch: {do: walk, print: As for a walk.}
  error:
    do: if batter.speed < 8 then (runners advance 1; batter to first) else (runners advance 2; batter to second)
    print: Everyone takes one base, or two if the batter's speed is 8 or more.
  dropped_fly:
    do: runners advance 2; batter to second
    scored_as: error
    print: An error. Everyone takes two bases.
  wild_throw:
    do: runners advance 1; batter advances 1
    scored_as: error
    print: An error. Everyone takes one more base.
  strikeout:
    do: batter out; if running > 0 then roll throw_down
    print: &hold The batter is out. Runners hold.
  pop_out: {do: batter out, print: *hold}
  line_out: {do: if running > 0 then doubled_off else batter out, print: *hold}
  deep_fly:
    label: ""
    do: if third and outs < 2 then roll tagging_up else fly_out
    print: With a runner on third and fewer than two out, roll for tagging up. Otherwise a fly out.
  fly_out:
    do: batter out; if second and not third and second.speed > 3 then second to third
    print: The batter is out. A runner on second with speed 4 or more takes an empty third.
  sacrifice_fly:
    do: batter out; third scores
    print: The batter is out, and the runner on third scores.
  ground_out: {do: batter out; runners advance 1, print: The batter is out. Runners move up one base.}
  force_out:
    do: if running > 0 then ground_out else if first then (first out; runners advance 1; batter to first) else batter out
    scored_as: out
    label: Slow grounder
    print: A runner from first is out at second, and everyone else takes one base. With first empty,
      the batter is out and runners hold.
  hard_grounder:
    do: if running > 0 then ground_out else if first and outs < 2 then roll pivot else batter out
    print: With a runner on first and fewer than two out, roll for turning two. Otherwise the batter
      is out, and runners hold.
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
  stolen_third:
    label: Stolen base
    do: second to third; first to second
    scored_as: stolen_base
    print: The runner takes third, and one from first takes second.
  caught_at_third:
    label: Caught stealing
    do: second out; first to second
    scored_as: caught_stealing
    print: The runner from second is out. One from first takes second.
  wild_pitch: {do: runners advance 1, print: Runners move up one base. The batter is still up.}
  foul_ball: {do: nothing, print: The batter is still up.}

# Real players, for "dicerules rosters". A batter's line holds more hits and walks than he really
# had, by just as much as an average pitcher takes away. So a result's chance is his rate times the
# pitcher's, over the league's, and neither Ruth nor a man with no home runs is out of reach.
from_statistics:
  batters:
    bats: known(bats, unknown)
    # A man with few turns is given more, in which he hits a little worse than his league. The
    # shorter the season, the less his few turns say against him.
    bunts: known(SH, 0) / .7
    swings: max(0, PA - bunts - known(IBB, 0))
    pad: max(0, 120 - swings) / 2
    usual: pad / (league.PA - known(league.SH, 0))
    season: min(1, team.PA / 5500)
    class: usual * (if pitches then .6 else 1 - .15 * season)
    each: 980 / (swings + pad)
    homers: HR + class * league.HR * (if pitches then .5 else 1 - .15 * season)
    triples: known(3B + class * league.3B, .03 * H)
    doubles: known(2B + class * league.2B, .17 * H)
    hits: max(HR, H - bunts / 10) + class * league.H
    walks: BB - known(IBB, 0) + class * league.BB
    plunks: known(HBP + class * league.HBP, 0)
    # Half of them stand. But where home runs are rare, a few teams have most of them, thanks to
    # their parks, and those batters never face their own pitchers.
    long: each * homers / min(.5, .492 + .4 * league.HR / league.PA)
    safe: long + each * (hits - homers) / .8
    homer: long
    triple: long + each * triples / .8
    double: long + each * (triples + doubles) / .8
    single: safe
    walk: safe + each * walks / .6
    plunk: safe + each * (walks / .6 + plunks)
    common: known(league.SO / league.PA, .08)
    fans: if pitches then 1.4 * common + .12 else (1 + .2 * season) * common
    fanned: known(SO, (if pitches then fans else .87 * common) * swings) + pad * fans
    whiff: 99.6 * fanned / (swings + pad - hits - walks - plunks)
    # Each of these is what he did, over the chances that the charts will give him in his league.
    # The constants were fitted to every other year from 1901.
    in_play: 1 - (league.H + league.BB) / league.PA - common
    fielded: max(0, swings - H - BB - fanned)
    traffic: (league.H + league.BB - league.HR) / league.PA / .3
    extra_bases: league.2B + 2 * league.3B + 3 * league.HR
    power: known((17.6 * league.HR - 4.56 * extra_bases) / league.PA, -.15)
    bobbles: known(league.E / league.PA, .02)
    doubled: known(1610 * (GIDP + 300 * league.GIDP / league.PA / in_play) / (fielded + 300) / traffic / (1.13 + power) - 5, 72)
    loft: known(4650 * (SF + 900 * league.SF / league.PA / in_play) / (fielded + 900) / traffic / (.85 + 6 * bobbles), 60)
    feared: known(930 * IBB / (PA + 10) / traffic / (.91 + 22 * known(league.SH, 0) / league.PA), 0)
    bunt: known(100 * SH / (PA + 10) / (if pitches then .12 else .065) / max(.7, 1.17 - 1.27 * common), 0)
    muff: known(320 * (E + 100 * bobbles) / (PA + 100) / in_play / (.47 + 2.3 * league.H / league.PA), 15)
    on_first: H - HR + BB + 1 + 9 * season
    tries: known(SB + CS, 1.95 * SB, 0)
    # A league that scored more runs than its hits, walks and errors explain is taken to have run harder.
    due: .61 * league.H + .318 * extra_bases + .482 * league.BB + .42 * league.E - .1145 * league.PA
    placed: if known(league.year, 0) >= 2020 then .004 else 0  # runs, by the automatic runner
    guessed: known(0 * league.GIDP, .001)  # runs, lost to the double plays that nobody counted
    daring: known(max(-2, min(6, 310 * ((league.R - due) / league.PA - placed + guessed))), 0)
    speed: known(daring + 1.6 + .7 * tries / on_first / (1.5 * league.SB / (league.H + league.BB)) + .6 * triples / hits / (league.3B / league.H), 3)
    jump: 121 * tries / on_first
    steal: known(100 * (SB + 5 * known(league.SB / (league.SB + league.CS), .52)) / (tries + 5), 60)
  pitchers:
    throws: known(throws, unknown)
    pad: max(0, 200 - BF) / 2
    usual: pad / league.BF
    season: min(1, team.BF / 5500)
    share: league.BF / (BF + pad)
    # Where home runs are rare, those off one pitcher are mostly luck.
    telling: league.HR / (league.HR + league.BF / 400)
    gopher: known(50 + 50 * telling * (share * (HR + (1 + .05 * season) * usual * league.HR) / league.HR - 1), 50)
    # Nobody counted the doubles off him, nor the hits that came in bunches. But they show in his
    # runs, so he allows a hit more for each run beyond what the rest of his line explains.
    explained: .65 * H + .85 * known(HR, 0) + .42 * BB
    unexplained: league.R - .65 * league.H - .85 * known(league.HR, 0) - .42 * league.BB
    bunched: known(R - explained - unexplained * BF / league.BF, 0)
    others: league.H - known(league.HR, 0)
    hittable: 80 * share * (H - known(HR, 0) + bunched + (1 + .05 * season) * usual * others) / others
    passes: league.BB - known(league.IBB, 0)
    wild: 60 * share * (BB - known(IBB, 0) + (1 + .35 * season) * usual * passes) / passes
    beaten: league.BF - league.H - league.BB
    stuff: 100 * ((SO + (1 - .1 * season) * usual * league.SO) / (BF - H - BB + usual * beaten) - league.SO / beaten)
    # An outing in relief is about a quarter as long as a start, and more when starters finished.
    starts: known(GS, if BF > 15 * G then G else 0, BF / 25)
    short: .21 + known(.22 * league.CG / league.GS, .04)
    outing: (BF + 2 * known(R, ER, BF / 8) + 28) / (starts + short * (known(G, starts) - starts) + 1)
    finished: known(CG / GS, 0)
    stamina: outing + 1.5 + 11 * finished + 12 * finished * finished * finished * finished
    relief: 1.8 * short * outing - 2.8
    swingman: known(G - GS, 0) >= 5
    closer: known(10 * SV / team.W, 0)
    muff: known(2900 * (E + 500 * league.E / league.BF) / (BF + 500) / (beaten - league.SO) * league.BF, 15)

teams:
  Lights:
    name: Harbor Lights
    lineup:
      - {name: Navarre,    position: CF, bats: R, homer:  38, triple:  49, double: 101, single: 336, walk: 404, plunk: 413, whiff: 20, speed: 4, jump: 13, steal: 72, bunt: 14, feared:  0, muff:  6}
      - {name: Zeller,     position: 2B, bats: R, homer:  25, triple:  34, double: 104, single: 307, walk: 408, plunk: 418, whiff: 25, speed: 4, jump:  9, steal: 71, bunt: 15, feared:  0, muff: 15}
      - {name: Fujioka,    position: RF, bats: L, homer:  59, triple:  64, double: 118, single: 322, walk: 498, plunk: 502, whiff: 22, speed: 3, jump:  4, steal: 68, bunt:  0, feared:  3, muff:  6}
      - {name: Saarinen,   position: 1B, bats: L, homer:  79, triple:  82, double: 133, single: 329, walk: 500, plunk: 512, whiff: 36, speed: 2, jump:  0, steal: 59, bunt:  0, feared:  9, muff:  7}
      - {name: Amsel,      position: DH, bats: R, homer: 116, triple: 119, double: 177, single: 373, walk: 480, plunk: 486, whiff: 29, speed: 2, jump:  0, steal: 58, bunt:  0, feared: 22, muff:  7}
      - {name: Kaminer,    position: 3B, bats: S, homer:  94, triple:  99, double: 155, single: 306, walk: 406, plunk: 415, whiff: 26, speed: 3, jump:  3, steal: 67, bunt:  0, feared: 14, muff: 24}
      - {name: Maddern,    position: LF, bats: L, homer:  74, triple:  80, double: 142, single: 311, walk: 472, plunk: 485, whiff: 30, speed: 3, jump:  4, steal: 68, bunt:  0, feared:  8, muff:  6}
      - {name: Pemberton,  position: C,  bats: R, homer:  60, triple:  63, double: 119, single: 333, walk: 470, plunk: 479, whiff: 18, speed: 2, jump:  0, steal: 59, bunt:  0, feared:  3, muff: 10}
      - {name: Flagg,      position: SS, bats: S, homer:  35, triple:  53, double:  95, single: 342, walk: 475, plunk: 484, whiff: 20, speed: 5, jump: 21, steal: 74, bunt: 10, feared:  0, muff: 13}
    bench:
      - {name: Abara,      position: C,  bats: R, homer:  63, triple:  66, double: 128, single: 316, walk: 443, plunk: 449, whiff: 31, speed: 2, jump:  0, steal: 59, bunt:  0, feared:  4, muff: 10}
      - {name: Achterberg, position: SS, bats: S, homer:  40, triple:  50, double: 121, single: 366, walk: 528, plunk: 538, whiff: 18, speed: 4, jump:  9, steal: 72, bunt:  9, feared:  0, muff: 22}
      - {name: Larkspur,   position: LF, bats: L, homer:  63, triple:  73, double: 141, single: 349, walk: 538, plunk: 554, whiff: 34, speed: 4, jump:  9, steal: 72, bunt:  9, feared:  4, muff:  6}
    pitchers:
      - {name: Leclair,    position: SP, throws: R, gopher: 61, hittable: 74, wild: 65, stuff:  4, stamina: 36, bunt: 60}
      - {name: Sandoz,     position: SP, throws: L, gopher: 43, hittable: 83, wild: 70, stuff: -5, stamina: 35, bunt: 60}
      - {name: Halloran,   position: SP, throws: R, gopher: 36, hittable: 84, wild: 59, stuff:  0, stamina: 34, bunt: 60}
      - {name: Carmody,    position: SP, throws: R, gopher: 55, hittable: 85, wild: 75, stuff: -1, stamina: 32, bunt: 60}
      - {name: Hollis,     position: RP, throws: L, gopher: 46, hittable: 81, wild: 49, stuff: -5, relief:  9}
      - {name: Cabral,     position: RP, throws: R, gopher: 50, hittable: 81, wild: 62, stuff:  0, relief: 10}
      - {name: Dunleavy,   position: RP, throws: L, gopher: 68, hittable: 79, wild: 65, stuff:  2, relief: 12}
      - {name: Xiong,      position: RP, throws: R, gopher: 39, hittable: 78, wild: 55, stuff:  8, relief:  6, closer: 5}
  Looms:
    name: Mill City Looms
    lineup:
      - {name: Prewitt,    position: CF, bats: R, homer:  46, triple:  57, double:  95, single: 287, walk: 472, plunk: 480, whiff: 28, speed: 4, jump: 12, steal: 72, bunt:  1, feared:  0, muff:  6}
      - {name: Quintero,   position: 2B, bats: R, homer:  32, triple:  42, double: 100, single: 321, walk: 477, plunk: 485, whiff: 32, speed: 4, jump:  9, steal: 72, bunt: 15, feared:  0, muff: 12}
      - {name: Dahlgren,   position: RF, bats: L, homer:  47, triple:  53, double: 113, single: 303, walk: 418, plunk: 419, whiff: 20, speed: 3, jump:  5, steal: 69, bunt:  3, feared:  0, muff:  6}
      - {name: Winslade,   position: 1B, bats: L, homer:  69, triple:  72, double: 114, single: 314, walk: 422, plunk: 439, whiff: 23, speed: 2, jump:  0, steal: 59, bunt:  0, feared:  6, muff:  8}
      - {name: Jablonski,  position: DH, bats: R, homer: 103, triple: 108, double: 171, single: 328, walk: 507, plunk: 515, whiff: 27, speed: 2, jump:  2, steal: 65, bunt:  0, feared: 17, muff:  9}
      - {name: Hashimi,    position: 3B, bats: L, homer:  34, triple:  38, double:  89, single: 283, walk: 402, plunk: 411, whiff: 39, speed: 2, jump:  2, steal: 65, bunt: 12, feared:  0, muff: 12}
      - {name: Rasmus,     position: LF, bats: L, homer:  66, triple:  73, double: 137, single: 372, walk: 480, plunk: 492, whiff: 30, speed: 3, jump:  6, steal: 70, bunt:  0, feared:  5, muff:  7}
      - {name: Urrutia,    position: C,  bats: S, homer:  52, triple:  54, double:  98, single: 304, walk: 405, plunk: 412, whiff: 14, speed: 2, jump:  0, steal: 60, bunt:  0, feared:  0, muff: 13}
      - {name: Youngren,   position: SS, bats: R, homer:  27, triple:  37, double: 118, single: 320, walk: 439, plunk: 443, whiff: 15, speed: 4, jump: 10, steal: 72, bunt: 12, feared:  0, muff: 20}
    bench:
      - {name: Gaffney,    position: C,  bats: R, homer:  52, triple:  55, double: 100, single: 259, walk: 404, plunk: 414, whiff: 24, speed: 2, jump:  0, steal: 60, bunt:  4, feared:  0, muff:  9}
      - {name: Vandermeer, position: SS, bats: S, homer:  29, triple:  41, double: 100, single: 306, walk: 444, plunk: 451, whiff: 21, speed: 5, jump: 13, steal: 72, bunt: 13, feared:  0, muff: 23}
      - {name: Aldana,     position: LF, bats: R, homer:  40, triple:  44, double:  98, single: 277, walk: 455, plunk: 470, whiff: 31, speed: 3, jump:  3, steal: 67, bunt:  6, feared:  0, muff:  8}
    pitchers:
      - {name: Lozada,     position: SP, throws: L, gopher: 43, hittable: 73, wild: 69, stuff:  6, stamina: 36, bunt: 60}
      - {name: Idowu,      position: SP, throws: R, gopher: 37, hittable: 77, wild: 42, stuff:  4, stamina: 35, bunt: 60}
      - {name: Ashgrove,   position: SP, throws: R, gopher: 58, hittable: 83, wild: 53, stuff: -4, stamina: 33, bunt: 60}
      - {name: Kealoha,    position: SP, throws: R, gopher: 44, hittable: 83, wild: 59, stuff: -10, stamina: 32, bunt: 60}
      - {name: Bexley,     position: RP, throws: L, gopher: 62, hittable: 77, wild: 64, stuff:  3, relief:  9}
      - {name: Moriyama,   position: RP, throws: R, gopher: 54, hittable: 80, wild: 74, stuff:  0, relief: 10}
      - {name: Fenwick,    position: RP, throws: R, gopher: 52, hittable: 85, wild: 64, stuff:  4, relief: 12}
      - {name: Nakoa,      position: RP, throws: R, gopher: 49, hittable: 77, wild: 54, stuff:  1, relief:  6, closer: 5}
  Rams:
    name: Summit Rams
    lineup:
      - {name: Zuniga,     position: CF, bats: R, homer:  26, triple:  33, double:  72, single: 288, walk: 464, plunk: 474, whiff: 23, speed: 3, jump:  6, steal: 70, bunt: 17, feared:  0, muff:  7}
      - {name: Gathers,    position: 2B, bats: R, homer:  38, triple:  48, double: 101, single: 295, walk: 382, plunk: 391, whiff: 25, speed: 5, jump: 13, steal: 72, bunt:  9, feared:  0, muff: 11}
      - {name: Quarles,    position: RF, bats: L, homer:  78, triple:  82, double: 149, single: 337, walk: 471, plunk: 480, whiff: 25, speed: 2, jump:  3, steal: 67, bunt:  0, feared:  9, muff:  5}
      - {name: Rourke,     position: 1B, bats: L, homer:  38, triple:  40, double:  86, single: 271, walk: 390, plunk: 402, whiff: 19, speed: 2, jump:  0, steal: 58, bunt: 11, feared:  0, muff: 12}
      - {name: Dacosta,    position: DH, bats: L, homer:  94, triple:  97, double: 149, single: 341, walk: 473, plunk: 485, whiff: 29, speed: 2, jump:  0, steal: 59, bunt:  0, feared: 14, muff:  8}
      - {name: Farrugia,   position: 3B, bats: L, homer:  39, triple:  43, double:  93, single: 271, walk: 441, plunk: 451, whiff: 20, speed: 3, jump:  3, steal: 66, bunt: 17, feared:  0, muff: 30}
      - {name: Figueras,   position: LF, bats: L, homer:  59, triple:  66, double: 129, single: 306, walk: 440, plunk: 448, whiff: 31, speed: 3, jump:  6, steal: 70, bunt:  2, feared:  3, muff:  7}
      - {name: Landrum,    position: C,  bats: R, homer:  66, triple:  69, double: 129, single: 340, walk: 469, plunk: 472, whiff: 27, speed: 2, jump:  0, steal: 59, bunt:  1, feared:  5, muff:  9}
      - {name: Galindo,    position: SS, bats: L, homer:  31, triple:  36, double: 101, single: 315, walk: 448, plunk: 458, whiff: 19, speed: 2, jump:  3, steal: 67, bunt:  6, feared:  0, muff: 24}
    bench:
      - {name: Corwin,     position: C,  bats: R, homer:  47, triple:  49, double: 102, single: 313, walk: 445, plunk: 455, whiff: 36, speed: 2, jump:  0, steal: 60, bunt:  3, feared:  0, muff:  8}
      - {name: Wainscott,  position: SS, bats: R, homer:  20, triple:  28, double:  76, single: 294, walk: 356, plunk: 364, whiff: 22, speed: 4, jump: 10, steal: 71, bunt: 13, feared:  0, muff: 26}
      - {name: Marchetti,  position: LF, bats: L, homer:  58, triple:  62, double: 119, single: 268, walk: 432, plunk: 445, whiff: 37, speed: 2, jump:  2, steal: 64, bunt:  0, feared:  2, muff:  9}
    pitchers:
      - {name: Huerta,     position: SP, throws: R, gopher: 50, hittable: 80, wild: 64, stuff:  3, stamina: 36, bunt: 60}
      - {name: Valcourt,   position: SP, throws: R, gopher: 39, hittable: 83, wild: 71, stuff: -3, stamina: 35, bunt: 60}
      - {name: Salcido,    position: SP, throws: R, gopher: 53, hittable: 80, wild: 59, stuff:  1, stamina: 34, bunt: 60}
      - {name: Pickard,    position: SP, throws: R, gopher: 37, hittable: 85, wild: 56, stuff: -6, stamina: 32, bunt: 60}
      - {name: Embry,      position: RP, throws: R, gopher: 59, hittable: 82, wild: 68, stuff:  0, relief:  9}
      - {name: Truax,      position: RP, throws: L, gopher: 66, hittable: 78, wild: 74, stuff:  0, relief: 10}
      - {name: Mabry,      position: RP, throws: R, gopher: 47, hittable: 82, wild: 79, stuff:  0, relief: 12}
      - {name: Tafoya,     position: RP, throws: L, gopher: 38, hittable: 72, wild: 39, stuff:  7, relief:  6, closer: 5}
  Pilots:
    name: Delta Pilots
    lineup:
      - {name: Escalante,  position: CF, bats: R, homer:  80, triple:  87, double: 135, single: 332, walk: 426, plunk: 432, whiff: 27, speed: 4, jump:  8, steal: 71, bunt:  0, feared: 10, muff:  4}
      - {name: Crowder,    position: 2B, bats: S, homer:  23, triple:  27, double:  87, single: 316, walk: 426, plunk: 438, whiff: 28, speed: 2, jump:  2, steal: 65, bunt: 23, feared:  0, muff: 20}
      - {name: Jessup,     position: RF, bats: L, homer:  61, triple:  65, double: 123, single: 314, walk: 484, plunk: 496, whiff: 20, speed: 2, jump:  1, steal: 61, bunt:  1, feared:  3, muff:  5}
      - {name: Underhill,  position: 1B, bats: R, homer:  88, triple:  91, double: 140, single: 306, walk: 424, plunk: 426, whiff: 27, speed: 2, jump:  0, steal: 58, bunt:  0, feared: 12, muff: 13}
      - {name: McTeague,   position: DH, bats: L, homer:  55, triple:  59, double: 115, single: 291, walk: 422, plunk: 430, whiff: 26, speed: 2, jump:  1, steal: 62, bunt:  0, feared:  1, muff: 10}
      - {name: Eastlake,   position: 3B, bats: R, homer:  61, triple:  65, double: 109, single: 308, walk: 440, plunk: 451, whiff: 22, speed: 2, jump:  2, steal: 64, bunt:  6, feared:  3, muff: 17}
      - {name: Shackley,   position: LF, bats: L, homer:  35, triple:  39, double:  98, single: 298, walk: 417, plunk: 424, whiff: 27, speed: 2, jump:  3, steal: 67, bunt:  3, feared:  0, muff:  8}
      - {name: Varga,      position: C,  bats: L, homer:  42, triple:  45, double: 100, single: 300, walk: 446, plunk: 453, whiff: 23, speed: 2, jump:  0, steal: 59, bunt:  5, feared:  0, muff:  9}
      - {name: Zabala,     position: SS, bats: R, homer:  36, triple:  43, double:  89, single: 307, walk: 390, plunk: 403, whiff: 26, speed: 4, jump:  8, steal: 71, bunt: 10, feared:  0, muff: 21}
    bench:
      - {name: Iwata,      position: C,  bats: S, homer:  32, triple:  35, double:  76, single: 265, walk: 386, plunk: 398, whiff: 21, speed: 2, jump:  0, steal: 59, bunt:  3, feared:  0, muff:  9}
      - {name: Dimas,      position: SS, bats: R, homer:  31, triple:  38, double:  99, single: 286, walk: 426, plunk: 439, whiff: 23, speed: 3, jump:  6, steal: 70, bunt: 12, feared:  0, muff: 22}
      - {name: Brandvold,  position: LF, bats: R, homer:  79, triple:  84, double: 145, single: 319, walk: 497, plunk: 504, whiff: 32, speed: 3, jump:  3, steal: 67, bunt:  0, feared:  9, muff:  5}
    pitchers:
      - {name: Delacroix,  position: SP, throws: R, gopher: 48, hittable: 75, wild: 57, stuff: -2, stamina: 36, bunt: 60}
      - {name: Redfern,    position: SP, throws: R, gopher: 53, hittable: 79, wild: 59, stuff:  0, stamina: 35, bunt: 60}
      - {name: Goodloe,    position: SP, throws: R, gopher: 50, hittable: 80, wild: 39, stuff:  1, stamina: 34, bunt: 60}
      - {name: Seong,      position: SP, throws: R, gopher: 64, hittable: 81, wild: 64, stuff: -6, stamina: 32, bunt: 60}
      - {name: Tolliver,   position: RP, throws: R, gopher: 41, hittable: 80, wild: 59, stuff:  3, relief:  9}
      - {name: Nyberg,     position: RP, throws: R, gopher: 63, hittable: 83, wild: 58, stuff: -5, relief: 10}
      - {name: Chaudhry,   position: RP, throws: L, gopher: 52, hittable: 92, wild: 55, stuff:  3, relief: 12}
      - {name: Villalba,   position: RP, throws: R, gopher: 35, hittable: 77, wild: 68, stuff:  7, relief:  6, closer: 5}
  Larks:
    name: Prairie Larks
    lineup:
      - {name: Garrity,    position: CF, bats: R, homer:  70, triple:  80, double: 144, single: 328, walk: 471, plunk: 483, whiff: 35, speed: 4, jump: 10, steal: 72, bunt:  0, feared:  6, muff:  5}
      - {name: Castellan,  position: 2B, bats: S, homer:  31, triple:  37, double:  96, single: 311, walk: 456, plunk: 459, whiff: 24, speed: 3, jump:  4, steal: 69, bunt: 13, feared:  0, muff: 16}
      - {name: Odom,       position: RF, bats: L, homer:  91, triple:  97, double: 165, single: 366, walk: 487, plunk: 490, whiff: 24, speed: 3, jump:  5, steal: 69, bunt:  0, feared: 13, muff:  7}
      - {name: Askew,      position: 1B, bats: R, homer:  56, triple:  59, double: 120, single: 311, walk: 429, plunk: 437, whiff: 35, speed: 2, jump:  1, steal: 60, bunt:  4, feared:  2, muff: 14}
      - {name: Thibault,   position: DH, bats: L, homer:  91, triple:  94, double: 158, single: 315, walk: 445, plunk: 457, whiff: 30, speed: 2, jump:  0, steal: 60, bunt:  0, feared: 13, muff:  8}
      - {name: Brisco,     position: 3B, bats: R, homer:  94, triple:  99, double: 161, single: 311, walk: 468, plunk: 478, whiff: 36, speed: 3, jump:  3, steal: 67, bunt:  0, feared: 14, muff: 14}
      - {name: Dovetail,   position: LF, bats: R, homer:  62, triple:  69, double: 124, single: 309, walk: 442, plunk: 445, whiff: 21, speed: 3, jump:  7, steal: 70, bunt:  0, feared:  4, muff:  7}
      - {name: Sorrel,     position: C,  bats: S, homer:  60, triple:  63, double: 122, single: 353, walk: 466, plunk: 480, whiff: 24, speed: 2, jump:  0, steal: 58, bunt:  0, feared:  3, muff: 13}
      - {name: Orsini,     position: SS, bats: R, homer:  32, triple:  41, double:  93, single: 307, walk: 391, plunk: 403, whiff: 22, speed: 4, jump: 11, steal: 72, bunt: 14, feared:  0, muff: 16}
    bench:
      - {name: Ulrich,     position: C,  bats: S, homer:  27, triple:  30, double:  73, single: 266, walk: 401, plunk: 408, whiff: 12, speed: 2, jump:  0, steal: 59, bunt: 10, feared:  0, muff: 11}
      - {name: Yoshino,    position: SS, bats: R, homer:  30, triple:  37, double:  95, single: 322, walk: 465, plunk: 473, whiff: 19, speed: 3, jump:  7, steal: 71, bunt: 10, feared:  0, muff: 29}
      - {name: Talmadge,   position: LF, bats: L, homer:  46, triple:  51, double: 117, single: 312, walk: 430, plunk: 440, whiff: 31, speed: 3, jump:  3, steal: 67, bunt:  5, feared:  0, muff:  6}
    pitchers:
      - {name: Radcliffe,  position: SP, throws: R, gopher: 52, hittable: 77, wild: 64, stuff:  3, stamina: 36, bunt: 60}
      - {name: Eklund,     position: SP, throws: L, gopher: 51, hittable: 84, wild: 57, stuff: -2, stamina: 35, bunt: 60}
      - {name: Cardoza,    position: SP, throws: L, gopher: 48, hittable: 81, wild: 54, stuff:  2, stamina: 34, bunt: 60}
      - {name: Okonkwo,    position: SP, throws: L, gopher: 66, hittable: 90, wild: 79, stuff: -8, stamina: 32, bunt: 60}
      - {name: Yarnell,    position: RP, throws: R, gopher: 45, hittable: 81, wild: 61, stuff: -2, relief:  9}
      - {name: Kovac,      position: RP, throws: R, gopher: 53, hittable: 81, wild: 64, stuff:  1, relief: 10}
      - {name: Obregon,    position: RP, throws: L, gopher: 45, hittable: 82, wild: 53, stuff: -1, relief: 12}
      - {name: Wexler,     position: RP, throws: L, gopher: 38, hittable: 68, wild: 45, stuff:  3, relief:  6, closer: 5}
  Miners:
    name: Canyon Miners
    lineup:
      - {name: Fairley,    position: CF, bats: S, homer:  51, triple:  62, double: 111, single: 323, walk: 460, plunk: 467, whiff: 24, speed: 4, jump: 11, steal: 72, bunt:  3, feared:  0, muff:  7}
      - {name: Barlowe,    position: 2B, bats: R, homer:  48, triple:  59, double: 136, single: 309, walk: 415, plunk: 423, whiff: 26, speed: 5, jump: 13, steal: 72, bunt: 14, feared:  0, muff: 13}
      - {name: Kimbrough,  position: RF, bats: L, homer:  56, triple:  63, double: 109, single: 323, walk: 410, plunk: 414, whiff: 38, speed: 3, jump:  6, steal: 70, bunt:  7, feared:  2, muff:  8}
      - {name: Lachance,   position: 1B, bats: L, homer:  73, triple:  76, double: 144, single: 311, walk: 416, plunk: 424, whiff: 24, speed: 2, jump:  2, steal: 63, bunt:  0, feared:  7, muff: 10}
      - {name: Birdsall,   position: DH, bats: R, homer:  87, triple:  89, double: 156, single: 319, walk: 455, plunk: 466, whiff: 30, speed: 2, jump:  0, steal: 59, bunt:  0, feared: 12, muff: 10}
      - {name: Arrieche,   position: 3B, bats: S, homer:  65, triple:  70, double: 114, single: 343, walk: 524, plunk: 530, whiff: 38, speed: 2, jump:  2, steal: 67, bunt:  1, feared:  5, muff: 19}
      - {name: Echeverri,  position: LF, bats: L, homer:  40, triple:  45, double:  98, single: 300, walk: 379, plunk: 384, whiff: 26, speed: 3, jump:  4, steal: 68, bunt:  5, feared:  0, muff:  6}
      - {name: Medrano,    position: C,  bats: R, homer:  46, triple:  49, double: 102, single: 308, walk: 413, plunk: 421, whiff: 31, speed: 2, jump:  0, steal: 60, bunt:  0, feared:  0, muff: 14}
      - {name: Baptiste,   position: SS, bats: L, homer:  34, triple:  41, double: 111, single: 301, walk: 329, plunk: 338, whiff: 19, speed: 3, jump:  8, steal: 70, bunt: 11, feared:  0, muff: 19}
    bench:
      - {name: Paquette,   position: C,  bats: S, homer:  57, triple:  59, double: 112, single: 315, walk: 427, plunk: 435, whiff: 33, speed: 2, jump:  0, steal: 60, bunt:  1, feared:  2, muff: 11}
      - {name: Ingram,     position: SS, bats: L, homer:  35, triple:  43, double:  94, single: 306, walk: 418, plunk: 430, whiff: 24, speed: 3, jump:  8, steal: 71, bunt:  6, feared:  0, muff: 24}
      - {name: Bohannon,   position: LF, bats: L, homer:  38, triple:  46, double:  98, single: 226, walk: 340, plunk: 351, whiff: 19, speed: 4, jump: 11, steal: 71, bunt:  3, feared:  0, muff:  8}
    pitchers:
      - {name: Nesbitt,    position: SP, throws: R, gopher: 41, hittable: 76, wild: 49, stuff:  4, stamina: 36, bunt: 60}
      - {name: Whitlock,   position: SP, throws: L, gopher: 54, hittable: 76, wild: 57, stuff:  3, stamina: 35, bunt: 60}
      - {name: Beaudry,    position: SP, throws: R, gopher: 57, hittable: 77, wild: 53, stuff:  5, stamina: 34, bunt: 60}
      - {name: Babic,      position: SP, throws: R, gopher: 58, hittable: 80, wild: 72, stuff: -3, stamina: 32, bunt: 60}
      - {name: Rinaldi,    position: RP, throws: R, gopher: 49, hittable: 79, wild: 58, stuff:  1, relief:  9}
      - {name: Joubert,    position: RP, throws: R, gopher: 38, hittable: 78, wild: 47, stuff: -4, relief: 10}
      - {name: Colfax,     position: RP, throws: L, gopher: 64, hittable: 77, wild: 55, stuff: -5, relief: 12}
      - {name: Hargrove,   position: RP, throws: R, gopher: 46, hittable: 74, wild: 47, stuff:  5, relief:  6, closer: 5}

examples:
  - name: 038 is Navarre's highest home run, and it stands on Lozada's gopher of 43 and an edge of 3
    rolls: 0 3 8, 4 6
    expect: {runs: 1, scored_as: home_run}
  - name: On 47 it is an out, and 26 is just within Navarre's whiff of 20 and Lozada's stuff of 6
    rolls: 0 3 8, 4 7, 26
    expect: {outs: 1, scored_as: strikeout}
  - name: Left against left, Maddern's edge is -5, so his home run does not stand on 39
    given: {batter: Maddern}
    rolls: 0 0 5, 3 9, 99
    expect: {outs: 1, outcome: line_out}
  - name: 039 is a triple
    rolls: 0 3 9, 7 6
    expect: {bases: [third], scored_as: triple}
  - name: Three home runs use up Bexley's relief of 9, and left in he lets 10 more stand
    given: {pitcher: Bexley, defense.relieved: 1}
    rolls: 0 0 1 0 1, 0 0 1 0 1, 0 0 1 0 1, 0 0 1 6 7
    expect: {runs: 4, pitcher: Bexley}
  - name: Once a man is on, the manager goes to the next in his bullpen
    given: {pitcher: Bexley, defense.relieved: 1}
    rolls: 0 0 1 0 1, 0 0 1 0 1, 0 0 1 0 1, 4 0 4 0 1, 9 0 0 0 1
    expect: {pitcher: Moriyama, scored_as: strikeout}
  - name: A pitcher may be changed before any batter
    given: {outs: 1}
    rolls: relieve Fenwick, 9 0 0 0 1
    expect: {pitcher: Fenwick, outs: 2}
  - name: With a small lead in the ninth the manager calls his closer
    given: {inning: 9, score: {home: 2}, pitcher: Bexley, defense.relieved: 1}
    rolls: default, 9 0 0 0 1
    expect: {pitcher: Nakoa, outs: 1}
  - name: A side that trails late sends up its best bat
    given: {inning: 8, score: {home: 2}, batter: Kaminer}
    rolls: stay, default, 3 6 6 0 1
    expect: {bases: {first: Achterberg}}
  - name: A fast runner scores from second on a single
    given: {bases: {second: Flagg}}
    rolls: 3 3 6 5 0, 5
    expect: {runs: 1, bases: [first]}
  - name: On the same throw a slow one can be thrown out at the plate
    given: {bases: {second: Pemberton}}
    rolls: 3 3 6 5 0, 5, send 8
    expect: {runs: 0, outs: 1, hits: 1, bases: [first]}
  - name: Flagg goes on a sign of 20, and is safe on 74
    given: {bases: {first: Flagg}, sign: 20}
    rolls: stay, bat, default, 74
    expect: {bases: [second]}
  - name: Third is 5 harder to steal, and the runner behind goes too
    given: {bases: {first: Pemberton, second: Flagg}}
    rolls: go_for_third 70
    expect: {outs: 1, bases: {second: Pemberton}}
  - name: An intentional walk fills first base
    given: {bases: {second: Flagg}}
    rolls: put_him_on
    expect: {bases: [first, second], scored_as: intentional_walk}
  - name: A bunt moves the runner up
    given: {bases: {first: Pemberton}}
    rolls: lay_one_down 5
    expect: {outs: 1, bases: [second], scored_as: sacrifice_bunt}
  - name: A hard grounder with a runner on first is a double play, up to the batter's doubled of 65
    given: {bases: {first: Pemberton}}
    rolls: 9 0 1 9 9, 65
    expect: {outs: 2, bases: empty}
  - name: The hit-and-run stays out of it
    given: {bases: {first: Pemberton}}
    rolls: hit_and_run, 9 0 1 9 9
    expect: {outs: 1, bases: [second]}
  - name: It puts the runner on third after a single
    given: {bases: {first: Pemberton}}
    rolls: hit_and_run, 3 3 6 5 0
    expect: {bases: [first, third]}
  - name: But a strikeout leaves him to steal, and 15 is added to the throw
    given: {bases: {first: Pemberton}}
    rolls: hit_and_run, 9 0 1 0 1, 45
    expect: {outs: 2, bases: empty, scored_as: strikeout}
  - name: A tough chance goes to Youngren at short, whose muff is 20
    rolls: 9 0 9 9 9, 6 20
    expect: {bases: [first], scored_as: error}
  - name: With a man on, he throws away a single that ends in 6, on a pitch of 20 or less
    given: {bases: [third]}
    rolls: 3 3 6 2 0
    expect: {runs: 1, hits: 1, bases: [second], outcome: wild_throw}
  - name: The highest swings get past the catcher
    given: {bases: [third]}
    rolls: 0 0 0 0 0
    expect: {runs: 1, outcome: wild_pitch}
