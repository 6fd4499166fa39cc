"""An opening book. Few dice are rolled before the first attempt, so games keep meeting the same positions."""

from copy import copy
from random import Random

from kit.bots.players import Choose
from kit.rules.actions import Move
from kit.rulesets.agent_extraction.settings import ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

MOST_POSITIONS = 1000


def with_book(script: Choose) -> Choose:
    """The same player, which works each position out once. In the battle, it must make no random choice."""
    book: dict[object, Move] = {}

    def choose(settings: ExtractionSettings, view: Extraction, rng: Random) -> Move:
        if view.phase != "battle":
            return script(settings, view, rng)
        ships = [(*vars(ship).values(),) for ship in view.units]  # far quicker to compare than the records
        mission = view.agent, view.revealed, view.barred, view.mission.tried, view.mission.success
        position = (settings, view.terrain, view.turn, mission, *ships)
        if (move := book.get(position)) is None:
            if len(book) >= MOST_POSITIONS:
                book.clear()
            move = book[position] = script(settings, view, rng)
        return Move(move.action, **{name: copy(value) for name, value in move.args.items()})

    return choose
