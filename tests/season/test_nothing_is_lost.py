"""Over seeded sequences of commands on one book, in the terminal and through the page's routes:
one that is refused or abandoned changes nothing, and a game stays unless a person names it.
"""

import json
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from calling import Caller
from dicerules import SeasonBook
from helpers import cli
from small_league import GAME, TEAMS, save

BOOK = "club/my.season"
STEPS = 60
A_WHOLE_GAME = [1, *[10] * 12]  # a home run, and then nothing but strikeouts


class Done(NamedTuple):
    what: object
    went_through: bool  # it was neither refused nor abandoned
    named: frozenset = frozenset()  # the games that the person asked to have taken from them
    replayed: int | None = None  # a game that they asked to play again by hand


def faces(random):
    return random.choice([[], [], [1], [5, 10], A_WHOLE_GAME, A_WHOLE_GAME])


def some_game(random, book):
    return random.choice([*book.records, *[*book.under_way] * 3, book.next_game() or 1, 40])


def change_the_rules(random):
    Path("club/short.yaml").write_text(GAME.replace("up to 5", f"up to {random.choice('45x')}"))


def in_the_terminal(random, book, last):
    number, team = some_game(random, book), random.choice(TEAMS)
    by_hand = ["--play", "--real-dice"]
    words, named = random.choice(
        [
            (by_hand, ()),
            ([*by_hand, "--team", team], ()),
            ([*by_hand, "--game", number], ()),
            ([*by_hand, "--again", number], ()),
            ([*by_hand, "--to", random.randint(1, 4)], ()),
            (["--play", "--computer", "away", "--game", number], ()),
            (["--to", random.choice([1, 2, 3, "end"])], ()),
            (["--again", number], [number]),
            (["--finish", number], [number]),
            (["--undo", number], [number]),
            (["--undo", f"{number}-"], range(number, 99)),
            (["--undo", "last"], [last]),
            (["--rules", "club/short.yaml"], ()),
            (["enter", number, "2-1"], ()),
            (["trade", f"{random.choice('ohjr')}{random.randint(1, 10)}", "--to", team], ()),
            (["lineup", team, "--game", number, "--swap", "Player A", "Player B"], ()),
            (["moves", "--undo", "last"], ()),
            (["enter", number, "0-3", "--replace"], [number]),
        ]
    )
    if not words[0].startswith("--"):
        data, result = Path(BOOK).read_bytes(), cli("book", BOOK, *words)
        is_news = result.exit_code == 0 and Path(BOOK).read_bytes() != data
        return Done(words, is_news, frozenset(named))
    words = words + random.choice(
        [
            *[[]] * 9,
            ["--format", "csv"],
            ["--html", "no/such/folder.html"],
            ["--cards", "club/league.yaml"],
            ["--score-sheet", "sheet.html", "--team", team],
            ["--team", "Nobody"],
        ]
    )
    thrown = faces(random) if "--real-dice" in words else []
    typed = "".join(f"{face}\n" for face in thrown) + random.choice(["quit\n", ""])
    result = cli("season", BOOK, *words, input=typed)
    went_through = result.exit_code == 0 and ("--play" not in words or bool(thrown))
    replayed = number if "--play" in words and "--again" in words else None
    return Done((words, thrown), went_through, frozenset(named), replayed)


class Page:
    """Tabs stay open, so a report may come from one that the book has long left behind."""

    def __init__(self):
        self.client = Caller("club")
        self.tab = None

    def post(self, route, **body):
        reply = self.client.send(f"season/{route}", {"book": BOOK, **body})
        if "refusal" not in reply:
            return reply
        assert reply["refusal"]["kind"] in ("wrong", "rules"), reply
        return None

    def __call__(self, random, book, _):
        number = some_game(random, book)
        self.client.ask("season/view", {"book": BOOK, "tab": "schedule"})
        if self.tab and random.random() < 0.6:
            return self.report(random)
        route = random.choice(
            ["begin"] * 5 + ["play", "undo", "again", "finish", "give-up", "mend"]
        )
        if route == "begin":
            again = random.random() < 0.5
            self.tab = self.post(route, number=number, again=again, realDice=True, computer="")
            return Done((route, number, again), False)
        if route == "play":
            done = self.post(route, day=random.choice([1, 2, None]), before=None)
            return Done(route, done is not None)
        if route == "mend":
            return Done(route, self.post(route, file="club/short.yaml") is not None)
        return Done((route, number), self.post(route, number=number) is not None, {number})

    def report(self, random):
        tab, self.tab = self.tab, None
        saved, thrown = json.loads(tab["save"]), faces(random)
        saved["answers"] += [[face] for face in thrown]
        done = self.post("played", about=tab["about"], save=json.dumps(saved))
        number = tab["about"]["number"]
        return Done(("played", number, thrown), done is not None and bool(thrown), replayed=number)


def played(book):
    """The answers of each finished game, and of each that is under way."""
    finished = {
        n: [*record.answers, record.key, record.result, record.lines]
        for n, record in book.records.items()
        if record.result
    }
    return finished, {n: list(record.answers) for n, record in book.under_way.items()}


@pytest.mark.parametrize("ways", ["terminal", "page", "terminal page"])
@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_lost(tmp_path, monkeypatch, ways, seed):
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()
    save("club", "schedule: 3\nplayoffs: 3\n")
    book = SeasonBook.create(BOOK, "club/league.yaml", seed=seed)
    random, seen = Random(f"{ways} {seed}"), Counter()
    actors = [in_the_terminal if way == "terminal" else Page() for way in ways.split()]
    for _ in range(STEPS):
        if random.random() < 0.2:
            change_the_rules(random)
        data, (finished, begun) = Path(BOOK).read_bytes(), played(book)
        done = random.choice(actors)(random, book, book.last_game())
        seen[done.went_through] += 1
        if not done.went_through:
            assert Path(BOOK).read_bytes() == data, done
            continue
        now_finished, now_begun = played(book)
        for number in finished.keys() - done.named:
            if now_finished.get(number) != finished[number]:
                assert number == done.replayed or number in begun, done
                assert book.records[number].ticket and number in now_finished, done
        for number in begun.keys() - done.named:
            now = now_begun.get(number) or now_finished.get(number, [])
            assert now[: len(begun[number])] == begun[number], done
            if number not in now_begun:
                assert book.records[number].ticket, ("the managers finished it", done)
    assert min(seen[True], seen[False]) >= STEPS // 10
    reopened = SeasonBook(BOOK)
    for number, record in book.season().records.items():
        assert record.on_paper or reopened.game(number).score == record.result.score
