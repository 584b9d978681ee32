format: 1
name: Automatic runner
description: Each half of an extra inning starts with a runner on second.
notes: The automatic runner is the batter before the one who leads off.
overlay: {try_on: marshall}

options:
  automatic_runner: {default: yes, note: A league can turn it off for its playoffs., print: no}

game:
  before_half:
    automatic_runner:
      do: if automatic_runner and inning > innings then place runner on second
      print: In extra innings, the batter before the one who leads off starts on second.

examples:
  - name: The ninth starts with the bases empty
    given: {inning: 9}
    expect: {bases: empty}
  - name: The tenth starts with the last batter on second
    given: {inning: 10, batter: 4}
    expect: {bases: {second: 3}}
  - name: A shorter game has its runner sooner
    given: {innings: 7, inning: 8, half: bottom}
    expect: {bases: [second]}
