import os
import shutil
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from starlette.testclient import TestClient

from calling import OWN_GAME
from dicerules.web.app import create_app

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)
PATIENCE = 60_000  # milliseconds. Only a failure waits this long.


@pytest.fixture
def client(own_game):
    app = create_app([own_game.name])
    with TestClient(app, "http://127.0.0.1:8000", client=("127.0.0.1", 50000)) as client:
        yield client


@pytest.fixture(scope="module")
def served_game(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "porch.yaml"
    path.write_text(OWN_GAME)
    return path


@pytest.fixture(scope="module")
def address(served_game):
    """Of the real command, which must stop cleanly at Ctrl-C."""
    command = [sys.executable, "-m", "dicerules", "serve", served_game.name, "--port", "0"]
    server = subprocess.Popen(command, cwd=served_game.parent, stderr=subprocess.PIPE, text=True)
    try:
        address = server.stderr.readline().removeprefix("Play at ").strip()
        build_opener(ProxyHandler({})).open(address).close()  # waits until it is ready
        yield address
        server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate()[1]
        assert server.returncode == 0
    finally:
        server.kill()


# Playwright runs an event loop in this thread, so it must not outlast the tests that use it.
@pytest.fixture(scope="module")
def window(request):
    """As small as a phone's screen."""
    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        give_up = pytest.fail if os.environ.get("DICERULES_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("the browser tests need Chromium or Chrome, and neither is on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE, timeout=PATIENCE)
        window = browser.new_context(
            base_url=request.getfixturevalue("address"),
            viewport={"width": 375, "height": 667},
            reduced_motion="reduce",
        )
        window.set_default_timeout(PATIENCE)
        window.new_page()  # keeps the window open between tests, since a new one is slow to make
        yield window
        browser.close()


@pytest.fixture
def page(window):
    """A new tab. No script may fail, and nothing may try to load from another address."""
    page, faults = window.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    yield page
    for tab in window.pages[1:]:
        tab.close()
    assert not faults
