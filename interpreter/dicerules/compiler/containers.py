"""Sets and lists for compiled code. They are records, and are compiled like any other."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import Generic, TypeVar

from dicerules.compiler.records import Array, Record, fill, memory_of, span

Item = TypeVar("Item")
Small = TypeVar("Small", bound=int)


class Bits(Record):
    """A set of numbers from 0 to 62."""

    word: int

    def __bool__(self) -> bool:
        return self.word != 0

    def __contains__(self, number: int) -> bool:
        return self.word >> number & 1 != 0

    def is_only(self, number: int) -> bool:
        return self.word == 1 << number

    def add(self, number: int) -> None:
        self.word |= 1 << number

    def add_if(self, number: int, condition: bool) -> None:
        """Quicker than an `if` where the processor cannot guess the condition."""
        self.word |= condition << number

    def discard(self, number: int) -> None:
        self.word &= ~(1 << number)


class List(Record, Generic[Item]):
    """It has room for the `length` of its field, and for no more."""

    count: int
    items: Array[Item]

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> Item:
        return self.items[index]

    def __setitem__(self, index: int, value: Item) -> None:
        self.items[index] = value

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(self.count))

    def append(self, value: Item) -> None:
        """For a list of numbers."""
        self.items[self.count] = value
        self.count += 1

    def grow(self) -> Item:
        """For a list of records. It gives the new last one, which may hold anything."""
        self.count += 1
        return self.items[self.count - 1]

    def pop(self) -> Item:
        self.count -= 1
        return self.items[self.count]

    def as_a_list(self) -> list[int]:
        """For a view of a list of numbers."""
        return list(memory_of(self)[span(self.items)][: self.count])

    def truncate(self, count: int) -> None:
        self.count = count


_BITS, _ROOM = 5, 12
_ONE_ITEM = (1 << _BITS) - 1


class ShortList(Record, Generic[Small]):
    """The last 12 numbers that were added, each from 0 to 30. It takes the room of one number,
    which matters in a record of which very many copies are kept."""

    word: int

    def __bool__(self) -> bool:
        return self.word != 0

    def __len__(self) -> int:
        count = 0
        while self.word >> _BITS * count:
            count += 1
        return count

    def __getitem__(self, index: int) -> Small:
        return self._from_the_end(len(self) - 1 - index)

    def __iter__(self) -> Iterator[Small]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, number: Small) -> bool:
        rest = self.word
        while rest and rest & _ONE_ITEM != number + 1:
            rest >>= _BITS
        return rest != 0

    @property
    def last(self) -> Small:
        """0 if there is none."""
        return max(self._from_the_end(0), 0)  # type: ignore[return-value]

    def append(self, number: Small) -> None:
        self.word = (self.word & (1 << _BITS * (_ROOM - 1)) - 1) << _BITS | number + 1

    def remove(self, number: Small) -> None:
        """It must be there."""
        later = 0
        while self._from_the_end(later) != number:
            later += 1
        shift = _BITS * later
        self.word = self.word >> shift + _BITS << shift | self.word & (1 << shift) - 1

    def _from_the_end(self, back: int) -> Small:
        return (self.word >> _BITS * back & _ONE_ITEM) - 1  # type: ignore[return-value]


class Lists(Record):
    """Lists of numbers that never change, each of its own length. The field's two lengths are one
    more than there are lists, and the count of all their items."""

    starts: Array[int]
    items: Array[int]

    def length_of(self, number: int) -> int:
        return self.starts[number + 1] - self.starts[number]

    def item(self, number: int, index: int) -> int:
        return self.items[self.starts[number] + index]

    def set_to(self, lists: Sequence[Sequence[int]]) -> None:
        """For a view."""
        fill(self.starts, [0, *accumulate(map(len, lists))])
        fill(self.items, [*chain.from_iterable(lists)])
