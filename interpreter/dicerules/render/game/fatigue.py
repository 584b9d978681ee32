"""Notices when a pitcher wears down, in whatever way the rule file has him do it.

No rule is run here. The file is only searched for two signs: a count of his that the rules compare
with a limit, and dice that depend on such a count. The game's events then show when either acts.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeGuard

from dicerules.engine.events import Counted, Played, Rolled
from dicerules.language import tree
from dicerules.language.dice import Pool
from dicerules.language.operators import COMPARISONS
from dicerules.language.tree import Per, Role
from dicerules.render.game.sums import sum_text, terms_of
from dicerules.rules.ruleset import Rules
from dicerules.rules.teams import Player
from dicerules.text import spoken

_BATTERS_FACED, _OUTS = "pitching.batters_faced", "pitching.outs"


class _Limit(NamedTuple):
    """A comparison such as `pitcher.worked >= pitcher.stamina`."""

    operator: str
    count_first: bool
    bound: tree.Constant | tree.OptionValue | tree.AttributeValue

    def side(self, count: int, bound: int) -> bool:
        operands = (count, bound) if self.count_first else (bound, count)
        return COMPARISONS[self.operator](*operands)


class FatigueWatch:
    """Is shown a game's events in order, and has remarks to make when a turn ends."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.pitchers = {pitcher for team in rules.sides for pitcher in team.pitchers}
        in_choices = {root for choice in rules.choices.values() for root in choice.roots()}
        roots = [root for root in rules.roots() if root not in in_choices] if self.pitchers else []
        nodes = [node for root in roots for node in tree.walk(root)]
        self.limits = _limits(nodes)
        # For each table whose dice change as he works, the batter's ratings that also change them.
        self.matchups: dict[str, list[str]] = {}
        feeds, in_dice = _feeds(roots), set[str]()
        scratch = {
            name: fed for name, fed in feeds.items() if rules.counters[name].per is not Per.PLAYER
        }
        for table in rules.tables.values():
            dice = [part.dice for part in table.parts]
            if counts := {node.name for node in _read_by(dice, feeds) if _is_count(node)}:
                read = _read_by(dice, scratch)
                self.matchups[table.name] = [n.name for n in read if _is_rating(n, Role.BATTER)]
                in_dice |= counts
        # A count is worth a remark of its own only if no change of dice will tell of it, and the
        # author has not marked it as book-keeping.
        counts = {node.name for node in nodes if _is_count(node)} - in_dice
        self.notable = {n for n in counts if rules.wording.printed.get(("counters", n)) != ()}
        self.counts: dict[tuple[Player, str], int] = {}
        self.dice: defaultdict[tuple[Player, str], dict[object, Sequence[Pool]]] = defaultdict(dict)
        self.turn: list[Counted | Rolled] = []

    def see(self, event: Counted | Rolled) -> None:
        self.turn.append(event)

    def remarks(self, play: Played) -> list[str]:
        said: list[str] = []
        for event in self.turn:
            if isinstance(event, Rolled):
                said += self.thrown(event, play)
            elif event.owner and event.owner in self.pitchers:
                start = self.rules.counters[event.counter].start
                said += self.counted(event.owner, event.counter, event.value, start)
        if pitcher := play.pitcher:
            for tally, more in ((_BATTERS_FACED, bool(play.result)), (_OUTS, play.outs_made)):
                if tally in self.limits:
                    count = self.counts.get((pitcher, tally), 0) + more
                    said += self.counted(pitcher, tally, count, 0)
        self.turn = []
        return [*dict.fromkeys(said)]

    def counted(self, pitcher: Player, name: str, count: int, start: int) -> Iterator[str]:
        """A count that goes back to where it started is only being cleared."""
        before, self.counts[pitcher, name] = self.counts.get((pitcher, name), start), count
        words = spoken(name.rpartition(".")[2])
        now = self.rules.counters[name].shown(count) if name in self.rules.counters else count
        news = f'{pitcher.name}\'s "{words}" is now {now}.'
        if name in self.notable and name not in self.limits and count not in (before, start):
            yield news
        for limit in self.limits.get(name, ()):
            bound = self.bound(limit, pitcher)
            if not isinstance(bound, int):
                continue
            if limit.side(start, bound) == limit.side(before, bound) != limit.side(count, bound):
                if isinstance(limit.bound, tree.AttributeValue):
                    how = "reached" if count == bound else "passed"
                    yield f"{pitcher.name} has {how} his {spoken(limit.bound.name)} of {bound}."
                elif name in self.notable:
                    yield news

    def bound(self, limit: _Limit, pitcher: Player) -> object:
        if isinstance(limit.bound, tree.Constant):
            return limit.bound.value
        if isinstance(limit.bound, tree.OptionValue):
            return self.rules.options[limit.bound.name].value
        return pitcher.attributes.get(limit.bound.name)

    def thrown(self, throw: Rolled, play: Played) -> Iterator[str]:
        """His dice are set beside those that he had against the last batter of the same sort."""
        if play.pitcher is None or throw.table not in self.matchups:
            return
        matchup = tuple(map(play.batter.attributes.get, self.matchups[throw.table]))
        seen = self.dice[play.pitcher, throw.table]
        if change := _change(seen.get(matchup, throw.pools), throw.pools):
            seen.clear()  # or the one change would be told again for each sort of batter
            yield f"{play.pitcher.name}'s {change}."
        seen[matchup] = throw.pools


def _change(before: Sequence[Pool], after: Sequence[Pool]) -> str:
    old, new = (Counter(t for pool in pools for t in terms_of(pool)) for pools in (before, after))
    lost, gained = [*(old - new).elements()], [*(new - old).elements()]
    if not (lost or gained):
        return ""
    if all(isinstance(term.pool, int) for term in (*lost, *gained)):
        was, now = (sum_text([*terms.elements()]) for terms in (old, new))
        return f"throw has changed from {was} to {now}"
    was, now = (sum_text(terms) if terms else "none" for terms in (lost, gained))
    return f"die has changed from {was} to {now}"


def _is_count(node: tree.Node) -> TypeGuard[tree.CounterValue | tree.PlayerFact]:
    owner = node.owner if isinstance(node, tree.CounterValue | tree.PlayerFact) else None
    return owner is not None and owner.role is Role.PITCHER


def _is_rating(node: tree.Node, whose: Role) -> TypeGuard[tree.AttributeValue]:
    return isinstance(node, tree.AttributeValue) and node.owner.role is whose


def _limits(nodes: Iterable[tree.Node]) -> dict[str, list[_Limit]]:
    found: dict[str, list[_Limit]] = {}
    for node in nodes:
        if isinstance(node, tree.Operation) and node.operator in COMPARISONS:
            for count, bound in (node.operands, node.operands[::-1]):
                if _is_count(count) and (
                    isinstance(bound, tree.Constant | tree.OptionValue)
                    or _is_rating(bound, Role.PITCHER)
                ):
                    limit = _Limit(node.operator, count is node.operands[0], bound)
                    found.setdefault(count.name, []).append(limit)
    return found


def _feeds(roots: Iterable[tree.Node]) -> dict[str, list[tree.Node]]:
    """For each counter, the values that it is given and the conditions that they stand under."""
    found: defaultdict[str, list[tree.Node]] = defaultdict(list)
    for node in (node for root in roots for node in tree.walk(root)):
        if isinstance(node, tree.Assign):
            found[node.counter.name].append(node.value)
        elif isinstance(node, tree.Branch):
            for inner in tree.walk(node):
                if isinstance(inner, tree.Assign):
                    found[inner.counter.name].append(node.condition)
    return found


def _read_by(
    roots: Iterable[tree.Node], feeds: Mapping[str, Sequence[tree.Node]]
) -> Iterator[tree.Node]:
    """All that these read, directly or through the counters in `feeds`."""
    waiting, followed = [*roots], set[str]()
    while waiting:
        for node in tree.walk(waiting.pop()):
            yield node
            if isinstance(node, tree.CounterValue) and node.name not in followed:
                followed.add(node.name)
                waiting += feeds.get(node.name, ())
