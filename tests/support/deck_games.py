"""Small generated games with a deck, and their odds by trying every card at every draw.

Nothing here uses dicerules. A deck is the set of its physical cards that are left.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import yaml

FORMS = ("words", "numbers", "two_cards", "with_a_die", "fields", "defense", "duel", "rating")
SHUFFLES = ("never", "before_half", "after_half", "before_batter", "on_a_joker")
HALVES, OUTS, CAP = 4, 2, 2
RESULTS = ("out", "single", "home_run", "joker")


class DeckGame:
    """Each card is a number from 0 to 3. What is drawn for a batter is added up, and picks one of
    `results`. A joker is an out, after which the deck may be shuffled."""

    def __init__(self, seed):
        random = Random(seed)
        self.form, self.shuffle = FORMS[seed % len(FORMS)], SHUFFLES[seed % len(SHUFFLES)]
        self.per_team = random.random() < 0.5
        self.cards = [0, 3, *(random.randrange(4) for _ in range(random.randint(1, 3)))]
        self.results = [random.choice(RESULTS) for _ in range(7)]
        if self.form != "numbers":  # in which some cards share a row
            self.results[:4] = random.sample(RESULTS, 4)
        self.full = frozenset(range(len(self.cards)))
        self.scores = cache(self._scores)

    @property
    def text(self):
        deck = {"cards": dict(Counter(self.cards)), "per": "team" if self.per_team else "game"}
        totals = {*self.cards} if self.form in ("numbers", "defense") else range(7)
        rows = {", ".join(str(n) for n in totals if self.results[n] == r): r for r in RESULTS}
        rows.pop("", None)
        table = {"dice": "pack", "rows": rows}
        shape = {"innings": HALVES // 2, "outs": OUTS, "max_runs": CAP, "walk_off": "no"}
        game = {"decks": {"pack": deck}, "tables": {"at_bat": table}, "game": shape}
        shape["ends"] = "inning >= innings"
        if self.shuffle not in ("never", "on_a_joker"):
            shape[self.shuffle] = "shuffle pack"
        match self.form:
            case "words":
                deck["cards"] = [self.results[card] for card in self.cards]
                del table["rows"]
            case "two_cards":
                table["dice"] = {"one": "pack", "other": "pack"}
                table["keys"] = ["one + other"]
            case "with_a_die":
                table |= {"dice": {"total": "pack + d2"}, "keys": ["total + 0"]}
            case "fields":
                listed = enumerate(self.cards)
                deck["cards"] = [{"low": n % 2, "high": n // 2, "note": f"n{i}"} for i, n in listed]
                game["turn"] = "draw pack; look up at_bat"
                table["keys"] = ["pack.low + 2 * pack.high"]
                del table["dice"]
            case "defense":
                table["by"] = "defense"
            case "duel":
                game |= {"counters": {"swing": "turn"}, "turn": "swing = draw pack; roll at_bat"}
                table |= {"dice": "pack + swing", "by": "defense"}
            case "rating":
                game["attributes"] = {"bat": {"type": "dice", "default": "pack + 1"}}
                table["dice"] = "batter.bat"
        game["outcomes"] = {
            "out": "batter out",
            "single": "batter to first; runners advance 1",
            "home_run": "runners score; batter scores",
            "joker": "batter out" + "; shuffle pack" * (self.shuffle == "on_a_joker"),
        }
        return yaml.safe_dump(game, sort_keys=False)

    def drawn_from(self, half):
        """The decks that a batter's cards come from: 0 for away's or the only one, 1 for home's."""
        batting = half % 2
        sides = {
            "two_cards": [batting] * 2,
            "defense": [1 - batting],
            "duel": [batting, 1 - batting],
        }
        return [side * self.per_team for side in sides.get(self.form, [batting])]

    def shuffled(self, decks, half, when):
        used = self.drawn_from(half) if when == self.shuffle else ()
        return tuple(self.full if side in used else deck for side, deck in enumerate(decks))

    def draws(self, decks, sides):
        """Each chance, total, and what is then left."""
        if not sides:
            extras = {"with_a_die": [1, 2], "rating": [1]}.get(self.form, [0])
            yield from ((Fraction(1, len(extras)), extra, decks) for extra in extras)
            return
        side, *later = sides
        for card in decks[side]:
            left = [*decks]
            left[side] = decks[side] - {card} or self.full
            for chance, total, after in self.draws(tuple(left), later):
                yield chance / len(decks[side]), total + self.cards[card], after

    def final_scores(self):
        return self.scores(0, 0, 0, 0, (self.full, self.full))

    def _scores(self, half, outs, runners, runs, decks):
        """The chance of each pair of runs that are still to be posted, for away and home."""
        if half == HALVES:
            return {(0, 0): Fraction(1)}
        found = Counter()
        if outs == OUTS or runs >= CAP:
            decks = self.shuffled(self.shuffled(decks, half, "after_half"), half + 1, "before_half")
            for pair, chance in self.scores(half + 1, 0, 0, 0, decks).items():
                pair = [*pair]
                pair[half % 2] += min(runs, CAP)
                found[*pair] += chance
            return found
        decks = self.shuffled(decks, half, "before_batter")
        for chance, total, left in self.draws(decks, self.drawn_from(half)):
            match self.results[total]:
                case "out":
                    after = outs + 1, runners, runs, left
                case "joker":
                    after = outs + 1, runners, runs, self.shuffled(left, half, "on_a_joker")
                case "single":
                    after = outs, min(runners + 1, 3), runs + (runners == 3), left
                case "home_run":
                    after = outs, 0, runs + runners + 1, left
            for pair, rest in self.scores(half, *after).items():
                found[pair] += chance * rest
        return found
