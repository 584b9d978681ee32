"""The pages of `dicerules serve`, with the site's own scripts laid over them."""

from __future__ import annotations

import json
import re
import shutil
from pathlib import Path

from dicerules.web import POLICY, STATIC
from website import HERE
from website.runtime import Runtime

# A static host sends no policy, so each page carries it.
POLICY_TAG = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
_EARLY_START = '<script type="module" src="host.js"></script>'  # before the page's many scripts
_STYLES = '<link rel="stylesheet" href="site.css">'
_LINKS = '<a href="files.html">My files</a> <a href="manual/">Manual</a>'
_NOTICES = '<div id="site-notices"></div>'


def add(site: Path, runtime: Runtime) -> None:
    shutil.copytree(STATIC, site, dirs_exist_ok=True)
    for page in site.glob("*.html"):
        _insert(page, r'<meta charset="utf-8">', POLICY_TAG)
        _insert(page, r"(?=<script)", _EARLY_START)
        _insert(page, r"(?=</head>)", _STYLES)
        _insert(page, r"(?=</nav>\s*</header>)", _LINKS)
        _insert(page, r"<main[^>]*>", _NOTICES)
    shutil.copytree(HERE / "page", site, dirs_exist_ok=True)
    _insert(site / "files.html", r'<meta charset="utf-8">', POLICY_TAG)
    for declarations in site.rglob("*.d.ts"):
        declarations.unlink()
    constants = (f"export const {k} = {json.dumps(v)};\n" for k, v in runtime._asdict().items())
    (site / "built.js").write_text("".join(constants))


def _insert(page: Path, after: str, markup: str) -> None:
    text = page.read_text(encoding="utf-8")
    place = re.search(after, text)
    assert place, f"{page.name} has no {after}"
    page.write_text(text[: place.end()] + markup + text[place.end() :], encoding="utf-8")
