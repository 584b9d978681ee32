"""Outcomes and substitutions. Each leaves the runners in order, from any bases."""

from random_games.expressions import between, condition, counting

# Each outcome's kind, if its name is not one, and the ways that it may be written.
_AT_BAT = {
    "single": (None, (
        "runners advance 1; batter to first",
        "batter to first; runners advance 1; if second then choose send",
        "runners advance 2; batter to first; if first and first.heading is third then roll relay",
        "runners advance 1; batter to first; if {when} then wild_throw",
    )),
    "double": (None, (
        "runners advance 2; batter to second",
        "batter to second; runners advance 3; if {when} then batter out",
        "single_base; runners advance 1; batter advances 1; if {when} then wild_throw",
    )),
    "triple": (None, ("runners score; batter to third", "batter to second; runners score")),
    "home_run": (None, ("runners score; batter scores", "batter to home; runners advance 3")),
    "stretch": (None, ("single_base; if {when} then two_bases", "single_base; wild_throw")),
    "unnamed": (None, (
        "runners advance {far} + 1; batter advances 2",
        "lead runner out; runners advance 1; batter to first",
    )),
    "walk": (None, ("forced runners advance 1; batter to first",)),
    "hit_by_pitch": (None, ("walk",)),
    "intentional_walk": (None, ("walk", "walk; if {when} then passed_ball")),
    "interference": ("catchers_interference", ("walk",)),
    "error": (None, ("runners advance 1; batter to first", "runners advance 2; batter to second")),
    "boot": (None, ("third scores; error", "error; if {when} then lead runner out")),
    "fielders_choice": (None, (
        "lead runner out; runners advance 1; batter to first",
        "trailing runner out; runners advance 1; batter to first",
        "runners advance 1; batter to first; if {when} then wild_throw",
    )),
    "sacrifice_fly": (None, (
        "batter out; third scores",
        "third scores; if {when} then error else (batter out; second out)",
    )),
    "sacrifice_bunt": (None, (
        "batter out; runners advance 1",
        "if {when} then error else (batter out; lead 2 runners advance 1)",
        "if {when} then lead runner out; runners advance 1; batter to first",
    )),
    "dropped_strike": ("strikeout", (
        "forced runners advance 1; batter to first; passed_ball",
        "forced runners advance 1; batter to first; wild_pitch",
        "batter out; if {when} then stolen_base else caught_stealing",
    )),
}  # fmt: skip
_OUTS = {
    "strikeout": (None, ("batter out",)),
    "fly": ("out", ("batter out", "batter out; lead runner advances {far}")),
    "grounder": ("out", (
        "batter out; runners advance 1",
        "runners advance 1; batter out",
        "batter out; if {when} then overthrow",
    )),
    "double_play": (None, (
        "first out; batter out; runners advance 1",
        "third scores; batter out; trailing runner out",
    )),
    "triple_play": (None, ("batter out; lead 2 runners out", "forced runners out; batter out")),
}  # fmt: skip
_RUNNING = {
    "stolen_base": (None, (
        "lead runner advances 1",
        "runners advance 1",
        "lead 2 runners advance 1; if {when} then overthrow",
    )),
    "caught_stealing": (None, ("lead runner out", "trailing runner out; runners advance 1")),
    "double_steal": (None, ("stolen_base; if {when} then caught_stealing",)),
    "wild_pitch": (None, ("runners advance 1", "lead runner advances {far}")),
    "passed_ball": (None, ("runners advance 1",)),
    "balk": (None, ("runners advance 1",)),
    "overthrow": ("error", ("runners advance 1", "runners advance 2")),
    "dropped_foul": ("error", ("nothing",)),
    "pickoff": (None, ("trailing runner out", "second out")),
    "ball": (None, ("if count >= 1 then walk else count += 1",)),
}  # fmt: skip
_PARTS = {
    "single_base": ("single", ("runners advance 1; batter to first",)),
    "two_bases": ("double", ("runners advance 1; batter to second",)),
    "wild_throw": ("error", ("runners advance 1; batter advances 1",)),
}

# A pitcher who is batted for needs a reliever.
_MAY_LEAVE = "(not {0}.pitches or offense.bullpen > 0)"
_CHANGES = (
    "replace pitcher",
    "replace pitcher with best(bullpen, candidate.grade)",
    "replace pitcher with best(bullpen, candidate.hand is batter.hand)",
    "replace pitcher with fielder(SS)",
    f"if {_MAY_LEAVE.format('batter')} then replace batter",
    f"if {_MAY_LEAVE.format('batter')} then replace batter with best(bench, candidate.power)",
    f"if first and {_MAY_LEAVE.format('first')} then replace first",
    f"if runners > 0 and {_MAY_LEAVE.format('lead runner')} then "
    "replace lead runner with best(bench, candidate.speed > 1)",
    f"if {_MAY_LEAVE.format('on deck')} then replace on deck",
    'if best(defense.bullpen, candidate.power == 9) then replace pitcher with "Closer"',
    "if not fielder(SS).pitches then replace fielder(SS)",
    "if not fielder(C).pitches then replace fielder(C) with best(bench, candidate.glove)",
    "fielder(C) plays SS",
    *("choose bullpen", "choose bullpen", "choose pinch", "choose defence"),
)


def change(random):
    """A substitution, made now and then."""
    return f"(if {condition(random)} then ({random.choice(_CHANGES)}))"


def aside(random):
    """A statement that moves nobody."""
    return change(random) if random.random() < 0.3 else counting(random)


class Plays:
    """The outcomes of one game, which are written as its charts ask for them."""

    def __init__(self, random):
        self.random = random
        self.outcomes = {}

    def out(self):
        return self.named(self.random.choice(("strikeout", "fly", *_OUTS)))

    def running(self):
        return self.named(self.random.choice(list(_RUNNING)))

    def any(self):
        if self.random.random() < 0.25:
            return self.running()
        return self.named(self.random.choice(("single", "double", "home_run", "walk", *_AT_BAT)))

    def named(self, name):
        if name in self.outcomes:
            return name
        random, known = self.random, _AT_BAT | _OUTS | _RUNNING | _PARTS
        kind, ways = known[name]
        way = random.choice(ways)
        effect = way.format(when=condition(random), far=f"1 + {between(random, 0, 1)}")
        if random.random() < 0.25:
            effect += f"; {aside(random)}"
        self.outcomes[name] = {"do": effect, "scored_as": kind}
        for word in way.replace(";", " ").split():
            if word in known:
                self.named(word)
        return name
