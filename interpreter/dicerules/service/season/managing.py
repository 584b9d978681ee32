"""The calls with which a person sets lineups and makes moves."""

from __future__ import annotations

from dicerules import limits
from dicerules.render.season.dugouts import deal_sentence, dugout_report, pitcher_note
from dicerules.season.book import SeasonBook
from dicerules.season.books.deals import holders_of
from dicerules.season.books.dugout import Dugout
from dicerules.season.books.managing import kept_lineup
from dicerules.season.game_lines import POSITIONS
from dicerules.season.names import PeopleNames
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import SWITCH, TEXT, Json, list_of, shape
from dicerules.service.season.books import NUMBER, changes_book, opened_book
from dicerules.service.season.views import table_json

_NAME = {**TEXT, "maxLength": 2 * limits.NAME_LENGTH}
_SIDE: Json = {"book": TEXT, "number": NUMBER, "team": _NAME}
_CHANGES = {"order": list_of(_NAME, 100), "starter": _NAME, "onward": SWITCH, "clear": SWITCH}
_CHANGES |= {"use": _NAME, "keep": _NAME, "forget": _NAME}
_DEAL = shape(
    {"to": _NAME, "other": _NAME, "days": {**NUMBER, "type": ["integer", "null"]}},
    book=TEXT,
    kind={"enum": ["trade", "release", "sit", "back"]},
    player=_NAME,
    day=_NAME,
)
_FIELD = POSITIONS[POSITIONS.index("c") : POSITIONS.index("dh")]


@call("season/dugout", shape(**_SIDE))
def _dugout(asked: Json, context: CallContext) -> Json:
    with opened_book(context.shelf.to_read(asked["book"])) as book:
        return _dugout_json(book, book.dugout(asked["team"], int(asked["number"])))


@changes_book("season/lineup", shape(_CHANGES, **_SIDE))
def _lineup(book: SeasonBook, asked: Json) -> Json:
    """It makes one change, and gives the dugout as that leaves it."""
    dugout = book.dugout(asked["team"], int(asked["number"]))
    if asked.get("clear"):
        book.clear_lineup(dugout)
    elif "keep" in asked:
        book.keep_lineup(dugout, asked["keep"])
    elif "forget" in asked:
        book.forget_lineup(dugout, asked["forget"])
    else:
        given = dugout.read(asked.get("order", ()), asked.get("starter", ""))
        given = kept_lineup(dugout, asked["use"]) if "use" in asked else given
        book.set_lineup(dugout, given, onward=asked.get("onward", False))
    return _dugout_json(book, book.dugout(asked["team"], dugout.game.number))


def _dugout_json(book: SeasonBook, dugout: Dugout) -> Json:
    league, order, report = dugout.league, dugout.order, dugout_report(book.season(), dugout)
    names = PeopleNames(league, league.ever_with(dugout.team), report.title)
    people = [league.people[who] for who in dugout.ready]
    able = [one for one in people if not dugout.ready[one.id].sits_out]
    called = {one.id: names.in_full(one) for one in people}
    positions = [one.position for one in order if one.position not in ("", "p")]
    return {
        "about": report.subtitle,
        "notes": report.footnotes,
        "order": [["" if post == "p" else called[who], post.upper()] for who, post in order],
        "starter": called[dugout.pitchers[0]] if dugout.pitchers else None,
        "batters": [called[one.id] for one in able if one.bats],
        "pitchers": [[called[one.id], pitcher_note(dugout, one.id)] for one in able if one.pitches],
        "positions": [post.upper() for post in dict.fromkeys((*_FIELD, *positions))]
        if positions
        else [],
        "kept": list(dugout.kept),
        "ownOrder": dugout.own_order,
        "ownStarter": dugout.own_starter,
        "tables": [table_json(table) for table in report.tables],
    }


@call("season/deals", shape(book=TEXT))
def _deals(asked: Json, context: CallContext) -> Json:
    with opened_book(context.shelf.to_read(asked["book"])) as book:
        league, number = book.directory, book.next_game()
        today = book.fixture(number).day if number else league.calendar.last
        names = PeopleNames(league, league.people.values(), league.name)
        return {
            "deals": [[n, deal_sentence(league, deal)] for n, deal in sorted(book.deals.items())],
            "players": sorted(
                [
                    names.in_full(one),
                    [league.franchises[t].id for t in holders_of(league, who, today)],
                ]
                for who, one in league.people.items()
            ),
            "example": league.calendar.spell(today) if league.calendar.date(today) else str(today),
        }


@changes_book("season/deal", _DEAL)
def _deal(book: SeasonBook, asked: Json) -> Json:
    player, day = asked["player"], asked["day"].strip()
    match asked["kind"]:
        case "trade":
            book.trade(player, to=asked.get("to", ""), other=asked.get("other", ""), day=day)
        case "release":
            book.release(player, day=day)
        case "sit":
            book.sit(player, day=day, days=asked.get("days") and int(asked["days"]))
        case _:
            book.bring_back(player, day=day)
    return {}


@changes_book("season/undo-deal", shape(book=TEXT, number=NUMBER))
def _undo_deal(book: SeasonBook, asked: Json) -> Json:
    book.undo_deal(int(asked["number"]))
    return {}
