"""Finds the team or the person that a cell of a sheet names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from dicerules.diagnostics import RulesError, Source, Span, UsageError, listing, suggest
from dicerules.loading.yaml.document import Scalar
from dicerules.season.model import Franchise, LeagueOutline, ListedTeam, Person
from dicerules.text import fold


class TeamNames:
    """A team goes by its id, its name, its other names, or words that only its name has."""

    def __init__(self, franchises: Sequence[Franchise | ListedTeam]) -> None:
        self._ids = [one.id for one in franchises]
        having = defaultdict[str, set[int]](set)
        for place, one in enumerate(franchises):
            words = fold(one.name).split("_")
            for cut in range(1, len(words)):
                having["_".join(words[:cut])].add(place)
                having["_".join(words[cut:])].add(place)
        self.places = {words: min(teams) for words, teams in having.items() if len(teams) == 1}
        everyone = list(enumerate(franchises))
        self.places |= {fold(name): place for place, one in everyone for name in one.also}
        self.places |= {fold(one.name): place for place, one in everyone}
        self.places |= {fold(one.id): place for place, one in everyone}

    def find(self, text: str) -> int | None:
        return self.places.get(fold(text))

    def place(self, cell: Scalar, *others: str) -> int:
        """`others` are words that the cell might have held instead."""
        if (place := self.find(cell.name())) is None:
            mend = suggest(cell.value, [*others, *self._ids])
            raise cell.refuse(f'this league has no team "{cell.value}"', mend, "unknown-name")
        return place


class PeopleNames:
    """A person goes by his id, his name, or the end of his name if nobody else here shares it."""

    def __init__(self, league: LeagueOutline, people: Iterable[Person], where: str) -> None:
        self.league, self.where, self.people = league, where, list(people)
        by_end, by_name, by_roster, by_id = (defaultdict[str, set[Person]](set) for _ in range(4))
        for person in self.people:
            words = fold(person.name).split("_")
            for cut in range(1, len(words)):
                by_end["_".join(words[cut:])].add(person)
            by_name[fold(person.name)].add(person)
            by_id[fold(person.id)].add(person)
            for team, own in person.teams.items():
                by_roster[fold(own)].add(person)
                for name in (person.name, own):
                    by_id[fold(f"{name} ({league.franchises[team].id})")].add(person)
        self.called = {**by_end, **by_roster, **by_id}
        # A name that two people share is neither's, though it may be the id of one.
        self.called |= {n: who for n, who in by_name.items() if len(who) > 1 or n not in by_id}

    def knows(self, name: str) -> bool:
        return fold(name) in self.called

    def person(self, cell: Scalar) -> Person:
        found = self.called.get(fold(cell.name()), set())
        if len(found) > 1:
            spelt = sorted(f'"{self.in_full(person)}"' for person in found)
            message = f'{self.where} has more than one "{cell.value}"'
            raise cell.refuse(message, f"Write {listing(spelt, 'or')}.")
        if not found:
            names = [person.name for person in self.people]
            near = sorted(names, key=lambda name: name[:1] != cell.value[:1])
            ends = [name.split()[-1] for name in names]
            mend = suggest(
                cell.value, [*near, *ends], "Write his name or id, as his roster has it."
            )
            raise cell.refuse(f'{self.where} has no player "{cell.value}"', mend, "unknown-name")
        return next(iter(found))

    def in_full(self, person: Person) -> str:
        team, own = next(iter(person.teams.items()))
        for name in (person.name, f"{person.name} ({self.league.franchises[team].id})"):
            if self.called[fold(name)] == {person}:
                return name
        return f"{own} ({self.league.franchises[team].id})"


def person_called(league: LeagueOutline, name: str, team: int | None = None) -> Person:
    """For a name that was typed in a command or a form. With a team, he must be one of its own."""
    if team is None:
        names = PeopleNames(league, league.people.values(), league.name)
    else:
        names = PeopleNames(league, league.ever_with(team), league.franchises[team].name)
    with typed_by_hand():
        return names.person(typed_cell(name))


def day_called(league: LeagueOutline, day: str) -> int:
    with typed_by_hand():
        return max(league.calendar.day(typed_cell(day)), 1)


def name_called(name: str) -> str:
    with typed_by_hand():
        return typed_cell(name).name()


def typed_cell(text: str) -> Scalar:
    return Scalar(Span(Source("")), text)


@contextmanager
def typed_by_hand() -> Iterator[None]:
    """What would be a problem in a sheet is a wrong argument in a command or a form."""
    try:
        yield
    except RulesError as error:
        (found,) = error.diagnostics
        raise UsageError(f"{found.message[:1].upper()}{found.message[1:]}.", found.mend) from None
