"""What a person is shown in order to throw or choose, in a terminal or a page."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from dicerules.engine.events import Chose, Played, Replaced, Rolled
from dicerules.engine.questions import Decision
from dicerules.play.game import (
    Game,
    PlayError,
    in_the_open,
    is_in_exchange,
    sealed_in,
    state_of,
    whose,
)
from dicerules.play.situations import counters_in_play
from dicerules.render.game.jobs import ratings_by_job
from dicerules.render.game.story import sentence
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import SIDES
from dicerules.rules.teams import Player
from dicerules.text import spoken


class ShownOption(NamedTuple):
    name: str
    label: str
    player: Player | None  # whom it picks or brings in
    ratings: str  # his


@lru_cache(maxsize=8)
def options(game: Game) -> Sequence[ShownOption]:
    """The options of the decision that is waiting. One that brings a player in names him."""
    decision = game.question
    assert isinstance(decision, Decision)

    def option(name: str) -> ShownOption:
        _, label, player = decision.offers[name]
        if not player and (change := _outcome(game, name)[1]):
            player = change.entering
            label = f"{label.rstrip('.')}: {player.name} for {change.leaving.name}"
        shown = ratings(game.rules, player, batting=decision.by == "offense") if player else ""
        return ShownOption(name, sentence(label, ""), player, shown)

    return [option(name) for name in decision.options]


class ShownCall(NamedTuple):
    name: str  # the option's own
    label: str
    players: list[ShownOption]  # to pick from, if it has `from`


def calls(game: Game) -> list[ShownCall]:
    """What a person can call at a choice that is not asked: every option but the first."""
    decision, found = game.question, dict[str, ShownCall]()
    assert isinstance(decision, Decision)
    for shown in options(game):
        name, _, player = decision.offers[shown.name]
        if name != decision.choice.usual:
            label = sentence(decision.choice.options[name].label, "")
            call = found.setdefault(name, ShownCall(name, label, []))
            if player:
                call.players.append(shown)
    return [*found.values()]


def handover(game: Game) -> str:
    """What two people at one screen are told as a side's turn comes to pick in secret."""
    if not (is_in_exchange(game) and isinstance(game.question, Decision)):
        return ""
    side = SIDES.index(whose(game))
    picking, other = (game.rules.sides[one].name for one in (side, 1 - side))
    before = game.previous if sealed_in(game) else None
    while before and not isinstance(before.question, Decision):
        before = before.previous
    if before is None:
        return f"{picking} picks in secret. {other}, look away."
    return (
        "" if whose(before) == whose(game) else f"{other} has picked. Pass the screen to {picking}."
    )


def advice(game: Game) -> str:
    """What the file's default would choose, unless it needs a throw to know."""
    assert isinstance(game.question, Decision)
    chosen, change = _outcome(game, None)
    if not chosen:
        return "the manager decides"
    label = game.question.choice.options[chosen.option].label
    return f"{label.rstrip('.')}: {change.entering.name}" if change else label


def _outcome(game: Game, answer: str | None) -> tuple[Chose | None, Replaced | None]:
    """The option that an answer takes, and the substitution that it makes at once."""
    if sealed_in(game):
        return None, None  # what it leads to would tell the other side's pick
    with suppress(PlayError):
        events = iter(game.step(answer).new_events)
        chosen = next((event for event in events if isinstance(event, Chose)), None)
        after = next((e for e in events if isinstance(e, Replaced | Chose | Played | Rolled)), None)
        return chosen, after if isinstance(after, Replaced) else None
    return None, None


def ratings(rules: Rules, player: Player, *, batting: bool = False, fielding: bool = True) -> str:
    """`stuff: 2, stamina: 6`, in the rule file's order. A rating is left out if the rules read it
    only in another job, or if nobody in his job, on either side, has one of his own. A pitcher may
    be `batting`, and a man at the plate is not `fielding`."""
    staff = {pitcher.id for team in rules.sides for pitcher in team.pitchers}
    pitches = not batting and player.id in staff
    squads = (team.pitchers if pitches else (*team.lineup, *team.bench) for team in rules.sides)
    peers = [peer for squad in squads for peer in squad]
    jobs = ratings_by_job(rules)
    others = jobs.read - (jobs.pitching if pitches else jobs.batting)
    others -= jobs.fielding if fielding else {"position"}

    def matters(name: str) -> bool:
        if (
            name == "kind"
            or name in others
            or (pitches and name == "position")
            or _is_hidden(rules, "attributes", name)
        ):
            return False
        default = rules.attributes[name].default if name in rules.attributes else None
        return not default or any(peer.written.get(name) != default[1] for peer in peers)

    written = (dict.fromkeys(rules.attributes, "") | dict(player.written)).items()
    return spoken(", ".join(f"{name}: {text}" for name, text in written if text and matters(name)))


class ShownCounter(NamedTuple):
    owner: str  # a team's or a player's name, or nothing for a counter of the game's
    label: str
    value: int | str
    note: str


def counts(game: Game) -> list[ShownCounter]:
    """The counters in play, each under its owner's name."""
    rules, (field, board) = game.rules, state_of(in_the_open(game))
    owners = {
        "offense": rules.sides[board.side].name,
        "defense": rules.sides[1 - board.side].name,
        "batter": field.offense.order[0].name,
        "pitcher": "".join(pitcher.name for pitcher in field.defense.pitchers[:1]),
    }
    keys = ((*key.rpartition("."), n) for key, n in counters_in_play(rules, field).items())
    return [
        ShownCounter(owners.get(owner, ""), spoken(name), counter.shown(value), counter.note)
        for owner, _, name, value in keys
        for counter in [rules.counters[name]]
        if not _is_hidden(rules, "counters", name)
    ]


def _is_hidden(rules: Rules, section: str, name: str) -> bool:
    """An author marks his book-keeping with `print: no`."""
    return rules.wording.printed.get((section, name)) == ()
