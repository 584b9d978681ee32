format: 1
name: Tie after twelve
description: A game that is level after twelve innings is a tie.
print: no
overlay: {try_on: marshall}

options:
  tie_after: {default: 12, note: The last extra inning., print: no}

game:
  ends:
    inning_limit:
      when: inning >= max(innings, tie_after)
      print:
        - {text: "Play no more than {tie_after} innings in all.", when: tie_after > innings}
        - {text: Play no extra innings., when: tie_after <= innings}

examples:
  - name: Level after eleven, the game goes on
    given: {inning: 11, half: bottom, outs: 2}
    rolls: 1-3
    expect: {inning: 12, finished: no}
  - name: Level after twelve, it is a tie
    given: {inning: 12, half: bottom, outs: 2}
    rolls: 1-3
    expect: {winner: tie}
  - name: It can be a tie with no extra innings
    given: {tie_after: 9, inning: 9, half: bottom, outs: 2}
    rolls: 1-3
    expect: {winner: tie}
