"""Every player's line, kept play by play."""

from collections import Counter, defaultdict

from dicerules.rules.kinds import Kind
from oracle.decisions import Decisions
from oracle.earned import Inning
from oracle.runners import HOME, OUT

_HIT = ("at_bats", "hits")
_FIGURES = {
    Kind.SINGLE: _HIT,
    Kind.DOUBLE: (*_HIT, "doubles"),
    Kind.TRIPLE: (*_HIT, "triples"),
    Kind.HOME_RUN: (*_HIT, "home_runs"),
    Kind.WALK: ("walks",),
    Kind.INTENTIONAL_WALK: ("walks",),
    Kind.HIT_BY_PITCH: ("hit_by_pitch",),
    Kind.CATCHERS_INTERFERENCE: ("errors",),
    Kind.SACRIFICE_FLY: ("sacrifice_flies",),
    Kind.SACRIFICE_BUNT: ("sacrifice_bunts",),
    Kind.STRIKEOUT: ("at_bats", "strikeouts"),
}


class Scorebook:
    def __init__(self, game):
        self.game = game
        self.batting = defaultdict(Counter)
        self.pitching = defaultdict(Counter)
        # What happened while each pitcher was on the mound, whoever answers for it.
        self.on_mound, self.this_inning = defaultdict(Counter), defaultdict(Counter)
        self.places = {club: [[player] for player in club.order] for club in game.clubs}
        self.pitchers = {club: [club.pitcher] for club in game.clubs}
        self.positions = defaultdict(list)
        self.innings = {club: [] for club in game.clubs}
        self.placed = Counter()
        self.decisions = Decisions(game)
        self.inning = None
        for club in game.clubs:
            self.note_positions(club)

    def tally(self, player, name):
        kind, _, figure = name.partition(".")
        if kind == "batting":
            return self.batting[player][figure]
        lines = self.this_inning if figure.startswith("inning_") else self.on_mound
        figure = figure.removeprefix("inning_").replace("batters_faced", "plate_appearances")
        return lines[player][figure]

    def open_half(self):
        self.inning = Inning(self.game.rules.game.outs)

    def close_half(self, closed):
        game = self.game
        self.innings[game.offense].append(game.board.runs[game.board.side])
        for pitcher in self.inning.earned:
            self.pitching[pitcher]["earned_runs"] += 1
        self.decisions.close_half(closed)
        if closed.side == 0:
            self.this_inning.clear()

    def close_game(self):
        for figure, pitcher in self.decisions.award().items():
            self.pitching[pitcher][figure] += 1

    def note_positions(self, club):
        for player, position in zip(club.order, club.positions, strict=True):
            if position and self.positions[player][-1:] != [position]:
                self.positions[player].append(position)

    def substitute(self, club, leaving, entering):
        self.places[club][club.order.index(entering)].append(entering)
        if club is self.game.offense:
            self.positions[entering].append("pr" if leaving in self.game.bases else "ph")

    def relieve(self, entering, bats_for):
        club = self.game.defense
        self.pitchers[club] = [
            *(one for one in self.pitchers[club] if one is not entering),
            entering,
        ]
        if bats_for:
            self.places[club][club.order.index(entering)].append(entering)
            self.positions[entering].append("p")

    def write(self, play, played, placed):
        def credit(player, figure, count=1):
            self.batting[player][figure] += count
            self.on_mound[played.pitcher][figure] += count
            self.this_inning[played.pitcher][figure] += count
            if figure != "runs":
                self.pitching[played.pitcher][figure] += count

        if play.tracks:
            self.note_positions(self.game.defense)
        if played.result:
            for figure in ("plate_appearances", *_FIGURES.get(played.result, ("at_bats",))):
                credit(played.batter, figure)
        if played.outs_made > 1:
            credit(played.batter, "double_plays" if played.outs_made == 2 else "triple_plays")
        credit(played.batter, "rbi", played.rbi)
        credit(played.batter, "left_on_base", played.left_on_base)
        # One that comes after the half is over counts only if it is how the batter reached.
        late = any(Kind.ERROR in move.causes for move in played.moves)
        credit(played.batter, "errors", play.asides.count(Kind.ERROR) or int(late))
        if any(Kind.WILD_PITCH in move.causes for move in played.moves):
            credit(played.batter, "wild_pitches")
        steals = (Kind.STOLEN_BASE, Kind.CAUGHT_STEALING)
        caught = [move for move in played.moves if move.end == OUT and move.cause in steals]
        for move in played.moves:
            if move.end == HOME:
                credit(move.player, "runs")
            elif move.end == OUT:
                credit(move.player, "outs")
            if move in caught:
                credit(move.player, "caught_stealing")
            elif Kind.STOLEN_BASE in move.causes and not caught:
                credit(move.player, "stolen_bases")
        if play.tracks or Kind.ERROR in play.asides:  # else the pitcher has not pitched
            charged = self.inning.follow(play, played)
            for pitcher in charged:
                self.pitching[pitcher]["runs"] += 1
            self.decisions.follow(played, charged)
        for runner in placed:
            self.placed[self.game.offense] += 1
            self.inning.place(runner.base)
