"""The Workshop in a browser, as someone with a chart in their hand would use it."""

import re

import pytest
from playwright.sync_api import expect

from browsing import ONCE_WILL_DO

CHART = "Roll\tResult\n2\tHR\n3\t2B\n4, 10\tBB\n5-6\tK\n7\tK\n8\t<i>Can of corn\n9\t1B\n12\tK"


@pytest.fixture(autouse=True)
def one_tab(page):
    """Workers are slow to start, and a new tab would get its own."""
    page.add_init_script("sessionStorage.setItem('tab', 'tests')")


@pytest.fixture
def text(page, served_game, own_game):
    """Of the served file, which is as new, and of which the browser has no draft."""
    served_game.write_text(own_game.read_text())
    page.goto("icon.svg")
    page.evaluate("localStorage.clear()")
    return own_game.read_text()


def button(page, name, within="body"):
    return page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str))


def figure(page, label):
    return page.get_by_role("row", name=re.compile(f"^{label}")).locator("b")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("width", [pytest.param(1280, marks=ONCE_WILL_DO), 375])
def test_from_a_pasted_chart_to_a_game_that_is_played_and_printed(page, host, width):
    page.set_viewport_size({"width": width, "height": 720})
    page.goto("workshop.html?start")
    page.fill("#pasted", CHART.replace("5-6", "6-May"))
    expect(page.locator("#understood")).to_contain_text("Line 5, column 1")
    page.fill("#pasted", CHART)
    page.get_by_label("<i>Can of corn plays like").select_option("Fly out")
    assert fits(page)
    button(page, "Make my game").click()

    expect(button(page, "8: <i>Can of corn")).to_contain_text("<i>")
    expect(page.locator("#problems")).to_contain_text("The chart has no result for 11.")
    button(page, "11: no result yet").click()
    button(page, "Single", "#picker").click()
    expect(figure(page, "Batting average")).to_have_text(".300")  # 9 hits in 30 at-bats
    assert fits(page)

    page.get_by_role("tab", name="Base running").click()
    button(page, "Single", "#running").click()
    page.locator(".diamond .mover-2 .player").click()
    page.locator("[data-base=home]").click()
    expect(page.locator("#source")).to_have_value(
        re.compile("single: batter to first; third scores; second scores; first to second")
    )
    assert fits(page)

    button(page, "Play").click()
    button(page, "Play to the end").click()
    expect(page.locator("#call")).to_contain_text("Final")
    page.get_by_text("Back to the Workshop").click()

    page.get_by_role("tab", name="Print").click()
    book = page.frame_locator("#pages").locator("body")
    expect(book).to_contain_text("<i>Can of corn")
    book.evaluate("() => { window.print = () => document.body.append('Sent to the printer') }")
    button(page, "Print this").click()
    expect(book).to_contain_text("Sent to the printer")

    text = page.input_value("#source")
    with page.expect_download() as download:
        # The server was started with no folder, so there Save downloads.
        button(page, "Download" if host == "site" else "Save").click()
    assert download.value.suggested_filename == "my_game.yaml"
    assert download.value.path().read_text() == text

    page.get_by_role("link", name="Other games").click()
    expect(page.locator("#drafts")).to_contain_text("My game")
    page.set_input_files("#upload", download.value.path())
    expect(page.locator("#source")).to_have_value(text)


def test_tuning_can_be_stopped_and_offers_second_rolls_if_the_dice_are_coarse(page):
    """One die gives a home run to at least one batter in six."""
    page.set_viewport_size({"width": 375, "height": 720})
    page.goto("workshop.html?start")
    page.fill("#pasted", "1 HR\n2 3B\n3 1B\n4-6 Out")
    button(page, "Make my game").click()
    page.select_option("#year", "1968")
    expect(page.locator("#figures")).to_contain_text("3.42")
    expect(figure(page, "Batting average")).to_have_text(".500")

    press_both = "() => { tune.click(); setTimeout(() => tuned.querySelector('button').click()) }"
    page.evaluate(press_both)  # Tune and then Stop, with no time to finish between them
    expect(page.locator("#tuned")).to_be_empty()

    button(page, "Tune the chart to this year").click()
    expect(page.locator("#tuned")).to_contain_text("No nearer chart was found.")
    expect(figure(page, "Slugging")).to_have_text("1.333")  # eight bases in six at-bats
    button(page, "Come nearer with a second roll").click()
    expect(page.locator("#tuned")).to_contain_text("roll one more die")
    expect(page.locator("#chart")).to_contain_text("Roll on “Second roll after 1”")
    expect(figure(page, "Slugging")).not_to_have_text("1.333")
    assert float(figure(page, "Slugging").inner_text()) < 0.5
    assert fits(page)


@pytest.mark.only_on("server")
def test_typing_outlasts_a_stopped_server_and_a_reload(page):
    page.goto("workshop.html?start")
    button(page, "Start a blank chart").click()
    page.get_by_role("tab", name="Text").click()
    source = page.locator("#source")
    blank = source.input_value()

    page.route("**/api/**", lambda route: route.abort())
    source.fill(typed := blank.replace("else: out", "else: otu"))
    expect(page.locator("#trouble")).to_contain_text("not answering")
    page.unroute("**/api/**")
    expect(page.locator("#backdrop mark")).to_have_text("otu")
    expect(page.locator("#trouble")).to_be_empty()

    page.reload()
    expect(source).to_have_value(typed)
    button(page, 'Change it to "out"').click()
    expect(source).to_have_value(blank)
    for text in (typed, blank):
        page.keyboard.press("Control+z")
        expect(source).to_have_value(text)


@pytest.mark.only_on("server")
def test_a_file_is_followed_and_saved_but_never_over_a_change_made_elsewhere(
    page, served_game, text
):
    page.goto("workshop.html")
    expect(figure(page, "Batting average")).to_have_text(".167")
    served_game.write_text(text := text.replace("1-5: out, 6", "1-3: out, 4-6") + "# mine\n")
    expect(figure(page, "Batting average")).to_have_text(".500")

    page.fill("#name", "Yard Ball")
    button(page, "Save").click()
    expect(page).to_have_title(re.compile("Yard"))  # until then, the old text is what is saved
    expect(page.locator("#kept")).to_have_text("Saved as porch.yaml.")
    assert served_game.read_text() == text.replace("Porch", "Yard")

    button(page, "Undo").click()
    served_game.write_text(theirs := text.replace("Porch", "Alley"))
    expect(page.locator("#clash")).to_be_visible()
    button(page, "Save").click()
    expect(page.locator("#trouble")).to_contain_text("changed elsewhere")
    assert served_game.read_text() == theirs
    button(page, "Take the file’s version").click()
    expect(page.locator("#name")).to_have_value("Alley Ball")
    button(page, "Undo").click()
    expect(page.locator("#name")).to_have_value("Porch Ball")


@pytest.mark.parametrize("glimpse", ["", None], ids=["emptied", "renamed away"])
@pytest.mark.only_on("server")
def test_a_file_that_an_editor_is_still_saving_is_not_taken_up(page, served_game, text, glimpse):
    page.goto("workshop.html")
    expect(page.locator("#name")).to_have_value("Porch Ball")

    def catch_it_saving(route):
        served_game.write_text(text.replace("Porch", "Attic"))
        route.fulfill(json={"text": glimpse, "stamp": ""})

    page.route("**/workshop/watch", catch_it_saving, times=1)
    expect(page.locator("#name")).to_have_value("Attic Ball")
    button(page, "Undo").click()
    assert page.input_value("#source") == text
