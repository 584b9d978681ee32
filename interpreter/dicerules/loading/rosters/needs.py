"""What the rules ask of players, and so what a team must have."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from dicerules.language import tree
from dicerules.language.tree import Role
from dicerules.rules.teams import Player, Team


@dataclass
class Needs:
    """What the effects ask of players."""

    attributes: dict[object, tree.AttributeValue] = field(default_factory=dict)  # one of each
    tables: set[str] = field(default_factory=set)  # attributes that are rolled
    posts: dict[object, tree.Who] = field(default_factory=dict)  # fielders by position
    words: dict[str, set[str]] = field(default_factory=dict)  # asked for, of each attribute
    pitcher: bool = False
    pitchers_bat: bool = False

    @classmethod
    def of(cls, nodes: Iterable[tree.Node], *, pitchers_bat: bool = False) -> Needs:
        needs = cls(pitcher=pitchers_bat, pitchers_bat=pitchers_bat)
        for node in nodes:
            match node:
                case tree.AttributeValue():
                    whose = node.owner.role, node.owner.squad, post_of(node.owner)
                    needs.attributes.setdefault((node.name, whose), node)
                case tree.Roll(table=tree.AttributeValue(name=name)):
                    needs.tables.add(name)
                case tree.Who(role=Role.FIELDER, which=tree.Constant(value=post)):
                    needs.posts.setdefault(post, node)
                    needs.words.setdefault("position", set()).add(str(post))
                case tree.Operation(
                    operands=(tree.AttributeValue(name=name), tree.Constant(value=str(word)))
                    | (tree.Constant(value=str(word)), tree.AttributeValue(name=name))
                ):
                    needs.words.setdefault(name, set()).add(word)
                case tree.Who(role=Role.PITCHER) | tree.Who(squad=tree.Squad(name="bullpen")):
                    needs.pitcher = True
        return needs

    def players(self, team: Team, who: tree.Who) -> list[Player]:
        """Those of whom the rules are sure to read what they read of `who`."""
        fielders = [player for _, player in team.fielders]
        if who.squad:
            squads = {"bench": team.bench, "bullpen": team.pitchers[1:], "fielders": fielders}
            return [*squads[who.squad.name]]
        if who.role is Role.PITCHER:
            return [*team.pitchers]
        if who.role is Role.FIELDERS:
            return fielders
        if who.role is Role.FIELDER:
            return [player for post, player in team.fielders if post and post == post_of(who)]
        batters = [*team.lineup, *team.bench]
        names = {batter.name for batter in batters}  # a two-way player has his ratings there
        pitchers = team.pitchers if self.pitchers_bat else ()
        return batters + [pitcher for pitcher in pitchers if pitcher.name not in names]


def post_of(who: tree.Who) -> tree.Value | None:
    """The position of a fielder, if the rule names it and no die picks it."""
    return who.which.value if isinstance(who.which, tree.Constant) else None
