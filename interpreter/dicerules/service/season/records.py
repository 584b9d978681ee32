"""The calls that enter games from paper, and that publish a season."""

from __future__ import annotations

import io
from collections.abc import Iterable
from pathlib import PurePath
from zipfile import ZIP_DEFLATED, ZipFile

from dicerules import limits
from dicerules.diagnostics import Diagnostic, Problems, RulesError
from dicerules.render.season.columns import COLUMNS
from dicerules.render.season.site import SeasonSite
from dicerules.season.book import SeasonBook
from dicerules.season.names import PeopleNames
from dicerules.season.paper.sheet import (
    BATTING_TITLES,
    PITCHING_TITLES,
    PaperRow,
    cell_of,
    paper_rows,
    sheet_text,
    typed_row,
)
from dicerules.service.calls import CallContext, call
from dicerules.service.messages import (
    SWITCH,
    TEXT,
    UPLOAD,
    Json,
    download,
    list_of,
    problems,
    shape,
    uploaded,
)
from dicerules.service.season.books import GAME, changes_book, opened_book
from dicerules.text import spoken

_ROW = {"type": "object", "additionalProperties": {**TEXT, "maxLength": limits.NAME_LENGTH}}
_ROWS_IN_A_FORM = 200
_ENTER = shape(
    {"rows": list_of(_ROW, _ROWS_IN_A_FORM), "sheet": UPLOAD},
    book=TEXT,
    replace=SWITCH,
    anyway=SWITCH,
)


@call("season/form", GAME)
def _form(asked: Json, context: CallContext) -> Json:
    with opened_book(context.shelf.to_read(asked["book"])) as book:
        league, number = book.directory, int(asked["number"])
        game, rows, sides = book.fixture(number), book.paper_rows(number), []
        for place in game.teams:
            team, people = league.franchises[place], league.ever_with(place)
            names = PeopleNames(league, people, team.name)
            players = sorted(map(names.in_full, people))
            own = [row for row in rows if row["team"] == team.id]
            sides.append({"id": team.id, "name": team.name, "players": players, "rows": own})
        return {
            "title": league.matchup(game).replace("game", "Game", 1),
            "sides": sides,
            "scoreKey": "score" if league.terms.has_points else "runs",
            "columns": {"batting": _columns(BATTING_TITLES), "pitching": _columns(PITCHING_TITLES)},
            "isCorrection": number in book.records and book.records[number].on_paper,
            "sheet": download(
                f"game_{number}.csv", sheet_text(rows, has_points=league.terms.has_points)
            ),
        }


def _columns(titles: dict[str, str]) -> list[Json]:
    meanings = {"outs": COLUMNS["ip"].meaning, "plate_appearances": COLUMNS["faced"].meaning}
    meanings["rbi"] = COLUMNS["rbi"].meaning
    return [
        {"key": key, "heading": title, "meaning": meanings.get(key, spoken(key).capitalize())}
        for key, title in titles.items()
    ]


@changes_book("season/enter", _ENTER)
def _enter(book: SeasonBook, asked: Json) -> Json:
    """What is wrong is part of the reply, since the page marks it and may offer to go on."""
    warnings, in_form = Problems(), "sheet" not in asked
    rows: list[PaperRow] = [typed_row(row, n) for n, row in enumerate(asked.get("rows", ()))]
    try:
        if not in_form:
            sheet = uploaded(asked["sheet"], PurePath(asked["sheet"]["name"][-100:]).name)
            rows = list(paper_rows(sheet, warnings))
            warnings.raise_errors()
        entered = book.enter(rows, replace=asked["replace"], anyway=asked["anyway"])
    except RulesError as error:
        if any(found.file == book.path for found in error.diagnostics):
            raise
        codes = {found.code for found in error.diagnostics if found.severity == "error"}
        may_go_on = codes <= {"game-exists", "does-not-add-up"}
        return {
            "entered": None,
            "problems": _shown(error.diagnostics, in_form),
            "mayReplace": may_go_on and "game-exists" in codes,
            "mayKeep": may_go_on and "does-not-add-up" in codes,
        }
    counts = {"entered": len(entered.numbers), "unchanged": len(entered.unchanged)}
    return counts | {"problems": _shown((*warnings, *entered.doubts), in_form)}


def _shown(found: Iterable[Diagnostic], in_form: bool) -> list[Json]:
    if not in_form:
        return problems(found)
    return [
        {
            "severity": one.severity,
            "text": f"{one.message[:1].upper()}{one.message[1:]}. {one.mend}",
            "cell": cell_of(one.at),
        }
        for one in found
    ]


@call("season/publish", shape(book=TEXT))
def _publish(asked: Json, context: CallContext) -> Json:
    """The page writes only books, so the folder goes to the person as a zip file."""
    packed, name = io.BytesIO(), PurePath(asked["book"]).stem
    with (
        opened_book(context.shelf.to_read(asked["book"])) as book,
        ZipFile(packed, "w", ZIP_DEFLATED) as archive,
    ):
        pages = SeasonSite(book).pages
        for done, (path, write) in enumerate(pages.items(), 1):
            archive.writestr(f"{name}/{path}", write())
            context.progress(done, len(pages))
    return download(f"{name}.zip", packed.getvalue())
