"""A list that knows the place of each of its items."""

from typing import Generic, TypeVar

Item = TypeVar("Item")


class Numbered(list[Item], Generic[Item]):
    def __init__(self, *first: Item) -> None:
        super().__init__(first)
        self._numbers = {item: number for number, item in enumerate(first)}

    def number(self, item: Item) -> int:
        """An item that is new is added."""
        if self._numbers.setdefault(item, len(self)) == len(self):
            self.append(item)
        return self._numbers[item]
