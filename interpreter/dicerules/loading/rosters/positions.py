"""What the words in a sheet's position and role columns mean."""

from __future__ import annotations

import re
from enum import Enum, auto

from dicerules.text import squeeze


class RosterJob(Enum):
    FIELDS = auto()
    PITCHES = auto()
    STARTS = auto()
    RELIEVES = auto()


_SPELT_OUT = {
    "catcher": "C",
    **{
        f"{base}{ending}": f"{number}B"
        for number, bases in enumerate(("first 1st", "second 2nd", "third 3rd"), 1)
        for base in bases.split()
        for ending in ("", "base", "baseman")
    },
    "short": "SS",
    "shortstop": "SS",
    **{
        f"{side}{ending}": f"{side[0].upper()}F"
        for side in ("left", "center", "centre", "right", "out", "in")
        for ending in ("field", "fielder")
    },
    "designatedhitter": "DH",
}
_WORDS = {
    RosterJob.FIELDS: "c 1b 2b 3b ss lf cf rf of if dh inf mi ci ut util utility ph pr eh "
    "lc rc lcf rcf sf rover left center centre right 2 3 4 5 6 7 8 9 10",
    RosterJob.PITCHES: "p 1 pitcher rhp lhp shp righthandedpitcher lefthandedpitcher",
    RosterJob.STARTS: "sp rhsp lhsp rsp lsp starter startingpitcher ace opener",
    RosterJob.RELIEVES: "rp cp cl mr lr su rhrp lhrp closer reliever relief reliefpitcher setup "
    "setupman bullpen middlerelief longrelief fireman",
}
_JOBS = {word: job for job, words in _WORDS.items() for word in words.split()}
_JOBS |= dict.fromkeys(_SPELT_OUT, RosterJob.FIELDS)

ON_THE_MOUND = (
    "p",
    "sp",
    "rp",
    "pitcher",
)  # whatever positions the game has
ROLES = {"batter": "lineup", "pitcher": "pitchers", "bench": "bench"}
OTHER_ROLES = {
    **dict.fromkeys(("batters", "hitter", "hitters", "lineup", "battingorder"), "lineup"),
    **dict.fromkeys(("pitchers", "pitching", "rotation", "relievers", "bullpen"), "pitchers"),
    **dict.fromkeys(("sub", "subs", "substitute", "substitutes", "reserve", "reserves"), "bench"),
}


def jobs(position: str) -> set[RosterJob | None]:
    """Of each part of `2B/SS` or `SP2`. None is for a part that is no position."""
    if whole := _JOBS.get(squeeze(position).replace(".", "")):
        return {whole}
    parts = re.findall(r"[^\s/,;&()-]+", position.lower())
    return {_JOBS.get(part) or _JOBS.get(part.rstrip("0123456789")) for part in parts}


def abbreviation(position: str) -> str | None:
    """`SS`, for `Shortstop` or `S.S.`"""
    word = squeeze(position).replace(".", "")
    return _SPELT_OUT.get(word) or (word.upper() if "." in position and word in _JOBS else None)
