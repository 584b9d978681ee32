"""Proves a game without listing its states.

The bases, the outs, the turn and its counters are held as they are. Who plays, his ratings, the
counters that last and the scoreboard are only known to lie in ranges, so a condition on them goes
both ways unless the ranges settle it. Every real game is then a path through the walk.
"""
