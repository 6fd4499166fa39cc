"""The points that a list may cost (B1)."""

from kit.rules.army_lists import Armies, Limit
from kit.rulesets.orbital_barrage.rules.set_up import points_faults
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings

ARMIES = Armies(
    faults=points_faults,
    limit=Limit(BarrageSettings.points, {DEFENDER: "defender_points", ATTACKER: "attacker_points"}),
)
