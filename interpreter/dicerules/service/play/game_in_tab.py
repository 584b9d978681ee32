"""One tab's game, and the moves that can be made in it."""

from __future__ import annotations

from dicerules.diagnostics import RulesError, Source, UsageError
from dicerules.engine.questions import Decision, Throw
from dicerules.play import saves
from dicerules.play.envelopes import unsealed
from dicerules.play.game import PlayError, history, steps_in
from dicerules.play.saves import Saved
from dicerules.play.scripts import faces_for
from dicerules.play.seeds import new_seed
from dicerules.play.session import Session
from dicerules.service.messages import Json, problems
from dicerules.service.play import scene
from dicerules.service.play.commentary import PageCommentary
from dicerules.service.play.managing import pick_for
from dicerules.service.play.matches import match_key
from dicerules.text import whole_number


class GameInTab:
    """One tab's game. It always has a seed, which the tab may set aside for real dice."""

    def __init__(self, saved: Saved) -> None:
        self.session: Session = Session(
            saved, lambda game: pick_for(self.session, self.save, game), computer_throws=False
        )
        if self.session.seed is None:
            self.session.seed = new_seed()
        self.commentary = PageCommentary(saved.game)
        self.save: str = saves.dumps(self.session.saved._replace(game=next(history(saved.game))))

    @classmethod
    def replayed(cls, record: Json) -> GameInTab:
        saved = saves.loads(Source("saved game", record["save"]))
        game = saved.game
        for answer in unsealed(record["answers"]):
            game = game.step(answer)
        opened = cls(saved._replace(game=game, retaken=int(record.get("retaken", saved.retaken))))
        opened.session.undone = record.get("undone", [])
        if (place := record.get("finished_from")) is not None:
            opened.session.finished_from = int(place)
        return opened

    def opening(self) -> Json:
        """The tab gets a save of the game's start, to keep beside its answers."""
        session = self.session
        return scene.changes(session, self.commentary) | {
            "save": self.save,
            "match": match_key(self.save),
            "seed": session.seed,
            "real_dice": session.real_dice,
            "computer": session.computer,
            "managers": session.managers,
            "fixtures": scene.fixtures(session.game.rules),
        }

    def move(self, move: str, text: str) -> Json:
        """If the rules fail after part of the move is made, that part stands."""
        session, failure = self.session, Json(problems=[])
        before, kept = session.game, (steps_in(self.commentary.game), len(self.commentary.story))
        try:
            self._make(move, text)
        except RulesError as error:
            if session.game is before:
                raise
            failure = {"problems": problems(error.diagnostics)}
            if not isinstance(error, PlayError):
                failure["reason"] = "The computer cannot play this game at its best. Untick that."
        if move == "undo":
            self.commentary = PageCommentary(session.game)
            kept = (steps_in(self.commentary.game), 0)
        else:
            self.commentary.turn_to(session.game)
        return scene.changes(session, self.commentary, *kept) | failure

    def _make(self, move: str, text: str) -> None:
        session = self.session
        match move, session.outlook.ahead.question:
            case "undo", _:
                session.undo(whole_number(text))
            case "redo", _:
                session.redo()
            case "finish", _:
                session.finish()
            case "roll", _:
                session.roll()
            case "wait", _:
                session.play_on()
            case "call", Decision() | Throw():
                self._call(*text.partition(" ")[::2])
            case "choose", Decision():
                session.answer(text)
            case "faces", Throw() as throw:
                session.answer(faces_for(throw, text.strip()))
            case _, None:
                raise UsageError("The game is over.")
            case _, question:
                wanted = "a throw" if isinstance(question, Throw) else "a choice"
                raise UsageError(f"The game is waiting for {wanted}.")

    def _call(self, place: str, option: str) -> None:
        moments = {str(number): one for number, one in enumerate(self.session.outlook.calls)}
        if place not in moments:
            raise UsageError("That cannot be called now.")
        self.session.call(moments[place], option)
