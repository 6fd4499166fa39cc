"""Teach a tabletop wargame scenario, referee it, and ask what if. The public names are in docs/python.md."""

import os

from kit import released_names
from kit.analysis.odds import Odds
from kit.armies.files import read_army, save_army
from kit.core.errors import KitError, Refusal
from kit.play.game import Game, UndoNeedsConsent
from kit.play.saves import save_game
from kit.public import Scenario, load, open_game
from kit.rules.table_dice import DiceNeeded
from kit.scenario.definition import bundled

released_names.install()

__all__ = [
    "DiceNeeded",
    "Game",
    "KitError",
    "Odds",
    "Refusal",
    "Scenario",
    "UndoNeedsConsent",
    "bundled",
    "load",
    "open_game",
    "read_army",
    "save_army",
    "save_game",
    "save_report",
]


def save_report(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game's report as one HTML file. Until the game is over, it holds no secret."""
    from kit.panels.results import report  # slow to import, and only needed here

    report.save(game, path)
