"""A season of 2,430 games into a book, and the finished book read, each against a `run`.

It needs the `history` extra.
"""

import tempfile
from pathlib import Path

from measure import DICERULES, RUN, once, report, side_by_side

import dicerules

GAMES = 2430
READINGS = {
    "opening a finished book": ("season",),
    "a player's page": ("book", "player", "Mike Trout"),
    "a box score": ("book", "box", "1200"),
}


def main():
    with tempfile.TemporaryDirectory() as folder:
        dicerules.rosters("pennant", folder, year=2019)
        league, book = (str(Path(folder, name)) for name in ("league.yaml", "2019.season"))

        def into_a_book():
            Path(book).unlink(missing_ok=True)
            return once(
                (*DICERULES, "season", league, "--seed", "1", "--book", book, "--to", "end")
            )

        played, run = side_by_side(into_a_book, lambda: once(RUN), rounds=3)
        report("a season into a book, against a run", played.seconds / run.seconds, at_most=10)
        season = dicerules.SeasonBook(book).season()
        assert season.finished and len(season.directory.schedule) == GAMES
        commands = [(*DICERULES, name, book, *rest) for name, *rest in READINGS.values()]
        run, *costs = side_by_side(
            *(lambda one=one: once(one) for one in (RUN, *commands)), rounds=5
        )
        for what, cost in zip(READINGS, costs, strict=True):
            report(f"{what}, against a run", cost.seconds / run.seconds, at_most=3)
        published = once((*DICERULES, "book", book, "publish", str(Path(folder, "site"))))
        print(f"publishing it takes {published.seconds / run.seconds:.0f} runs")
        print(f"the book is {Path(book).stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
