"""Records: named fields that are laid out, one after another, in a list of whole numbers.

    class Turn(Record):
        runs: int
        spot: Array[int] = length(4)

Compiled code reaches a field by its place. Other code gets a *view*: an instance of the class,
whose fields read and write the list.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from inspect import get_annotations
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar, get_args, get_origin

Item = TypeVar("Item")
AnyRecord = TypeVar("AnyRecord", bound="Record")

Size: TypeAlias = Any  # a number, or a formula where code is compiled before the sizes are known
Sizes: TypeAlias = Mapping[str, Size]


class Halted(Exception):
    """All that compiled code can raise. It leaves the reason in a record."""


class _Lengths(NamedTuple):
    lengths: tuple[int | str, ...]


def length(*lengths: int | str) -> Any:
    """The length of each array in a field, from the outside in. A word names one of the sizes that
    are given with the record."""
    return _Lengths(lengths)


GIVEN = object()


def given() -> Any:
    """A field that takes no room. What it stands for is given to the compiler, under its name."""
    return GIVEN


def wrapped(number: int) -> int:
    """What is left of a number in 64 bits, with a sign. Any sum that can overflow needs this."""
    return (number + 2**63) % 2**64 - 2**63


class Shape:
    """How a record or an array is laid out. A field or an item that is a number has no shape."""

    def __init__(self, kind: type[Record], sizes: Sizes) -> None:
        self.kind, self.sizes = kind, sizes
        self.size: Size = 0
        self.fields: dict[str, tuple[Size, Shape | None]] = {}
        self.length: Size = 0  # these two are for an array
        self.item: Shape | None = None


class _Field:
    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, record: Record | None, _: type) -> Any:
        if record is None:
            return self
        offset, shape = record._shape.fields[self._name]
        if shape is None:
            return record._cells[record._start + offset]
        return shape.kind(record._cells, record._start + offset, shape)

    def __set__(self, record: Record, value: int) -> None:
        offset, shape = record._shape.fields[self._name]
        if shape is not None:
            raise TypeError(f'"{self._name}" is no number. Use copy_from or fill.')
        record._cells[record._start + offset] = int(value)


class Record:
    """A field is an `int`, a `bool`, an `IntEnum` or another record. Views give plain numbers."""

    __slots__ = ("_cells", "_shape", "_start")
    _declared: tuple[tuple[str, Any, tuple[int | str, ...]], ...] = ()

    def __init__(self, cells: Any, start: int, shape: Shape) -> None:
        self._cells, self._start, self._shape = cells, start, shape

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, kind in get_annotations(cls).items():
            default = cls.__dict__.get(name, _Lengths(()))
            if default is not GIVEN:
                cls._declared += ((name, kind, default.lengths),)
                setattr(cls, name, _Field(name))

    def clear(self) -> None:
        """Every number in it becomes 0."""
        fill(self, [0] * self._shape.size)

    def copy_from(self, other: Self) -> None:
        fill(self, cells_of(other))

    def swap_with(self, other: Self) -> None:
        own = cells_of(self)
        self.copy_from(other)
        fill(other, own)


class Array(Record, Generic[Item]):
    """So many numbers or records. An index never counts from the end."""

    def __len__(self) -> int:
        return int(self._shape.length)

    def __getitem__(self, index: int) -> Item:
        item, start = self._shape.item, self._start_of(index)
        found: Any = item.kind(self._cells, start, item) if item else self._cells[start]
        return found  # type: ignore[no-any-return]

    def __setitem__(self, index: int, value: Item) -> None:
        if self._shape.item:
            raise TypeError("This item is no number. Use copy_from or fill.")
        self._cells[self._start_of(index)] = value

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))

    def _start_of(self, index: int) -> int:
        shape = self._shape
        if not 0 <= index < shape.length:
            raise IndexError(f"{index} is not a place in an array of {shape.length}")
        return self._start + index * (int(shape.item.size) if shape.item else 1)


class Shapes:
    """Records as they are laid out with these sizes."""

    def __init__(self, sizes: Sizes) -> None:
        self.sizes = sizes
        self._known: dict[tuple[Any, tuple[int | str, ...]], Shape] = {}

    def of(self, kind: Any, lengths: tuple[int | str, ...] = ()) -> Shape:
        if (kind, lengths) not in self._known:
            self._known[kind, lengths] = self._laid_out(kind, lengths)
        return self._known[kind, lengths]

    def view(self, kind: type[AnyRecord], cells: Any, start: int = 0) -> AnyRecord:
        return kind(cells, start, self.of(kind))

    def new(self, kind: type[AnyRecord]) -> AnyRecord:
        """In a list of its own, which `memory_of` gives."""
        return self.view(kind, [0] * self.of(kind).size)

    def places(self, kind: type[AnyRecord]) -> AnyRecord:
        """A view in which each number is its own place, for code that must be quick."""
        return self.view(kind, range(2**62))

    def _laid_out(self, kind: Any, lengths: tuple[int | str, ...]) -> Shape:
        shape, arguments = Shape(get_origin(kind) or kind, self.sizes), get_args(kind)
        if shape.kind is Array:
            if not lengths:
                raise TypeError(f'{kind} needs its length, as in "= length(4)".')
            first = lengths[0]
            shape.length = self.sizes[first] if isinstance(first, str) else first
            shape.item = self._part(arguments[0], lengths[1:])
            shape.size = shape.length * (shape.item.size if shape.item else 1)
        for name, field, own in shape.kind._declared:
            if arguments and getattr(field, "__parameters__", ()):
                field = field[arguments]
            part = self._part(field, own or lengths)
            if part and part.kind is Array and not own:
                lengths = lengths[1:]  # a container's own arrays take their lengths in turn
            shape.fields[name] = shape.size, part
            shape.size += part.size if part else 1
        return shape

    def _part(self, kind: Any, lengths: tuple[int | str, ...]) -> Shape | None:
        plain = get_origin(kind) or kind
        if isinstance(plain, type) and issubclass(plain, Record):
            return self.of(kind, lengths)
        if isinstance(plain, type) and issubclass(plain, int):
            return None
        raise TypeError(f"A record cannot hold {kind!r}, which is no number and no record.")


@lru_cache(maxsize=256)
def sized(**sizes: int) -> Shapes:
    """A size that is not given is 0."""
    return Shapes(defaultdict(int, sizes))


def memory_of(record: Record) -> Any:
    """The whole list that a view is of."""
    return record._cells


def sizes_of(record: Record) -> Sizes:
    return record._shape.sizes


def span(record: Record) -> slice:
    """Where it is in that list."""
    return slice(record._start, record._start + record._shape.size)


def bytes_of(record: Record) -> memoryview:
    """In a `Machine`. To change these is to change the record."""
    own: memoryview = record._cells[span(record)].cast("B")
    return own


def cells_of(record: Record) -> list[int]:
    return list(record._cells[span(record)])


def fill(record: Record, numbers: Sequence[int]) -> None:
    """Writes over its first numbers."""
    cells, start = record._cells, record._start
    if len(numbers) > record._shape.size:
        raise IndexError(f"{len(numbers)} numbers do not fit in {record._shape.size}")
    cells[start : start + len(numbers)] = array("q", numbers)
