"""Two teams as data for a program: their cards, and the state in which they begin."""

from __future__ import annotations

from functools import lru_cache

from dicerules.baseball.clubs import join_bench, join_bullpen, join_order, start_on_the_mound
from dicerules.baseball.scorebook import Scorebook
from dicerules.baseball.state import BATTER, Club, GameState
from dicerules.baseball.teams import Teams
from dicerules.compiler.records import cells_of, memory_of, sized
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
        self.data = sized(**self.sizes).new(Teams)
        self.cards.write_lists(self.data)
        for number, card in enumerate(self.data.cards):
            self.cards.write(card, number)
            card.line = number
        self._opening = self.layout.view(self.layout.blank(len(self.players)))
        for side, club in enumerate((self._opening.offense, self._opening.defense)):
            self._turn_out(self._opening, club, side)

    def new_book(self) -> Scorebook:
        return sized(**self.sizes).new(Scorebook)

    def player(self, number: int) -> Player | None:
        return self.players[number - 1] if number else None

    def opening(self, side: int = 0) -> GameState:
        """The state before the first pitch, but for its phase, if `side` were to bat first."""
        game = self.layout.view(cells_of(self._opening))
        if side:
            game.offense.swap_with(game.defense)
        game.board.inning, game.board.side = 1, side
        game.standing[BATTER] = game.offense.leadoff
        self._carry_in(game, side, Role.OFFENSE)
        self._carry_in(game, 1 - side, Role.DEFENSE)
        return game

    def _turn_out(self, game: GameState, club: Club, side: int) -> None:
        team, numbers = self.teams[side], self.numbers[side]
        for player in team.lineup:
            position = self.layout.words.number(str(player.attributes.get("position", "")))
            join_order(game, club, numbers[player], position)
        if team.pitchers:
            start_on_the_mound(club, numbers[team.pitchers[0]])
        for player in team.pitchers[1:]:
            join_bullpen(game, self.data, club, side, numbers[player])
        for player in team.bench:
            join_bench(game, self.data, club, side, numbers[player])

    def _carry_in(self, game: GameState, side: int, role: Role) -> None:
        team, numbers = self.teams[side], self.numbers[side]
        for (name, who), value in team.carried.items():
            if slot := self.layout.counters.get((name, None if who else role)):
                own = [number for player, number in numbers.items() if player.id == who]
                for number in own if who else (0,):
                    memory_of(game)[self.layout.place(slot, number)] = value


@lru_cache(maxsize=128)
def match_of(rules: Rules) -> Match:
    return Match(rules)
