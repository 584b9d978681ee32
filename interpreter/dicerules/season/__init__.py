"""Leagues: ratings from real statistics, schedules, seasons and the books that keep them.

Who starts each game follows from the league alone. Only who is rested, who is owed a turn and the
counters that last depend on play, so one plan serves every season of a league.
"""
