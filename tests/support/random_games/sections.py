"""The sections of a random rule file."""

from random_games.expressions import LIFETIMES, between, condition, counting, number
from random_games.plays import Plays, aside, change

_POSITIONS = ("SS", "C", "CF", "1B", "DH", "2B", "3B", "LF", "RF")  # rules rely on the first two
_ATTRIBUTES = {
    "power": "{min: 0, max: 9, default: 1}",
    "speed": "{default: 2}",
    "glove": "{default: 0}",
    "avg": "{decimals: 3, default: .250}",
    "against": "{decimals: 2, default: .26}",
    "hand": "{one_of: [L, R], default: R}",
    "traits": "{type: words, one_of: [slow, keen], default: [keen]}",
    "clutch": "{type: switch, default: no}",
    "grade": "{grades: [D, C, B, A], default: C}",
    "arm": "{grades: [-d4, d4, d6], default: d4}",
    "knack": "{type: dice, default: d2}",
    "chart": "{type: table, default: plain}",
}
_RATINGS = {
    "kind": ("star",),
    "power": "01234",
    "speed": "0134",
    "glove": ("-2", "1", "3"),
    "avg": (".199", ".265", ".330"),
    "against": (".20", ".30"),
    "hand": "L",
    "traits": ("[slow]", "[slow, keen]"),
    "clutch": ("yes",),
    "grade": "DBA",
    "arm": ("-d4", "d6"),
    "knack": ("2d2", "d3 - 1"),
    "chart": ("fancy",),
}


def sections(random):
    plays = Plays(random)
    return {
        "options": {"lively": random.choice(("yes", "no")), "level": random.randint(-2, 3)},
        "dice": {"spot": "[SS, C, SS]", "odd": "[-1, 0, 0, 2]", "spinner": "{hot: 1, cold: 3}"},
        "counters": {
            name: f"{{per: {per}, start: {random.choice((0, 0, 1, -1))}}}"
            for name, per in LIFETIMES.items()
        },
        "attributes": _ATTRIBUTES | {"card": {"dice": "d4", "default": "plain"}},
        "players": {"star": "{power: 4, clutch: yes}"},
        "teams": {name: _team(random, plays, name) for name in ("Owls", "Hens")},
        "game": _shape(random),
        "turn": _turn(random),
        "choices": _choices(random, plays),
        "tables": _tables(random, plays),
        "outcomes": plays.outcomes,
    }


def add_decks(written, random):
    """Two of its dice become decks, and a card with fields is drawn before each batter."""
    cards = {name: written["dice"].pop(name) for name in ("odd", "spinner")}
    cards["omens"] = "[{size: 2, sky: wet, count: 2}, {size: 5, sky: dry}, {sky: dry, rare: yes}]"
    written["decks"] = {
        name: {"cards": its, "per": random.choice(("game", "team"))} for name, its in cards.items()
    }
    omen = "draw omens; if omens.rare or (omens.sky is wet and omens.size > outs) then shuffle {}"
    written["turn"] = f"{omen.format(random.choice([*cards]))}; {written['turn']}"


def _team(random, plays, team):
    def player(name, *more):
        rated = [f"{key}: {random.choice(_RATINGS[key])}" for key in random.sample([*_RATINGS], 3)]
        return f"{{{', '.join((f'name: {name}', *more, *rated))}}}"

    def batter(name, position):
        more = [f"position: {position}"]
        if random.random() < 0.15:
            more.append(f"card: {{1: {plays.any()}, 2: {plays.any()}, else: {plays.out()}}}")
        return player(name, *more)

    positions = list(_POSITIONS[: random.choice((5, 5, 6, 9))])
    random.shuffle(positions)
    lineup = [batter(f"{team} {position}", position) for position in positions]
    bench = [batter(f"{team} Sub {n}", random.choice(_POSITIONS[:4])) for n in "ABC"]
    pitchers = [player(f"{team} Arm {n}", "position: P") for n in "ABCD"[: random.randint(1, 4)]]
    if random.random() < 0.1:
        pitchers[0] = player(f"{team} DH", "position: P")  # he both bats and pitches
    if random.random() < 0.6:
        pitchers.append("{name: Closer, position: P, power: 9}")
    return {"lineup": lineup, "pitchers": pitchers, "bench": bench[: random.randint(0, 3)] or None}


def _shape(random):
    def sometimes(chance, value):
        return value if random.random() < chance else None

    innings = random.choice((1, 2, 3, 3, 4, 6, 7))
    outs = random.choice((3, 3, 3, 3, 3, 3, 2, 4, "unlimited"))
    points = (
        "if offense.runs > defense.runs then 2 else if offense.runs == defense.runs then 1 else 0",
        "min(offense.runs, 2) * inning",
    )
    placing = f"if {condition(random)} then place runner on {random.choice(('second', 'third'))}"
    return {
        "innings": innings,
        "outs": outs,
        "max_runs": random.randint(1, 3) if outs == "unlimited" else sometimes(0.25, 3),
        "walk_off": sometimes(0.15, "no"),
        "designated_hitter": sometimes(0.4, "no"),
        "points": sometimes(0.15, random.choice(points)),
        "ends": {"curfew": "inning >= innings + 2", "mercy": sometimes(0.3, "margin >= 5 + level")},
        "before_half": {"change": change(random), "placed": sometimes(0.3, placing)},
        "before_batter": sometimes(0.7, f"{aside(random)}; {change(random)}"),
        "after_batter": sometimes(0.5, aside(random)),
        "after_half": sometimes(0.5, aside(random)),
    }


def _turn(random):
    steps = ["roll at_bat"]
    if random.random() < 0.5:
        steps = ["if runners > 0 then choose tactics else roll at_bat"]
    if random.random() < 0.4:
        steps.insert(0, aside(random))
    if random.random() < 0.3:
        steps.append(counting(random))
    if random.random() < 0.15:
        steps.append("if offense.runs >= 2 and outs > 0 then end half")
    return "; ".join(steps)


def _choices(random, plays):
    tired = f"pitcher.batters_faced >= {random.randint(2, 9)} or pitcher.inning_runs >= 2"
    return {
        "bullpen": {
            "by": "defense",
            "options": {
                "stay": {"do": "nothing", "when": "not pitcher.replaced"},
                "relieve": {
                    "from": "bullpen",
                    "when": random.choice((None, "candidate.grade > D")),
                    "best": random.choice((None, "candidate.grade", "candidate.hand is L")),
                    "do": "replace pitcher with candidate; candidate.worn = 2",
                },
            },
            "default": f"if {tired} then relieve",
        },
        "pinch": {
            "when": "not batter.pitches or offense.bullpen > 0",
            "options": {
                "bat": "nothing",
                "hit": {
                    "from": "bench",
                    "when": "candidate.power >= batter.power",
                    "best": f"candidate.speed * {between(random, -1, 1)}",
                    "do": "replace batter with candidate",
                },
            },
            "default": f"if batter.pitches or {condition(random)} then hit",
        },
        "defence": {
            "by": "defense",
            "when": "not fielder(SS).pitches",
            "options": {
                "stand": "nothing",
                "shift": {
                    "from": "fielders",
                    "when": "not candidate.pitches",
                    "best": "candidate.glove",
                    "do": "candidate plays SS",
                },
                "fresh": {
                    "from": "bench",
                    "do": "replace fielder(SS) with candidate; candidate plays C",
                },
            },
            "default": f"if {condition(random)} then fresh; if {condition(random)} then shift",
        },
        "tactics": {
            "options": {
                "swing": "roll at_bat",
                "go": {"when": condition(random), "do": "roll steal"},
                "bunt": {"when": "outs < 2", "do": plays.named("sacrifice_bunt")},
            },
            "default": random.choice(("roll sign", f"{counting(random)}; roll sign")),
        },
        "send": {
            "options": {"hold": "nothing", "wave": "roll plate"},
            "default": f"if {condition(random)} then wave",
        },
    }


def _tables(random, plays):
    def cell():
        return random.choice((plays.any,) * 5 + (lambda: f"{plays.any()}; {aside(random)}",))()

    # Whoever is up can always make an out and always hit a home run, so every half ends.
    at_bat = {"1-6": plays.out(), "7": plays.named("home_run"), "8": plays.named("single")}
    at_bat |= {"9": "roll batter.card", "10": "roll batter.chart", "11": "roll at_bat"}
    at_bat |= {"12": {"dice": "d3", "rows": f"[{plays.any()}, {plays.any()}, {plays.out()}]"}}
    at_bat |= {"13": cell(), "14": cell(), "15": plays.running(), "16": plays.named("error")}
    at_bat |= {f"up to 17 + {between(random, 0, 2)}": "roll fancy", "else": plays.out()}
    worked_out = f"{between(random, 0, 2)} - batter.power"
    plain = {"1": cell(), "2": cell(), "else": plays.out()}
    return {
        "at_bat": {"dice": "d20", "rows": at_bat},
        "plain": {"dice": "d4", "rows": plain},
        "fancy": _fancy_table(random, cell, plays.out),
        "sign": {"dice": "d6", "rows": "{1-2: go, 3: bunt, else: swing}"},
        "steal": {
            "dice": "d6 + lead runner.speed",
            "by": "defense",
            "rows": {"up to 4": plays.named("caught_stealing"), "else": plays.named("stolen_base")},
        },
        "plate": {"dice": "d3", "rows": "[second out, second scores, second scores]"},
        "relay": {"dice": "d3", "rows": "[first out, first scores, nothing]"},
        "amount": {"dice": "odd", "rows": {"-1": -2, "0": worked_out, "2": 3}},
        "by_bases": {"keys": "[bases]", "rows": "{empty: 0, loaded: 3, else: outs mod 2}"},
    }


def _fancy_table(random, cell, out):
    """A table in one of the forms that the language has."""
    sums = (
        *("d6 + pitcher.arm", "d4 + step(pitcher.arm, outs - 1)", "batter.knack * d3"),
        *("max(d6, d6) - odd", "(d10 - 6) / -2 + d4", "(d10 - 6) mod 4 + d3"),
        f"d6 + {between(random, -2, 2)}",
    )
    form = random.choice(("sum", "sum", "pair", "digits", "parts", "lookup", "spinner", "average"))
    match form:
        case "sum":
            rows = {"3": cell(), f"up to {number(random)}": cell(), "up to 5": cell()}
            return {"dice": random.choice(sums), "rows": rows | {"else": out()}}
        case "pair":
            rows = {"1-2": cell(), "2-3": cell(), "3-3": cell(), "else": out()}
            return {"dice": "2d3", "read": random.choice(("ordered", "unordered")), "rows": rows}
        case "digits":
            rows = {"11-23": cell(), "24, 31, 44": cell(), "else": out()}
            return {"dice": "2d4", "read": "digits", "rows": rows}
        case "parts":
            chance = f"if red + fielder(where).glove > 2 then {out()} else ({cell()})"
            rows = {"1": {"SS": cell(), "C": cell()}, "2-4": chance}
            return {"dice": "{red: d4, where: spot}", "by": "defense", "rows": rows}
        case "lookup":
            rows = {"D": cell(), "A": out(), "else": {"yes": cell(), "no": cell()}}
            return {"keys": f'[pitcher.grade, "{condition(random)}"]', "rows": rows}
        case "spinner":
            rows = {"hot": cell(), "cold": {"L": cell(), "R": out()}}
            return {"dice": "spinner", "keys": "[batter.hand]", "rows": rows}
    rows = {"up to batter.avg": cell(), "up to batter.avg + .300": cell(), "else": out()}
    return {"dice": "d1000", "rows": rows}
