"""The Workshop's routes. One that needs a worker answers `working` until it has its result."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicerules import limits
from dicerules.editor.starts import DICE, blank_game, copy_of
from dicerules.loading.catalogue import bundled
from dicerules.loading.files import YAML_SUFFIXES, bundled_names, read, read_path
from dicerules.loading.writing import text_at
from dicerules.scoring.major_leagues import years
from dicerules.web.messages import (
    TEXT,
    Json,
    Refusal,
    document,
    list_of,
    read_bytes,
    read_json,
    reply,
    shape,
)
from dicerules.web.served import Served
from dicerules.web.setup import pick
from dicerules.web.workshop import disk, jobs
from dicerules.web.workshop.reach import Reach
from dicerules.web.workshop.views import usual_views
from dicerules.worker import Workers

Result = TypeVar("Result")

TABS_AT_WORK = 4
_DOCUMENTS_KEPT = 16
_REQUEST_BYTES = 12 * limits.FILE_BYTES + 100_000  # two texts, and JSON may spell a letter in six
_WORKING = {"working": True}

_MAYBE = {"type": ["string", "null"]}
_NUMBER = {"type": "integer"}
_TYPED: dict[str, Json] = {"tab": TEXT, "file": _MAYBE, "text": TEXT, "stamp": TEXT}
_CHANGE = {
    "type": ["object", "null"],
    "properties": {"rolls": list_of(TEXT, 1_000), "mover": {"enum": [0, 1, 2, 3]}},
}
_LIKE = {"type": "object", "additionalProperties": TEXT}


class Workshop:
    """Each tab has a quick worker, so that its problems never wait behind its proofs and odds."""

    def __init__(self, served: Served) -> None:
        self.served = served
        self.quick, self.slow = Workers(TABS_AT_WORK), Workers(TABS_AT_WORK)
        self.documents: dict[str, str] = {}
        self.watched: set[str] = set()  # paths that a worker has been allowed to read

    def routes(self) -> list[Route]:
        posted = [
            *(self.start, self.paste, self.upload, self.open, self.watch, self.save, self.abandon),
            *(self.read, self.prove, self.odds, self.tune, self.play, self.rulebook, self.report),
        ]
        return [
            Route("/workshop/offers", self.offers),
            Route("/workshop/documents/{key}", self.document),
            *(Route(f"/workshop/{route.__name__}", route, methods=["POST"]) for route in posted),
        ]

    def stop(self) -> None:
        self.quick.stop()
        self.slow.stop()

    def offers(self, _: Request) -> Response:
        return reply(
            {
                "files": self.served.rule_files(),
                "named": self.served.files,
                "folder": next(iter(self.served.folders), None),
                "games": [
                    game._asdict() for game in sorted(bundled()[0], key=lambda game: game.title)
                ],
                "dice": [{"name": name, "words": dice.words} for name, dice in DICE.items()],
                "usual": usual_views(),
                "years": [*reversed(years())],
            }
        )

    async def start(self, request: Request) -> Response:
        asked = await read_json(request, shape(game=_MAYBE, dice=_MAYBE))
        if asked["game"] is None:
            return reply({"text": blank_game(pick(asked["dice"] or "", DICE, "dice"))})
        game = pick(asked["game"], bundled_names(), "game")
        return reply({"text": await run_in_threadpool(copy_of, game)})

    async def paste(self, request: Request) -> Response:
        wanted = shape(tab=TEXT, text=TEXT, dice={"enum": ["", *DICE]}, like=_LIKE)
        asked = await read_json(request, wanted, _REQUEST_BYTES)
        chart = (asked["text"], asked["dice"], asked["like"])
        return reply(await self.quick.ask(asked["tab"], jobs.paste, *chart) or _WORKING)

    async def upload(self, request: Request) -> Response:
        data = await read_bytes(request, "application/octet-stream", limits.FILE_BYTES)
        return reply({"text": (await run_in_threadpool(read, "this file", io.BytesIO(data))).text})

    async def read(self, request: Request) -> Response:
        view = await self._job(request, self.quick, jobs.read, change=_CHANGE)
        self.watched.update(view["watch"] if view else ())
        return reply(view or _WORKING)

    async def prove(self, request: Request) -> Response:
        return reply(await self._job(request, self.slow, jobs.prove) or _WORKING)

    async def odds(self, request: Request) -> Response:
        found = await self._job(request, self.slow, jobs.odds, year=_year())
        return reply(found or _WORKING)

    async def tune(self, request: Request) -> Response:
        asked = {"year": _year(), "finely": {"type": "boolean"}}
        return reply(await self._job(request, self.slow, jobs.tune, **asked) or _WORKING)

    async def play(self, request: Request) -> Response:
        seed = _NUMBER | {"minimum": 0, "maximum": limits.NUMBER}
        return reply(await self._job(request, self.quick, jobs.play, seed=seed) or _WORKING)

    async def rulebook(self, request: Request) -> Response:
        return self._kept(await self._job(request, self.quick, jobs.rulebook))

    async def report(self, request: Request) -> Response:
        return self._kept(await self._job(request, self.slow, jobs.report))

    def document(self, request: Request) -> Response:
        if html := self.documents.get(request.path_params["key"]):
            return document(html)
        raise Refusal(410, "This page is no longer kept. Open it again from the Workshop.")

    async def abandon(self, request: Request) -> Response:
        """The text has changed, and the job for the old one is slow."""
        asked = await read_json(request, shape(tab=TEXT, lane={"enum": ["quick", "slow"]}))
        (self.quick if asked["lane"] == "quick" else self.slow).abandon(asked["tab"])
        return reply({})

    async def open(self, request: Request) -> Response:
        path = self._rule_file((await read_json(request, shape(file=TEXT)))["file"])
        return reply({"text": (await run_in_threadpool(read_path, path)).text})

    async def watch(self, request: Request) -> Response:
        """How the file stands on the disk, and whether those that it extends have changed."""
        wanted = shape(file=_MAYBE, watch=list_of(TEXT, 4 * limits.FILES_EXTENDED))
        asked = await read_json(request, wanted)
        file = asked["file"] and self._rule_file(asked["file"])
        others = [path for path in asked["watch"] if path in self.watched]

        def look() -> Json:
            return {"text": text_at(file) if file else None, "stamp": disk.stamp(others)}

        return reply(await run_in_threadpool(look))

    async def save(self, request: Request) -> Response:
        asked = await read_json(request, shape(**_TYPED, base=_MAYBE), _REQUEST_BYTES)
        typed = self._typed(asked)
        self.served.to_write(request, typed.name)
        if len(typed.text) > limits.FILE_BYTES:
            raise Refusal(413, f"This is longer than the limit of {limits.FILE_BYTES:,} bytes.")
        if not (checked := await self.quick.ask(asked["tab"], jobs.check_mentions, typed)):
            return reply(_WORKING)
        name = asked["file"] or disk.free_name(self.served.folders[0], checked["name"])
        path = self.served.to_write(request, name)
        await run_in_threadpool(disk.save, path, typed.text, asked["file"] and asked["base"])
        return reply({"file": name})

    async def _job(
        self, request: Request, workers: Workers, work: Callable[..., Result], **more: Json
    ) -> Result | None:
        asked = await read_json(request, shape(**_TYPED, **more), _REQUEST_BYTES)
        return await workers.ask(asked["tab"], work, self._typed(asked), *map(asked.get, more))

    def _typed(self, asked: Json) -> jobs.TypedFile:
        """A text with no file yet counts as being in the folder where it would be saved."""
        file = asked["file"] and self._rule_file(asked["file"])
        name = file or str(PurePosixPath(*self.served.folders[:1], "untitled.yaml"))
        return jobs.TypedFile(name, asked["text"], Reach(self.served, file), asked["stamp"])

    def _rule_file(self, name: str) -> str:
        self.served.to_read(name)
        if name not in self.served.files and not name.lower().endswith(YAML_SUFFIXES):
            raise Refusal(403, "The Workshop opens only rule files, whose names end in .yaml.")
        return name

    def _kept(self, html: str | None) -> Response:
        """A document needs an address of its own, to be given its own policy on styles."""
        if html is None:
            return reply(_WORKING)
        key = hashlib.sha256(html.encode(errors="replace")).hexdigest()[:32]
        self.documents = dict([*self.documents.items()][-_DOCUMENTS_KEPT:]) | {key: html}
        return reply({"href": f"api/workshop/documents/{key}"})


def _year() -> Json:
    return {"enum": [*years()]}
