"""Where to aim a meteor, against squads that choose where to walk and then dash from it. The odds are exact."""

from collections.abc import Iterator

import numpy as np

from kit.analysis.questions import exact
from kit.bots import steering
from kit.bots.secret_choices import Dilemma, Option
from kit.bots.studies import Secret
from kit.core.errors import KitError
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.position import Terrain
from kit.rules.scatter import Floats, chance_covered
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import grid, meteors
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings, Weight
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Trooper

SWERVES = {0: "ahead", -30: "half left", 30: "half right", -60: "left", 60: "right"}
DASHES = range(0, 360, 45)


def is_due(settings: BarrageSettings, state: Barrage) -> bool:
    return state.phase == "plot" and any(unit.on_table for unit in state.force(ATTACKER))


def _step(
    settings: BarrageSettings, unit: Trooper, bearing: float, length: float, terrain: tuple[Terrain, ...] = ()
) -> Point:
    goal = geometry.towards(unit.centre, bearing, length)
    return steering.stride(settings, unit, goal, length, terrain, settings.rough_going)


def _places(settings: BarrageSettings, state: Barrage, unit: Trooper) -> Iterator[Option]:
    """Where a squad may end its move: it stands, or walks or runs towards its nearest objective."""
    goals = [each.at for each in state.objectives if not each.tagged] or [(unit.centre[0], 0)]
    ahead = geometry.bearing_of(unit.centre, geometry.nearest(unit.centre, goals))
    yield Option(f"{unit.name} stands", unit.centre, part=unit.name)
    for pace, length in (("walks", unit.move), ("runs", unit.move * settings.run_moves)):
        for swerve, way in SWERVES.items() if unit.move else ():
            to = _step(settings, unit, ahead + swerve, length, state.terrain)
            yield Option(f"{unit.name} {pace} {way}", to, start=unit.centre, part=unit.name)


def _struck(settings: BarrageSettings, weight: Weight, aims: Floats, unit: Trooper) -> Floats:
    """For each aim, the chance that the unit is struck where it stands."""
    offsets, reach = np.array(unit.models) - aims[:, None, :], meteors.reach(settings, weight, unit.radius)
    near, chances = (
        np.linalg.norm(offsets, axis=-1).min(axis=1) <= settings.scatter + reach,
        np.zeros(len(aims)),
    )
    chances[near] = chance_covered(offsets[near], reach, questions.rings(settings))
    return chances


def struck_dodging(settings: BarrageSettings, weight: Weight, aims: Floats, unit: Trooper) -> Floats:
    """For each aim, the chance that the unit is struck, if it tries to dash to safety wherever it may (B7)."""
    chances = _struck(settings, weight, aims, unit)
    falling = {n: Meteor(weight=weight, aim=tuple(aims[n])) for n in np.flatnonzero(chances)}
    near = [n for n, meteor in falling.items() if meteors.nearest_threat(settings, unit, [meteor])]
    if near and unit.order_dice:
        spots = (unit.moved(_step(settings, unit, way, settings.dash_move)) for way in DASHES)
        safest = np.min([chances[near], *(_struck(settings, weight, aims[near], at) for at in spots)], axis=0)
        passes = exact(lambda dice: meteors.dashes(unit, dice))[True]
        chances[near] += passes * (safest - chances[near])
    return chances


def pose(settings: BarrageSettings, state: Barrage) -> Dilemma:
    if state.real_table:
        raise KitError("This game is on a real table, so the kit does not know where its squads stand.")
    if not (weights := meteors.weights(settings)):
        raise KitError("There is no meteor to aim.")
    weight, points = weights[0], grid.points(settings)
    aims, squads = np.array(list(points.values())), [u for u in state.force(ATTACKER) if u.on_table]
    places = [(unit, place) for unit in squads for place in _places(settings, state, unit)]
    odds = np.column_stack(
        [struck_dodging(settings, weight, aims, unit.moved(place.at)) for unit, place in places]
    )
    worth = np.asarray(odds.any(axis=1))
    for friend in (unit for unit in state.force(DEFENDER) if unit.on_table):
        odds -= _struck(settings, weight, aims, friend)[:, None] / len(squads)  # once, over all the parts
    worth[odds.min(axis=1).argmax()] = True  # somewhere harmless, in case no aim is worth the risk
    return Dilemma(
        tuple(Option(name, at) for (name, at), kept in zip(points.items(), worth, strict=True) if kept),
        tuple(place for _, place in places),
        odds[worth].tolist(),
        f"the average number of squads struck by a {weight} meteor",
    )


AIM = Secret(
    DEFENDER,
    is_due,
    pose,
    note="Each attacking squad stands, walks or runs within 60° of its nearest objective, and dashes if it may. "
    "The defenders stand still, and each one struck counts as minus one. "
    "Other meteors, shooting and crowding are left out.",
)
