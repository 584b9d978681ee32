"""Applies a game's formulas to real players."""

from __future__ import annotations

import math
from decimal import Decimal
from typing import Any

from dicerules import limits
from dicerules.codes import Code
from dicerules.diagnostics import Diagnostic, RulesError
from dicerules.language.formulas import COUNTS, RATES, NoValue, nearest, statistics_of, work_out
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Attribute, Formula
from dicerules.statistics.records import Figures, RealClub, Stint, totals, with_rates

_SAMPLES = {"batters": "ab", "pitchers": "outs"}


class Rater:
    """Rates the batters, or the pitchers, of one club. `league` is that league's totals."""

    def __init__(self, rules: Rules, who: str, club: RealClub, league: Figures) -> None:
        self.attributes, self.who = rules.attributes, who
        self.formulas = rules.formulas.get(who, ())
        self.statistics = statistics_of(who)
        self.league = league
        self.groups = {
            f"{group}.{name}": figure
            for group, line in (("team", totals(club.players.values(), who)), ("league", league))
            for name, figure in with_rates(line, who).items()
        }
        if club.year:
            self.groups["league.year"] = club.year

    def ratings(self, record: Stint) -> dict[str, str]:
        """Each as a roster spells it. Raises `RulesError` if one cannot be worked out."""
        line = record.line(self.who)
        if not record.turns and self.who == "batters":
            line = {name: 0.0 for name in self.league if name not in ("po", "a", "e")} | line
        own = self._work(record, line)
        usual = own
        if any(isinstance(found, NoValue) for found in own.values()):
            usual = self._work(record, self.league)
        written = {}
        for name, found in own.items():
            attribute = self.attributes[name]
            if isinstance(found, NoValue) and self._for_want_of_play(found, line):
                found = attribute.default[1] if attribute.default else usual[name]
            if isinstance(found, NoValue):
                raise self._explain(found, record, name)
            written[name] = found
        return written

    def _work(self, record: Stint, line: Figures) -> dict[str, str | NoValue]:
        traits = {"bats": record.bats, "throws": record.throws, "position": record.position}
        values: dict[str, Any] = {name: word and word.lower() for name, word in traits.items()}
        values |= {"pitches": record.pitches, **self.groups, **with_rates(line, self.who)}
        ratings: dict[str, str | NoValue] = {}
        for formula in self.formulas:
            attribute = self.attributes.get(formula.name)
            try:
                if attribute:
                    value, ratings[formula.name] = _rating(attribute, formula, values)
                else:
                    value = work_out(formula.parts[0], values)
            except NoValue as unknown:
                value = unknown
                if attribute:
                    ratings[formula.name] = unknown
            if formula.name not in self.statistics:
                values[formula.name] = value
        return ratings

    def _for_want_of_play(self, unknown: NoValue, line: Figures) -> bool:
        """A man with no at-bats has no average, though nothing is missing from his line."""
        no_sample = unknown.blank in RATES[self.who] and not line.get(_SAMPLES[self.who])
        return unknown.blank is None or no_sample

    def _explain(self, unknown: NoValue, record: Stint, rating: str) -> RulesError:
        read_at = ((unknown.at, f'"{rating}" is worked out from this'),)
        if unknown.blank is None:
            message = f'"{rating}" divides by zero for {record.name}, and for his whole league'
            mend = 'Give the formula something to fall back on, as in "known(SB / CS, 1)".'
            return RulesError(Diagnostic(unknown.at, "bad-value", message, mend))
        name = unknown.blank.rpartition(".")[2]
        fallback = (
            f'or change the formula to fall back on something: "known({unknown.at.text}, ...)".'
        )
        if name in COUNTS[self.who] and name not in self.league:
            message = f'the statistics of these {self.who} have no "{name.upper()}"'
            found: tuple[Code, str, str] = (
                "missing-column",
                message,
                f"Add that column, {fallback}",
            )
        else:
            message = f'"{unknown.at.text}" is not known for {record.name}'
            found = ("missing-value", message, f"A blank is not a zero. Fill it in, {fallback}")
        return RulesError(Diagnostic(record.at, *found, related=read_at))


def _rating(attribute: Attribute, formula: Formula, values: dict[str, Any]) -> tuple[Any, str]:
    """What later formulas read of it, and its text."""
    found = [work_out(part, values) for part in formula.parts]
    if attribute.type == "switch":
        return found[0], "yes" if found[0] else "no"
    if attribute.type != "number":
        return None, ", ".join(
            word.upper() if word in ("l", "r", "s") else word for word in found if word
        )
    if math.isnan(found[0]):
        raise NoValue(formula.at)
    low = -limits.NUMBER if attribute.low is None else attribute.low
    high = limits.NUMBER if attribute.high is None else attribute.high
    held = nearest(min(max(found[0] * 10**attribute.decimals, low), high))
    exact = Decimal(held).scaleb(-attribute.decimals)
    return float(exact), f"{exact:f}"
