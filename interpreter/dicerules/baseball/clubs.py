"""Who bats, pitches and plays where, and how that changes.

A `site` is where in the rule file the change is asked for.
"""

from enum import IntEnum

from dicerules.baseball.failures import Breach, halt
from dicerules.baseball.host import Audience
from dicerules.baseball.state import (
    BATTER,
    DESIGNATED_HITTER,
    NOBODY,
    ON_THE_MOUND,
    Club,
    GameState,
    Phase,
    Status,
)
from dicerules.baseball.teams import Teams, bench_list, bullpen_list

_MOST_PLACED = 4  # in one turn, which is enough to put two on a base


class Group(IntEnum):
    """Players whom a rule can go through."""

    RUNNERS = 1
    OFFENSE_BENCH = 2
    OFFENSE_BULLPEN = 3
    OFFENSE_FIELDERS = 4
    DEFENSE_BENCH = 5
    DEFENSE_BULLPEN = 6
    DEFENSE_FIELDERS = 7


BENCHES = frozenset((Group.OFFENSE_BENCH, Group.DEFENSE_BENCH))
BULLPENS = frozenset((Group.OFFENSE_BULLPEN, Group.DEFENSE_BULLPEN))
FIELDERS = frozenset((Group.OFFENSE_FIELDERS, Group.DEFENSE_FIELDERS))
DEFENDING = frozenset((Group.DEFENSE_BENCH, Group.DEFENSE_BULLPEN, Group.DEFENSE_FIELDERS))


def join_order(game: GameState, club: Club, player: int, position: int) -> None:
    """Before the game. Its batters are numbered one after another."""
    if not club.batters:
        club.leadoff = club.up = player
    club.batters += 1
    club.end_of_order = player + 1
    game.players[player].holder = player
    game.players[player].position = position


def start_on_the_mound(club: Club, player: int) -> None:
    """Once the order is whole."""
    club.pitcher = player
    club.pitcher_bats = club.leadoff <= player < club.end_of_order


def join_bench(game: GameState, teams: Teams, club: Club, side: int, player: int) -> None:
    club.bench += 1
    club.bench_list = bench_list(side)
    teams.squads[club.bench_list].append(player)
    game.players[player].status.add(Status.ON_BENCH)


def join_bullpen(game: GameState, teams: Teams, club: Club, side: int, player: int) -> None:
    club.bullpen += 1
    club.bullpen_list = bullpen_list(side)
    teams.squads[club.bullpen_list].append(player)
    game.players[player].status.add(Status.IN_BULLPEN)


def place_after(club: Club, place: int) -> int:
    return club.leadoff if place + 1 == club.end_of_order else place + 1


def on_deck(game: GameState) -> int:
    return game.players[place_after(game.offense, game.offense.up)].holder


def place_held_by(game: GameState, club: Club, player: int) -> int:
    """His place in its order, or 0."""
    for place in range(club.leadoff, club.end_of_order):
        if game.players[place].holder == player:
            return place
    return 0


def place_that_plays(game: GameState, club: Club, position: int) -> int:
    """The first place in its order with this position, or 0."""
    for place in range(club.leadoff, club.end_of_order):
        if game.players[place].position == position:
            return place
    return 0


def fielder(game: GameState, position: int) -> int:
    place = place_that_plays(game, game.defense, position)
    return game.players[place].holder if place and position != DESIGNATED_HITTER else NOBODY


def pitches(game: GameState, player: int) -> bool:
    return player == game.offense.pitcher or player == game.defense.pitcher


def replaced(game: GameState, player: int) -> bool:
    return Status.GONE in game.players[player].status


def has(game: GameState, words: int, word: int) -> bool:
    return game.teams.has_word(words, word)


def group_size(game: GameState, group: Group) -> int:
    """With those who are no longer to be counted."""
    if group == Group.RUNNERS:
        return 3
    club = game.defense if group in DEFENDING else game.offense
    if group in FIELDERS:
        return club.end_of_order - club.leadoff
    return len(game.teams.squads[club.bench_list if group in BENCHES else club.bullpen_list])


def group_member(game: GameState, group: Group, index: int) -> int:
    """Nobody, if the player at this place in the group is not to be counted."""
    if group == Group.RUNNERS:
        return game.standing[3 - index]
    club = game.defense if group in DEFENDING else game.offense
    if group in FIELDERS:
        place = game.players[club.leadoff + index]
        return NOBODY if place.position == DESIGNATED_HITTER else place.holder
    player = game.teams.squads[club.bench_list if group in BENCHES else club.bullpen_list][index]
    waiting = Status.ON_BENCH if group in BENCHES else Status.IN_BULLPEN
    return player if waiting in game.players[player].status else NOBODY


def is_in(game: GameState, group: Group, player: int) -> bool:
    for index in range(group_size(game, group)):
        if group_member(game, group, index) == player:
            return True
    return False


def leave_the_bench(game: GameState, club: Club, player: int) -> None:
    status = game.players[player].status
    club.bench -= Status.ON_BENCH in status
    status.discard(Status.ON_BENCH)


def stop_waiting(game: GameState, club: Club, player: int) -> None:
    """A man who both bats and pitches may be on the bench and in the bullpen at once."""
    leave_the_bench(game, club, player)
    status = game.players[player].status
    club.bullpen -= Status.IN_BULLPEN in status
    status.discard(Status.IN_BULLPEN)


def leave_the_game(game: GameState, club: Club, player: int) -> None:
    stop_waiting(game, club, player)
    game.players[player].status.add(Status.GONE)


def substitute(game: GameState, host: Audience, site: int, leaving: int, entering: int) -> None:
    """He takes the other's place in the order, in the field and on the bases."""
    if not leaving or not entering:
        return
    defends = place_held_by(game, game.defense, leaving) != 0
    club = game.defense if defends else game.offense
    if not is_in(game, Group.DEFENSE_BENCH if defends else Group.OFFENSE_BENCH, entering):
        halt(game, Breach.NOT_AVAILABLE, site, entering)
    if leaving == club.pitcher and not club.bullpen:
        halt(game, Breach.NO_PITCHER, site, leaving)
    for start in range(4):
        if game.standing[start] == leaving:
            game.standing[start] = entering
    leave_the_bench(game, club, entering)
    place = place_held_by(game, club, leaving)
    if place:
        game.players[place].holder = entering
        leave_the_game(game, club, leaving)
    host.substituted(defends, leaving, entering)


def relieve(game: GameState, host: Audience, site: int, entering: int) -> None:
    """Where pitchers bat, he takes the pitcher's place in the order, unless he has one."""
    if not entering:
        return
    club, turn = game.defense, game.turn
    leaving, bats_for = club.pitcher, NOBODY
    own_place = place_held_by(game, club, entering)
    if not own_place and not is_in(game, Group.DEFENSE_BULLPEN, entering):
        halt(game, Breach.NOT_AVAILABLE, site, entering)
    if entering == leaving:
        return
    if BATTER in turn.moved and not turn.faced:
        turn.faced = leaving
    club.pitcher = entering
    stop_waiting(game, club, entering)
    mound = place_that_plays(game, club, ON_THE_MOUND) if club.pitcher_bats else 0
    if mound and not own_place:
        bats_for = game.players[mound].holder
        game.players[mound].holder = entering
        leave_the_game(game, club, bats_for)
    if not place_held_by(game, club, leaving):
        leave_the_game(game, club, leaving)
    host.relieved(leaving, entering, bats_for)
    if mound and own_place:
        station(game, host, site, entering, ON_THE_MOUND)


def relieve_by_force(game: GameState, host: Audience) -> None:
    """A pitcher has been batted for, and the rule file has brought in no other."""
    for index in range(group_size(game, Group.DEFENSE_BULLPEN)):
        entering = group_member(game, Group.DEFENSE_BULLPEN, index)
        if entering:
            relieve(game, host, 0, entering)
            return
    halt(game, Breach.NO_PITCHER, 0, game.defense.pitcher)


def station(game: GameState, host: Audience, site: int, player: int, position: int) -> None:
    """Two players change positions, so none is ever left empty by this alone."""
    defends = place_held_by(game, game.defense, player) != 0
    club = game.defense if defends else game.offense
    own, other = place_held_by(game, club, player), place_that_plays(game, club, position)
    if not own:
        halt(game, Breach.NOT_AVAILABLE, site, player)
    if other == own:
        return
    before = game.players[own].position
    game.players[own].position = position
    host.stationed(defends, player, position)
    if other:
        game.players[other].position = before
        host.stationed(defends, game.players[other].holder, before)


def place(game: GameState, site: int, base: int) -> None:
    """A runner goes there when the turn ends."""
    if game.phase <= Phase.TURN and len(game.turn.placed) < _MOST_PLACED:
        game.turn.placed.append(base)
        game.sites.placed[base] = site


def place_runners(game: GameState, host: Audience) -> None:
    for base in game.turn.placed:
        if base in game.occupied:
            halt(game, Breach.PLACED_ON_A_RUNNER, game.sites.placed[base], base)
        runner = last_batter_not_on_base(game)
        game.standing[base] = runner
        game.occupied.add(base)
        host.placed(runner, base)


def last_batter_not_on_base(game: GameState) -> int:
    """If the whole order is on base, it is the last batter all the same."""
    club, standing = game.offense, game.standing
    batters = club.end_of_order - club.leadoff
    last = club.up - club.leadoff - (BATTER not in game.turn.moved)
    for back in range(batters):
        player = game.players[club.leadoff + (last - back) % batters].holder
        if player != standing[1] and player != standing[2] and player != standing[3]:
            return player
    return game.players[club.leadoff + last % batters].holder
