"""The calls that read a book, and play in it."""

from __future__ import annotations

import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import get_args

from dicerules import limits, resources
from dicerules.diagnostics import Source, UsageError
from dicerules.loading.files import YAML_SUFFIXES
from dicerules.play import saves
from dicerules.play.saves import Saved
from dicerules.play.seeds import new_seed
from dicerules.render.season import reports
from dicerules.render.season.papers import cards, rulebook, score_sheet
from dicerules.rules.situation import SIDES
from dicerules.season.book import OpenGame, SeasonBook
from dicerules.service.calls import CallContext, CallFunction, call
from dicerules.service.messages import SWITCH, TEXT, Json, list_of, paper, shape
from dicerules.service.season.views import Tab, game_view, view
from dicerules.service.shelf import Shelf

NUMBER = {"type": "integer", "minimum": 1, "maximum": limits.NUMBER}
_MAYBE = {**NUMBER, "type": ["integer", "null"]}
GAME = shape(book=TEXT, number=NUMBER)
_UNDO = shape({"resting": list_of(NUMBER, limits.GAMES)}, book=TEXT, number=NUMBER)
_MEND = shape(book=TEXT, file=TEXT)
_PLAY = shape(book=TEXT, day=_MAYBE, before=_MAYBE)
_BEGIN = shape(
    book=TEXT, number=NUMBER, again=SWITCH, realDice=SWITCH, computer={"enum": [*SIDES, ""]}
)
_PLAYED = shape(about=shape(book=TEXT, number=NUMBER, ticket=TEXT), save=TEXT)
_VIEW = shape({"tab": TEXT, "team": TEXT, "player": TEXT}, book=TEXT)
_PRINT = shape({"team": TEXT, "number": _MAYBE}, book=TEXT, what=TEXT)
_PATIENCE = 1.0  # seconds of play in one call. The page asks again, and shows how far it is
_KEPT_OPEN = 4

_open: OrderedDict[Path, SeasonBook] = OrderedDict()


class _TimeIsUp(Exception):
    pass


@contextmanager
def opened_book(path: Path) -> Iterator[SeasonBook]:
    """Loading a league takes a moment, so the last few stay open until one gives trouble.

    A book is out of the cache while it is in use, so no two calls share one.
    """
    book = _open.pop(path.absolute(), None) or SeasonBook(path)
    yield book
    _open[path.absolute()] = book
    if len(_open) > _KEPT_OPEN:
        _open.popitem(last=False)


def changes_book(
    name: str, wanted: Json
) -> Callable[[Callable[[SeasonBook, Json], Json]], CallFunction]:
    """Like `call`, for a function that is given the request's `book`, open for writing."""

    def enter(change: Callable[[SeasonBook, Json], Json]) -> CallFunction:
        @call(name, wanted, limits.SAVED_GAME_BYTES)
        def changed(asked: Json, context: CallContext) -> Json:
            with opened_book(context.shelf.to_write(asked["book"])) as book:
                return change(book, asked)

        return changed

    return enter


@call("season/view", _VIEW)
def _view(asked: Json, context: CallContext) -> Json:
    tab: Tab = next((tab for tab in get_args(Tab) if tab == asked.get("tab")), "standings")
    with opened_book(context.shelf.to_read(asked["book"])) as book:
        return view(book, tab, asked.get("team", ""), asked.get("player", ""))


@call("season/game", GAME)
def _game(asked: Json, context: CallContext) -> Json:
    with opened_book(context.shelf.to_read(asked["book"])) as book:
        return game_view(book, int(asked["number"]))


@call("season/story", GAME)
def _story(asked: Json, context: CallContext) -> Json:
    with opened_book(context.shelf.to_read(asked["book"])) as book:
        return {"save": saves.dumps(Saved(book.game(int(asked["number"])), book.seed))}


@call("season/print", _PRINT)
def _print(asked: Json, context: CallContext) -> Json:
    with opened_book(context.shelf.to_read(asked["book"])) as book:
        league, team = book.directory, asked.get("team")
        teams = [league.franchises[league.place_of(team)]] if team else []
        match asked["what"]:
            case "cards":
                if team and (number := book.next_game(team)):
                    places = book.season().games[number - 1].teams
                    teams = [league.franchises[place] for place in places]
                return paper(cards(book.league, *(one.id for one in teams)))
            case "sheet":
                if not asked.get("number"):
                    raise UsageError("Give the number of a game.")
                return paper(score_sheet(book.match(int(asked["number"]))))
            case "rules":
                number = book.next_game(team or None) or book.next_game() or 1
                return paper(rulebook(book.match(number, ahead=False)))
        return paper(reports.html(reports.season_report(book.season(), teams, in_all=True)))


@call("season/rule-files")
def _list_rule_files(_: Json, context: CallContext) -> Json:
    return {"files": _rule_files(context.shelf)}


@call("season/mend", _MEND)
def _mend(asked: Json, context: CallContext) -> Json:
    with opened_book(context.shelf.to_write(asked["book"])) as book:
        if asked["file"] not in _rule_files(context.shelf):
            raise UsageError(f'There is no file "{asked["file"]:.200}" here. Reload the page.')
        return {"left": book.mend(asked["file"])}


def _rule_files(shelf: Shelf) -> list[str]:
    """From which a book may take mended rules."""
    return [*shelf.names(*YAML_SUFFIXES), *resources.bundled_games()]


@changes_book("season/play", _PLAY)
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


@changes_book("season/begin", _BEGIN)
def _begin(book: SeasonBook, asked: Json) -> Json:
    opened = book.begin(int(asked["number"]), again=asked["again"])
    seed = None if asked["realDice"] else new_seed() if opened.seed is None else opened.seed
    saved = Saved(opened.game, seed, (asked["computer"],) if asked["computer"] else ())
    about = {"book": asked["book"], "number": opened.number, "ticket": opened.ticket}
    return {"save": saves.dumps(saved), "about": about}


@call("season/played", _PLAYED, limits.SAVED_GAME_BYTES)
def _played(asked: Json, context: CallContext) -> Json:
    about = asked["about"]
    with opened_book(context.shelf.to_write(about["book"])) as book:
        saved = saves.loads(Source("saved game", asked["save"]))
        opened = OpenGame(int(about["number"]), about["ticket"], saved.game, saved.seed)
        book.keep(opened, saved.game)
    return {}


@changes_book("season/undo", _UNDO)
def _undo(book: SeasonBook, asked: Json) -> Json:
    """`resting` are the playoff games that the person has agreed to lose with it."""
    book.undo(map(int, (asked["number"], *asked.get("resting", ()))))
    return {}


@changes_book("season/finish", GAME)
def _finish(book: SeasonBook, asked: Json) -> Json:
    book.finish(int(asked["number"]))
    return {}


@changes_book("season/give-up", GAME)
def _give_up(book: SeasonBook, asked: Json) -> Json:
    book.give_up(int(asked["number"]))
    return {}


@changes_book("season/again", GAME)
def _again(book: SeasonBook, asked: Json) -> Json:
    book.replay(int(asked["number"]))
    return {}
