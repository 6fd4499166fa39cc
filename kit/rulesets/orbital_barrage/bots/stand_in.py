"""The actions that only a game against the computer has."""

from kit.rules.actions import owned_by, unit_owner
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.orbital_barrage.rules.turns import require_phase
from kit.rulesets.orbital_barrage.settings import Ref
from kit.rulesets.orbital_barrage.state import Barrage


@owned_by(unit_owner())
def open_fire(state: Barrage, ref: Ref, unit: str, target: str) -> Barrage:
    """A shot by the kit's own model, in a game against the computer."""
    require_phase(state, ref, "battle")
    return stand_in.fire(state, ref, unit, target)


@owned_by(unit_owner())
def assault(state: Barrage, ref: Ref, unit: str, target: str) -> Barrage:
    """An assault by the kit's own model, in place of a shot."""
    require_phase(state, ref, "battle")
    return stand_in.charge(state, ref, unit, target)
