"""Decks as they are written, in a rule file or a sheet, and what is said of a slip in one."""

from pathlib import Path

import pytest

import dicerules
from calling import Caller
from dicerules import limits
from dicerules.editor.completion import completions
from dicerules.editor.draft import read_draft
from dicerules.editor.lookup import definition, hover
from helpers import cli, load_text

OUTCOMES = "outcomes: {out: batter out, hit: batter scores}\n"
PLAIN = "tables: {at_bat: {dice: pack}}\n"
KEYED = "tables: {at_bat: {dice: pack, keys: [pack.play]}}\n"
TWO = "[{play: out, speed: 1}, {play: hit, speed: 2}]"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def game(cards, rest=PLAIN):
    return f"decks:\n  pack:\n    cards: {cards}\n{rest}{OUTCOMES}"


def counts(rules):
    (deck,) = rules.decks
    return dict(zip(deck.faces, deck.weights, strict=True))


def from_sheet(text, rest=PLAIN):
    Path("pack.csv").write_text(text, encoding="utf-8")
    Path("game.yaml").write_text(game("pack.csv", rest))
    return dicerules.load("game.yaml")


def refusal(load, *arguments):
    with pytest.raises(dicerules.RulesError) as caught:
        load(*arguments)
    (found,) = caught.value.diagnostics
    return found


@pytest.mark.parametrize(
    "cards",
    ["{out: 2, hit: 1}", "[out, hit, Out]", "[{play: out, count: 2}, {play: hit}]"],
)
def test_cards_are_counted_or_listed(cards):
    assert counts(load_text(game(cards))) == {"out": 2, "hit": 1}


@pytest.mark.parametrize(
    "sheet",
    [
        "Play,Count\nout,2\nhit,1\n",
        "My deck;\n;\nPlay;How many\nout;2\n\nhit;\nTotal;3\n",
        "Play\nout\nhit\nout\n",
        "```csv\nPlay,Count\n---,---\nout,2.0\nhit,1.0E+00\n```\n",
        "#\tPlay\n1\tout\n2\thit\n#\tPlay\n3\tout\n",
    ],
)
def test_a_sheet_gives_the_same_deck(sheet):
    assert counts(from_sheet(sheet)) == {"out": 2, "hit": 1}


def test_cards_keep_their_own_numbers_and_a_blank_has_a_value():
    sheet = "Card,Play,Speed,Wild,Spot\n30,out,,,SS\n7,hit,4,yes,\n"
    (deck,) = from_sheet(sheet, KEYED).decks
    assert {name: field.values for name, field in deck.fields.items()} == {
        "play": {7: "hit", 30: "out"},
        "speed": {7: 4, 30: 0},
        "wild": {7: True, 30: False},
        "spot": {7: "none", 30: "ss"},
    }


def test_a_file_that_extends_another_changes_counts():
    Path("old.yaml").write_text(game("{out: 2, hit: 1, walk: 1}") + "  \n")
    Path("new.yaml").write_text("extends: old.yaml\ndecks: {pack: {cards: {hit: 5, walk: 0}}}")
    assert counts(dicerules.load("new.yaml")) == {"out": 2, "hit": 5}


def test_draw_and_shuffle_are_still_free_as_names():
    rules = load_text("""
        counters: {draw: turn, shuffle: turn}
        turn: draw = 2; shuffle = draw + 1; if shuffle > draw and draw is 2 then draw walk
        outcomes: {draw_walk: roll at_bat}
        tables: {at_bat: {dice: d2, rows: [batter out, batter scores]}}
    """)
    assert dicerules.start(rules).step([2]).score == (1, 0)


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        (game("{}"), "empty-deck", 'the deck "pack" has no cards'),
        (game("{out: 0}"), "empty-deck", 'the deck "pack" has no cards'),
        (game(""), "empty-deck", 'the deck "pack" has no cards'),
        (
            game("[out, hit]", "tables: {at_bat: {dice: pack, rows: {out: out}}}\n"),
            "uncovered-roll",
            'table "at_bat" has no row for hit, which a card of the deck "pack" has',
        ),
        (
            game(TWO, "tables: {at_bat: {dice: pack, keys: [pack.speed], rows: {1: out}}}\n"),
            "uncovered-roll",
            'has no row for 2, which a card of the deck "pack" has',
        ),
        (game("[out, hti]"), "unknown-name", 'no outcome named "hti"'),
        (game("{out: -1}"), "bad-value", "too small"),
        (game(f"{{out: {limits.CARDS_IN_A_DECK + 1}}}"), "limit", "10,000 cards"),
        (game([*range(limits.SIDES + 1)]), "limit", "1,000 different cards"),
        (game("[out, {play: hit}]"), "wrong-shape", "not like the first"),
        (game("[{play: out, count: 3-2}]"), "bad-value", 'cannot be "3-2" of a card'),
        (game("pack.csv"), "missing-file", 'there is no sheet "pack.csv"'),
        (game("out, hit"), "bad-value", "neither cards nor a sheet"),
        (
            game(TWO[:-1] + ", {play: out, speed: 3}, {play: out, sped: 3}]", KEYED),
            "unknown-key",
            'only this card has "sped"',
        ),
        (game(TWO), "missing-value", "the fields play and speed, and no rule reads any"),
        (game(TWO, KEYED.replace("play", "plya")), "unknown-name", 'no field "plya"'),
        (game(TWO, PLAIN.replace("}}", ", rows: [out]}}")), "missing-value", "which field"),
        (game(TWO, KEYED + "turn: shuffle pakc; roll at_bat\n"), "unknown-name", "no deck named"),
        (game(TWO, KEYED + "turn: shuffle; roll at_bat\n"), "unknown-name", "which deck"),
        (game(TWO, KEYED + "turn: shuffle defense.pack\n"), "wrong-type", "the sides share"),
        (game(TWO, KEYED + "turn: roll at_bat with pack.speed\n"), "syntax", '"keys:"'),
        (game("[out]", PLAIN + "turn: draw pack\n"), "wrong-type", "nothing reads this card"),
        (game("[out]", PLAIN + "turn: if pack.x then out\n"), "wrong-type", "have no fields"),
        (
            game(TWO.replace("2", "Z"), KEYED + "turn: if pack.speed > 1 then out\n"),
            "wrong-type",
            'Card 2 has "Z" there',
        ),
    ],
)
def test_a_slip_gives_one_clear_error(text, code, said):
    found = refusal(load_text, text)
    assert found.code == code and said in f"{found.message} {found.help}"


@pytest.mark.parametrize(
    ("sheet", "line", "said"),
    [
        ("out,2\nhit,1\n", 1, "no titles"),
        ("out\nhit\nout\n", 1, "no title"),
        ("Play,Speed\nout,1\nhit,2,fast\nout,2\n", 3, "column C has no title"),
        ("Play,Speed\nout,1\nhit,2\nTyped in from the box\n", 4, "does not look like a card"),
        ("Card,Play,Speed\n1,out,1\n1,hit,2\n", 3, "cannot be number 1"),
        ("Card,Play,Speed\n1,out,1\nn/a,hit,2\n3,out,1\n", 3, "not a whole number"),
        ("Play,Count\nout,two\n", 2, 'cannot be "two"'),
    ],
)
def test_a_slip_in_a_sheet_is_shown_in_the_sheet(sheet, line, said):
    found = refusal(from_sheet, sheet, KEYED)
    assert (found.file, found.line) == ("pack.csv", line) and said in found.message


def test_a_field_that_is_read_before_a_draw_or_has_no_row_is_found_by_the_proof():
    lookup = "tables: {at_bat: {keys: [pack.speed], rows: {1: out}}}\n"
    for turn, code in (("", "not-thrown"), ("draw pack; ", "missing-row")):
        rules = load_text(game(TWO, f"{lookup}turn: {turn}look up at_bat\n"))
        assert code in [found.code for found in dicerules.validate(rules).diagnostics]


def test_a_deck_that_nothing_draws_from_is_pointed_out():
    table = "tables: {at_bat: {dice: d2, rows: [out, hit]}}\nturn: shuffle pack; roll at_bat\n"
    (found,) = dicerules.validate(load_text(game("[1, 2]", table))).diagnostics
    assert found.message == 'deck "pack" is never used'


def test_a_sheet_of_named_cards_is_not_taken_for_a_roster():
    from_sheet("Name,Play\nPop-up,out\nGapper,hit\n", KEYED)
    Path("pack.csv").rename("a.csv")
    Path("game.yaml").write_text(game("a.csv", KEYED))
    result = cli("validate", ".", "--game", "game.yaml")
    assert result.exit_code == 0 and "the deck of a game" in result.output


def at_the_mark(text):
    return read_draft("game.yaml", text.replace("¦", "")), text.index("¦")


@pytest.mark.parametrize(
    ("turn", "offered"),
    [("shuffle ¦", {"pack"}), ("draw pack; if pack.¦", {"play", "speed"})],
)
def test_an_editor_offers_decks_and_fields(turn, offered):
    draft, offset = at_the_mark(game(TWO, f"{KEYED}turn: {turn}\n"))
    assert {one.text for one in completions(draft, offset)} == offered


def test_an_editor_tells_of_a_deck_and_goes_to_its_sheet():
    from_sheet("Play,Speed\nout,1\nhit,2\n", KEYED)
    draft, offset = at_the_mark(game("pack.csv", f"{KEYED}turn: shuffle pa¦ck; roll at_bat\n"))
    said = "A deck of 2 cards that the sides share. Its fields are play and speed."
    assert hover(draft, offset) == said and definition(draft, offset).line == 2
    assert definition(*at_the_mark(game("pa¦ck.csv", KEYED))).source.name == "pack.csv"
    Path("pack.csv").write_text("Play,Count\nout,two\n")
    draft = read_draft("game.yaml", game("pack.csv"))
    assert [draft.placed(found).line for found in draft.problems] == [3]


def test_the_page_reads_and_saves_no_sheet_that_the_file_on_the_disk_does_not_name():
    Path("private.csv").write_text("Pupil,Mark\nAda,9\n")
    typed = {"file": None, "text": game("private.csv", KEYED), "base": None, "stamp": ""}
    assert "will not save" in str(Caller(".").refusal("workshop/save", typed))
    assert not list(Path().glob("*.yaml"))
