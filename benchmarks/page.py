"""A throw in the page, against a static file from the same server over the same connection.

Then the odds for a room full of tabs, against those for one.
"""

import json
import subprocess
import time
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

from measure import DICERULES, report, timed

GAMES = ("marshall", "double_play", "pitch_by_pitch", "card_game", "ratings_game")
INNINGS = 200
TABS = 20
THROWS = 150  # timed at each end of the game
SETUP = {"overlays": [], "settings": {"innings": str(INNINGS)}, "seed": "1"}
SETUP |= dict.fromkeys(("teams", "orders", "names"), (None, None))


class Tab:
    def __init__(self, address, game, **changes):
        self.connection = HTTPConnection(urlsplit(address).netloc)
        opened = json.loads(self.ask("/api/play/start", SETUP | {"game": game} | changes))
        self.token, self.seen = opened["token"], 0
        self.match, self.record = opened["match"], {"save": opened["save"], "answers": []}

    def ask(self, path, content=None):
        body = content and json.dumps(content).encode()
        headers = {"Content-Type": "application/json"}
        self.connection.request("POST" if body else "GET", path, body, headers)
        response = self.connection.getresponse()
        assert response.status in (200, 202), response.read()
        return response.read()

    def move(self, move, text=""):
        asked = {"move": move, "text": text, "computer": [], "token": self.token}
        reply = json.loads(self.ask("/api/play/move", asked))
        self.token, answers = reply["token"], reply["answers"]
        self.seen = answers["keep"] + len(answers["add"])

    def measure(self, when):
        """The two take turns, so that noise falls on both alike."""
        what = f"{when}, from throw {self.seen + 1:,}"
        pairs = [
            (timed(lambda: self.move("roll")), timed(lambda: self.ask("/icon.svg")))
            for _ in range(THROWS)
        ]
        throw, file = map(median, zip(*pairs, strict=True))
        report(f"{what} ({throw * 1000:.1f} ms)", throw / file, at_most=10)


def odds(address, count, away):
    """Seconds until each of so many tabs, with team names of its own, has its chance of winning.

    Each `away` team makes another match, which has to be solved afresh.
    """
    names = ([f"Table {number}", None] for number in range(count))
    tabs = [
        Tab(address, "ratings_game", names=pair, settings={}, teams=[away, None]) for pair in names
    ]

    def wait():
        for tab in tabs:
            tab.connection.close()  # the server drops one that has been idle
            path = f"/api/play/chance?lane={tab.match}"
            while "progress" in json.loads(tab.ask(path, {"record": tab.record})):
                time.sleep(0.05)

    return timed(wait)


def main():
    command = (*DICERULES, "serve", "--port", "0")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[-1]
            one, many = odds(address, 1, "herons"), odds(address, TABS, "foundry")
            report(f"odds for {TABS} tabs, against one ({one:.1f} s)", many / one, at_most=1.5)
            for game in GAMES:
                tab = Tab(address, game)
                tab.measure(f"a throw of {game}")
                tab.move("finish")
                tab.move("undo", str(THROWS))
                tab.measure(f"the same, to end {INNINGS} innings")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
