"""Runs the examples in a rule file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from dicerules.baseball.state import Phase
from dicerules.diagnostics import Diagnostic, RulesError, UsageError, listing
from dicerules.engine.events import OUT, Called, Chose, Event, HalfEnded, Played
from dicerules.engine.state import State, tick
from dicerules.engine.stepper import stepper_for
from dicerules.language.tree import BASES
from dicerules.play.game import Game, history, start, state_of
from dicerules.play.scripts import follow, words_in
from dicerules.play.situations import counter_key, find, state_at
from dicerules.rules.kinds import HITS, RUNNING_PLAYS, STEALS, Kind
from dicerules.rules.ruleset import Rules
from dicerules.rules.situation import HALVES, Example
from dicerules.rules.teams import Player


def run_example(rules: Rules, example: Example) -> Iterator[Diagnostic]:
    title = f'example "{example.name}"'
    try:
        script = [word for text, at in example.rolls for word in words_in(text, at)]
        game, unused = follow(start(rules.with_settings(example.settings), example.given), script)
        if unused:
            mend = "The game is over." if game.finished else "The last throw needs more faces."
            yield Diagnostic(unused[0].at, "bad-roll", f"{title} has rolls left over", mend)
            return
        ending = _Ending(game, example)
        for at, name, wanted in example.expect:
            if (found := ending.differs(name, wanted)) is not None:
                message = f"{title} expects {name} to be {_shown(wanted)}, but it is {found}"
                yield Diagnostic(at, "example-failed", message, ending.advice())
    except UsageError as error:
        message = f"{title} cannot be set up: {error.cause[0].lower()}{error.cause[1:]}"
        yield Diagnostic(example.given_at, "bad-example", message, error.mend)
    except RulesError as error:
        for found_in_play in error.diagnostics:
            yield replace(found_in_play, related=((example.at, "in this example"),))


class _Ending:
    """How an example ends. If its last roll ends a half-inning, that is the half that is meant,
    unless the example asks about the inning or the half."""

    def __init__(self, game: Game, example: Example) -> None:
        self.game = game
        self.state = state_of(game)
        crossed = any(isinstance(event, HalfEnded) for event in game.new_events)
        self.half_over = crossed or self.state.field.phase >= Phase.AFTER_LAST_BATTER
        if crossed and not {"inning", "half"} & {wanted.name for wanted in example.expect}:
            self.state = self._end_of_half(example)
        self.plays = [event for event in game.events if isinstance(event, Played)]

    def _end_of_half(self, example: Example) -> State:
        rules, before = self.game.rules, self.game.previous
        state = state_of(before) if before else state_at(rules, example.given)
        stepper = stepper_for(state.field.match)
        answer = self.game.answer
        while state.field.phase != Phase.OVER:
            (state, _), answer = tick(stepper, state, answer), None
        return state

    def differs(self, name: str, wanted: Any) -> str | None:
        """What is there instead, if it is not what is wanted."""
        field = self.state.field
        people: dict[str, Player | None] = dict(zip(BASES, field.bases, strict=True))
        people |= {"batter": field.batter, "pitcher": field.pitcher}
        if name in people:
            return self._other_person(name, wanted, people[name])
        if name == "bases" and isinstance(wanted, Mapping):
            on = {base: runner for base in BASES if (runner := people[base])}
            same = set(on) == set(wanted) and not any(
                self._other_person(b, wanted[b], on[b]) for b in on
            )
            return None if same else _shown({base: runner.name for base, runner in on.items()})
        if name == "outcome":
            turn = self._last_turn()
            called = [event.option for event in turn if isinstance(event, Chose)]
            called += [event.outcome for event in turn if isinstance(event, Called)]
            return None if wanted in called else listing(called) or "nothing"
        if name == "scored_as" and wanted in RUNNING_PLAYS:
            moves = next((play.moves for play in reversed(self.plays) if play.moves), ())
            causes = [
                Kind.CAUGHT_STEALING if move.end == OUT and move.cause in STEALS else cause
                for move in moves
                for cause in move.causes
                if cause
            ]
            return None if wanted in causes else listing(causes) or str(self._figure(name))
        found = self._figure(name)
        return None if found == wanted else _shown(found)

    def _other_person(self, role: str, wanted: str, player: Player | None) -> str | None:
        team = self.state.field.match.teams[self.state.board.side ^ (role == "pitcher")]
        listed = team.pitchers if role == "pitcher" else (*team.lineup, *team.bench)
        if player and (player.answers_to(wanted) or player is find(wanted, listed, "player")):
            return None
        return player.name if player else "nobody"

    def _last_turn(self) -> list[Event]:
        """The events from the turn that the last roll was part of."""
        events = list(self.game.new_events)
        for moment in reversed([*history(self.game)][:-1]):
            for event in reversed(moment.new_events):
                if isinstance(event, Played) and moment.previous:
                    return events
                events.insert(0, event)
        return events

    def _figure(self, name: str) -> object:
        game, (field, board) = self.game, self.state
        results = [play.result for play in self.plays if play.result]
        figures = {
            "outs": field.outs,
            "bases": [base for base, runner in zip(BASES, field.bases, strict=True) if runner],
            "inning": board.inning,
            "half": HALVES[board.side],
            "score": game.score,
            "runs": sum(play.runs for play in self.plays),
            "rbi": sum(play.rbi for play in self.plays),
            "hits": sum(result in HITS for result in results),
            "scored_as": results[-1] if results else "nothing",
            "half_over": self.half_over,
            "finished": game.finished,
            "winner": game.winner or ("tie" if game.finished else "nobody yet"),
        }
        if name in figures:
            return figures[name]
        key, owner = counter_key(game.rules, field, name)
        number, counter = field.counter(key, owner), game.rules.counters.get(key)
        return counter.shown(number) if counter else number

    def advice(self) -> str:
        question, moved = self.state.question, self.game.previous is not None
        unfinished = not any(isinstance(event, Played) for event in self.game.new_events)
        if question and moved and unfinished:
            return f'The rolls ran out in the middle of a turn, at "{question.label}".'
        return "Mend the rule, or the example."


def _shown(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case Mapping():
            return listing(f"{who} on {base}" for base, who in value.items()) or "empty"
        case list():
            return listing(value) or "empty"
        case (away, home):
            return f"away {away}, home {home}"
    return str(value)
