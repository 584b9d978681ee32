"""A game in the part of an address after `#`. It is a stored format, which docs/site.md gives.

Whatever comes in a link is read as an uploaded saved game is, within the same limits.
"""

from __future__ import annotations

import base64
import re
import zlib
from contextlib import suppress
from urllib.parse import unquote

from dicerules import limits
from dicerules.diagnostics import Source, UsageError
from dicerules.loading.files import BUNDLED
from dicerules.play import saves
from dicerules.play.game import history
from dicerules.play.saves import Saved
from dicerules.play.seeds import new_seed
from dicerules.rules.ruleset import Recipe
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import TEXT, Json, shape, too_large
from dicerules.service.play.game_in_tab import GameInTab
from dicerules.service.play.games import opening

FORMAT = 1

_KINDS = ("rules", "game")  # a new game with new dice, or one that goes on as it stood
_HEAD = re.compile(rf"({'|'.join(_KINDS)})=(\d{{1,9}})\.")
_BODY = re.compile(r"(\d{1,9})\.([\w-]*)", re.ASCII)
_SEND_A_FILE = "Ask for the link again, or for the game as a file."


@call("play/link", shape(kind={"enum": list(_KINDS)}, save=TEXT), 2 * limits.SAVED_GAME_BYTES)
def make_link(asked: Json, _: CallContext) -> Json:
    packed = zlib.compress(asked["save"].encode(errors="replace"), zlib.Z_BEST_COMPRESSION)
    letters = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    if len(letters) > limits.LINK_LENGTH:
        raise UsageError("This game is too large for a link.", "Save it, and send the file.")
    return {"fragment": f"{asked['kind']}={FORMAT}.{len(letters)}.{letters}"}


@call("play/open-link", shape(fragment=TEXT), 2 * limits.LINK_LENGTH)
def open_link(asked: Json, _: CallContext) -> Json:
    """`rule_file` is the text of the game, if that is all that the Workshop would need."""
    kind, text = _unpacked(asked["fragment"])
    saved = saves.loads(Source("link", text))
    if kind == "rules":
        saved = Saved(next(history(saved.game)), new_seed(), saved.computer, saved.managers)
    own = _own_file(saved.game.rules.recipe) if kind == "rules" else None
    return opening(GameInTab(saved)) | {"rule_file": own}


def _unpacked(fragment: str) -> tuple[str, str]:
    """A mail program may break a link into lines, or take the full stop after it for part of it."""
    fragment = "".join(unquote(fragment).split())
    head = _HEAD.match(fragment)
    if head and int(head[2]) > FORMAT:
        raise UsageError("This link was made by a newer dicerules.", "Upgrade, or reload the page.")
    body = head and _BODY.match(fragment, head.end())
    if not (head and body):
        raise UsageError("This link has been cut short.", _SEND_A_FILE)
    length, letters = int(body[1]), body[2]
    if len(letters) < length:
        found = f"it has only {len(letters):,} of its {length:,} letters"
        raise UsageError(f"This link has been cut short: {found}.", _SEND_A_FILE)
    with suppress(ValueError, zlib.error):
        unpacker = zlib.decompressobj()
        packed = base64.urlsafe_b64decode(letters[:length] + "==")
        data = unpacker.decompress(packed, limits.SAVED_GAME_BYTES + 1)
        if len(data) > limits.SAVED_GAME_BYTES:
            raise too_large(limits.SAVED_GAME_BYTES)
        if unpacker.eof:
            return head[1], data.decode()
    raise UsageError("This link has been changed on its way.", _SEND_A_FILE)


def _own_file(recipe: Recipe) -> str | None:
    own = [name for name in recipe.files if not name.startswith(BUNDLED)]
    return recipe.files[recipe.rules] if own == [recipe.rules] else None
