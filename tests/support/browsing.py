"""Using the Play page as a person does."""

import json
import re
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from helpers import cli

ONCE_WILL_DO = pytest.mark.only_on("server")  # for a second case of a test, as the site is slower
STORE_FILES = """async (files) => {
  const { shelf } = await import("./shelf.js");
  const changes = Object.entries(files).map(([name, t]) => ({ name, content: new Blob([t]) }));
  await shelf.take(changes, new Map());
}"""


@contextmanager
def static_host(folder):
    """Serves a site under a path, with no special headers. `instead` has files that differ."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            name = path.partition("?")[0].removeprefix("/some/path/")
            host.asked.append(name)
            return str(host.instead.get(name, f"{folder}/{name}"))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as host:
        host.address = f"http://127.0.0.1:{host.server_port}/some/path/"
        host.asked, host.instead = [], {}
        host.handle_error = lambda *_: None  # a tab that is closed stops reading
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settle(page):
    """Waits until every press so far has been answered and drawn."""
    page.evaluate("import('./tab.js').then(({ inTurn }) => inTurn(async () => {}))")
    page.evaluate("import('./kept-games.js').then(({ allKept }) => allKept())")


def ask(page, name, request):
    """Makes a call as the page's own scripts do."""
    script = "(call) => import('./service.js').then(({ ask }) => ask(...call))"
    return page.evaluate(script, [name, request])


def set_up(page, game, seed=7, **settings):
    page.goto(f"./?game={game}")
    settle(page)
    page.get_by_text("Options", exact=True).click()
    for name, value in {"seed": seed, **settings}.items():
        page.get_by_role("textbox", name=re.compile(f"^{name}", re.I)).fill(str(value))


def play_ball(page):
    button(page, "Play ball!").press("Enter")
    settle(page)


def start(page, game, **settings):
    set_up(page, game, **settings)
    play_ball(page)


def roll(page, times=1):
    page.keyboard.type(" " * times)
    settle(page)


def click(page, name):
    button(page, name).click()
    settle(page)


def throw(page, faces):
    page.keyboard.type(f"{faces}\n")
    settle(page)


def shown(page):
    parts = ("#line", "#count", "#story", "#prompt", "#field", "#charts [aria-current]")
    return page.locator(", ".join(parts)).all_text_contents()


def line_score(page):
    """The innings that were played, the runs and the hits, for each side."""
    rows = (page.locator(f"#line .{side} td").all_text_contents() for side in ("away", "home"))
    width = page.locator("#line thead th:not(.total, .inning)").count()
    return [[int(cell) for cell in row[: width + 2] if cell.isdigit()] for row in rows]


def line_score_of_run(*arguments, **keywords):
    result = json.loads(cli("run", *arguments, "--format", "json", **keywords).stdout)
    sides = (result["away"], result["home"])
    return [[*side["innings"], side["runs"], side["hits"]] for side in sides]


def download(page, path):
    with page.expect_download() as saved:
        button(page, "Save").click()
    saved.value.save_as(path)
    return path


def open_in_workshop(page, text):
    page.goto("workshop.html?start")
    page.wait_for_selector("#upload")
    page.set_input_files("#upload", {"name": "a.yaml", "mimeType": "", "buffer": text.encode()})


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        button(page, "Load").click()
    chooser.value.set_files(path)
    settle(page)
