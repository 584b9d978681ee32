"""What a league file may say, and what is said of one that is wrong."""

import json

import jsonschema
import pytest
import yaml

from dicerules import RulesError, resources
from dicerules.loading.loader import load_recipe
from dicerules.season.reading import read_league
from helpers import cli, load_text
from small_league import GAME, files, league, roster, save


def grouped(kind, groups, more="schedule: s.csv"):
    teams = zip(("Owls", "Hens", "Jays", "Rooks"), groups.split(), strict=True)
    entries = (f"  {team}: {{roster: {team}.csv, {kind}: {group}}}\n" for team, group in teams)
    return f"teams:\n{''.join(entries)}{more}\n"


SHEET = {"s_csv": "day,away,home\n1,Owls,Hens\n"}
TWO = "teams:\n  a: Owls.csv\n  b: {roster: Hens.csv, %s}\n"
REAL = "real: real.csv\n"
MISTAKES = [
    ("shedule: 6\n", {}, "league.yaml:4:1", 'Did you mean "schedule"?'),
    ("format: 3\n", {}, "league.yaml:4:9", "Upgrade"),
    ("schedule: many\n", {}, "league.yaml:4:11", "not a whole number"),
    ("schedule: 0\n", {}, "league.yaml:4:11", "Write 1 or more"),
    ("schedule: 19000\n", {}, "league.yaml:4:1", "limit of 20,000 games"),
    ("schedule: {games: 6, across: 2}\n", {}, "league.yaml:4:30", "no other conference"),
    ("schedule: lost.csv\n", {}, "league.yaml:4:11", 'no file "lost.csv"'),
    ("playoffs: 4\n", {}, "league.yaml:4:11", "could end level"),
    ("playoffs: {teams: 5}\n", {}, "league.yaml:4:19", "only 4 teams"),
    ("set: {inings: 3}\n", {}, "league.yaml:4:7", 'Did you mean "innings"?'),
    ("with: no_such_rule\n", {}, "league.yaml:4:7", "no file or bundled game"),
    ("teams:\n  - Owls.csv\n", {}, "league.yaml:3:1", "at least two teams"),
    ("teams:\n  - Owls.csv\n  - Owls.csv\n", {}, "league.yaml:5:5", "two teams"),
    ("teams:\n  - Owls.csv\n  - Hens\n", {}, "league.yaml:5:5", '"Hens.csv"'),
    (TWO % "rotation: 5", {}, "league.yaml:5:35", "only 4 pitchers"),
    (TWO % "conference: X", {}, "league.yaml:4:3", 'Owls has no "conference"'),
    (grouped("conference", "A B C D", ""), {}, "league.yaml:3:1", "nobody to play"),
    (grouped("conference", "Al AL AL AL"), SHEET, "league.yaml:4:40", 'Did you mean "AL"?'),
    (grouped("conference", "Wets West West West"), SHEET, "league.yaml:4:40", 'mean "West"?'),
    (grouped("conference", "X Y Y Y", "playoffs: 3"), {}, "league.yaml:4:40", "alone"),
    (grouped("division", "E W W w"), SHEET, "league.yaml:7:40", 'both "w" and "W"'),
    ("schedule: s.csv\n", {"s_csv": "day,away\n1,Owls\n"}, "s.csv:1:1", 'no "home" column'),
    ("schedule: s.csv\n", {"s_csv": "day,away,home\n"}, "s.csv:1:1", "no games"),
    ("schedule: s.csv\n", {"s_csv": "day,away,home\n1,Owl,Hens"}, "s.csv:2:3", 'mean "Owls"'),
    ("schedule: s.csv\n", {"s_csv": "day,away,home\n1,Owls,owls"}, "s.csv:2:8", "play itself"),
    ("schedule: s.csv\n", {"s_csv": "day,away,home\nsoon,Owls,Hens"}, "s.csv:2:1", "not a day"),
    ("schedule: s.csv\n", {"s_csv": "day,away,home\n4/5/1927,Owls,Hens"}, "s.csv:2:1", "day first"),
    (REAL, {"real_csv": "team,id,line,hits\nOwls,o1,batting,x"}, "real.csv:2:17", "whole number"),
    (REAL, {"real_csv": "team,id,line\nOwls,,team\nOwls,,team"}, "real.csv:3:6", "twice"),
    ("", {"Hens_csv": "name,power\nA,9\nB,1\nC,1\nD,1"}, "Hens.csv:2:3", "out of range"),
]


@pytest.mark.parametrize(("text", "others", "place", "words"), MISTAKES)
def test_a_mistake_gets_its_place_its_cause_and_a_mend(text, others, place, words):
    with pytest.raises(RulesError) as raised:
        league(text, **others)
    (found,) = (one for one in raised.value.diagnostics if one.severity == "error")
    assert (str(found.at), bool(found.help)) == (place, True)
    assert words in f"{found.message} {found.help}"


def test_too_many_teams_are_refused_before_any_roster_is_read():
    with pytest.raises(RulesError, match="limit of 128 teams"):
        league("teams:\n" + "".join(f"  - t{n}.csv\n" for n in range(129)))


def test_blank_is_not_zero_and_a_player_may_go_by_name():
    sheet = "team;id;line;hits;walks;outs\nowls;Owls Player A;batting;0.0;;1,200\n"
    made = league(REAL, real_csv=sheet)
    assert made.franchises[0].real.lines["batting"] == {"o1": {"hits": 0, "outs": 1200}}
    assert "no row for Hens, Jays and Rooks" in made.warnings[0].message


def test_a_park_has_its_own_settings():
    made = league("set: {innings: 3}\n" + TWO % "set: {innings: 1}, name: The Hens")
    for game in made.schedule:
        rules = made.match(game, (None, None))
        assert rules.game.innings == (3, 1)[game.home] == int(rules.recipe.settings["innings"])
    assert set(rules.recipe.files) == {"short.yaml", "Owls.csv", "Hens.csv"}
    assert made.place_of("hens") == made.place_of("B") == 1


def test_the_teams_of_a_game_make_a_league():
    made = read_league("ratings_game")
    assert ([one.id for one in made.franchises], len(made.schedule)) == (["Herons", "Foundry"], 12)
    assert read_league(made.file, made.files, sealed=True).schedule == made.schedule


def test_the_schema_takes_a_league_as_an_editor_reads_it():
    schema = json.loads(resources.LEAGUE_SCHEMA.read_text("utf-8"))
    texts = [files()["league.yaml"], files(TWO % "set: {walk_off: no}")["league.yaml"]]
    for text in (*texts, *(p.read_text("utf-8") for p in resources.bundled_leagues().values())):
        jsonschema.validate(yaml.safe_load(text), schema)


def test_validate_checks_a_league_and_passes_over_its_parts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path)
    assert "league.yaml: passed. 4 teams play 12 games" in cli("validate", ".").output
    save(tmp_path, "playoffs: 4\n")
    result = cli("validate", "league.yaml")
    assert (result.exit_code, "league.yaml:4:11: error" in result.output) == (1, True)


def test_where_pitchers_bat_only_those_who_play_must_be_able_to():
    game = GAME.replace(", default: 1}", "}").replace("[Ann, Bo, Cy, Di]", "[{power: 1}]")
    text = TWO % "set: {designated_hitter: no}"
    made = league(text, short_yaml=game)  # the game's own pitcher, Ed, has no power
    for fixture in made.schedule[:2]:
        load_recipe(made.match(fixture, (None, None)).recipe, sealed=True)
    with pytest.raises(RulesError, match='Owls Player J has no "power"'):
        league(text, short_yaml=game, Owls_csv=roster("Owls").removesuffix("1\n"))
    with pytest.raises(RulesError, match='Ed has no "power"'):
        load_text(game, designated_hitter="no")
