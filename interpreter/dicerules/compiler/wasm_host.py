"""All that has to do with wasmtime, which turns WebAssembly into this processor's own code."""

from __future__ import annotations

import atexit
import sys
import weakref
from collections.abc import Callable
from functools import cache, partial
from typing import TypeAlias

import wasmtime

from dicerules.compiler.records import Halted

Instance: TypeAlias = tuple[memoryview, Callable[[str], None]]  # its memory, and a way to call it


def load(binary: bytes) -> Callable[[], Instance]:
    """It gives a function that makes instances."""
    module = wasmtime.Module(engine := _engine(), binary)
    instantiate = partial(_instance, engine, module)
    weakref.finalize(instantiate, module.close)  # also at exit, while wasmtime is still whole
    return instantiate


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # its threads would be missed in a process that forks
    if _addresses_are_limited():
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 2**16
    engine = wasmtime.Engine(config)
    atexit.register(engine.close)
    return engine


def _addresses_are_limited() -> bool:
    """As by `ulimit -v`. Each instance would otherwise reserve 4 GB of addresses, which costs no
    memory, and spares a check on every use of it."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _instance(engine: wasmtime.Engine, module: wasmtime.Module) -> Instance:
    store = wasmtime.Store(engine)
    exports = wasmtime.Instance(store, module, []).exports(store)
    memory = exports["memory"]
    assert isinstance(memory, wasmtime.Memory)
    buffer = memory.get_buffer_ptr(store)
    weakref.finalize(buffer, store.close)  # so the memory lasts as long as any view of it

    def call(name: str) -> None:
        function = exports[name]
        assert isinstance(function, wasmtime.Func)
        try:
            function(store)
        except wasmtime.Trap as trap:
            if trap.trap_code is not wasmtime.TrapCode.UNREACHABLE:
                raise
            raise Halted from None

    return memoryview(buffer), call
