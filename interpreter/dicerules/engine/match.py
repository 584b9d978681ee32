"""Two teams as data for a program: their cards, and the state in which they begin."""

from __future__ import annotations

from functools import cached_property, lru_cache

from dicerules.baseball.scorebook import Scorebook
from dicerules.baseball.state import BATTER, Club, GameState, Status
from dicerules.baseball.teams import Teams, bench_list, bullpen_list
from dicerules.compiler.records import fill, memory_of, sized
from dicerules.engine.cards import Cards
from dicerules.language.tree import Role
from dicerules.program.lowering import program_of
from dicerules.rules.lineups import with_pitcher_batting
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player


class Match:
    """`teams` are as they take the field, which differs from the rules' where pitchers bat.

    Players are numbered from 1, and a player's lines in a scorebook have his number.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.program = program_of(rules)
        self.layout = self.program.layout
        batting = not rules.game.designated_hitter
        self.teams = tuple(
            with_pitcher_batting(t, rules.attributes) if batting else t for t in rules.sides
        )
        self.players: list[Player] = []  # each is one less than his number
        self.numbers: tuple[dict[Player, int], ...] = ({}, {})  # for each side
        for numbers, team in zip(self.numbers, self.teams, strict=True):
            for player in dict.fromkeys(team.players):
                self.players.append(player)
                numbers[player] = len(self.players)
        self.cards = Cards(rules, self.layout, self.players)
        count, outcomes = len(self.players) + 1, len(self.program.outcomes)
        self.sizes = self.cards.sizes | {"players": count, "lines": count, "outcomes": outcomes}

    @cached_property
    def data(self) -> Teams:
        teams = sized(**self.sizes).new(Teams)
        self.cards.write_lists(teams)
        for number, (card, ratings) in enumerate(zip(teams.cards, self.cards.ratings, strict=True)):
            card.line = number
            fill(card.ratings, ratings)
        for side, (team, numbers) in enumerate(zip(self.teams, self.numbers, strict=True)):
            for player in team.bench:
                teams.squads[bench_list(side)].append(numbers[player])
            for player in team.pitchers[1:]:
                teams.squads[bullpen_list(side)].append(numbers[player])
        return teams

    def new_book(self) -> Scorebook:
        return sized(**self.sizes).new(Scorebook)

    def player(self, number: int) -> Player | None:
        return self.players[number - 1] if number else None

    def opening(self, side: int = 0) -> GameState:
        """The state before the first pitch, but for its phase, if `side` were to bat first."""
        game = self.layout.view(self.layout.blank(len(self.players)))
        game.board.inning, game.board.side = 1, side
        self._turn_out(game, game.offense, side, Role.OFFENSE)
        self._turn_out(game, game.defense, 1 - side, Role.DEFENSE)
        game.standing[BATTER] = game.offense.leadoff
        return game

    def _turn_out(self, game: GameState, club: Club, side: int, role: Role) -> None:
        team, numbers, players = self.teams[side], self.numbers[side], game.players
        club.leadoff = club.up = numbers[team.lineup[0]]
        club.batters = len(team.lineup)
        club.end_of_order = club.leadoff + club.batters
        club.pitcher = numbers[team.pitchers[0]] if team.pitchers else 0
        club.pitcher_bats = bool(team.pitchers) and team.pitchers[0] in team.lineup
        club.bench, club.bullpen = len(team.bench), len(team.pitchers[1:])
        club.bench_list = bench_list(side) if club.bench else 0
        club.bullpen_list = bullpen_list(side) if club.bullpen else 0
        for player in team.lineup:
            place = players[numbers[player]]
            place.holder = numbers[player]
            place.position = self.layout.words.number(str(player.attributes.get("position", "")))
        for player in team.bench:
            players[numbers[player]].status.add(Status.ON_BENCH)
        for player in team.pitchers[1:]:
            players[numbers[player]].status.add(Status.IN_BULLPEN)
        for (name, who), value in team.carried.items():
            if slot := self.layout.counters.get((name, None if who else role)):
                own = [number for player, number in numbers.items() if player.id == who]
                for number in own if who else (0,):
                    memory_of(game)[self.layout.place(slot, number)] = value


@lru_cache(maxsize=128)
def match_of(rules: Rules) -> Match:
    return Match(rules)
