"""Real statistics in, ordinary rosters out.

`lahman` and `sheets` read a source into `records`. `rating` applies a game's formulas to those,
`squads` picks lineups and rotations, and `league_files` writes the result as text.
"""
