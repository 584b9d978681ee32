"""The server: its routes, and what each kind of mistake is answered with."""

from __future__ import annotations

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Protocol

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from dicerules.diagnostics import DiceRulesError, RulesError
from dicerules.play.game import PlayError
from dicerules.rules.managers import DEFAULTS, Manager
from dicerules.web.guard import Guard
from dicerules.web.messages import Refusal
from dicerules.web.play import Play
from dicerules.web.season.books import Books
from dicerules.web.season.starting import Starting
from dicerules.web.served import Served
from dicerules.web.setup import SetUp
from dicerules.web.workshop.routes import Workshop
from dicerules.worker import WorkerDied

STATIC = Path(__file__).parent / "static"


class PageRoutes(Protocol):
    """What stands behind one page."""

    def routes(self) -> list[Route]:
        """They are served under /api."""

    def stop(self) -> None:
        """Ends any process that the part has started."""


def create_app(
    given: Sequence[str] = (), host: str = "127.0.0.1", managers: tuple[Manager, ...] = DEFAULTS
) -> Starlette:
    """Serves the bundled games and the `given` ones, to browsers that can reach `host`."""
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise
    served = Served(given)
    parts: list[PageRoutes] = [
        Play(SetUp(served), managers),
        Workshop(served),
        Starting(served),
        Books(served),
    ]

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            for part in parts:
                part.stop()

    app = Starlette(
        routes=[
            Mount("/api", routes=[route for part in parts for route in part.routes()]),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[Middleware(Guard, host=host)],
        exception_handlers=dict.fromkeys((Refusal, DiceRulesError, HTTPException), _refuse),
        lifespan=lifespan,
    )
    app.state.token = served.token
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    return _refusal(error).response(request.headers)


def _refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case PlayError():
            return Refusal(
                422, "The rules fail here, so the game has not moved.", error.diagnostics
            )
        case RulesError():
            return Refusal(422, "This cannot be played.", error.diagnostics)
        case WorkerDied():
            return Refusal(503, str(error))
        case HTTPException():
            return Refusal(error.status_code, f"{error.detail}.")
    return Refusal(400, str(error))
