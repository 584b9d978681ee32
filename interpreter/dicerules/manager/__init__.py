"""The best manager: the choices that win most often, a tie counting half.

A state is a scoreboard, a stop in the half-inning, and the way in which the other side's next half
will begin. `moves` finds the ways from stop to stop, `kernels` lays them out as matrices, and
`plan` lists the scoreboards that are likely enough to matter. `solution` then works back from the
last of those to the best picks, and `flow` works forward from the picks to the odds.
"""
