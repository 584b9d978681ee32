format: 1
name: Five-run cap
description: The fifth run ends a half-inning, and no more count.
print: "No more than {max_runs} runs count in a half-inning, even on a home run."
overlay: {try_on: marshall}

game: {max_runs: 5}

examples:
  - name: Four runs leave the side at bat
    given: {bases: loaded}
    rolls: 6-6
    expect: {runs: 4, half_over: no}
  - name: A grand slam counts only up to the cap
    given: {bases: loaded, score: {away: 3}, inning_runs: {away: 3}}
    rolls: 6-6
    expect: {runs: 2, half_over: yes}
