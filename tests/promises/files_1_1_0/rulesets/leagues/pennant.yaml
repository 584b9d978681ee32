format: 1
league: The Inland and Coast League
description: Six invented teams play 60 games each. The best two meet in a best of seven.
game: pennant
schedule: 60
playoffs: {teams: 2, best_of: [7]}
