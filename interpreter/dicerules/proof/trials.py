"""Seeded games, for what could not be proved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from dicerules import limits
from dicerules.codes import ENDLESS_PLAY
from dicerules.diagnostics import Diagnostic
from dicerules.engine.questions import Answer, Decision
from dicerules.play.game import Game, PlayError, played, start
from dicerules.play.seeds import draw, seeded
from dicerules.proof.witnesses import Slip, reproduced, run_command, slip, with_directions
from dicerules.rules.ruleset import Rules

_GAMES = 100
_STEPS = 10_000  # after which no game is begun, and a wayward manager's is broken off


def try_games(rules: Rules, most: int = _GAMES) -> tuple[int, dict[Slip, Diagnostic]]:
    """How many games were played, and how they failed. Every other one has a wayward manager."""
    errors: dict[Slip, Diagnostic] = {}
    games = steps = 0
    while games < most and steps < _STEPS:
        answers: list[Answer] = []
        try:
            _play(rules, games, answers)
        except PlayError as error:
            if slip(error.diagnostics[0]) in errors:
                found = None
            elif games % 2 and rules.choices:
                found = reproduced(rules, answers)
            else:
                found = with_directions(error, f"{run_command(rules)} --seed {games}")
            if found:
                errors.setdefault(slip(found), found)
            if error.diagnostics[0].code in ENDLESS_PLAY:  # these are slow
                steps += _STEPS
        games, steps = games + 1, steps + len(answers)
    return games, errors


def past_a_limit(rules: Rules) -> Iterator[Diagnostic]:
    """Plays one game that is proved sound, since a proof knows nothing of the limits on play."""
    for found in try_games(rules, 1)[1].values():
        if found.code in ENDLESS_PLAY:
            message = f"a game takes more than the limit of {limits.ROLLS_IN_A_GAME:,} throws"
            mend = "Make outs likelier, or the game shorter."
            found = replace(found, code="limit", message=message, mend=mend)
        yield found


def _play(rules: Rules, seed: int, answers: list[Answer]) -> None:
    random, wayward = seeded(seed), seed % 2 and rules.choices

    def answer(game: Game) -> Answer:
        assert game.question
        if wayward and isinstance(game.question, Decision):
            options = (None, *game.question.options)
            answers.append(options[int(random.random() * len(options))])
        else:
            answers.append(draw(game.question, random))
        return answers[-1]

    for _ in played(start(rules), answer):
        if wayward and len(answers) == _STEPS:
            return
