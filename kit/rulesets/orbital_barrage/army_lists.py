"""The points that a list may cost (B1)."""

from dataclasses import replace

from kit.rules.army_lists import Limit
from kit.rulesets.antares import army_lists
from kit.rulesets.orbital_barrage.rules.set_up import points_faults
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings

ARMIES = replace(
    army_lists.ARMIES,
    faults=points_faults,
    limit=Limit(BarrageSettings.points, {DEFENDER: "defender_points", ATTACKER: "attacker_points"}),
)
