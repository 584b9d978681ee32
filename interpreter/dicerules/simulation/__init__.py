"""Plays many games, and adds them up.

A game's dice depend only on the seed and the game's number, and every total is a whole number. So
the totals are the same however the games are shared out.
"""
