"""Real statistics in, ordinary rosters out.

`lahman` and `sheets` read a source into `records`, and `game_logs` reads who played on each day.
`rating` applies a game's formulas to the records, `squads` picks lineups and rotations, `eras`
knows how each year was played, and `league_files` writes the result as text.
"""
