"""What the titles of a sheet of statistics may mean. `columns` asks their values too."""

from __future__ import annotations

from dicerules.language.formulas import COUNTS

# A count that a sheet gives only as a rate: of which figure, and for how many of those.
FROM_RATES = {
    "batters": {"avg": ("h", "ab", 1), "bb%": ("bb", "pa", 1), "k%": ("so", "pa", 1)},
    "pitchers": {
        "era": ("er", "outs", 27),
        "k/9": ("so", "outs", 27),
        "bb/9": ("bb", "outs", 27),
        "hr/9": ("hr", "outs", 27),
    },
}
ABOUT_THE_PLAYER = {
    "name": "player playername fullname batter hitter pitcher lastname,firstname",
    "first": "firstname",
    "last": "lastname surname",
    "id": "playerid playeradditional nameadditional -9999",
    "team": "tm club teamname school",
    "league": "lg",
    "year": "season yr",
    "position": "pos positions possummary",
    "bats": "b",
    "throws": "t",
}
_OF_FIGURES = {
    "g": "gp games gamesplayed",
    "pa": "tpa plateappearances",
    "ab": "atbats atbat",
    "r": "runs run runsscored",
    "h": "hits hit",
    "2b": "doubles double dbl dbls 2bh",
    "3b": "triples triple trp trpl tpl 3bh",
    "hr": "homeruns homerun homers hrs",
    "rbi": "rbis bi runsbattedin",
    "sb": "steals stolenbases sbs",
    "cs": "caughtstealing",
    "att": "",  # tries at a steal, as in SB-ATT
    "bb": "walks walk bbs baseonballs basesonballs",
    "ibb": "iw intentionalwalks",
    "so": "k ks sos strikeouts strikeout",
    "hbp": "hp hb hitbypitch",
    "sh": "sac sacbunts sacrifices sacrificehits sacrificebunts",
    "sf": "sacflies sacfly sacrificeflies",
    "gidp": "gdp hdp",
    "po": "putouts",
    "a": "assists",
    "e": "errors err",
    "gs": "starts gamesstarted",
    "cg": "completegames",
    "w": "wins win won",
    "l": "losses loss lost",
    "sv": "saves save svs",
    "ip": "innings inningspitched",
    "bf": "tbf bfp battersfaced",
    "er": "earnedruns earnedrun",
    "wp": "wildpitches",
    "avg": "ba battingaverage",
    "k%": "so%",
    "k/9": "so/9 so9 k9",
    "bb/9": "bb9",
    "hr/9": "hr9",
}
# These can only be about pitching, so they come before a title that might be about batting.
_ONLY_OF_PITCHERS = {
    "g": "app apps appearances gamespitched",
    "h": "ha hitsallowed",
    "r": "ra runsallowed",
    "hr": "hra homerunsallowed",
    "bb": "bba walksallowed",
    "hbp": "hitbatters hitbatsmen",
}


def _by_title(spellings: dict[str, str]) -> dict[str, str]:
    return {title: name for name, others in spellings.items() for title in (name, *others.split())}


PITCHING_TITLES = {
    title: name for name, titles in _ONLY_OF_PITCHERS.items() for title in titles.split()
}
TITLES = {name: name for by in (COUNTS, FROM_RATES) for who in by for name in by[who]}
TITLES |= _by_title(ABOUT_THE_PLAYER) | _by_title(_OF_FIGURES) | PITCHING_TITLES
# A row above the titles may say which columns are whose.
HEADINGS = {
    **dict.fromkeys(("batting", "hitting", "offense"), "batters"),
    "pitching": "pitchers",
    **dict.fromkeys(("fielding", "defense", "catching"), "fielders"),
}
