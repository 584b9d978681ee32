"""The shapes of requests, the files that come and go in them, and refusals."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from dicerules import limits
from dicerules.diagnostics import Diagnostic, DiceRulesError, RulesError, Source, UsageError
from dicerules.loading import files
from dicerules.play.game import PlayError

Json: TypeAlias = dict[str, Any]
RefusalKind: TypeAlias = Literal[
    "wrong",  # the request, or what the person typed
    "rules",  # a file has problems, which come with it
    "forbidden",
    "missing",
    "forgotten",  # a cache has lost something, which the page can send again
    "changed",  # by another tab or program
    "too-large",
    "failed",
]


class Refusal(DiceRulesError):
    """The page acts on the kind, and shows the reason and the problems."""

    def __init__(self, kind: RefusalKind, reason: str, found: Iterable[Diagnostic] = ()) -> None:
        super().__init__(reason)
        self.kind: RefusalKind = kind
        self.found = found

    @classmethod
    def of(cls, error: DiceRulesError) -> Refusal:
        match error:
            case Refusal():
                return error
            case PlayError():
                reason = "The rules fail here, so the game has not moved."
                return cls("rules", reason, error.diagnostics)
            case RulesError():
                return cls("rules", "This cannot be played.", error.diagnostics)
        return cls("wrong", str(error))

    def as_json(self) -> Json:
        return {"kind": self.kind, "reason": str(self), "problems": problems(self.found)}


def too_large(most: int) -> Refusal:
    return Refusal("too-large", f"This is larger than the limit of {most:,} bytes.")


def problems(found: Iterable[Diagnostic]) -> list[Json]:
    return [{"severity": one.severity, "text": _problem_text(one)} for one in found]


def _problem_text(found: Diagnostic) -> str:
    from dicerules.render.problems.text import problem_text  # Rich takes a while to import

    return problem_text(found).plain


def shape(optional: Json | None = None, /, **keys: Json) -> Json:
    """An object that has all these keys and perhaps the optional ones, each with its schema."""
    return {"type": "object", "properties": keys | (optional or {}), "required": list(keys)}


def list_of(item: Json, most: int, least: int = 0) -> Json:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


TEXT = {"type": "string"}
MAYBE_TEXT = {"type": ["string", "null"]}
SWITCH = {"type": "boolean"}
UPLOAD = shape(name=TEXT, data=TEXT)  # a file's bytes, in base 64


def room_for(size: int) -> int:
    """The bytes in a request that brings a file of this size."""
    return size * 4 // 3 + limits.REQUEST_BYTES


def uploaded_bytes(upload: Json) -> bytes:
    try:
        return base64.b64decode(upload["data"], validate=True)
    except ValueError:
        reason = f'"{upload["name"]:.200}" did not arrive whole.'
        raise UsageError(reason, "Choose it again.") from None


def uploaded(upload: Json, name: str, most: int = limits.FILE_BYTES) -> Source:
    """Its text, however it was saved. `name` is what messages call it."""
    return files.read(name, io.BytesIO(uploaded_bytes(upload)), most)


def download(name: str, content: str | bytes) -> Json:
    """A reply for the page's `saveFile`."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return {"name": name, "data": base64.b64encode(data).decode()}


def paper(html: str) -> Json:
    """A reply for the page's `showPaper`: a whole document, to read or print."""
    return {"html": html}
