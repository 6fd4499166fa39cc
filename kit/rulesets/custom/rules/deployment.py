"""Which units deploy and which wait, and where the first may stand."""

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.rules import crowding, forces
from kit.rules.actions import named_side, owned_by, unit_owner
from kit.rules.geometry import Point
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.terrain import on_impassable
from kit.rulesets.custom.parts import groups, places
from kit.rulesets.custom.parts.block import TABLE_RULE
from kit.rulesets.custom.rules import room
from kit.rulesets.custom.rules.turns import require_phase
from kit.rulesets.custom.settings import Ref
from kit.rulesets.custom.state import Battle, Troop


def _require_deploying(state: Battle, ref: Ref, side: str) -> None:
    later = state.phase in ("roll", "choose")
    require_phase(state, "deploy", "Deployment has not begun." if later else "Deployment is over.")
    if side not in ref.settings.mission.sides:
        raise unknown("side", side, ref.settings.mission.sides)
    ref.side = side


def require_open_ground(ref: Ref, unit: Troop) -> None:
    if on_impassable(ref.settings.mission, unit, -1e-4):
        ref.require(False, f"That would put {unit.name} on impassable ground.", TABLE_RULE)


def _put_down(state: Battle, ref: Ref, unit: Troop, block: Deploy, along: float) -> Troop:
    """A unit at the front of its zone, or as near to a full one as it can be."""
    mission = ref.settings.mission
    area = block.area(mission, unit.side, state.map)
    goal = places.across(mission, area, along, unit.side, state.map)
    at = room.nearest_free(state, unit, room.in_zone(mission, block, unit, state.map), goal)
    if not at:
        ref.say(f"There is no room for {unit.name}, so it stands as near as it can.", mission.rule(block))
        at = room.nearest_free(state, unit, room.by_edge(mission, "centre", unit, state.map, 1e6), goal)
    return forces.kept_on_table(ref.settings, unit.moved(at or goal))


def filled(state: Battle, ref: Ref, side: str) -> Battle:
    """A side's units that have no group yet are given one, and those that deploy are put down."""
    mission = ref.settings.mission
    for group, units, _ in groups.divided(mission, state.force(side), side)[0]:
        for number, unit in enumerate(units, 1):
            if isinstance(group, Deploy) and unit.waiting:
                unit = _put_down(state, ref, unit, group, number / (len(units) + 1))
            state = state.with_unit(unit.but(group=mission.rule(group)))
    return state


def _breach(state: Battle, ref: Ref, unit: Troop, block: Deploy) -> str:
    mission = ref.settings.mission
    if not places.wholly_in(block.area(mission, unit.side, state.map), unit):
        where = f"within {mission.measured(block.within)} of" if block.within else "in"
        return f"{unit.name} must be wholly {where} {mission.names('place')[block.zone]}."
    if unit.group == mission.rule(block):
        return ""
    force = state.with_unit(unit.but(group=mission.rule(block))).force(unit.side)
    share = next(share for share in groups.divided(mission, force, unit.side)[0] if share.group is block)
    over = share.breach(mission, unit.side) if len(share.units) > share.quota else ""
    return over and f"{over} Take one back first."


def deployed(state: Battle, ref: Ref, unit: Troop) -> Battle:
    """The state with a unit deployed where it now stands, if a rule allows that."""
    _require_deploying(state, ref, unit.side)
    mission = ref.settings.mission
    blocks = [b for b in groups.groups_of(mission, unit.side) if isinstance(b, Deploy) and unit.has(b.tag)]
    if not blocks:
        raise KitError(f"{unit.name} does not deploy. It comes on during the game.")
    blocks.sort(key=lambda block: mission.rule(block) != unit.group)
    block = next((each for each in blocks if not _breach(state, ref, unit, each)), blocks[0])
    breach, rule = _breach(state, ref, unit, block), mission.rule(block)
    ref.require(unit.side not in state.deployed, f"{unit.side.title()} has finished deploying.", rule)
    ref.require(not breach, breach, rule)
    require_open_ground(ref, unit)
    crowding.check_room(state, ref, unit)
    ref.say(f"{unit.name} deploys at {words.place(unit.centre)}.", rule)
    return state.with_unit(unit.but(group=rule))


@owned_by(unit_owner())
def assign(state: Battle, ref: Ref, unit: str, rule: str = "") -> Battle:
    """Choose the rule by which a unit deploys or arrives. With none it is taken back, to fill any gap."""
    troop, mission = forces.living(state.unit(unit)), ref.settings.mission
    _require_deploying(state, ref, troop.side)
    rules = {
        mission.rule(group): group for group in groups.groups_of(mission, troop.side) if troop.has(group.tag)
    }
    if rule and rule not in rules:
        raise unknown(f"rule for {unit}", rule, rules)
    ref.require(troop.side not in state.deployed, f"{troop.side.title()} has finished deploying.", TABLE_RULE)
    troop, block = troop.but(group=rule, placed=False), rules.get(rule)
    if isinstance(block, Deploy):
        troop = _put_down(state, ref, troop, block, 0.5)
    ref.say(f"{unit} {'deploys' if troop.placed else 'waits to come on' if rule else 'is taken back'}.", rule)
    return state.with_unit(troop)


@owned_by(named_side)
def finish_deploying(
    state: Battle, ref: Ref, side: str, afresh: bool = False, at: dict[str, Point] | None = None
) -> Battle:
    """A side is ready. With `afresh` the kit divides its force again. `at` moves units that deploy."""
    _require_deploying(state, ref, side)
    mission = ref.settings.mission
    if side in state.deployed:
        raise KitError(f"{words.capital(mission.called(side))} has finished deploying.")
    for unit in state.force(side):
        if afresh or unit.name in (at or ()):
            state = state.with_unit(unit.but(placed=False, group="" if afresh else unit.group))
    for name, to in (at or {}).items():
        if state.unit(name).side != side:
            raise KitError(f"{name} is on the other side.")
        state = deployed(state, ref, forces.shifted(ref, state.unit(name), to, None))
    state = filled(state, ref, side)
    shares, left = groups.divided(mission, state.force(side), side)
    for share in shares:
        breach = share.breach(mission, side)
        ref.require(not breach, breach, mission.rule(share.group))
    on = [unit for unit in state.force(side) if unit.on_table]
    waiting = len(state.force(side)) - len(on) - len(left)
    ref.say(
        f"{words.capital(mission.called(side))} is ready: {words.count(len(on), 'unit')} deployed, {waiting} to come."
    )
    if left:
        ref.say(f"No rule brings on {words.listed(unit.name for unit in left)}.")
    for unit in on:
        state = state.with_unit(unit.but(started=True))
    return state.but(deployed=(*state.deployed, side))
