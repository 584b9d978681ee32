"""Who starts, and who is in the bullpen."""

from dicerules.baseball.season.state import LineupCard, ScheduledGame, SeasonState
from dicerules.baseball.season.workload import ONE, Desk, condition_of, is_unfit

_PLAYOFF_ROTATION = 4
_FEWEST_RELIEVERS, _MOST_RELIEVERS = 3, 8
_FAR_AHEAD = 10 * ONE  # batters faced, of the average reliever

# Tiers of starters, and then of relievers.
_OPENING, _RESTED, _TIRED, _NO_STARTER, _UNFIT = range(5)
_READY, _OVERUSED, _RESTING = range(3)


def pick_starter(season: SeasonState, desk: Desk, game: ScheduledGame, side: int) -> None:
    """He goes on the card, if the team has any pitcher."""
    club, ranking = season.clubs[game.teams[side]], desk.pitchers
    named, card = season.forms[game.forms[side]].pitcher, season.sides.lineups[side]
    ranking.restart()
    for member in range(club.first, club.end):
        if can_pitch(season, member) and season.members[member].real.starts:
            rank_starter(season, desk, game, member)
    if not ranking or ranking.tier(0) == _UNFIT:
        for member in range(club.first, club.end):
            if can_pitch(season, member) and not season.members[member].real.starts:
                tier = _UNFIT if is_unfit(season, desk, member, game.day) else _NO_STARTER
                ranking.add(member, tier, -condition_of(season, member).can_start_on * ONE)
    elif game.is_playoff:
        take_turns(season, desk)
    if named and can_pitch(season, named) and not is_unfit(season, desk, named, game.day):
        card.pitchers.append(named)
    elif ranking:
        card.pitchers.append(ranking.member(0))


def next_starter(season: SeasonState, desk: Desk, starter: int) -> int:
    """Of the others who were just ranked, the one who is owed a start most, if there is one."""
    ranking, workloads, found = desk.pitchers, season.so_far.workloads, 0
    for rank in range(len(ranking)):
        member = ranking.member(rank)
        is_owed_more = not found or workloads[member].owed.starts > workloads[found].owed.starts
        if member != starter and ranking.tier(rank) < _NO_STARTER and is_owed_more:
            found = member
    return found


def can_pitch(season: SeasonState, member: int) -> bool:
    return season.members[member].pitching_card != 0 and season.so_far.workloads[member].with_team


def rank_starter(season: SeasonState, desk: Desk, game: ScheduledGame, member: int) -> None:
    """The rotation opens in the roster's order. After that, whoever is owed most is next."""
    who, his = season.members[member], season.so_far.workloads[member]
    if is_unfit(season, desk, member, game.day):
        desk.pitchers.add(member, _UNFIT, 0)
    elif game.is_playoff:
        desk.pitchers.add(member, _RESTED, -who.starting_rank * ONE)
    elif condition_of(season, member).can_start_on > game.day:
        desk.pitchers.add(member, _TIRED, -condition_of(season, member).can_start_on * ONE)
    elif who.opens and not his.starts:
        desk.pitchers.add(member, _OPENING, 0)
    else:
        desk.pitchers.add(member, _RESTED, his.owed.starts)


def take_turns(season: SeasonState, desk: Desk) -> None:
    """In the playoffs the best few start in turn."""
    ranking, best = desk.pitchers, desk.rotation
    best.truncate(0)
    for rank in range(min(len(ranking), _PLAYOFF_ROTATION)):
        if ranking.tier(rank) != _UNFIT:
            best.append(ranking.member(rank))
    ranking.restart()
    for member in best:
        ranking.add(member, _RESTED, -season.so_far.workloads[member].playoff_starts * ONE)


def pick_bullpen(season: SeasonState, desk: Desk, game: ScheduledGame, side: int) -> None:
    """Whoever is furthest behind his share is listed first. If too few are ready, the overused
    make up the number, and then the tired."""
    club, card, ranking = season.clubs[game.teams[side]], season.sides.lineups[side], desk.pitchers
    spared = next_starter(season, desk, card.pitchers[0])
    relievers = owed = 0
    for member in range(club.first, club.end):
        counts = season.members[member].relieves and season.so_far.workloads[member].with_team
        relievers += counts
        owed += season.so_far.workloads[member].owed.faced * counts
    least, is_paced = owed // max(relievers, 1) - _FAR_AHEAD, False
    ranking.restart()
    for member in range(club.first, club.end):
        who = season.members[member]
        rotates = game.is_playoff and who.starting_rank < _PLAYOFF_ROTATION and who.real.starts > 0
        if (
            who.relieves
            and member != spared
            and not rotates
            and is_free(season, desk, game, card, member)
        ):
            is_paced |= who.real.faced > 0
            behind = season.so_far.workloads[member].owed.faced
            tier = _OVERUSED if behind < least and not game.is_playoff else _READY
            if condition_of(season, member).can_relieve_on > game.day:
                tier = _RESTING
            ranking.add(member, tier, -who.relief_rank * ONE if game.is_playoff else behind)
    for rank in range(min(len(ranking), _MOST_RELIEVERS) if is_paced else len(ranking)):
        if rank < _FEWEST_RELIEVERS or ranking.tier(rank) == _READY:
            card.pitchers.append(ranking.member(rank))


def is_free(
    season: SeasonState, desk: Desk, game: ScheduledGame, card: LineupCard, member: int
) -> bool:
    if not season.so_far.workloads[member].with_team or member == card.pitchers[0]:
        return False
    return desk.in_lineup[member] != desk.game and not is_unfit(season, desk, member, game.day)
