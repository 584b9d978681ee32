league: The Porch League
game: porch.yaml
teams:
  OWL: {roster: Owls.csv, rotation: 2}
  HEN: {roster: Hens.csv, set: {designated_hitter: no}}
  JAY: {roster: Jays.csv, set: {designated_hitter: no}}
  ROO: Rooks.csv
schedule: 4
playoffs: {teams: 2, best_of: [3]}
real: real.csv
