"""Two people pass one screen between them."""

from playwright.sync_api import expect

from browsing import click, settle, start


def test_the_pitch_shows_only_when_the_batter_has_guessed(page):
    start(page, "cat_and_mouse")
    expect(page.locator("#prompt")).to_have_text("Home picks in secret. Away, look away.")
    expect(page.locator("#buttons button")).to_have_count(0)
    click(page, "Home is ready")
    click(page, "Off the plate")
    page.reload()
    settle(page)
    expect(page.locator("#prompt")).to_have_text("Home has picked. Pass the screen to Away.")
    assert "off_the_plate" not in page.evaluate("sessionStorage.getItem('answers')")
    expect(page.locator("#story")).not_to_contain_text("Off the plate")
    click(page, "Away is ready")
    click(page, "Take the pitch")
    expect(page.locator("#story")).to_contain_text("Off the plate. Take the pitch. Ball 3.")

    page.get_by_label("Computer manages Home").check()
    click(page, "Take the pitch")
    expect(page.locator("#call small")).to_contain_text("Take the pitch.")

    start(page, "cat_and_mouse")
    expect(page.locator("#prompt")).to_contain_text("What is the batter's plan?")
