"""Exact odds, from the graph of states.

Three scales, each built on the last: a plate appearance (`transitions`), a half-inning
(`halves`) and a game (`games`). Innings and games have no longest length, so each sum stops where
what is left is negligible, and the result states how much that was.
"""
