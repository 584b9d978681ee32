"""The best computer opponent and hints, in the page."""

import pytest
from playwright.sync_api import expect

from browsing import click, settle, start, throw
from managed_games import DUEL


@pytest.fixture(scope="module")
def served_game(tmp_path_factory):
    (path := tmp_path_factory.mktemp("served") / "duel.yaml").write_text(DUEL)
    return path


def test_hints_and_a_best_opponent_outlast_a_reload(page):
    start(page, "duel.yaml")
    page.get_by_label("Computer manages Home").check()
    page.get_by_label("Home at its best").check()
    page.get_by_label("Real dice").check()
    page.reload()
    settle(page)
    page.get_by_label("Hints").check()
    expect(page.locator("#buttons .hint")).to_have_text(["25.0%", "45.8%, best", "44.4%"])
    click(page, "Play safe 45.8%, best")
    throw(page, 6)
    expect(page.locator("#prompt")).to_contain_text("Bold")
