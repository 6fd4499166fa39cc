"""The points that a list may cost (B1)."""

from collections.abc import Iterator

from kit.core import words
from kit.rules import forces
from kit.rules.army_lists import Armies, Limit
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage


def faults(settings: BarrageSettings, state: Barrage) -> Iterator[str]:
    for side in SIDES:
        if (spent := forces.spent(state, side)) > settings.points(side) + 1e-9:
            yield f"The {side} has {words.count(spent, 'point')}, and may have {settings.points(side):g}."


ARMIES = Armies(
    faults=faults,
    limit=Limit(BarrageSettings.points, {DEFENDER: "defender_points", ATTACKER: "attacker_points"}),
)
