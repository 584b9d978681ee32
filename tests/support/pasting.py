"""Two bundled games told in prose, and a person who agrees with all that the Workshop guesses."""

from dicerules.editor.draft import read_draft
from dicerules.editor.paste import Confirmed, read_paste

_GRID = """\
Single, Single, Out, Out, Strike out, Walk
Single, Single, Out, Fly out, Out, Walk
Out, Single, Double, Out, Ground out, Single
Out, Fly out, Out, Double, Sacrifice fly, Single
Strike out, Out, Ground out, Sacrifice fly, Triple, Double
Walk, Walk, Single, Single, Double, Home run!
"""
_ROWS = "\n".join(
    f"{first}-{second}: {result}"
    for first, row in enumerate(_GRID.splitlines(), 1)
    for second, result in enumerate(row.split(", "), 1)
)

# The game of marshall.yaml.
ONE_CHART = f"""\
« All games
Kitchen Table Baseball: Rules
You need a friend, two dice of different colours and some coins.
- Length: 9 innings
- 2 players
1. Taking a turn
Throw both dice, and read the red one first.
2. Looking it up
There are 36 throws:
{_ROWS}
3. Moving the coins
Single
- The batter takes 1st.
- Runner on 1st -> 2nd
- Runner on 2nd -> 3rd
- Runner on 3rd comes home
Double
- Everyone on base moves up two bases.
Walk
- A runner moves only if forced.
Sacrifice fly
- The batter is out, and every runner moves up one base.
Outs (ground out, fly out, strike out)
- The runners stay where they are.
4. Finishing
A side bats until 3 outs are made. Both teams always finish the last inning.
"""

# The game of double_play.yaml, whose order is 2 2 2 1 2 3 2 3 3 by these kinds of batter.
FOUR_CHARTS = """\
Four Dice Baseball
Each side fields 9 batters, of three kinds. The pitcher throws first, every time.
Single - Everyone on base moves up 1 base.
Double - Everyone on base moves up 2 bases.
Double play - The batter is out, and the lead runner is out with him.
Triple play - The batter is out, and the two runners nearest home are removed.
A foul is a strike, but never the third.

Pitcher's die
1-2 Ball
3-6 Good pitch

Star hitter
1 Out
2 Triple play
3 Single
4 Triple
5-6 Home run

Steady hitter
1 Out
2-3 Strike
4 Double play
5 Foul ball
6 Single

Weak hitter
1, 4 Out
2 Double
3 Strike
5 Single
6 Foul ball
"""


def agreed(text, like=None, **answers):
    like = like or dict(read_paste(text, **answers).questions)
    found = read_paste(text, like=like, **answers)
    if found.length:
        running = {one.result: next(iter(one.ways)) for one in found.running}
        confirmed = Confirmed(running, found.length.length)
        found = read_paste(text, like=like, confirmed=confirmed, **answers)
    return read_draft("game.yaml", found.text)
