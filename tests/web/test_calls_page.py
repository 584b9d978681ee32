"""Calls are buttons beside the throw, on a wide screen or a phone's."""

import pytest
from playwright.sync_api import expect

from browsing import button, click, roll, settle, start, throw, upload
from calls import CALLS
from dicerules.play import saves
from dicerules.play.game import start as start_game
from dicerules.play.saves import Saved
from helpers import load_text


def played(page):
    return page.evaluate("JSON.parse(sessionStorage.answers)")


@pytest.mark.parametrize("size", [(1280, 720), (375, 667)], ids=["desktop", "phone"])
def test_a_person_calls_a_new_pitcher_and_a_steal(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    start(page, "pennant")
    where = page.locator("#roll").bounding_box()
    page.get_by_label("Real dice").click()
    page.focus("#faces")
    throw(page, "336 50")
    page.get_by_label("Real dice").click()
    assert page.locator("#roll").bounding_box() == where
    before = played(page)

    click(page, "New pitcher…")
    click(page, "Never mind")
    assert played(page) == before
    click(page, "New pitcher…")
    page.get_by_role("button", name="New pitcher: Fenwick").click()
    settle(page)
    expect(page.locator("#calls")).to_contain_text("safe up to 72")
    click(page, "Steal second")
    assert played(page)[len(before) :] == ["relieve_fenwick", "bat", "go"]
    click(page, "Undo")
    expect(button(page, "Steal second")).to_be_visible()

    page.get_by_text("Computer manages Harbor Lights").click()
    settle(page)
    expect(button(page, "Steal second")).to_have_count(0)
    roll(page)
    assert len(played(page)) > len(before) + 1


def test_each_call_gets_its_hint(page, tmp_path):
    path = tmp_path / "a.game.json"
    saves.write(Saved(start_game(load_text(CALLS)).step("stay").step([6]), 7), path)
    page.goto("./")
    settle(page)
    upload(page, path)
    page.get_by_label("Hints").click()
    expect(page.locator("#calls small .hint")).to_have_count(3)
    expect(page.locator("#calls small .hint").first).to_contain_text("With no call: ")
