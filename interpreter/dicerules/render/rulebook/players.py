"""Teams on paper: as lists, and as a card for each player."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from dicerules.render.game.jobs import ratings_by_job
from dicerules.render.game.story import sentence
from dicerules.render.rulebook.blocks import PrintedBlock, PrintedTable, Section, filled
from dicerules.render.rulebook.chart_blocks import row_sheet
from dicerules.render.rulebook.charts import PrintedCharts
from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.fixed import hidden, note
from dicerules.render.rulebook.words import Instruction, capital, named
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Attribute, Player, Team
from dicerules.text import spoken

_RATINGS_ACROSS = 4  # on a card
_RATINGS_IN_A_ROW = 9  # at full size. A browser shrinks every page to fit one that is too wide


class PrintedRatings:
    """A pitcher's rating is left off a batter's line, and the other way round."""

    def __init__(self, english: English) -> None:
        self.english = english
        rules = english.rules
        jobs = ratings_by_job(rules)
        pitched, batted = jobs.pitching, jobs.batting | jobs.fielding
        names = [name for name in rules.attributes if not hidden(rules, "attributes", name)]
        names = [name for name in names if name != "kind" or name in pitched | batted]
        self.batters = [name for name in names if name in batted or name not in pitched]
        self.pitchers = [
            name
            for name in names
            if name in pitched or name not in batted or not rules.game.designated_hitter
        ]

    def heading(self, name: str) -> str:
        return capital(spoken(self.english.spelt(name)))

    def is_chart(self, name: str) -> bool:
        return self.english.rules.attributes[name].type == "table"

    def written(self, player: Player, name: str) -> str:
        if self.is_chart(name) and name in player.attributes:
            return self.english.title(str(player.attributes[name]))
        return spoken(player.written.get(name, ""))

    def squads(self, team: Team) -> Iterator[tuple[str, Sequence[Player], list[str]]]:
        """Each part of a team that has players, with the ratings that matter to them."""
        squads = (
            ("Batting order", team.lineup, self.batters),
            ("Pitchers", team.pitchers, self.pitchers),
            ("Bench", team.bench, self.batters),
        )
        return (squad for squad in squads if squad[1])


def roster(team: Team, english: English) -> list[PrintedTable]:
    """The batting order, then any pitchers and bench, with their ratings."""
    ratings = PrintedRatings(english)
    return [
        filled(
            [title, *map(ratings.heading, names)],
            [
                [f"{number}. {player.name}", *(ratings.written(player, name) for name in names)]
                for number, player in enumerate(squad, 1)
            ],
            "dense" if len(names) > _RATINGS_IN_A_ROW else "",
        )
        for title, squad, names in ratings.squads(team)
    ]


def rosters(english: English, teams: Sequence[Team]) -> Iterator[PrintedBlock]:
    rules, first, *others = english.rules, *(roster(team, english) for team in teams)
    if not others or any(sheets != first for sheets in others):
        yield from (
            PrintedBlock(t.name, sheets=s) for t, s in zip(teams, (first, *others), strict=True)
        )
    elif len(first) > 1 or len(first[0].headings) > 1:
        yield PrintedBlock("Each side", sheets=first)
    meanings = [
        Instruction(f"{named(english.spelt(name))}: {' '.join(filter(None, said))}")
        for name, one in rules.attributes.items()
        if not hidden(rules, "attributes", name)
        if any(said := (_stopped(note(rules, "attributes", name, one.note)), _scale(one)))
    ]
    if meanings:
        yield PrintedBlock("What the columns mean", steps=meanings)


def every_team(rules: Rules) -> list[Team]:
    playing = {team.name for team in rules.sides}
    return [*rules.sides, *(team for team in rules.teams.values() if team.name not in playing)]


def with_own_charts(rules: Rules, teams: Sequence[Team]) -> Rules:
    """The game with the charts that these teams' players carry, told apart by team if need be."""
    carried = [(team, one) for team in teams for p in team.players for one in p.cards.values()]
    labels = Counter(one.label for one in {one for _, one in carried})
    own = {
        one.name: replace(one, label=f"{one.label} ({team.name})") if labels[one.label] > 1 else one
        for team, one in carried
    }
    return replace(rules, tables={**rules.tables, **own})


def charts_of(rules: Rules, players: Iterable[Player]) -> set[str]:
    """The tables that these players have."""
    names = [name for name, attribute in rules.attributes.items() if attribute.type == "table"]
    return {str(p.attributes[name]) for p in players for name in names if name in p.attributes}


def cards(english: English, team: Team, real: Mapping[Player, str]) -> Section:
    ratings, charts = PrintedRatings(english), PrintedCharts(english)

    def card(player: Player, names: list[str]) -> PrintedBlock:
        held = [name for name in names if ratings.written(player, name) and name != "position"]
        figures = [name for name in held if not ratings.is_chart(name)]
        lines = (figures[n : n + _RATINGS_ACROSS] for n in range(0, len(figures), _RATINGS_ACROSS))
        sheets = [
            PrintedTable(
                [*map(ratings.heading, line)], [[ratings.written(player, n) for n in line]], "grid"
            )
            for line in lines
        ]
        tables = [english.rules.tables[str(player.attributes[n])] for n in held if n not in figures]
        own = [charts.chart(table) for table in tables]
        sheets += [row_sheet(chart, chances=False) for chart in own if chart.lines]
        position = player.written.get("position") or ("Pitcher" if player in team.pitchers else "")
        about = " · ".join(filter(None, (team.name, position)))
        remarks = [*(chart.how for chart in own), real.get(player, "")]
        return PrintedBlock(player.name, about, (), sheets, [*filter(None, remarks)])

    blocks = [card(player, names) for _, squad, names in ratings.squads(team) for player in squad]
    return Section(team.name, blocks, "cards")


def _stopped(text: str) -> str:
    return text and sentence(text)


def _scale(attribute: Attribute) -> str:
    if attribute.graded:
        return f"From lowest to highest: {', '.join(attribute.spelt)}."
    places = attribute.decimals
    return f"Against dice or a counter, multiply it by {10**places:,}." if places else ""
