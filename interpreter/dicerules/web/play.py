"""The routes that play a game.

A token stands for one tab's game. If the server has forgotten it, or is a move ahead because a
reply was lost, it answers 410, and the tab opens its game again from its own record.
"""

from __future__ import annotations

import asyncio
import io
import secrets
from collections.abc import Callable
from copy import copy
from itertools import compress

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicerules import limits
from dicerules.diagnostics import RulesError, Source, UsageError
from dicerules.engine.questions import Decision, Throw
from dicerules.loading import files
from dicerules.play import saves
from dicerules.play.game import PlayError, history, start
from dicerules.play.saves import Saved
from dicerules.play.scripts import faces_for
from dicerules.play.seeds import new_seed
from dicerules.play.session import Session
from dicerules.render.rulebook.layout import rulebook_html
from dicerules.rules.managers import DEFAULTS, MANAGERS, Best, Manager
from dicerules.rules.situation import SIDES
from dicerules.text import whole_number
from dicerules.web import scene
from dicerules.web.chances import WinChances
from dicerules.web.commentary import PageCommentary
from dicerules.web.managing import Managing
from dicerules.web.messages import (
    TEXT,
    Json,
    Refusal,
    document,
    list_of,
    problems,
    read_bytes,
    read_json,
    reply,
    shape,
)
from dicerules.web.setup import SetUp

GAMES_KEPT = 64

_COMPUTER = list_of({"enum": list(SIDES)}, len(SIDES))
_ANSWER = {"type": ["array", "string", "null"], "items": {"type": ["integer", "string"]}}
_ANSWERS = list_of(_ANSWER, limits.ROLLS_IN_A_GAME)
_RESUME = shape(
    {"undone": _ANSWERS, "finished_from": {"type": ["integer", "null"], "minimum": 0}},
    save=TEXT,
    answers=_ANSWERS,
)
_MANAGERS = {"managers": list_of({"enum": list(MANAGERS)}, len(SIDES), len(SIDES))}
_MOVE = shape(
    _MANAGERS,
    move={"enum": ["roll", "faces", "choose", "finish", "undo", "redo"]},
    text={"type": "string", "maxLength": limits.EFFECT_LENGTH},
    computer=_COMPUTER,
    seen={"type": "integer"},
)
_HABITS = shape(_MANAGERS, computer=_COMPUTER, real_dice={"type": "boolean"})
_LONG_MOVES = ("finish", "undo", "redo")


class GameInTab:
    """One tab's game. It always has a seed, which the tab may set aside for real dice."""

    def __init__(self, saved: Saved) -> None:
        self.session = Session(saved, computer_throws=False)
        if self.session.seed is None:
            self.session.seed = new_seed()
        self.commentary = PageCommentary(saved.game)
        self.turn = asyncio.Lock()

    def opening(self) -> Json:
        """The tab gets a save of the game's start, to keep beside its answers."""
        session = self.session
        return scene.changes(session, self.commentary) | {
            "save": saves.dumps(session.saved._replace(game=next(history(session.game)))),
            "seed": session.seed,
            "real_dice": session.real_dice,
            "computer": session.computer,
            "managers": session.managers,
            "fixtures": scene.fixtures(session.game.rules),
        }

    def move(self, move: str, text: str) -> Json:
        """If the rules fail after part of the move is made, that part stands."""
        session, failure = self.session, Json(problems=[])
        before, kept = session.game, (len(session.answers), len(self.commentary.story))
        try:
            self._make(move, text)
        except RulesError as error:
            if session.game is before:
                raise
            failure = {"problems": problems(error.diagnostics)}
            if not isinstance(error, PlayError):
                failure["reason"] = "The computer cannot play this game at its best. Untick that."
        if move == "undo":
            self.commentary, kept = PageCommentary(session.game), (len(session.answers), 0)
        else:
            self.commentary.turn_to(session.game)
        return scene.changes(session, self.commentary, *kept) | failure

    def _make(self, move: str, text: str) -> None:
        session = self.session
        match move, session.game.question:
            case "undo", _:
                session.undo(whole_number(text))
            case "redo", _:
                session.redo()
            case "finish", _:
                session.finish()
            case "roll", _:
                session.roll()
            case "choose", Decision():
                session.answer(text)
            case "faces", Throw() as throw:
                session.answer(faces_for(throw, text.strip()))
            case _, None:
                raise UsageError("The game is over.")
            case _, question:
                wanted = "a throw" if isinstance(question, Throw) else "a choice"
                raise UsageError(f"The game is waiting for {wanted}.")


def _take_habits(session: Session, habits: Json) -> None:
    session.computer = tuple(habits["computer"])
    session.managers = tuple(habits.get("managers", session.managers))
    session.real_dice = habits.get("real_dice", session.real_dice)


class Play:
    def __init__(self, set_up: SetUp, managers: tuple[Manager, ...] = DEFAULTS) -> None:
        self.managers = managers  # of a new game, in which the computer takes each best one's side
        self.set_up = set_up
        self.games: dict[str, GameInTab] = {}  # by token, the last used last
        self.chances = WinChances()
        self.managing = Managing()

    def routes(self) -> list[Route]:
        return [
            Route("/games/{token}/move", self.move, methods=["POST"]),
            Route("/games/{token}/save", self.save, methods=["POST"]),
            Route("/games/{token}/rematch", self.rematch, methods=["POST"]),
            Route("/games/{token}/box", self.box),
            Route("/games/{token}/chance", self.chance),
            Route("/games/{token}/hint", self.hint),
            Route("/games/{token}/rulebook", self.rulebook),
            Route("/start", self.start, methods=["POST"]),
            Route("/load", self.load, methods=["POST"]),
            Route("/resume", self.resume, methods=["POST"]),
            *self.set_up.routes(),
        ]

    def stop(self) -> None:
        self.chances.workers.stop()
        self.managing.workers.stop()

    async def start(self, request: Request) -> Response:
        setup = await self.set_up.read(request)
        seed = whole_number(setup["seed"]) if setup["seed"].strip() else new_seed()
        if seed is None or seed < 0:
            raise UsageError(f"A seed is a whole number from 0 to {limits.NUMBER:,}.")
        computer = tuple(compress(SIDES, Best.of(self.managers)))
        return await self._open(
            lambda: GameInTab(Saved(start(self.set_up.load(setup)), seed, computer, self.managers))
        )

    async def load(self, request: Request) -> Response:
        most = limits.SAVED_GAME_BYTES
        upload = io.BytesIO(await read_bytes(request, "application/octet-stream", most))
        return await self._open(
            lambda: GameInTab(saves.loads(files.read("saved game", upload, most)))
        )

    async def resume(self, request: Request) -> Response:
        kept = await read_json(request, _RESUME, limits.SAVED_GAME_BYTES)

        def replayed() -> GameInTab:
            saved = saves.loads(Source("saved game", kept["save"]))
            game = saved.game
            for answer in kept["answers"]:
                game = game.step(answer)
            opened = GameInTab(saved._replace(game=game))
            opened.session.undone = kept.get("undone", [])
            if (place := kept.get("finished_from")) is not None:
                opened.session.finished_from = int(place)
            return opened

        return await self._open(replayed)

    async def rematch(self, request: Request) -> Response:
        session = await self._with_habits(request)
        seed = new_seed()
        saved = session.saved._replace(game=next(history(session.game)))
        saved = saved._replace(spare_seed=seed) if session.real_dice else saved._replace(seed=seed)
        return await self._open(lambda: GameInTab(saved))

    async def move(self, request: Request) -> Response:
        """One answer is quick enough for the event loop. A whole game goes to a thread, and so
        does any move that may wait for a best manager.

        `text` has the faces, the option, or the number of answers to undo. `seen` is how many
        answers the tab has.
        """
        asked = await read_json(request, _MOVE)
        opened = self._game(request)
        async with opened.turn:
            if asked["seen"] != len(opened.session.answers):
                raise Refusal(410, "The game has moved on. Reload its tab.")
            _take_habits(opened.session, asked)
            if asked["move"] in _LONG_MOVES or "best" in opened.session.managers:
                return reply(await run_in_threadpool(opened.move, asked["move"], asked["text"]))
            return reply(opened.move(asked["move"], asked["text"]))

    async def save(self, request: Request) -> Response:
        saved = (await self._with_habits(request)).saved
        return reply({"text": await run_in_threadpool(saves.dumps, saved), "suffix": saves.SUFFIX})

    async def box(self, request: Request) -> Response:
        return reply(await run_in_threadpool(scene.box, self._game(request).session.game))

    async def chance(self, request: Request) -> Response:
        session = self._game(request).session
        return reply(await self.chances.ask(session.game.rules.recipe, session.answers))

    async def hint(self, request: Request) -> Response:
        """The query has the tab's switches, as its other requests have."""
        session = copy(self._game(request).session)
        if "computer" in (query := request.query_params):
            best = query.get("best", "").split(",")
            session.computer = tuple(side for side in SIDES if side in query["computer"].split(","))
            session.managers = tuple(MANAGERS[side in best] for side in SIDES)
        if not isinstance(session.game.question, Decision):
            raise UsageError("A hint is for a choice, and there is none to make now.")
        return reply(await self.managing.hint(session))

    async def rulebook(self, request: Request) -> Response:
        rules = self._game(request).session.game.rules
        return document(await run_in_threadpool(rulebook_html, rules))

    async def _open(self, make: Callable[[], GameInTab]) -> Response:
        opened = await run_in_threadpool(make)
        opened.session.manager = self.managing.chooser(opened.session)
        content = await run_in_threadpool(opened.opening)
        self.games[token := secrets.token_urlsafe(16)] = opened
        if len(self.games) > GAMES_KEPT:
            del self.games[next(iter(self.games))]
        return reply({"token": token} | content)

    async def _with_habits(self, request: Request) -> Session:
        """The tab's switches are sent with each request that they bear on."""
        habits = await read_json(request, _HABITS)
        session = self._game(request).session
        _take_habits(session, habits)
        return session

    def _game(self, request: Request) -> GameInTab:
        """A tab may say how many answers it has `seen`, so as to be told of no other moment."""
        token = request.path_params["token"]
        if opened := self.games.pop(token, None):
            self.games[token] = opened
            if request.query_params.get("seen") in (None, str(len(opened.session.answers))):
                return opened
        raise Refusal(
            410,
            "This game is no longer open, as happens when the server starts again. Nothing is "
            "lost: go back to the game’s own tab, and ask again there.",
        )
