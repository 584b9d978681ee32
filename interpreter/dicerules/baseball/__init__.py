"""The rules of the sport, written once.

This is ordinary typed Python, in the part that `dicerules.compiler` describes: whole numbers, and
records that never change size. The same source is stepped through, a throw at a time, and run as
native code. Numbers such as 9.16 are those of the Official Baseball Rules.

| Module | Has |
|---|---|
| `state`, `teams` | What a game remembers, and what it is told of the players |
| `rule_file`, `host` | What these rules ask of the rule file, and of whoever plays the game |
| `runners`, `scorer` | The moves of one turn, and how the play is written down |
| `turns`, `scoreboard`, `games` | From turn to turn, from inning to inning, and a whole game |
| `clubs` | The batting order, positions and substitutions |
| `scorebook`, `credits` | Each player's line, and who is credited with what |
| `earned_runs`, `decisions` | Whose run it is, and who wins, loses and saves the game |
| `game_sheet` | Who played where, and against which hand, for a record book |
| `season/` | Who plays in each game of a season, and who rests |
| `piles` | Which cards are gone from a deck |
| `dice`, `autoplay`, `failures` | A game that throws its own dice, and how a rule can fail |
"""
