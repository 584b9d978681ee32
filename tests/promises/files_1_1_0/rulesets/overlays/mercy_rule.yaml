format: 1
name: Mercy rule
description: A lead of 15 after four innings, or of 10 after five or more, ends the game.
overlay: {try_on: marshall}

game:
  ends:
    mercy_rule:
      when: (inning >= 4 and margin >= 15) or (inning >= 5 and margin >= 10)
      print: The game ends early if a side leads by 15 after the fourth inning, or by 10 after any
        later one.

examples:
  - name: Fifteen after three is too soon
    given: {inning: 3, half: bottom, outs: 2, score: {away: 15}}
    rolls: 1-3
    expect: {finished: no}
  - name: Fifteen after four ends it
    given: {inning: 4, half: bottom, outs: 2, score: {away: 15}}
    rolls: 1-3
    expect: {winner: away}
  - name: Fourteen after four does not
    given: {inning: 4, half: bottom, outs: 2, score: {away: 14}}
    rolls: 1-3
    expect: {finished: no}
  - name: The side that trails always has its turn
    given: {inning: 5, outs: 2, score: {away: 10}}
    rolls: 1-3
    expect: {half: bottom, finished: no}
  - name: In a game with walk-offs, the run that makes the lead ten ends it
    given: {walk_off: yes, inning: 5, half: bottom, bases: [third], score: {home: 9}}
    rolls: 1-1
    expect: {winner: home}
