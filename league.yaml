league: Two
game: game.yaml
schedule: 6
