"""A season is played in native code. Each game must be the one that its record steps through."""

import pytest

import dicerules
from dicerules import RulesError, SeasonBook
from dicerules.season.reading import read_league
from small_league import GAME, league, roster

# Every way in which one game bears on the next, or a lineup differs from the roster's.
MANAGED = (
    GAME.replace(
        "game:\n",
        """\
counters:
  arm: {per: player, lasts: season, recovers: 2}
  mood: {per: team, start: 1, lasts: season}
game:
  before_batter: |
    pitcher.arm += 1
    if pitcher.arm > 9 and defense.bullpen > 0 then replace pitcher
    if outs is 2 and offense.bench > 1 and offense.bullpen > 1 then replace batter
""",
    )
    .replace("attributes:", "attributes:\n  position: {one_of: [C, 1B, SS, CF, DH, P]}")
    .replace("[Ann, Bo, Cy, Di]", "[{position: CF}, Bo, Cy, Di]")
    .replace("batter scores", "batter scores; offense.mood = (offense.mood + 1) mod 3")
    .replace("up to 5", "up to 4 + offense.mood + (if fielder(CF).power > 0 then 0 else 1)")
)
TEAMS = """\
teams:
  Owls: {roster: Owls.csv, set: {designated_hitter: no}}
  Hens: {roster: Hens.csv, set: {innings: 3}}
  Jays: Jays.csv
schedule: 12
playoffs: 5
real: real.csv
"""
REAL = "team,id,line,games,starts,positions,plate_appearances\n" + "".join(
    f"Owls,o{n},{'batting' if n < 7 else 'pitching'},20,{n * 7 % 13},CF SS,{30 + n}\n"
    for n in range(1, 11)
)
TWO_WAY = "o8,Owls Player H,bench,CF,4\no9,Owls Player I,bench,,3\n"


def managed(text=TEAMS, game=MANAGED, **others):
    hens = roster("Hens").replace("batter,1B", "batter,DH")
    owls = roster("Owls").replace("batter,1B", "batter,DH") + TWO_WAY
    return league(text, short_yaml=game, real_csv=REAL, Owls_csv=owls, Hens_csv=hens, **others)


def everything(season):
    lines = (
        [(m.person, m.games, m.starts, m.line) for m in season.lines(r, playoffs=p)]
        for r in ("batting", "pitching")
        for p in (False, True)
    )
    return season.results, *lines


def assert_steps_through_alike(made, records):
    for record in records:
        stepped = record.after(made, record.game(made))
        assert list(stepped.lines.rows()) == list(record.lines.rows())
        assert stepped.lines.innings == record.lines.innings
        assert (stepped.result, stepped.counters) == (record.result, record.counters)


def test_each_game_is_the_same_when_it_is_stepped_through():
    moves = "day,player,to\n3,h2,Owls\n4,h9,Owls\n5,o7,Jays\n6,o1,out\n9,o1,back\n"
    made = managed(f"{TEAMS}moves: moves.csv\n", moves_csv=moves)
    records = dicerules.season(made, seed=2).records.values()
    assert {guest for one in records for side in one.selections for guest, _, _ in side.guests} == {
        *("+h2", "+h9", "+o7")
    }
    assert_steps_through_alike(made, records)


@pytest.mark.parametrize("designated_hitter", ["yes", "no"])
def test_so_is_each_game_of_pennant_with_injuries(designated_hitter):
    text = "league: L\ngame: pennant\nwith: [injuries]\nschedule: 10\n"
    text += f"set: {{designated_hitter: {designated_hitter}}}"
    made = read_league("league.yaml", {"league.yaml": text})
    records = dicerules.season(made, seed=1).records.values()
    assert any(left for record in records for left in record.counters)
    assert_steps_through_alike(made, records)


def test_a_book_that_is_played_day_by_day_has_the_same_season(tmp_path):
    book = SeasonBook.create(tmp_path / "my.season", made := managed(), seed=2)
    for day in range(1, 9):
        book.play(day=day)
    book.play()
    assert everything(book.season()) == everything(dicerules.season(made, seed=2))


def test_the_first_of_many_seasons_is_that_season():
    season, race = (
        dicerules.season(made := managed(), seed=3),
        dicerules.pennant_race(made, 1, seed=3),
    )
    for alone, among_many in ((season.batting, race.batting), (season.pitching, race.pitching)):
        lines = [
            [(m.person, m.games, m.starts, m.line) for m in some] for some in (alone, among_many)
        ]
        assert lines[0] == lines[1]
    assert {t.id: t.wins for t in season.teams} == {t.id: t.wins for t in race.teams}
    assert [team.id for team in race.teams if team.title] == [season.champion]


def test_a_season_is_the_same_in_a_book(tmp_path):
    book = SeasonBook.create(tmp_path / "my.season", made := managed(), seed=2)
    book.play()
    assert everything(book.season()) == everything(dicerules.season(made, seed=2))
    sides = [side for record in book.records.values() for side in record.selections]
    assert {name for side in sides for name, _, _ in side.counters} == {"arm", "mood"}


def test_players_may_bring_cards_of_their_own(tmp_path):
    game = GAME.replace(
        "attributes:", "attributes:\n  card: {type: table, dice: d2, default: at_bat}"
    )
    game += "turn: roll batter.card\n"

    def cards(result):
        return "name,card 1,card 2\n" + "".join(f"{n},{result},strikeout\n" for n in "ABCD")

    own = {"Owls_csv": cards("home_run"), "Hens_csv": cards("single")}
    made = league("schedule: 2\n", ("Owls", "Hens", "Jays"), short_yaml=game, **own)
    book = SeasonBook.create(tmp_path / "my.season", made, seed=2)
    book.play()
    season = dicerules.season(made, seed=2)
    assert everything(book.season()) == everything(season)
    owls, hens = ([p.line for p in season.batting if p.team == team] for team in ("Owls", "Hens"))
    assert sum(line.home_runs for line in owls) == sum(line.hits for line in owls) > 0
    assert sum(line.home_runs for line in hens) == 0 < sum(line.hits for line in hens)


def test_a_counter_lasts_and_recovers_by_the_day(tmp_path):
    sheet = "day,away,home\n1,Owls,Hens\n3,Hens,Owls\n9,Owls,Hens\n"
    teams = "teams:\n  Owls: {roster: Owls.csv, rotation: 1}\n  Hens: Hens.csv\n"
    game = GAME.replace("innings: 2", "innings: 1\n  before_batter: pitcher.arm += 3")
    game += "counters:\n  arm: {per: player, lasts: season, recovers: 2}\n"
    made = league(f"{teams}schedule: days.csv\n", short_yaml=game, days_csv=sheet)
    book = SeasonBook.create(tmp_path / "my.season", made)
    opened = book.begin(1)
    game = opened.game
    for face in (1, *[10] * 6):
        game = game.step([face])
    book.keep(opened, game)
    assert book.match(2).sides[1].carried == {("arm", "o7"): 3 * 3 - 2 * 2}
    assert book.match(3, ahead=False).sides[0].carried == {}


@pytest.mark.parametrize(
    ("counter", "words"),
    [
        ("{per: inning, lasts: season}", "only a player's"),
        ("{per: team, recovers: 1}", "afresh"),
        ("{per: player, sits_out: yes}", "can keep him out"),
    ],
)
def test_only_some_counters_can_last(counter, words):
    with pytest.raises(RulesError, match=words):
        league(short_yaml=f"{GAME}counters:\n  arm: {counter}\n")


def test_a_rule_that_fails_names_its_line_and_its_game():
    game = GAME.replace("strikeout: batter out", "strikeout: if 6 / outs > 0 then batter out")
    with pytest.raises(RulesError, match=r"short\.yaml:\d\d:") as raised:
        dicerules.season(league(short_yaml=game), seed=1)
    assert "That was in game 1, on day 1" in raised.value.diagnostics[0].help
