"""Runs WebAssembly in the browser's own engine, for when this Python is itself in a browser.

Python can see only its own memory. So it works on a copy of an instance's, which is handed over
for each call and then taken back.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from js import Uint8Array, WebAssembly
from pyodide.ffi import JsException, to_js

from dicerules.compiler.records import Halted


def load(binary: bytes) -> Callable[[], tuple[memoryview, Callable[[str], None]]]:
    """As `wasm_host.load`."""
    return partial(_instance, WebAssembly.Module.new(to_js(binary)))


def _instance(module: Any) -> tuple[memoryview, Callable[[str], None]]:
    exports = WebAssembly.Instance.new(module).exports
    theirs = Uint8Array.new(exports.memory.buffer)
    ours = bytearray(theirs.length)

    def call(name: str) -> None:
        theirs.assign(ours)
        try:
            getattr(exports, name)()
        except JsException as trap:
            if trap.name != "RuntimeError":  # a browser tells one trap from another only in words
                raise
            raise Halted from None
        finally:
            theirs.assign_to(ours)

    return memoryview(ours), call
