"""A book's lineups and deals. They bear only on games to come: those played stay as they were."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from dicerules.diagnostics import UsageError, listing, suggest
from dicerules.season.books.changes import BookFile
from dicerules.season.books.contents import Contents, EntryKey
from dicerules.season.books.deals import Deal, DealKind, holders_of
from dicerules.season.books.dugout import Dugout
from dicerules.season.books.own_lineups import NOTHING_GIVEN, LineupUse, OwnLineup, for_any_pitcher
from dicerules.season.model import Fixture, GivenLineup, Person, RosterMove
from dicerules.season.names import day_called, name_called, person_called
from dicerules.text import fold


class ManagedBook(BookFile):
    """Teams and players go by any name that a sheet could give them."""

    @property
    def deals(self) -> Mapping[int, Deal]:
        """By their numbers."""
        return self._read().deals

    def dugout(self, team: str, number: int | None = None) -> Dugout:
        """For a game of this team's, or else for its next."""
        contents = self._read()
        place = contents.directory.place_of(team)
        game, fixtures = _game_of(contents, place, number), self._fixtures(contents)
        own = [one for one in contents.lineups.values() if one.team == place]
        once = _given(contents, "once", place, game.number)
        onward = (one for one in own if one.use == "onward" and one.game <= game.number)
        record = fixtures.fresh(contents, game.number)
        latest = max(onward, key=lambda one: one.game, default=None)
        return Dugout(
            *(fixtures.league, game, place),
            match=self._league(contents, record).match(game, record.selections),
            ready={one.person: one for one in fixtures.readiness(contents, game.number, place)},
            kept={one.name: one.given for one in own if one.use == "kept"},
            own_order="once"
            if once.batters
            else "onward"
            if latest and latest.given.batters
            else "",
            own_starter=bool(once.pitcher),
        )

    def set_lineup(self, dugout: Dugout, given: GivenLineup, *, onward: bool = False) -> None:
        """What is not given stays as it is. With `onward`, the order is for later games too."""
        team, number = dugout.team, dugout.game.number

        def written(contents: Contents) -> Contents:
            _game_of(contents, team, number)
            before = _given(contents, "once", team, number)
            once = GivenLineup(given.batters or before.batters, given.pitcher or before.pitcher)
            if onward:
                order = GivenLineup(for_any_pitcher(once.batters or dugout.order), "")
                contents = _with_lineup(contents, OwnLineup("onward", team, number, "", order))
                once = once._replace(batters=())
            return _with_lineup(contents, OwnLineup("once", team, number, "", once))

        self._change(written)

    def clear_lineup(self, dugout: Dugout) -> None:
        """Hands this game back to the manager, and ends an order that was for later games too."""
        team, number = dugout.team, dugout.game.number

        def cleared(contents: Contents) -> Contents:
            for use in ("once", "onward"):
                contents = _with_lineup(contents, OwnLineup(use, team, number, "", NOTHING_GIVEN))
            return contents

        self._change(cleared)

    def keep_lineup(self, dugout: Dugout, name: str) -> None:
        """Keeps the order under a name, in the place of any other of that name."""
        order = GivenLineup(for_any_pitcher(dugout.order), "")
        kept = OwnLineup("kept", dugout.team, 0, name_called(name), order)
        self._change(lambda contents: _with_lineup(contents, kept))

    def forget_lineup(self, dugout: Dugout, name: str) -> None:
        kept_lineup(dugout, name)
        nothing = OwnLineup("kept", dugout.team, 0, name, NOTHING_GIVEN)
        self._change(lambda contents: _with_lineup(contents, nothing))

    def trade(self, player: str, *, to: str = "", other: str = "", day: int | str = "") -> int:
        """To a team, or else for an `other` player. Like each deal, it gives its number.

        Without a `day`, a deal is made before his team's next game.
        """
        if bool(to) == bool(other):
            raise UsageError("Say either which team he goes to, or whom he is traded for.")

        def traded(contents: Contents, person: Person, when: int) -> Deal:
            league, name = contents.directory, person.name
            if to:
                moves = [RosterMove(when, person.id, league.place_of(to))]
            else:
                second = person_called(league, other)
                teams = (_only_team(contents, one, when) for one in (second, person))
                moves = [
                    RosterMove(when, one.id, t)
                    for one, t in zip((person, second), teams, strict=True)
                ]
            if (now := league.teams_of(person.id, when)) == (moves[0].to,):
                raise UsageError(f"{name} is with {league.franchises[now[0]].name} already.")
            return Deal("trade", tuple(moves))

        return self._deal(player, day, traded)

    def release(self, player: str, *, day: int | str = "") -> int:
        """He plays for nobody, until he is traded to a team."""
        return self._put_out("release", player, day, None)

    def sit(self, player: str, *, day: int | str = "", days: int | None = None) -> int:
        """He is out for so many days, or else until he is brought back."""
        if days is not None and days < 1:
            raise UsageError("He must sit for at least one day.")
        return self._put_out("sit", player, day, days)

    def bring_back(self, player: str, *, day: int | str = "") -> int:
        def back(contents: Contents, person: Person, when: int) -> Deal:
            if contents.directory.teams_of(person.id, when):
                raise UsageError(
                    f"{person.name} is not out on {contents.directory.calendar.spell(when)}."
                )
            return Deal("back", (RosterMove(when, person.id, "back"),))

        return self._deal(player, day, back)

    def undo_deal(self, number: int) -> None:
        def undone(contents: Contents) -> Contents:
            if number not in contents.deals:
                mend = (
                    f"There is {listing(contents.deals)}." if contents.deals else "There are none."
                )
                raise UsageError(f"This book has no move {number}.", mend)
            return self._fielded(
                contents.changed({("deals", number): None}), contents.deals[number]
            )

        self._change(undone)

    def _put_out(self, kind: DealKind, player: str, day: int | str, days: int | None) -> int:
        def out(_: Contents, person: Person, when: int) -> Deal:
            return Deal(kind, (RosterMove(when, person.id, "out"),), days and when + days)

        return self._deal(player, day, out)

    def _deal(
        self, player: str, day: int | str, make: Callable[[Contents, Person, int], Deal]
    ) -> int:
        def dealt(contents: Contents) -> Contents:
            person = person_called(contents.directory, player)
            when = (
                _next_day(contents, person)
                if day == ""
                else day_called(contents.directory, str(day))
            )
            deal = make(contents, person, when)
            return self._fielded(contents.changed({("deals", _next(contents.deals)): deal}), deal)

        return max(self._change(dealt).deals)

    def _fielded(self, contents: Contents, deal: Deal) -> Contents:
        """Refuses a change that leaves a team too few players for its next game."""
        league, coming = (
            contents.directory,
            [g for g in contents.due(None, None) if g.day >= deal.day],
        )
        for move in deal.moves:
            teams = {*holders_of(league, move.person, deal.day - 1), move.to}
            games = {next((game for game in coming if team in game.teams), None) for team in teams}
            for game in filter(None, games):
                self._fixtures(contents).fresh(contents, game.number)
        return contents


def kept_lineup(dugout: Dugout, name: str) -> GivenLineup:
    for own, given in dugout.kept.items():
        if fold(own) == fold(name):
            return given
    team = dugout.league.franchises[dugout.team].name
    mend = suggest(name, dugout.kept) if dugout.kept else "It has kept none."
    raise UsageError(f'{team} has no lineup "{name}".', mend)


def _game_of(contents: Contents, team: int, number: int | None) -> Fixture:
    league = contents.directory
    name = league.franchises[team].name
    if number is None:
        if game := next((one for one in contents.due(None, None) if team in one.teams), None):
            return game
        raise UsageError(f"{name} has no game waiting to begin.")
    if team not in (game := contents.fixture(number)).teams:
        raise UsageError(f"{name} is not in {league.matchup(game)}.")
    if number in contents.under_way:
        raise UsageError(f"Game {number} is under way, so its lineups are written.")
    return game


def _given(contents: Contents, use: LineupUse, team: int, game: int) -> GivenLineup:
    found = (one.given for one in contents.lineups.values() if one[:3] == (use, team, game))
    return next(found, NOTHING_GIVEN)


def _with_lineup(contents: Contents, new: OwnLineup) -> Contents:
    """It takes the place of any other for the same use. An onward one also ends those after it."""

    def gives_way(old: OwnLineup) -> bool:
        same_games = old.game >= new.game if new.use == "onward" else old.game == new.game
        return (old.use, old.team, fold(old.name)) == (
            new.use,
            new.team,
            fold(new.name),
        ) and same_games

    changes: dict[EntryKey, OwnLineup | None] = {
        ("lineups", number): None for number, old in contents.lineups.items() if gives_way(old)
    }
    ends_another = new.use == "onward" and any(
        old[:2] == new[:2] and not gives_way(old) for old in contents.lineups.values()
    )
    if new.given != NOTHING_GIVEN or ends_another:
        changes["lineups", _next(contents.lineups)] = new
    return contents.changed(changes) if changes else contents


def _next(entries: Mapping[int, object]) -> int:
    return max(entries, default=0) + 1


def _next_day(contents: Contents, person: Person) -> int:
    """Of the first game that he could still be kept from, or else the day after the last."""
    league = contents.directory
    for game in contents.due(None, None):
        if not {*game.teams}.isdisjoint(holders_of(league, person.id, game.day)):
            return game.day
    return 1 + max((record.fixture.day for record in contents.games.values()), default=0)


def _only_team(contents: Contents, person: Person, day: int) -> int:
    first, *others = holders_of(contents.directory, person.id, day)
    if others:
        names = listing(contents.directory.franchises[team].name for team in (first, *others))
        raise UsageError(
            f"{person.name} plays for {names}.", "Trade each man to a team by its name."
        )
    return first
