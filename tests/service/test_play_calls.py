"""The calls that play a game, asked as the page asks them."""

import json

import pytest

from calling import SETUP, Caller, packed
from dicerules import limits
from dicerules.graph.graph import Graph
from dicerules.loading.catalogue import bundled
from dicerules.play import saves
from dicerules.service.play import chances
from dicerules.service.play.games import GAMES_KEPT
from helpers import cli, load_text

FAULTY_CHOICE = """\
turn: if first then choose pitch else batter to first
choices:
  pitch: {by: defense, options: {throw: roll at_bat, walk: batter to first}, default: walk}
"""


@pytest.fixture
def client(own_game):
    return Caller(own_game.name)


class Tab:
    """What `static/tab.js` keeps, and the story as the page builds it up."""

    def __init__(self, client, opened):
        assert "refusal" not in opened, opened
        self.client, self.opened, self.answers, self.story = client, opened, [], []
        self._take(opened)

    def _take(self, reply):
        self.token, self.scene, self.marks = reply["token"], reply["scene"], reply["marks"]
        self.answers[reply["answers"]["keep"] :] = reply["answers"]["add"]
        self.story[reply["story"]["keep"] :] = reply["story"]["add"]

    @property
    def record(self):
        return {"save": self.opened["save"], "answers": self.answers} | self.marks

    def send(self, what, **more):
        return self.client.send(f"play/{what}", {"token": self.token} | more)

    def move(self, move, text="", computer=(), **more):
        reply = self.send("move", move=move, text=text, computer=computer, **more)
        assert "refusal" not in reply, reply
        self._take(reply)
        return reply

    def refused(self, move, text=""):
        return self.send("move", move=move, text=text, computer=[])["refusal"]

    def resumed(self):
        return Tab(self.client, self.client.send("play/resume", self.record))

    def saved(self, computer=(), real_dice=False):
        return self.send("save", computer=computer, real_dice=real_dice)["text"]

    def chance(self):
        return [one["text"] for one in self.send("chance", record=self.record)["chances"][:2]]


def start(client, game, **changes):
    return Tab(client, client.send("play/start", SETUP | {"game": game} | changes))


def load(client, content):
    return client.send("play/load", packed("a.game.json", content))


@pytest.mark.parametrize("game", [entry.name for entry in bundled()[0]])
def test_a_throw_at_a_time_gives_the_game_that_run_gives(client, game):
    tab = start(client, game, settings={"innings": "2"})
    computer = ["away", "home"] if tab.scene["calls"] else []  # or nobody would make them
    while not tab.scene["finished"]:
        tab.move("roll", computer=computer)
    result = json.loads(
        cli("run", game, "--seed", 7, "--set", "innings=2", "--format", "json").stdout
    )
    sides, line = (result["away"], result["home"]), tab.scene["line"]
    assert [[n for n in row if n != "x"] for row in line["innings"]] == [
        s["innings"] for s in sides
    ]
    assert line["totals"]["R"] == [side["runs"] for side in sides]
    assert line["totals"]["H"] == [side["hits"] for side in sides]
    again = tab.resumed()
    assert (again.story, again.scene["line"]) == (tab.story, line)


def test_the_catalogue_has_the_given_file_first_even_when_it_is_broken(client, own_game):
    titles = [game["title"] for game in client.ask("play/catalogue")["games"]]
    assert titles[:2] == ["Porch Ball", "Marshall's Baseball"]
    own_game.write_text("name: [")
    assert "has a problem" in client.ask("play/catalogue")["games"][0]["description"]
    refused = client.refusal("play/start", SETUP | {"game": own_game.name})
    assert refused["kind"] == "rules"
    assert refused["problems"][0]["text"].startswith("porch.yaml:1:")


def test_a_batting_order_is_offered_only_where_the_batters_differ(client):
    def lineup(game):
        return client.ask("play/setup", SETUP | {"game": game})["sides"][0]["lineup"]

    assert (len(lineup("marshall")), len(lineup("double_play"))) == (0, 9)


def test_either_side_can_be_any_team_in_the_file(client):
    teams = client.ask("play/setup", SETUP | {"game": "riddler_league"})["teams"]
    tab = start(client, "riddler_league", teams=[teams[2]["name"], teams[0]["name"]])
    assert tab.opened["fixtures"]["teams"] == [teams[2]["title"], teams[0]["title"]]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"game": "other.yaml"}, 'No game "other.yaml" is on offer'),
        ({"overlays": ["other.yaml"]}, 'No game "other.yaml" is on offer'),
        ({"teams": ["other.yaml", None]}, 'No team "other.yaml" is on offer'),
        ({"settings": {"innings": "many"}}, "innings"),
        ({"settings": {"inings": "3"}}, 'Did you mean "innings"'),
        ({"orders": ["1-1", None]}, "order"),
        ({"names": ["x" * 201, None]}, "200"),
        ({"seed": "-1"}, "A seed is a whole number"),
        ({"names": ["Ada"]}, "wrong at $.names"),
    ],
)
def test_a_bad_setup_is_refused_with_its_reason(client, own_game, changes, reason):
    own_game.with_name("other.yaml").write_text(own_game.read_text())
    refused = client.refusal("play/start", SETUP | {"game": "marshall"} | changes)
    assert refused["kind"] == "wrong"
    assert reason in refused["reason"]


@pytest.mark.parametrize(
    ("move", "text", "reason"),
    [
        ("faces", "1 9", 'no face "9"'),
        ("faces", "", "needs 2 faces"),
        ("choose", "steal", "waiting for a throw"),
        ("undo", "", "nothing to undo"),
        ("cheat", "", "wrong at $.move"),
    ],
)
def test_a_bad_move_is_refused_and_costs_nothing(client, move, text, reason):
    tab, untouched = start(client, "marshall"), start(client, "marshall")
    refused = tab.refused(move, text)
    assert refused["kind"] == "wrong"
    assert reason in refused["reason"]
    assert tab.move("roll")["scene"] == untouched.move("roll")["scene"]


def test_a_finished_game_takes_no_move_but_undo(client):
    tab = start(client, "porch.yaml")
    tab.move("finish")
    assert tab.refused("roll")["reason"] == "The game is over."
    tab.move("undo")
    assert not tab.scene["finished"]


def test_the_computer_makes_its_choices_and_undo_passes_over_them(client):
    tab = start(client, "pitch_by_pitch")
    while None not in tab.answers:
        before = list(tab.answers)
        tab.move("roll", computer=["away"])
        assert "dice" in tab.scene["question"]
    tab.move("undo", computer=["away"])
    assert tab.answers == before
    tab.move("roll")
    assert "is not allowed now" in tab.refused("choose", "balk")["reason"]


def test_rules_that_fail_in_play_are_reported_and_the_game_stands(client, own_game):
    own_game.write_text(
        own_game.read_text().replace("runners score; batter scores", "batter to first")
    )
    tab = start(client, "porch.yaml")
    tab.move("faces", "6")
    refused = tab.refused("faces", "6")
    assert refused["kind"] == "rules"
    assert "porch.yaml:" in refused["problems"][0]["text"]
    tab.move("faces", "1")


def test_a_forgotten_game_resumes_by_the_rules_as_they_were(client, own_game):
    tab, busy = start(client, "porch.yaml"), start(client, "porch.yaml")
    tab.move("faces", "6")
    own_game.unlink()
    for _ in range(GAMES_KEPT):
        busy.resumed()
        busy.move("faces", "6")
    assert tab.refused("roll")["kind"] == "forgotten"
    assert tab.move("faces", "6", record=tab.record)["scene"]["score"] == [2, 0]


def test_a_save_is_the_terminals_and_keeps_how_the_game_is_played(client, tmp_path):
    cli(
        "play", "marshall", "--seed", 7, "--computer", "home", "--save", "a.game.json", input="\n\n"
    )
    text = (tmp_path / "a.game.json").read_text()
    tab = Tab(client, load(client, text))
    assert (len(tab.answers), tab.opened["computer"]) == (2, ["home"])
    assert tab.saved(["home"]) == text
    assert load(client, tab.saved(real_dice=True))["real_dice"]


@pytest.mark.parametrize("way", ["rules", "overlays", "teams", "extends"])
def test_an_uploaded_save_cannot_read_another_file(client, own_game, way):
    saved = json.loads(start(client, "porch.yaml").saved())
    other = own_game.with_name("other.yaml")
    other.write_text(own_game.read_text() + "private words: [")
    saved |= {
        "rules": {"rules": str(other)},
        "overlays": {"overlays": [str(other)]},
        "teams": {"teams": [str(other), None]},
        "extends": {"files": {"porch.yaml": "extends: other.yaml"}},
    }[way]
    kept = {"save": json.dumps(saved), "answers": []}

    def replies():
        return [load(client, kept["save"]), client.send("play/resume", kept)]

    with_the_file = replies()
    other.unlink()
    assert with_the_file == replies()
    assert all("damaged" in one["refusal"]["problems"][0]["text"] for one in with_the_file)


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", b"[" * 9999, f'{{"{saves.MARK}": 2}}'])
def test_an_upload_that_is_no_save_gets_a_message(client, content):
    refused = load(client, content)["refusal"]
    assert refused["kind"] == "rules"
    assert refused["problems"][0]["text"].startswith("saved game")


def test_the_chance_of_winning_follows_the_game(client):
    tab = start(client, "porch.yaml")
    assert tab.chance() == ["50%", "50%"]
    for _ in range(6):
        tab.move("faces", "6")
    assert tab.chance() == [">99%", "<1%"]
    tab.move("finish")
    assert tab.chance() == ["100%", "0%"]


def test_a_game_too_large_to_solve_has_a_note_for_its_chance(client, monkeypatch):
    monkeypatch.setattr(limits, "STATES", 5)
    tab = start(client, "marshall")
    assert tab.send("chance", record=tab.record) == {"note": "This game’s odds cannot be solved"}


def test_the_rulebook_shows_names_as_typed(client, own_game):
    own_game.write_text(own_game.read_text().replace("Porch", "<b>Sox</b>"))
    paper = start(client, "porch.yaml").send("rulebook")["html"]
    assert "&lt;b&gt;Sox&lt;/b&gt;" in paper and "<b>Sox" not in paper


def test_undo_takes_back_all_of_play_to_the_end_in_a_resumed_game_too(client):
    tab = start(client, "porch.yaml")
    tab.move("roll")
    tab.move("finish")
    whole = list(tab.answers)
    tab = tab.resumed()
    tab.move("undo")
    assert tab.answers == whole[:1]
    tab = tab.resumed()
    tab.move("redo")
    assert tab.answers == whole


def test_a_computers_choice_that_fails_is_put_to_a_person(client, own_game):
    own_game.write_text(own_game.read_text() + FAULTY_CHOICE)
    tab = start(client, "porch.yaml")
    assert tab.refused("choose", "walk")["kind"] == "rules"
    tab.move("choose", "throw")
    reply = tab.move("faces", "1", computer=["home"])
    assert "porch.yaml:" in reply["problems"][0]["text"] and tab.answers == ["throw", [1]]
    tab.move("choose", "throw", computer=["home"])


def test_tabs_with_their_own_team_names_share_one_match(client):
    tabs = [start(client, "porch.yaml", names=[f"Table {n}", None], seed=str(n)) for n in range(3)]
    (match,) = {one.opened["match"] for tab in tabs for one in (tab, tab.resumed())}
    assert start(client, "porch.yaml", settings={"innings": "2"}).opened["match"] != match


def test_a_move_whose_reply_was_lost_is_not_built_on(client):
    tab = start(client, "porch.yaml")
    tab.send("move", move="faces", text="6", computer=[])
    assert tab.refused("faces", "1")["kind"] == "forgotten"
    assert tab.move("faces", "1", record=tab.record)["scene"]["score"] == [0, 0]


def test_the_flags_of_serve_and_a_game_that_is_too_large():
    tab = start(Caller(managers=("default", "best")), "pennant")
    assert (tab.opened["computer"], tab.opened["managers"]) == (["home"], ["default", "best"])
    assert json.loads(tab.opened["save"])["managers"] == ["default", "best"]
    refused = tab.send("move", move="finish", text="", computer=["home"])["refusal"]
    assert "too large to find its best manager" in refused["problems"][0]["text"]
    assert tab.move("finish", computer=["home"], managers=["default"] * 2)["scene"]["finished"]


def test_a_rematch_has_the_same_teams_and_other_dice(client, monkeypatch):
    monkeypatch.setattr("dicerules.service.play.games.new_seed", lambda: 8)
    tab = start(client, "porch.yaml", names=["Ada", "Ben"])
    tab.move("finish")
    for real_dice in (False, True):
        habits = {"computer": ["home"], "real_dice": real_dice}
        again = Tab(client, tab.send("rematch", **habits))
        assert again.opened.items() >= (habits | {"seed": 8}).items()
        assert (again.answers, again.opened["fixtures"]["teams"]) == ([], ["Ada", "Ben"])


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Owls", "Hens"], ["Owls", "Hens"]),
        (["Springfield", "Springfield"], ["Away", "Home"]),
        (["Springfield", "Springdale"], ["Away", "Home"]),
        (["New York Giants", "New York Yankees"], ["Giants", "Yankees"]),
        (["Springfield", "Springfield Reserves"], ["Away", "Home"]),
    ],
)
def test_short_names_differ_in_their_first_letters(client, names, short):
    assert start(client, "porch.yaml", names=names).opened["fixtures"]["short_names"] == short


def test_a_house_rule_is_greyed_out_just_if_it_cannot_be_played(client):
    ticked = SETUP | {"game": "marshall", "overlays": ["slow_pitch"]}
    misfits = client.ask("play/setup", ticked)["misfits"]
    assert "It starts the count at 1-1" in misfits["slow_pitch"]
    for name, *_ in bundled()[1]:
        started = client.send("play/start", ticked | {"overlays": [name]})
        assert ("refusal" in started) == (name in misfits)


def test_a_roster_is_uploaded_as_bytes_and_its_problems_stay_with_its_side(client):
    def upload(name, data):
        return client.ask("play/roster", packed(name, data))

    names = ["Zoë", *(f"Owl {number}" for number in range(8))]
    good = upload("../owls.csv", "\r\n".join(["Name", *names]).encode("utf-16"))
    asked = SETUP | {"game": "porch.yaml", "rosters": [good, upload("hens.csv", b"")]}
    away, home = client.ask("play/setup", asked)["sides"]
    assert any(line.startswith("Batting order: Zoë") for line in away["reading"])
    assert (away["problems"], home["problems"][0]["severity"]) == ([], "error")
    assert client.refusal("play/start", asked)["kind"] == "rules"
    tab = start(client, "porch.yaml", rosters=[None, good]).resumed()
    assert tab.opened["fixtures"]["teams"][1].casefold() == "owls"


def test_a_vast_game_gets_only_a_short_try_at_its_chance():
    vast, small = (load_text(f"extends: {game}") for game in ("pennant", "marshall"))
    assert chances._room(Graph(vast)) < limits.STATES / 10 < chances._room(Graph(small))


def test_dice_that_are_digits_can_be_read_against_the_chart(client):
    tab = start(client, "pennant")
    swing = tab.scene["question"]
    assert swing["dice"][0]["faces"] == [*range(10)]
    batter, pitcher = (one["facts"] for one in tab.scene["people"])
    assert batter.startswith(f"bats: R, homer: {swing['bounds']['up to batter.homer']},")
    assert "muff" not in batter and "bunt" not in pitcher and "gopher" in pitcher
    tab.move("faces", "063 99")
    assert [die["face"] for die in tab.scene["dice"]] == [0, 6, 3, 9, 9]
    assert [tab.scene["dice"][last]["makes"] for last in (2, 4)] == [63, 99]
    assert tab.scene["question"]["needs"] == "the d100"
