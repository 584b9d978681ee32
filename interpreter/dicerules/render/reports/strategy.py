"""The strategy card and hints, in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from dicerules.diagnostics import listing
from dicerules.manager.results import Advice, Hint, Mix, Share, Strategy, Usage
from dicerules.play.game import Game
from dicerules.render.game.questions import options
from dicerules.render.game.story import sentence
from dicerules.render.reports.figures import Cell, Figure, FigureTable, tables_text
from dicerules.render.terminal import TextTable
from dicerules.rules.ruleset import Choice
from dicerules.rules.situation import SIDES
from dicerules.text import printable, spoken

HOW_TO_READ = "At each choice, follow the first line that fits and is allowed."
_DICE = {6: "six-sided die", 20: "twenty-sided die", 100: "d100"}
_FLAWS = {
    "always": "always right, so there is nothing to decide when it is allowed",
    "never": "never right, so a good manager has no use for it",
    "no difference": "never better or worse than the best of the others",
    "not offered": "never offered beside another option",
}


def card(found: Strategy) -> Iterator[tuple[str, list[str]]]:
    """Each choice's question, and its lines."""
    for name, mixes in groupby(found.mixes, lambda mix: mix.choice):
        some_mixes = list(mixes)
        written = [_mix(mix, alone=len(some_mixes) == 1) for mix in some_mixes]
        how = f", in secret: roll a {_DICE[some_mixes[0].die]} out of sight"
        yield _question(found.rules.choices[name], how), written
    for name, some in groupby(found.card, lambda advice: advice.choice):
        choice, (*lines, last) = found.rules.choices[name], some
        written = [f"Choose {_named(advice)} {_when(advice)}." for advice in lines]
        if last.when:
            written.append(f"Choose {_named(last)} {_when(last)}.")
        else:
            written.append(f"{'Otherwise' if lines else 'Always'} choose {_named(last)}.")
        yield _question(choice), written


def _question(choice: Choice, how: str = "") -> str:
    side = "batting" if choice.by == "offense" else "fielding"
    return f"{sentence(choice.ask, stop='')} ({side} side{how})"


def _mix(mix: Mix, *, alone: bool) -> str:
    def picked(share: Share) -> str:
        return " and ".join(map(_quoted, share.labels)) or _quoted("")

    rolls = [
        f"{'-'.join(map(str, dict.fromkeys(share.faces)))} {picked(share)}" for share in mix.shares
    ]
    lead = "Always" if alone else "Otherwise"
    if mix.when:
        lead = f"If {listing(mix.when, most=len(mix.when))}"
    if len(rolls) == 1:
        return f"{lead}: choose {picked(mix.shares[0])}."
    return f"{lead}: {', '.join(rolls)}."


def _named(advice: Advice) -> str:
    return _quoted(advice.label)


def _quoted(label: str) -> str:
    label = sentence(label.rstrip(".!"), "")
    return f'"{label}"' if label else "as you would when playing alone"


def _when(advice: Advice) -> str:
    return (
        f"if {listing(advice.when, most=len(advice.when))}" if advice.when else "whenever you can"
    )


def worth_in_words(found: Strategy) -> str:
    away, home = ([_percent(share) for share in worth] for worth in (found.away, found.home))
    secrets = (
        " The mixes are made for an opponent who knows them. The best possible play is for one who "
        "never changes his habits."
    )
    return (
        f"Against the game's default manager, this card wins {away[1]} of games as the visitors "
        f"and {home[1]} at home. The default itself wins {away[0]} and {home[0]}, and the best "
        f"possible play wins {away[2]} and {home[2]}. A tie counts half."
    ) + (secrets if found.mixes else "")


def flaws(found: Strategy) -> Iterator[str]:
    for verdict, words in _FLAWS.items():
        for usage in found.options:
            if usage.verdict == verdict:
                yield f'"{_label(found, usage)}" is {words}.'


def strategy_text(found: Strategy) -> Group:
    rules = found.rules
    teams = f" for {listing(team.name for team in rules.sides)}" if rules.teams else ""
    parts: list[Any] = [
        Text(rules.name, "bold"),
        Text(f"Strategy card{teams}", "bold"),
        Text(HOW_TO_READ),
    ]
    for question, lines in card(found):
        parts += ["", Text(printable(question), "bold")]
        parts += (Padding(Text(printable(line)), (0, 0, 0, 2), expand=False) for line in lines)
    parts += ["", Text(worth_in_words(found)), *tables_text([_options(found)]), ""]
    judged = [Text(printable(flaw), "yellow") for flaw in flaws(found)]
    return Group(*parts, *judged or [Text("Every option is sometimes right and sometimes wrong.")])


def strategy_section(found: Strategy) -> tuple[str, list[str]]:
    """For the rulebook."""
    lines = [f"{question} {' '.join(advice)}" for question, advice in card(found)]
    return "Strategy card", [HOW_TO_READ, *lines, worth_in_words(found), *flaws(found)]


def strategy_json(found: Strategy) -> dict[str, Any]:
    return {
        "game": found.rules.name,
        "card": [advice._asdict() for advice in found.card],
        "mixes": [
            mix._asdict() | {"shares": [share._asdict() for share in mix.shares]}
            for mix in found.mixes
        ],
        "options": [usage._asdict() for usage in found.options],
    } | {side: getattr(found, side)._asdict() for side in SIDES}


def _options(found: Strategy) -> FigureTable:
    rows: list[list[Cell]] = [
        [
            spoken(usage.choice),
            _label(found, usage),
            Figure(usage.offered),
            Figure(usage.right / usage.offered if usage.offered else None, "percent"),
        ]
        for usage in found.options
    ]
    headings = ["Choice", "Option", "Offered in a game", "Best"]
    return FigureTable("options", "How often each option is best", headings, rows, words=(0, 1))


def _label(found: Strategy, usage: Usage) -> str:
    return found.rules.choices[usage.choice].options[usage.option].label


def hint_text(game: Game, hint: Hint, *, numbered: bool = True) -> Group:
    figures, team = hint_figures(hint), game.rules.sides[SIDES.index(hint.side)].name
    rows = [
        [
            str(number) if numbered else "",
            option.label,
            figures[option.name],
            f"{hint.mix.get(option.name, 0):.0%}"
            if hint.mix
            else ("best" if option.name in clear_best(hint) else ""),
        ]
        for number, option in enumerate(options(game), 1)
    ]
    headings = ["", "Option", "Wins", "How often" if hint.mix else ""]
    table = TextTable(headings, rows, words=(1,) if hint.mix else (1, 3))
    return Group(table, Text(printable(hint_method(hint, team)), "dim"))


def clear_best(hint: Hint) -> list[str]:
    """The options that are best, unless all are, or an estimate leaves it in doubt."""
    if hint.mix:
        return []
    most = max(hint.chances.values())
    doubt = max(hint.margin * 2**0.5, 1e-7)  # the margin of a difference
    near = [name for name, share in hint.chances.items() if most - share <= doubt]
    return near if len(near) < (len(hint.chances) if hint.exact else 2) else []


def hint_figures(hint: Hint) -> dict[str, str]:
    """Each option's chance, with enough places to tell the best from the next if that can be."""
    if not hint.exact:
        return {
            name: Figure(share, "whole percent", hint.margin).text
            for name, share in hint.chances.items()
        }
    *_, second, first = 0.0, *sorted(hint.chances.values())
    places = 2 if 1e-4 < first - second < 1e-3 else 1
    return {name: f"{share:.{places}%}" for name, share in hint.chances.items()}


def hint_method(hint: Hint, team: str) -> str:
    about = f"Each figure is the chance that {team} wins, a tie counting half"
    if len(hint.mix) > 1:
        return f"{about}. Pick at random, as often as shown, so that the other side cannot guess."
    if hint.exact:
        return f"{about}, with the best choices from here on."
    return (
        f"{about}. This game is too large to solve, so these are estimates from {hint.games:,} "
        "simulated games each, in which the default manager makes the later choices."
    )


def _percent(share: float) -> str:
    return f"{share:.1%}"
