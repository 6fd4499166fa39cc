"""Who goes first, and whether the sides take whole turns."""

from kit.rulesets.custom.parts.block import Block, Plan
from kit.rulesets.custom.parts.slots import Word, choice, reference

ROLL_OFF = "roll-off"
_ORDERS = {
    "whole": "take whole turns, one after the other",
    "shared": "both act in each turn, as the rulebook says",
}


class TurnOrder(Block):
    """Without it, both sides act in each turn, and a roll-off says who places objectives and deploys first."""

    kind, heading, topic, most = "turns", "Turn order", "Turns", 1
    asked_as = "who goes first, first turn, initiative, turn order, roll off"
    order: str = choice("The sides", _ORDERS)
    first: Word = reference("Who goes first", "side", ROLL_OFF, {ROLL_OFF: "the winner of a roll-off"})
    sets_up: str = choice("And sets up", {"first": "first", "second": "second"})

    def wording(self, mission: Plan) -> str:
        return "The sides {order}. {first} sets up {sets_up} and goes first."


def set_up_order(mission: Plan, first: str) -> tuple[str, str]:
    """The order in which the sides place objectives and deploy, given the one that goes first."""
    second = any(block.sets_up == "second" for block in mission.every(TurnOrder))
    return (mission.enemy(first), first) if second else (first, mission.enemy(first))
