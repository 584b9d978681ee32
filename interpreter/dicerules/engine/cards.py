"""Players' ratings, and the rule file's dice, as the numbers that `Teams` holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

from dicerules.baseball.teams import MISSING, DiceStep, Handedness, PlayerCard, Teams
from dicerules.compiler.records import fill
from dicerules.language.decks import Deck
from dicerules.language.dice import Combined, Die, Pool
from dicerules.language.tree import Value
from dicerules.numbered import Numbered
from dicerules.program.layout import Layout
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player
from dicerules.text import fold

_STEPS = {"+": DiceStep.ADD, "-": DiceStep.SUBTRACT, "*": DiceStep.MULTIPLY, "/": DiceStep.DIVIDE}
_STEPS |= {"mod": DiceStep.MOD, "min": DiceStep.MIN, "max": DiceStep.MAX}
_HANDS = {"l": Handedness.LEFT, "r": Handedness.RIGHT, "s": Handedness.BOTH, "b": Handedness.BOTH}


class Cards:
    """For any number of players, who are numbered from 1 as they are given."""

    def __init__(self, rules: Rules, layout: Layout, players: Sequence[Player]) -> None:
        self._layout, self._players = layout, players
        self._word_lists = Numbered(frozenset[str]())
        self.pools = Numbered[Pool](0)  # the dice that are ratings
        self._types = {name: rules.attributes[name].type for name in layout.columns}
        self.ratings = [[0] * layout.sizes["ratings"], *map(self._ratings_of, players)]
        self._formulas = [list(self._postfix(pool)) for pool in self.pools]

    @property
    def sizes(self) -> dict[str, int]:
        """All that a game's records need but the number of players."""
        return self._layout.sizes | {
            "word_lists": len(self._word_lists) + 1,
            "words": sum(map(len, self._word_lists)),
            "dice": len(self._layout.dice) + 2,
            "faces": sum(len(die.faces) for die in self._layout.dice),
            "cards": sum(deck.size for deck in self._layout.piles),
            "formulas": len(self._formulas) + 1,
            "steps": sum(map(len, self._formulas)),
        }

    def write(self, card: PlayerCard, number: int) -> None:
        fill(card.ratings, self.ratings[number])
        held = self._players[number - 1].attributes if number else {}
        card.bats = _HANDS.get(str(held.get("bats", ""))[:1], Handedness.UNKNOWN)
        card.throws = _HANDS.get(str(held.get("throws", ""))[:1], Handedness.UNKNOWN)

    def write_lists(self, teams: Teams) -> None:
        """The words and the dice that ratings stand for."""
        number, dice = self._layout.words.number, self._layout.dice
        faces = ([f if isinstance(f, int) else number(f) for f in die.faces] for die in dice)
        teams.words.set_to([[*map(number, sorted(words))] for words in self._word_lists])
        teams.faces.set_to([[], *faces])
        teams.weights.set_to([[], *([*accumulate(die.weights)] for die in dice)])
        teams.decks.set_to([[], *map(_kinds_of_cards, dice)])
        for deck, piles in self._layout.piles.items():
            fill(teams.piles[dice[deck]], piles)
        teams.operations.set_to([[step for step, _ in steps] for steps in self._formulas])
        teams.operands.set_to([[operand for _, operand in steps] for steps in self._formulas])

    def _ratings_of(self, player: Player) -> list[int]:
        held, name = player.attributes, self._layout.words.number(fold(player.name))
        types = self._types.items()
        return [name, *[self._rating(t, held[n]) if n in held else MISSING for n, t in types]]

    def _rating(self, kind: str, value: Value) -> int:
        if isinstance(value, int) and kind != "dice":
            return int(value)
        if isinstance(value, str):
            return self._layout.words.number(value)
        if isinstance(value, frozenset):
            return self._word_lists.number(value)
        return self.pools.number(value)

    def _postfix(self, pool: Pool) -> Iterator[tuple[DiceStep, int]]:
        if isinstance(pool, Combined):
            yield from (*self._postfix(pool.left), *self._postfix(pool.right))
            yield _STEPS[pool.operator], 0
        elif not isinstance(pool, Die):
            yield DiceStep.NUMBER, pool
        elif pool in self._layout.dice:
            yield DiceStep.CARD if isinstance(pool, Deck) else DiceStep.DIE, self._layout.dice[pool]
        else:
            yield DiceStep.PLAIN_DIE, len(pool.faces)


def _kinds_of_cards(die: Die) -> list[int]:
    if not isinstance(die, Deck):
        return []
    return [kind for kind, copies in enumerate(die.weights) for _ in range(copies)]
