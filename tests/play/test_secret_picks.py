"""Nothing that a person is shown or sent depends on a pick that is still secret."""

import json
import re

import pytest

import dicerules
from calling import SETUP, Caller
from dicerules.diagnostics import Source
from dicerules.manager.choosers import chooser
from dicerules.play import saves
from dicerules.play.saves import Saved
from dicerules.play.session import Session
from dicerules.render.rulebook.layout import rulebook_html
from helpers import cli, load_text
from secret_games import GUESS, HABIT, guess_with

PITCHES = ("fastball", "curveball", "changeup")
ENVELOPE = re.compile(r"sealed:[\w+/=]+")
# The pitch lasts, so it is among the counters on show.
LOUD = guess_with(**HABIT, counters__pitch__per="half_inning", game__outs=3)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "guess.yaml").write_text(LOUD)
    return path


def session(text=LOUD, seed=1, computer=("home",), managers=("default", "default")):
    saved = Saved(dicerules.start(load_text(text)), seed, computer, managers)
    found = Session(saved, chooser(managers, saved.best))
    found.play_on()
    return found


def pitch_in(game):
    return next(event.option for event in game.events if getattr(event, "choice", "") == "throw")


def test_the_events_come_when_both_have_picked():
    opening = dicerules.start(load_text(LOUD))
    pitched = opening.step("curveball")
    assert (pitched.events, repr(pitched)) == (opening.events, repr(opening))
    picks = [event.option for event in pitched.step("guard").new_events if hasattr(event, "option")]
    assert picks == ["curveball", "guard"]


def test_a_terminal_shows_the_same_whatever_was_picked(path):
    def shown(pitch):
        save = path.with_name("a.game.json")
        typed = f"{pitch}x\n{pitch}\nscore\nundo\nredo\n{pitch}\nquit\n"
        said = cli("play", path, "--seed", 1, "--save", save, input=typed).output
        later = [cli("run", save, *more).output for more in ([], ["--format", "json"])]
        text = save.read_text()
        resumed = cli("play", save, input="hint\nquit\n").output
        assert pitch_in(saves.read(save).game.step("guard")) == pitch
        save.unlink()
        return said, later, resumed, len(text), ENVELOPE.sub("", text)

    first, *others = map(shown, PITCHES)
    assert others == [first, first]
    assert "Home picks in secret. Away, look away." in first[0]
    assert "Home has picked. Pass the screen to Away." in first[0]


def test_the_play_by_play_tells_both_picks_afterwards(path):
    told = cli("run", path, "--rolls", "-", input="fastball swing_early 1").stdout
    assert "Fastball. Swing early. [1] Home run!" in told


def test_the_page_is_sent_the_same_whatever_was_picked(path):
    client = Caller(str(path))

    def sent(pitch):
        opened = client.ask("play/start", SETUP | {"game": str(path)})
        move = {"token": opened["token"], "move": "choose", "text": pitch, "computer": []}
        reply = client.ask("play/move", move)
        record = {"save": opened["save"], "answers": reply["answers"]["add"]} | reply["marks"]
        habits = {"record": record, "computer": [], "managers": ["default"] * 2}
        resumed = client.ask("play/resume", record)
        replies = [
            reply,
            resumed,
            client.ask("play/chance", {"record": record}),
            client.ask("play/hint", habits),
            client.ask("play/box", {"token": reply["token"]}),
            client.ask("play/save", {"token": reply["token"], "computer": []}),
            client.ask("play/move", move | {"token": reply["token"], "move": "undo", "text": ""}),
        ]
        told = client.ask("play/move", move | {"token": resumed["token"], "text": "guard"})
        assert told["answers"] == {"keep": 0, "add": [pitch, "guard"]}
        text = json.dumps([one | {"token": ""} for one in replies])
        return len(text), ENVELOPE.sub("", text)

    first, *others = map(sent, PITCHES)
    assert others == [first, first]


def test_the_computers_secret_dice_are_never_a_persons_to_throw():
    real = session(seed=None)
    assert real.game.question.choice.name == "guess"
    real.answer("guard")
    assert real.game.question.table.name == "contact"


@pytest.mark.parametrize("manager", ["default", "best"])
def test_undo_does_not_leave_the_pitch_that_was_seen(manager):
    playing = session(guess_with(**HABIT), managers=("default", manager))
    seen = []
    for _ in range(30):
        playing.answer("guard")
        seen.append(pitch_in(playing.game))
        playing.undo()
        saved = saves.loads(Source("a", saves.dumps(playing.saved)))
        playing = Session(saved, playing.manager)
    assert set(seen) == set(PITCHES)


def test_redo_plays_an_exchange_as_it_was():
    playing = session()
    for _ in range(2):
        playing.answer("guard")
        playing.answer([6])
    played = playing.answers[:-2]  # but for the next pitch
    for move in [playing.undo] * 4 + [playing.redo] * 4:
        move()
    assert (playing.answers[:-2], playing.undone) == (played, [])
    assert playing.game.question.choice.name == "guess"


def test_a_session_plays_the_game_of_its_seed():
    both = ("best", "best")
    playing = session(GUESS, 5, ("away", "home"), both)
    whole = dicerules.play(playing.game.rules, seed=5, away_manager="best", home_manager="best")
    assert playing.game.events == whole.events


def test_a_call_before_the_exchange_does_not_send_the_computers_pick():
    text = guess_with(
        **HABIT,
        turn="choose time; choose throw; choose guess; roll contact",
        choices__time={"called": True, "options": {"go_on": "nothing", "give_up": "batter out"}},
    )
    playing = session(text)
    assert playing.outlook.is_pause
    playing.roll()
    assert playing.outlook.ahead.question.choice.name == "guess"


def test_a_damaged_envelope_is_refused():
    text = ENVELOPE.sub("sealed:AAAAAAAAAAAAAAAA", saves.dumps(session().saved))
    with pytest.raises(dicerules.RulesError, match="secret picks cannot be read"):
        saves.loads(Source("a", text))


def test_the_rulebook_says_how_to_keep_a_secret():
    book = rulebook_html(load_text(GUESS))
    assert "The fielding side chooses in secret." in book
    assert "Show it only when the other side has chosen too." in book


def test_a_players_own_card_cannot_read_the_secret(tmp_path):
    text = guess_with(
        choices__guess__default="roll batter.card",
        attributes__card={"type": "table", "dice": "d2", "default": "hunch"},
        tables__hunch={"dice": "d2", "rows": {1: "guard", 2: "swing_late"}},
    )
    (game := tmp_path / "game.yaml").write_text(text)
    card = "{1: if pitch is fast then out, 2: out}"
    spies = "".join(f"  - name: Spy {number}\n    card: {card}\n" for number in range(9))
    (team := tmp_path / "spies.yaml").write_text(f"lineup:\n{spies}")
    with pytest.raises(dicerules.RulesError, match="secret-read"):
        dicerules.load(game, away=team)


def test_a_season_is_played_by_the_defaults(tmp_path):
    teams = {name: {"lineup": ["batter"]} for name in ("Ants", "Bees")}
    text = guess_with(**HABIT, game__innings=9, players={"batter": {}}, teams=teams)
    (tmp_path / "guess.yaml").write_text(text)
    (league := tmp_path / "league.yaml").write_text("league: L\ngame: guess.yaml\nschedule: 60\n")
    season = dicerules.season(dicerules.load_league(league), seed=1)
    runs = sum(team.runs for team in season.standings)
    assert runs / (60 * 18) == pytest.approx(5 / 18, abs=0.04)  # each swing is the first, early
