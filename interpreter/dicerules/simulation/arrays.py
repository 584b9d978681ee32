"""NumPy's view of a record's numbers."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicerules.compiler.containers import List
from dicerules.compiler.records import Record, memory_of, span

Ints: TypeAlias = NDArray[np.int64]


def array_of(record: Record) -> Ints:
    """In a `Machine`. To change the one is to change the other."""
    return np.frombuffer(memory_of(record), np.int64)[span(record)]


def table_of(records: List[Any]) -> Ints:
    """Likewise, with a row for each record in a list."""
    return array_of(records.items).reshape(len(records.items), -1)[: len(records)]
