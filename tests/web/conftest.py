"""Each test of a page runs on both hosts, unless it is marked `only_on` one."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from starlette.testclient import TestClient

from browsing import STORE_FILES, static_host
from calling import OWN_GAME
from dicerules.web.app import create_app
from helpers import ROOT

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)
HERE = Path(__file__).parent
PATIENCE = 60_000  # milliseconds. Only a failure waits this long.


def pytest_generate_tests(metafunc):
    if "page" in metafunc.fixturenames:
        metafunc.parametrize("host", ("server", "site"), indirect=True)


def pytest_collection_modifyitems(items):
    def suits(item):
        only = item.get_closest_marker("only_on")
        return not only or item.callspec.params["host"] in only.args

    # The slowest come first, so that one worker has the browser while the others go on.
    items[:] = sorted(filter(suits, items), key=lambda item: item.path.parent != HERE)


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
def server_address(served_game):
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


@pytest.fixture(scope="session")
def site():
    """The folder that DICERULES_SITE names. The first test to find no site there builds it."""
    if not (folder := os.environ.get("DICERULES_SITE")):
        pytest.skip("the site is tested if DICERULES_SITE names a folder to build it in")
    with Path(f"{folder}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not Path(folder, "site.json").exists():
            build = [sys.executable, "-m", "website", folder, "--year", "1927"]
            subprocess.run(build, cwd=ROOT, check=True)
    return Path(folder)


@pytest.fixture(scope="package")
def site_address(site):
    with static_host(site) as host:
        yield host.address


# Playwright runs an event loop in this thread, so it must not outlast the tests that use it.
@pytest.fixture(scope="package")
def browser():
    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        give_up = pytest.fail if os.environ.get("DICERULES_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("the browser tests need Chromium or Chrome, and neither is on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE, timeout=PATIENCE)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def new_window(browser):
    """As small as a phone's screen, and with nothing in its storage."""

    def opened(address):
        size = {"width": 375, "height": 667}
        window = browser.new_context(base_url=address, viewport=size, reduced_motion="reduce")
        window.set_default_timeout(PATIENCE)
        return window

    return opened


@pytest.fixture(scope="package")
def site_window(new_window, site_address):
    """One serves every module, since a first visit is slow. test_site.py makes its own."""
    window = new_window(site_address)
    window.new_page()  # keeps the window open between tests
    return window


@pytest.fixture(scope="module")
def window_on(request, new_window, served_game):
    """Each module begins with no work kept, and with the same files on both hosts."""
    paths = filter(Path.is_file, (served_game, *served_game.rglob("*")))
    files = {p.relative_to(served_game.parent).as_posix(): p.read_text() for p in paths}

    def on_the_server():
        window = new_window(request.getfixturevalue("server_address"))
        request.addfinalizer(window.close)
        window.new_page()  # keeps the window open between tests
        return window

    def on_the_site():
        window = request.getfixturevalue("site_window")
        (first,) = window.pages
        first.goto("about:blank")
        origin = request.getfixturevalue("site_address").removesuffix("/some/path/")
        work = {"origin": origin, "storageTypes": "indexeddb,local_storage"}
        window.new_cdp_session(first).send("Storage.clearDataForOrigin", work)
        first.goto("files.html")
        first.evaluate(STORE_FILES, files)
        return window

    return cache(lambda host: on_the_site() if host == "site" else on_the_server())


@pytest.fixture
def host(request):
    return request.param


@pytest.fixture
def page(host, window_on):
    """A new tab. No script may fail, and nothing may try to load from another address."""
    window = window_on(host)
    page, faults = window.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    yield page
    for tab in window.pages[1:]:
        tab.close()
    assert not faults
