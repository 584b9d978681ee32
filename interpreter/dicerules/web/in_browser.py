"""The static site's host, as far as it is in Python. It runs in Pyodide, in a Web Worker."""

from __future__ import annotations

import gc
import gzip
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from importlib import import_module

from dicerules.engine.runtime import compile_early
from dicerules.language.parser import is_usable_name
from dicerules.service.calls import CallContext, answer
from dicerules.service.messages import Refusal
from dicerules.service.shelf import Shelf

_SHELF = Shelf(folders=(".",))  # which the worker keeps in step with the browser's storage


def warm_up(modules: Iterable[str]) -> None:
    """What is done once, before the snapshot that later visits start from."""
    for name in modules:
        import_module(name)
    is_usable_name("parser")  # which has the parser loaded
    compile_early()
    gc.freeze()


def answer_in_browser(name: str, request: str, progress: Callable[[int, int], None]) -> str:
    context = CallContext(_SHELF, progress=progress)
    return answer(name, request.encode(errors="replace"), context).text


class PackFetcher:
    """Fetches a pack when one of its modules is first imported. The usual finders then find it."""

    def __init__(
        self,
        packs: Mapping[str, Collection[str]],
        fetch: Callable[[str], memoryview | None],
        unpack: Callable[[bytes], None],
    ) -> None:
        self._packs = {module: pack for pack, modules in packs.items() for module in modules}
        self._fetch, self._unpack = fetch, unpack

    def find_spec(self, fullname: str, *_: object, **__: object) -> None:
        if not (pack := self._packs.get(fullname)):
            return
        if not (data := self._fetch(pack)):
            raise Refusal(
                "failed",
                "This needs a part of the site that could not be fetched. Check your connection, "
                "and try again. If that fails, reload the page: nothing is lost.",
            )
        self._unpack(gzip.decompress(data))
        self._packs = {module: other for module, other in self._packs.items() if other != pack}
        sys.path_importer_cache.clear()
