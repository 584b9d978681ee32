"""Which option, or which call, a person means by what they type."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from dicerules.diagnostics import UsageError, listing
from dicerules.engine.questions import Decision
from dicerules.play.game import Game
from dicerules.render.game.questions import calls, options
from dicerules.text import spoken, squeeze


class TypedCall(NamedTuple):
    moment: Game
    option: str | None  # None asks to see all that its choice allows


def spellings(game: Game) -> dict[str, list[str]]:
    """Each way to type an option: its number, its name, its label, or any of its player's names.

    A spelling that fits several options is ambiguous, unless it is a better kind for one of them.
    """
    decision = game.question
    assert isinstance(decision, Decision)
    kinds: list[dict[str, list[str]]] = [{}, {}, {}, {}, {}]
    for number, (name, label, player, _) in enumerate(options(game), 1):
        whole = player.name if player else ""
        ways = (whole.split(), [whole], [label], [name], [str(number)])
        for kind, spelt in zip(kinds, ways, strict=True):
            for spelling in set(map(squeeze, spelt)) - {""}:
                kind.setdefault(spelling, []).append(name)
    for option in {offer.option for offer in decision.offers.values()}:
        for spelling in (decision.choice.options[option].label, option):
            kinds[2][squeeze(spelling)] = [option]  # which leaves the pick of a player to the file
    return {spelling: names for kind in kinds for spelling, names in kind.items()}


def option_typed(game: Game, typed: str) -> str:
    names = spellings(game).get(squeeze(typed), [])
    if len(names) == 1:
        return names[0]
    assert isinstance(game.question, Decision)
    offers = (one for name, one in game.question.offers.items() if name in names or not names)
    words = dict.fromkeys(one.player.name if one.player else spoken(one.option) for one in offers)
    known = listing((f'"{word}"' for word in words), "or")
    cause = "could mean more than one option" if names else "is not allowed now"
    raise UsageError(f'"{typed}" {cause}. Type {known}, or its number.')


def calls_named(moments: Sequence[Game], typed: str) -> list[TypedCall]:
    """Those that have this for their name, their label or their choice's name."""
    found, spelt = [], squeeze(typed)
    for moment in moments:
        assert isinstance(moment.question, Decision)
        offered = calls(moment)
        named = [one for one in offered if spelt in (squeeze(one.name), squeeze(one.label))]
        if not named and spelt == squeeze(moment.question.choice.name):
            named = offered
        if named:
            is_plain = len(named) == 1 and not named[0].players
            found.append(TypedCall(moment, named[0].name if is_plain else None))
    return found


def call_typed(moments: Sequence[Game], typed: str) -> TypedCall | None:
    """A call by its name, or else by a word of its label, or by the player whom it picks.
    A number is never a call, since it may be the face of a die."""
    if not any(map(str.isalpha, typed)):
        return None
    found = calls_named(moments, typed) or _calls_hinted_at(moments, squeeze(typed))
    if len(found) > 1:
        labels = (f'"{one.label.lower()}"' for call in found for one in calls(call.moment))
        known = listing(dict.fromkeys(labels), "or")
        raise UsageError(f'"{typed}" could mean more than one call. Type {known}.')
    return found[0] if found else None


def _calls_hinted_at(moments: Sequence[Game], spelt: str) -> list[TypedCall]:
    found = []
    for moment in moments:
        fitting: list[str | None] = []
        for call in calls(moment):
            if spelt in map(squeeze, call.label.split()):
                fitting.append(None if call.players else call.name)
            for name, _, player, _ in call.players:
                assert player
                if spelt in map(squeeze, (name, player.name, *player.name.split())):
                    fitting.append(name)
        if fitting:
            found.append(TypedCall(moment, fitting[0] if len(fitting) == 1 else None))
    return found
