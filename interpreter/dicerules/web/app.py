"""The server. `POST /api/NAME` makes a call, and every other address is a static file.

A call that names a `lane` runs in that lane's process, where it holds up nothing else and can be
stopped. Until it is done the reply is 202, with its progress, and the page sends it again.
"""

from __future__ import annotations

import mimetypes
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from dicerules.rules.managers import DEFAULTS, Manager
from dicerules.service.calls import CallContext, Reply, answer, call_named
from dicerules.service.messages import Refusal
from dicerules.service.shelf import Shelf
from dicerules.web import STATIC
from dicerules.web.guard import Guard, is_loopback
from dicerules.web.lanes import answer_in_lane
from dicerules.web.replies import body_of, response
from dicerules.worker import WorkerDied, Workers

LANES = 16
_NEEDS_TOKEN = (
    "To change files from another computer, open the link with a token that "
    '"dicerules serve" printed when it last started.'
)


def create_app(
    given: Sequence[str] = (), host: str = "127.0.0.1", managers: tuple[Manager, ...] = DEFAULTS
) -> Starlette:
    """Serves the bundled games and the `given` ones, to browsers that can reach `host`."""
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise
    calls = _Calls(CallContext(Shelf.of(given), managers))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            calls.workers.stop()

    app = Starlette(
        routes=[
            Route("/api/stop", calls.stop, methods=["POST"]),
            Route("/api/{name:path}", calls.make, methods=["POST"]),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[Middleware(Guard, host=host)],
        lifespan=lifespan,
    )
    app.state.token = calls.token
    return app


class _Calls:
    def __init__(self, context: CallContext) -> None:
        self.context = context
        self.token = secrets.token_urlsafe(12)
        self.workers = Workers(LANES)

    async def make(self, request: Request) -> Response:
        name, context = request.path_params["name"], self._context_for(request)
        try:
            body = await body_of(request, call_named(name).most)
            if not (lane := request.query_params.get("lane")):
                return response(await run_in_threadpool(answer, name, body, context))
            job = request.query_params.get("job", "")
            if reply := await self.workers.ask(lane, answer_in_lane, name, body, context, job):
                return response(reply)
            return JSONResponse({"progress": self.workers.progress(lane)}, HTTPStatus.ACCEPTED)
        except Refusal as refusal:
            return response(Reply.refusing(refusal))
        except WorkerDied as error:
            return response(Reply.refusing(Refusal("failed", str(error))))

    async def stop(self, request: Request) -> Response:
        self.workers.abandon(request.query_params.get("lane"))
        return JSONResponse({})

    def _context_for(self, request: Request) -> CallContext:
        token = request.headers.get("x-write-token", "")
        is_local = request.client is not None and is_loopback(request.client.host)
        if is_local or secrets.compare_digest(token.encode(), self.token.encode()):
            return self.context
        return replace(self.context, shelf=replace(self.context.shelf, locked=_NEEDS_TOKEN))
