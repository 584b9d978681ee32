"""Lays a league out as the lists of whole numbers that `loop` plays from."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from dicerules.engine.match import Ratings
from dicerules.language.tree import Role
from dicerules.program import slots as at
from dicerules.program.lowering import Program, program_of
from dicerules.rules.lineups import with_pitcher_batting
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player, Team
from dicerules.scoring import scorebook
from dicerules.season import loop, workload
from dicerules.season.lineups import LineupCard, LineupPlan
from dicerules.season.records import Workloads


class Park(NamedTuple):
    """The game as some of the teams play it at home."""

    program: Program
    state: list[int]
    data: list[int]
    orders: dict[int, int]  # those of the loop's that depend on the program


class Packed:
    """`x` is for the first day of a season. Its last game's row is spare, for the playoffs."""

    def __init__(self, plan: LineupPlan) -> None:
        self.plan, league = plan, plan.league
        self.workloads = Workloads(plan, spare=loop.AS_BATTING_PITCHER + 1)
        self.x = x = list(self.workloads.x)
        self._own = workload.CARRIED + len(self.workloads.lasting)
        # Everybody with a line in the book, by his number there.
        self.people = [(t, who) for t, own in enumerate(self.workloads.people) for who in own]
        self._room = 2 * max(len(one.team.players) for one in league.franchises) + 1
        self._rows: list[tuple[Player, int]] = []  # of ratings, each with its person
        self._row_of: dict[Hashable, int] = {}
        self._cards: dict[tuple[int, LineupCard], int] = {}
        self._posted: dict[tuple[int, int, int], Player] = {}
        for number, (team, who) in enumerate(self.people):
            x[self.workloads.people[team][who] + self._own + loop.HIS_NUMBER] = number
        for team in range(len(league.franchises)):
            self._pack_substitutes(team)
        self.orders = x[workload.ORDERS_AT] = self._added([0] * loop.ORDERS)
        games = [
            (game.day, *map(self.card, game.teams, cards), *[0] * (loop.GAME_ROW - loop.GAME_KEY))
            for game, cards in zip(league.schedule, plan.regular, strict=True)
        ]
        for team, manager in enumerate(plan.managers if league.playoffs else ()):
            for dh in {park.game.designated_hitter for park in league.playoff_parks}:
                for card in manager.playoff_cards(dh):
                    self.card(team, card)
        self.games = self._added([*(n for game in games for n in game), *[0] * loop.GAME_ROW])
        parks = self._parks([*league.parks, *league.playoff_parks])
        self.parks, self.playoff_parks = parks[: len(league.parks)], parks[len(league.parks) :]
        outcomes = max(len(park.program.outcomes) for park in parks)
        team_lines = Ratings.batting_line(len(self.people) + 1)
        self.appearances = team_lines + scorebook.OUTCOMES + outcomes
        self.book_size = self.appearances + 2 * len(self.people) * loop.APPEARANCE
        for order, value in (
            (loop.CALLED_UP, self._added([0] * self._room)),
            (loop.ON_HAND, self._added([0] * self._room)),
            (loop.LIST_ROOM, self._room),
            (loop.TEAM_LINES, team_lines),
            (loop.APPEARANCES, self.appearances),
        ):
            x[self.orders + order] = value

    @staticmethod
    def line(person: int, pitching: int) -> int:
        """Where it is in the book."""
        return (Ratings.pitching_line if pitching else Ratings.batting_line)(person + 1)

    def card(self, team: int, card: LineupCard) -> int:
        """Where it is in `x`."""
        if (known := self._cards.get((team, card))) is not None:
            return known
        franchise, people = self.plan.league.franchises[team], self.workloads.people[team]
        batters, staff = franchise.batters, franchise.team.pitchers
        lineup = tuple(self._at_post(team, *one) for one in card.lineup)
        fielded = self._fielded(
            team, lineup, [staff[one] for one in card.starter], card.pitchers_bat
        )
        squads = [
            self._added([len(places), *(people[squad[place].id] for place in places)])
            for squad, places in ((batters, card.bench), (staff, card.bullpen))
        ]
        starter = fielded.pitchers[:1]
        bats = fielded.lineup.index(starter[0]) + 1 if set(starter) & {*fielded.lineup} else 0
        numbers = [people[""], card.paced, *squads, len(fielded.lineup), card.pitchers_bat, bats]
        for player in (*(starter or [None]), *(fielded.bench or [None]), *fielded.lineup):
            numbers += (people[player.id], self._row(team, player)) if player else (0, 0)
        return self._cards.setdefault((team, card), self._added(numbers))

    def _added(self, numbers: Sequence[int]) -> int:
        self.x += numbers
        return len(self.x) - len(numbers)

    def _at_post(self, team: int, batter: int, post: int) -> Player:
        if (team, batter, post) not in self._posted:
            batters = self.plan.league.franchises[team].batters
            position = batters[post].written.get("position", "")
            self._posted[team, batter, post] = batters[batter].playing(position)
        return self._posted[team, batter, post]

    def _fielded(
        self, team: int, lineup: Sequence[Player], pitchers: Sequence[Player], pitchers_bat: bool
    ) -> Team:
        """These players as they take the field."""
        franchise = self.plan.league.franchises[team]
        twins = {pitcher.id for pitcher in pitchers} - {batter.id for batter in lineup}
        bench = [one for one in franchise.batters if one.id in twins] if pitchers_bat else []
        chosen = Team(franchise.name, franchise.team.at, (*lineup,), (*pitchers,), (*bench,))
        attributes = self.plan.league.game.rules.attributes
        return with_pitcher_batting(chosen, attributes) if pitchers_bat else chosen

    def _pack_substitutes(self, team: int) -> None:
        franchise, people = self.plan.league.franchises[team], self.workloads.people[team]
        staff = franchise.team.pitchers
        # Behind a starter who is nobody, each pitcher comes out as he would from the bullpen.
        nobody = Player("", franchise.team.at)
        batting = self._fielded(team, (), [nobody, *staff], pitchers_bat=True).pitchers[1:]
        for place, squad in enumerate((franchise.batters, staff, batting), loop.AS_BATTER):
            for player in squad:
                self.x[people[player.id] + self._own + place] = self._row(team, player)

    def _row(self, team: int, player: Player) -> int:
        """The rows that a match's own players are copied to come first."""
        if (row := self._row_of.get(player)) is None:
            looks = (team, player.id, frozenset(player.attributes.items()))
            if (row := self._row_of.get(looks)) is None:
                row = self._row_of[looks] = self._row_of[player] = self._room + len(self._rows)
                person = self.workloads.people[team][player.id]
                self._rows.append((player, self.x[person + self._own + loop.HIS_NUMBER]))
        return row

    def _parks(self, parks: Sequence[Rules]) -> list[Park]:
        """Whether pitchers bat is in the lineup cards, and not in the program."""

        def kind(rules: Rules) -> Hashable:
            game = rules.game
            return game.innings, game.outs, game.walk_off, game.max_runs, *rules.options.values()

        # Only a program in which pitchers may bat looks out for a rating that one lacks.
        strictest = {kind(r): r for r in sorted(parks, key=lambda r: not r.game.designated_hitter)}
        made = {alike: self._park(rules) for alike, rules in strictest.items()}
        return [made[kind(rules)] for rules in parks]

    def _park(self, rules: Rules) -> Park:
        program = program_of(rules)
        layout, spare = program.layout, [self._rows[0][0]] * (self._room - 1)
        data = Ratings(rules, program, [*spare, *(player for player, _ in self._rows)]).data
        positions = [0] * self._room
        for row, (player, person) in enumerate(self._rows, self._room):
            first = len(layout.constants) + row * layout.row
            data[first + at.BATTING_LINE] = self.line(person, 0)
            data[first + at.PITCHING_LINE] = self.line(person, 1)
            positions.append(layout.words.number(str(player.attributes.get("position", ""))))
        slots = [
            slot.index if (slot := layout.counters.get((name, whose))) else 0
            for name in self.workloads.lasting
            for whose in (None, Role.OFFENSE, Role.DEFENSE)
        ]
        state, orders = layout.blank(self._room), {}
        for order, numbers in (
            (loop.BLANK_STATE, state),
            (loop.POSITIONS, positions),
            (loop.COUNTER_SLOTS, slots),
            (loop.SQUAD_LISTS, [0] * 4 * self._room),
        ):
            orders[order] = len(data)
            data += numbers
        return Park(program, state, data, orders)
