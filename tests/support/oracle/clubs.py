"""A team in play: who bats, who plays where, and who is left to come in."""


class Club:
    def __init__(self, team, pitcher_bats):
        self.players = team.players
        self.order = list(team.lineup)
        self.up = 0  # the place of the batter who is up, or next up
        self.positions = [str(one.attributes.get("position", "")) for one in team.lineup]
        self.pitcher = next(iter(team.pitchers), None)
        self.pitcher_bats = pitcher_bats
        self.bullpen = list(team.pitchers[1:])
        self.bench = list(team.bench)
        self.gone = set()

    def batter(self, later=0):
        return self.order[(self.up + later) % len(self.order)]

    @property
    def fielders(self):
        return [one for one, at in zip(self.order, self.positions, strict=True) if at != "dh"]

    def fielder(self, position):
        return self.order[self.positions.index(position)] if position in self.positions else None

    def enter(self, player):
        for squad in (self.bench, self.bullpen):
            if player in squad:
                squad.remove(player)

    def substitute(self, leaving, entering):
        """He takes over the place in the order, and with it the position."""
        self.enter(entering)
        self.gone.add(leaving)
        self.order[self.order.index(leaving)] = entering

    def relieve(self, entering):
        """Gives the man whose place in the order the new pitcher takes, if there is one."""
        leaving, self.pitcher = self.pitcher, entering
        self.enter(entering)
        if not self.pitcher_bats:
            if leaving not in self.order:
                self.gone.add(leaving)
            return None
        holder = self.fielder("p")  # the old pitcher, or the man who batted for him
        if entering in self.order:  # a fielder, who changes positions with that man
            self.station(entering, "p")
            return None
        self.substitute(holder, entering)
        return holder

    def station(self, player, position):
        """Whoever played there takes his old position."""
        place = self.order.index(player)
        if position in self.positions:
            self.positions[self.positions.index(position)] = self.positions[place]
        self.positions[place] = position
