"""The page, in `static/`, and the server that `dicerules serve` starts for it.

The server only listens, guards and hands each call to `service/`, which has all that is answered.
"""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
# What a page may load. A paper, such as a rulebook, is a blob that brings its own styles.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-src blob:; "
    "base-uri 'none'; form-action 'none'; object-src 'none'"
)
