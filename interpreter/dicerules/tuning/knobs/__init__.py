"""What tuning can turn up or down, besides moving rolls on a chart.

Each kind of knob is one module with a function `panels`, which is listed here. The search, the new
rule file, `--only`, `--pin` and the report need to know nothing more of it.
"""

from dicerules.tuning.knobs import cards, decks, options, ratings
from dicerules.tuning.knobs.panel import Panel, TunableGame

_KINDS = (ratings.panels, cards.panels, decks.panels, options.panels)


def panels_of(game: TunableGame) -> list[Panel]:
    return [panel for kind in _KINDS for panel in kind(game) if panel.knobs]
