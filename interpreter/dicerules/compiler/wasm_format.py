"""The binary format of WebAssembly 2.0, as far as it is needed (webassembly.github.io/spec)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

PAGE = 65_536  # bytes

I32, I64, NOTHING = b"\x7f", b"\x7e", b"\x40"  # types

UNREACHABLE, BLOCK, LOOP, IF, ELSE, END = b"\x00", b"\x02", b"\x03", b"\x04", b"\x05", b"\x0b"
BR, BR_IF, BR_TABLE, CALL, DROP, SELECT = b"\x0c", b"\x0d", b"\x0e", b"\x10", b"\x1a", b"\x1b"
LOCAL_GET, LOCAL_SET = b"\x20", b"\x21"
LOAD, STORE = b"\x29\x03", b"\x37\x03"  # each is followed by an offset
STORE_PAIR, ZERO_PAIR = b"\xfd\x0b\x03", b"\xfd\x0c" + bytes(16)
MEMORY_COPY, MEMORY_FILL = b"\xfc\x0a\x00\x00", b"\xfc\x0b\x00"
I32_CONST, I32_EQZ, I32_AND, I32_OR = b"\x41", b"\x45", b"\x71", b"\x72"
I32_ADD, I32_SHL = b"\x6a", b"\x74"
I64_CONST, I64_DIV, I64_LESS_UNSIGNED = b"\x42", b"\x7f", b"\x54"
TO_I32, TO_I64 = b"\xa7", b"\xad"

OPERATORS = {
    "==": b"\x51", "!=": b"\x52", "<": b"\x53", ">": b"\x55", "<=": b"\x57", ">=": b"\x59",
    "+": b"\x7c", "-": b"\x7d", "*": b"\x7e",
    "&": b"\x83", "|": b"\x84", "^": b"\x85", "<<": b"\x86", ">>": b"\x87",
}  # fmt: skip


class Code(NamedTuple):
    """A function. All its parameters and variables are of 64 bits, and so is what it gives."""

    parameters: int
    variables: int
    instructions: bytes


@lru_cache(maxsize=4096)
def unsigned(number: int) -> bytes:
    if number < 128:
        return bytes([number])
    return bytes([number & 127 | 128]) + unsigned(number >> 7)


@lru_cache(maxsize=4096)
def signed(number: int) -> bytes:
    if -64 <= number < 64:
        return bytes([number & 127])
    return bytes([number & 127 | 128]) + signed(number >> 7)


def vector(items: Sequence[bytes]) -> bytes:
    return unsigned(len(items)) + b"".join(items)


def module(functions: Sequence[Code], exports: Mapping[str, int], pages: int) -> bytes:
    """It exports its memory, which cannot grow, as "memory"."""
    counts = range(max(function.parameters for function in functions) + 1)
    named = [_sized(name.encode()) + b"\x00" + unsigned(n) for name, n in exports.items()]
    sections = {
        1: [b"\x60" + vector([I64] * count) + vector([I64]) for count in counts],
        3: [unsigned(function.parameters) for function in functions],
        5: [b"\x01" + unsigned(pages) * 2],
        7: [*named, _sized(b"memory") + b"\x02\x00"],
        10: [
            _sized(vector([unsigned(one.variables) + I64]) + one.instructions + END)
            for one in functions
        ],
    }
    parts = (bytes([number]) + _sized(vector(items)) for number, items in sections.items())
    return b"\0asm\x01\0\0\0" + b"".join(parts)


def _sized(data: bytes) -> bytes:
    return unsigned(len(data)) + data
