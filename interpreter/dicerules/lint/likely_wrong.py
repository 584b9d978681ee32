"""What loads, and would give results that the author did not mean. Every command stops for it.

A game that was stored is not put through this: it replays as it was played.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from dicerules.diagnostics import Diagnostic, RulesError
from dicerules.lint.suspects import is_questioned, may_misplay
from dicerules.lint.unused import unused
from dicerules.loading.allow import judged
from dicerules.loading.files import BUNDLED
from dicerules.loading.loader import load_game
from dicerules.loading.stored import is_labelled
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Team


def require_meant(rules: Rules) -> Rules:
    if errors := likely_wrong(rules):
        raise RulesError(*errors)
    return rules


def likely_wrong(rules: Rules, teams: Sequence[Team] = ()) -> list[Diagnostic]:
    """The `teams` of a league are looked at too, since their players' cards may have plays."""
    files = rules.recipe.files
    with_cards = [team for team in teams if any(player.cards for player in team.players)]
    if is_labelled(files) or not (with_cards or any(not n.startswith(BUNDLED) for n in files)):
        return []
    pairs = zip(with_cards[::2], (*with_cards[1::2], *with_cards[:1]), strict=False)
    games = (rules, *(rules.between(*pair) for pair in pairs))
    found = [one for game in games for one in _misplays(game)]
    if len(files) > 1:
        found += (one for one in unused(rules) if one.likely_wrong)
    return judged(one for one in found if is_questioned(one.at, one.code))


def _misplays(rules: Rules) -> Iterable[Diagnostic]:
    """A play that takes a `--set` is a house rule that was asked for, and no slip."""
    if not may_misplay(rules):
        return ()
    if rules.recipe.settings:
        as_written = load_game(replace(rules.recipe, settings={}), sealed=True, try_overlay=True)
        return _misplays(as_written.rules.between(*rules.sides))
    from dicerules.lint.plays import misplays

    return misplays(rules)
