"""The static site in Chromium, against `dicerules serve` in the same browser.

./site.sh /tmp/site && python benchmarks/site_speed.py /tmp/site
"""

import gzip
import shutil
import subprocess
import sys
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from measure import DICERULES, RUN, once, report, side_by_side
from playwright.sync_api import sync_playwright

# In the page: press each button as soon as it is there, and say when the dice have been drawn.
FIRST_THROW = """async () => {
  const soon = () => new Promise((done) => setTimeout(done, 5));
  while (!document.getElementById("away-name")) await soon();
  document.querySelector(".start button").click();
  while (document.getElementById("game").hidden) await soon();
  await (await import("./game.js")).answer("roll");
  return performance.now() / 1000;
}"""
THROW = """async () => {
  const { answer, travel } = await import("./game.js");
  const began = performance.now();
  for (let count = 0; count < 10; count++) await answer("roll");
  const taken = performance.now() - began;
  for (let count = 0; count < 10; count++) await travel("undo");
  return taken / 10_000;
}"""
CALL = """async ([name, request, lane]) => {
  const { ask } = await import("./service.js");
  const began = performance.now();
  let reply;
  do reply = await ask(name, request, { lane }); while (reply.left);
  return [(performance.now() - began) / 1000, reply];
}"""
GAME = "?game=double_play"
YEAR = {"teams_from": "year", "league": "", "game": "pennant", "year": 2019}
YEAR |= {"rosters": [], "games": None}
asked = set()


class Host(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        asked.add(Path(self.translate_path(self.path)))


def first_throw(window, address):
    with window.new_page() as page:
        page.goto(address + GAME, wait_until="commit")
        page.wait_for_selector("#setup", state="attached")
        return page.evaluate(FIRST_THROW)


def odds(page):
    """A remark makes the text new, so that it is solved afresh."""
    text = f"extends: double_play  # {time.time()}"
    request = {"file": None, "text": text, "stamp": "", "year": 2019}
    return page.evaluate(CALL, ["workshop/odds", request, "slow"])[0]


def season(page):
    """From choosing the year to the last game, in the book."""
    started, book = page.evaluate(CALL, ["season/new", YEAR, ""])
    whole = book | {"day": None, "before": None}
    return started + page.evaluate(CALL, ["season/play", whole, ""])[0]


def compare(window, site, server):
    first_throw(window, site)
    files = (path / "index.html" if path.is_dir() else path for path in [*asked])
    fetched = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    report("fetched before the first throw", fetched / 1e6, at_most=10, unit="MB")

    pages = [window.new_page(), window.new_page()]
    for page, address in zip(pages, (site, server), strict=True):
        page.goto(address + GAME)
        page.evaluate(FIRST_THROW)
        page.locator("#chance .bar").wait_for()
    visit, run = side_by_side(lambda: first_throw(window, site), lambda: once(RUN).seconds)
    report(f"a second visit's first throw ({visit:.1f} s)", visit / run, at_most=8, unit="runs")

    pairs = [[page.evaluate(THROW) for page in pages] for _ in range(15)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    report(f"a throw ({ours * 1000:.1f} ms), against the server's", ours / theirs, at_most=2)
    for what, work in (("exact odds of Double-Play", odds), ("a season of 2,430 games", season)):
        for when, rounds in (("the first time", 1), ("again", 2)):
            ours, theirs = side_by_side(*(partial(work, page) for page in pages), rounds=rounds)
            report(f"{what}, {when} ({ours:.1f} s)", ours / theirs, at_most=4)


def main(folder):
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder))
    Thread(target=host.serve_forever, daemon=True).start()
    with TemporaryDirectory() as shelf, TemporaryDirectory() as profile:
        command = (*DICERULES, "serve", shelf, "--port", "0")
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        with server, sync_playwright() as playwright:
            try:
                window = playwright.chromium.launch_persistent_context(
                    profile, executable_path=shutil.which("chromium")
                )
                window.set_default_timeout(300_000)
                address = server.stderr.readline().split()[-1]
                compare(window, f"http://127.0.0.1:{host.server_port}/", address)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
