"""The position and the plan that Agent Extraction's what-if questions share."""

from kit.core.errors import KitError
from kit.core.frozen import Frozen
from kit.display.scene import Handle
from kit.display.what_if import later_on, unit_dragged
from kit.rules.geometry import Point
from kit.rules.position import Layout
from kit.rulesets.agent_extraction import state
from kit.rulesets.agent_extraction.odds.questions import Turn
from kit.rulesets.agent_extraction.rules import ships
from kit.rulesets.agent_extraction.rules.boarding import Pool
from kit.rulesets.agent_extraction.rules.ships import TYPICAL, Ship
from kit.rulesets.agent_extraction.settings import ExtractionSettings
from kit.rulesets.agent_extraction.state import Example, Extraction

_CRUISER = TYPICAL["cruiser"]
NEVER = "never"


class WhatIfState(Frozen):
    """A table and a plan of attempts. The dice start as two typical cruisers', boarding a third."""

    table: Layout[Ship]
    target: str = ""
    now: int = 0  # the turn of the game that it is from
    past: str = ""  # what has happened to that game's mission, if anything
    help: Pool = 0
    assault: Pool = 2 * _CRUISER["assault"]
    defence: Pool = _CRUISER["assault"] + _CRUISER["point_defence"]
    turn: Turn = 2
    second_assault: Pool = TYPICAL["battleship"]["assault"]
    second_turn: Turn = 4
    shunt: str = NEVER

    def targets(self, settings: ExtractionSettings) -> dict[str, Ship]:
        if not (candidates := ships.candidates(settings, self.table)):
            tier = settings.agent_tier
            raise KitError(f"The defender has no Tier {tier} ship on this table. Go back to the example.")
        return {ship.name: ship for ship in candidates}


def start(settings: ExtractionSettings, example: Example) -> WhatIfState:
    table = Layout[Ship](units=tuple(state.start(settings, example).standing()), terrain=example.terrain)
    return WhatIfState(table=later_on(settings, table, example.later))


def from_game(situation: WhatIfState, view: Extraction) -> WhatIfState:
    """The plan, on a game's table. `view` is public, so it names the agent's ship only once that is known."""
    table = situation.table if view.real_table else Layout[Ship](units=view.units, terrain=view.terrain)
    turn = max(1, view.turn)
    return situation.but(
        table=table,
        target=view.agent,
        now=view.turn,
        past=_past(view),
        turn=max(situation.turn, turn),
        second_turn=max(situation.second_turn, turn),
    )


def _past(view: Extraction) -> str:
    if view.over:
        return "that the game is over"
    if view.mission.success:
        return "that the attacker already has the agent"
    if view.barred:
        return "that the attacker may not try again"
    if view.carrier_fate != "in play":
        return "that the agent's ship has left the battle"
    return "the attempt that has already failed" if view.mission.tried else ""


def drag(
    settings: ExtractionSettings, situation: WhatIfState, handle: Handle, to: Point, model: int | None
) -> WhatIfState:
    if "unit" not in handle.args:
        return situation
    return situation.but(table=unit_dragged(settings, situation.table, handle, to))
