"""From a lineup card to a club on the field, and back.

`engine.match` sets up the same game from the same players, to be stepped through.
"""

from dicerules.baseball.clubs import join_bench, join_bullpen, join_order, start_on_the_mound
from dicerules.baseball.scorebook import Scorebook
from dicerules.baseball.season.batters import is_on_the_staff
from dicerules.baseball.season.state import (
    HIS_OWN,
    NO_PLACE,
    CarriedValue,
    CounterInAGame,
    LineupCard,
    ScheduledGame,
    SeasonState,
)
from dicerules.baseball.season.workload import condition_of, value_on
from dicerules.baseball.state import AWAY_SIDE, NOBODY, Club, GameState
from dicerules.baseball.teams import bench_list, bullpen_list
from dicerules.baseball.turns import open_half


def take_the_field(
    season: SeasonState, due: ScheduledGame, game: GameState, book: Scorebook
) -> None:
    game.copy_from(season.blank)
    game.board.inning = 1
    season.sides.suited.truncate(1)  # there is no player 0
    season.sides.first_players[AWAY_SIDE] = 1
    for side in range(2):
        club = game.offense if side == AWAY_SIDE else game.defense
        game.teams.squads[bench_list(side)].truncate(0)
        game.teams.squads[bullpen_list(side)].truncate(0)
        turn_out(season, due, game, club, side)
        season.sides.first_players[side + 1] = len(season.sides.suited)
        for number, counter in enumerate(season.lasting):
            if counter.of_offense != NO_PLACE:
                carried = season.so_far.team_counters[due.teams[side]][number]
                place = counter.of_offense if side == AWAY_SIDE else counter.of_defense
                value = value_on(counter, carried, due.day)
                game.counters[place] = season.sides.team_counters[side][number].brought = value
    for player in range(1, len(season.sides.suited)):
        open_his_lines(season, due, game, book, player)
    open_half(game)


def turn_out(
    season: SeasonState, due: ScheduledGame, game: GameState, club: Club, side: int
) -> None:
    """Where pitchers bat, a man who does both is one player. Elsewhere he is two."""
    card, pitcher = season.sides.lineups[side], NOBODY
    for place, member in enumerate(card.batters):
        who, position = season.members[member], card.positions[place]
        pitches = due.pitchers_bat and is_on_the_staff(card, member)
        player = suit_up(
            season, due, game, member, who.two_way_card if pitches else who.batting_card
        )
        word = season.position_words[who.position if position == HIS_OWN else position]
        if season.position_column and position != HIS_OWN:
            game.teams.cards[player].ratings[season.position_column] = word
        join_order(game, club, player, word)
        pitcher = player if pitches else pitcher
    first_pitcher = len(season.sides.suited)
    for place, member in enumerate(card.pitchers):
        who = season.members[member]
        if place == 0 and pitcher:
            start_on_the_mound(club, pitcher)
            continue
        his = who.two_way_card if due.pitchers_bat else who.pitching_card
        player = suit_up(season, due, game, member, his)
        if place == 0:
            start_on_the_mound(club, player)
        else:
            join_bullpen(game, game.teams, club, side, player)
    for member in card.bench:
        player = already_suited(season, member, first_pitcher) if due.pitchers_bat else NOBODY
        player = player or suit_up(season, due, game, member, season.members[member].batting_card)
        join_bench(game, game.teams, club, side, player)


def already_suited(season: SeasonState, member: int, first: int) -> int:
    if season.members[member].pitching_card:
        for player in range(first, len(season.sides.suited)):
            if season.sides.suited[player].member == member:
                return player
    return NOBODY


def suit_up(
    season: SeasonState, due: ScheduledGame, game: GameState, member: int, card: int
) -> int:
    """It gives his number in the game."""
    player, suited = len(season.sides.suited), season.sides.suited.grow()
    suited.member = member
    game.teams.cards[player].copy_from(season.cards[card])
    for number, counter in enumerate(season.lasting):
        if counter.of_player != NO_PLACE:
            value = value_on(counter, condition_of(season, member).counters[number], due.day)
            game.players[player].counters[counter.of_player] = suited.counters[number].brought = (
                value
            )
    return player


def open_his_lines(
    season: SeasonState, due: ScheduledGame, game: GameState, book: Scorebook, player: int
) -> None:
    """A record book has fresh lines for each game. Otherwise a member's add up all season."""
    line = season.sides.suited[player].member + len(season.members) * due.is_playoff
    if game.rules.keeps_sheets:
        line = player
        book.lines[line].clear()
        season.counted[line].clear()
    game.teams.cards[player].line = line


def leave_the_field(
    season: SeasonState, due: ScheduledGame, game: GameState, book: Scorebook
) -> None:
    """Notes what each did today, and the counters that the game has changed."""
    for player in range(1, len(season.sides.suited)):
        suited, line = season.sides.suited[player], game.teams.cards[player].line
        today, counted = season.so_far.workloads[suited.member].today, season.counted[line]
        turns = book.lines[line].batting.plate_appearances
        faced = book.lines[line].pitching.plate_appearances
        today.turns += turns - counted.turns
        today.faced += faced - counted.faced
        counted.turns, counted.faced = turns, faced
        for number, counter in enumerate(season.lasting):
            if counter.of_player != NO_PLACE:
                carried = condition_of(season, suited.member).counters[number]
                value = game.players[player].counters[counter.of_player]
                carry_on(carried, suited.counters[number], value, due.day)
    for side in range(2):
        note_starter(season, season.sides.lineups[side])
        bats = game.offense.leadoff == season.sides.first_players[side]
        for number, counter in enumerate(season.lasting):
            if counter.of_offense != NO_PLACE:
                carried = season.so_far.team_counters[due.teams[side]][number]
                value = game.counters[counter.of_offense if bats else counter.of_defense]
                carry_on(carried, season.sides.team_counters[side][number], value, due.day)


def note_starter(season: SeasonState, card: LineupCard) -> None:
    if card.pitchers:
        season.so_far.workloads[card.pitchers[0]].today.starts = 1


def carry_on(carried: CarriedValue, counter: CounterInAGame, value: int, day: int) -> None:
    counter.left = value
    if value != counter.brought:
        carried.value = value
        carried.day = day
