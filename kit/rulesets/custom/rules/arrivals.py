"""Bringing on the units that did not deploy."""

from kit.core import words
from kit.rules import forces, reserves
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.rules import room
from kit.rulesets.custom.settings import Ref
from kit.rulesets.custom.state import Battle, Troop


def expected(mission: Mission, state: Battle, side: str) -> list[tuple[Troop, Arrive]]:
    """The units of a side, or of both, that may arrive this turn, each with its rule."""
    waiting = (unit for unit in state.units if unit.waiting and side in ("", unit.side))
    found = ((unit, mission.numbered(unit.group)) for unit in waiting)
    return [
        (u, b) for u, b in found if isinstance(b, Arrive) and b.need(state.turn) != reserves.never(b.dice)
    ]


def need_rolls(mission: Mission, state: Battle, side: str) -> bool:
    return any(block.rolls_in(state.turn) for _, block in expected(mission, state, side))


def brought_on(state: Battle, ref: Ref, side: str) -> Battle:
    """Each unit that arrives is put at its edge, ready to move. Those that roll nothing share a line."""
    mission = ref.settings.mission
    due, unrolled = expected(mission, state, side), dict[tuple[str, str, str], list[str]]()
    for unit, block in due:
        rule, (arrives, face) = mission.rule(block), block.roll(state.turn, ref.dice, unit.name, unit.side)
        needs = f"needs {reserves.needing(block.need(state.turn), block.dice)} and rolls {face}"
        if not arrives:
            ref.say(f"{unit.name} {needs}: still in reserve.", rule)
            continue
        entry = block.entry(ref.dice, unit.name, unit.side)
        by = " or ".join(mission.names("place")[way] for way in entry)
        if block.rolls_in(state.turn):
            ref.say(f"{unit.name} {f'{needs}: it ' if face else ''}comes on by {by}.", rule)
        else:
            unrolled.setdefault((unit.side, by, rule), []).append(unit.name)
        force = [each.name for each, _ in due if each.side == unit.side]
        along = (force.index(unit.name) + 1) / (len(force) + 1)
        state = state.with_unit(_at_its_edge(state, ref, unit, entry[0], along).but(entry=entry))
    for (whose, by, rule), names in unrolled.items():
        ref.say(f"{words.capital(mission.called(whose))} brings on {words.listed(names)}, by {by}.", rule)
    return state


def _at_its_edge(state: Battle, ref: Ref, unit: Troop, way: str, along: float) -> Troop:
    mission = ref.settings.mission
    shape = places.way_on(mission, way, unit.side, state.map)
    goal = places.across(mission, shape, along, unit.side, state.map)
    for reach in (0, mission.header.width / 6, mission.header.width + mission.header.depth):
        if at := room.nearest_free(state, unit, room.by_edge(mission, way, unit, state.map, reach), goal):
            return unit.moved(at)
    return forces.kept_on_table(ref.settings, unit.moved(goal))
