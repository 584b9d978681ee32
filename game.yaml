game: {innings: 1}
lineup: [{name: Ada, position: SS}, {name: Bo, position: LF}, Cy, Di, Ed]
pitchers: [Ace]
teams: {Owls: {}, Hens: {}}
tables:
  at_bat:
    dice: d10
    rows:
      1: error by fielder(SS)
      2: Dropped Fly by fielder(LF)
      3: error by fielder(SS); overthrow by pitcher
      4: error
      5: hit by pitch
      else: batter out
outcomes:
  error: runners advance 1; batter to first
  dropped_fly: {do: runners advance 2; batter to second, scored_as: error}
  overthrow: {do: runners advance 1; batter advances 1, scored_as: error}
  hit_by_pitch: forced runners advance 1; batter to first
