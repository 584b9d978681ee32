"""Builds players and teams, and checks that they have what the rules will ask of them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache

from dicerules import limits
from dicerules.diagnostics import (
    Diagnostic,
    MissingRating,
    Problems,
    RulesError,
    Span,
    closest,
    problem,
    suggest,
)
from dicerules.language import tree
from dicerules.language.tree import Role, Value
from dicerules.loading.rosters.needs import Needs, post_of
from dicerules.loading.rosters.vocabulary import Vocabulary
from dicerules.loading.sections.attributes import read_value
from dicerules.loading.sections.cards import CardReader
from dicerules.loading.yaml.document import Mapping, Node, Scalar, as_mapping, as_scalar
from dicerules.rules.tables import Table
from dicerules.rules.teams import Attribute, Player, Team, split_order
from dicerules.text import fold, plain, printable, whole_number

SQUADS = ("lineup", "pitchers", "bench")
PLAIN_BATTERS = 9


def written_players(document: Mapping) -> Iterator[Mapping]:
    """Every player that the file spells out. A kind has its own name as its `kind`."""
    for _, key, node in document.mapping("players"):
        yield as_mapping(key, key.at, "kind")
        yield as_mapping(node, key.at)
    teams = document.mapping("teams")
    for team in (document, *map(teams.mapping, teams.entries)):
        yield from (item for s in SQUADS for item in team.items(s) if isinstance(item, Mapping))


class TeamMaker:
    """Makes players and teams for one game, from its own file or from a roster."""

    def __init__(
        self,
        attributes: dict[str, Attribute],
        declared: Collection[str],
        needs: Needs,
        cards: CardReader,
        problems: Problems,
    ) -> None:
        self.attributes = {
            name: replace(attribute, type="table") if name in needs.tables else attribute
            for name, attribute in attributes.items()
        }
        self._rolled = {name for name, one in self.attributes.items() if one.type == "table"}
        self.needs = needs
        self.cards = cards
        self.scope = cards.names.scope
        self.problems = problems
        self.vocabulary = Vocabulary(needs.words, self.scope)
        self.kinds: dict[str, Player] = {}
        self._excused: set[tuple[Span, str]] = set()  # attributes whose problem is known already
        read = (use.name for use in needs.attributes.values())
        self._meaningful = dict.fromkeys(("name", "kind", "position", *declared, *read))
        self._rates_id = "id" in self._meaningful
        self._plain_numbers: dict[tuple[str, str], tuple[Value, str]] = {}
        self._meant = cache(lambda name: closest(name, self._meaningful))

    def for_roster(self, problems: Problems) -> TeamMaker:
        """A maker for one roster, which keeps its problems to itself."""
        maker = copy(self)
        maker.problems, maker._excused = problems, set(self._excused)
        maker.vocabulary = replace(self.vocabulary, of_roster=True)
        return maker

    def add_kinds(self, players: Mapping) -> None:
        for name, key, node in players:
            with self.problems.gathered():
                player = self.player(
                    as_mapping(node, key.at, "" if as_scalar(node).blank else "kind"), key.name()
                )
                self.kinds[name] = replace(
                    player,
                    attributes={**player.attributes, "kind": name},
                    written={**player.written, "kind": key.name()},
                )

    def team(self, said: Mapping, name: str, usual: Team | None = None) -> Team:
        """`usual` gives whichever of the lineup, the pitchers and the bench the team leaves out."""
        lineup, pitchers, bench = (
            self._squad(said, squad) if squad in said else getattr(usual, squad, ())
            for squad in SQUADS
        )
        if "lineup" in said and not said.items("lineup"):
            mend = "List the batters, or delete this key to have nine plain ones."
            self.problems.error(
                said.place("lineup"), "too-few-players", "the lineup is empty", mend
            )
        if not lineup and "lineup" not in said:
            lineup = (self.player(Mapping(said.at, broken=said.broken), "Batter"),) * PLAIN_BATTERS
        if not pitchers and self.needs.pitcher:
            pitchers = (self.player(Mapping(said.at, broken=said.broken), "Pitcher"),)
        title = said.scalar("name")
        return Team(title.name() if title else name, said.at, lineup, pitchers, bench)

    def player(self, said: Mapping, name: str) -> Player:
        """`name` serves if neither he nor his kind has one."""
        defaults = {n: one.default for n, one in self.attributes.items() if one.default}
        values = {n: value for n, (value, _) in defaults.items()}
        written = {n: text for n, (_, text) in defaults.items()}
        at, given = said.at, "" if self._rates_id else _identity(said)
        cards: dict[str, Table] = {}
        kind = None if (kind := said.scalar("kind")) and kind.blank and not kind.broken else kind
        if kind and (base := self._kind(kind)):
            name, values, written = base.name, dict(base.attributes), dict(base.written)
            cards |= base.cards
            at = base.at if len(said.entries) == 1 else at
        elif said.broken or kind:
            self._excused |= {(at, attribute) for attribute in self.attributes}
        for attribute, key, node in said:
            if attribute == "kind" or (isinstance(node, Scalar) and node.blank):
                continue
            cell = (attribute, node.value if isinstance(node, Scalar) and not node.broken else "")
            if cell in self._plain_numbers:  # as most are, and a league has tens of thousands
                values[attribute], written[attribute] = self._plain_numbers[cell]
                continue
            self._excused.add((at, attribute))
            with self.problems.gathered():
                if attribute == "name":
                    name = as_scalar(node).name()
                elif attribute == "id" and not self._rates_id:
                    with suppress(KeyError, RulesError):  # any text will do to tell him apart
                        found = read_value(self.attributes["id"], node, self.scope, Problems())
                        values["id"], written["id"] = found
                elif meant := self._misspelt(attribute, said):
                    self._excused.add((at, meant))
                    mend = f'Did you mean "{meant}"? If not, add it under "attributes:".'
                    raise key.refuse(
                        f'there is no attribute named "{key.value}"', mend, "unknown-name"
                    )
                elif attribute in self._rolled and not isinstance(node, Scalar):
                    owner = given_name.name() if (given_name := said.scalar("name")) else name
                    card, tables = self.cards.read(attribute, owner, key, node, self.problems)
                    values[attribute], written[attribute] = card, card.rstrip("'")
                    cards |= tables
                elif attribute in self.attributes:
                    rating = self.attributes[attribute]
                    node = self.vocabulary.understood(rating, node, self.problems)
                    found = read_value(rating, node, self.scope, self.problems)
                    values[attribute], written[attribute] = found
                    if rating.type == "number" and cell[1] == str(found[0]):
                        self._plain_numbers[cell] = found
        return Player(name, at, values, written, given, cards)

    def check(self, team: Team) -> None:
        """Note what the team lacks."""
        self.check_posts(team)
        for who in self.vacant(team):
            self.note_vacant(team, who)
        for player, use in self.lacking(team):
            self.note_lacking(player, use, player.at)

    def check_posts(self, team: Team) -> None:
        """Warn where the rules read the fielder at a position, and two unlike players are there."""
        any_post = any(
            use.owner.role is Role.FIELDER and post_of(use.owner) is None
            for use in self.needs.attributes.values()
        )
        posted: dict[str, Player] = {}
        for post, player in team.fielders:
            first = posted.setdefault(post, player)
            read = post in self.needs.posts or (any_post and post)
            if read and first.attributes != player.attributes:
                where = player.written["position"]
                message = f'{first.name} and {player.name} both play "{where}"'
                mend = f"The rules read only {first.name} there. Give one of them another position."
                self.problems.doubt(player.at, "shared-position", message, mend)

    def vacant(self, team: Team) -> list[tree.Who]:
        """The positions that the rules name and nobody plays."""
        unsure = any(
            (p.at, "position") in self._excused and "position" not in p.attributes
            for p in team.lineup
        )
        filled = {post for post, _ in team.fielders}
        vacant = [who for post, who in self.needs.posts.items() if post not in filled]
        return vacant if team.lineup and not unsure else []

    def lacking(self, team: Team) -> Iterator[tuple[Player, tree.AttributeValue]]:
        """Each player without something that the rules read. Other faults are noted at once."""
        for use in self.needs.attributes.values():
            if use.name in self.needs.tables:
                self._check_cards(team, use)
            for player in self.needs.players(team, use.owner):
                if use.name in player.attributes or (player.at, use.name) in self._excused:
                    continue
                if player.at == team.at:  # he stands in for a squad that was left out
                    squad = "pitchers" if player in team.pitchers else "batters"
                    mend = f'List them. The rules read "{use.at.text}" at {use.at}.'
                    self.problems.error(
                        team.at, "too-few-players", f"{team.name} has no {squad}", mend
                    )
                else:
                    self._excused.add((player.at, use.name))
                    yield player, use

    def note_vacant(self, team: Team, who: tree.Who) -> None:
        post = (who.which or who).at.text.strip("\"'")
        message = f'{team.name} has nobody at "{post}"'
        mend = f'Give one of the lineup this "position". The rules read it at {who.at}.'
        self.problems.error(team.at, "missing-attribute", message, mend)

    def note_lacking(self, player: Player, use: tree.AttributeValue, at: Span) -> None:
        mend = f'Give him one, or declare a "default". The rules read it at {use.at}.'
        message, lack = f'{player.name} has no "{use.name}"', MissingRating(use.name, use.at)
        self.problems.append(Diagnostic(at, "missing-attribute", message, mend, missing=lack))

    def _check_cards(self, team: Team, use: tree.AttributeValue) -> None:
        """A kind or a default is read before it is known that the rules roll it."""
        anywhere = use.owner.role is Role.FIELDER and post_of(use.owner) is None
        for player in team.lineup if anywhere else self.needs.players(team, use.owner):
            if (
                use.name in player.attributes
                and player.attributes[use.name] not in self.scope.tables
                and player.attributes[use.name] not in player.cards
            ):
                message = f'there is no table named "{player.written[use.name]}"'
                mend = f'It is the "{use.name}" of {player.name}. Add it under "tables:".'
                self.problems.error(use.at, "unknown-name", message, mend)

    def _misspelt(self, attribute: str, said: Mapping) -> str | None:
        """What a key that nothing reads or declares is a slip for, unless that stands beside it."""
        if attribute in self._meaningful:
            return None
        meant: str | None = self._meant(attribute)
        beside = said.entries.get(meant or "")
        return None if beside and beside.layer == said.entries[attribute].layer else meant

    def _kind(self, kind: Scalar) -> Player | None:
        with self.problems.gathered():
            if (name := fold(kind.name())) in self.kinds:
                return self.kinds[name]
            known = [player.kind for player in self.kinds.values()]
            mend = suggest(name, known, "" if known else "Add it there.")
            message = f'there is no kind of player "{kind.value}" under "players:"'
            raise problem(kind.at, "unknown-name", message, mend)
        return None

    def _squad(self, said: Mapping, squad: str) -> tuple[Player, ...]:
        items: list[Node] = said.items(squad)
        if isinstance(line := said.get(squad), Scalar) and items and not line.broken:
            items = [Scalar(line.at, broken=True)]
            with self.problems.gathered():
                items = [*self._names_in(line, squad)]
        nameless = "Pitcher" if squad == "pitchers" else "Batter"
        return tuple(self._listed(item, nameless) for item in items)

    def _names_in(self, line: Scalar, squad: str) -> Iterator[Scalar]:
        """The players of `O-O-R` or `Ann Lee, Bo Diaz`, each at his own place."""
        if fold(line.value) in self.kinds:
            yield line
        elif not self.kinds and whole_number(line.value) is not None:
            mend = "List them by name, as in [Ann, Bo, Cy]."
            raise line.refuse(f'"{squad}" is a list of players, not a count', mend)
        elif not self.kinds and "," not in line.value and "\n" in line.at.text:
            raise line.refuse("YAML joins these lines", 'Start each with "- ".', "joined-lines")
        elif "," in line.value or (squad != "lineup" and not self.kinds):
            yield from line.pieces()
        else:
            text, end = plain(line.text()), 0
            for name in split_order(text, list(self.kinds)):
                end = text.index(name, end) + len(name)
                yield Scalar(line.span(end - len(name), end), name)

    def _listed(self, item: Node, nameless: str) -> Player:
        """A bare word is a kind, or a name where the game has no kinds."""
        return self.player(as_mapping(item, item.at, "kind" if self.kinds else "name"), nameless)


def _identity(said: Mapping) -> str:
    given = said.scalar("id")
    return printable(" ".join(given.value.split()))[: limits.NAME_LENGTH] if given else ""
