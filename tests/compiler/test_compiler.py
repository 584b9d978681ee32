"""The compiler, against Python itself: one source on views, as fast Python and as native code."""

from enum import IntEnum
from functools import partial
from random import Random

import pytest

from dicerules.compiler.containers import Bits, List, ShortList
from dicerules.compiler.native import Machine, NativeModule
from dicerules.compiler.records import (
    Array,
    Halted,
    Record,
    cells_of,
    fill,
    length,
    memory_of,
    sized,
    wrapped,
)
from dicerules.compiler.source import SubsetError
from dicerules.compiler.to_python import PythonModule
from dicerules.compiler.unit import Unit

SIZES = {"pairs": 5}
PRIMES = (2, 3, 5, 7, 11, 13, 17)


class Colour(IntEnum):
    RED = 0
    GREEN = 1
    BLUE = 2


WARM = frozenset((Colour.RED,))


class Pair(Record):
    left: int
    right: int

    @property
    def total(self) -> int:
        return self.left + self.right


class Bench(Record):
    given: Array[int] = length(4)
    found: List[int] = length(60)
    pairs: Array[Pair] = length("pairs")
    stack: List[Pair] = length("pairs")
    bits: Bits
    short: ShortList[int]


def arithmetic(bench: Bench) -> None:
    a, b, found = bench.given[0], bench.given[1] or 7, bench.found
    found.append(a // b)
    found.append(a % b)
    found.append(a // 8 + a % 8)
    found.append(a // -3 + a % -3)
    found.append(abs(a) - min(a, b, 3) + max(a, b))
    found.append(a >> 2 ^ ~b & a << 3 | -b)
    found.append(wrapped(a * 0x7E3779B97F4A7C15))
    found.append(int(a < b <= 20) + 2 * (not a) + 4 * bool(a & 1))
    found.append(a and b)
    found.append(PRIMES[a % 7] if a in (1, 2, 3) or b not in PRIMES else -1)
    found.append(Colour(a % 3) in WARM)


def counted(bench: Bench, number: int) -> int:
    bench.found.append(number)
    return number


def order_of_effects(bench: Bench) -> None:
    a, b = bench.given[0] % 3, bench.given[1] % 3
    if counted(bench, a) and counted(bench, b + 10) or counted(bench, 20):  # noqa: RUF021
        counted(bench, 30)
    bench.pairs[counted(bench, a)].left = counted(bench, b)
    bench.pairs[counted(bench, b)].right += counted(bench, 40)
    a, b = b, a
    bench.found.append(counted(bench, a) if b else counted(bench, 50))


def newest(bench: Bench, left: int) -> Pair:
    pair = bench.stack.grow()
    pair.left = left
    pair.right = 1
    return pair


def records(bench: Bench) -> None:
    for place, pair in enumerate(bench.pairs):
        pair.left = bench.given[place % 4]
        pair.right = place
    one = bench.pairs[0] if bench.given[0] > 0 else bench.pairs[bench.given[1] % 5]
    one.swap_with(bench.pairs[3])
    bench.pairs[4].copy_from(one)
    bench.pairs[bench.given[2] % 5].clear()
    newest(bench, 5)  # for its effect alone
    newest(bench, one.total).right += 2
    for pair in reversed(bench.stack):
        bench.found.append(pair.total)


def loops(bench: Bench) -> None:
    total = 0
    for number in range(bench.given[0] % 9, -3, -2):
        if number == 3:
            continue
        for step in range(3):
            total += number * step
        if total > 30:
            break
    while total > 0:
        total -= 7
        match total % 5:
            case 0 | 3:
                bench.found.append(total)
            case Colour.GREEN:
                continue
            case _:
                total -= 1
    bench.found.append(total)


def containers(bench: Bench) -> None:
    for number in bench.given:
        bench.bits.add(number % 63)
        if number % 5 in bench.short:
            bench.short.remove(number % 5)
        bench.short.append(number % 5)
    bench.bits.discard(bench.given[0] % 63)
    for item in bench.short:
        bench.found.append(item + 100 * (item in bench.bits))
    bench.found.append(bench.short.last + len(bench.short))


def halting(bench: Bench) -> None:
    bench.found.append(1)
    if bench.given[0] > 0:
        raise Halted
    bench.found.append(2)


ENTRIES = (arithmetic, order_of_effects, records, loops, containers, halting)


@pytest.fixture(scope="module")
def compiled():
    native = NativeModule(Unit(sized(**SIZES), {}, native=True), ENTRIES)
    return PythonModule(ENTRIES, {}).instance(SIZES), native


def outcome(bench, given, run):
    fill(bench.given, given)
    try:
        run()
    except Halted:
        return "halted", cells_of(bench)
    return "done", cells_of(bench)


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.__name__)
def test_all_three_ways_give_the_same(entry, compiled):
    (fast, native), random = compiled, Random(1)
    for _ in range(150):
        given = [random.randint(-most, most) for most in random.choices((3, 30, 10**9), k=4)]
        viewed, listed, machine = (
            sized(**SIZES).new(Bench),
            sized(**SIZES).new(Bench),
            Machine(native),
        )
        expected = outcome(viewed, given, partial(entry, viewed))
        assert outcome(listed, given, partial(fast[entry], memory_of(listed))) == expected
        assert outcome(machine[Bench], given, partial(machine.run, entry)) == expected
        assert len(viewed.found) > 0


def test_a_view_checks_its_indexes():
    bench = sized(**SIZES).new(Bench)
    for index in (-1, 5):
        with pytest.raises(IndexError):
            bench.pairs[index]


def with_a_list(bench: Bench) -> None:
    bench.found.append(len([1, 2]))


def with_a_fraction(bench: Bench) -> None:
    bench.found.append(bench.given[0] / 2)


def with_a_slip(bench: Bench) -> None:
    bench.fuond.append(1)


def with_recursion(bench: Bench) -> None:
    with_recursion(bench)


def with_two_kinds(bench: Bench) -> None:
    thing = bench.pairs[0]
    thing = bench.bits
    thing.clear()


@pytest.mark.parametrize(
    ("function", "said", "line"),
    [
        (with_a_list, "cannot be compiled", "len([1, 2])"),
        (with_a_fraction, "cannot be compiled", "/ 2"),
        (with_a_slip, 'this has no "fuond"', "bench.fuond"),
        (with_recursion, "calls itself", "def with_recursion"),
        (with_two_kinds, "two kinds", "thing = bench.bits"),
    ],
)
def test_what_is_outside_the_subset_is_an_error_with_its_line(function, said, line):
    with pytest.raises(SubsetError, match=said) as raised:
        PythonModule([function], {})
    assert (raised.value.filename, line in raised.value.text) == (__file__, True)
