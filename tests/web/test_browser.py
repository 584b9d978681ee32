"""The pages, used in headless Chromium against the real command."""

import json
import re

import pytest
from playwright.sync_api import expect

from browsing import (
    ONCE_WILL_DO,
    click,
    download,
    line_score,
    line_score_of_run,
    play_ball,
    roll,
    set_up,
    settle,
    shown,
    start,
    throw,
    upload,
)
from dicerules.play import saves
from dicerules.play.scripts import answers
from helpers import cli


# The seeds give short games.
@pytest.mark.parametrize(
    ("game", "seed"), [("marshall", 38), pytest.param("double_play", 45, marks=ONCE_WILL_DO)]
)
def test_a_whole_game_on_the_space_bar_is_the_game_that_run_gives(page, tmp_path, game, seed):
    played = tmp_path / "run.game.json"
    expected = line_score_of_run(game, "--seed", seed, "--save", played)
    start(page, game, seed=seed)
    roll(page, len(answers(saves.read(played).game)) + 1)  # one press too many does no harm
    expect(page.locator("#call")).to_contain_text("Final")
    assert line_score(page) == expected
    for side, (*_, runs, hits) in zip(("away", "home"), expected, strict=True):
        totals = page.locator(f"#box .{side} tfoot td")
        expect(totals.nth(1)).to_have_text(str(runs))
        expect(totals.nth(2)).to_have_text(str(hits))


def test_a_whole_game_with_choices(page, tmp_path):
    start(page, "pitch_by_pitch", seed=2, innings=1)
    options, taken = page.locator("#buttons button"), 0
    while page.text_content("#roll") != "New game":
        if options.count() and taken < 2:
            expect(options.last).to_be_in_viewport()
            click(page, "Lay one down")
            taken += 1
        else:
            roll(page)
    path = download(page, tmp_path / "a.game.json")
    chosen = [one for one in answers(saves.read(path).game) if not isinstance(one, tuple)]
    assert chosen[:3] == ["bunt", "bunt", None]
    assert line_score(page) == line_score_of_run(path)


def test_real_dice_are_typed_or_tapped_and_score_as_run_does(page):
    start(page, "marshall")
    page.get_by_label("Real dice").click()
    throw(page, "7 1")
    expect(page.locator("#slip")).to_contain_text('no face "7"')
    throw(page, "3 2")
    click(page, "6")
    click(page, "6")
    assert line_score(page)[0] == line_score_of_run("marshall", "--rolls", "-", input="3 2 6 6")[0]
    expect(page.locator("#charts [aria-current]")).to_have_text(re.compile("6.+6Home run"))
    expect(page.get_by_role("img", name="Dice: 6, 6").locator("circle")).to_have_count(12)
    throw(page, "5 5")
    expect(page.get_by_role("img", name="runner on third").locator(".runner")).to_have_count(1)
    expect(page.get_by_role("status")).to_contain_text(re.compile("Triple.*Away to throw"))
    expect(page.locator("#chance")).to_contain_text(re.compile(r"Away 6\d% +Home 3\d%"))


def test_undo_and_reload_leave_the_game_whole(page):
    start(page, "marshall")
    roll(page, 4)
    fourth = shown(page)
    roll(page)
    fifth = shown(page)
    click(page, "Undo")
    assert shown(page) == fourth != fifth
    page.reload()
    settle(page)
    assert shown(page) == fourth

    roll(page)
    click(page, "Play to the end")
    assert line_score(page) == line_score_of_run("marshall", "--seed", 7)
    click(page, "Undo")
    assert shown(page) == fifth


@pytest.mark.only_on("server")
def test_a_lost_reply_costs_nothing(page):
    start(page, "marshall")
    roll(page)
    first = shown(page)
    click(page, "Undo")
    page.route("**/move", lambda route: (route.fetch(), route.abort()), times=1)
    roll(page)
    expect(page.locator("#trouble")).to_contain_text("The server is not answering")
    roll(page)
    assert shown(page) == first
    expect(page.locator("#trouble")).to_be_empty()


def test_a_copy_of_a_tab_is_a_game_of_its_own(page):
    start(page, "marshall")
    roll(page, 2)
    second = shown(page)
    with page.expect_popup() as opened:
        page.evaluate("void open('./')")  # copies the tab's storage, as Duplicate does
    copy = opened.value
    copy.wait_for_selector("#roll")
    roll(copy, 3)
    page.reload()
    settle(page)
    assert shown(page) == second != shown(copy)
    roll(page, 3)
    assert shown(page) == shown(copy)


def test_a_game_goes_from_the_page_to_the_terminal_and_back(page, tmp_path):
    set_up(page, "double_play", innings=2)
    page.locator("#away-name").fill("<b>Sox</b>")
    page.locator(".side.home li").first.get_by_role("button", name="down").press("Enter")
    page.get_by_text("House rules", exact=True).click()
    page.locator("[value=mercy_rule]").check()
    play_ball(page)
    roll(page, 3)
    for part in ("#line .away th", "#story h3", "#box .away thead"):
        expect(page.locator(part)).to_contain_text("<b>Sox</b>")
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    path = download(page, tmp_path / "a.game.json")
    kept = json.loads(path.read_text())
    assert kept["orders"] == [None, "2-1-3-4-5-6-7-8-9"]
    assert "mercy_rule" in kept["overlays"][0]
    assert cli("play", path, input="finish\n").exit_code == 0

    (tmp_path / "cut.game.json").write_text(path.read_text()[:200])
    before = shown(page)
    upload(page, tmp_path / "cut.game.json")
    expect(page.locator("#trouble")).to_contain_text("this saved game is damaged")
    assert shown(page) == before
    upload(page, path)
    expect(page.locator("#call")).to_contain_text("Final")
    assert line_score(page) == line_score_of_run(path)
