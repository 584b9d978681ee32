"""Making the page's calls as a host does, with no server."""

import base64
import json

from dicerules.service.calls import CallContext, answer
from dicerules.service.shelf import Shelf

SETUP = {"overlays": [], "settings": {}, "seed": "7"}
SETUP |= dict.fromkeys(("teams", "orders", "names"), (None, None))
OWN_GAME = """\
name: Porch Ball
game: {innings: 1}
tables:
  at_bat: {dice: d6, rows: {1-5: out, 6: home_run}}
outcomes:
  out: batter out
  home_run: runners score; batter scores
"""


class Caller:
    """Has the `given` files and folders on its shelf."""

    def __init__(self, *given, locked="", **more):
        shelf = Shelf.of(given)
        self.context = CallContext(Shelf(shelf.folders, shelf.files, locked), **more)

    def send(self, name, request=None):
        """The reply, which may be a refusal."""
        return json.loads(answer(name, json.dumps(request or {}).encode(), self.context).text)

    def ask(self, name, request=None):
        reply = self.send(name, request)
        assert "refusal" not in reply, reply
        return reply

    def refusal(self, name, request=None):
        """Its `kind`, `reason` and `problems`."""
        return self.send(name, request)["refusal"]


def packed(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "data": base64.b64encode(data).decode()}
