"""Builds the static site: the page of `dicerules serve`, with Python in a Web Worker for a server.

`page/` has the scripts that only the site needs. They are laid over the page's own.
"""

from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent
