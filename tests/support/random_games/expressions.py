"""Numbers and conditions that can be worked out at any moment of a game, and never fail."""

LIFETIMES = {
    "spin": "turn",
    "count": "plate_appearance",
    "rally": "half_inning",
    "wind": "inning",
    "rain": "game",
    "visits": "team",
    "worn": "player",
}
COUNTERS = ("spin", "count", "rally", "wind", "rain", "visits", "defense.visits")
COUNTERS += ("batter.worn", "pitcher.worn", "on deck.worn", "fielder(SS).worn")

_PITCHED = ("runs", "outs", "batters_faced", "hits", "walks", "strikeouts")
_BATTED = ("plate_appearances", "at_bats", "hits", "home_runs", "walks", "strikeouts", "rbi")
_TALLIES = (
    *(f"pitcher.{span}{figure}" for span in ("", "inning_") for figure in _PITCHED),
    *(f"batter.{figure}" for figure in _BATTED),
    *("on deck.hits", "pitcher.batting_hits", "batter.pitching_hits", "fielder(C).at_bats"),
)
_RATINGS = (
    *("batter.power", "batter.speed", "on deck.power", "pitcher.glove", "fielder(SS).glove"),
    *("sum(fielders.glove)", "min(fielders.speed)", "max(runners.speed)", "sum(runners.power)"),
    "best(fielders, candidate.speed).glove",
    "(if first then first.speed else 0)",
    "(if runners > 0 then lead runner.speed - trailing runner.worn else 1)",
    "(if offense.bench > 0 then best(offense.bench, candidate.power).speed else -1)",
)
_FACTS = (
    *("outs", "runners", "offense.batters", "offense.bench", "defense.bench", "defense.bullpen"),
    *("offense.bullpen", "inning", "innings", "margin", "offense.lead", "defense.score"),
    *("home.lead", "away.score", "offense.runs", "away.runs", "level"),
)
_CONDITIONS = (
    *("first", "second", "third", "bottom", "lively", "batter.clutch", "batter.pitches"),
    *("bases is empty", "bases is not first and second", "batter.traits has slow"),
    *("batter.hand is pitcher.hand", "on deck.hand is not L", "pitcher.replaced", "fielder(CF)"),
    *("batter.avg + .020 > .280", "batter.avg > pitcher.against"),
    *("pitcher.grade >= B", "step(pitcher.grade, -pitcher.inning_runs) < batter.grade"),
    *("max(pitcher.grade, batter.grade) is A", "batter.heading > plate", "batter.position is C"),
    *("(first and first.heading >= third)", "(second and second.heading is out)"),
    *("best(defense.bullpen, candidate.hand is L)", "best(offense.bench, candidate.clutch)"),
)


def number(random, depth=2):
    if depth == 0 or random.random() < 0.25:
        return random.choice(random.choice((COUNTERS, _TALLIES, _RATINGS, _FACTS, "1234")))
    form = random.choice((
        "({a} + {b})", "({a} - {b})", "({a} * {n})", "-({a})", "abs({a} - {b})", "min({a}, {b})",
        "max({a}, {b}, {n})", "(({a} - 5) / {n})", "(({a} - 5) mod {n})", "({a} / (-1 - abs({b})))",
        "({a} mod (1 + abs({b})))", "ladder({a}, {n}, {b}, 0)", "(if {when} then {a} else {b})",
    ))  # fmt: skip
    a, b, when = number(random, depth - 1), number(random, depth - 1), condition(random, depth - 1)
    return form.format(a=a, b=b, when=when, n=random.choice((-3, -2, 2, 3)))


def between(random, low, high):
    """A number that stays in a range, by one means or the other."""
    if random.random() < 0.6:
        return f"({number(random)} mod {high - low + 1} + {low})"
    return f"max({low}, min({high}, {number(random)}))"


def condition(random, depth=1):
    form = random.random()
    if depth == 0 or form < 0.35:
        return random.choice(_CONDITIONS)
    if form < 0.7:
        sign = random.choice(("<", "<=", ">", ">=", "==", "!="))
        return f"{number(random, depth)} {sign} {number(random, 0)}"
    joint = random.choice(("and", "or", "and not", "or not"))
    return f"({condition(random, depth - 1)} {joint} {condition(random, depth - 1)})"


def counting(random):
    """A statement that changes a counter, and keeps it small."""
    counter = random.choice(COUNTERS)
    return random.choice((
        f"{counter} = {between(random, -2, 3)}",
        f"{counter} = {between(random, -2, 3)}",
        f"(if {counter} < 3 then {counter} += {between(random, 0, 2)} else {counter} -= 4)",
        f"{counter} = roll {random.choice(('amount', 'by_bases', 'd4 - batter.power'))}",
        "(if runners > 0 then lead runner.worn = min(3, lead runner.worn + 1))",
    ))  # fmt: skip
