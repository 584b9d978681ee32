"""No play is lost in the page, on a wide screen or a phone's."""

import json
import re

import pytest
from playwright.sync_api import expect

from browsing import (
    ONCE_WILL_DO,
    button,
    click,
    download,
    play_ball,
    roll,
    set_up,
    settle,
    shown,
    start,
    upload,
)
from bullpen import BULLPEN
from dicerules.play import saves
from dicerules.play.game import start as start_game
from dicerules.play.saves import Saved
from helpers import load_text

CONTROLS = "#undo, #redo, #finish, #roll, #real-dice, #managers input"
PLACES = "all => all.map((one) => JSON.stringify(one.getBoundingClientRect()))"


@pytest.fixture(
    params=[pytest.param((1280, 720), marks=ONCE_WILL_DO), (375, 667)], ids=["desktop", "phone"]
)
def screen(page, request):
    page.set_viewport_size(dict(zip(("width", "height"), request.param, strict=True)))
    return page


def played(page):
    return page.evaluate("JSON.parse(sessionStorage.answers)")


def test_real_dice_lose_no_throw(screen, tmp_path):
    start(screen, "marshall", seed=41)
    screen.get_by_label("Real dice").click()
    for face in ("3", "2", "6", "Undo"):
        click(screen, face)
    assert (played(screen), screen.input_value("#faces")) == ([[3, 2]], "")

    click(screen, "6")
    screen.fill("#faces", "")
    click(screen, "5")
    assert played(screen) == [[3, 2]]
    screen.fill("#faces", "4")
    click(screen, "1")
    button(screen, "2").dblclick()
    settle(screen)
    assert played(screen) == [[3, 2], [4, 1], [2, 2]]

    click(screen, "Undo")
    path = download(screen, tmp_path / "a.game.json")
    click(screen, "Redo")
    assert played(screen) == [[3, 2], [4, 1], [2, 2]]
    upload(screen, path)
    expect(screen.locator("#faces")).to_be_visible()
    assert (len(played(screen)), screen.text_content("#seed-used")) == (2, "Seed 41")


def test_no_control_moves_and_a_double_click_is_one_choice(screen):
    start(screen, "pitch_by_pitch", seed=2, innings=1)
    controls = screen.locator(CONTROLS)
    places = controls.evaluate_all(PLACES)
    while not button(screen, "Swing away").count():
        roll(screen)
        assert controls.evaluate_all(PLACES) == places
    before = played(screen)
    expect(button(screen, "Swing away")).to_be_in_viewport(ratio=1)
    button(screen, "Swing away").dblclick(delay=60)
    settle(screen)
    assert len(played(screen)) == len(before) + 1
    assert controls.evaluate_all(PLACES) == places

    before = played(screen)
    click(screen, "Play to the end")
    assert controls.evaluate_all(PLACES) == places
    final = shown(screen)
    screen.reload()
    settle(screen)
    click(screen, "Undo")
    assert played(screen) == before
    screen.reload()
    settle(screen)
    click(screen, "Redo")
    assert shown(screen) == final


@pytest.mark.only_on("server")
def test_the_space_bar_rolls_after_a_click_and_a_failed_box_score_is_fetched_again(screen):
    start(screen, "pitch_by_pitch", innings=1)
    screen.get_by_text("Computer manages").first.click()
    roll(screen)
    assert len(played(screen)) == 1 and screen.locator("#managers input").first.is_checked()

    screen.route("**/play/box", lambda route: route.abort())
    click(screen, "Play to the end")
    expect(screen.locator("#box-late")).to_contain_text("out of date")
    screen.unroute("**/play/box")
    expect(screen.locator("#box-late")).to_be_empty()
    hits = screen.text_content("#line .away .H")
    expect(screen.locator("#box .away tfoot td").nth(2)).to_have_text(hits)

    click(screen, "Rematch, with new dice")
    assert played(screen) == [] and screen.locator("#managers input").first.is_checked()


def test_a_new_game_keeps_the_switches_of_the_last(page):
    start(page, "pitch_by_pitch")
    page.get_by_label("Real dice").click()
    page.get_by_text("Computer manages").first.click()
    click(page, "New game")
    play_ball(page)
    expect(page.locator("#faces")).to_be_visible()
    expect(page.locator("#managers input").first).to_be_checked()


def test_the_form_greys_out_a_house_rule_and_tells_two_springfields_apart(screen):
    set_up(screen, "marshall")
    screen.get_by_text("House rules", exact=True).click()
    slow = screen.locator("[value=slow_pitch]")
    expect(slow).to_be_disabled()
    expect(slow.locator("..")).to_contain_text("It starts the count at 1-1")
    screen.check("[value=home_run_limit]")
    expect(screen.locator("#ticked")).to_have_text("Home-run limit")
    for side in ("away", "home"):
        screen.fill(f"#{side}-name", "Springfield")
    play_ball(screen)
    screen.get_by_label("Real dice").click()
    screen.keyboard.type("6 6\n")
    expect(screen.locator("#count dt").last).to_have_text("Away home runs hit")
    names = screen.locator("#line tbody span:visible")
    expect(names).to_have_text([re.compile("away", re.I), re.compile("home", re.I)])
    assert names.evaluate_all("all => all.every((one) => one.scrollWidth <= one.clientWidth)")


def test_a_roster_file_its_starting_pitcher_and_the_rulebook_before_the_game(page, tmp_path):
    positions = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH")
    rows = ["Name,Pos,Bats,Single,Double,Homer,Walk,Contact,Throws,Stuff,Stamina,Scout says"]
    rows += [f"Owl {position},{position},R,20,23,26,33,80" for position in positions]
    rows += ["Ada Quill,P,,,,,,,L,3,7,tall", "Ben Reed,P,,,,,,,R,2,4"]
    (tmp_path / "owls.csv").write_text("\n".join(rows))
    set_up(page, "ratings_game")
    page.set_input_files("#home-file", tmp_path / "owls.csv")
    expect(page.locator(".home .reading")).to_contain_text(re.compile("Not used: .?Scout says"))
    page.select_option("#home-pitcher", "ben_reed")
    button(page, "Rulebook").click()
    expect(page.frame_locator(".paper iframe").locator("body")).to_contain_text("Ada Quill")
    button(page, "Close").click()
    play_ball(page)
    expect(page.locator("#people .home dd")).to_have_text(re.compile(r"Ben Reed.*stamina:\s4"))


@pytest.mark.only_on("server")
def test_another_page_has_a_game_played_and_hears_of_its_end(page):
    save = saves.dumps(Saved(start_game(load_text("extends: marshall\ngame: {innings: 1}")), 3))
    host = {"href": "icon.svg", "label": "Back to the league", "report": "played", "about": 17}
    heard = []

    def hear(route):
        heard.append(route.request.post_data_json)
        refusal = {"kind": "failed", "reason": "The disk is full."}
        route.fulfill(json={"refusal": refusal} if len(heard) == 1 else {})

    page.route("**/api/played", hear)
    page.goto("handover.js")
    page.evaluate("all => import('/handover.js').then((m) => m.handOver(...all))", [save, host])
    page.wait_for_selector("#roll")
    click(page, "Play to the end")
    expect(page.locator("#trouble")).to_contain_text("The disk is full.")
    final = played(page)
    page.reload()
    button(page, "Go back").click()
    page.wait_for_url("**/icon.svg")
    assert [(one["about"], json.loads(one["save"])["answers"]) for one in heard] == [
        (17, final)
    ] * 2


def test_a_reliever_is_picked_by_name_and_one_who_has_left_is_asked_about_again(screen, tmp_path):
    game = start_game(load_text(BULLPEN)).step("relieve_ada_quill")
    for answer in (*[(1, 3)] * 3, "stay", *[(1, 3)] * 3):
        game = game.step(answer)
    saves.write(Saved(game, 7), tmp_path / "a.game.json")
    screen.goto("./")
    upload(screen, tmp_path / "a.game.json")
    click(screen, "Recall")
    expect(screen.locator("#trouble")).to_contain_text('"Old Ace" is not available')
    click(screen, "Relieve: Ben Quill stuff: 7")
    expect(screen.locator("#people .home dd")).to_have_text("Ben Quillstuff: 7")
    expect(screen.locator("#trouble")).to_be_empty()
