"""The calls that open a game and play it.

A token stands for one moment of one tab's game, and each move gives a new one. If a token is not
known here, as after a restart or a lost reply, the tab asks again and sends its record too.
"""

from __future__ import annotations

import secrets
from collections import OrderedDict
from copy import copy
from itertools import compress

from dicerules import limits
from dicerules.diagnostics import DiceRulesError, UsageError
from dicerules.play import saves
from dicerules.play.game import history, start
from dicerules.play.saves import Saved
from dicerules.play.seeds import new_seed
from dicerules.play.session import Session
from dicerules.rules.managers import Best
from dicerules.rules.situation import SIDES
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import (
    SWITCH,
    TEXT,
    UPLOAD,
    Json,
    Refusal,
    paper,
    room_for,
    shape,
    uploaded,
)
from dicerules.service.play import scene
from dicerules.service.play.game_in_tab import GameInTab
from dicerules.service.play.managing import COMPUTER, MANAGER_OF_EACH
from dicerules.service.play.matches import RECORD
from dicerules.service.play.setup import SETUP, rules_for
from dicerules.text import whole_number

GAMES_KEPT = 64

_MOST = limits.SAVED_GAME_BYTES
_TOKEN = {"type": "string", "maxLength": limits.NAME_LENGTH}
_GAME = shape({"record": RECORD}, token=_TOKEN)
_OPTIONAL = {"record": RECORD, "managers": MANAGER_OF_EACH, "real_dice": SWITCH}
_WITH_HABITS = shape(_OPTIONAL, token=_TOKEN, computer=COMPUTER)
_MOVE = shape(
    _OPTIONAL,
    token=_TOKEN,
    computer=COMPUTER,
    move={"enum": ["roll", "faces", "choose", "call", "wait", "finish", "undo", "redo"]},
    text=TEXT | {"maxLength": limits.EFFECT_LENGTH},
)

_games: OrderedDict[str, GameInTab] = OrderedDict()  # by token, the last moved last


@call("play/start", SETUP, _MOST)
def start_game(asked: Json, context: CallContext) -> Json:
    """The computer takes the side of each best manager that the host was started with."""
    seed = whole_number(asked["seed"]) if asked["seed"].strip() else new_seed()
    if seed is None or seed < 0:
        raise UsageError(f"A seed is a whole number from 0 to {limits.NUMBER:,}.")
    computer = tuple(compress(SIDES, Best.of(context.managers)))
    game = start(rules_for(asked, context.shelf))
    return opening(GameInTab(Saved(game, seed, computer, context.managers)))


@call("play/load", UPLOAD, room_for(_MOST))
def load(asked: Json, _: CallContext) -> Json:
    return opening(GameInTab(saves.loads(uploaded(asked, "saved game", _MOST))))


@call("play/resume", RECORD, _MOST)
def resume(asked: Json, _: CallContext) -> Json:
    return opening(GameInTab.replayed(asked))


@call("play/rematch", _WITH_HABITS, _MOST)
def rematch(asked: Json, _: CallContext) -> Json:
    session, seed = _with_habits(asked), new_seed()
    saved = session.saved._replace(game=next(history(session.game)))
    saved = saved._replace(spare_seed=seed) if session.real_dice else saved._replace(seed=seed)
    return opening(GameInTab(saved))


@call("play/move", _MOVE, _MOST)
def move(asked: Json, _: CallContext) -> Json:
    """`text` has the faces, the option, or the number of answers to undo. For a call it has the
    place among those that are open, and the option. To wait is to let the computer move.

    The game is out of the cache while it moves, so no other call can move it too.
    """
    opened = _games.pop(asked["token"], None) or _replayed(asked)
    _take_habits(opened.session, asked)
    before = opened.session.game
    try:
        changes = opened.move(asked["move"], asked["text"])
    except DiceRulesError:
        if opened.session.game is before:
            _keep(opened, asked["token"])
        raise
    return changes | {"token": _keep(opened)}


@call("play/save", _WITH_HABITS, _MOST)
def save(asked: Json, _: CallContext) -> Json:
    return {"text": saves.dumps(_with_habits(asked).saved), "suffix": saves.SUFFIX}


@call("play/box", _GAME, _MOST)
def box(asked: Json, _: CallContext) -> Json:
    return scene.box(_session(asked).game)


@call("play/rulebook", _GAME, _MOST)
def rulebook(asked: Json, _: CallContext) -> Json:
    from dicerules.render.rulebook.layout import rulebook_html

    return paper(rulebook_html(_session(asked).game.rules))


def opening(opened: GameInTab) -> Json:
    return opened.opening() | {"token": _keep(opened)}


def _keep(opened: GameInTab, token: str = "") -> str:
    token = token or secrets.token_urlsafe(16)
    _games[token] = opened
    if len(_games) > GAMES_KEPT:
        _games.popitem(last=False)
    return token


def _replayed(asked: Json) -> GameInTab:
    if "record" not in asked:
        raise Refusal("forgotten", "This game is no longer open. Reload its tab: nothing is lost.")
    return GameInTab.replayed(asked["record"])


def _session(asked: Json) -> Session:
    """A copy, to be looked at and not moved."""
    if not (opened := _games.get(asked["token"])):
        _keep(opened := _replayed(asked), asked["token"])
    return copy(opened.session)


def _with_habits(asked: Json) -> Session:
    _take_habits(session := _session(asked), asked)
    return session


def _take_habits(session: Session, habits: Json) -> None:
    """The tab's switches are sent with each call that they bear on."""
    session.computer = tuple(habits["computer"])
    session.managers = tuple(habits.get("managers", session.managers))
    session.real_dice = habits.get("real_dice", session.real_dice)
