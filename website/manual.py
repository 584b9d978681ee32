"""The README and the docs as pages of the site, in `manual/`, laid out as in the repository."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import Template
from markdown_it import MarkdownIt
from markdown_it.token import Token

from website import HERE, ROOT
from website.pages import POLICY_TAG

_MARKDOWN = MarkdownIt("commonmark").enable("table")


def add(site: Path) -> None:
    template = Template((HERE / "manual.html").read_text(encoding="utf-8"), autoescape=True)
    for source in (ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")):
        name = source.relative_to(ROOT).as_posix()
        tokens = _MARKDOWN.parse(source.read_text(encoding="utf-8"))
        titles = _anchor_headings(tokens)
        for file in _redirect_links(tokens, source.parent):
            copy = site / "manual" / file.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
        body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
        top = "../" * (name.count("/") + 1)
        page = site / "manual" / _page_for(name)
        page.parent.mkdir(parents=True, exist_ok=True)
        text = template.render(title=titles[0], body=body, top=top, policy=POLICY_TAG)
        page.write_text(text, encoding="utf-8")


def _page_for(name: str) -> str:
    return re.sub(r"\.md$", ".html", name.replace("README.md", "index.md"))


def _anchor_headings(tokens: list[Token]) -> list[str]:
    """With the anchors that GitHub gives them, which the docs' links use."""
    titles = []
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            titles.append(title := "".join(child.content for child in inline.children or ()))
            opening.attrSet("id", re.sub(r"[^\w -]", "", title).lower().replace(" ", "-"))
    return titles


def _redirect_links(tokens: list[Token], folder: Path) -> Iterator[Path]:
    """A link to a doc is turned to its page. Yields the other files that are linked to."""
    for token in (child for block in tokens for child in block.children or ()):
        for key in token.attrs.keys() & {"href", "src"}:
            link = urlsplit(str(token.attrs[key]))
            if link.scheme or not link.path:
                continue
            if link.path.endswith(".md"):
                token.attrs[key] = link._replace(path=_page_for(link.path)).geturl()
            elif (file := (folder / link.path).resolve()).is_file():
                yield file
            else:
                del token.attrs[key]  # a static host cannot list a folder
