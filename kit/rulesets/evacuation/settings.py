"""Evacuation's numbers and rulings. Their values are in scenarios/evacuation.toml."""

from typing import Any, Literal, Self, get_args

from pydantic import model_validator

from kit.bots.firefight import FirefightSettings
from kit.rules.dice import D6
from kit.rules.game_length import GameLength
from kit.rules.geometry import Point
from kit.rules.referee import Referee
from kit.rules.settings import About, described, number, ruling

DEFENDER, ATTACKER = SIDES = ("defender", "attacker")
Side = Literal["defender", "attacker"]
Edge = Literal["left", "far", "right", "near"]  # as the defender sees them
Slot = Literal["hq", "elites", "troops", "fast-attack", "heavy-support"]
SLOTS = dict(zip(get_args(Slot), ("HQ", "Elites", "Troops", "Fast Attack", "Heavy Support"), strict=True))
SHUTTLE_ROLLS = {"both": "After both players' turns", "defender": "After the defender's turn"}
LISTS = {"mixed": "Mixed: the example army", "fast": "Fast", "heavy": "Heavy"}


def _edge(face: int) -> Any:
    return described(
        About(f"Reserves' edge on a {face} (the kit's stand-in for a lost diagram)", "E8", "ruling")
    )


class EvacuationSettings(FirefightSettings):
    points: float = number("Defender's points", 1, 10_000, "E1")
    attacker_bonus: float = number("Attacker's extra points", -50, 300, "E1", unit="%")
    deployment_range: float = number("Furthest that defenders deploy from the pad", 1, 48, "E3", unit='"')
    scout_range: float = number("Furthest that Scouts deploy from the pad", 1, 48, "E3", unit='"')
    lead_gap: float = number("Lead Element's least distance from defenders", 0, 48, "E4", unit='"')
    arrives_on: int = number("Reserve total needed to arrive", 1, 12, "E5")
    always_on: int = number("Natural reserve roll that always arrives", 2, 6, "E5")
    fast_attack_bonus: int = number("Reserve modifier for Fast Attack", -3, 3, "E6")
    heavy_support_bonus: int = number("Reserve modifier for Heavy Support", -3, 3, "E6")
    transport_bonus: int = number("Reserve modifier for a dedicated transport", -3, 3, "E6")
    turn_bonus: int = number("Reserve modifier for each turn after the first", 0, 3, "E6")
    scout_bonus: int = number("Reserve modifier for Scout or Move Through Cover", -3, 3, "E6")
    turns: int = number("First turn that the shuttle may leave", 1, 12, "E11")
    leaves_on: int = number("Roll needed for the shuttle to leave", 1, 6, "E11")
    armour: int = number("Pad's Armour", 8, 16, "E12")
    structure: int = number("Pad's structure points", 1, 10, "E12")
    glancing_on: int = number("Roll for a glancing hit to damage the pad", 1, 6, "E12")
    penetrating_on: int = number("Roll for a penetrating hit to damage the pad", 1, 6, "E12")

    measured_from: Literal["rim", "centre"] = ruling(
        "Deployment is measured from", "E3", {"rim": "The pad's rim", "centre": "The pad's centre"}
    )
    first_turn_reserves: Literal["yes", "no"] = ruling(
        "Do reserves roll on turn 1?", "E5", {"yes": "Yes", "no": "No, they start on turn 2"}
    )
    natural_one: Literal["may-arrive", "fails"] = ruling(
        "A natural 1 for reserves",
        "E5",
        {"may-arrive": "May arrive, with modifiers", "fails": "Always fails"},
    )
    deep_strikers: Literal["base-game", "scenario"] = ruling(
        "Deep Strikers arrive on",
        "E9",
        {"base-game": "The base game's reserve roll", "scenario": "The scenario's roll, like the rest"},
    )
    shuttle_roll: Literal["both", "defender"] = ruling("The shuttle is rolled for", "E11", SHUTTLE_ROLLS)
    melee: Literal["allowed", "forbidden"] = ruling(
        "Melee against the pad",
        "E12",
        {"allowed": "Allowed, hitting automatically", "forbidden": "Not allowed"},
    )
    edge_1: Edge = _edge(1)
    edge_2: Edge = _edge(2)
    edge_3: Edge = _edge(3)
    edge_4: Edge = _edge(4)
    edge_5: Edge = _edge(5)
    edge_6: Edge = _edge(6)
    width: float = number("Table width", 36, 144, source="ruling", unit='"')
    depth: float = number("Table depth", 24, 96, source="ruling", unit='"')
    pad_width: float = number("Pad width", 1, 24, "E3", "ruling", unit='"')
    pad_depth: float = number("Pad depth", 1, 24, "E3", "ruling", unit='"')

    fewest_hq: int = number("Fewest HQ units in an army", 0, 6, "E1", "known")
    most_hq: int = number("Most HQ units in an army", 0, 6, "E1", "known")
    fewest_troops: int = number("Fewest Troops units in an army", 0, 12, "E1", "known")
    most_troops: int = number("Most Troops units in an army", 0, 12, "E1", "known")
    most_others: int = number("Most Elites, Fast Attack or Heavy Support units, each", 0, 9, "E1", "known")
    base_arrives_on: int = number("Base game's reserve roll, for Deep Strikers", 1, 6, "E9", "known")
    base_first_turn: int = number("First turn of the base game's reserve roll", 1, 6, "E9", "known")
    base_sure_turn: int = number(
        "Turn when the base game's reserves arrive without a roll", 1, 12, "E9", "known"
    )
    mishap_range: float = number("Deep Strike mishap range from an enemy", 0, 6, "E9", "known", unit='"')
    scatter_hits: int = number("Hit faces on the scatter die", 0, 6, source="assumed")
    run: float = number("Longest run by a unit", 0, 12, "E8", "assumed", unit='"')
    lance_armour: int = number("Most Armour that counts against a Lance", 8, 16, "E12", "assumed")

    saves_on: int = number("Highest D10 roll that saves a trooper", 1, 9, source="model")
    trooper_points: float = number("Points that fight as one trooper", 10, 100, source="model")
    attacker_list: Literal["mixed", "fast", "heavy"] = described(
        About("Attacker's stand-in army list", source="model", readings=LISTS)
    )
    attacker_costs: float = number("Attacker's stand-in unit costs", 50, 200, source="model", unit="%")

    @model_validator(mode="after")
    def _chart_can_be_met(self) -> Self:
        for slot, (fewest, most) in self.chart.items():
            if fewest > most:
                raise ValueError(
                    f"The force chart asks for at least {fewest} {SLOTS[slot]}, but at most {most}"
                )
        return self

    @property
    def chart(self) -> dict[Slot, tuple[int, int]]:
        """The fewest and the most units of each slot."""
        limits = {"hq": (self.fewest_hq, self.most_hq), "troops": (self.fewest_troops, self.most_troops)}
        return {slot: limits.get(slot, (0, self.most_others)) for slot in SLOTS}

    @property
    def edges(self) -> tuple[Edge, ...]:
        return self.edge_1, self.edge_2, self.edge_3, self.edge_4, self.edge_5, self.edge_6

    @property
    def pad(self) -> Point:
        """The pad's centre. It stands mid-way along the defender's edge."""
        return self.width / 2, self.pad_depth / 2

    @property
    def length(self) -> GameLength:
        return GameLength(self.turns, D6, range(self.leaves_on, D6.sides + 1))

    def in_force(self) -> dict[str, Any]:
        return dict(self) | {"scout_range": self.zone_range(scout=True)}

    def zone_range(self, scout: bool) -> float:
        """How far from the pad a defender may deploy (E3). Scouts may always stand where the rest may."""
        return max(self.deployment_range, self.scout_range * scout)

    @property
    def zones(self) -> dict[str, float]:
        """The defenders' range from the pad, and the Scouts' if it is longer."""
        near, far = self.zone_range(scout=False), self.zone_range(scout=True)
        return {"Defenders": near} | ({"Scouts": far} if far > near else {})

    def allowance(self, side: str) -> float:
        return self.points * (100 + self.attacker_bonus * (side == ATTACKER)) / 100


Ref = Referee[EvacuationSettings]
