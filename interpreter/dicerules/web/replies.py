"""A call's request and its reply, in HTTP."""

from __future__ import annotations

from http import HTTPStatus

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from dicerules.service.calls import Reply
from dicerules.service.messages import Refusal, RefusalKind, too_large

_JSON = "application/json"
_STATUS: dict[RefusalKind | None, HTTPStatus] = {
    None: HTTPStatus.OK,
    "wrong": HTTPStatus.BAD_REQUEST,
    "rules": HTTPStatus.UNPROCESSABLE_ENTITY,
    "forbidden": HTTPStatus.FORBIDDEN,
    "missing": HTTPStatus.NOT_FOUND,
    "forgotten": HTTPStatus.GONE,
    "changed": HTTPStatus.CONFLICT,
    "too-large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "failed": HTTPStatus.SERVICE_UNAVAILABLE,
}


def response(reply: Reply) -> Response:
    return Response(reply.text, _STATUS[reply.refused], media_type=_JSON)


async def body_of(request: Request, most: int) -> bytes:
    """A form on another site cannot send JSON's media type."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != _JSON:
        raise Refusal("wrong", f"Send this request as {_JSON}.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise too_large(most)
    except ClientDisconnect:
        raise Refusal("wrong", "The request was cut short.") from None
    return bytes(body)
