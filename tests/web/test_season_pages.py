"""The Seasons page, in a browser."""

import pytest

from small_league import TEAMS, save


@pytest.fixture(scope="module")
def served_game(tmp_path_factory):
    """Here the server is given a folder."""
    save(folder := tmp_path_factory.mktemp("club"))
    return folder


def test_a_game_by_hand_reaches_the_standings(page):
    from playwright.sync_api import expect

    page.goto("season.html")
    page.get_by_role("button", name="Start the season").click()
    page.get_by_label("Follow").select_option("Jays")
    expect(page.locator("#matchup")).to_contain_text("Jays")
    page.get_by_role("button", name="Play the next game").click()
    page.get_by_role("button", name="Play to the end").click()
    expect(page.locator("#finish")).to_have_attribute("aria-disabled", "true")
    page.get_by_role("button", name="Back to the season").click()
    expect(page.locator("tr.marked td").nth(2)).not_to_have_text("-")
    page.get_by_role("button", name="Leaders").click()
    page.get_by_role("button", name="SO", exact=True).first.click()
    column = page.locator("table").nth(1).locator("tbody td:nth-child(13)").all_inner_texts()
    assert column == sorted(column, key=int, reverse=True) and column[0] != column[-1]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_sorting_the_switches_and_a_game_that_is_left(page):
    from playwright.sync_api import expect

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()

    page.goto("season.html")
    press("Start the season")
    page.get_by_label("up to day").fill("3")
    press("Go")
    expect(page.locator("#about")).to_contain_text("6 of 12")
    leader = page.locator("tbody th").first.inner_text()
    press("GB")
    expect(page.locator("tbody th").first).to_have_text(leader)
    page.get_by_label("Real dice").check()
    page.get_by_label("The computer manages").select_option("home")
    press("Teams")
    expect(page.locator("tfoot th").first).to_have_text("All")
    expect(page.get_by_label("Real dice")).to_be_checked()
    expect(page.get_by_label("The computer manages")).to_have_value("home")

    page.get_by_label("Real dice").uncheck()
    press("Play the next game")
    page.get_by_role("button", name="Roll").first.click()
    in_the_book = "() => sessionStorage.answers !== '[]' && sessionStorage.owesReport === 'false'"
    page.wait_for_function(in_the_book)
    page.go_back()
    expect(page.locator("#by-hand")).to_have_text("Go on with the game")
    press("Finish the season")
    expect(page.locator("#about")).to_contain_text("11 of 12")
    press("Schedule")
    page.get_by_role("row").filter(has_text="Under way").get_by_role("button").click()
    press("Have the managers finish it")
    expect(page.locator("#next-title")).to_contain_text("Final")


def test_a_game_from_paper_reaches_a_players_page(page):
    from playwright.sync_api import expect

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()

    page.goto("season.html")
    press("Start the season")
    press("Enter it from paper")
    page.get_by_label(": score").first.fill("1")
    page.get_by_label(": score").last.fill("0")
    page.get_by_text("The players’ lines").click()
    name = page.get_by_label("The batter").first.input_value()
    page.get_by_label("At bats").first.fill("4")
    page.get_by_label("Runs", exact=True).first.fill("2")
    press("Enter the game")
    expect(page.locator("[aria-invalid=true]")).to_have_value("2")
    press("Close")
    press("Enter it from paper")
    page.locator("[aria-invalid=true]").fill("1")
    press("Enter the game")
    expect(page.locator("#about")).to_contain_text("1 of 12")
    press("Schedule")
    press("1")
    press(name)
    expect(page.locator("#tables")).to_contain_text("W 1-0")
    page.go_back()
    expect(page.locator("#tables h2").first).to_have_text("Schedule")


def test_a_lineup_and_a_trade_reach_the_box_score(page):
    from playwright.sync_api import expect

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()

    page.goto("season.html")
    press("Start the season")
    away = page.locator("#matchup b").first.inner_text()
    stranger = next(team for team in TEAMS if team not in page.locator("#matchup").inner_text())
    press("Moves")
    page.get_by_label("Player", exact=True).fill(f"{stranger} Player F")
    page.locator("#deal-to").select_option(away)
    press("Make the move")
    expect(page.locator("#deals")).to_contain_text(f"goes to {away} on day 1")
    press("Set the lineups")
    page.get_by_label("Batter 2", exact=True).select_option(f"{stranger} Player F")
    expect(page.locator("#lineup-about")).to_contain_text("The order is yours")
    press("Move batter 2 up")
    expect(page.get_by_label("Batter 1", exact=True)).to_have_value(f"{stranger} Player F")
    press("Done")
    press("Go")
    expect(page.locator("#about")).to_contain_text("2 of 12")
    press("Schedule")
    press("1")
    leadoff = page.locator("#box-score table").nth(1).locator("tbody tr").first
    expect(leadoff).to_contain_text(f"{stranger} Player F1B")
