"""A season's games, one after another: who plays in each, and what each leaves to the next.

Books and many seasons at once are both played by this, in native code.

| Module | Has |
|---|---|
| `state` | The league as it is told to the managers, and what they remember |
| `workload` | Who is with a team, who is rested, and who is owed a turn |
| `pitchers`, `batters` | The lineup card: the starter and the bullpen; the order and the bench |
| `clubhouse` | From a card to a club on the field, and back |
| `days`, `log` | Game after game, and what a record book is given of each |
"""
