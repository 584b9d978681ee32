format: 1
name: A point an inning
description: The side with more runs in an inning takes a point, and most points win.
source: The scoring of Banana Ball.
notes: A level inning is worth nothing. Any rule about the score goes by the points.
overlay: {try_on: marshall}

game:
  points: if offense.runs > defense.runs then 1 else 0

examples:
  - name: Four runs to one is one point
    given: {half: bottom, outs: 2, inning_runs: {away: 4, home: 1}}
    rolls: 1-3
    expect: {score: {away: 1, home: 0}}
  - name: A level inning is worth nothing
    given: {half: bottom, outs: 2, inning_runs: {away: 2, home: 2}}
    rolls: 1-3
    expect: {score: {away: 0, home: 0}}
  - name: A big ninth cannot make up two points
    given: {inning: 9, half: bottom, outs: 2, score: {away: 2}, inning_runs: {home: 12}}
    rolls: 1-3
    expect: {winner: away, score: {away: 2, home: 1}}
