"""The ways in which a scorer can write a play down."""

from enum import StrEnum

from dicerules.text import squeeze


class Kind(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    TRIPLE = "triple"
    HOME_RUN = "home_run"
    WALK = "walk"
    INTENTIONAL_WALK = "intentional_walk"
    HIT_BY_PITCH = "hit_by_pitch"
    STRIKEOUT = "strikeout"
    OUT = "out"
    SACRIFICE_FLY = "sacrifice_fly"
    SACRIFICE_BUNT = "sacrifice_bunt"
    FIELDERS_CHOICE = "fielders_choice"
    DOUBLE_PLAY = "double_play"
    TRIPLE_PLAY = "triple_play"
    ERROR = "error"
    STOLEN_BASE = "stolen_base"
    CAUGHT_STEALING = "caught_stealing"
    WILD_PITCH = "wild_pitch"
    PASSED_BALL = "passed_ball"
    BALK = "balk"
    CATCHERS_INTERFERENCE = "catchers_interference"


HITS = (Kind.SINGLE, Kind.DOUBLE, Kind.TRIPLE, Kind.HOME_RUN)
FREE_PASSES = (Kind.WALK, Kind.INTENTIONAL_WALK, Kind.HIT_BY_PITCH, Kind.CATCHERS_INTERFERENCE)
STEALS = (Kind.STOLEN_BASE, Kind.CAUGHT_STEALING)
# These move runners, and are never the result of a plate appearance.
RUNNING_PLAYS = (*STEALS, Kind.WILD_PITCH, Kind.PASSED_BALL, Kind.BALK)
NO_AT_BAT = (*FREE_PASSES, Kind.SACRIFICE_FLY, Kind.SACRIFICE_BUNT)

# Outs are scored by what happens, and so need no names. Nor does "base hit", which may be any hit.
_OTHER_NAMES = {
    Kind.SINGLE: "1b sgl one_base_hit infield_single infield_hit bunt_single",
    Kind.DOUBLE: "2b dbl two_base_hit two_bagger ground_rule_double",
    Kind.TRIPLE: "3b tpl trpl three_base_hit three_bagger",
    Kind.HOME_RUN: "hr homer four_bagger inside_the_park_home_run",
    Kind.WALK: "bb w base_on_balls bases_on_balls ball_four walks walked free_pass",
    Kind.INTENTIONAL_WALK: "ibb iw intentional_base_on_balls intentional_pass",
    Kind.HIT_BY_PITCH: "hbp hp hb hit_batter hit_batsman hit_by_a_pitch hit_by_pitcher "
    "hit_by_pitched_ball batter_hit beanball",
    Kind.STRIKEOUT: "k so struck_out strikes_out strike_three called_third_strike "
    "strikeout_looking strikeout_swinging struck_out_looking struck_out_swinging "
    "called_strikeout swinging_strikeout",
    Kind.SACRIFICE_FLY: "sf sac_fly",
    Kind.SACRIFICE_BUNT: "sh sac sac_bunt sac_hit sacrifice_hit",
    Kind.FIELDERS_CHOICE: "fc fielder_choice",
    Kind.DOUBLE_PLAY: "dp gdp gidp",
    Kind.TRIPLE_PLAY: "tp",
    Kind.ERROR: "e err roe e1 e2 e3 e4 e5 e6 e7 e8 e9 reached_on_error reach_on_error "
    "reaches_on_error reached_on_an_error safe_on_error safe_on_an_error base_on_error on_error "
    "fielding_error throwing_error infield_error outfield_error "
    "one_base_error two_base_error three_base_error",
    Kind.STOLEN_BASE: "sb steal",
    Kind.CAUGHT_STEALING: "cs",
    Kind.WILD_PITCH: "wp",
    Kind.PASSED_BALL: "pb",
    Kind.BALK: "bk",
    Kind.CATCHERS_INTERFERENCE: "ci catcher_interference",
}
# The kind that an outcome has by its squeezed name alone.
KIND_NAMED = {
    squeeze(name): kind for kind in Kind for name in (kind, *_OTHER_NAMES.get(kind, "").split())
}
