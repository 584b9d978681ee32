"""What only the static site has: its runtime, its storage, its manual, and working offline."""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from browsing import ask, button, open_in_workshop, roll, settle, start, static_host
from calling import OWN_GAME, SETUP, Caller
from dicerules import SeasonBook
from helpers import ROOT
from small_league import save

on_the_site = pytest.mark.only_on("site")
IS_KEPT = (
    """async (names) => (await Promise.all(names.map((n) => caches.match(n)))).every(Boolean)"""
)


def fetched_size(path):
    return len(gzip.compress(path.read_bytes(), 1)) if path.is_file() else 0


def test_a_first_visit_then_offline_then_an_update(site, new_window, tmp_path):
    files = json.loads((site / "site.json").read_text())["files"]
    with static_host(site) as host, new_window(host.address) as window:
        addresses = []
        window.on("request", lambda request: addresses.append(request.url))
        page = window.new_page()
        host.instead = {name: tmp_path / "gone" for name in files if name.endswith(".wasm")}
        page.goto("./?game=double_play")
        expect(page.locator("#away-name")).to_be_visible()  # with no Python at all
        button(page, "Play ball!").click()
        expect(page.locator("#trouble")).to_contain_text("could not start")

        host.instead = {}
        button(page, "Play ball!").click()
        settle(page)
        assert not any("numpy" in name for name in host.asked)
        assert sum(fetched_size(site / name) for name in set(host.asked)) < 10_000_000
        roll(page)
        expect(page.locator("#chance")).to_contain_text("%")
        packs = [name for name in files if name.endswith(".pack") and "years" not in name]
        assert any(page.evaluate(IS_KEPT, packs) or page.wait_for_timeout(100) for _ in range(600))

        host.instead = dict.fromkeys(files, tmp_path / "gone")
        open_in_workshop(page, OWN_GAME)
        expect(page.locator("#figures")).to_contain_text(".167")
        button(page, "Save").click()
        expect(page.locator("#kept")).to_have_text("Saved as porch_ball.yaml.")

        newer = {
            "sw.js": re.sub(r'("version": ")', r"\1new", (site / "sw.js").read_text()),
            "index.html": (site / "index.html").read_text().replace("Pick a game", "Pick one"),
        }
        for name, text in newer.items():
            (tmp_path / name).write_text(text)
        host.instead = {name: tmp_path / name for name in newer}
        page = window.new_page()
        page.goto("./")
        page.evaluate("navigator.serviceWorker.ready.then((one) => void one.update())")
        button(page, "Use it").click()
        expect(page.get_by_text("Pick one")).to_be_visible()
        expect(page.get_by_text("Your games (1)")).to_be_visible()
        expect(page.locator("#games")).to_contain_text("Porch Ball")
        assert all(url.startswith((host.address, "blob:")) for url in addresses)


@on_the_site
def test_a_book_goes_both_ways_and_two_tabs_both_keep_their_games(page, tmp_path):
    save(tmp_path)
    SeasonBook.create(path := tmp_path / "club.season", tmp_path / "league.yaml", seed=3)
    page.goto("files.html")
    for name in ("club.season", "club_2.season"):
        page.set_input_files("#upload", path)
        expect(page.locator("#added")).to_contain_text(name)
    page.get_by_role("link", name="club.season").click()
    while ask(page, "season/play", {"book": "club.season", "day": 2, "before": None})["left"]:
        pass

    other = page.context.new_page()
    other.add_init_script("BroadcastChannel.prototype.addEventListener = () => {}")  # hears nothing
    other.goto(page.url)
    ask(other, "season/view", {"book": "club.season"})
    ask(page, "season/undo", {"book": "club.season", "number": 4})
    ask(other, "season/undo", {"book": "club.season", "number": 3})

    page.goto("files.html")
    with page.expect_download() as saved:
        button(page, "Download club.season").click()
    theirs, ours = SeasonBook(saved.value.path()), SeasonBook(path)
    ours.play(day=2)
    assert list(theirs.records) == [1, 2]
    assert all(theirs.game(number).events == ours.game(number).events for number in (1, 2))


@on_the_site
def test_a_real_year_and_simulated_games_are_as_on_the_command_line(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    here = Caller(".")
    page.goto("season.html")
    new = {"teams_from": "year", "league": "", "game": "pennant", "year": 1927}
    new |= {"rosters": [], "games": None}
    book = ask(page, "season/new", new)
    assert book == here.ask("season/new", new)
    view = ask(page, "season/view", book | {"tab": "schedule"})
    assert view == here.ask("season/view", book | {"tab": "schedule"})
    assert "Lahman" in json.dumps(view)

    typed = {"file": None, "text": "extends: pennant", "stamp": "", "year": 1968}
    odds = ask(page, "workshop/odds", typed)
    assert odds == here.ask("workshop/odds", typed) and "games" in odds["note"]


@on_the_site
def test_a_long_game_fits_a_browsers_short_stack(page):
    page.goto("./")
    opened = ask(page, "play/start", SETUP | {"game": "marshall", "settings": {"innings": "200"}})
    for move in ("finish", "undo", "roll"):
        request = {"token": opened["token"], "move": move, "text": "", "computer": []}
        opened = ask(page, "play/move", request)
    assert (opened["answers"]["keep"], len(opened["answers"]["add"])) == (0, 1)


@on_the_site
def test_when_storage_is_full_the_work_is_offered_as_a_download(page):
    start(page, "marshall")
    page.evaluate("""() => { IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError") } }""")
    roll(page)
    expect(button(page, "Download the game")).to_be_visible()
    typed = {"file": None, "text": OWN_GAME, "stamp": "", "base": None}
    name = ask(page, "workshop/save", typed)["file"]
    assert ask(page, "workshop/open", {"file": name})["text"] == OWN_GAME
    with page.expect_download() as saved:
        button(page, f"Download {name}").click()
    assert saved.value.path().read_text() == OWN_GAME


@on_the_site
def test_work_that_would_not_end_is_stopped_and_the_next_call_is_answered(page):
    tables = (f"  t{n}: {{dice: d400 * d{400 + n}, rows: {{1: x}}}}\n" for n in range(900))
    slow = {"file": None, "text": "tables:\n" + "".join(tables), "stamp": "", "change": None}
    start(page, "marshall")
    given_up = """(slow) => import("./service.js").then(({ ask }) =>
      ask("workshop/read", slow, { lane: "quick", signal: AbortSignal.timeout(300) }))"""
    assert page.evaluate(given_up, slow) is None
    roll(page)
    expect(page.locator("#story")).not_to_be_empty()
    expect(page.locator("#trouble")).to_be_empty()


def test_every_doc_is_in_the_manual_and_every_link_leads_somewhere(site):
    assert {p.stem for p in site.glob("manual/docs/*.html")} == {
        p.stem for p in ROOT.glob("docs/*.md")
    }
    for page in site.rglob("*.html"):
        for link in map(urlsplit, re.findall(r'(?:href|src)="([^"]*)"', page.read_text())):
            if link.scheme:
                continue
            assert not link.path.startswith("/"), (page, link)
            target = page.parent / unquote(link.path) if link.path else page
            target = target / "index.html" if target.is_dir() else target
            assert target.is_file(), (page, link)
            assert not link.fragment or f'id="{link.fragment}"' in target.read_text(), (page, link)


def test_a_folder_with_other_files_is_not_built_in(tmp_path):
    Path(tmp_path, "index.html").write_text("Mine")
    build = [sys.executable, "-m", "website", tmp_path]
    ran = subprocess.run(build, cwd=ROOT, capture_output=True, text=True)
    assert "has other files in it" in ran.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]
