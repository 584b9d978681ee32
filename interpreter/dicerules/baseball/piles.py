"""A deck in play. It has no order: a draw picks among the cards that are left."""

from dicerules.compiler.records import Array, Record, length


class Pile(Record):
    """It counts the cards that are gone, so a blank one is a full deck."""

    gone: int
    drawn: Array[int] = length("kinds_of_card")

    def take(self, kind: int, size: int) -> bool:
        """When its last card is taken, a deck is shuffled. It tells whether that has happened."""
        self.drawn[kind] += 1
        self.gone += 1
        if self.gone < size:
            return False
        self.clear()
        return True
