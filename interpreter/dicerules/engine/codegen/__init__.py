"""Writes a program as Python, which is stepped through as it is, or else compiled.

The text calls the functions of `baseball` by name. In it `game` is the state, `teams` the players'
cards and `host` whoever plays the game. Only whole numbers and names of this package's own go into
it, and never a user's words.
"""
