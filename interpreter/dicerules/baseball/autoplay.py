"""The host of a game that is run. It throws its own dice, and takes each default choice."""

from dicerules import limits
from dicerules.baseball.dice import DiceCup, card, combined, face
from dicerules.baseball.game_sheet import GameSheet
from dicerules.baseball.scorebook import Scorebook
from dicerules.baseball.state import GameState
from dicerules.baseball.teams import DiceStep, Teams
from dicerules.compiler.containers import List
from dicerules.compiler.records import Record, given, length


class Autoplay(Record):
    teams: Teams = given()
    book: Scorebook = given()
    sheet: GameSheet = given()

    cup: DiceCup
    defense_throws: bool  # it is kept up only where each side has a deck of its own
    answers: int  # the throws and choices so far
    labels: List[int] = length(limits.UNFINISHED_EFFECTS)
    numbers: List[int] = length("steps")  # of a player's dice, as they are worked out

    def begin(self, key: int) -> None:
        """The key settles all of the game's dice."""
        self.cup.state = key
        self.answers = 0
        self.labels.truncate(0)

    def draw(self, sides: int) -> int:
        return self.cup.draw(sides)

    def spin(self, die: int) -> int:
        return self.cup.spin(self.teams.weights, die)

    def deal(self, game: GameState, deck: int) -> int:
        teams = self.teams
        pile = game.piles[teams.piles[deck][self.defense_throws]]
        kind = self.cup.pick(teams, deck, pile)
        pile.take(kind, teams.decks.length_of(deck))
        return kind

    def throw(self, game: GameState, formula: int) -> int:
        teams, numbers = self.teams, self.numbers
        for index in range(teams.operations.length_of(formula)):
            step, number = (
                teams.operations.item(formula, index),
                teams.operands.item(formula, index),
            )
            if step == DiceStep.PLAIN_DIE:
                number = self.draw(number) + 1
            elif step == DiceStep.DIE:
                number = face(game, self, number)
            elif step == DiceStep.CARD:
                number = card(game, self, number)
            elif step != DiceStep.NUMBER:
                right = numbers.pop()
                number = combined(game, step, numbers.pop(), right)
            numbers.append(number)
        return numbers.pop()

    def push(self, label: int) -> bool:
        if len(self.labels) == limits.UNFINISHED_EFFECTS:
            return False
        self.labels.append(label)
        return True

    def pop(self) -> int:
        return self.labels.pop() if self.labels else 0

    def count_choice(self) -> None:
        self.answers += 1

    def count_throw(self, game: GameState) -> None:
        self.answers += 1
        self.book.teams[game.board.side].throws += 1

    def count_outcome(self, game: GameState, outcome: int) -> None:
        self.book.teams[game.board.side].outcomes[outcome] += 1

    def substituted(self, defends: bool, leaving: int, entering: int) -> None:
        pass

    def relieved(self, leaving: int, entering: int, bats_for: int) -> None:
        pass

    def stationed(self, defends: bool, player: int, position: int) -> None:
        pass

    def placed(self, player: int, base: int) -> None:
        pass
