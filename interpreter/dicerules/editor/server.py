"""The language server. It only translates between the protocol and the rest of this package."""

from __future__ import annotations

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import NAMESPACE_URL, uuid5

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from dicerules import __version__, resources
from dicerules.diagnostics import Diagnostic, Source, Span
from dicerules.editor.completion import completions
from dicerules.editor.draft import Draft, read_draft
from dicerules.editor.fixes import fixes
from dicerules.editor.lookup import definition, hover
from dicerules.editor.proofs import prove
from dicerules.loading.files import BUNDLED
from dicerules.loading.kinds import Sort, sort_of
from dicerules.worker import Worker, WorkerDied

QUIET = 0.3  # seconds with no typing, after which a proof starts
_KINDS = {
    "key": lsp.CompletionItemKind.Property,
    "word": lsp.CompletionItemKind.Keyword,
    "name": lsp.CompletionItemKind.Variable,
}
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


class Server(LanguageServer):
    """Holds a draft of each open file. The text in the editor stands in for that on the disk."""

    def __init__(self) -> None:
        super().__init__("dicerules", __version__, lsp.TextDocumentSyncKind.Full)
        self.drafts: dict[str, Draft] = {}
        self.problems: dict[str, tuple[Diagnostic, ...]] = {}
        self.unproved: set[str] = set()
        self.worker = Worker()
        self._proving: asyncio.Task[None] | None = None

    def reread(self, changed: str) -> None:
        """The file that changed, and then each open file that extends another."""
        documents = {one.uri: one for one in self.workspace.text_documents.values()}
        texts = {_name(uri): _plain_ends(document.source) for uri, document in documents.items()}
        users = [uri for uri, draft in self.drafts.items() if draft.mentioned_files()]
        for uri in dict.fromkeys([changed, *users]):
            self.unproved.discard(uri)
            if uri not in documents:
                self.drafts.pop(uri, None)
                self.publish(uri, ())
                continue
            draft = self.drafts[uri] = read_draft(_name(uri), texts[_name(uri)], texts)
            is_ours = sort_of(draft.source) in (Sort.GAME, Sort.OVERLAY)
            self.publish(uri, draft.problems if is_ours else ())
            if is_ours and draft.rules:
                self.unproved.add(uri)
        if self._proving:
            self._proving.cancel()
        self.worker.abandon()
        self._proving = asyncio.create_task(self._prove())

    async def _prove(self) -> None:
        await asyncio.sleep(QUIET)
        for uri in sorted(self.unproved):
            rules = self.drafts[uri].rules
            assert rules, "only a draft that loads is proved"
            with suppress(WorkerDied):
                report = await asyncio.wrap_future(self.worker.submit(prove, rules.recipe))
                self.publish(uri, report.diagnostics)
            self.unproved.discard(uri)

    def publish(self, uri: str, found: tuple[Diagnostic, ...]) -> None:
        self.problems[uri] = tuple(self.drafts[uri].placed(one) for one in found)
        version = self.workspace.get_text_document(uri).version
        shown = [self.diagnostic(one) for one in self.problems[uri]]
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, shown, version))

    def diagnostic(self, found: Diagnostic) -> lsp.Diagnostic:
        related = [
            lsp.DiagnosticRelatedInformation(self.location(at), words)
            for at, words in found.related
        ]
        return lsp.Diagnostic(
            self.range(found.at),
            f"{found.message}\n{found.help}".strip(),
            _SEVERITIES[found.severity],
            code=str(found.code),
            source="dicerules",
            related_information=related,
        )

    def location(self, at: Span) -> lsp.Location:
        name = at.source.name
        if name.startswith(BUNDLED):
            name = str(resources.RULESETS / name.removeprefix(BUNDLED))
        open_as = (uri for uri in self.drafts if _name(uri) == name)
        return lsp.Location(next(open_as, Path(name).absolute().as_uri()), self.range(at))

    def range(self, at: Span) -> lsp.Range:
        def position(offset: int) -> lsp.Position:
            place = Span(at.source, offset)
            before = at.source.line(place.line)[: place.column - 1]
            units = self.workspace.position_codec.client_num_units(before)
            return lsp.Position(place.line - 1, units)

        return lsp.Range(position(at.start), position(at.end))

    def offset(self, source: Source, position: lsp.Position) -> int:
        if position.line >= len(source.line_starts):
            return len(source.text)
        line, units = source.line(position.line + 1), position.character
        column = 0
        while column < len(line) and units > 0:
            units -= self.workspace.position_codec.client_num_units(line[column])
            column += 1
        return source.line_starts[position.line] + column

    def under(self, uri: str, position: lsp.Position) -> tuple[Draft, int]:
        draft = self.drafts.get(uri) or read_draft(_name(uri), "")
        return draft, self.offset(draft.source, position)


def _name(uri: str) -> str:
    """A buffer that is no file, such as a new one or an old version, has a name of its own. That
    is in the folder that its address names, where the files that it extends are."""
    if path := uris.to_fs_path(uri):
        return Path(path).as_posix()
    folder = Path(uris.to_fs_path(f"file:{urlsplit(uri).path}") or "").parent
    return (folder / f"untitled_{uuid5(NAMESPACE_URL, uri).hex}.yaml").as_posix()


def _plain_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


server = Server()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.reread(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: lsp.DidChangeTextDocumentParams) -> None:
    server.reread(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def _saved(params: lsp.DidSaveTextDocumentParams) -> None:
    server.reread(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.reread(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def _complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    return [
        lsp.CompletionItem(text.rstrip(": "), kind=_KINDS[kind], detail=detail, insert_text=text)
        for text, kind, detail in completions(
            *server.under(params.text_document.uri, params.position)
        )
    ]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    words = hover(*server.under(params.text_document.uri, params.position))
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, words)) if words else None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _define(params: lsp.DefinitionParams) -> lsp.Location | None:
    at = definition(*server.under(params.text_document.uri, params.position))
    return server.location(at) if at else None


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _fix(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri = params.text_document.uri
    draft, _ = server.under(uri, params.range.start)
    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    return [
        lsp.CodeAction(
            fix.title,
            lsp.CodeActionKind.QuickFix,
            [server.diagnostic(found)],
            edit=lsp.WorkspaceEdit({uri: [_least_edit(draft.source, fix.text)]}),
        )
        for found in server.problems.get(uri, ())
        if found.line in lines
        for fix in fixes(draft, found)
    ]


def _least_edit(old: Source, new: str) -> lsp.TextEdit:
    """So that the cursor and the editor's marks stay where they are."""
    start = _alike(old.text, new)
    tail = _alike(old.text[start:][::-1], new[start:][::-1])
    changed = Span(old, start, len(old.text) - tail)
    return lsp.TextEdit(server.range(changed), new[start : len(new) - tail])


def _alike(one: str, other: str) -> int:
    """The length of their common beginning."""
    unlike = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))


def serve() -> None:
    """Speaks on standard input and output until the editor lets go."""
    try:
        server.start_io()
    finally:
        server.worker.stop()
