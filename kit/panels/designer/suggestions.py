"""The usual next steps, each in one tap. A kind of block that is not named here is still edited in full."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kit.panels.designer.draft import new_block, spare_name
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.event import Event, Result
from kit.rulesets.custom.blocks.hold import Hold
from kit.rulesets.custom.blocks.model import Model
from kit.rulesets.custom.blocks.objective import Fixed
from kit.rulesets.custom.blocks.score import Score
from kit.rulesets.custom.blocks.terrain import Scenery
from kit.rulesets.custom.blocks.turns import TurnOrder
from kit.rulesets.custom.blocks.unit import USUAL, Units
from kit.rulesets.custom.blocks.victory import Victory
from kit.rulesets.custom.blocks.zone import NOBODY, Zone
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import BOTH, Block
from kit.rulesets.custom.parts.counts import OF_OBJECTIVES, Counted
from kit.rulesets.custom.parts.groups import Group
from kit.rulesets.custom.parts.objectives import AboutObjectives, Objectives


class Advice(NamedTuple):
    text: str
    ways: dict[str, Callable[[], Mission]]  # by the label of its button


def advice(mission: Mission) -> dict[int, Advice]:
    """For each block that nothing makes use of yet, by its number."""
    found = {}
    named = {
        getattr(block, name)
        for block in mission.blocks
        for name, spec in block.specs().items()
        if spec.refers == "place"
    }
    for zone in mission.every(Zone):
        if not named & zone.names(mission, "place").keys():
            ways = {"Deploy in it": _deploying, "Hold it": _held, "Reach it": _reached}
            found[mission.index(zone)] = Advice(
                "What is it for?", {label: partial(way, mission, zone) for label, way in ways.items()}
            )
    counted = any(block.what in OF_OBJECTIVES for block in mission.every(Counted))
    if (made := mission.every(Objectives)) and not counted:
        scoring: dict[str, Callable[[], Mission]] = {
            "Score at the end": partial(_scored, mission, "game-end"),
            "Score each turn": partial(_scored, mission, "turn-end"),
        }
        found[mission.index(made[0])] = Advice("Objectives score nothing yet.", scoring)
    return found


def _deploying(mission: Mission, zone: Zone) -> Mission:
    """The zone's owner deploys in it. The other side deploys as it did."""
    place = f"own {zone.name}" if zone.side == BOTH else zone.name
    if zone.side == NOBODY:
        sides: tuple[str, ...] = mission.sides[1:]
    else:
        sides = mission.each(zone.side)
    deploys = [each for each in mission.every(Deploy) if {*mission.each(each.side)} & {*sides}]
    side = sides[0] if len(sides) == 1 else BOTH
    if not deploys:
        return mission.plus(Deploy(side=side, zone=place))
    for deploy in deploys:
        if deploy.side == BOTH != side:
            mission = mission.edited(mission.index(deploy), side=mission.enemy(side))
            mission = mission.plus(deploy.edited(side=side, zone=place, within=0))
        else:
            mission = mission.edited(mission.index(deploy), zone=place, within=0)
    return mission


def _held(mission: Mission, zone: Zone) -> Mission:
    place, side = (f"own {zone.name}", BOTH) if zone.side == BOTH else (zone.name, zone.side)
    return mission.plus(new_block(mission, Fixed, zone=place, side=side))


def _reached(mission: Mission, zone: Zone) -> Mission:
    if zone.side == BOTH:
        return mission.plus(Score(what="on-table", zone=f"enemy {zone.name}"))
    side = BOTH if zone.side == NOBODY else mission.enemy(zone.side)
    return mission.plus(Score(what="on-table", side=side, zone=zone.name))


def _scored(mission: Mission, when: str) -> Mission:
    what = _countable(mission)
    holding = (Hold(),) if what == "held" and not mission.every(Hold) else ()
    return mission.plus(*holding, Score(what=what, when=when))


def _countable(mission: Mission) -> str:
    """The likeliest thing to count."""
    if not mission.every(Objectives):
        return "destroyed"
    can = {block.kind for block in mission.blocks}
    return "carried" if "carry" in can else "passed" if "test" in can else "held"


def started(mission: Mission, kind: type[Block]) -> tuple[Mission, Block]:
    """A new block of a kind, and the mission with whatever that block needs beside it."""
    if kind is Units and not mission.every(Units):
        return mission.plus(*USUAL[1:]), USUAL[0]
    if kind is Model:
        return mission, mission.model
    if kind is Result and (bare := [event for event in mission.every(Event) if not event.results(mission)]):
        return mission, Result(event=bare[0].name)
    if kind is Result and (rows := mission.every(Result)):
        last = rows[-1]
        return mission, new_block(
            mission, Result, event=last.event, low=min(20, max(last.low, last.high) + 1)
        )
    groups = mission.every(Group)
    whole = [g for g in groups if g.deploys and (g.share, g.units, g.tag) == (100, 0, "any")]
    if kind is Deploy and len(groups) == len(whole) == 1:
        side = mission.sides[0] if whole[0].side == BOTH else whole[0].side
        return mission.edited(mission.index(whole[0]), side=side), whole[0].edited(side=mission.enemy(side))
    if kind is Arrive and groups and len(whole) == len(groups):
        return mission.edited(mission.index(whole[0]), share=50), Arrive(side=whole[0].side, turn=2)
    if kind is Arrive and len(groups) == 1:
        return mission, Arrive(turn=2)
    if issubclass(kind, Counted):
        what = _countable(mission)
        holding = (Hold(),) if what == "held" and not mission.every(Hold) else ()
        return mission.plus(*holding), new_block(mission, kind, what=what)
    block = new_block(mission, kind)
    return mission.plus(Result(event=block.name)) if isinstance(block, Event) else mission, block


def edited(mission: Mission, index: int, field: str, value: object) -> Mission:
    """One field changed. Terrain that is only named after its kind takes the new kind's name."""
    block, changes = mission.blocks[index], {field: value}
    if isinstance(block, Scenery) and field == "ground" and block.name.lower().split()[0] == block.ground:
        changes["name"] = spare_name(mission.without(index), block.but(name=str(value).capitalize()))
    return mission.edited(index, **changes)


def is_of_use(mission: Mission, kind: type[Block]) -> bool:
    """Whether the mission has what a block of this kind is about."""
    if issubclass(kind, AboutObjectives):
        return bool(mission.every(Objectives))
    return kind is not Result or bool(mission.every(Event))


def assumed(mission: Mission, topic: str) -> str:
    """What holds under a topic while no block says otherwise."""
    if topic == Units.topic and not mission.every(Units):
        return "Players bring their own armies. The example has a leader and five squads a side."
    if topic == TurnOrder.topic and not mission.every(TurnOrder):
        return mission.turn_order.told(mission)
    return "The higher score wins." if topic == Victory.topic and not mission.every(Victory) else ""
