"""What the rules ask of whoever plays the game.

A game that is stepped through has `engine.watcher.Watcher`, which has its dice from outside and
makes events. One that is run has `autoplay.Autoplay`, which throws its own and tells nobody.
"""

from typing import Protocol

from dicerules.baseball.state import GameState


class Audience(Protocol):
    """It is told of each change of players."""

    def substituted(self, defends: bool, leaving: int, entering: int) -> None: ...

    def relieved(self, leaving: int, entering: int, bats_for: int) -> None: ...

    def stationed(self, defends: bool, player: int, position: int) -> None: ...

    def placed(self, player: int, base: int) -> None: ...


class Host(Audience, Protocol):
    def draw(self, sides: int) -> int:
        """The place of a face, from 0, on a die whose faces are all as likely."""

    def spin(self, die: int) -> int:
        """Likewise for one of the dice in `Teams`."""

    def deal(self, game: GameState, deck: int) -> int:
        """Likewise for one that is a deck."""

    def throw(self, game: GameState, formula: int) -> int:
        """The total of dice that are a player's rating."""

    def push(self, label: int) -> bool:
        """Keeps a label to go on from later. It tells whether there was room."""

    def pop(self) -> int:
        """The last label that was kept, or 0."""
