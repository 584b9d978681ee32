"""Compiles functions to WebAssembly, and runs them."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Callable, Iterable
from typing import Any

from dicerules.compiler.records import AnyRecord
from dicerules.compiler.to_wasm import binary_of
from dicerules.compiler.unit import Unit


class NativeModule:
    """The entries take only records. Any number of threads may each have a `Machine` of it."""

    def __init__(self, unit: Unit, entries: Iterable[Callable[..., Any]]) -> None:
        if sys.platform == "emscripten":
            from dicerules.compiler.browser_host import load
        else:
            from dicerules.compiler.wasm_host import load  # which takes a while to import

        for entry in entries:
            unit.enter(entry)
        self.shapes = unit.shapes
        self.starts = {kind: root.place.offset for kind, root in unit.roots.items()}
        self.tables = unit.tables
        self.names = {entry: function.name for entry, function in unit.entries.items()}
        self.instantiate = load(binary_of(unit))


class Machine:
    """A memory of its own, which begins as zeros, and the code to run on it."""

    def __init__(self, module: NativeModule) -> None:
        self._module = module
        memory, self._call = module.instantiate()
        self.cells = memory.cast("B").cast("q")
        for items, place in module.tables.items():
            self.cells[place.offset : place.offset + len(items)] = array("q", items)

    def __getitem__(self, kind: type[AnyRecord]) -> AnyRecord:
        """A view of the root of this class."""
        return self._module.shapes.view(kind, self.cells, self._module.starts[kind])

    def run(self, entry: Callable[..., Any]) -> None:
        """Other threads go on meanwhile. Raises `Halted` if the code does."""
        self._call(self._module.names[entry])
