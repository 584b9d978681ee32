"""Compiles a small part of Python, in which `baseball` is written. It knows no baseball itself.

The part has whole numbers that fit in 64 bits, and `records` that never change size. One pass
(`unit`, `statements`, `expressions`) turns named fields into places in memory, and gives the plain
operations of `ir`. From those, `to_python` writes fast Python over lists, and `to_wasm` writes
WebAssembly, which `native` runs. Whatever is outside the part is an error that names its line.

What may be written:

- Functions and methods, with no recursion. They take and give numbers and records.
- `if`, `while`, `for`, `break`, `continue`, `return`, `raise Halted`, and assignments.
- `for` over a `range`, a container or a constant tuple, perhaps `reversed` or with `enumerate`.
- Arithmetic, comparisons, `and`, `or`, `not`, `in`, and `a if test else b`.
- `min`, `max`, `abs`, `len`, `int`, `bool`, and `wrapped`.
- The constants of any module: numbers, members of an `IntEnum`, and tuples or sets of those.

Nothing checks an index once it is compiled. The same code, run as it stands on views, does check.
"""
