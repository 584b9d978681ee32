"""Turns a merged document into a rule set."""

from __future__ import annotations

from collections.abc import Callable, Collection
from copy import copy
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TypeVar

from dicerules import limits
from dicerules.diagnostics import Problems, RulesError, Source, Span, UsageError, problem
from dicerules.language import tree
from dicerules.language.checker import check_best, check_formula
from dicerules.language.parser import looks_back
from dicerules.language.scope import ANYWHERE, NUMBER, SWITCH, TextContext, Type
from dicerules.language.tree import Constant, Effect, Expression, Roll, Squad, reads_only_the_board
from dicerules.loading.layers import REPLACED
from dicerules.loading.rosters.needs import Needs
from dicerules.loading.rosters.people import take_the_field
from dicerules.loading.rosters.teams import SQUADS, TeamMaker, written_players
from dicerules.loading.sections.attributes import read_attributes
from dicerules.loading.sections.calls import check_calls
from dicerules.loading.sections.cards import CardReader
from dicerules.loading.sections.dead_rows import check_rows
from dicerules.loading.sections.decks import check_fields_are_read
from dicerules.loading.sections.examples import read_examples
from dicerules.loading.sections.formulas import read_formulas
from dicerules.loading.sections.names import Names
from dicerules.loading.sections.prompts import read_called, read_secret, read_shown
from dicerules.loading.sections.secrets import with_exchanges
from dicerules.loading.sections.tables import (
    TableReader,
    read_by,
    read_effect,
    read_label,
)
from dicerules.loading.sections.targets import read_targets
from dicerules.loading.sections.wording import plain_notes, read_wording
from dicerules.loading.yaml.document import Mapping, Scalar, as_mapping
from dicerules.rules.kinds import KIND_NAMED, Kind
from dicerules.rules.ruleset import (
    ALL_SETTINGS,
    Alternative,
    Choice,
    GameSection,
    Outcome,
    Recipe,
    Rules,
    read_setting,
)
from dicerules.rules.teams import Team
from dicerules.text import fold, spoken, squeeze

Built = TypeVar("Built")

DECIDED = "inning >= innings and margin > 0"


class RulesBuilder:
    """Notes every problem that it finds. Its rule set is whole only if none is an error."""

    def __init__(self, document: Mapping, recipe: Recipe, problems: Problems) -> None:
        self.document = document
        self.settings = recipe.settings
        self.problems = problems
        self.names = Names(document, problems)
        self.kinds = KIND_NAMED
        self.follows_fielders = True
        declared, players = document.mapping("attributes"), written_players(document)
        self.attributes = read_attributes(declared, players, self.names.scope, problems)

    def build(self, main: Mapping, overlays: Collection[Source] = ()) -> tuple[Rules, TeamMaker]:
        """`main` is the file that was asked for, whose examples and targets count."""
        document, names = self.document, self.names
        title, outcomes = document.scalar("name"), document.mapping("outcomes")
        nobody = Team("", document.at, ())
        self.each("tables", (reader := TableReader(names, self.problems)).read)
        turn, shape = self.turn(), self.shape(document.mapping("game"))
        rules = Rules(
            at=main.at,
            name=self.attempt(title.name, "") if title else PurePosixPath(main.at.source.name).stem,
            description=self.attempt(lambda: document.prose("description"), ""),
            source=self.attempt(lambda: document.prose("source"), ""),
            notes=self.attempt(lambda: plain_notes(document), ()),
            wording=read_wording(document, names.scope, self.problems),
            options=names.options,
            game=shape if document.get("game") else replace(shape, at=turn.at),
            counters=names.counters,
            attributes=self.attributes,
            dice=names.dice,
            turn=turn,
            tables={},
            outcomes=self.each("outcomes", self.outcome, "do"),
            choices=self.each("choices", self.choice),
            players={},
            teams={},
            sides=(nobody, nobody),
            examples=read_examples(main, names, self.problems),
            targets=read_targets(main.mapping("targets"), outcomes.entries, self.problems),
        )
        rules = replace(rules, tables=reader.finished())
        if len(rules.outcomes) == len(outcomes.entries):
            check_calls(rules, self.problems)
        rules, maker = self.with_teams(rules)
        check_rows(rules, overlays, self.problems)
        check_fields_are_read(rules, self.problems)
        if not any(found.severity == "error" for found in self.problems):
            rules = with_exchanges(rules, self.problems)
        return rules, maker

    def attempt(self, read: Callable[[], Built], otherwise: Built) -> Built:
        with self.problems.gathered():
            return read()
        return otherwise

    def each(
        self, section: str, read: Callable[[str, Scalar, Mapping], Built], shorthand: str = ""
    ) -> dict[str, Built]:
        built = {}
        for name, key, node in self.document.mapping(section):
            with self.problems.gathered():
                built[name] = read(name, key, as_mapping(node, key.at, shorthand))
        return built

    def do(self, said: Mapping, context: TextContext = ANYWHERE) -> Effect:
        text = said.get("do") or Scalar(said.at, broken=said.broken)
        return read_effect(text, self.names, self.problems, context)

    def formula(self, text: Scalar, kind: Type, context: TextContext = ANYWHERE) -> Expression:
        return check_formula(_filled(text, kind), self.names.scope, kind, context=context).node

    def when(self, said: Mapping, context: TextContext) -> Expression | None:
        when = said.scalar("when")
        return self.attempt(lambda: self.formula(when, SWITCH, context), None) if when else None

    def turn(self) -> Effect:
        tables = self.document.mapping("tables")
        if "do" in (said := self.document.mapping("turn", "do")):
            return self.do(said)
        for name, key, _ in tables:
            return Effect(key.at, (Roll(key.at, Constant(key.at, name), None),))
        if not (self.document.broken or tables.broken):
            mend = 'Add "tables:". "dicerules new" writes a game to start from.'
            self.problems.error(tables.at, "missing-value", "this game has no table to roll", mend)
        return Effect(tables.at)

    def outcome(self, name: str, key: Scalar, said: Mapping) -> Outcome:
        """One that says `as before` also keeps the label and the kind of the one it replaces."""
        versions = [said]
        while REPLACED in versions[0] and self.looks_back(versions[0]):
            versions.insert(0, versions[0].mapping(REPLACED, "do"))
        effect, entries = self.do(versions[0]), versions[0].entries
        for version in versions[1:]:
            effect, entries = (
                self.do(version, TextContext(earlier=effect)),
                entries | version.entries,
            )
            if tree.depth(effect) > limits.EFFECT_DEPTH:
                message = f"this is nested deeper than the limit of {limits.EFFECT_DEPTH} levels"
                raise problem(effect.at, "limit", message, "Write the outcome out in one file.")
        said = replace(said, entries=entries)
        kind = said.scalar("scored_as")
        scored_as = kind.one_of(Kind, "a scoring kind") if kind else self.kinds.get(squeeze(name))
        unspoken = (label := said.scalar("label")) and label.style and not label.value
        return Outcome(key.at, name, "" if unspoken else read_label(said, key), effect, scored_as)

    def looks_back(self, outcome: Mapping) -> bool:
        text = outcome.scalar("do")
        return text is not None and looks_back(text.value, self.names.scope)

    def alternative(self, key: Scalar, said: Mapping, context: TextContext) -> Alternative:
        squad, best, measure = None, None, said.scalar("best")
        if among := said.scalar("from"):
            squad = Squad(among.one_of(tree.SQUADS, "a squad to pick from"), context.defends)
        if measure and not squad:
            mend = 'Add "from: bench", "from: bullpen" or "from: fielders".'
            raise problem(said.place("best"), "missing-value", "there is nobody to pick", mend)
        if measure and squad:
            with self.problems.gathered():
                best = check_best(_filled(measure, NUMBER), self.names.scope, squad)
        context = context._replace(squad=squad)
        when, effect = self.when(said, context), self.do(said, context)
        return Alternative(key.at, read_label(said, key), when, effect, squad, best)

    def choice(self, name: str, key: Scalar, said: Mapping) -> Choice:
        by = read_by(said)
        context = TextContext(defends=by == "defense")
        options = {
            option: self.alternative(written, as_mapping(node, written.at, "do"), context)
            for option, written, node in said.mapping("options")
        }
        if said.broken or said.mapping("options").broken:
            raise RulesError()
        if not options:
            mend = 'List them under "options:".'
            raise problem(key.at, "missing-value", "this choice has no options", mend)
        ask = question.name() if (question := said.scalar("ask")) else f"{spoken(key.name())}?"
        default = Effect(key.at)
        if policy := said.get("default"):
            picking = context._replace(picks=tuple(options))
            default = read_effect(policy, self.names, self.problems, picking)
        when, scope = self.when(said, context), self.names.scope
        first = next(iter(options.values()))
        called = self.attempt(lambda: read_called(said, first, scope, context), None)
        shown = read_shown(said, scope, context, self.problems)
        secret = self.attempt(lambda: read_secret(said, called), False)
        return Choice(key.at, name, by, ask, when, options, default, called, shown, secret)

    def shape(self, said: Mapping) -> GameSection:
        def rules(key: str, shorthand: str) -> dict[str, Mapping]:
            named = said.mapping(key)
            return {name: named.mapping(name, shorthand) for name in named.entries}

        usual = Scalar(Span(Source("<built in>", DECIDED), 0, len(DECIDED)), DECIDED)
        conditions = {"decided": usual} | {
            name: rule.scalar("when") or Scalar(rule.at, broken=rule.broken)
            for name, rule in rules("ends", "when").items()
        }
        ends = {name: self.on_board(text, SWITCH) for name, text in conditions.items()}
        points = self.on_board(text, NUMBER) if (text := said.scalar("points")) else None
        hooks = {
            hook: {name: self.do(rule) for name, rule in rules(hook, "do").items()}
            for hook in ("before_half", "before_batter", "after_half", "after_batter")
        }
        before_half, before_batter, after_half, after_batter = (
            Effect(said.place(hook), tuple(s for rule in named.values() for s in rule.statements))
            for hook, named in hooks.items()
        )
        joined = before_half, before_batter, after_half, after_batter
        shape = GameSection(said.at, 9, 3, True, None, points, ends, *joined, hooks=hooks)
        shape = replace(shape, follows_fielders=self.follows_fielders)
        for name in ALL_SETTINGS:
            if setting := said.scalar(name):
                with self.problems.gathered():
                    try:
                        shape = replace(shape, **{name: read_setting(name, setting.name())})  # type: ignore[arg-type]
                    except UsageError as error:
                        raise setting.refuse(error.cause, error.mend) from None
        return shape

    def on_board(self, text: Scalar, kind: Type) -> Expression:
        """A formula for the end of an inning, when the field is empty."""
        formula = self.attempt(lambda: self.formula(text, kind), None) or Constant(text.at, 0)
        if not reads_only_the_board(formula):
            mend = "Use the inning, the score, the runs of this inning and options."
            self.problems.error(formula.at, "wrong-type", "this can read only the scoreboard", mend)
        return formula

    def pitchers_bat(self, rules: Rules) -> bool:
        said = {n: text for n, text in self.settings.items() if fold(n) == "designated_hitter"}
        return not rules.with_settings(said).game.designated_hitter

    def with_teams(self, rules: Rules) -> tuple[Rules, TeamMaker]:
        document = self.document
        declared = document.mapping("attributes")
        needs = Needs.of(rules.nodes(), pitchers_bat=self.pitchers_bat(rules))
        cards = CardReader(declared, self.names)
        maker = TeamMaker(self.attributes, declared.entries, needs, cards, self.problems)
        maker.add_kinds(document.mapping("players"))
        squads = {name: document.entries[name] for name in SQUADS if name in document}
        at = document.place("lineup" if "lineup" in document else "players")
        unused = bool(maker.kinds) and not (squads or "teams" in document or document.broken)
        if unused:
            order = ", ".join(player.kind for player in maker.kinds.values())
            mend = f'Add the batting order, as in "lineup: [{order}]".'
            self.problems.error(at, "missing-value", "these players are in no lineup", mend)
        usual = maker.team(Mapping(at, squads, document.broken or unused), "this game")
        teams = self.each("teams", lambda _, key, said: maker.team(said, key.name(), usual))
        playing = [*teams.values()][:2]
        if not playing or (len(playing) == 1 and "lineup" in document):
            playing.append(usual)
        if len(teams) == len(document.mapping("teams").entries):
            # A setting that makes pitchers bat asks that only of the teams that then play.
            as_written = copy(maker)
            if rules.game.designated_hitter:
                as_written.needs = replace(needs, pitchers_bat=False)
            for team in dict.fromkeys((*teams.values(), *playing)):
                as_written.check(team)
            newest = (
                "lineup" in squads
                and "teams" in document
                and squads["lineup"].layer >= document.entries["teams"].layer
            )
            if newest and all(
                team.lineup is not usual.lineup for team in (*teams.values(), *playing)
            ):
                mend = 'Put it under one of the teams in "teams:", or delete it.'
                self.problems.doubt(
                    at,
                    "unused-lineup",
                    "every team has a lineup of its own, so this one never bats",
                    mend,
                )
        away, home = (
            take_the_field(replace(team, name=name) if team is usual else team)
            for team, name in ((playing[0], "Away"), (playing[-1], "Home"))
        )
        section = document.mapping("from_statistics")
        formulas = read_formulas(section, maker.attributes, self.names.scope, self.problems)
        rules = replace(rules, attributes=maker.attributes, players=maker.kinds, formulas=formulas)
        return replace(rules, teams=teams).between(away, home), maker


def _filled(text: Scalar, kind: Type) -> Scalar:
    if not text.text().strip():
        raise text.refuse("this is empty", f"Write something that gives {kind.noun}.")
    return text
