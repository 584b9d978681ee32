"""The routes that read a book, and play in it."""

from __future__ import annotations

import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import get_args

from jsonschema import Draft202012Validator
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dicerules import limits, resources
from dicerules.diagnostics import RulesError, Source, UsageError
from dicerules.loading.files import YAML_SUFFIXES
from dicerules.play import saves
from dicerules.play.saves import Saved
from dicerules.play.seeds import new_seed
from dicerules.render.season import reports
from dicerules.render.season.papers import cards, rulebook, score_sheet
from dicerules.rules.situation import SIDES
from dicerules.season.book import OpenGame, SeasonBook
from dicerules.text import whole_number
from dicerules.web.messages import TEXT, Json, document, list_of, read_json, reply, shape
from dicerules.web.season.views import Tab, game_view, view
from dicerules.web.served import Served

_NUMBER = {"type": "integer", "minimum": 1, "maximum": limits.NUMBER}
_MAYBE = {**_NUMBER, "type": ["integer", "null"]}
_SWITCH = {"type": "boolean"}
_GAME = shape(book=TEXT, number=_NUMBER)
_UNDO = shape({"resting": list_of(_NUMBER, limits.GAMES)}, book=TEXT, number=_NUMBER)
_MEND = shape(book=TEXT, file=TEXT)
_PLAY = shape(book=TEXT, day=_MAYBE, before=_MAYBE)
_BEGIN = shape(
    book=TEXT, number=_NUMBER, again=_SWITCH, realDice=_SWITCH, computer={"enum": [*SIDES, ""]}
)
_PLAYED = shape(about=shape(book=TEXT, number=_NUMBER, ticket=TEXT).schema, save=TEXT)  # type: ignore[arg-type]
_PATIENCE = 1.0  # seconds of play in one request. The page asks again, and shows how far it is
_KEPT_OPEN = 4


class _TimeIsUp(Exception):
    pass


class Books:
    def __init__(self, served: Served) -> None:
        self.served = served
        self._open: dict[str, SeasonBook] = {}
        self._turn = threading.Lock()

    def routes(self) -> list[Route]:
        changes = {
            "play": (_PLAY, _play),
            "begin": (_BEGIN, _begin),
            "played": (_PLAYED, _played),
            "undo": (_UNDO, _undo),
            "finish": (_GAME, _finish),
            "give-up": (_GAME, _give_up),
            "mend": (_MEND, self._mend),
            "again": (_GAME, _again),
        }
        return [
            Route("/season/view", self.view),
            Route("/season/game", self.game),
            Route("/season/print", self.print),
            Route("/season/rule-files", lambda _: reply({"files": self._rule_files()})),
            *(
                Route(f"/season/{path}", self._writing(*change), methods=["POST"])
                for path, change in changes.items()
            ),
        ]

    def stop(self) -> None:
        pass

    def view(self, request: Request) -> Response:
        asked = request.query_params
        tab: Tab = next((tab for tab in get_args(Tab) if tab == asked.get("tab")), "standings")
        with self._book(asked.get("book", "")) as book:
            return reply(view(book, tab, asked.get("team", "")))

    def game(self, request: Request) -> Response:
        number = _number(request)
        with self._book(request.query_params.get("book", "")) as book:
            save = saves.dumps(Saved(book.game(number), book.seed))
            return reply({**game_view(book, number), "save": save})

    def print(self, request: Request) -> Response:
        asked = request.query_params
        with self._book(asked.get("book", "")) as book:
            league, team = book.league, asked.get("team")
            teams = [league.franchises[league.place_of(team)]] if team else []
            match asked.get("what"):
                case "cards":
                    if team and (number := book.next_game(team)):
                        places = book.season().games[number - 1].teams
                        teams = [league.franchises[place] for place in places]
                    return document(cards(league, *(one.id for one in teams)))
                case "sheet":
                    return document(score_sheet(book.match(_number(request))))
                case "rules":
                    number = book.next_game(team or None) or book.next_game() or 1
                    return document(rulebook(book.match(number, ahead=False)))
            season = book.season()
            return document(reports.html(reports.season_report(season, teams, whole=True)))

    def _rule_files(self) -> list[str]:
        """From which a book may take mended rules."""
        return [*self.served.names(*YAML_SUFFIXES), *resources.bundled_games()]

    def _mend(self, book: SeasonBook, asked: Json) -> Json:
        if asked["file"] not in self._rule_files():
            raise UsageError(f'There is no file "{asked["file"]:.200}" here. Reload the page.')
        return {"left": book.mend(asked["file"])}

    def _writing(
        self, wanted: Draft202012Validator, change: Callable[[SeasonBook, Json], Json]
    ) -> Callable[[Request], Awaitable[Response]]:
        def changed(asked: Json) -> Json:
            with self._book(asked["book"]) as book:
                return change(book, asked)

        async def route(request: Request) -> Response:
            asked = await read_json(request, wanted, limits.SAVED_GAME_BYTES)
            asked |= asked["about"] if wanted is _PLAYED else {}
            self.served.to_write(request, asked["book"])
            return reply(await run_in_threadpool(changed, asked))

        return route

    @contextmanager
    def _book(self, name: str) -> Iterator[SeasonBook]:
        """Loading a league takes a moment, so the last few stay open until one gives trouble."""
        path = self.served.to_read(name)
        with self._turn:
            book = self._open.pop(name, None)
            self._open = dict(list(self._open.items())[1 - _KEPT_OPEN :])
            book = self._open[name] = book or SeasonBook(path)
            try:
                yield book
            except RulesError:
                del self._open[name]
                raise


def _number(request: Request) -> int:
    if (number := whole_number(request.query_params.get("number", ""))) is None:
        raise UsageError("Give the number of a game.")
    return number


def _play(book: SeasonBook, asked: Json) -> Json:
    deadline = time.monotonic() + _PATIENCE
    left = 0

    def progress(done: int, total: int) -> None:
        nonlocal left
        left = total - done
        if left and time.monotonic() > deadline:
            raise _TimeIsUp

    with suppress(_TimeIsUp):
        book.play(day=asked["day"], before=asked["before"], progress=progress)
    return {"left": left}


def _begin(book: SeasonBook, asked: Json) -> Json:
    opened = book.begin(int(asked["number"]), again=asked["again"])
    seed = None if asked["realDice"] else new_seed() if opened.seed is None else opened.seed
    saved = Saved(opened.game, seed, (asked["computer"],) if asked["computer"] else ())
    about = {"book": asked["book"], "number": opened.number, "ticket": opened.ticket}
    return {"save": saves.dumps(saved), "about": about}


def _played(book: SeasonBook, asked: Json) -> Json:
    saved = saves.loads(Source("saved game", asked["save"]))
    book.keep(OpenGame(int(asked["number"]), asked["ticket"], saved.game, saved.seed), saved.game)
    return {}


def _undo(book: SeasonBook, asked: Json) -> Json:
    """`resting` are the playoff games that the person has agreed to lose with it."""
    book.undo(map(int, (asked["number"], *asked.get("resting", ()))))
    return {}


def _finish(book: SeasonBook, asked: Json) -> Json:
    book.finish(int(asked["number"]))
    return {}


def _give_up(book: SeasonBook, asked: Json) -> Json:
    book.give_up(int(asked["number"]))
    return {}


def _again(book: SeasonBook, asked: Json) -> Json:
    book.replay(int(asked["number"]))
    return {}
