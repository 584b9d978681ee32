"""Quick dataclasses for what is made in great numbers, or on every start."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

Kind = TypeVar("Kind", bound=type)


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def node(kind: Kind) -> Kind:
    """A dataclass that is equal only to itself, and that the type checker holds frozen.

    One that Python holds frozen takes three times as long to define, and to make.
    """
    dataclass(eq=False, repr=False)(kind)
    return kind
