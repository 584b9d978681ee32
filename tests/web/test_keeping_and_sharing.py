"""A game outlasts its tab, and goes to someone else in a link."""

import pytest
from playwright.sync_api import expect

from browsing import button, click, line_score_of_run, open_in_workshop, roll, settle, shown, start
from calling import OWN_GAME


def test_a_game_outlasts_its_tab_and_two_tabs_each_keep_their_own(page, tmp_path):
    start(page, "marshall")
    roll(page, 2)
    second = shown(page)
    other = page.context.new_page()
    other.goto("./")
    other.get_by_text("Your games (1)").click()
    click(other, "Open: Away at Home, Marshall's Baseball")
    assert shown(other) == second

    roll(page)
    third = shown(page)
    page.close()
    click(other, "Play to the end")
    other.click("#new-game")
    expect(other.get_by_text("Your games (2)")).to_be_visible()
    finished, left = other.locator("#kept-list li").all()
    with other.expect_download() as saved:
        finished.get_by_text("Download").click()
    saved.value.save_as(path := tmp_path / saved.value.suggested_filename)
    assert line_score_of_run(path) == line_score_of_run("marshall", "--seed", 7)
    left.get_by_text("Open").click()
    settle(other)
    assert shown(other) == third


def test_a_teachers_link_is_played_by_the_class_and_covers_nothing(page):
    text = OWN_GAME.replace("Porch Ball", "<img src=x> Ball")
    open_in_workshop(page, text)
    button(page, "Copy link").click()
    link = page.get_by_label("The link").input_value()

    start(page, "one_die")
    roll(page)
    own = shown(page)
    page.goto(link[:-9])
    expect(page.locator("#trouble")).to_contain_text("cut short")
    assert shown(page) == own
    page.goto(link)
    expect(page.locator("#title")).to_have_text("<img src=x> Ball")
    assert "#" not in page.url
    expect(button(page, "Change a copy of these rules")).to_be_visible()

    roll(page, 2)
    click(page, "Copy link")
    link, under_way = page.get_by_label("The link").input_value(), shown(page)
    page.keyboard.press("Escape")
    click(page, "New game")
    expect(page.locator("#kept-list")).to_contain_text("One-Die Baseball")
    page.goto(link)
    expect(page.locator("#game")).to_be_visible()
    assert shown(page) == under_way


@pytest.mark.only_on("server")
def test_a_browser_that_keeps_nothing_still_plays_and_offers_the_download(page):
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { configurable: true, get() { throw Error("No") } })""")
    start(page, "marshall")
    roll(page)
    with page.expect_download() as saved:
        button(page, "Download the game").click()
    assert '"answers": [[' in saved.value.path().read_text()
