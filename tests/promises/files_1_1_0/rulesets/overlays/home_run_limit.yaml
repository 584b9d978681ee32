format: 1
name: Home-run limit
description: A team's home runs past its third are outs.
print: Each team may hit {home_runs_allowed} home runs in a game, and any more are outs.
notes: On a ball hit out past the limit, the runners hold.
overlay:
  try_on: marshall
  needs:
    home_run: It replaces the outcome of that name, so give the game's home runs that name.

options:
  home_runs_allowed: {default: 3, note: The home runs that a team may hit in a game., print: no}

counters:
  home_runs_hit: {per: team}

outcomes:
  home_run:
    label: ""
    scored_as: out  # until one of the two below says otherwise
    do: if home_runs_hit < home_runs_allowed then within_the_limit else over_the_limit
    print: The batter and every runner score, and the team counts a home run. If it has already hit
      {home_runs_allowed}, the batter is out instead, and the runners hold.
  within_the_limit:
    label: Home run
    scored_as: home_run
    do: home_runs_hit += 1; runners score; batter scores
    print: no
  over_the_limit: {label: One home run too many, do: batter out, print: no}

examples:
  - name: The third home run counts
    rolls: 6-6 6-6 6-6
    expect: {runs: 3, home_runs_hit: 3, scored_as: home_run}
  - name: The fourth is an out, and the runners hold
    given: {home_runs_hit: 3, bases: [second]}
    rolls: 6-6
    expect: {runs: 0, outs: 1, bases: [second], scored_as: out}
  - name: Each team has its own three
    given: {defense.home_runs_hit: 3}
    rolls: 6-6
    expect: {runs: 1}
