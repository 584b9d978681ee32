# The results that most charts have: what people call each one, and how runners usually move on it.
# The Workshop copies these into an author's file, where they can be changed.
# Words under `perhaps` mean other things too, so their author is asked.
single:
  do: batter to first; runners advance 1
  words: [1B, S, sgl, sngl, base hit, hit, one base hit, 1 base hit, singles]
double:
  do: batter to second; runners advance 2
  words: [2B, D, dbl, two base hit, 2 base hit, ground rule double, doubles]
triple:
  do: batter to third; runners score
  words: [3B, T, tpl, trpl, three base hit, 3 base hit, triples]
home_run:
  do: runners score; batter scores
  words: [HR, homer, 4B, home runs]
walk:
  do: batter to first; forced runners advance 1
  words: [BB, W, base on balls, ball four, walks]
hit_by_pitch:
  do: batter to first; forced runners advance 1
  words: [HBP, HP, HB, hit batter, hit batsman, hit by a pitch, hit by pitcher]
error:
  do: batter to first; runners advance 1
  words: [E, err, ROE, reached on error, reach on error, safe on error, base on error]
strikeout:
  do: batter out
  words: [K, SO, ꓘ, struck out, strikes out, strikeouts]
ground_out:
  do: batter out; runners advance 1
  words: [GO, GB, grd out, gnd out, grnd out, grounder, ground ball, grounds out]
fly_out:
  do: batter out
  words: [FO, FB, fly, fly ball, flies out]
pop_out:
  do: batter out
  words: [PO, pop up, pop fly, pops out]
line_out:
  do: batter out
  words: [LO, liner, lines out]
foul_out:
  do: batter out
  words: [fouls out]
out:
  do: batter out
  words: [O, outs, batter out]
double_play:
  do: batter out; first out
  words: [DP, GDP, GIDP]
triple_play:
  do: batter out; first out; second out
  words: [TP]
fielders_choice:
  do: if first then (first out; batter to first; runners advance 1) else batter out
  says: The runner on first is out in the batter's place, and the others move one base
  words: [FC, force out]
sacrifice_fly:
  do: batter out; third scores
  words: [SF, sac fly]
sacrifice_bunt:
  do: batter out; runners advance 1
  words: [SH, sac bunt, sacrifice hit]
  perhaps: [SAC, bunt, sacrifice]
stolen_base:
  do: lead runner advances 1
  says: The lead runner moves one base, and the batter is still up
  words: [SB]
  perhaps: [steal]
caught_stealing:
  do: lead runner out
  words: [CS]
wild_pitch:
  do: runners advance 1
  words: [WP]
passed_ball:
  do: runners advance 1
  words: [PB]
balk:
  do: runners advance 1
  words: [BK]
ball:
  do: balls += 1; if balls >= 4 then walk
  counts: balls
  ends_in: walk
strike:
  do: strikes += 1; if strikes >= 3 then strikeout
  counts: strikes
  ends_in: strikeout
  words: [called strike, swinging strike, swing and a miss]
foul_strike:
  do: if strikes < 2 then strikes += 1
  counts: strikes
  perhaps: [foul, foul ball, foul tip]
roll_again:
  do: nothing
  words: [reroll, no play]
