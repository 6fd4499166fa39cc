"""The phases of The Research Lab, and which of them a game is in."""

from kit.core import words
from kit.display.turn_order import Go, Phase, TurnOrder
from kit.rulesets.antares.screen.prompts import next_unit
from kit.rulesets.research_lab.rules import corners
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import Race

TABLE, CORNERS = "Table", "Corners"
ENTER, MOVE, SHOOT, SCORE = "Enter", "Move", "Shoot", "Score"


def phases(settings: LabSettings) -> tuple[Phase, ...]:
    return (
        Phase(
            TABLE,
            "Take matched forces. Place the lab and the generators as on the map. "
            "Add terrain, so that the two corners cannot see each other.",
            ("L1", "L2", "L3"),
            set_up=True,
        ),
        Phase(
            CORNERS,
            "Dice for the corners, or choose them. Nothing starts on the table: "
            f"units will enter within {words.inches(settings.entry_range)} of their corner.",
            ("L4",),
            set_up=True,
        ),
        Phase(
            ENTER,
            "Units enter by their corner, on their own order dice: "
            f"{settings.first_wave}% of each army on turn 1, and the rest from turn 2 with no test.",
            ("L5",),
        ),
        Phase(
            MOVE,
            "For each order die drawn, one unit moves and shoots. "
            "It can carry a generator off by its own corner, but never into the lab.",
            ("L12",),
        ),
        Phase(
            SHOOT,
            "Before rolling to hit, roll a D10 for each shot and each field that it crosses. "
            f"It gets through on {settings.passes_on} or less. In a field, blast hits and Net pins are divided by "
            f"{settings.blast_divisor}, and special munitions move to its edge.",
            ("L8", "L9", "L10", "L11", "L13"),
        ),
        Phase(
            SCORE,
            f"After turn {settings.turns}, see if there is another. Ignore break points. "
            "At the end, score the generators and the lab.",
            ("L6", "L7"),
        ),
    )


def go(settings: LabSettings, view: Race) -> Go:
    if view.over or view.to_count:
        return Go(SCORE)
    if not view.turn:
        return Go(TABLE if view.real_table and not view.corners_settled else CORNERS)
    if view.modelled and (unit := next_unit(settings, view)):
        return Go(SHOOT if unit.name == view.acting else MOVE if unit.placed else ENTER, (unit.side,))
    if owing := tuple(side for side in SIDES if corners.owed(settings, view, side)):
        return Go(ENTER, () if view.modelled else owing)
    if view.modelled:
        return Go(MOVE if view.ready() else SCORE)
    return Go(ENTER if view.real_table and view.turn == 1 else MOVE, SIDES)


TURN_ORDER = TurnOrder(phases, go)
