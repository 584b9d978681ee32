"""The Workshop in a browser: a whole rulebook, and a game of several charts, by clicks alone."""

import re

import pytest
from playwright.sync_api import expect

from dicerules import analyze, load
from dicerules.editor.draft import read_draft
from pasting import FOUR_CHARTS, ONE_CHART


@pytest.fixture(autouse=True)
def start(page):
    """Workers are slow to start, and a new tab would get its own."""
    page.add_init_script("sessionStorage.setItem('workshop tab', 'tests')")
    page.goto("workshop.html?start")


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def plays_like(page, game):
    ours = analyze(read_draft("game.yaml", page.input_value("#source")).rules)
    return ours.figures() == pytest.approx(analyze(load(game)).figures())


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def sheets(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf()))


def test_a_rulebook_is_confirmed_and_printed_by_the_browsers_own_command(page):
    page.fill("#pasted", ONE_CHART.replace("2-3: Out", "2-3: Out\n2-3: Walk"))
    page.locator("#pasted").evaluate("box => { box.scrollTop = 0 }")
    button(page, "Show line 19").click()
    assert page.locator("#pasted").evaluate("box => box.scrollTop") > 0

    page.fill("#pasted", ONE_CHART)
    expect(page.locator("#guesses")).to_contain_text("“The runners stay where they are.”")
    page.get_by_role("combobox", name="Ground out").select_option("Runners move one base")
    assert fits(page)
    button(page, "These are right. Make my game").click()
    expect(page.locator("#source")).to_have_value(re.compile("ground_out: batter out; runners"))
    expect(page.locator("#walk-off")).not_to_be_checked()

    page.get_by_role("tab", name="Base running").click()
    button(page, "Ground out").click()
    for mover in (1, 2, 3):
        button(page.locator(f"fieldset.mover-{mover}"), "Stays").click()
    expect(page.locator("#source")).to_have_value(re.compile("ground_out: batter out\n"))
    assert plays_like(page, "marshall")

    page.get_by_role("tab", name="Print").click()
    expect(button(page, "Print this")).to_be_visible()
    page.evaluate(
        "addEventListener('beforeprint', () => { window.seen = document.body.innerText })"
    )
    alone = page.context.new_page()
    alone.set_content(page.frames[1].content())
    assert sheets(page) == sheets(alone) > 1
    assert page.evaluate("seen").split() == alone.inner_text("body").split()
    expect(button(page, "Print this")).to_be_visible()


def test_a_rulebook_of_four_charts_becomes_double_play_baseball(page):
    page.fill("#pasted", FOUR_CHARTS)
    expect(page.locator("#understood")).to_contain_text("These are 4 charts")
    page.get_by_role("checkbox", name="Weak hitter").uncheck()
    expect(page.locator("#first")).not_to_contain_text("Weak hitter")
    page.get_by_role("checkbox", name="Weak hitter").check()
    expect(page.get_by_role("combobox", name="Double", exact=True)).to_be_visible()
    page.get_by_label("Walk-offs: play stops").uncheck()
    button(page, "These are right. Make my game").click()

    page.get_by_role("tab", name="Batters").click()
    order = "Steady Steady Steady Star Steady Weak Steady Weak Weak"
    for place, kind in enumerate(order.split(), 1):
        page.get_by_label(f"Batter {place}").select_option(f"{kind} hitter")
    expect(page.locator("#source")).to_have_value(re.compile("weak_hitter, weak_hitter]"))
    assert fits(page) and plays_like(page, "double_play")


def test_charts_a_count_and_a_batter_are_added_to_a_blank_chart(page):
    def pick(chart, roll, result):
        button(page.get_by_role("region", name=chart), re.compile(f"^{roll}:")).click()
        button(page.locator("#picker"), result).click()

    def add(panel, name):
        page.locator(panel).get_by_label("Called").fill(name)
        page.keyboard.press("Enter")

    page.select_option("#blank-dice", "d6")
    button(page, "Start a blank chart").click()
    add("#chart", "<i>Swing")
    expect(page.locator("#problems")).to_contain_text('No roll leads to "<i>Swing" yet.')
    add("#chart", "at bat")
    expect(page.locator("#trouble")).to_contain_text("already a chart")
    pick("<i>Swing", 1, "Single")
    pick("At bat", 1, "Ball")
    page.get_by_label("balls are a walk").select_option("1")

    page.get_by_role("tab", name="Batters").click()
    add("#batters", "Slugger")
    expect(page.locator("#batters")).to_contain_text("No batter rolls on his own chart yet")
    page.get_by_role("tab", name="Chart").click()
    pick("At bat", 2, "The batter’s own chart")
    on_base = page.get_by_role("row", name=re.compile("^On-base")).locator("b")
    expect(on_base).to_have_text(".361")  # a walk, a home run, or a single in one swing of six
    expect(page.locator("#problems")).to_be_hidden()
    assert fits(page)

    button(page, "Undo").click()
    expect(on_base).to_have_text(".333")
