"""The managers' lineup cards: who starts, where, in what order, and who is on hand."""

from collections import Counter

import pytest

import dicerules
from dicerules import SeasonBook, UsageError
from dicerules.diagnostics import Source
from dicerules.play.saves import Saved, dumps, loads
from dicerules.season.game_lines import GameLines, LineRow
from dicerules.season.managers import Managers
from dicerules.season.records import GameRecord
from dicerules.season.standings import Result
from small_league import GAME, league, roster

REGULARS = (("o1", "C"), ("o2", "1B"), ("o3", "SS"), ("o4", "CF"))
REAL = """team,id,line,games,starts,positions,plate_appearances
Owls,o1,batting,75,75,,300
Owls,o2,batting,100,100,,400
Owls,o3,batting,90,90,,360
Owls,o4,batting,60,60,SS,240
Owls,o5,batting,25,25,,100
Owls,o6,batting,50,50,,200
Owls,o7,pitching,50,50,,900
Owls,o8,pitching,30,30,,500
Owls,o9,pitching,40,20,,500
Owls,o10,pitching,40,0,,100
"""
DAILY = "day,away,home\n" + "".join(f"{day},Owls,Hens\n" for day in range(1, 9))


def daily(more="", **others):
    """The Owls are away on each of eight days."""
    return league(f"schedule: days.csv\n{more}", ("Owls", "Hens"), days_csv=DAILY, **others)


def sides_of(made, team=0):
    records = dicerules.season(made, seed=1).records.values()
    return [
        one.selections[one.fixture.teams.index(team)]
        for one in records
        if team in one.fixture.teams
    ]


def test_without_real_lines_the_regulars_play_and_the_rotation_turns():
    sides = sides_of(daily())
    assert [side.pitchers[0] for side in sides] == ["o7", "o8"] * 4
    assert {(side.lineup, frozenset(side.pitchers[1:]), side.bench) for side in sides} == {
        (REGULARS, frozenset(("o9", "o10")), ("o5", "o6"))
    }


@pytest.mark.parametrize(("staff", "starters"), [(1, "7777"), (2, "7878"), (3, "7878")])
def test_a_small_staff_takes_turns_too(staff, starters):
    owls = "\n".join(roster("Owls").splitlines()[: 7 + staff])
    sides = sides_of(league("schedule: 4\n", Owls_csv=owls))
    assert "".join(side.pitchers[0][1] for side in sides) == starters


def test_turns_and_starts_are_shared_out_as_in_life():
    made = league("schedule: 100\nreal: real.csv\nset: {innings: 18}\n", real_csv=REAL)
    turns = [one.line.plate_appearances for one in dicerules.season(made, seed=1).batting[:6]]
    shares = [1600 * own / sum(turns) for own in turns]
    assert shares == pytest.approx([300, 400, 360, 240, 100, 200], rel=0.05)
    sides = sides_of(made)
    starters = Counter(side.pitchers[0] for side in sides)
    assert [starters[f"o{n}"] for n in (7, 8, 9, 10)] == pytest.approx([50, 30, 20, 0], abs=1)
    played = {post for side in sides for post in side.lineup}
    assert played == {*REGULARS, ("o5", "C"), ("o4", "SS"), ("o6", "CF")}
    assert all({post for _, post in side.lineup} == {"C", "1B", "SS", "CF"} for side in sides)
    assert all(set(side.pitchers[1:]) <= {"o9", "o10"} - {side.pitchers[0]} for side in sides)


def test_a_rotation_that_is_given_comes_before_real_starts():
    teams = "teams:\n  Owls: {roster: Owls.csv, rotation: 4}\n  Hens: Hens.csv\n"
    sides = sides_of(league(f"{teams}schedule: 8\nreal: real.csv\n", real_csv=REAL))
    assert [side.pitchers[0] for side in sides] == ["o7", "o8", "o9", "o10"] * 2


def test_the_rotation_opens_in_the_rosters_order():
    head, *batters, ace, second, third, last = roster("Owls").splitlines()
    owls = "\n".join([head, *batters, second, ace, third, last])
    sides = sides_of(daily("real: real.csv\n", real_csv=REAL, Owls_csv=owls))
    assert [side.pitchers[0] for side in sides[:2]] == ["o8", "o7"]


def bullpens_after(outings, real=""):
    """Of five relievers, on each later day. An outing is a day, a reliever and his batters."""
    owls = roster("Owls") + "".join(f"o{n},Arm {n},pitcher,P,1\n" for n in (11, 12))
    teams = "teams:\n  Owls: {roster: Owls.csv, rotation: 1}\n  Hens: Hens.csv\n"
    made = daily(teams + "real: real.csv\n" * bool(real), Owls_csv=owls, real_csv=real)
    records, last = {}, max(day for day, _, _ in outings)
    for game in made.schedule[:last]:
        faced = [("o7", 5), *((who, n) for day, who, n in outings if day == game.day)]
        rows = [LineRow(0, who, "pitching", 0, {"plate_appearances": n}) for who, n in faced]
        result, lines = Result((1, 0), (1, 0)), GameLines.from_rows(rows)
        records[game.number] = GameRecord(game, (), result=result, lines=lines)
    managers = Managers(made)
    sides = (managers.sides(records, game).selections[0] for game in made.schedule[last:])
    return [[int(who[1:]) for who in side.pitchers[1:]] for side in sides]


def test_a_reliever_rests_after_two_days_running_or_a_long_outing():
    assert bullpens_after([(1, "o8", 4)])[0] == [8, 9, 10, 11, 12]
    outings = [(1, "o8", 4), (2, "o8", 4), (2, "o9", 19)]
    assert bullpens_after(outings)[:3] == [[10, 11, 12], [8, 10, 11, 12], [8, 9, 10, 11, 12]]
    assert bullpens_after([*outings, (2, "o10", 9)])[0] == [11, 12, 8], "three, however tired"


def test_whoever_is_furthest_behind_is_first_and_whoever_is_far_ahead_is_left_out():
    shares = {7: 100, 8: 10, 9: 200, 10: 200, 11: 100, 12: 100}
    real = "team,id,line,games,starts,plate_appearances\n" + "".join(
        f"Owls,o{who},pitching,9,{9 * (who == 7)},{faced}\n" for who, faced in shares.items()
    )
    # Of these 42 batters and a usual start's 27, they were due 1, 19.4, 19.4, 9.7 and 9.7.
    outings = [(1, "o8", 17), (1, "o9", 8), (1, "o10", 7), (1, "o11", 5)]
    assert bullpens_after(outings, real)[1] == [10, 9, 12, 11]


def test_moves_hold_from_the_first_game_of_their_day():
    moves = "day,player,to\n2,o1,out\n4,o1,back\n5,o4,Hens\n5,h4,out\n"
    made = daily("moves: moves.csv\n", moves_csv=moves)
    owls, hens = sides_of(made), sides_of(made, 1)
    assert [side.lineup[0][0] for side in owls] == ["o1", "o5", "o5", *["o1"] * 5]
    assert [side.lineup[3] for side in owls] == [("o4", "CF")] * 4 + [("o6", "CF")] * 4
    assert ["+o4" in side.bench for side in hens] == [False] * 4 + [True] * 4
    assert not any("o1" in side.bench for side in owls[1:3])


def test_a_traded_mans_game_can_be_saved_and_his_lines_are_one_persons(tmp_path):
    made = daily("moves: moves.csv\n", moves_csv="day,player,to\n5,o4,Hens\n5,h4,out\n5,h6,out\n")
    book = SeasonBook.create(tmp_path / "my.season", made, seed=1)
    book.play()
    assert [(m.team, m.games) for m in book.season().batting if m.person == "o4"] == [
        *(("Owls", 4), ("Hens", 4))
    ]
    game = book.game(8)
    again = loads(Source("saved", dumps(Saved(game, 1, ())))).game
    assert (again.score, again.rules.sides[1].lineup[3].name) == (game.score, "Owls Player D")


def test_a_team_with_too_few_players_is_told_so():
    moves = "day,player,to\n" + "".join(f"3,o{n},out\n" for n in (1, 2, 5))
    with pytest.raises(UsageError, match="Owls cannot field a whole side in game 3, on day 3"):
        dicerules.season(daily("moves: moves.csv\n", moves_csv=moves), seed=1)


LINEUPS = "day,team,pitcher,1,2,3,4\n"


@pytest.mark.parametrize(
    ("row", "moves", "lineup"),
    [
        ("o6 SS,o5 1B,o2 C,o1 CF", "", "o6 SS,o5 1B,o2 C,o1 CF"),
        ("o6,o3,o5,o2", "", "o6 CF,o3 SS,o5 C,o2 1B"),
        ("o6 CF,,o5 C,", "", "o6 CF,o2 1B,o5 C,o3 SS"),
        ("o6 CF,o3 SS,o5 C,o2 1B", "2,o6,out\n", "o4 CF,o3 SS,o5 C,o2 1B"),
    ],
)
def test_a_given_lineup_is_played_and_its_gaps_are_filled(row, moves, lineup):
    sheets = {
        "lineups_csv": f"{LINEUPS}2,Owls,o10,{row}\n",
        "moves_csv": f"day,player,to\n{moves}9,h6,out\n",
    }
    first, second, third, *_ = sides_of(daily("lineups: lineups.csv\nmoves: moves.csv\n", **sheets))
    assert (",".join(map(" ".join, second.lineup)), second.pitchers[0]) == (lineup, "o10")
    assert (first.lineup, third.lineup) == (REGULARS, REGULARS)


def test_a_pitcher_bats_where_the_lineup_says_or_else_last():
    sheet = f"{LINEUPS}2,Owls,o9,o3 SS,o9 P,o1 C,o2 1B\n"
    made = daily("lineups: lineups.csv\nset: {designated_hitter: no}\n", lineups_csv=sheet)
    first, second = (
        record.game(made) for record in list(dicerules.season(made).records.values())[:2]
    )
    orders = [
        [row.player.id for row in dicerules.box_score(g).away.batting if not row.substitute]
        for g in (first, second)
    ]
    assert orders == [["o1", "o2", "o3", "o4", "o7"], ["o3", "o9", "o1", "o2"]]


def test_a_hurt_man_sits_until_he_has_recovered_unless_there_is_nobody_else(tmp_path):
    game = GAME.replace("home_run: runners", "home_run: batter.hurt = 3; runners").replace(
        "innings: 2", "innings: 1"
    )
    game += "counters:\n  hurt: {per: player, lasts: season, recovers: 1, sits_out: yes}\n"
    for owls, leadoff in (
        (roster("Owls"), "o5"),
        ("\n".join(roster("Owls").splitlines()[:5]) + "\no7,Arm,pitcher,P,1", "o1"),
    ):
        book = SeasonBook.create(
            tmp_path / f"{leadoff}.season", daily(short_yaml=game, Owls_csv=owls)
        )
        opened = book.begin(1)
        played = opened.game
        for face in (1, *[10] * 6):  # the leadoff man hits a home run
            played = played.step([face])
        book.keep(opened, played)
        first = [book.match(number, ahead=False).sides[0].lineup[0].id for number in (2, 3, 4)]
        assert first == [leadoff, leadoff, "o1"]


def test_in_the_playoffs_the_rosters_lineup_plays_every_day():
    made = league("schedule: 20\nplayoffs: 7\nreal: real.csv\n", ("Owls", "Hens"), real_csv=REAL)
    sides = sides_of(made)[20:]
    assert {side.lineup for side in sides} == {REGULARS}
    assert [side.pitchers[0] for side in sides[:4]] == ["o7", "o8", "o9", "o7"]
