"""Effects in plain English. What the options rule out, or the author hides, is left unsaid."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import assert_never

from dicerules.diagnostics import plural
from dicerules.language import tree
from dicerules.language.tree import BASES, Effect, Role
from dicerules.render.game.story import sentence
from dicerules.render.game.sums import deck_words
from dicerules.render.rulebook.fixed import hidden, own_words
from dicerules.render.rulebook.formulas import FormulaWords
from dicerules.render.rulebook.words import (
    Arm,
    Instruction,
    capital,
    named,
    prose,
    quoted,
    throw_or_draw,
)
from dicerules.rules.ruleset import Choice
from dicerules.rules.tables import Table
from dicerules.text import spoken, squeeze


def _spells(label: str, name: str) -> bool:
    """Whether a label is the name with the capitals and marks that a name cannot hold.

    Any other label is a call for the play-by-play, such as "Safe!", and would not do on a chart.
    """
    letters, own = ("".join(filter(str.isalnum, squeeze(text))) for text in (label, name))
    # A name may have been given a word before it to be usable, or a number after it to be unique.
    respelt = re.fullmatch(f"(?:result)?{letters}[0-9]*", own)
    return bool(respelt) and label not in ("", spoken(name))


class English(FormulaWords):
    """Where a method takes a `choice`, the effect is its default, and a name is an option."""

    def title(self, table: str) -> str:
        """A table's label, unless another has it too."""
        label = self.rules.tables[table].label
        return capital(label if self._labels[squeeze(label)] == 1 else spoken(table))

    @cached_property
    def _labels(self) -> Counter[str]:
        return Counter(squeeze(table.label) for table in self.rules.tables.values())

    def called(self, name: str) -> str:
        """An outcome, or in a table that a default rolls, an option."""
        if outcome := self.rules.outcomes.get(name):
            return capital(outcome.label) if _spells(outcome.label, name) else named(name)
        options = [one.options[name] for one in self.rules.choices.values() if name in one.options]
        return capital(options[0].label) if options else named(name)

    def outcome(self, name: str) -> str:
        """What an outcome does, in the author's words if there are any."""
        own = own_words(self.rules, "outcomes", name)
        return " ".join(own) if own else prose(self.steps(self.rules.outcomes[name].effect))

    def cell(self, effect: Effect) -> str:
        """An effect as a chart prints it: a lone outcome is just its name."""
        if (split := self.split(effect)) and split.rows:
            cells = ((row.cell, row.key) for row in split.rows.all)
            said = ((self.cell(one), key) for one, key in cells if isinstance(one, Effect))
            return ", ".join(f"{text.removesuffix('.')} {key}" for text, key in said)
        match effect.statements if len(effect.statements) == 1 else list(self.live(effect)):
            case [tree.OutcomeCall(name=name, by=by)]:
                return self.called(name) + (f", by {self.who(by)}" if by else "")
            case [tree.Give(value=value)]:
                return self.value(value)
            case [tree.Branch(condition=test) as only] if (taken := self.known(test)) is not None:
                return self.cell(only.then if taken else only.otherwise or Effect(only.at))
        return prose(self.steps(effect))

    def split(self, cell: Effect) -> Table | None:
        """The table behind a split cell."""
        match cell.statements:
            case [tree.Roll(table=tree.Constant(value=str(name)))]:
                return table if (table := self.rules.tables[name]).is_split else None
        return None

    def live(self, effect: Effect | None, choice: Choice | None = None) -> Iterator[tree.Statement]:
        """The statements that are in play and for print."""
        for statement in effect.statements if effect else ():
            if not isinstance(statement, tree.Branch):
                if choice or not self.keeps_the_books(statement):
                    yield statement
            elif (taken := self.known(statement.condition)) is not None:
                yield from self.live(statement.then if taken else statement.otherwise, choice)
            elif any(any(self.live(arm, choice)) for arm in (statement.then, statement.otherwise)):
                yield statement

    def keeps_the_books(self, statement: tree.Statement) -> bool:
        match statement:
            case tree.OutcomeCall(name=name):
                return hidden(self.rules, "outcomes", name)
            case tree.Choose(name=name):
                return hidden(self.rules, "choices", name)
            case tree.Assign(counter=counter):
                return hidden(self.rules, "counters", counter.name)
            case tree.Roll(table=tree.Constant(value=name)):
                return hidden(self.rules, "tables", str(name))
        return False

    def steps(self, effect: Effect, choice: Choice | None = None) -> tuple[Instruction, ...]:
        steps: list[Instruction] = []
        for statement in self.live(effect, choice):
            if isinstance(statement, tree.Branch):
                arms = list(self.arms(statement, Arm.FIRST, choice))
                if len(arms) == 1 or any(arm.steps for arm in arms):
                    steps += arms
                else:
                    steps.append(Instruction(prose(arms), arm=Arm.WHOLE))
            else:
                steps.append(Instruction(sentence(self.clause(statement, choice))))
        return tuple(steps) or (Instruction("Nothing happens."),)

    def arms(
        self, branch: tree.Branch, opening: Arm, choice: Choice | None
    ) -> Iterator[Instruction]:
        def arm(part: Arm, lead: str, effect: Effect) -> Instruction:
            match list(self.live(effect, choice)):
                case []:
                    return Instruction(f"{lead}, nothing happens.", arm=part)
                case [only] if not isinstance(only, tree.Branch):
                    return Instruction(f"{lead}, {self.clause(only, choice)}.", arm=part)
            return Instruction(f"{lead}:", self.steps(effect, choice), part)

        lead = "If" if opening is Arm.FIRST else "Otherwise, if"
        yield arm(opening, f"{lead} {self.condition(branch.condition)}", branch.then)
        match list(self.live(branch.otherwise, choice)):
            case [tree.Branch() as further]:
                yield from self.arms(further, Arm.LATER, choice)
            case [_, *_] if branch.otherwise:
                yield arm(Arm.LATER, "Otherwise", branch.otherwise)

    def clause(self, statement: tree.Statement, choice: Choice | None) -> str:
        match statement:
            case tree.RunnerMove():
                return self.move(statement)
            case tree.Assign():
                wording = {"=": "set {0} to {1}", "+=": "add {1} to {0}", "-=": "take {1} from {0}"}
                counter, value = self.value(statement.counter), self.value(statement.value)
                kept, place = (
                    self.rules.counters[statement.counter.name],
                    self.known(statement.value),
                )
                if kept.one_of and place is not None:
                    value = quoted(kept.one_of[place])
                return wording[statement.operator].format(counter, value)
            case tree.OutcomeCall(name=name) if choice and name in choice.options:
                return f"choose “{capital(choice.options[name].label)}”"
            case tree.OutcomeCall(name=name, by=by):
                verb = "play" if name in self.rules.outcomes else "choose"
                return f"{verb} “{self.called(name)}”" + (f", by {self.who(by)}" if by else "")
            case tree.Roll():
                return self.roll(statement)
            case tree.Give():
                return f"the number is {self.value(statement.value)}"
            case tree.Choose(name=name):
                side = self.sides[self.rules.choices[name].by]
                return f"{side} makes the “{named(name)}” choice"
            case tree.Replace(who=who, substitute=substitute):
                waiting = "reliever" if who.role is Role.PITCHER else "player on the bench"
                entering = self.who(substitute) if substitute else f"the next {waiting}"
                return f"replace {self.who(who)} with {entering}"
            case tree.Station(who=who, position=position):
                swap = "swapping with whoever played there"
                return f"{self.who(who)} moves to the position {self.value(position)}, {swap}"
            case tree.PlaceRunner(base=base):
                return f"the last batter who is not on base is placed on {BASES[base - 1]}"
            case tree.EndHalf():
                return "the half-inning ends"
            case tree.Shuffle(deck=deck, side=side):
                whose = f"{self.sides[side]}'s" if side else "the"
                return f"gather up {whose} {deck_words(deck)}, and shuffle it"
            case tree.Branch():
                raise AssertionError("a branch is more than a clause")
        assert_never(statement)

    def move(self, move: tree.RunnerMove) -> str:
        many = move.who.role is Role.LEAD_RUNNERS
        who, bases = self.who(move.who), self.known(move.bases)
        if move.verb == "out":
            return f"{who} {'are' if many else 'is'} out"
        if move.verb == "to" and bases > len(BASES):
            return f"{who} {'score' if many else 'scores'}"
        if move.verb == "to":
            return f"{who} {'go' if many else 'goes'} to {BASES[bases - 1]}"
        far = (
            f"as many bases as {self.value(move.bases)}" if bases is None else plural(bases, "base")
        )
        return f"{who} {'advance' if many else 'advances'} {far}"

    def roll(self, roll: tree.Roll) -> str:
        kept = f" and keep the number as {self.value(roll.into)}" if roll.into else ""
        if isinstance(roll.table, tree.AttributeValue):
            verb = "look up" if "look" in roll.at.text.casefold().split() else "roll on"
            cards = [one for one in self.rules.attributes.values() if one.type == "table"]
            which = f"{quoted(roll.table.name)} chart" if cards[1:] else "chart"
            return f"{verb} {self.owned(roll.table.owner, which)}{kept}"
        table = self.rules.tables[str(roll.table.value)]
        if table.is_loose:
            dice = table.parts[0].dice
            return f"{throw_or_draw([self.known(dice)])} {self.value(dice)}{kept}"
        verb = "look up" if not table.parts else "roll on" if table.rows else "throw the dice of"
        if table.parts and throw_or_draw(self.known(part.dice) for part in table.parts) == "draw":
            verb = "draw for"
        title = self.title(table.name)
        chart = f"the chart “{title}”" if title.startswith("The ") else f"the “{title}” chart"
        return f"{verb} {chart}{kept}"
