"""One rating of every player at once, so that the better players stay the better.

Ratings that bound rows one after another (`up to batter.single`, `up to batter.double`) are a
ladder. To raise one rung alone would squeeze out the next result. So a knob stretches the band of
rolls below its rung, and the rungs above move along.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import groupby
from typing import NamedTuple

from dicerules import limits
from dicerules.diagnostics import Problems, plural
from dicerules.language.tree import AttributeValue
from dicerules.loading.sections.numbers import read_number
from dicerules.loading.yaml.document import Scalar
from dicerules.rules.ruleset import Rules
from dicerules.rules.tables import Row, Rows
from dicerules.rules.teams import Attribute
from dicerules.text import fold
from dicerules.tuning.edits import Place
from dicerules.tuning.knobs.panel import Knob, Panel, Steps, TunableGame, Turned
from dicerules.tuning.results import Adjustment


class _Holder(NamedTuple):
    """A player, a kind of player, or the defaults."""

    values: Sequence[int]  # of each rating on the panel; a grade counts by its place
    places: Sequence[Place]


def panels(game: TunableGame) -> Iterator[Panel]:
    if game.has_rosters:
        return
    read = {node.name for node in game.rules.nodes() if isinstance(node, AttributeValue)}
    left = {
        name: one
        for name, one in game.rules.attributes.items()
        if name in read and (one.type == "number" or one.graded)
    }
    for names in _ladders(game.rules):
        if all(name in left and not left[name].graded for name in names):
            rungs = [left.pop(name) for name in names]
            knobs = {Knob(-90, 300, 25): one for one in rungs if game.may_change(one.name)}
            if holders := [*_holders(game, rungs)]:
                yield Panel([*knobs], partial(_stretch, rungs, holders, knobs))
    for rating in left.values():
        if (holders := [*_holders(game, [rating])]) and game.may_change(rating.name):
            knob = _shifter(rating, sorted(holder.values[0] for holder in holders))
            yield Panel([knob], partial(_shift, rating, holders))


def _shifter(rating: Attribute, values: Sequence[int]) -> Knob:
    """Players who are pushed against a bound become alike, so only a quarter of them may be."""
    low, high = _bounds(rating, values[0])
    size = max(sum(map(abs, values)) // len(values), values[-1] - values[0], 1)
    quarter = len(values) // 4
    down, up = low - values[quarter], high - values[-1 - quarter]
    return Knob(max(down, -2 * size), min(up, 2 * size), max(size // 5, 1))


def _shift(rating: Attribute, holders: Sequence[_Holder], steps: Steps) -> Turned:
    (step,) = steps.values()
    low, high = _bounds(rating, min(holder.values[0] for holder in holders))
    moved = {place: (was, min(max(was + step, low), high)) for (was,), (place,) in holders}
    edits = {place: _spelt(rating, now) for place, (was, now) in moved.items() if now != was}
    far = plural(abs(step), "grade") if rating.graded else _spelt(rating, abs(step))
    said = f"{far} {'higher' if step > 0 else 'lower'} for every player"
    if any(now != was + step for was, now in moved.values()):
        said += f", as far as {_spelt(rating, high if step > 0 else low)}"
    return Turned(edits, [Adjustment("rating", rating.name, said)])


def _stretch(
    rungs: Sequence[Attribute],
    holders: Sequence[_Holder],
    knobs: Mapping[Knob, Attribute],
    steps: Steps,
) -> Turned:
    percents = {knobs[knob]: percent for knob, percent in steps.items()}
    edits, stretched = dict[Place, str](), set()
    for values, places in holders:
        below, top = 0, 0
        for rung, value, place in zip(rungs, values, places, strict=True):
            band, below = value - below, value
            wanted = max(round(band * (1 + percents.get(rung, 0) / 100)), 1) if band > 0 else band
            low, high = _bounds(rung, value)
            top = min(max(top + wanted, low), high)
            edits[place] = _spelt(rung, top)
            if wanted != band:
                stretched.add(rung)
    said = []
    for rung, percent in percents.items():
        if rung in stretched:
            words = f"{abs(percent)}% {'more' if percent > 0 else 'fewer'} rolls for every player"
            words += "" if rung is rungs[-1] else ", and the ratings after it move along"
            said.append(Adjustment("rating", rung.name, words))
    return Turned(edits if said else {}, said)


def _ladders(rules: Rules) -> Iterator[list[str]]:
    def owner(row: Row) -> object:
        return row.up_to.owner.role if isinstance(row.up_to, AttributeValue) else None

    for table in rules.tables.values():
        levels = [table.rows, *(row.cell for row in table.rows.walk())] if table.rows else []
        for rows in (level for level in levels if isinstance(level, Rows)):
            for _, run in groupby(rows.bounded, owner):
                names = [row.up_to.name for row in run if isinstance(row.up_to, AttributeValue)]
                if 1 < len(names) == len(set(names)):
                    yield names


def _holders(game: TunableGame, ratings: Sequence[Attribute]) -> Iterator[_Holder]:
    """Those who have all of these ratings, and have not inherited them all."""
    defaults = {one.name: one.default[0] for one in ratings if one.default}
    if len(defaults) == len(ratings):
        values = [_number(one, defaults[one.name]) for one in ratings]
        yield _Holder(values, [("attributes", one.name, "default") for one in ratings])
    for place, said in game.players():
        kind = game.rules.players.get(fold(said.prose("kind")))
        own = {
            one.name: _read(one, text)
            for one in ratings
            if (text := said.scalar(one.name)) and not text.blank
        }
        whole = {**(kind.attributes if kind else defaults), **own}
        if own and all(one.name in whole for one in ratings):
            values = [_number(one, whole[one.name]) for one in ratings]
            yield _Holder(values, [(*place, one.name) for one in ratings])


def _read(rating: Attribute, text: Scalar) -> int | str:
    return fold(text.name()) if rating.graded else read_number(rating, text, Problems())[0]


def _number(rating: Attribute, value: object) -> int:
    return value if isinstance(value, int) else rating.one_of.index(str(value))


def _spelt(rating: Attribute, number: int) -> str:
    if rating.graded:
        grade = rating.one_of[number]
        return grade.upper() if grade.isalpha() and len(grade) < 4 else grade
    return f"{Decimal(number).scaleb(-rating.decimals):f}"


def _bounds(rating: Attribute, least: int) -> tuple[int, int]:
    """A rating that has never been below 0 stays so."""
    if rating.graded:
        return 0, len(rating.one_of) - 1
    low = rating.low if rating.low is not None else 0 if least >= 0 else -limits.NUMBER
    return low, limits.NUMBER if rating.high is None else rating.high
