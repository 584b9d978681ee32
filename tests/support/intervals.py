"""Holds a simulation to the exact odds."""


def misses(odds, estimate):
    """How far each figure that has an interval is from the truth, in half-widths of that."""
    pairs = [("game", odds, estimate, estimate.margins)]
    for side in ("away", "home"):
        true, found = getattr(odds, side), getattr(estimate, side)
        rates = {name: found.margins[name] for name in ("avg", "obp", "slg")}
        own = {name: found.margins[name] for name in ("win", "runs", "shutout")}
        pairs += [(side, true, found, own), (side, true.batting, found.batting, rates)]
        for squad in ("batters", "pitchers"):
            lines = {player.name: player.line for player in getattr(true, squad)}
            played = (p for p in getattr(found, squad) if p.line.at_bats * estimate.games > 200)
            pairs += [(p.name, lines[p.name], p.line, p.margins) for p in played if p.name in lines]
    return {
        (whose, name): abs(getattr(found, name) - getattr(true, name)) / (margin + 1e-9)
        for whose, true, found, margins in pairs
        for name, margin in margins.items()
    }


def far_from(odds, estimate):
    """One true figure in twenty is outside its 95% interval, and the suite has thousands. So this
    allows twice the width, and another test shows that the width is as stated."""
    return {figure: miss for figure, miss in misses(odds, estimate).items() if miss > 2}
