"""A whole game as a program. Pairings of teams share one."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from dicerules.baseball.plays import plays_of
from dicerules.language import tree
from dicerules.language.facts import OF_PLAYERS
from dicerules.language.tree import Role
from dicerules.program import builtin as the
from dicerules.program import ops
from dicerules.program.builtin import do
from dicerules.program.layout import Layout
from dicerules.program.ops import Block, Expression, Op
from dicerules.program.statements import Statements
from dicerules.program.values import Values
from dicerules.rules.kinds import HITS, NO_AT_BAT, Kind
from dicerules.rules.ruleset import Rules


@dataclass(frozen=True, eq=False)
class Program:
    layout: Layout
    phases: tuple[Block, ...]  # what runs in each phase of a half-inning
    tallying: Block  # runs when a turn has been judged
    blocks: tuple[Block, ...]  # all that can run
    ending: ops.Ending
    outs: int | None
    outcomes: tuple[str, ...]
    follows_fielders: bool

    @cached_property
    def ops(self) -> list[Op]:
        return [op for block in self.blocks for op in ops.walk(block.ops)]

    @cached_property
    def callers(self) -> Mapping[Block, list[Block]]:
        found: dict[Block, list[Block]] = {block: [] for block in self.blocks}
        for block in self.blocks:
            for op in ops.walk(block.ops):
                if isinstance(op, ops.Call):
                    found[op.block].append(block)
        return found

    @cached_property
    def fielders_pitch(self) -> bool:
        """Whether a man of the batting order may be sent to the mound, and has to be followed."""
        verbs = {op.verb for op in self.ops if isinstance(op, ops.Act)}
        return self.follows_fielders and "relieve" in verbs

    @cached_property
    def expressions(self) -> list[Expression]:
        """Each that an operation works out, without those inside it."""
        return list(dict.fromkeys(one for op in self.ops for one in ops.expressions(op)))

    @cached_property
    def board_reads(self) -> tuple[Expression, ...]:
        """The largest expressions that read the scoreboard and nothing else."""
        found = (part for one in self.expressions for part in ops.largest(one, _reads_the_board))
        return tuple(dict.fromkeys(found))


def program_of(rules: Rules) -> Program:
    """Of the teams, only this counts: which tables are somebody's card."""
    game = (rules.turn, rules.game, *map(id, (rules.tables, rules.outcomes, rules.choices)))
    cards = _cards(rules, _rolled_attributes(_Same(game, rules))).items()
    options = tuple(option.value for option in rules.options.values())
    return _lowered(_Same((game, options), rules), *cards)


@dataclass(frozen=True)
class _Same:
    """Rule sets with equal keys give the same answer, so any one of them serves."""

    key: Hashable
    rules: Rules = field(compare=False)


@lru_cache(maxsize=64)
def _rolled_attributes(game: _Same) -> tuple[str, ...]:
    rolls = (node.table for node in game.rules.nodes() if isinstance(node, tree.Roll))
    return tuple(dict.fromkeys(one.name for one in rolls if isinstance(one, tree.AttributeValue)))


def _cards(rules: Rules, rolled: tuple[str, ...]) -> Mapping[str, tuple[str, ...]]:
    teams = (*rules.teams.values(), *rules.sides) if rolled else ()
    players = [player for team in teams for player in team.players]
    held = {name: {player.attributes.get(name) for player in players} for name in rolled}
    return {name: tuple(table for table in rules.tables if table in held[name]) for name in rolled}


@lru_cache(maxsize=64)
def _lowered(same: _Same, *cards: tuple[str, tuple[str, ...]]) -> Program:
    rules, game = same.rules, same.rules.game
    values = Values(rules, layout := Layout(rules))
    for _, tables in cards:
        for table in tables:
            layout.words.number(table)  # low numbers, for the switch among them
    statements = Statements(values, dict(cards))
    hooks = (game.before_half, game.before_batter, rules.turn, *[game.after_batter] * 2)
    phases = tuple(map(statements.block, (*hooks, game.after_half)))
    tallying = Block(rules.turn.at, tuple(_tallies(layout)))
    ending = ops.Ending(
        game.at,
        values.value(game.points) if game.points else None,
        {name: values.value(when) for name, when in game.ends.items()},
        game.walk_off,
        game.max_runs,
    )
    blocks = (*statements.blocks, tallying)
    outcomes = tuple(rules.outcomes)
    return Program(
        layout, phases, tallying, blocks, ending, game.outs, outcomes, game.follows_fielders
    )


def _tallies(layout: Layout) -> Iterator[Op]:
    """A run counts against the pitcher who is on the mound, whoever put the runner on."""

    def is_one_of(*kinds: Kind) -> Expression:
        return do("bit", sum(1 << play for play in plays_of(kinds)), the.RESULT)

    batted = do("!=", the.RESULT, 0)
    figures: dict[str, Expression] = {
        "runs": the.RUNS,
        "outs": the.OUTS_MADE,
        "rbi": the.RBI,
        "batters_faced": batted,
        "plate_appearances": batted,
        "at_bats": is_one_of(*(kind for kind in Kind if kind not in NO_AT_BAT)),
        "hits": is_one_of(*HITS),
        "home_runs": is_one_of(Kind.HOME_RUN),
        "walks": is_one_of(Kind.WALK, Kind.INTENTIONAL_WALK),
        "strikeouts": is_one_of(Kind.STRIKEOUT),
    }
    faced = do("if", do("!=", the.FACED, 0), the.FACED, the.PITCHER)
    for name, slot in layout.tallies.items():
        tally = OF_PLAYERS[name].tally
        assert tally
        so_far = ops.Read(slot, the.STANDING[0] if tally.by == "batter" else faced, Role(tally.by))
        yield ops.Set(so_far, do("+", so_far, figures[tally.figure]))


def _reads_the_board(node: Expression) -> bool:
    if not (isinstance(node, ops.Read | ops.Apply) and node.at):
        return False  # it is no piece of the file, so a message could not name it
    parts = [part for part in ops.within(node) if not isinstance(part, ops.Number | ops.Apply)]
    return bool(parts) and all(isinstance(p, ops.Read) and p.slot in the.BOARD for p in parts)
