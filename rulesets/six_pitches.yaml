format: 1
name: Six Pitches
description: >
  A duel of wits with six cards. The pitcher has three fastballs, two curveballs and one in the
  dirt, and a batter who has kept count knows what to look for.
source: An original game.
notes:
  - Lay each card face up when it has been played, where both sides can count it.
  - Guess right, and the ball is hit hard. Guess wrong, and the batter is fooled. A batter who
    protects the plate does neither, and only he lets the bad pitch go by.

decks:
  pitches:
    cards:
      - {pitch: Fastball, count: 3, look_fast: barrel, look_soft: fooled, protect: contact}
      - {pitch: Curveball, count: 2, look_fast: fooled, look_soft: barrel, protect: contact}
      - {pitch: In the dirt, count: 1, look_fast: fooled, look_soft: fooled, protect: walk}

# These show what is left of the deck, and let the computer count cards too.
counters:
  fastballs: {per: half_inning, start: 3, note: Those still in the deck.}
  curveballs: {per: half_inning, start: 2, note: Those still in the deck.}
  in_the_dirt: {per: half_inning, start: 1, note: Those still in the deck.}

game:
  before_half: shuffle pitches
  before_batter: choose mound

turn: choose guess

choices:
  mound:
    by: defense
    ask: The batter can count what is left. Pitch to him?
    when: not first and fastballs + curveballs + in_the_dirt <= 3
    print: >
      If three cards or fewer are left and first base is open, the fielding side may walk the
      batter on purpose. If it does, it gathers up all six cards and shuffles them.
    options:
      challenge: {label: Pitch to him, do: nothing}
      regroup: {label: Walk him and shuffle, do: intentional_walk; shuffle pitches; count_afresh}
    default: if runners > 0 and in_the_dirt + min(fastballs, curveballs) == 0 then regroup
  guess:
    ask: What is the batter looking for?
    print: >
      The batter says whether he will look fast, look soft or protect the plate. Then he turns
      over the top card, and plays what it says on that line.
    options:
      fast: {label: Look fast, do: draw pitches; keep_count; look up look_fast}
      soft: {label: Look soft, do: draw pitches; keep_count; look up look_soft}
      plate: {label: Protect the plate, do: draw pitches; keep_count; look up protect}
    default: |
      if fastballs >= curveballs + in_the_dirt and fastballs > in_the_dirt then fast
      else if in_the_dirt == 0 then soft
      else plate

tables:
  look_fast: {keys: [pitches.look_fast], print: no}
  look_soft: {keys: [pitches.look_soft], print: no}
  protect: {keys: [pitches.protect], print: no}
  barrel:
    dice: 2d6
    rows:
      {2: triple, 3-4: double, 5: single, 6: line_out, 7: deep_fly, 8: grounder, 9: fly_out,
       10: single, 11-12: home_run}
  contact:
    dice: 2d6
    rows: {2: error, 3-4: single, 5-6: grounder, 7: fly_out, 8-9: chopper, 10-12: strikeout}
  fooled:
    dice: 2d6
    rows: {2-4: grounder, 5-8: strikeout, 9-10: fly_out, 11-12: walk}

outcomes:
  barrel: {label: Right on it!, do: roll barrel}
  contact: {label: "", do: roll contact}
  fooled: roll fooled
  single: batter to first; runners advance 1; second scores
  double: batter to second; runners advance 2
  triple: batter to third; runners score
  home_run: runners score; batter scores
  walk: batter to first; forced runners advance 1
  intentional_walk: walk
  error: batter to first; runners advance 1
  strikeout: batter out
  fly_out: batter out
  line_out: batter out
  deep_fly: batter out; third scores
  chopper: batter out; runners advance 1
  grounder: first out; batter out; runners advance 1
  keep_count:
    label: ""
    print: no
    do: |
      if pitches.pitch is Fastball then fastballs = max(fastballs - 1, 0)
      else if pitches.pitch is Curveball then curveballs = max(curveballs - 1, 0)
      else in_the_dirt = 0
      if fastballs + curveballs + in_the_dirt == 0 then count_afresh
  count_afresh: {label: "", print: no, do: fastballs = 3; curveballs = 2; in_the_dirt = 1}

examples:
  - name: A batter who guesses right hits it hard
    rolls: fast fastball 6-6
    expect: {runs: 1, fastballs: 2}
  - name: Only a batter who protects the plate lays off the bad pitch
    rolls: plate in the dirt
    expect: {bases: [first], in_the_dirt: 0}
  - name: When the last card is drawn, they all come back
    rolls: >
      fast fastball 2-3  fast fastball 2-3  fast fastball 2-3
      soft curveball 2-3  soft curveball 2-3  plate in the dirt  fast fastball 2-3
    expect: {fastballs: 2, curveballs: 2, in_the_dirt: 1}
  - name: A walk on purpose brings them back too
    rolls: fast fastball 3-3  fast fastball 3-3  fast fastball 6-6  regroup  fast fastball 2-3
    expect: {bases: [first, second], fastballs: 2}
