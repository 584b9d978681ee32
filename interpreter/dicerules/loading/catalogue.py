"""What the bundled files say of themselves, without the cost of loading them."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from dicerules import resources
from dicerules.diagnostics import Problems
from dicerules.loading.files import Files, bundled_names
from dicerules.loading.yaml.reader import read_yaml


class Listed(NamedTuple):
    name: str
    title: str
    description: str


def bundled() -> tuple[list[Listed], list[Listed]]:
    """The games, and the overlays."""
    files = bundled_names()

    def listed(paths: dict[str, Path]) -> list[Listed]:
        documents = {name: read_yaml(Files().open(files[name]), Problems()) for name in paths}
        return [Listed(n, d.prose("name"), d.prose("description")) for n, d in documents.items()]

    return listed(resources.bundled_games()), listed(resources.bundled_overlays())
