"""The course of a game, its choices and its outcomes: in the author's words, or else in steps."""

from __future__ import annotations

from collections.abc import Iterator

from dicerules.diagnostics import plural
from dicerules.language import tree
from dicerules.language.tree import Per, Role
from dicerules.loading.sections.game import DECIDED
from dicerules.render.game.story import kind_in_words, sentence
from dicerules.render.rulebook.blocks import PrintedBlock, filled
from dicerules.render.rulebook.chart_blocks import ladder_sheets
from dicerules.render.rulebook.english import English
from dicerules.render.rulebook.fixed import hidden, note, own_words
from dicerules.render.rulebook.words import SIDES, Instruction, capital, named, prose
from dicerules.rules.kinds import Kind
from dicerules.rules.ruleset import Alternative, Choice, Rules
from dicerules.text import spoken, squeeze

_KEPT = {
    Per.TURN: "Anew each turn",
    Per.PLATE_APPEARANCE: "Anew for each batter",
    Per.HALF_INNING: "Anew each half-inning",
    Per.INNING: "Anew each inning",
    Per.GAME: "All game",
    Per.TEAM: "For each side, all game",
    Per.PLAYER: "For each player, all game",
}
_COURSE = {
    "before_half": "Before each half-inning",
    "before_batter": "Before each batter",
    "turn": "A turn",
    "after_batter": "After each batter",
    "after_half": "After each half-inning",
}
_EARNED = {Kind.SACRIFICE_FLY: " if a run scores", Kind.SACRIFICE_BUNT: " if a runner moves up"}
_TERMS = {
    Role.LEAD_RUNNER: "The lead runner is the one nearest home.",
    Role.TRAILING_RUNNER: "The trailing runner is the one farthest from home.",
    Role.FORCED_RUNNERS: "A runner is forced if every base behind him was occupied.",
}
_IN_SECRET = (
    "To choose in secret, write the pick down, or hide a die under your hand with its number on "
    "top. Show it only when the other side has chosen too. Playing alone, make your own pick "
    "before you find out the other side's."
)
_NO_DESIGNATED_HITTER = (
    "There is no designated hitter, so the pitcher bats. A reliever takes his place in the order, "
    "and a pinch hitter for him means a new pitcher."
)


def how_to_play(english: English) -> Iterator[PrintedBlock]:
    rules = english.rules
    pitcher_bats = [_NO_DESIGNATED_HITTER] if not rules.game.designated_hitter else []
    game = (_half_inning(rules), *_ending(english), *pitcher_bats)
    yield PrintedBlock("The game", steps=[*map(Instruction, game)])
    for moment, title in _COURSE.items():
        effects = {("game", moment, n): e for n, e in rules.game.hooks.get(moment, {}).items()}
        parts = {("turn",): rules.turn} if moment == "turn" else effects
        if steps := [step for path, one in parts.items() for step in _steps(english, one, *path)]:
            text = "Take turn after turn until the half-inning ends:" if moment == "turn" else ""
            yield PrintedBlock(title, text, steps, ladder_sheets(parts.values(), english))
    counters = [
        [
            capital(spoken(english.spelt(name))),
            *(str(one.shown(one.start)), _KEPT[one.per], note(rules, "counters", name, one.note)),
        ]
        for name, one in rules.counters.items()
        if not hidden(rules, "counters", name)
    ]
    if counters:
        sheet = filled(["Keep count of", "Starting at", "Kept", "Meaning"], counters)
        yield PrintedBlock(sheets=[sheet])


def fine_points(rules: Rules) -> PrintedBlock:
    """What holds in every game that is played from a rule file."""
    roles = {node.role for node in rules.nodes() if isinstance(node, tree.Who)}
    terms = " ".join(meaning for role, meaning in _TERMS.items() if role in roles)
    points: tuple[str, ...] = (
        "Runners hold unless a play moves them. A play goes by where they stood when the turn "
        "began, and any part of it that is about an empty base is skipped.",
        terms,
        (
            "A grade that is moved past the highest or the lowest stops there."
            if any(one.graded for one in rules.attributes.values())
            else ""
        ),
        "The parts of a play happen in the order given. Once the half-inning is over, the rest of "
        "the play adds no outs or runs, and needs no dice or choices."
        + (" Anything that it counts is still counted." if rules.counters else ""),
        "A batter stays up until he is out or on base. The batting order carries on from inning to "
        "inning.",
    )
    if rules.has_secrets:
        points += (_IN_SECRET,)
    return PrintedBlock("Fine points", steps=[*map(Instruction, filter(None, points))])


def outcomes(english: English) -> Iterator[PrintedBlock]:
    for name, outcome in english.rules.outcomes.items():
        kind, scored, own = outcome.scored_as, [], own_words(english.rules, "outcomes", name)
        if kind and squeeze(kind) != squeeze(name) and outcome.label:
            scored = [f"Scored as “{kind_in_words(kind)}”{_EARNED.get(kind, '')}."]
        ladders = ladder_sheets([outcome.effect], english)
        steps = english.steps(outcome.effect)
        if own is None and any(step.steps for step in steps):
            yield PrintedBlock(english.called(name), "", steps, ladders, scored)
        elif own != []:
            yield PrintedBlock(english.called(name), english.outcome(name), (), ladders, scored)


def choices(english: English) -> Iterator[PrintedBlock]:
    for name, choice in english.rules.choices.items():
        if not hidden(english.rules, "choices", name):
            yield _choice(choice, english)


def _steps(english: English, effect: tree.Effect, *path: str) -> tuple[Instruction, ...]:
    """There are none for a rule that is hidden, or that does nothing as the options are set."""
    if (own := own_words(english.rules, *path)) is not None:
        return tuple(map(Instruction, own))
    return english.steps(effect) if any(english.live(effect)) else ()


def _half_inning(rules: Rules) -> str:
    game = rules.game
    ends = [f"at {plural(game.outs, 'out')}"] if game.outs else []
    if runs := game.max_runs:
        ends.append(f"when {plural(runs, 'run')} {'has' if runs == 1 else 'have'} scored")
    if any(isinstance(n, tree.EndHalf) for n in rules.nodes()):
        ends.append("when a rule says so")
    return "In each inning the away side bats first, and then the home side. A half-inning " + (
        f"starts with the bases empty, and ends {', or '.join(ends)}." if ends else "never ends."
    )


def _ending(english: English) -> Iterator[str]:
    rules = english.rules
    game, unit = rules.game, "points" if rules.game.points else "runs"
    if game.points:
        each = English(rules, SIDES | {"offense": "that side", "defense": "the other side"})
        yield f"After each inning, each side adds points to its score: {each.value(game.points)}."
    for name, when in game.ends.items():
        if (own := own_words(rules, "game", "ends", name)) is not None:
            yield from own
        elif when.at.text == DECIDED:
            yield (
                f"Play {plural(game.innings, 'inning')}. If the score is level then, play on until "
                f"one side leads after a full inning. The side with more {unit} wins."
            )
        elif english.known(when) is not False:
            rule = "" if name in ("decided", "main") else f"{named(name)}: "
            test = English(rules).condition(when)
            yield f"{rule}The game ends after any full inning if {test}."
    if game.ends["decided"].at.text != DECIDED or len(game.ends) > 1:
        yield f"However the game ends, the side with more {unit} wins, and a level score is a tie."
    yield (
        "The home side does not bat if it has already won, and play stops with the run that wins "
        "it the game, though every run of a home run counts."
        if game.walk_off
        else "Both sides complete every inning, even when the home side has already won."
    )


def _choice(choice: Choice, english: English) -> PrintedBlock:
    if choice.when and english.known(choice.when) is False:
        return PrintedBlock(named(choice.name), "This choice is switched off. Skip it.")
    steps = [
        step for name, one in choice.options.items() for step in _option(choice, name, one, english)
    ]
    if own := own_words(english.rules, "choices", choice.name):
        text, remarks = own[0], own[1:]
    else:
        how = " in secret" if choice.secret else ""
        chooses = f"{capital(SIDES[choice.by])} chooses{how}{_only(choice.when, english)}."
        text, remarks = f"{sentence(choice.ask)} {chooses}{_called(choice, english)}", []
        steps.append(_default(choice, english))
    return PrintedBlock(
        named(choice.name), text, steps, ladder_sheets(choice.roots(), english), remarks
    )


def _called(choice: Choice, english: English) -> str:
    if not choice.called or english.known(choice.called) is False:
        return ""
    always = english.known(choice.called)
    lead = "Play" if always else f"If {english.condition(choice.called)}, play"
    usual = capital(choice.options[choice.usual].label)
    return f" {lead} does not stop for this: it is “{usual}” unless the side calls out."


def _option(choice: Choice, name: str, one: Alternative, english: English) -> Iterator[Instruction]:
    own = own_words(english.rules, "choices", choice.name, "options", name)
    if own == [] or (one.when and english.known(one.when) is False):
        return
    lead = f"“{capital(one.label)}”"
    if own:
        yield Instruction(f"{lead}: {' '.join(own)}")
        return
    if one.squad:
        lead += f", picking any {english.member(one.squad)}"
    lead += (
        f" {english.whose(one.when)}:" if one.squad and one.when else f"{_only(one.when, english)}:"
    )
    steps = english.steps(one.effect)
    if one.best and own_words(english.rules, "choices", choice.name) is None:
        pick = f"the {'first' if one.best.by_condition else 'one'}{english.merit(one.best)}"
        steps += (Instruction(f"If nobody manages the side, pick {pick}."),)
    yield Instruction(lead, steps) if steps[1:] else Instruction(f"{lead} {prose(steps)}")


def _default(choice: Choice, english: English) -> Instruction:
    lead, habit = "If nobody manages the side", "take the first option that is allowed."
    if not any(english.live(choice.default, choice)):
        return Instruction(f"{lead}, {habit}")
    policy = (*english.steps(choice.default, choice), Instruction(f"Failing that, {habit}"))
    return Instruction(f"{lead}, stop at the first step that names an allowed option:", policy)


def _only(when: tree.Expression | None, english: English) -> str:
    return "" if not when or english.known(when) else f", only if {english.condition(when)}"
