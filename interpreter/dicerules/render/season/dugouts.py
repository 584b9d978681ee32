"""What a manager looks at before a game, and the list of his moves."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from dicerules.diagnostics import listing, plural
from dicerules.render.reports.figures import Cell
from dicerules.render.season.columns import cells_of, columns
from dicerules.render.season.layout import SeasonColumn, SeasonReport, SeasonRow, SeasonTable, whole
from dicerules.render.season.players import PLAYER, POSITION
from dicerules.season.books.deals import Deal, holders_of
from dicerules.season.books.dugout import Dugout
from dicerules.season.books.own_lineups import NOTHING_GIVEN
from dicerules.season.model import LeagueOutline, Role
from dicerules.season.seasons import Season, combined
from dicerules.text import spoken

_SHOWN = {"batting": columns("avg obp home_runs plate_appearances"), "pitching": columns("era ip")}
_HAND = {"batting": "bats", "pitching": "throws"}
_ORDER_BY = {
    "": "The order is the manager's.",
    "once": "The order is yours, for this game.",
    "onward": "The order is yours, for every game until you change it.",
}


class _Listed(NamedTuple):
    person: str
    position: str = ""
    note: str = ""


def dugout_report(season: Season, dugout: Dugout) -> SeasonReport:
    league, game, order = dugout.league, dugout.game, dugout.order
    starting = {one.person for one in order}
    others = [
        _Listed(who, dugout.usual_position(who), batter_note(dugout, who))
        for who in dugout.ready
        if who not in starting and league.people[who].bats and not _only_pitches(dugout, who)
    ]
    pitchers = dict.fromkeys(
        (*dugout.pitchers[:1], *(w for w in dugout.ready if league.people[w].pitches))
    )
    first = _table(season, dugout, "batting", "order", [_Listed(*one) for one in order])
    shown = [
        first._replace(
            title="Batting order",
            columns=[SeasonColumn("place", "#", "name"), *first.columns],
            rows=[r._replace(cells=[str(n), *r.cells]) for n, r in enumerate(first.rows, 1)],
        ),
        _table(season, dugout, "batting", "bench", others),
        _table(
            season,
            dugout,
            "pitching",
            "pitchers",
            [_Listed(w, "", pitcher_note(dugout, w)) for w in pitchers],
        ),
    ]
    about = [f"For {league.matchup(game)}.", _ORDER_BY[dugout.own_order]]
    in_a_sheet = league.lineups.get((game.number, dugout.team), NOTHING_GIVEN).batters
    if in_a_sheet and not dugout.own_order:
        about[-1] = "The order is from the league's own sheet."
    if dugout.own_starter:
        about.append("The starter is yours.")
    if game.number in season.results:
        about.append("The game has been played, so this is for playing it again.")
    notes = []
    if away := dugout.away:
        notes.append(f"Out: {listing(one.name for one in away)}.")
    if dugout.kept:
        notes.append(f"Kept lineups: {listing(dugout.kept)}.")
    title = league.franchises[dugout.team].name
    return SeasonReport(title, " ".join(about), [one for one in shown if one.rows], notes)


def batter_note(dugout: Dugout, person: str) -> str:
    if dugout.ready[person].sits_out:
        return "Cannot play"
    return "" if person in dugout.bench else "Has the day off"


def pitcher_note(dugout: Dugout, person: str) -> str:
    """Whether he is rested."""
    his, today = dugout.ready[person], dugout.game.day
    if his.sits_out:
        return "Cannot play"
    if (wait := his.can_relieve_on - today) > 0:
        rest = f"needs {plural(wait, 'day')} of rest"
    elif (wait := his.can_start_on - today) > 0:
        rest = f"can start in {plural(wait, 'day')}"
    else:
        rest = "rested"
    if person in dugout.pitchers:
        return f"{'Starts' if person == dugout.pitchers[0] else 'In the bullpen'}, {rest}"
    return rest.capitalize()


def _only_pitches(dugout: Dugout, person: str) -> bool:
    return dugout.league.people[person].pitches and dugout.usual_position(person) in ("", "p")


def _table(
    season: Season, dugout: Dugout, role: Role, name: str, men: Iterable[_Listed]
) -> SeasonTable:
    """The last figure is his use so far, which stands beside his real use."""
    league, shown, rows = dugout.league, _SHOWN[role], []
    lines = {one.person: one.figures for one in combined(season.counted(role))}
    counters = {name: None for one in dugout.ready.values() for name in one.counters}
    for who, position, note in men:
        card = dugout.rated(who, pitching=role == "pitching" or position == "p")
        hand = card.written.get(_HAND[role], "") if card else ""
        cells: list[Cell] = [league.people[who].name, position.upper(), hand.upper()]
        cells += (*cells_of(shown, lines.get(who, {})), shown[-1].of(league.real_line(who, role)))
        cells += (whole(dugout.ready[who].counters[name] or None) for name in counters)
        rows.append(SeasonRow([*cells, note], person=who))
    headings = [
        *(PLAYER, POSITION, SeasonColumn("hand", _HAND[role].title(), "name")),
        *(*(column.shown for column in shown), shown[-1].shown.real()),
        *(SeasonColumn(f"counter_{name}", spoken(name).capitalize()) for name in counters),
        SeasonColumn("note", "Today", "name"),
    ]
    return SeasonTable(name, name.title(), headings, rows).without_blanks()


def deal_sentence(league: LeagueOutline, deal: Deal) -> str:
    """The league must have the deal's moves."""
    first = deal.moves[0]
    name, day = league.people[first.person].name, league.calendar.spell(deal.day)
    teams = listing(league.franchises[t].name for t in holders_of(league, first.person, deal.day))
    if deal.kind == "trade":
        goes = (
            f"{league.people[move.person].name} goes to {league.franchises[move.to].name}"
            for move in deal.moves
            if isinstance(move.to, int)
        )
        return f"{listing(goes)} on {day}."
    if deal.kind == "release":
        return f"{name} is released by {teams} on {day}."
    if deal.kind == "back":
        return f"{name} is back with {teams} on {day}."
    end = f"is back on {league.calendar.spell(deal.until)}" if deal.until else ""
    return f"{name} of {teams} sits from {day}" + (f", and {end}." if end else ".")


def deals_table(league: LeagueOutline, deals: Mapping[int, Deal]) -> SeasonTable:
    rows = [
        SeasonRow([whole(number), deal_sentence(league, deal)], person=deal.moves[0].person)
        for number, deal in sorted(deals.items())
    ]
    headings = [
        SeasonColumn("number", "Move", lowest_first=True),
        SeasonColumn("what", "What", "name"),
    ]
    return SeasonTable("moves", "Your moves", headings, rows)
