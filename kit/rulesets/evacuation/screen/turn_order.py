"""The steps of Evacuation's set-up and of its turn."""

from kit.core import words
from kit.display.turn_order import Go, Phase, TurnOrder
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, SHUTTLE_ROLLS, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation

DEPLOY, LEAD, ROLL_OFF = "Deploy", "Lead", "Roll-off"
RESERVES, ARRIVE, ATTACK, DEFEND, SHUTTLE = "Reserves", "Arrive", "Attack", "Defend", "Shuttle"


def phases(settings: EvacuationSettings) -> tuple[Phase, ...]:
    near, far = (words.inches(settings.zone_range(scout)) for scout in (False, True))
    return (
        Phase(
            DEPLOY,
            f"The defender has {words.points(settings.allowance(DEFENDER))}, and the attacker "
            f"{settings.allowance(ATTACKER):g}. Defenders deploy within {near} of the pad, or {far} with Scout.",
            ("E1", "E3"),
            set_up=True,
        ),
        Phase(
            LEAD,
            f"The attacker deploys only a Lead Element, at least {words.inches(settings.lead_gap)} from every "
            "defender: one Troops choice with its transport, or one unit with Scout.",
            ("E4",),
            set_up=True,
        ),
        Phase(
            ROLL_OFF, "Each player rolls a D6. The higher plays first in every turn.", ("E10",), set_up=True
        ),
        Phase(
            RESERVES,
            "The attacker rolls a D6 for each unit in reserve, and adds its modifiers. "
            f"It arrives on a total of {settings.arrives_on}, or a natural {settings.always_on}.",
            ("E5", "E6", "E7"),
        ),
        Phase(
            ARRIVE,
            "Each arriving unit rolls a D6 for its edge, and moves on from there, unless it uses Deep Strike.",
            ("E8", "E9"),
        ),
        Phase(
            ATTACK,
            "The attacker moves, shoots and charges. A glancing hit on the pad removes a structure point on "
            f"{settings.glancing_on}+, and a penetrating hit on {settings.penetrating_on}+.",
            ("E12",),
        ),
        Phase(DEFEND, "The defender plays as usual: before Reserves, if it won the roll-off.", ()),
        Phase(
            SHUTTLE,
            f"From turn {settings.turns}, the defender rolls a D6 {SHUTTLE_ROLLS[settings.shuttle_roll].lower()}. "
            f"On {settings.leaves_on}+ the last shuttle leaves, and the defender wins.",
            ("E11", "E2"),
        ),
    )


def go(settings: EvacuationSettings, view: Evacuation) -> Go:
    if view.over:
        return Go(SHUTTLE if view.structure(settings) else ATTACK)
    if view.phase == "deploy":
        return Go(DEPLOY, (DEFENDER,))
    if view.phase == "lead":
        return Go(ROLL_OFF if view.attackers else LEAD, (ATTACKER,))
    if view.phase == "reserves" or (view.phase == "arrivals" and view.unlisted):
        return Go(RESERVES, (ATTACKER,))
    if view.phase == "battle" and view.dropping:
        return Go(ARRIVE, (DEFENDER if view.dropping[0].drop == "misplaced" else ATTACKER,))
    if view.playing == DEFENDER:
        return Go(DEFEND, (DEFENDER,))
    dragging_on = view.entering and not (view.real_table or stand_in.shooting_has_begun(view))
    return Go(ARRIVE if view.phase == "arrivals" or dragging_on else ATTACK, (ATTACKER,))


TURN_ORDER = TurnOrder(phases, go)
