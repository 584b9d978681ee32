"""What a person is shown beside a throw or a choice. Nothing here bears on play."""

from __future__ import annotations

from typing import NamedTuple

from dicerules.language.scope import Type
from dicerules.language.tree import Expression


class Shown(NamedTuple):
    """One item of a `show:`."""

    value: Expression
    type: Type
    label: str = ""  # if the author gave one
