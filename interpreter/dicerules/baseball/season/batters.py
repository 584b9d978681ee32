"""Who plays where, in what order they bat, and who is on the bench."""

from dicerules.baseball.season.state import (
    HIS_OWN,
    NO_PLACE,
    LineupCard,
    LineupForm,
    Member,
    ScheduledGame,
    SeasonState,
)
from dicerules.baseball.season.workload import ONE, Desk, is_unfit

_FEWEST_RESERVES, _MOST_RESERVES = 2, 6
_FAR_AHEAD = 4 * ONE  # turns at bat
_FIT, _UNFIT = range(2)  # tiers
_NOT_REACHED = -2


def pick_batters(season: SeasonState, desk: Desk, game: ScheduledGame, side: int) -> bool:
    """Those who are owed most play, if the others can shift to make room. The starter is on the
    card already. It tells whether there were players enough."""
    form, card, ranking = season.forms[game.forms[side]], season.sides.lineups[side], desk.batters
    empty = len(form.posts) - seat_the_named(season, desk, game, side)
    rank_batters(season, desk, game, side)
    for rank in range(len(ranking)):
        member = ranking.member(rank)
        if empty and ranking.tier(rank) == _FIT and desk.in_lineup[member] != desk.game:
            empty -= seat(season, desk, form, member)
    for rank in range(len(ranking) if empty else 0):  # anybody, wherever there is a gap
        post = first_empty_post(desk, form)
        if post != NO_PLACE and desk.in_lineup[ranking.member(rank)] != desk.game:
            take_post(desk, post, ranking.member(rank))
            empty -= 1
    if empty:
        return False
    send_back_to_their_posts(season, desk, form)
    write_order(season, desk, form, card)
    return True


def seat_the_named(season: SeasonState, desk: Desk, game: ScheduledGame, side: int) -> int:
    """The starter, where he bats, and those of a given lineup who can play. It tells how many."""
    form, card = season.forms[game.forms[side]], season.sides.lineups[side]
    starter, seated = card.pitchers[0] if card.pitchers else 0, 0
    starter_bats = form.pitchers_post != NO_PLACE and (
        game.pitchers_bat or season.members[starter].batting_card != 0
    )
    for number, post in enumerate(form.posts):
        member = post.member if form.is_given else 0
        if starter_bats and number == form.pitchers_post:
            member = starter
        elif member and not may_play(season, desk, game, member, starter, starter_bats):
            member = 0
        desk.is_settled[number] = member != 0
        take_post(desk, number, member)
        seated += member != 0
    return seated


def may_play(
    season: SeasonState,
    desk: Desk,
    game: ScheduledGame,
    member: int,
    starter: int,
    starter_bats: bool,
) -> bool:
    if not season.so_far.workloads[member].with_team or (starter_bats and member == starter):
        return False
    return not is_unfit(season, desk, member, game.day)


def rank_batters(season: SeasonState, desk: Desk, game: ScheduledGame, side: int) -> None:
    club = season.clubs[game.teams[side]]
    desk.batters.restart()
    desk.starter = (
        season.sides.lineups[side].pitchers[0] if season.sides.lineups[side].pitchers else 0
    )
    for member in range(club.first, club.end):
        who, his = season.members[member], season.so_far.workloads[member]
        if who.batting_card and his.with_team:
            tier = _UNFIT if is_unfit(season, desk, member, game.day) else _FIT
            # In the playoffs the roster's lineup plays every day.
            merit = -who.batting_rank * ONE if game.is_playoff else his.owed.turns
            desk.batters.add(member, tier, merit)


def can_take(season: SeasonState, desk: Desk, form: LineupForm, member: int, post: int) -> bool:
    """The man who is pitching can have no other place in the field."""
    position, who = form.posts[post].position, season.members[member]
    if desk.is_settled[post]:
        return False
    if position == HIS_OWN:
        return who.position != season.designated_hitter or form.pitchers_post == NO_PLACE
    return position == season.designated_hitter or (
        position in who.can_play and member != desk.starter
    )


def take_post(desk: Desk, post: int, member: int) -> None:
    desk.holders[post] = member
    desk.in_lineup[member] = desk.game


def first_empty_post(desk: Desk, form: LineupForm) -> int:
    for post in range(len(form.posts)):
        if not desk.holders[post]:
            return post
    return NO_PLACE


def seat(season: SeasonState, desk: Desk, form: LineupForm, member: int) -> bool:
    """In the post that suits him best of those that are empty, or else by shifting others."""
    who, best, most = season.members[member], NO_PLACE, 0
    for number, post in enumerate(form.posts):
        if not desk.holders[number] and can_take(season, desk, form, member, number):
            liking = 1 + (post.position in who.can_play) + (post.position == who.position)
            liking += 2 * (post.member == member)
            best = number if liking > most else best
            most = max(most, liking)
    if best == NO_PLACE:
        return make_room(season, desk, form, member)
    take_post(desk, best, member)
    return True


def make_room(season: SeasonState, desk: Desk, form: LineupForm, member: int) -> bool:
    """Looks for the shortest chain of shifts that ends in an empty post."""
    for post in range(len(form.posts)):
        desk.came_from[post] = _NOT_REACHED
    desk.reached.truncate(0)
    reach_posts(season, desk, form, member, NO_PLACE)
    looked_at = 0
    while looked_at < len(desk.reached):
        post = desk.reached[looked_at]
        if not desk.holders[post]:
            while desk.came_from[post] != NO_PLACE:
                desk.holders[post] = desk.holders[desk.came_from[post]]
                post = desk.came_from[post]
            take_post(desk, post, member)
            return True
        reach_posts(season, desk, form, desk.holders[post], post)
        looked_at += 1
    return False


def reach_posts(
    season: SeasonState, desk: Desk, form: LineupForm, member: int, leaving: int
) -> None:
    for post in range(len(form.posts)):
        if desk.came_from[post] == _NOT_REACHED and can_take(season, desk, form, member, post):
            desk.came_from[post] = leaving
            desk.reached.append(post)


def send_back_to_their_posts(season: SeasonState, desk: Desk, form: LineupForm) -> None:
    """A regular who is out of position changes with the man in his own, if that man can."""
    holders = desk.holders
    for own, post in enumerate(form.posts):
        if holders[own] == post.member or not post.member or desk.is_settled[own]:
            continue
        for now in range(len(form.posts)):
            if holders[now] == post.member and can_take(season, desk, form, holders[own], now):
                if can_take(season, desk, form, post.member, own):
                    holders[now], holders[own] = holders[own], holders[now]
                break


def write_order(season: SeasonState, desk: Desk, form: LineupForm, card: LineupCard) -> None:
    """A regular keeps his place wherever he plays. A stand-in has that of the man who sits."""
    desk.order.clear()
    for number in range(len(form.posts)):
        if keeps_his_place(form, season.members[desk.holders[number]]):
            desk.order[season.members[desk.holders[number]].place] = number + 1
    for first_choice in range(1, -1, -1):
        for number, post in enumerate(form.posts):
            if not keeps_his_place(form, season.members[desk.holders[number]]):
                find_a_place(desk, form, number, post.place, first_choice != 0)
    for place in range(len(desk.order)):
        if desk.order[place]:
            card.positions[len(card.batters)] = form.posts[desk.order[place] - 1].position
            card.batters.append(desk.holders[desk.order[place] - 1])


def keeps_his_place(form: LineupForm, who: Member) -> bool:
    return who.place != NO_PLACE and not form.is_given


def find_a_place(desk: Desk, form: LineupForm, post: int, usual: int, first_choice: bool) -> None:
    """First each takes his post's usual place, if it is free. Then the rest take what is left."""
    if first_choice:
        desk.order[usual] = desk.order[usual] or post + 1
    elif desk.order[usual] != post + 1:
        for other in form.posts:
            if not desk.order[other.place]:
                desk.order[other.place] = post + 1
                return


def pick_bench(season: SeasonState, desk: Desk, game: ScheduledGame, side: int) -> None:
    """After the bullpen. Whoever is furthest behind his share is listed first."""
    card, ranking, is_paced = season.sides.lineups[side], desk.batters, False
    for rank in range(len(ranking)):
        is_paced |= season.members[ranking.member(rank)].real.turns > 0
    for rank in range(len(ranking)):
        member = ranking.member(rank)
        if desk.in_lineup[member] == desk.game or member == desk.starter:
            continue
        ahead = season.so_far.workloads[member].owed.turns < -_FAR_AHEAD and not game.is_playoff
        room = _FEWEST_RESERVES if ahead else _MOST_RESERVES
        is_wanted = ranking.tier(rank) == _FIT and (len(card.bench) < room or not is_paced)
        # Where pitchers bat, a reliever's batting is on hand with him.
        if is_wanted or (game.pitchers_bat and is_on_the_staff(card, member)):
            card.bench.append(member)


def is_on_the_staff(card: LineupCard, member: int) -> bool:
    for pitcher in card.pitchers:  # noqa: SIM110
        if pitcher == member:
            return True
    return False
