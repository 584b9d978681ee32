"""Whom a piece of text means, and what it reads of him."""

from __future__ import annotations

from dataclasses import replace

from dicerules.diagnostics import Span, problem, suggest
from dicerules.language import cards, facts, grades, scope, tree
from dicerules.language.scope import NUMBER, NUMBERS, SWITCH, WORD
from dicerules.language.tree import Per, Role, Squad, Who
from dicerules.language.values import Typed, ValueChecker
from dicerules.language.written import Parsed, extent
from dicerules.text import fold

GROUPS = (Role.RUNNERS, Role.FIELDERS)
_TEAMS = {"offense": False, "defense": True}  # whether each defends


class PlayerChecker(ValueChecker):
    def who(self, parsed: Parsed, defends: bool | None = None) -> Who:
        """`defends` gives the side of a squad that is named without one."""
        at, parts = self.at(parsed), parsed.children
        if parsed.data == "group" and len(parts) == 3:
            return Who(at, Role.LEAD_RUNNERS, self.expect(parts[1], NUMBER).node)
        if parsed.data == "function":
            match self.spelling(parts[0]), len(parts):
                case Role.FIELDER, 2:
                    return Who(at, Role.FIELDER, self.position(parts[1]))
                case Role.BEST, 3:
                    return self.best(at, self.squad(parts[1], defends), parts[2])
                case Role.BEST, _:
                    mend = 'Write "best(bullpen, candidate.RATING)", or put a condition last.'
                    raise problem(at, "wrong-type", '"best" is not used like this', mend)
        name = self.spelling(parsed).replace("_", " ")
        if name == Role.CANDIDATE:
            if not self.context.squad:
                mend = 'Use him inside "best( )", or in an option that has "from:".'
                raise problem(at, "unknown-name", "there is no candidate here", mend)
            return Who(at, Role.CANDIDATE, squad=self.context.squad)
        if parsed.data in ("person", "group") or name in (Role.PITCHER, *GROUPS):
            return Who(at, Role(name))
        known = ["batter", "pitcher", *tree.BASES, "fielder(POSITION)", *GROUPS, *scope.SIDE_WORDS]
        known += [
            Role.ON_DECK,
            *([Role.CANDIDATE] if self.context.squad else []),
            *self.scope.cards,
        ]
        raise problem(at, "unknown-name", f'"{at.text}" is not a player', suggest(name, known))

    def position(self, parsed: Parsed) -> tree.Expression:
        return self.word(parsed, self.scope.attributes.get("position", WORD))

    def squad(self, parsed: Parsed, defends: bool | None) -> Squad:
        side, _, written = self.spelling(parsed).rpartition(".")
        for name in tree.SQUADS:
            if written == name and side in ("", *_TEAMS):
                usual = self.context.defends or name != "bench" if defends is None else defends
                return Squad(name, _TEAMS.get(side, usual))
        at, mend = self.at(parsed), suggest(written, tree.SQUADS)
        if written in tree.SQUADS:
            mend = f'Write "offense.{written}" or "defense.{written}".'
        raise problem(at, "unknown-name", f'"{at.text}" is not a squad to pick from', mend)

    def best(self, at: Span, squad: Squad, measure: Parsed) -> Who:
        outside, self.context = self.context, self.context._replace(squad=squad)
        try:
            node, kind = self.check(measure)
            if kind.ordered:
                node = grades.rank(node, kind)
            else:
                self.expect(measure, NUMBER, SWITCH)
        finally:
            self.context = outside
        if not any(isinstance(n, Who) and n.role is Role.CANDIDATE for n in tree.walk(node)):
            mend = 'Read "candidate", who is each of them in turn, as in "candidate.power".'
            raise problem(node.at, "wrong-type", "this is the same for every player", mend)
        return Who(at, Role.BEST, node, squad, by_condition=kind == SWITCH)

    def one_player(self, parsed: Parsed) -> Who:
        """One who is in the game."""
        who = self.who(parsed)
        if who.role in GROUPS:
            mend = "Name the batter, a runner, the pitcher or fielder(POSITION)."
            raise problem(who.at, "wrong-type", "this is more than one player", mend)
        return who

    def substitute(self, parsed: Parsed, leaving: Who) -> Who:
        at = self.at(parsed)
        if parsed.data == "quoted":
            return Who(at, Role.NAMED, self.check(parsed).node)
        if parsed.data == "name" and (name := self.spelling(parsed)) != Role.CANDIDATE:
            mend = suggest(name, [Role.CANDIDATE], f'Put quotes round a name: "{at.text}".')
            raise problem(at, "unknown-name", f'"{at.text}" is not a substitute', mend)
        who = self.who(parsed, leaving.defends)
        if who.defends != leaving.defends:
            message = f'"{at.text}" and "{leaving.at.text}" are on different sides'
            side = "defense" if leaving.defends else "offense"
            mend = f'Pick from the {side}. In a choice, write "by: {side}".'
            raise problem(at, "wrong-type", message, mend)
        if not (who.waiting or leaving.role is Role.PITCHER):
            mend = 'Pick from the bench. To move a fielder, write "fielder(2B) plays SS".'
            raise problem(at, "wrong-type", f'"{at.text}" is in the game already', mend)
        return who

    def member(self, parsed: Parsed) -> Typed:
        owner, token = parsed.children
        at, name = self.at(parsed), fold(token[1:])
        name_at = self.text.span(extent(token)[0] + 1, extent(token)[1])
        if (side := self.spelling(owner)) in scope.SIDE_WORDS:
            return self._of_side(at, name_at, side, name)
        if side in self.scope.cards or (side in self.scope.decks and not _is_a_player(side)):
            return Typed(*cards.read_field(at, tree.Thrown(self.at(owner), side), name, self.scope))
        if owner.data == "name" and not _is_a_player(side) and (card := self.scope.card_with(name)):
            message = f'"{self.at(owner).text}" is not a player or a deck'
            raise problem(self.at(owner), "unknown-name", message, f'Write "{card}.{name}".')
        who = self.who(owner)
        if who.role in GROUPS:
            return self._of_group(at, name_at, who, name)
        if self.scope.counters.get(name) is Per.PLAYER:
            return self.held(tree.CounterValue(at, name, who))
        if name in self.scope.attributes:
            return Typed(tree.AttributeValue(at, name, who), self.scope.attributes[name])
        pitches = who.role is Role.PITCHER or (who.squad and who.squad.name == "bullpen")
        known = facts.names_of_players("pitching" if pitches else "batting")
        if name in known:
            return Typed(tree.PlayerFact(at, known[name], who), facts.OF_PLAYERS[known[name]].type)
        own = [counter for counter, per in self.scope.counters.items() if per is Per.PLAYER]
        raise self.scope.unknown("attribute", name_at, name, [*self.scope.attributes, *own, *known])

    def _of_group(self, at: Span, name_at: Span, who: Who, name: str) -> Typed:
        if name not in self.scope.attributes:
            raise self.scope.unknown("attribute", name_at, name, self.scope.attributes)
        if (kind := self.scope.attributes[name]) != NUMBER:
            message = f'"{name}" is {kind.noun}, which cannot be added up'
            raise problem(at, "wrong-type", message, "Name one player.")
        return Typed(tree.AttributeValue(at, name, who), replace(NUMBERS, places=kind.places))

    def _of_side(self, at: Span, name_at: Span, side: str, name: str) -> Typed:
        counters = [counter for counter, per in self.scope.counters.items() if per is Per.TEAM]
        if side in _TEAMS and name in counters:
            return self.held(tree.CounterValue(at, name, Who(at, Role(side))))
        if name in facts.SIDE_BOARD_FACTS:
            return Typed(tree.BoardFact(at, name, side), NUMBER)
        if side in _TEAMS and name in facts.SIDE_FIELD_FACTS:
            return Typed(tree.FieldFact(at, name, side), NUMBER)
        known = [*facts.SIDE_BOARD_FACTS]
        if side in _TEAMS:
            known += [*facts.SIDE_FIELD_FACTS, *counters]
        raise self.scope.unknown(f'figure of "{side}"', name_at, name, known)


def _is_a_player(name: str) -> bool:
    return name.replace("_", " ") in tuple(Role)
