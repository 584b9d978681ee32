format: 1
name: Double-Play Baseball, dice matched by colour
description: The blue dice use the face table headed Blue, and the orange dice the other.
extends: double_play.yaml
notes:
  - The face table headed .500 really bats .302, and the one headed .166 bats .490, so the original
    rules may have swapped the averages and not the colours. This is that reading.

players:
  O: {die: hitter_166}
  B: {die: hitter_500}

examples:
  - name: An orange die can hit a double
    given: {batter: O}
    rolls: 6 2
    expect: {bases: [second]}
  - name: A blue die can hit into a double play
    given: {batter: B, bases: [first]}
    rolls: 6 4
    expect: {outs: 2}
