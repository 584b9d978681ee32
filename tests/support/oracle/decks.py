"""Decks, as lists of the cards that are left."""

from dicerules import events
from dicerules.language import tree
from dicerules.language.decks import Deck


class Decks:
    def __init__(self, game):
        self.game, self.piles = game, {}

    def left(self, deck, by):
        return self.piles.setdefault(self._key(deck, by), _full(deck))

    def take(self, dice, faces, by):
        for deck, face in zip(dice, faces, strict=True):
            if isinstance(deck, Deck):
                self.left(deck, by).remove(face)
                if not self.left(deck, by):
                    self._gather(deck, [by], ran_out=True)

    def shuffle(self, statement):
        deck = statement.deck
        drawing = {
            table.by
            for table in self.game.rules.tables.values()
            for part in table.parts
            for node in tree.walk(part.dice)
            if isinstance(node, tree.Constant) and node.value is deck
        }
        self._gather(deck, [statement.side] if statement.side else drawing, ran_out=False)

    def _gather(self, deck, sides, ran_out):
        for by in sides:
            self.piles[self._key(deck, by)] = _full(deck)
        whose = next(iter(sides)) if deck.per_team and len(sides) == 1 else None
        self.game.say(events.Shuffled(deck.name, whose, ran_out))

    def _key(self, deck, by):
        return deck, deck.per_team and self.game.board.side ^ (by == "defense")


def _full(deck):
    return [face for face, n in zip(deck.faces, deck.weights, strict=True) for _ in range(n)]
