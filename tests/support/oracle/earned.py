"""Who answers for each run, and which are earned: rule 9.16 of the Official Baseball Rules."""

from dataclasses import dataclass

from dicerules.rules.kinds import FREE_PASSES, HITS, Kind
from oracle.runners import HOME, MISPLAYS, OUT, STRANDED

_NOT_FIELDED = (None, Kind.STRIKEOUT, *HITS, *FREE_PASSES)


def _causes(played):
    return {cause for move in played.moves for cause in move.causes}


@dataclass(eq=False)
class Account:
    """A pitcher, and the outs that he should have had. Those missed before he came in are not."""

    pitcher: object
    outs: int


@dataclass(eq=False)
class Runner:
    account: Account | None  # a placed runner goes to whoever pitches next
    deserved: int | None  # his base in the rebuilt inning. None is for one whose run is not earned
    spared: bool = False  # in the rebuilt inning he is out already


class Inning:
    """A half-inning as it is played, and as it would have been without errors and passed balls."""

    def __init__(self, outs_allowed):
        self.outs_allowed = outs_allowed
        self.on = {}  # by base
        self.early = []  # those who have scored, and are still on base in the rebuilt inning
        self.accounts = []
        self.reprieved = False  # the batter should be out on a dropped foul
        self.earned = []  # a pitcher for each earned run

    def place(self, base):
        self.on[base] = Runner(None, None)

    def add_out(self):
        for account in self.accounts:
            account.outs += 1

    def follow(self, play, played):
        """Gives the pitcher who is charged with each run of this turn."""
        if not self.accounts or self.accounts[-1].pitcher is not played.pitcher:
            self.accounts.append(Account(played.pitcher, played.outs - played.outs_made))
        for runner in self.on.values():
            runner.account = runner.account or self.accounts[-1]
        if not play.tracks:
            if not self.reprieved:
                self.add_out()
            self.reprieved = True
            return []
        runners = self.on | ({0: self.batter(play, played)} if played.result else {})
        ends = {start: play.spot(start) for start in sorted(runners, reverse=True)}
        self.spare_the_caught(play, played)
        if (
            not (played.result and self.reprieved)
            and played.result is not Kind.CATCHERS_INTERFERENCE
        ):
            self.rebuild(play, played, runners)
        self.reprieved = self.reprieved and not played.result
        fielded = played.result not in _NOT_FIELDED
        outs = sum(end == OUT and not runners[start].spared for start, end in ends.items())
        if fielded:
            outs += self.hand_down(play, runners, ends)
        scored = [runners[start] for start, end in ends.items() if end == HOME]
        self.early += [runner for runner in scored if runner.deserved is not None]
        self.count_runs(played.outs - played.outs_made, outs if fielded else 0)
        for _ in range(outs):
            self.add_out()
        self.on = {end: runners[start] for start, end in ends.items() if 0 < end < HOME}
        return [runner.account.pitcher for runner in scored]

    def batter(self, play, played):
        account, result = self.accounts[-1], played.result
        if self.reprieved:
            return Runner(account, None, spared=True)
        if result is Kind.CATCHERS_INTERFERENCE:
            return Runner(account, None)
        if result is Kind.STRIKEOUT:
            missed = set(MISPLAYS) & set(play.asides) and Kind.WILD_PITCH not in play.asides
        else:
            muffed = result not in _NOT_FIELDED and Kind.ERROR in play.asides
            missed = result is Kind.ERROR or (muffed and not played.outs_made)
        if missed and play.reached:
            self.add_out()
            return Runner(account, None, spared=True)
        return Runner(account, 0)

    def spare_the_caught(self, play, played):
        """A runner who is caught stealing, and is safe on an error, should have been out."""
        moved = [self.on[move.start] for move in played.moves if move.start]
        caught = Kind.CAUGHT_STEALING in _causes(played) and not played.outs_made
        if caught and Kind.ERROR in play.asides and moved and not moved[0].spared:
            moved[0].deserved, moved[0].spared = None, True
            self.add_out()

    def hand_down(self, play, runners, ends):
        """On a fielder's choice, the pitcher of the runner who is out answers for the next man, and
        the batter takes the place of one who did not deserve his base.

        It gives the outs that this adds to the rebuilt inning, where the play went to first.
        """
        chosen = [
            start for start, end in ends.items() if end == OUT and not play.tracks[start].causes
        ]
        kept = [start for start, end in ends.items() if end != OUT or start in chosen]
        accounts = [runners[start].account for start in kept]
        safe = [start for start in kept if start not in chosen]
        for start, account in zip(safe, accounts, strict=False):
            runners[start].account = account
        undeserving = [runners[start] for start in chosen if runners[start].deserved is None]
        if 0 in safe and undeserving and not runners[0].spared:
            runners[0].deserved, runners[0].spared = None, undeserving[0].spared
            return int(runners[0].spared)
        return 0

    def rebuild(self, play, played, runners):
        """Moves those who are on base in the rebuilt inning, from the batter forward."""
        result = played.result
        given = HITS.index(result) + 1 if result in HITS else 0
        given += bool({Kind.WILD_PITCH, Kind.BALK} & _causes(played))
        behind, held = 0, {one.deserved for one in (*runners.values(), *self.early)}
        for start, runner in [*sorted(runners.items()), *((HOME, one) for one in self.early[::-1])]:
            spot, track = play.spot(start), play.tracks.get(start)
            if runner.deserved is None or spot == OUT:
                continue
            if spot == STRANDED:  # the half ended before he could run
                behind = given or 1
                continue
            gain = track.earned - start if track else 0
            if result in FREE_PASSES and start and track and not track.causes:
                # He may be forced in one inning and not in the other.
                gain += (held >= set(range(runner.deserved))) - (set(runners) >= set(range(start)))
            if runner.deserved != start:
                tags_up = runner.deserved == 3 and result and play.scored_as is Kind.SACRIFICE_FLY
                gain = max(gain, given, bool(tags_up))
            behind = runner.deserved = min(max(runner.deserved + gain, behind + 1), spot)

    def count_runs(self, real_outs, fielded_outs):
        """A run does not beat the rebuilt inning's last out on a ball that is hit to a fielder."""
        for runner in self.early:
            outs, allowed = runner.account.outs, self.outs_allowed
            too_late = allowed and outs > real_outs and outs + fielded_outs >= allowed
            if runner.deserved == HOME and not too_late:
                self.earned.append(runner.account.pitcher)
        self.early = [runner for runner in self.early if runner.deserved != HOME]
