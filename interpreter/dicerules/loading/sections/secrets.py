"""Works out which choices are made together in secret, and checks that no secret gets out.

Secret choices that follow one another in a turn make an exchange. An open choice joins it, as its
last, if its side has yet to pick. The picks come out at the first thing that all can see, such as
a throw or a move. Until then nothing that one side is asked can depend on the other's picks.

Every path through the rules is followed, with what is secret on it. Conditions are not worked out.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from dicerules.diagnostics import Problems, Span
from dicerules.language import tree
from dicerules.rules.reads import read_by, set_by, tables_of, values_in
from dicerules.rules.ruleset import Choice, Rules
from dicerules.rules.tables import By, Table

_Pair: TypeAlias = tuple[str, str]  # a choice, and the next
_Callee: TypeAlias = tree.Effect | Table | Choice


@dataclass(frozen=True)
class _Path:
    """How things stand on some paths through a turn."""

    last: str = ""  # the latest secret choice
    picked: frozenset[By] = frozenset()  # the sides that have, in its exchange
    is_out: bool = False
    made: frozenset[str] = frozenset()
    secrets: frozenset[tuple[str, By]] = frozenset()  # counters, and whose picks they may tell
    swayed_by: frozenset[By] = frozenset()  # whose picks decide that play comes this way
    out_at: Span | None = field(default=None, compare=False)

    def out(self, at: Span) -> _Path:
        if self.is_out or not self.last:
            return self
        return _Path(self.last, self.picked, True, out_at=at)

    def tellers(self, nodes: Iterable[tree.Node]) -> frozenset[By]:
        """The sides whose picks these read."""
        names = {read.name for read in values_in(nodes)}
        return frozenset(side for name, side in self.secrets if name in names)

    def reading(self, nodes: Iterable[tree.Node]) -> _Path:
        return replace(self, swayed_by=self.swayed_by | self.tellers(nodes))

    def setting(self, names: Iterable[str]) -> _Path:
        told = {(name, side) for name in names for side in self.swayed_by}
        return replace(self, secrets=self.secrets | told)


def with_exchanges(rules: Rules, problems: Problems) -> Rules:
    """Each choice is told which secret ones it `follows`."""
    if not rules.has_secrets:
        return rules
    apart = set[_Pair]()
    # Two choices are made together on every path or on none, or to be asked would tell something.
    while doubtful := (walk := _Walk(rules, apart)).joined & walk.parted.keys():
        apart |= doubtful
    for (at, name), choice in walk.peeks.items():
        other = "batting" if choice.by == "defense" else "fielding"
        message = f'"{choice.name}" reads "{name}", which is still the {other} side\'s secret'
        mend = (
            f'Read it only after "choose {choice.name}". To go by an earlier pick, copy it to '
            "another counter when both sides have chosen."
        )
        problems.error(at, "secret-read", message, mend)
    _check_used(walk, problems)
    choices = {
        name: replace(choice, follows=frozenset(a for a, b in walk.joined if b == name))
        for name, choice in rules.choices.items()
    }
    return replace(rules, choices=choices)


def _check_used(walk: _Walk, problems: Problems) -> None:
    choices = walk.rules.choices
    answered = {(a, b) for a, b in walk.joined if choices[a].by != choices[b].by}
    used = {name for pair in answered for name in pair}
    for _ in choices:
        used |= {name for pair in walk.joined if used & {*pair} for name in pair}
    answers = {b for _, b in (*walk.apart, *answered)} - {a for a, _ in answered}
    for (first, second), at in walk.too_soon.items():
        if second in answers or (first not in used and choices[second].secret):
            message = f'the secret of "{first}" comes out here, before "{second}" is chosen'
            mend = (
                f'Only counters may be set between "choose {first}" and "choose {second}", which '
                "must be asked whatever was picked. Move the rest before them or after them."
            )
            problems.doubt(at, "unused-secret", message, mend)
            used |= {first, second}
    for choice in choices.values():
        if choice.name in walk.reached - used:
            message = f'"{choice.name}" is secret, but the other side has no choice to make with it'
            other = "offense" if choice.by == "defense" else "defense"
            mend = (
                f'Let its options only set counters, and follow "choose {choice.name}" at once, in '
                f'the same turn, with a choice that has "by: {other}". Or delete "secret: yes".'
            )
            problems.doubt(choice.at, "unused-secret", message, mend)


class _Walk:
    """The choices of a pair in `apart` are never made together."""

    def __init__(self, rules: Rules, apart: set[_Pair]) -> None:
        self.rules, self.apart = rules, apart
        self.reached = set[str]()  # of the secret choices
        self.joined = set[_Pair]()
        self.parted: dict[_Pair, Span] = {}  # with where the first came out
        self.too_soon: dict[_Pair, Span] = {}  # those in which the second's side had not picked
        self.peeks: dict[tuple[Span, str], Choice] = {}
        # Calls can go round, so each is followed again when one that it makes ends in more ways.
        self._ends: dict[tuple[_Callee, _Path], list[_Path]] = {}
        self._callers = defaultdict[tuple[_Callee, _Path], dict[tuple[_Callee, _Path], None]](dict)
        game = rules.game
        roots = (rules.turn, game.before_half, game.before_batter, game.after_batter)
        self._waiting: dict[tuple[_Callee, _Path], None]
        self._waiting = {(root, _Path()): None for root in (*roots, game.after_half)}
        while self._waiting:
            self._now, _ = self._waiting.popitem()
            known = self._ends.setdefault(self._now, [])
            if (ends := _merged([*known, *self._follow(*self._now)])) != known:
                self._ends[self._now] = ends
                self._waiting |= self._callers[self._now]

    def _call(self, callee: _Callee, path: _Path) -> list[_Path]:
        self._callers[callee, path][self._now] = None
        if (callee, path) not in self._ends:
            self._waiting[callee, path] = None
        return self._ends.setdefault((callee, path), [])

    def _follow(self, callee: _Callee, path: _Path) -> Iterable[_Path]:
        if isinstance(callee, tree.Effect):
            return self._effect(callee, path)
        if isinstance(callee, Table):
            path = path.reading(callee.selectors())
            return [end for cell in callee.effects() for end in self._effect(cell, path)] or [path]
        return [end for one in callee.options.values() for end in self._effect(one.effect, path)]

    def _effect(self, effect: tree.Effect | None, path: _Path) -> list[_Path]:
        paths = [path]
        for statement in effect.statements if effect else ():
            paths = _merged(
                replace(end, swayed_by=end.swayed_by & one.swayed_by)
                for one in paths
                for end in self._statement(statement, one)
            )
        return paths

    def _statement(self, node: tree.Statement, path: _Path) -> Iterable[_Path]:
        rules = self.rules
        match node:
            case tree.Assign():
                parts = filter(None, (node.value, node.counter.owner))
                return [path.reading(parts).setting([node.counter.name])]
            case tree.Give():
                return [path]
            case tree.Branch():
                path = path.reading([node.condition])
                return [*self._effect(node.then, path), *self._effect(node.otherwise, path)]
            case tree.OutcomeCall():
                outcome = rules.outcomes.get(node.name)
                return self._call(outcome.effect, path) if outcome else [path]
            case tree.Roll():
                return self._roll(node, path)
            case tree.Choose() if node.name in rules.choices:
                return self._choose(rules.choices[node.name], node.at, path)
        return [path.out(node.at)]

    def _roll(self, node: tree.Roll, path: _Path) -> Iterator[_Path]:
        path = path.reading([node.table])
        if node.into:
            path = path.reading(read_by(node, self.rules)).setting([node.into.name])
        if not (tables := tables_of(node, self.rules)):
            yield path.out(node.at)
        for table in tables:
            yield from self._call(table, path.out(node.at) if table.parts else path)

    def _choose(self, choice: Choice, at: Span, path: _Path) -> Iterator[_Path]:
        if choice.when:
            yield path
        pair, is_first = (path.last, choice.name), choice.by not in path.picked
        if (
            path.swayed_by - {choice.by}
            or pair in self.apart
            or choice.name in path.made
            or choice.called
            or not (choice.secret or is_first)
        ):
            path = path.out(at)
        if path.out_at:
            self.parted.setdefault(pair, path.out_at)
            if is_first and (path.out_at != at or pair not in self.apart):
                self.too_soon.setdefault(pair, path.out_at)
        elif path.last:
            self.joined.add(pair)
            for read in (read for root in choice.asking() for read in read_by(root, self.rules)):
                if path.tellers([read]) - {choice.by}:
                    self.peeks[read.at, read.name] = choice
        if not choice.secret:
            yield from self._call(choice, path.out(at))
            return
        self.reached.add(choice.name)
        path = _Path() if path.is_out else path
        own = frozenset([choice.by])
        path = _Path(
            choice.name, path.picked | own, False, path.made | {choice.name}, path.secrets, own
        )
        yield from self._call(choice, path.setting(set_by(choice.default, self.rules)))


def _merged(paths: Iterable[_Path]) -> list[_Path]:
    """Paths at the same point of an exchange are one, with the secrets of all."""
    found: dict[object, _Path] = {}
    for path in paths:
        key = (path.last, path.picked, path.is_out)
        known = found.setdefault(key, path)
        found[key] = replace(
            known,
            made=known.made | path.made,
            secrets=known.secrets | path.secrets,
            swayed_by=known.swayed_by | path.swayed_by,
        )
    return list(found.values())
