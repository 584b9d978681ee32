"""The slips in a first game of cards, of guesses and of printed cards, and what each is told."""

from pathlib import Path

import pytest

from helpers import cli, load_text
from proof.games import report_on

OUTCOMES = "outcomes: {out: batter out, home_run: runners score; batter scores}\n"
DECK = f"""\
decks:
  pack:
    cards: {{ace: 1, two: 7}}
game: {{before_half: shuffle pack}}
tables:
  at_bat: {{dice: pack, rows: {{ace: home_run, two: out}}}}
{OUTCOMES}"""
FIELDS = f"""\
decks:
  pack:
    cards:
      - {{play: home run, wild pitch: yes}}
      - {{play: out, wild pitch: no, count: 7}}
turn: choose sign
choices:
  sign:
    called: yes
    options: {{swing: roll at_bat, bunt: draw pack; if pack.wild_pitch then nothing else out}}
tables:
  at_bat:
    dice: pack
    keys: [pack.play]
    rows: {{home run: home_run, out: out}}
{OUTCOMES}"""
GUESSES = f"""\
game: {{innings: 1}}
counters:
  aim: {{per: turn, one_of: [high, low]}}
  hunch: {{per: turn, one_of: [high, low]}}
turn: choose pitch; choose guess; if aim is hunch then home_run else out
choices:
  pitch:
    by: defense
    secret: yes
    options: {{high: aim = high, low: aim = low}}
    default: roll habit
  guess: {{secret: yes, options: {{high: hunch = high, low: hunch = low}}}}
tables:
  habit: {{dice: d6, rows: {{1: high, else: low}}}}
{OUTCOMES}"""
CARDS = f"""\
attributes:
  card: {{dice: d2, split: d20}}
  arm: {{grades: [D, C, B, A]}}
counters: {{hit to: turn}}
lineup: [{{name: Mo, card: [home_run 1-4 out 5-20, roll fly]}}]
pitchers: [{{name: Lefty, arm: B}}]
turn: roll batter.card
tables:
  fly:
    dice: d2
    keys: [pitcher.arm]
    rows:
      1: {{A-C: out, else: home_run}}
      2: hit_to = outs; if hit_to > 1 then home_run else out
{OUTCOMES}"""
GAMES = {"deck": DECK, "fields": FIELDS, "guesses": GUESSES, "cards": CARDS}


@pytest.mark.parametrize("game", GAMES)
def test_the_games_are_sound_without_a_slip(game):
    assert not report_on(GAMES[game]).diagnostics


# Each has the right text, the slip, what is underlined, and a part of the mend.
@pytest.mark.parametrize(
    ("game", "right", "slip", "marked", "mend"),
    [
        ("deck", "shuffle pack", "shuffle the pack", "the", "Leave this out"),
        ("deck", "dice: pack", "deck: pack", "deck", '"dice"'),
        ("deck", "dice: pack", "dice: stack", "stack", '"decks:"'),
        ("deck", "cards: {ace: 1, two: 7}", "ace: 1", "ace", "{cards: {out: 24"),
        ("deck", "cards: {ace: 1, two: 7}", "- ace", "", "{cards: {out: 24"),
        ("fields", "roll at_bat", "roll on at_bat", "on", "Leave this out"),
        ("fields", "[pack.play]", "[play]", "play", '"pack.play"'),
        ("fields", "[pack.play]", "[card.play]", "card", '"pack.play"'),
        ("fields", "pack.wild_pitch", "pack.wild pitch", "wild pitch", '"wild_pitch"'),
        ("fields", "pack.wild_pitch", "pack.play is home run", "home run", '"home_run"'),
        ("fields", "wild pitch:", "wild pitch!:", "pack.wild_pitch", "Rename it"),
        ("fields", "pitch: no", "pitch: n", "pack.wild_pitch", 'Card 2 has "n"'),
        ("guesses", "aim = low", "aim is low", "is", 'write "="'),
        ("guesses", "aim: {per: turn, ", "aim: {", "aim", 'Add "per:"'),
        ("guesses", "aim: {per: turn, one_of: [high, low]}", "aim: [a]", "[", "one_of"),
        ("guesses", "    secret: yes", "    hidden: yes", "hidden", '"secret"'),
        ("guesses", "roll habit", "random", "random", "Use high or low"),
        ("guesses", "    default: roll habit\n", "", "pitch", '"pitch" and "guess" is taken'),
        ("cards", "hit_to = outs", "hit to = outs", "hit to", '"hit_to"'),
        ("cards", "hit_to = outs", "hit_to = left", "left", "one_of: [left"),
        ("cards", "batter.card", "batter's card", "'s", '"batter.card"'),
        ("cards", "out 5-20", "out 6-20", "home_run 1-4 out 6-20", "Widen a range"),
        ("cards", "  arm: {grades: [D, C, B, A]}\n", "", "A-C", "grades: [D, C, B, A]"),
        ("cards", "{grades:", "{one_of:", "A-C", '"grades:"'),
    ],
)
def test_a_slip_gets_one_error_with_its_place_and_its_mend(game, right, slip, marked, mend):
    problems = report_on(GAMES[game].replace(right, slip)).diagnostics
    (found,) = (one for one in problems if one.severity == "error")
    assert found.at.text.strip() == marked
    assert mend in found.mend


@pytest.mark.parametrize(
    ("right", "slip", "mend"),
    [
        ("1-4 out", "1-4, out", "A comma ends a cell"),
        ("  card: {dice: d2, split: d20}\n", "", 'its dice under "attributes:"'),
        ("turn: roll batter.card\n", "", 'Write "roll batter.card"'),
    ],
)
def test_a_slip_about_a_players_card_is_told_in_words_that_a_rule_can_use(right, slip, mend):
    assert any(mend in found.mend for found in report_on(CARDS.replace(right, slip)).diagnostics)


@pytest.mark.parametrize(
    ("text", "card"),
    [
        (DECK.replace("two: 7", "two: 7, Joker: 1"), "Joker"),
        (FIELDS.replace("y: out", "y: otu"), "otu"),
    ],
)
def test_a_card_that_no_row_covers_is_pointed_at(text, card):
    text = text.replace("- {play: otu", "- {play: out}\n      - {play: otu")
    (found,) = report_on(text).diagnostics
    assert [at.text for at, _ in found.related] == [card]


def test_a_target_may_be_named_as_the_reports_name_it():
    names = ("Batting average", "On-base average", "Slugging average", "Runs per team")
    targets = "".join(f"  {name}: at least 0\n" for name in names)
    rules = load_text(f"{DECK}targets:\n{targets}")
    assert [target.figure for target in rules.targets] == ["avg", "obp", "slg", "runs"]


def test_a_card_is_typed_by_what_it_says_in_a_game_that_has_calls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.yaml").write_text(FIELDS)
    said = " ".join(cli("play", "game.yaml", input="home run\nfoul\n").output.split())
    assert "Home run! Away 1, Home 0." in said
    assert 'has no card "foul". Type its number' in said


def test_picks_that_have_the_same_words_say_whose_they_are(tmp_path):
    (game := tmp_path / "game.yaml").write_text(GUESSES)
    said = cli("run", game, "--rolls", "-", input="high low").output
    assert "Pitch: high. Guess: low. Out." in said


def test_the_rulebook_gives_the_fielding_sides_habit_to_that_side(tmp_path):
    (game := tmp_path / "game.yaml").write_text(GUESSES)
    assert "The fielding side throws one ordinary die." in cli("rulebook", game).output
