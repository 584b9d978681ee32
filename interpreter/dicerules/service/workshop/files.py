"""The calls that start a text, open it, follow its file and save it."""

from __future__ import annotations

from dicerules import limits
from dicerules.diagnostics import RulesError, UsageError
from dicerules.editor.draft import Draft
from dicerules.editor.starts import DICE, blank_game, copy_of
from dicerules.loading.catalogue import bundled
from dicerules.loading.files import bundled_names, read_path
from dicerules.loading.writing import text_at
from dicerules.scoring.major_leagues import years
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import (
    MAYBE_TEXT,
    TEXT,
    UPLOAD,
    Json,
    list_of,
    room_for,
    shape,
    too_large,
    uploaded,
)
from dicerules.service.play.setup import pick
from dicerules.service.workshop import disk
from dicerules.service.workshop.reach import Reach
from dicerules.service.workshop.typed import LARGEST, TYPED, TypedFile, draft_of, rule_file
from dicerules.service.workshop.views import usual_views

_followed: set[tuple[Reach, str]] = set()  # since to find what a file reaches is to load it


@call("workshop/offers")
def offers(_: Json, context: CallContext) -> Json:
    shelf = context.shelf
    return {
        "files": shelf.rule_files(),
        "named": shelf.files,
        "folder": next(iter(shelf.folders), None),
        "games": [game._asdict() for game in sorted(bundled()[0], key=lambda game: game.title)],
        "dice": [{"name": name, "words": dice.words} for name, dice in DICE.items()],
        "usual": usual_views(),
        "years": [*reversed(years())],
    }


@call("workshop/start", shape(game=MAYBE_TEXT, dice=MAYBE_TEXT))
def start(asked: Json, _: CallContext) -> Json:
    if asked["game"] is None:
        return {"text": blank_game(pick(asked["dice"] or "", DICE, "dice"))}
    return {"text": copy_of(pick(asked["game"], bundled_names(), "game"))}


@call("workshop/upload", UPLOAD, room_for(limits.FILE_BYTES))
def upload(asked: Json, _: CallContext) -> Json:
    return {"text": uploaded(asked, "this file").text}


@call("workshop/open", shape(file=TEXT))
def open_file(asked: Json, context: CallContext) -> Json:
    return {"text": read_path(rule_file(asked["file"], context.shelf)).text}


@call("workshop/watch", shape(file=MAYBE_TEXT, watch=list_of(TEXT, 4 * limits.FILES_EXTENDED)))
def watch(asked: Json, context: CallContext) -> Json:
    """How the file stands on the shelf, and whether those that it extends have changed."""
    file = asked["file"] and rule_file(asked["file"], context.shelf)
    reach = Reach(context.shelf, file)
    others = [path for path in asked["watch"] if (reach, path) in _followed or reach(path)]
    _followed.update((reach, path) for path in others)
    return {"text": text_at(file) if file else None, "stamp": disk.stamp(others)}


@call("workshop/save", shape(**TYPED, base=MAYBE_TEXT), LARGEST)
def save(asked: Json, context: CallContext) -> Json:
    shelf = context.shelf
    typed = TypedFile.of(asked, shelf)
    shelf.to_write(typed.name)
    if len(typed.text) > limits.FILE_BYTES:
        raise too_large(limits.FILE_BYTES)
    _check_mentions(draft := draft_of(typed))
    title = draft.outline.rules.name if draft.outline.rules else ""
    name = asked["file"] or disk.free_name(shelf.folders[0], title)
    disk.save(shelf.to_write(name), typed.text, asked["file"] and asked["base"])
    return {"file": name}


def _check_mentions(draft: Draft) -> None:
    """Once saved, a file is read with no bounds, so it may name only what the page can read."""
    for mention in draft.mentioned_files():
        try:
            draft.open(mention)
        except RulesError:
            cause = f'line {mention.at.line} names "{mention.value:.200}", which it cannot open'
            raise UsageError(f"The page will not save this while {cause}.") from None
