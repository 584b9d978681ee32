"""Who may ask the server for anything, and what a browser may do with the reply."""

from __future__ import annotations

import re
import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dicerules.service.calls import Reply
from dicerules.service.messages import Refusal
from dicerules.web import POLICY
from dicerules.web.replies import response

_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",  # or Back would show a season without its latest game
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]+)?")
_PAGE = re.compile(r"/(?:\w+\.html)?")


class Guard:
    """Turns away other sites, and adds the safety headers. `host` is where the server listens."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app = app
        self.public = not is_loopback(host)
        own = socket.gethostname().lower()
        self.names = {own, f"{own}.local", host.lower()} if self.public else set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self.refusal(scope) if scope["type"] == "http" else None
        answer = response(Reply.refusing(refusal)) if refusal else self.app
        await answer(scope, receive, with_headers)

    def refusal(self, scope: Scope) -> Refusal | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self.answers_to(host):
            return Refusal(
                "wrong", "This server has another name. Use the address that it printed."
            )
        visit = scope["method"] == "GET" and headers.get("sec-fetch-mode") == "navigate"
        foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if headers.get("origin", f"http://{host}") != f"http://{host}" or (
            foreign and not (visit and _PAGE.fullmatch(scope["path"]))
        ):
            return Refusal("forbidden", "Only the page itself may ask for this, and no other site.")
        return None

    def answers_to(self, host: str) -> bool:
        """Another site can point its own name at this machine, so a strange name is refused."""
        found = _HOST.fullmatch(host)
        name = found[1] or found[2] if found else ""
        return is_loopback(name) or name in self.names or (self.public and _is_address(name))


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
