"""Games of several charts, made with nothing but the changes that the page can send."""

from functools import cache, reduce

import pytest

from dicerules import analyze, box_score, load, play, validate
from dicerules.diagnostics import UsageError
from dicerules.editor.batters import batters_of
from dicerules.editor.changes import changed
from dicerules.editor.counts import counts_of
from dicerules.editor.draft import read_draft
from dicerules.editor.starts import DICE, OWN_CHART, blank_game, copy_of
from pasting import FOUR_CHARTS, agreed

ORDER = ["steady", "steady", "steady", "star", "steady", "weak", "steady", "weak", "weak"]
FACES = {
    "star": ["out", "triple_play", "single", "triple", "home_run", "home_run"],
    "steady": ["out", "strike", "strike", "double_play", "foul_strike", "single"],
    "weak": ["out", "double", "strike", "out", "single", "foul_strike"],
}
BLANK = read_draft("game.yaml", blank_game(DICE["d6"]))
ADD_HITS = {"add_chart": "Hits", "dice": "d6"}
ADD_ACE = {"add_batter": "Ace", "chart": "hits"}


def clicked(*changes, on=BLANK):
    return reduce(changed, changes, on)


def cell(table, *rolls, **result):
    return {"table": table, "rolls": [*map(str, rolls)], **result}


def in_order(kinds):
    return [{"batter": kind, "place": place} for place, kind in enumerate(kinds)]


@cache
def double_play():
    return analyze(load("double_play")).figures()


def test_double_play_baseball_is_made_from_a_blank_chart():
    clicks = [{"table": "at_bat", "title": "Pitch"}, {"table": "at_bat", "by_defense": True}]
    for kind, faces in FACES.items():
        clicks += [{"add_chart": kind, "dice": "d6"}, {"add_batter": kind, "chart": kind}]
        clicks += (cell(kind, face, outcome=one) for face, one in enumerate(faces, 1))
    draft = clicked(
        *clicks,
        cell("at_bat", 1, 2, outcome="ball"),
        cell("at_bat", 3, 4, 5, 6, lead_to=OWN_CHART),
        {"outcome": "double_play", "lead_outs": 1},
        {"outcome": "triple_play", "lead_outs": 2},
        *in_order(ORDER),
        {"walk_off": False},
    )
    assert not validate(draft.rules).diagnostics
    assert analyze(draft.rules).figures() == pytest.approx(double_play())


def test_double_play_baseball_is_made_from_a_pasted_rulebook():
    order = in_order(f"{kind}_hitter" for kind in ORDER)
    draft = clicked(*order, {"walk_off": False}, on=agreed(FOUR_CHARTS))
    assert analyze(draft.rules).figures() == pytest.approx(double_play())


def test_a_roll_leads_to_another_chart():
    draft = clicked(
        ADD_HITS, cell("hits", 1, 2, 3, outcome="single"), cell("at_bat", 4, 5, lead_to="hits")
    )
    assert analyze(draft.rules).figures()["avg"] == pytest.approx(1 / 6 + 2 / 6 * 3 / 6)


def test_each_batter_may_start_on_his_own_chart():
    draft = clicked(
        ADD_HITS, cell("hits", 1, 2, outcome="single"), ADD_ACE, {"start_on": OWN_CHART}
    )
    draft = clicked({"remove_chart": "at_bat"}, on=draft)
    assert not draft.problems
    assert analyze(draft.rules).figures()["avg"] == pytest.approx(2 / 6)


def test_the_count_can_be_changed_and_a_later_foul_goes_by_it():
    draft = clicked(
        cell("at_bat", 1, outcome="ball"),
        cell("at_bat", 2, outcome="strike"),
        {"count": "balls", "limit": 3},
        {"count": "strikes", "limit": 2},
        cell("at_bat", 3, outcome="foul_strike"),
    )
    assert counts_of(draft) == {"balls": 3, "strikes": 2}
    away = box_score(play(draft.rules, rolls="1 1 1, 3 3 3 2, 2 2")).away.total
    assert (away.plate_appearances, away.walks, away.strikeouts) == (3, 1, 2)


def test_a_strike_ends_in_the_games_own_strikeout():
    marshall = read_draft("game.yaml", copy_of("marshall"))
    draft = clicked(cell("at_bat", "1-3", outcome="strike"), on=marshall)
    assert not draft.problems
    assert box_score(play(draft.rules, rolls="1-3 1-3 1-3")).away.total.strikeouts == 1


@pytest.mark.parametrize(
    "changes",
    [
        [ADD_HITS, cell("hits", 1, outcome="triple"), {"remove_chart": "hits"}],
        [ADD_HITS, ADD_ACE, {"remove_batter": "ace"}, {"remove_chart": "hits"}],
        [
            cell("at_bat", 1, outcome="ball"),
            cell("at_bat", 2, outcome="strike"),
            cell("at_bat", 3, label="Foul tip", like="foul_strike"),
            {"count": "strikes", "limit": 2},
            cell("at_bat", 1, 2, 3, outcome="out"),
        ],
    ],
)
def test_a_change_of_mind_leaves_nothing_behind(changes):
    rules = (draft := clicked(*changes)).rules
    assert not draft.problems
    assert ([*rules.tables], [*rules.outcomes]) == (["at_bat"], ["home_run", "out"])
    assert not (rules.counters or rules.players)


def test_a_kind_of_batter_who_goes_leaves_his_places_to_another():
    draft = clicked(
        ADD_HITS,
        ADD_ACE,
        {"add_batter": "No: 2 #1", "chart": "at_bat"},
        {"start_on": OWN_CHART},
        {"batters": 3},
        {"batter": "no_2_1", "place": 1},
        {"remove_batter": "ace"},
    )
    assert batters_of(draft) == ({"no_2_1": ("No: 2 #1", "at_bat")}, ["no_2_1"] * 3)


def test_the_batters_of_a_bundled_game_can_be_changed_unless_they_have_ratings():
    draft = read_draft("game.yaml", copy_of("double_play"))
    draft = clicked(
        {"batter": "b", "called": "Bench"}, {"batter": "b", "chart": "hitter_666"}, on=draft
    )
    assert draft.rules.sides[0].lineup[-1].attributes["die"] == "hitter_666"
    assert batters_of(read_draft("game.yaml", copy_of("ratings_game"))) is None


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ([{"remove_chart": "at_bat"}], "still uses this chart"),
        ([ADD_HITS, cell("at_bat", 1, lead_to="hits"), {"remove_chart": "hits"}], "still uses"),
        ([ADD_HITS, ADD_ACE, {"remove_chart": "hits"}], "still uses"),
        ([ADD_HITS, ADD_HITS], "already a chart"),
        ([ADD_HITS, {"table": "at_bat", "title": "hits"}], "already a chart"),
        ([{"add_chart": " ", "dice": "d6"}], "one line of 1 to"),
        ([ADD_HITS, ADD_ACE, ADD_ACE], "already a kind"),
        ([cell("at_bat", 1, lead_to=OWN_CHART)], "Add a kind of batter first"),
        ([cell("at_bat", 1, lead_to="x; batter scores")], "no such chart"),
        ([ADD_HITS, ADD_ACE, {"start_on": OWN_CHART}, {"remove_batter": "ace"}], "still leads"),
        ([ADD_HITS, ADD_ACE, {"batters": 0}], "from 1 to"),
        ([ADD_HITS, ADD_ACE, {"batter": "nobody", "place": 0}], "no such kind"),
        ([ADD_HITS, ADD_ACE, {"batter": "ace", "place": 9}], "no such place"),
        ([{"count": "balls", "limit": 3}], "on a chart"),
    ],
)
def test_a_change_that_would_break_the_game_is_refused(changes, reason):
    draft = clicked(*changes[:-1])
    with pytest.raises(UsageError, match=reason):
        changed(draft, changes[-1])
