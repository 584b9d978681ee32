"""What `validate` gives. It imports none of the proofs, so that `run` starts without them."""

from __future__ import annotations

from dataclasses import dataclass

from dicerules.diagnostics import Diagnostic


@dataclass(frozen=True)
class Report:
    diagnostics: tuple[Diagnostic, ...]
    summary: str = ""  # what was checked, and how
    proved: bool = False  # whether every part of soundness was proved
    states: int = 0

    @property
    def ok(self) -> bool:
        return all(found.severity != "error" for found in self.diagnostics)
