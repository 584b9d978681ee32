"""A second engine and scorer, which walks the checked tree. It follows docs/language.md.

It shares the loaded rules (with the lineups in which pitchers bat), the dice and the event classes
with the real engine, and nothing else. `comparing.py` plays a game on both.
"""

from oracle.game import Game
from oracle.values import Fault

__all__ = ["Fault", "Game"]
