name: Porch Ball
description: A short game whose counters last from day to day.
attributes:
  power: {min: 0, max: 4, default: 1}
counters:
  tired: {per: player, lasts: season, recovers: 3}
  streak: {per: team, lasts: season}
game:
  innings: 3
  ends: {curfew: inning >= 4}
  before_batter: |
    if pitcher.tired >= 9 then replace pitcher
    if inning >= innings and batter.power == 0 and not batter.pitches then replace batter
  after_batter: pitcher.tired = min(pitcher.tired + 1, 15)
lineup: [Ann, Bo, Cy, Di, Ed]
pitchers: [Flo]
tables:
  at_bat:
    dice: d20 - pitcher.tired / 4
    rows:
      up to batter.power: home_run
      up to 5 + streak: single
      up to 8: error
      up to 9: stolen_base
      else: strikeout
outcomes:
  home_run: runners score; batter scores; streak = (streak + 1) mod 3
  single: runners advance 2; batter to first
  error: runners advance 1; batter to first
  stolen_base: lead runner advances 1
  strikeout: batter out
