"""`dicerules lsp` as an editor meets it: a process, spoken to by pygls's own client."""

import asyncio
import sys

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

BASE = """\
tables:
  at_bat: {dice: d6, rows: {1-5: out, 6: single}}
outcomes:
  out: batter out
  single: batter to first; runners advance 1
"""
# The emoji is two units of the protocol's, and the lines end as on Windows.
MINE = "extends: base.yaml\r\ntables: {at_bat: {label: 🎲, rows: {5: singel}}}\r\n"
# Its proof goes through many thousands of situations.
SLOW = "extends: base.yaml\ncounters: {a: game, b: game, c: game}\ngame:\n  before_batter: " + (
    "a = roll d100; b = roll d100; c = (a * b + c) mod 97; if a + b + c == 7 then first out\n"
)


class Editor(LanguageClient):
    def __init__(self):
        super().__init__("test", "1")
        self.published, self.version = asyncio.Queue(), 0

        @self.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def note(params):
            self.published.put_nowait(params)

    async def problems(self, uri):
        """The next that are sent for the newest text."""
        while True:
            sent = await self.published.get()
            if sent.uri == uri and sent.version in (self.version, 0):
                return list(sent.diagnostics)

    def open(self, uri, text):
        item = lsp.TextDocumentItem(uri, "yaml", 0, text)
        self.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def type(self, uri, text):
        self.version += 1
        document = lsp.VersionedTextDocumentIdentifier(self.version, uri)
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))


async def session(folder):
    (folder / "base.yaml").write_text(BASE)
    base, mine = ((folder / name).as_uri() for name in ("base.yaml", "my game.yaml"))
    document, editor = lsp.TextDocumentIdentifier(mine), Editor()
    await editor.start_io(sys.executable, "-m", "dicerules", "lsp", "--stdio")
    await editor.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    editor.initialized(lsp.InitializedParams())

    editor.open(mine, MINE)
    (slip,) = await editor.problems(mine)
    assert slip.code == "unknown-name"
    assert slip.range == lsp.Range(lsp.Position(1, 39), lsp.Position(1, 45))

    asked = lsp.CodeActionParams(document, slip.range, lsp.CodeActionContext([slip]))
    (edit,) = (await editor.text_document_code_action_async(asked))[0].edit.changes[mine]
    assert edit == lsp.TextEdit(lsp.Range(lsp.Position(1, 43), lsp.Position(1, 45)), "le")

    word = lsp.Position(1, 41)
    offered = await editor.text_document_completion_async(lsp.CompletionParams(document, word))
    assert {"single", "out", "batter"} <= {item.label for item in offered}

    editor.type(mine, MINE.replace("singel", "single"))
    assert await editor.problems(mine) == []
    found = await editor.text_document_definition_async(lsp.DefinitionParams(document, word))
    assert (found.uri, found.range.start) == (base, lsp.Position(4, 2))
    told = await editor.text_document_hover_async(lsp.HoverParams(document, lsp.Position(1, 36)))
    assert "16.7%" in told.contents.value

    # A proof is under way when the next edit comes, and it is the newer text's that arrives.
    editor.type(mine, SLOW)
    assert await editor.problems(mine) == []
    await asyncio.sleep(0.5)
    editor.type(mine, "extends: base.yaml\noutcomes: {single: batter to first}\n")
    assert await editor.problems(mine) == []
    (clash,) = await editor.problems(mine)
    assert clash.severity == lsp.DiagnosticSeverity.Error and "first" in clash.message

    # What is typed into the extended file counts before it is saved.
    editor.open(base, BASE.replace("1-5", "1-4"))
    (gap,) = await editor.problems(mine)
    assert (gap.code, gap.range.start.line) == ("uncovered-roll", 0)
    assert gap.related_information[0].location.uri == base

    editor.open(other := (folder / "ci.yaml").as_uri(), "on: push\njobs: {}\n")
    assert await editor.problems(other) == []

    # Buffers that are no files are kept apart, from one another and from the file of that path.
    old = base.replace("file:", "git:").replace("base", "old")
    buffers = {
        "untitled:Untitled-1": BASE.replace("6: single", "6: singel"),
        "untitled:Untitled-2": BASE,
        f"{old}?HEAD": "extends: base.yaml\ntables: {at_bat: {rows: {5: out}}}\n",
        f"{old}?HEAD~1": "extends: base.yaml\ntables: {at_bat: {rows: {5: otu}}}\n",
    }
    for uri, text in buffers.items():
        editor.open(uri, text)
    for (uri, text), slips in zip(buffers.items(), (1, 0, 0, 1), strict=True):
        editor.type(uri, text)
        while (sent := await editor.published.get()).version != editor.version:
            pass
        assert (sent.uri, [one.code for one in sent.diagnostics]) == (uri, ["unknown-name"] * slips)

    await editor.shutdown_async(None)
    editor.exit(None)
    await editor.stop()


def test_a_session_in_an_editor(tmp_path):
    asyncio.run(asyncio.wait_for(session(tmp_path), 60))
