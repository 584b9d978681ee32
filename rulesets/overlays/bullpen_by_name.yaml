format: 1
name: Bullpen by name
description: The manager picks which reliever comes in.
notes: Relievers need not come in in the order listed.
overlay:
  try_on: ratings_game
  needs:
    running_catch: It is for Scouting Report (ratings_game), whose pitchers have stuff and stamina.

choices:
  bullpen:
    ask: Who pitches this inning?
    options:
      relieve:
        from: bullpen
        best: if margin <= 2 then candidate.stuff else -candidate.stuff
        do: pitcher.worked = 0; replace pitcher with candidate
    print:
      - Before any inning but a pitcher's first, the fielding side may replace him with any pitcher
        left in its bullpen.
      - If nobody manages the side, relieve a pitcher when he is tired. Bring in the reliever with the
        most stuff if the gap in the score is 2 or less, and otherwise the one with the least.

examples:
  - name: The manager may pass over the first reliever
    given: {inning: 3, pitcher.worked: 2}
    rolls: relieve Thorne 99 1
    expect: {pitcher: Thorne}
  - name: Left to himself, he calls his best arm in a close game
    given: {inning: 7, pitcher.worked: 6, score: {home: 2}}
    rolls: 99 1
    expect: {pitcher: Thorne}
  - name: In a rout he saves that arm
    given: {inning: 7, pitcher.worked: 6, score: {home: 3}}
    rolls: 99 1
    expect: {pitcher: Ruiz}
