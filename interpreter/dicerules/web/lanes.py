"""What a worker's process does with a call. It imports none of the server."""

from __future__ import annotations

from dataclasses import replace

from dicerules import worker
from dicerules.service.calls import CallContext, Reply, answer


def answer_in_lane(name: str, request: bytes, context: CallContext, _job: str) -> Reply:
    """`_job` tells a new call from the page's asking again after an earlier one."""
    return answer(name, request, replace(context, progress=worker.report))
