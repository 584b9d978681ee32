"""Schedules and playoffs: all that follows without a die being thrown."""

from collections import Counter, defaultdict
from itertools import groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicerules import RulesError
from dicerules.season.playoffs import Postseason
from dicerules.season.reading import read_league
from dicerules.season.schedule import Entrant, generated, with_games
from dicerules.season.standings import Result, Standing, ranking
from small_league import files, league


def made(conferences, games, across):
    return generated([Entrant(one, games) for one in conferences], across)


@given(st.lists(st.integers(2, 7), min_size=1, max_size=3), st.integers(1, 40), st.integers(0, 6))
def test_any_schedule_is_fair(sizes, games, across):
    conferences = [str(name) for name, size in enumerate(sizes) for _ in range(size)]
    across = min(across, games) if len(set(sizes)) == 1 < len(sizes) else 0
    schedule = made(conferences, games, across)
    played = Counter(team for game in schedule for team in game.teams)
    at_home = Counter(game.home for game in schedule)
    short = Counter(c for team, c in enumerate(conferences) if played[team] != games)
    assert all(games - 1 <= played[team] <= games for team in range(len(conferences)))
    assert max(short.values(), default=0) <= 1
    assert not across or len(short) <= 1
    assert all(abs(2 * at_home[team] - played[team]) <= 1 for team in played)
    assert max(Counter((g.day, team) for g in schedule for team in g.teams).values()) == 1
    assert [game.number for game in schedule] == list(range(1, len(schedule) + 1))
    assert all(before.day <= after.day for before, after in pairwise(schedule))
    assert across or all(conferences[game.away] == conferences[game.home] for game in schedule)


def test_two_teams_that_are_a_game_short_play_each_other():
    played = Counter(team for game in made("AAANNN", 30, 9) for team in game.teams)
    assert set(played.values()) == {30}


def test_two_leagues_of_eight_meet_22_times_as_in_1927():
    schedule = made("A" * 8 + "N" * 8, 154, 0)
    assert len(schedule) == 1232
    assert set(Counter(game.teams for game in schedule).values()) == {11}


def test_thirty_teams_play_2430_games_in_about_six_months():
    conferences = "A" * 15 + "N" * 15
    schedule = made(conferences, 162, 20)
    outside = Counter(
        t for g in schedule for t in g.teams if conferences[g.away] != conferences[g.home]
    )
    assert (len(schedule), set(outside.values())) == (2430, {20})
    assert 170 < schedule[-1].day < 210


@pytest.mark.parametrize(("sizes", "across"), [((5, 5, 5), 20), ((5, 5, 4), 18)])
def test_rivals_meet_19_times_in_short_series_all_through_the_year(sizes, across):
    divisions = [str(name) for name, size in enumerate(sizes) for _ in range(size)]
    teams = [Entrant(league, 162, division, 19) for league in "AN" for division in divisions]
    schedule, days = generated(teams, across), defaultdict(list)
    for game in (game for game in schedule if teams[game.away] == teams[game.home]):
        days[frozenset(game.teams)].append(game.day)
    assert {len(own) for own in days.values()} == {19}
    assert all(own[-1] - own[0] > 90 for own in days.values())
    for team in range(len(teams)):
        own = [game.teams for game in schedule if team in game.teams]
        assert len(own) == 162
        assert {len(list(series)) for _, series in groupby(own)} <= {2, 3, 4}


def test_a_season_can_be_given_another_length():
    assert len(with_games(league(), 9).schedule) == 18


@pytest.mark.parametrize(
    "days",
    [
        ("1927-04-14", "1927-04-12 13:00", "19270414"),
        ("4/14/1927", "4/12/1927", "04/14/1927"),
        ("14.4.1927", "12.4.1927", "14.4.1927"),
        ("14 Apr 1927", "12-Apr-1927", "14 apr 1927"),
        ("06/25/17", "06/23/17", "6/25/17"),
        ("14-Apr-27", "12-Apr-27", "14-Apr-27"),
        ('"Thu, Apr 14, 1927"', '"Tue, Apr 12, 1927"', "Thursday April 14th 1927 (2)"),
        ("Apr 14", "Apr 12", "April 14"),
        ("9966", "9964", "9966"),
        ("3", "1", "03"),
    ],
)
def test_a_sheet_gives_the_games_by_date(days):
    sheet = "Date,Visitor,Home\n{},hens,Owls\n{},Owls,Jays\n{},Hens,Owls\n".format(*days)
    schedule = league("schedule: games.csv\n", games_csv=sheet).schedule
    assert [tuple(game) for game in schedule] == [(1, 1, 0, 2), (2, 3, 1, 0), (3, 3, 1, 0)]


RETROSHEET = """"20190415","0","Mon","ANA","AL",1,"Hens","AL",1,"d","",""
"20190416","1","Tue","ANA","AL",2,"Hens","AL",2,"d","",""
"20190416","2","Tue","Hens","AL",3,"ANA","AL",3,"n","",""
"""
SITES = [
    RETROSHEET,
    "Date,Num,Day,Visitor,League,Game,Home,League,Game,Day/Night,Postponed,Makeup\n" + RETROSHEET,
    "START DATE,START TIME,SUBJECT,END DATE\n06/23/17,07:05 PM,Owls at Hens,06/24/17\n"
    "06/24/17,01:05 PM,Owls at Hens - Time TBD,06/24/17\n06/24/17,07:05 PM,Hens @ Owls,06/24/17\n",
]


@pytest.mark.parametrize("sheet", SITES, ids=["no titles", "retrosheet", "mlb"])
def test_a_schedule_is_read_as_sites_give_it(sheet):
    text = "teams:\n  Owls: {roster: Owls.csv, also: ANA}\n  Hens: Hens.csv\nschedule: s.csv\n"
    schedule = league(text, s_csv=sheet).schedule
    assert [game[1:] for game in schedule] == [(1, 0, 1), (2, 0, 1), (2, 1, 0)]


def test_a_slip_in_a_year_is_refused():
    sheet = "day,away,home\n1927-04-12,Owls,Hens\n1972-04-13,Owls,Hens\n1927-04-14,Owls,Hens\n"
    with pytest.raises(RulesError, match=r's\.csv:3:1: .*"1972-04-13" is 16,436 days from'):
        read_league("league.yaml", files("schedule: s.csv\n", s_csv=sheet))


def test_teams_are_ranked_by_percentage_and_then_by_runs():
    table = [Standing(3, 3, 0, 9, 9), Standing(2, 1, 3), Standing(3, 3, 0, 10, 9), Standing()]
    assert ranking(table) == [1, 2, 0, 3]
    assert Standing(88, 66).games_behind(Standing(110, 44)) == 22


def playoffs(text, order, winner=lambda game: game.home, teams=None):
    def play(game):
        score = {game.away: (1, 0), game.home: (0, 1)}.get(winner(game), (0, 0))
        return Result(score, score)

    return Postseason(league(text, teams) if teams else league(text), order, play)


def test_a_best_of_seven_goes_two_three_two():
    after = playoffs("playoffs: 7\n", [0, 1], teams=("Owls", "Hens"))
    (series,) = after.series
    assert [game.home for game in series.games] == [0, 0, 1, 1, 1, 0, 0]
    assert [game.day for game in series.games] == [1, 2, 4, 5, 6, 8, 9]
    assert (series.wins, after.champion, after.pennants) == ([4, 3], 0, [0])


def test_the_best_team_sits_out_a_round_of_three():
    after = playoffs("schedule: 3\nplayoffs: {teams: 3, best_of: [1, 5]}\n", [2, 0, 3, 1], max)
    assert [(one.teams, one.best_of) for one in after.series] == [((0, 3), 1), ((2, 0), 5)]


def test_a_division_winner_comes_before_a_wild_card():
    teams = "".join(
        f"  {name}: {{roster: {name}.csv, division: {division}}}\n"
        for name, division in zip(("Owls", "Hens", "Jays", "Rooks"), "EEWW", strict=True)
    )
    after = playoffs(f"teams:\n{teams}schedule: 3\nplayoffs: 1\n", [0, 1, 3, 2])
    assert after.qualified == [0, 3]


@pytest.mark.parametrize(("bracket", "opponent"), [("fixed", 3), ("reseeded", 5)])
def test_an_upset_changes_the_best_teams_opponent_only_if_the_rest_are_seeded_again(
    bracket, opponent
):
    text = f"schedule: 5\nplayoffs: {{teams: 6, bracket: {bracket}, rounds: [{{hosts: 7}}]}}\n"
    teams = ("Owls", "Hens", "Jays", "Rooks", "Larks", "Terns")
    after = playoffs(text, [*range(6)], lambda game: 5 if 5 in game.teams else game.home, teams)
    assert [one.teams for one in after.series[:3]] == [(2, 5), (3, 4), (0, opponent)]
    assert {game.home for game in after.series[0].games} == {2}


def test_a_series_of_nothing_but_ties_still_ends():
    assert playoffs("playoffs: 3\n", [1, 0], lambda _: None, ("Owls", "Hens")).champion == 1
