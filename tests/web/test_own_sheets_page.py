"""Statistics that are chosen as rosters, in a browser."""

import pytest

from service.test_likely_wrong_calls import sheets


@pytest.fixture(scope="module")
def served_game(tmp_path_factory):
    """Here the server is given a folder."""
    return tmp_path_factory.mktemp("club")


def test_the_form_says_what_it_wants_and_offers_to_read_them_as_statistics(page):
    from playwright.sync_api import expect

    chosen = (sheets("Owls", 35) | sheets("Hens", 20)).items()
    page.goto("season.html")
    page.get_by_label("My own rosters").check()
    page.locator("#rosters").set_input_files(
        [{"name": name, "mimeType": "text/csv", "buffer": text.encode()} for name, text in chosen]
    )
    page.get_by_role("button", name="Start the season").click()
    expect(page.locator("#doubts")).to_contain_text("Pennant wants a row for each player")
    page.get_by_role("button", name="Read them as statistics").click()
    expect(page.locator("#season")).to_contain_text("Owls", timeout=30_000)
