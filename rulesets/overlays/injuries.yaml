format: 1
name: Injuries
description: In a season, players get hurt and miss some days.
notes: A hurt man finishes the game that he is in. He then plays only if his team has nobody else.
overlay: {try_on: ratings_game}

counters:
  hurt:
    per: player
    lasts: season
    recovers: 1
    sits_out: yes
    note: The days until he can play again.

game:
  after_half:
    injuries:
      do: roll injury
      print: After each half-inning, roll for an injury.

tables:
  injury:
    dice: d100
    rows: {1: batter_hurt, 2: pitcher_hurt, else: nothing}
  days_out:
    label: days out
    dice: d6
    rows: {1-2: 2, 3: 4, 4: 8, 5: 16, 6: 31}

outcomes:
  batter_hurt:
    do: batter.hurt = roll days_out
    print: The next batter is hurt. Roll on the “Days out” chart to see for how long.
  pitcher_hurt:
    do: pitcher.hurt = roll days_out
    print: The pitcher is hurt. Roll on the “Days out” chart to see for how long.

examples:
  - name: After the third out, a 2 and then a 5 put the pitcher out for 16 days
    given: {outs: 2, batter: Kowalski}
    rolls: 76 1, 2, 5
    expect: {pitcher.hurt: 16}
