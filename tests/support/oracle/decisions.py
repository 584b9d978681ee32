"""The win, the loss and the save: rules 9.17 and 9.19 of the Official Baseball Rules."""

from collections import Counter
from dataclasses import dataclass


@dataclass
class Stint:
    """A pitcher's time on the mound. A half-inning that ends early counts in full."""

    pitcher: object
    lead: int = 0  # when he came in
    runners: int = 0  # whom he found
    outs: int = 0
    runs: int = 0


class Decisions:
    def __init__(self, game):
        self.game = game
        self.inning = game.rules.game.outs or 3  # in outs
        self.stints = {club: [Stint(club.pitcher)] for club in game.clubs}
        self.outs = 0  # of this half-inning, that have been given to a pitcher
        self.of_record = None  # the winner and the loser, if the lead holds

    def last_to_pitch(self, club):
        return self.stints[club][-1].pitcher

    def lead(self, score, club):
        return (score[0] - score[1]) * (1 if club is self.game.clubs[0] else -1)

    def follow(self, played, charged):
        """`charged` has the pitcher who answers for each run of the turn, in order."""
        game = self.game
        lead, stints = self.lead(game.board.score, game.defense), self.stints[game.defense]
        if played.pitcher is not stints[-1].pitcher:
            stints.append(Stint(played.pitcher, lead, sum(map(bool, game.bases))))
        outs = min(played.outs, self.inning - 1)  # the last is given when the half closes
        stints[-1].outs += outs - self.outs
        stints[-1].runs += played.runs
        self.outs = outs
        if not game.rules.game.points and 0 <= lead < len(charged):
            self.of_record = self.last_to_pitch(game.offense), charged[lead]

    def close_half(self, closed):
        game = self.game
        self.stints[game.defense][-1].outs += self.inning - self.outs
        self.outs = 0
        for club, other in (game.clubs, game.clubs[::-1]) if game.rules.game.points else ():
            if self.lead(game.board.score, club) <= 0 < self.lead(closed.score, club):
                self.of_record = self.last_to_pitch(club), self.last_to_pitch(other)

    def award(self):
        away, home = self.game.board.score
        if away == home:
            return {}
        stints, (winner, loser) = self.stints[self.game.clubs[home > away]], self.of_record
        starter, last = stints[0].pitcher, stints[-1]
        outs, merit = Counter(), Counter()
        for stint in stints:
            outs[stint.pitcher] += stint.outs
            merit[stint.pitcher] += stint.outs - 2 * stint.runs
        needed = min(5, self.game.board.inning - 1) * self.inning
        if winner is starter and outs[starter] < needed:
            winner = max((one for one in merit if one is not starter), key=merit.get)
        awards = {"wins": winner, "losses": loser}
        tying_run_near = last.lead <= last.runners + 2
        long_enough = last.outs >= self.inning * (1 if last.lead <= 3 else 3)
        if last.pitcher is not winner and last.lead > 0 and (tying_run_near or long_enough):
            awards["saves"] = last.pitcher
        return awards
