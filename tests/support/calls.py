"""A small game with choices that are called, and not asked."""

CALLS = """\
name: Calls
game:
  innings: 2
  before_batter: choose bullpen; choose steal
attributes: {speed: {default: 3}, average: {decimals: 3, default: .250}, stuff: {default: 0}}
lineup: [{name: Ada, speed: 4}, {name: Bo, average: .300}, Cy, Di]
pitchers: [{name: Ace, stuff: 1}, {name: Ben Quill, stuff: 2}, {name: Cal Quill}]
turn: choose tactics
choices:
  bullpen:
    by: defense
    called: pitcher.hits < 3
    show: [pitcher.hits, {left: 3 - pitcher.hits}, batter.average + .010, first.speed, bases]
    options:
      stay: nothing
      relieve: {label: New pitcher, from: bullpen, do: replace pitcher with candidate}
    default: if pitcher.hits >= 3 then relieve
  steal:
    called: yes
    when: first and not second
    options: {hold: nothing, go: {label: Steal second, do: roll throw_down}}
    default: go
  tactics:
    called: yes
    show: no
    options:
      swing: roll at_bat
      bunt: {when: runners > 0 and outs < 2, do: batter out; runners advance 1}
tables:
  at_bat:
    dice: d6 - pitcher.stuff
    rows: {up to 3: batter out, else: single}
  throw_down:
    dice: d6
    rows: {up to first.speed: stolen_base, else: caught_stealing}
outcomes:
  single: runners advance 1; batter to first
  stolen_base: first to second
  caught_stealing: first out
"""
