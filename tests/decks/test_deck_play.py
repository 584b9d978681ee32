"""Decks in play, by seed and by hand, in a season, on paper and in tuning."""

from collections import Counter
from pathlib import Path

import pytest

import dicerules
import small_league
from dicerules import events
from dicerules.diagnostics import Source, UsageError
from dicerules.play import saves
from dicerules.play.scripts import answers, faces_for, spell
from dicerules.play.session import Session
from dicerules.render.rulebook.layout import rulebook
from helpers import cli, load_text

OUTCOMES = "outcomes: {out: batter out, home_run: runners score; batter scores}\n"
PACK = f"""\
decks: {{pack: {{cards: {{out: 7, home_run: 1}}}}}}
tables: {{at_bat: {{dice: pack}}}}
{OUTCOMES}"""
ACTION = f"""\
decks:
  action:
    per: team
    cards:
      - {{grade: 7, number: 45, play: out}}
      - {{grade: 7, number: 46, play: home_run}}
      - {{grade: 9, number: 11, play: out, count: 4}}
      - {{grade: 7, number: 45, play: out}}
tables: {{at_bat: {{dice: action, keys: [action.play]}}}}
{OUTCOMES}"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawn(game):
    return [event.faces[0] for event in game.events if isinstance(event, events.Rolled)]


def test_each_pass_through_a_deck_has_every_card_once():
    game = dicerules.play(load_text(PACK), seed=3)
    cards = drawn(game)
    passes = [cards[start : start + 8] for start in range(0, len(cards) - 7, 8)]
    assert all(Counter(one) == {"out": 7, "home_run": 1} for one in passes)
    assert len({one.index("home_run") for one in passes}) > 2
    shuffles = [event for event in game.events if isinstance(event, events.Shuffled)]
    assert shuffles == [events.Shuffled("pack", None, True)] * len(passes)


def test_undo_puts_a_card_back_and_a_saved_game_goes_on_as_it_would_have():
    Path("pack.csv").write_text("Play,Count\nout,7\nhome run,1\n")
    Path("game.yaml").write_text(PACK.replace("{out: 7, home_run: 1}", "pack.csv"))
    rules = dicerules.load("game.yaml")
    whole, session = dicerules.play(rules, seed=5), Session(saves.Saved(dicerules.start(rules), 5))
    session.answer(["home_run"])
    session.undo()
    for _ in range(11):
        session.roll()
    Path("pack.csv").unlink()
    resumed = Session(saves.loads(Source("a.game.json", saves.dumps(session.saved))))
    resumed.finish()
    assert drawn(resumed.game) == drawn(whole)
    assert dicerules.play(rules, rolls=spell(answers(whole))).score == whole.score


def test_a_person_is_told_that_a_card_is_gone_and_when_to_shuffle():
    Path("game.yaml").write_text(PACK)
    typed = "home run\nhome run\nwalk\n3\n" + "out\n" * 7 + "home run\nquit\n"
    said = " ".join(cli("play", "game.yaml", "--real-dice", input=typed).output.split())
    assert 'Away to draw a card from the pack (8 left) on "at bat" (type what you drew)' in said
    assert said.count('The only "home run" is gone from the deck "pack"') == 1
    assert 'The deck "pack" has no card "walk"' in said and 'has no card "3"' in said
    assert "[The pack has run out, and is shuffled]" in said and "Away 2, Home 0" in said


def test_a_script_is_stopped_at_the_card_that_is_gone():
    with pytest.raises(dicerules.RulesError) as caught:
        dicerules.play(load_text(ACTION), rolls="1 2 3 1")
    (found,) = caught.value.diagnostics
    assert (found.code, found.at.start) == ("bad-roll", 6)
    assert found.message.startswith('card 1 is gone from the deck "action"')


def test_a_card_with_fields_is_typed_by_its_number_or_by_what_it_says():
    game = dicerules.start(load_text(ACTION))
    for typed, card in (("2", 2), ("7 46", 2), ("9-11", 3), ("7, 46, Home Run", 2), ("7 45", 1)):
        assert faces_for(game.question, typed) == [card]
    assert faces_for(game.step([1]).question, "7 45") == [4]  # its twin
    with pytest.raises(UsageError, match='no card "8 45"'):
        faces_for(game.question, "8 45")


def test_a_season_is_played_as_its_games_replay():
    """The one is played in native code, and the other is stepped through."""
    game = small_league.GAME.replace("dice: d10", "dice: pack")
    deck = "decks: {pack: {per: team, cards: pack.csv}}\n"
    small_league.save(".", short_yaml=game + deck, pack_csv="Roll\n1\n2\n4\n6\n7\n8\n9\n10\n")
    book = dicerules.SeasonBook.create("a.season", "league.yaml", seed=1)
    Path("pack.csv").unlink()
    book.play()
    book = dicerules.SeasonBook("a.season")
    assert len(book.records) > 10
    for number, record in book.records.items():
        replayed = book.game(number)
        assert replayed.score == tuple(record.result.score)
        assert any(isinstance(event, events.Shuffled) for event in replayed.events)


def test_the_rulebook_has_each_card_to_cut_out():
    book = rulebook(load_text(ACTION))
    cards = Counter((card.title, *card.remarks) for card in book.sections[-1].blocks)
    assert cards == {
        (f"Card {number}", f"Action · {side}"): 4 if number == 3 else 1
        for number in (1, 2, 3, 4)
        for side in ("away", "home")
    }
    text = book.markdown()
    assert "| 3 | 9 | 11 | Out | 4 |" in text and "Each side has its own" in text
    assert "The batting side draws a card from the action deck." in text
    assert "| home run | Home run | 14.3% |" in text and "for a full deck" in text


def test_the_rulebook_gives_no_chances_of_dice_for_two_cards():
    text = PACK.replace("{out: 7, home_run: 1}", "[1, 2]").replace(
        "{dice: pack}", "{dice: pack + pack, rows: {3: out, else: home_run}}"
    )
    assert "%" not in rulebook(load_text(text)).markdown()


ONE_BATTER = """\
game: {innings: 1, outs: 1, walk_off: no, ends: inning >= 1, before_batter: shuffle pack}
outcomes: {out: batter out, single: batter to first; runners advance 1, home_run: batter scores; runners score}
"""  # noqa: E501


@pytest.mark.parametrize(
    ("cards", "keys"),
    [
        ("{out: 12, single: 6, home_run: 2}", ""),
        ("pack.csv", ""),
        (
            "[{card: 5, play: out, n: 1, count: 12}, {card: 6, play: single, count: 6},"
            " {card: 9, play: home_run, count: 2}]",
            ", keys: [pack.play]",
        ),
    ],
)
def test_tuning_changes_the_counts_and_keeps_the_size(cards, keys):
    Path("pack.csv").write_text(sheet := "Play,Count\nout,12\nsingle,6\nhome_run,2\n")
    deck = f"decks: {{pack: {{cards: {cards}}}}}\ntables: {{at_bat: {{dice: pack{keys}}}}}\n"
    Path("old.yaml").write_text(deck + ONE_BATTER)
    old = dicerules.load("old.yaml")
    found = dicerules.tune(old, {"avg": 0.25, "slg": 0.4}, output="new.yaml")
    (tuned,) = dicerules.load("new.yaml").decks
    assert found.met and (tuned.faces, tuned.weights) == (old.decks[0].faces, (15, 4, 1))
    assert Path("pack.csv").read_text() == sheet
