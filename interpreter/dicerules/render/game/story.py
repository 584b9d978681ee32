"""Events to a play-by-play, in a form that a terminal or a page can draw."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias, assert_never

from dicerules.diagnostics import listing, plural
from dicerules.engine import events as happened
from dicerules.engine.events import HOME, OUT, STRANDED, Event, Movement, Played
from dicerules.language.tree import BASES
from dicerules.play.situations import ordinal
from dicerules.render.game.fatigue import FatigueWatch
from dicerules.render.game.sums import deck_words, throw_text
from dicerules.rules.kinds import HITS, RUNNING_PLAYS, STEALS, Kind
from dicerules.rules.ruleset import Choice, Rules
from dicerules.rules.situation import HALVES, SIDES
from dicerules.text import spoken, squeeze

_PLURALS = {"scores": "score", "is out": "are out", "is caught stealing": "are caught stealing"}
_OUTS_CLAIMED = {Kind.DOUBLE_PLAY: 2, Kind.TRIPLE_PLAY: 3}
_APOSTROPHES = {
    Kind.FIELDERS_CHOICE: "fielder's choice",
    Kind.CATCHERS_INTERFERENCE: "catcher's interference",
}

Tone: TypeAlias = Literal["dice", "pick", "call", "hit", "move", "score"]


class Phrase(NamedTuple):
    kind: Tone
    text: str


class PlayText(NamedTuple):
    """The turns up to one in which something happened. `play` is that turn, once it is over.

    A substitution, or news of a pitcher, is a paragraph of its own, with no batter.
    """

    batter: str
    phrases: tuple[Phrase, ...]
    play: Played | None


class Heading(NamedTuple):
    text: str


Paragraph: TypeAlias = Heading | PlayText


def narrate(rules: Rules, events: Iterable[Event]) -> list[Paragraph]:
    narrator = Narrator(rules)
    return [*narrator.tell(events), *narrator.pending()]


def kind_in_words(kind: Kind) -> str:
    return _APOSTROPHES.get(kind) or spoken(kind)


def sentence(text: str, stop: str = ".") -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else stop)


class Narrator:
    """Takes a game's events in as many instalments as they come.

    Phrases that were pending are the first to be told in the next instalment, in the same order.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.side = 0
        self.score = [0, 0]
        self.batter = ""
        self.phrases: list[Phrase] = []
        self.claim: Kind | None = None  # how the outcomes of this turn asked to be scored
        self.running: Phrase | None = None  # which called a steal, though nobody may be on base
        self.spoken = ""  # the outcomes that this turn has named
        self.earlier = 0  # how many of the phrases are from the batter's earlier turns
        self.changes: list[str] = []  # substitutions in mid-play, to be told when it is over
        self.fatigue = FatigueWatch(rules)

    def pending(self) -> list[PlayText]:
        """What has been thrown since the last paragraph."""
        return [PlayText(self.batter, tuple(self.phrases), None)] if self.phrases else []

    def tell(self, events: Iterable[Event]) -> Iterator[Paragraph]:
        for event in events:
            match event:
                case happened.HalfStarted():
                    self.side = SIDES.index(event.side)
                    half = f"{HALVES[self.side].title()} of the {ordinal(event.inning)}"
                    yield Heading(f"{half}: {self.rules.sides[self.side].name} batting")
                case happened.HalfEnded():
                    self.score = list(event.score)
                    runs = plural(event.runs, "run") if event.runs else "No runs"
                    self.say("score", f"{runs}. {self.standing()}")
                    yield self.play_text("", None)
                case Played():
                    yield from self.played(event)
                case happened.Replaced():
                    how = "relieves" if event.pitching else "comes in for"
                    self.changes.append(f"{event.entering.name} {how} {event.leaving.name}.")
                    if not self.spoken:
                        yield from self.substitutions()
                case happened.Stationed():
                    post = event.position.upper() or "another position"
                    self.changes.append(f"{event.player.name} moves to {post}.")
                    if not self.spoken:
                        yield from self.substitutions()
                case happened.Placed():
                    self.say("move", f"{event.player.name} is placed on {BASES[event.base - 1]}.")
                case happened.Shuffled():
                    self.shuffled(event)
                case happened.Rolled():
                    self.rolled(event)
                case happened.Called():
                    self.called(event)
                case happened.Counted():
                    self.counted(event)
                case happened.Chose():
                    self.chose(event)
                case happened.GameEnded():
                    pass  # the result is shown apart from the story
                case _:
                    assert_never(event)

    def say(self, kind: Tone, text: str) -> None:
        self.phrases.append(Phrase(kind, text))

    def play_text(self, batter: str, play: Played | None) -> PlayText:
        phrases, self.phrases, self.batter, self.earlier = tuple(self.phrases), [], "", 0
        return PlayText(batter, phrases, play)

    def standing(self) -> str:
        sides = zip(self.rules.sides, self.score, strict=True)
        standing = ", ".join(f"{team.name} {score}" for team, score in sides)
        return f"Points: {standing}." if self.rules.game.points else f"{standing}."

    def substitutions(self) -> Iterator[PlayText]:
        """Each has a line. The first shares it with the throws and the choice that led to it."""
        leading = self.phrases[self.earlier :]
        if self.earlier:
            del self.phrases[self.earlier :]
            yield self.play_text(self.batter, None)
        self.phrases, changes, self.changes = leading, self.changes, []
        for change in changes:
            self.say("move", change)
            yield self.play_text("", None)

    def rolled(self, throw: happened.Rolled) -> None:
        if throw.faces:
            label = self.rules.tables[throw.table].label
            named = "" if squeeze(label) == squeeze(throw.table) else f"{label} "
            named = f"{label}: " if named and label[-1].isdigit() else named
            self.say("dice", f"[{named}{throw_text(throw, self.rules.tables[throw.table])}]")
            self.fatigue.see(throw)

    def shuffled(self, shuffle: happened.Shuffled) -> None:
        deck = next(deck for deck in self.rules.decks if deck.name == shuffle.deck)
        whose = "Each side's" if deck.per_team else "The"
        if shuffle.by:
            name = self.rules.sides[self.side ^ (shuffle.by == "defense")].name
            whose = f"{name}'" if name.endswith("s") else f"{name}'s"
        why = " has run out, and" if shuffle.ran_out else ""
        self.say("dice", f"[{whose} {deck_words(deck)}{why} is shuffled]")

    def called(self, call: happened.Called) -> None:
        if call.borrowed:
            return
        outcome = self.rules.outcomes[call.outcome]
        if outcome.scored_as and outcome.scored_as not in RUNNING_PLAYS:
            self.claim = outcome.scored_as
        if outcome.label:
            self.announce(outcome.label, outcome.scored_as)
            self.running = self.phrases[-1] if outcome.scored_as in STEALS else None

    def counted(self, count: happened.Counted) -> None:
        self.fatigue.see(count)
        if self.phrases:
            kind, said = self.phrases[-1]
            if squeeze(f"{said[:-1]}s") == squeeze(count.counter):  # "Ball." becomes "Ball 2."
                self.phrases[-1] = Phrase(kind, f"{said[:-1]} {count.value}.")

    def picked(self, choice: Choice, label: str) -> str:
        """Where a pitch and a guess have the same words, "High. Low." would not say whose."""
        others = (one for one in self.rules.choices.values() if one.by != choice.by)
        theirs = {option.label for one in others for option in one.options.values()}
        if theirs.isdisjoint(option.label for option in choice.options.values()):
            return label
        return f"{spoken(choice.name)}: {label}"

    def chose(self, choice: happened.Chose) -> None:
        asked = self.rules.choices[choice.choice]
        option = asked.options[choice.option]
        routine = choice.option == asked.usual and not self.spoken
        if (asked.secret or asked.follows) and not choice.forced:
            self.say("pick", sentence(self.picked(asked, option.label)))
        elif option.effect.statements and not (choice.forced or routine):
            self.say("call", sentence(option.label))

    def announce(self, label: str, kind: Kind | None) -> None:
        self.spoken += label.lower()
        said = sentence(label, "!" if kind is Kind.HOME_RUN else ".")
        if not self.phrases or self.phrases[-1].text != said:
            self.say("hit" if kind in HITS else "call", said)

    def result(self, play: Played, result: Kind) -> None:
        """Says how the play is scored, unless the outcomes that were named have said it."""
        words, claim = kind_in_words(result), self.claim or Kind.OUT
        called = Phrase("call", sentence(kind_in_words(claim)))
        if not self.spoken or (result is claim is Kind.OUT and "out" not in self.spoken):
            self.announce(words, result)
        elif 0 < play.outs_made < _OUTS_CLAIMED.get(claim, 0) and self.phrases[-1:] == [called]:
            self.phrases[-1] = Phrase("call", sentence(f"{words} ({_why_not(claim, play)})"))
        elif result is not claim:
            self.say("move", f"Scored as {'an' if words[0] in 'aeiou' else 'a'} {words}.")

    def played(self, play: Played) -> Iterator[PlayText]:
        if play.result:
            self.result(play, play.result)
        elif self.running and not play.moves and self.phrases[-1:] == [self.running]:
            self.phrases[-1] = Phrase("call", f"{self.running.text[:-1]} (nobody moves).")
        self.claim, self.running, self.spoken, self.batter = None, None, "", play.batter.name
        if erring := [fielder.name for fielder in play.erring]:
            errors = "errors are" if erring[1:] else "error is"
            self.say("call", f"The {errors} charged to {listing(erring)}.")
        moves = [m for m in play.moves if m.start or not _goes_without_saying(m, play.result)]
        foiled = any(move.start and move.end == OUT and move.cause in STEALS for move in moves)
        in_order = sorted(moves, key=lambda move: -move.start)
        for went, movers in groupby(in_order, lambda move: _movement(move, foiled=foiled)):
            names = [move.player.name for move in movers]
            self.say("move", f"{listing(names)} {_PLURALS.get(went, went) if names[1:] else went}.")
        if play.runs and not self.rules.game.points:
            self.score[self.side] += play.runs
            self.say("score", self.standing())
        if self.phrases and (play.moves or play.ends_half):
            yield self.play_text(play.batter.name, play)
        elif self.phrases and all(phrase.kind == "move" for phrase in self.phrases):
            yield self.play_text("", play)
        if self.changes:
            yield from self.substitutions()
        if remarks := self.fatigue.remarks(play):
            if self.phrases:
                yield self.play_text(self.batter, None)
            yield PlayText("", tuple(Phrase("move", remark) for remark in remarks), None)
        self.earlier = len(self.phrases)


def _why_not(claim: Kind, play: Played) -> str:
    """Of a double or triple play that made fewer outs than its name says."""
    if play.ends_half:
        return f"the half-inning ends before a {spoken(claim)}"
    if any(play.bases) or play.runs:
        return f"no {spoken(claim)}"
    return f"{'nobody' if play.outs_made == 1 else 'too few'} on base for a {spoken(claim)}"


def _goes_without_saying(batter: Movement, result: Kind | None) -> bool:
    if batter.end == STRANDED:
        return result is not Kind.HOME_RUN
    if result in HITS:
        return batter.end == HITS.index(result) + 1
    return batter.end == OUT or (batter.end == 1 and result is not Kind.STRIKEOUT)


def _movement(move: Movement, *, foiled: bool) -> str:
    """In a double steal that is `foiled`, nobody has a stolen base."""
    if move.end == OUT:
        return "is caught stealing" if move.start and move.cause in STEALS else "is out"
    if move.end == STRANDED:
        return "is left on base"
    base = (*BASES, "home")[move.end - 1]
    if move.causes == (Kind.STOLEN_BASE,) and not foiled:
        return f"steals {base}"
    return "scores" if move.end == HOME else f"to {base}"
