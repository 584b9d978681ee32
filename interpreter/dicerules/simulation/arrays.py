"""NumPy's view of a record's numbers."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dicerules.compiler.records import Record, memory_of, span

Ints: TypeAlias = NDArray[np.int64]


def array_of(record: Record) -> Ints:
    """In a `Machine`. To change the one is to change the other."""
    return np.frombuffer(memory_of(record), np.int64)[span(record)]
