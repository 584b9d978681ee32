"""Reads sheets of batting or of pitching: from Baseball-Reference, FanGraphs or a local league."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePath

from dicerules import limits
from dicerules.diagnostics import (
    Problems,
    RulesError,
    Source,
    Span,
    UsageError,
    listing,
    plural,
    problem,
)
from dicerules.language.formulas import COUNTS, POSITIONS, nearest
from dicerules.loading.rosters.positions import abbreviation
from dicerules.loading.rosters.spreadsheet import SheetRow, read_sheet
from dicerules.loading.rosters.workbook import as_sheet
from dicerules.statistics import summaries
from dicerules.statistics.records import (
    Figures,
    RealClub,
    Record,
    Statistics,
    batting_line,
    pitching_line,
)
from dicerules.text import fold, plain, printable, squeeze

_OTHER_TITLES = {
    "name": "player playername batter pitcher",
    "first": "firstname",
    "last": "lastname surname",
    "id": "playerid playeradditional nameadditional -9999",
    "team": "tm club teamname",
    "league": "lg",
    "year": "season",
    "position": "pos",
    "positions": "possummary",
    "bats": "",
    "throws": "",
    "g": "gp games gamesplayed",
    "pa": "plateappearances",
    "ab": "atbats",
    "r": "runs",
    "h": "hits",
    "2b": "doubles",
    "3b": "triples",
    "hr": "homeruns homers",
    "sb": "steals stolenbases",
    "bb": "walks",
    "so": "k strikeouts",
    "hbp": "hp hb hitbypitch",
    "sh": "sac",
    "gidp": "gdp",
    "e": "errors",
    "gs": "starts",
    "w": "wins",
    "l": "losses",
    "sv": "saves",
    "ip": "innings inningspitched",
    "bf": "tbf bfp battersfaced",
    "er": "earnedruns",
    "avg": "ba",
    "k%": "so%",
    "k/9": "so/9 so9",
    "bb/9": "bb9",
    "hr/9": "hr9",
}
# A count that a sheet gives only as a rate: of which figure, and for how many of those.
_FROM_RATES = {
    "batters": {"avg": ("h", "ab", 1), "bb%": ("bb", "pa", 1), "k%": ("so", "pa", 1)},
    "pitchers": {
        "era": ("er", "outs", 27),
        "k/9": ("so", "outs", 27),
        "bb/9": ("bb", "outs", 27),
        "hr/9": ("hr", "outs", 27),
    },
}
# Counts that cannot together be more than another.
_PARTS = {
    "batters": (
        (("h", "so"), "ab"),
        (("2b", "3b", "hr"), "h"),
        (("2b", "3b", "hr"), "ab"),
        (("ab", "bb", "hbp", "sh", "sf"), "pa"),
        (("ibb",), "bb"),
    ),
    "pitchers": (
        (("h", "bb", "hbp", "so"), "bf"),
        (("hr",), "h"),
        (("er",), "r"),
        (("ibb",), "bb"),
        (("gs",), "g"),
    ),
}
_ROUNDING = 0.005  # how far out a rate may be, as when 8.5% is shown as 9%
TITLES = {
    title: name
    for name in (*_OTHER_TITLES, *(n for by in (COUNTS, _FROM_RATES) for w in by for n in by[w]))
    for title in (name, *_OTHER_TITLES.get(name, "").split())
}
_BLANKS = ("-", "--", "?", "na", "n/a")
_IN_THE_MARGIN = re.compile(r"(?:.*_)?totals?:?|league_average|lgavg.*|rank_in_.*")
_SEVERAL_TEAMS = re.compile(r"tot|\d_?tms?|[-_]+")
_NAME = re.compile(r"(?P<name>.*?)(?P<hand>[*#?+]*)(?: *\(.*\))?(?: HOF)?(?:\\(?P<id>.*))?")
_NUMBER = re.compile(
    r"(?P<digits>(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]0\d)?) *(?P<percent>%?)", re.ASCII
)
_INNINGS = re.compile(r"(\d{0,6}) *(?:[.,]0*|([.,](?:10*|3+)|1/3|⅓)|([.,](?:20*|6*[67])|2/3|⅔))?")
_BY_NUMBER = dict(zip("23456789d", "c 1b 2b 3b ss lf cf rf dh".split(), strict=True))  # noqa: SIM905
_POSTS: dict[str, tuple[str, ...]] = {post: (post,) for post in (*POSITIONS, "dh")}
_POSTS |= {"of": ("cf", "rf", "lf"), "if": ("ss", "2b", "3b", "1b"), "mi": ("ss", "2b")}


def from_sheets(sources: Sequence[Source], years: Collection[int]) -> Statistics:
    sheets = [_Sheet(source) for source in sources]
    nameless = [sheet for sheet in sheets if "team" not in sheet.columns]
    if len(nameless) == len({sheet.who for sheet in nameless}) == 2:  # the halves of one team
        nameless[1].team = nameless[0].team
    clubs: dict[tuple[int | None, str], RealClub] = {}
    for sheet in sheets:
        sheet.add_to(clubs, years)
    dated = sorted({year for year, _ in clubs if year is not None})
    if not years and len(dated) > 1:
        raise UsageError(f"These statistics are of {listing(dated)}. Pick one, with --year.")
    if missing := set(years) - set(dated):
        mend = f"Give {listing(dated, 'or')}." if dated else "Leave out the year."
        raise UsageError(f"These statistics have nothing for {min(missing)}. {mend}")
    kept = [club for club in clubs.values() if not years or club.year in years]
    for club in kept:
        club.record = _record(club)
    names = [printable(PurePath(source.name).name) for source in sources]
    notes = [note for sheet in sheets for note in sheet.notes()]
    return Statistics(kept, f"Statistics from {listing(names)}", notes)


def _record(club: RealClub) -> Figures:
    """Every win and loss is some pitcher's."""
    staff = [record.pitching for record in club.players.values() if record.pitching]
    if staff and all("w" in line and "l" in line for line in staff):
        return {name: sum(line[name] for line in staff) for name in "wl"}
    return {}


class _Sheet:
    def __init__(self, source: Source) -> None:
        self.warnings = Problems()
        source = as_sheet(source, TITLES, self.warnings)
        lines = read_sheet(source, TITLES, most=limits.STATISTICS_CELLS)
        self.name, self.header, self.lines = source.name, lines[:1], lines[1:]
        self.columns: dict[str, int] = {}
        twice = []
        for index, cell in enumerate(cell for line in self.header for cell in line.cells):
            name = TITLES.get(squeeze(cell.value))
            if name and self.columns.setdefault(name, index) != index:
                twice.append((name, cell))
        self.who = "pitchers" if "ip" in self.columns else "batters"
        at = lines[0].at if lines else Span(source)
        if "name" not in self.columns and "last" not in self.columns:
            mend = 'Put a row of titles above the players, such as "Name,Team,AB,H,HR,BB,SO".'
            raise problem(at, "missing-column", 'this sheet has no "Name" column', mend)
        if "ip" not in self.columns and "ab" not in self.columns:
            message = 'this sheet has no "AB" column for batters, nor "IP" for pitchers'
            mend = 'Add one. At FanGraphs, export the "Standard" table.'
            raise problem(at, "missing-column", message, mend)
        for name, cell in twice:
            if name in COUNTS[self.who]:
                mend = "Delete one. Batting and pitching go in two sheets, each with its --stats."
                raise problem(cell.at, "duplicate-key", f'"{name.upper()}" is here twice', mend)
        stem = re.sub(
            r"(?i)(?:batt|hitt|pitch)(?:ing|ers)|stat(?:istic)?s", "", PurePath(self.name).stem
        )
        self.team = printable(stem).strip(" _-.") or "Team"
        self.traded = 0
        self.passed_over: dict[int, str] = {}  # what each such row is called, by its number
        self.percentages: set[str] = set()  # the columns of rates that are in hundredths

    def text(self, line: SheetRow, name: str) -> str:
        cell = line.cell(self.columns[name]).value if name in self.columns else ""
        text = " ".join(printable(plain(unicodedata.normalize("NFC", cell))).split())
        figure = name in COUNTS[self.who] or name in _FROM_RATES[self.who]
        blank = figure and text.lower() in _BLANKS
        return "" if blank else text[: limits.NAME_LENGTH]

    def players(self) -> Iterator[tuple[SheetRow, re.Match[str]]]:
        titles = self.header[0].cells
        for line in self.lines:
            name = (
                self.text(line, "name") or f"{self.text(line, 'first')} {self.text(line, 'last')}"
            )
            if sum(a.value == b.value != "" for a, b in zip(titles, line.cells, strict=False)) > 2:
                continue
            found = _NAME.fullmatch(name.strip())
            called = name.strip() or printable(line.cell(0).value)[: limits.NAME_LENGTH]
            in_the_margin = _IN_THE_MARGIN.fullmatch(fold(line.cell(0).value))
            if in_the_margin or summaries.is_label((found and found["name"]) or called):
                self.passed_over[line.number] = called
                continue
            if any(cell.value for cell in line.cells[len(titles) :]):
                mend = 'If a cell holds a comma, put "quotes" round it.'
                raise problem(line.at, "wrong-shape", "this row has too many cells", mend)
            if not any(self.text(line, count) for count in COUNTS[self.who]):
                if name.strip():  # a footnote, or a player who has not played
                    self.passed_over[line.number] = called
                continue
            if not found or not found["name"]:
                mend = "Write one, or delete the row."
                raise problem(line.at, "missing-value", "this player has no name", mend)
            yield line, found

    def add_to(self, clubs: dict[tuple[int | None, str], RealClub], years: Collection[int]) -> None:
        players = list(self.players())
        if not players:
            mend = "Give each a row under the titles."
            raise problem(self.header[0].at, "too-few-players", "this sheet has no players", mend)
        self.find_units([line for line, _ in players])
        marked = any(name["hand"] for _, name in players)
        own = [p for p in players if not _SEVERAL_TEAMS.fullmatch(fold(self.text(p[0], "team")))]
        self.traded = len(players) - len(own)
        figures = {line.number: self.figures(line) for line, _ in own}
        teams = {
            row.number: (self.text(row, "year"), fold(self.text(row, "team"))) for row, _ in own
        }
        sums = summaries.sums(figures, teams)
        for line, name in own:
            if line.number in sums:
                self.passed_over[line.number] = name["name"]
                continue
            team = self.text(line, "team") if "team" in self.columns else self.team
            if not team:
                raise self.bad_cell(line, "team", "Write his team.")
            year = (
                int(self.number(line, "year"))
                if "year" in self.columns
                else min(years, default=None)
            )
            club = RealClub(team, team, year, self.text(line, "league"))
            record = self.record(line, name, clubs.setdefault((year, fold(team)), club))
            hand = "L" if "*" in name["hand"] else "S" if "#" in name["hand"] else "R"
            usual = hand if marked and "?" not in name["hand"] else None
            if self.who == "batters":
                record.batting, record.bats = batting_line(figures[line.number]), usual
                record.positions = self.positions(line)
            else:
                record.pitching, record.throws = pitching_line(figures[line.number]), usual
            record.bats = self.hand(line, "bats") or record.bats
            record.throws = self.hand(line, "throws") or record.throws

    def find_units(self, lines: Sequence[SheetRow]) -> None:
        """`0.9` may be 0.9% or 90%, and only the rest of its column can tell."""
        for rate, (name, _, _) in _FROM_RATES[self.who].items():
            if "%" not in rate or name in self.columns:
                continue
            filled = [line for line in lines if self.text(line, rate)]
            bare = [line for line in filled if "%" not in self.text(line, rate)]
            if any(self.number(line, rate) > 1 for line in bare):
                self.percentages.add(rate)
            elif len(bare) < len(filled):
                for line in (line for line in bare if self.number(line, rate)):
                    raise self.bad_cell(line, rate, "Write it with a % sign, as the others are.")

    def record(self, line: SheetRow, name: re.Match[str], club: RealClub) -> Record:
        """The same man may be in the batting and in the pitching, but in neither twice."""
        known_as = name["id"] or self.text(line, "id")
        earlier = club.players.get(known_as or fold(name["name"]))
        for other in club.players.values() if earlier is None else ():
            nameless = not known_as or other.id == fold(other.name)
            earlier = other if nameless and fold(other.name) == fold(name["name"]) else earlier
        if earlier and (earlier.batting if self.who == "batters" else earlier.pitching):
            message = f"{earlier.name} of {club.name} has a line already, at {earlier.at}"
            mend = 'Add the two up. If they are two people, tell them apart in an "id" column.'
            raise problem(line.at, "duplicate-key", message, mend)
        record = earlier or Record(known_as or fold(name["name"]), name["name"], line.at)
        return club.players.setdefault(record.id, record)

    def figures(self, line: SheetRow) -> Figures:
        found: Figures = {}
        if self.who == "pitchers":
            innings = _INNINGS.fullmatch(text := self.text(line, "ip"))
            if not innings or not text:
                raise self.bad_cell(line, "ip", "Write thirds of an inning as .1 and .2.")
            found["outs"] = 3 * int(innings[1] or 0) + bool(innings[2]) + 2 * bool(innings[3])
        for name in COUNTS[self.who]:
            if name == "ab" or (name != "ip" and self.text(line, name)):
                found[name] = self.number(line, name)
                if found[name] % 1 or re.search(r"%|[.,]\d{3}", self.text(line, name)):
                    raise self.bad_cell(line, name, "Write a whole number, with digits alone.")
        rates = {}
        for rate, (name, of, per) in _FROM_RATES[self.who].items():
            if name not in self.columns and of in found and self.text(line, rate):
                found[name], rates[name] = nearest(self.rate(line, rate) * found[of] / per), rate
        self.check_parts(line, found, rates)
        return found

    def rate(self, line: SheetRow, name: str) -> float:
        hundredths = name in self.percentages and "%" not in self.text(line, name)
        rate = self.number(line, name) / (100 if hundredths else 1)
        if self.who == "batters" and rate > 1:
            mend = "Write 100% or less." if "%" in name else "Write it with its point, as in .275."
            raise self.bad_cell(line, name, mend)
        return rate

    def check_parts(self, line: SheetRow, found: Figures, rates: dict[str, str]) -> None:
        """`rates` has the column that gave each count which has none of its own."""
        for every, whole in _PARTS[self.who]:
            parts = [name for name in every if found.get(name)]
            rounded = sum(name in rates for name in (*parts, whole))
            total, most = sum(found[name] for name in parts), found.get(whole)
            if most is not None and total > most + rounded * (0.5 + _ROUNDING * most):
                added = " + ".join(parts).upper()
                mend = (
                    f"That makes {added} {total:.0f}, which is more than {whole.upper()} "
                    f"({most:.0f}). Mend whichever is wrong."
                )
                likeliest = max(parts, key=lambda name: (name in rates, found[name]))
                raise self.bad_cell(line, rates.get(likeliest, likeliest), mend)

    def number(self, line: SheetRow, name: str) -> float:
        if not (found := _NUMBER.fullmatch(self.text(line, name))):
            blank = "" if name in ("ab", "year") else " If it is not known, leave it empty."
            raise self.bad_cell(line, name, f"Write a number.{blank}")
        return float(found["digits"].replace(",", ".")) / (100 if found["percent"] else 1)

    def hand(self, line: SheetRow, name: str) -> str | None:
        letter = self.text(line, name)[:1].upper().replace("B", "S")
        if letter not in "LRS":
            raise self.bad_cell(line, name, "Write L, R or S.")
        return letter or None

    def positions(self, line: SheetRow) -> Counter[str]:
        """`SS`, `2B/SS`, or Baseball-Reference's `*64/H`. Each is played less than the last."""
        text = self.text(line, "position") or self.text(line, "positions")
        words = re.findall(r"\w+", (abbreviation(text) or text).lower())
        if all(re.fullmatch(r"[1-9dho]+", word) and word != "dh" for word in words):
            words = [_BY_NUMBER.get(sign, "") for sign in "".join(words)]
        posts = dict.fromkeys(post for word in words for post in _POSTS.get(word, ()))
        turns = int(self.number(line, "ab"))
        return Counter({post: 1 + turns // 4**place for place, post in enumerate(posts)})

    def bad_cell(self, line: SheetRow, name: str, mend: str) -> RulesError:
        cell = line.cell(self.columns[name])
        title, place = self.header[0].cell(self.columns[name]).value, line.place(self.columns[name])
        what = f'"{cell.value}"' if cell.value else "empty"
        return problem(cell.at, "bad-value", f"{title} cannot be {what} ({place})", mend)

    def notes(self) -> Iterator[str]:
        yield from (f"{self.name}: {found.message}." for found in self.warnings)
        if self.passed_over:
            named = (f'"{name}" (row {row})' for row, name in sorted(self.passed_over.items()))
            yield f"{self.name}: passed over {listing(named)}, as no player's figures."
        if self.traded:
            rows = plural(self.traded, "row")
            yield f"{self.name}: left out {rows} of a traded player's totals for several teams."
