"""A game with a deck, in the page."""

from playwright.sync_api import expect

from browsing import button, click, start, throw


def test_a_real_card_is_tapped_or_typed_and_one_that_is_gone_is_refused(page):
    start(page, "six_pitches")
    click(page, "Protect the plate")
    expect(page.locator("#prompt")).to_contain_text("to draw a card from the pitches deck (6 left)")
    expect(button(page, "Draw")).to_be_visible()
    page.get_by_label("Real dice").click()
    click(page, "In the dirt")
    expect(page.locator("#story")).to_contain_text("Walk")

    click(page, "Look fast")
    assert page.locator("#buttons button").all_text_contents() == ["Fastball", "Curveball"]
    page.locator("#faces").focus()
    throw(page, "in the dirt")
    expect(page.locator("#slip")).to_contain_text("is gone from the deck")
