"""Keeps up with a game's story, so that the cost of a throw does not grow with its length."""

from __future__ import annotations

from collections.abc import Iterable

from dicerules.engine.events import Played, Rolled
from dicerules.play.game import Game, history, in_the_open
from dicerules.render.game.story import Narrator, Paragraph, Phrase, PlayText


class PageCommentary:
    def __init__(self, game: Game) -> None:
        self.game = game = in_the_open(game)
        self.story: list[Paragraph] = []
        self.rolls: list[Rolled] = []  # the last throw, and the lookups since
        self.said: list[Phrase] = []  # these two are the news of the last move
        self.plays: list[tuple[int, Played]] = []  # each with the side that batted
        self._narrator = Narrator(game.rules)
        self._tell(history(game))

    def pending(self) -> list[PlayText]:
        return self._narrator.pending()

    def turn_to(self, later: Game) -> None:
        self.said, self.plays, later = [], [], in_the_open(later)
        self._tell(history(later, since=self.game))
        self.game = later

    def _tell(self, moments: Iterable[Game]) -> None:
        for moment in moments:
            if isinstance(moment.answer, tuple):
                self.rolls, self.said, self.plays = [], [], []
            known = sum(len(play_text.phrases) for play_text in self.pending())
            told: list[Paragraph] = []
            for event in moment.new_events:
                told += self._narrator.tell([event])
                if isinstance(event, Rolled):
                    self.rolls.append(event)
                elif isinstance(event, Played):
                    self.plays.append((self._narrator.side, event))
            self.story += told
            play_texts = (one for one in (*told, *self.pending()) if isinstance(one, PlayText))
            self.said += [phrase for play_text in play_texts for phrase in play_text.phrases][
                known:
            ]
