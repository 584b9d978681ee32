"""The play-by-play: sums of dice, substitutions, and a pitcher who tires."""

import pytest

import dicerules
from dicerules.play.game import history
from dicerules.render.game.story import Narrator, PlayText, narrate
from helpers import load_text
from sandlot import TEAM, played


def told(game):
    """Each paragraph as `Batter: words`."""
    play_texts = (one for one in narrate(game.rules, game.events) if isinstance(one, PlayText))
    return [f"{p.batter}: {' '.join(text for _, text in p.phrases)}" for p in play_texts]


@pytest.mark.parametrize(
    ("dice", "rolls", "shown"),
    [
        ("d100 + ladder(0, d8, -d8)", "40 7", "[40 + 7 = 47]"),
        ("d100 + ladder(1, d8, -d8)", "40 7", "[40 - 7 = 33]"),
        ("d100 + ladder(0, 0, d8)", "40", "[40]"),
        ("d20 - (d6 - 2)", "9 5", "[9 - 5 + 2 = 6]"),
        ("(d6 + 1) * d4", "2 3", "[(2 + 1) * 3 = 9]"),
        ("max(d6, d6)", "2 5", "[max(2, 5) = 5]"),
        ("2d6", "2 5", "[2-5]"),
    ],
)
def test_a_throw_shows_its_sum(dice, rolls, shown):
    rules = load_text(f"tables: {{at_bat: {{dice: '{dice}', rows: {{else: batter out}}}}}}")
    assert told(dicerules.play(rules, rolls=rolls)) == [f"Batter 1: {shown} Out."]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("", "Out (nobody on base for a double play)."),
        ("bases: first, outs: 2", "Out (the half-inning ends before a double play)."),
        ("bases: first", "Double play. Cy is out."),
    ],
)
def test_a_double_play_is_called_only_if_it_is_made(given, said):
    assert told(played("double_play", given, **TEAM))[0] == f"Ann: [1] {said}"


@pytest.mark.parametrize(
    ("effect", "lines"),
    [
        ("replace batter; walk", [": [1] Dee comes in for Ann.", "Dee: Walk."]),
        ("walk; replace pitcher", ["Ann: [1] Walk.", ": Deuce relieves Ace."]),
        (
            "replace pitcher; replace batter",
            [": [1] Deuce relieves Ace.", ": Dee comes in for Ann."],
        ),
    ],
)
def test_a_substitution_has_a_line_of_its_own(effect, lines):
    assert told(played(effect, **TEAM)) == lines


def test_a_call_to_the_bullpen_is_not_the_next_batters_doing():
    lines = told(dicerules.play(dicerules.load("ratings_game"), seed=1))
    assert ": Whitlow has reached his stamina of 5." in lines
    assert ": Call the bullpen. Nakai relieves Whitlow." in lines


TIRING = """
    attributes: {bats: {one_of: [L, R], default: R}, stamina: {default: 4}}
    counters: {edge: turn, faced: player}
    lineup: [{name: Ann, bats: L}, Bo]
    pitchers: [Ace]
    game: {outs: 20}
    turn: |
      edge = 1
      if batter.bats is L then edge += 1
      if TIRED then edge -= 1
      pitcher.faced = min(pitcher.faced + 1, 9)
      roll at_bat
    tables: {at_bat: {dice: 'DICE', rows: {else: batter out}}}
"""


def remarks(tired, dice):
    """The remarks in sixteen faces, each with the number of turns before it."""
    rules = load_text(TIRING.replace("TIRED", tired).replace("DICE", dice))
    lines = told(dicerules.play(rules, rolls="1 " * 16))
    found = [(number, line) for number, line in enumerate(lines) if line.startswith(": Ace")]
    return [(number - before, line[2:]) for before, (number, line) in enumerate(found)]


def test_a_change_of_die_is_told_once_and_a_matchup_is_no_change():
    assert remarks("pitcher.faced >= 4", "d6 + ladder(edge, d4, d8, d12)") == [
        (5, "Ace's die has changed from d12 to d8.")
    ]


def test_a_count_that_changes_no_die_is_told_when_it_starts_to_matter():
    assert remarks("pitcher.faced >= 4", "d6") == [(4, 'Ace\'s "faced" is now 4.')]
    assert remarks("pitcher.faced > pitcher.stamina", "d6") == [
        (5, "Ace has passed his stamina of 4.")
    ]


@pytest.mark.parametrize("name", ["ratings_game", "card_game", "pitch_by_pitch"])
def test_what_is_pending_is_told_next_and_instalments_make_the_same_story(name):
    game = dicerules.play(dicerules.load(name), seed=3)
    narrator, story = Narrator(game.rules), []
    for moment in history(game):
        pending = [*narrator.phrases]
        story += (new := [*narrator.tell(moment.new_events)])
        play_texts = (one for one in (*new, *narrator.pending()) if isinstance(one, PlayText))
        assert [phrase for one in play_texts for phrase in one.phrases][: len(pending)] == pending
    assert story == narrate(game.rules, game.events)


def test_a_counter_that_is_not_for_print_gets_no_remark():
    text = TIRING.replace("faced: player", "faced: {per: player, print: no}")
    rules = load_text(text.replace("TIRED", "pitcher.faced >= 4").replace("DICE", "d6"))
    assert not any("Ace" in line for line in told(dicerules.play(rules, rolls="1 " * 8)))
