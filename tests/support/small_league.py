"""A league of short games, small enough to work out by hand."""

from pathlib import Path

from dicerules.season.reading import read_league

GAME = """\
name: Short Ball
attributes:
  power: {min: 0, max: 4, default: 1}
game:
  innings: 2
  before_half: if inning > 1 and defense.bullpen > 0 then replace pitcher
lineup: [Ann, Bo, Cy, Di]
pitchers: [Ed]
tables:
  at_bat:
    dice: d10
    rows: {up to batter.power: home_run, up to 5: single, else: strikeout}
outcomes:
  home_run: runners score; batter scores
  single: batter to first; runners advance 1
  strikeout: batter out
"""
TEAMS = ("Owls", "Hens", "Jays", "Rooks")


def roster(team):
    """Four batters, two reserves and four pitchers. Ids are `o1`, `o2`, ... for the Owls."""
    places = ["batter,C", "batter,1B", "batter,SS", "batter,CF", "bench,C", "bench,CF"]
    rows = (
        f"{team[0].lower()}{n},{team} Player {'ABCDEFGHIJ'[n - 1]},{place},{n % 3}"
        for n, place in enumerate([*places, *["pitcher,P"] * 4], 1)
    )
    return "id,name,role,position,power\n" + "\n".join(rows) + "\n"


def files(more="schedule: 6\nplayoffs: 3\n", teams=TEAMS, **others):
    """`others` are more files, such as `real_csv`."""
    listed = f"teams: [{', '.join(f'{team}.csv' for team in teams)}]\n" * ("teams:\n" not in more)
    return {
        "league.yaml": f"league: Porch League\ngame: short.yaml\n{listed}{more}",
        "short.yaml": GAME,
        **{f"{team}.csv": roster(team) for team in teams},
        **{name.replace("_", "."): text for name, text in others.items()},
    }


def league(*args, **others):
    return read_league("league.yaml", files(*args, **others), sealed=True)


def save(folder, *args, **others):
    for name, text in files(*args, **others).items():
        Path(folder, name).write_text(text, encoding="utf-8")
