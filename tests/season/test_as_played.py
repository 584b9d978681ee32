"""Who is who in a league, and its sheets of moves and of lineups."""

import pytest

from dicerules import RulesError
from dicerules.season.reading import read_league
from dicerules.season.schedule import with_games
from small_league import files, league, roster

OWLS, HENS, JAYS = range(3)
GAMES = "date,away,home\n" + "".join(
    f"1961-04-{day},{away},{home}\n"
    for day, away, home in ((11, "Owls", "Hens"), (13, "Owls", "Jays"), (13, "Owls", "Jays"))
)
TRADED = roster("Hens") + "o2,Owls Player B,bench,1B,2\n"


def as_played(moves="day,player,to\n", lineups="day,team\n", **others):
    text = "schedule: s.csv\nmoves: m.csv\nlineups: l.csv\n"
    return league(text, s_csv=GAMES, m_csv=moves, l_csv=lineups, **others)


def test_a_man_whom_two_rosters_list_is_one_person_with_one_real_line():
    real = "team,id,line,hits,walks\nOwls,o2,batting,34,5\nHens,o2,batting,12,\n"
    made = league("real: r.csv\n", Hens_csv=TRADED, r_csv=real)
    assert made.person(OWLS, "o2") is made.person(HENS, "o2")
    assert (made.teams_of("o2", 1), made.real_line("o2", "batting")) == ((0, 1), {"hits": 46})


@pytest.mark.parametrize(
    ("teams", "hens"),
    [
        ("a: Owls.csv\n  b: Hens.csv", TRADED.replace("Owls Player B", "Someone Else")),
        ("a: Owls.csv\n  b: Owls.csv", ""),
        (
            "a: {roster: Owls.csv, name: 1927 Owls}\n  b: {roster: Hens.csv, name: 1928 Owls}",
            TRADED,
        ),
    ],
    ids=["the same number", "one roster twice", "another year"],
)
def test_an_id_alone_does_not_make_one_person(teams, hens):
    made = league(f"teams:\n  {teams}\n", Hens_csv=hens)
    assert (made.person(0, "o2").id, made.person(1, "o2").id) == ("o2", "o2_2")


def test_namesakes_with_no_ids_are_two_people():
    nine = "name\nAda\nBo\nCy\nDi\n"
    made = league(teams=("Owls", "Hens"), Owls_csv=nine, Hens_csv=nine)
    assert made.person(0, "ada") is not made.person(1, "ada")


def test_moves_say_where_a_man_is_on_each_day():
    moves = "Day,Player,To\n4/15/1961,o2,back\n1961-04-12,Owls Player B,Hens\n3,o2,Out\n2,j1,Owls\n"
    made = as_played(moves, Hens_csv=TRADED)
    assert [made.teams_of("o2", day) for day in range(1, 6)] == [(0,), (1,), (), (), (1,)]
    assert [made.teams_of("j1", day) for day in (1, 2)] == [(JAYS,), (OWLS,)]


def test_a_day_may_have_the_decimal_point_that_a_spreadsheet_gives_it():
    (move,) = as_played("day,player,to\n2.0,o2,out\n").moves
    assert move.day == 2


def test_a_shorter_season_has_its_moves_at_the_same_stage():
    made = league("schedule: 90\nmoves: m.csv\n", m_csv="day,player,to\n50,o1,Hens\n")
    short = with_games(made, 18)
    stage = 50 / made.schedule[-1].day
    assert short.moves[0].day == pytest.approx(stage * short.schedule[-1].day, abs=1)


TITLES = "day,team,game,pitcher,1,2,3,4\n"


def test_a_lineup_is_for_one_game_and_may_leave_places_open():
    rows = "1961-04-13,Owls,2,,Player F CF,o8 P,,o1\n1,Hens,,Hens Player I\n"
    assert as_played(lineups=TITLES + rows).lineups == {
        (3, OWLS): ((("o6", "cf"), ("o8", "p"), ("", ""), ("o1", "")), "o8"),
        (1, HENS): ((), "h9"),
    }


@pytest.mark.parametrize(
    ("sheet", "rows", "place", "words"),
    [
        ("moves", "2,Owls Playr A,Hens", "m.csv:2:3", 'mean "Owls Player A"'),
        ("moves", "2,Player A,Hens", "m.csv:2:3", "more than one"),
        ("moves", "2,o1,Hen", "m.csv:2:6", 'mean "Hens"'),
        ("moves", "2,o1,back", "m.csv:2:6", "is not out"),
        ("moves", "1962-04-12,o1,out", "m.csv:2:1", "runs from 1961-04-11 to 1961-04-13"),
        ("moves", "soon,o1,out", "m.csv:2:1", "not a day"),
        ("lineups", "2,Owls", "l.csv:2:1", "nearest game is on 1961-04-11"),
        ("lineups", "1,Owls,2", "l.csv:2:8", "only 1 game"),
        ("lineups", "3,Owls\n3,Owls", "l.csv:3:1", "two lineups"),
        ("lineups", "1,Owls,,o1", "l.csv:2:9", "not a pitcher"),
        ("lineups", "1,Owls,,,h1", "l.csv:2:10", 'Owls has no player "h1"'),
        ("lineups", "1,Owls,,,o1,o1", "l.csv:2:13", "bats twice"),
        ("lineups", "1,Owls,,,o1 C,o5 C", "l.csv:2:15", "at C already"),
        ("lineups", "1,Owls,,,o1 XX", "l.csv:2:10", "not a position"),
        ("lineups", "1,Owls,,o7,o8 P", "l.csv:2:12", "this game's pitcher"),
        ("lineups", "1,Owls,,,o8 C", "l.csv:2:10", "only a pitcher"),
    ],
)
def test_a_bad_row_gets_its_place_its_cause_and_a_mend(sheet, rows, place, words):
    with pytest.raises(RulesError) as raised:
        as_played(**{sheet: {"moves": "day,player,to\n", "lineups": TITLES}[sheet] + rows})
    (found,) = raised.value.diagnostics
    assert (str(found.at), bool(found.help)) == (place, True)
    assert words in f"{found.message} {found.help}"


def test_a_column_of_players_is_never_passed_over_for_its_title():
    sheet = "day,team,opponent,Picher,1st\n1,Owls,Hens,o8,o1\n"
    with pytest.raises(RulesError, match='the column "Picher" has players'):
        as_played(lineups=sheet)
    (lineup,) = as_played(lineups=sheet.replace("Picher", "SP")).lineups.values()
    assert (lineup.pitcher, lineup.batters[0].person) == ("o8", "o1")


def with_real(rows, **others):
    return read_league("league.yaml", files("real: r.csv\n", r_csv=rows, **others))


def test_a_real_line_that_is_nobodys_is_an_error_with_the_nearest_name():
    with pytest.raises(RulesError, match='Owls has no player "Owls Playre A"') as raised:
        with_real("team,id,line,hits\nOwls,Owls Playre A,batting,9\n")
    assert any('mean "Owls Player A"' in one.help for one in raised.value.diagnostics)


def test_a_real_line_follows_a_player_to_another_roster():
    owls = roster("Owls").replace("o2,Owls Player B", "o22,Newcomer")
    made = with_real("team,id,line,hits\nOwls,o2,batting,9\n", Owls_csv=owls, Hens_csv=TRADED)
    assert made.franchises[HENS].real.lines["batting"] == {"o2": {"hits": 9}}


def test_the_playoffs_have_settings_of_their_own():
    text = "with: automatic_runner\nschedule: 3\nplayoffs: {set: {automatic_runner: no}}\n"
    made = read_league("league.yaml", files(text))
    last = made.schedule[-1]
    games = (made.match(game, (None, None)) for game in (last, last._replace(number=7)))
    assert [bool(one.options["automatic_runner"].value) for one in games] == [True, False]
