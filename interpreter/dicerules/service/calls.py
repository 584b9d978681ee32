"""The table of calls, and the one way in to it that every host uses."""

from __future__ import annotations

import json
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import NamedTuple, TypeAlias

from dicerules import limits
from dicerules.diagnostics import DiceRulesError
from dicerules.rules.managers import DEFAULTS, Manager
from dicerules.service.messages import Json, Refusal, RefusalKind, shape, too_large
from dicerules.service.shelf import Shelf

PAGES = ("play", "season", "workshop")  # each is a package, whose modules define its calls


def _unheard(done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class CallContext:
    """What a host lends to a call."""

    shelf: Shelf
    managers: tuple[Manager, ...] = DEFAULTS  # of a new game
    progress: Callable[[int, int], None] = _unheard  # how much is done, and of how much


CallFunction: TypeAlias = Callable[[Json, CallContext], Json]


class PageCall(NamedTuple):
    function: CallFunction
    wanted: Json  # the schema of a request
    most: int  # bytes in a request


class Reply(NamedTuple):
    text: str  # JSON in ASCII, so that no character of a user's can fail to be encoded
    refused: RefusalKind | None = None

    @classmethod
    def refusing(cls, error: DiceRulesError) -> Reply:
        refusal = Refusal.of(error)
        return cls(json.dumps({"refusal": refusal.as_json()}), refusal.kind)


_table: dict[str, PageCall] = {}


def call(
    name: str, wanted: Json | None = None, most: int = limits.REQUEST_BYTES
) -> Callable[[CallFunction], CallFunction]:
    """Enters a function in the table. It is given only requests of the `wanted` shape."""

    def enter(function: CallFunction) -> CallFunction:
        _table[name] = PageCall(function, wanted or shape(), most)
        return function

    return enter


def call_named(name: str) -> PageCall:
    """A page's calls are imported when it first asks, so that no page waits for another's."""
    if (page := name.partition("/")[0]) in PAGES:
        _import_calls(page)
    if name not in _table:
        raise Refusal("missing", f'There is no call "{name:.200}". Reload the page.')
    return _table[name]


def answer(name: str, request: bytes, context: CallContext) -> Reply:
    """A mistake in the request or in a user's files is answered too, with a refusal."""
    try:
        called = call_named(name)
        return Reply(json.dumps(called.function(_read(request, called), context)))
    except DiceRulesError as error:
        return Reply.refusing(error)


@cache
def _import_calls(page: str) -> None:
    package = import_module(f"{__package__}.{page}")
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")


def _read(request: bytes, called: PageCall) -> Json:
    from jsonschema import Draft202012Validator  # late, for the site's snapshot cannot hold it

    if len(request) > called.most:
        raise too_large(called.most)
    try:
        asked: Json = json.loads(request)
        wrong = next(Draft202012Validator(called.wanted).iter_errors(asked), None)
    except (ValueError, RecursionError):
        raise Refusal("wrong", "The request is not JSON that can be read.") from None
    if wrong:
        raise Refusal(
            "wrong", f"The request is wrong at {wrong.json_path:.80}: {wrong.message:.200}"
        )
    return asked
