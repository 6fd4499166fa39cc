"""Orbital Barrage's computer players."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random

from kit.bots import firefight, steering
from kit.bots.players import RANDOM, Due, Style
from kit.rules import crowding, forces, geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.bots.movement import NEAR_ENOUGH, Tactics
from kit.rulesets.orbital_barrage.bots import aiming
from kit.rulesets.orbital_barrage.rules import barrage, battle, grid, turns
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Objective, Trooper

Plan = Callable[[BarrageSettings, Barrage, Trooper], Point]  # where a unit is going
Aim = Callable[[BarrageSettings, Barrage], aiming.Crowd]

TACTICS = Tactics(battle.move, battle.open_fire)
ABREAST = 4.5  # inches between squads that stand side by side
WIDE = 10.0  # and between squads that keep apart
SHORT = 2.0  # inches from an objective at which each side halts, on its own side of it
WORTH_A_DASH = 0.35  # the chance of being struck, at which a unit gives up its go
ASIDE = sorted(range(-24, 25, 2), key=abs)  # inches along its edge that an entering squad tries
DETOURS = tuple(
    product((0, 20, -20, 45, -45, 80, -80), (1, 0.75, 0.5, 0.25))
)  # degrees, and share of the move


def due(settings: BarrageSettings, view: Barrage) -> Due:
    if view.phase == "battle":
        return stand_in.due(view, then=Move(turns.end_turn))
    if view.phase in ("deploy", "plot"):
        return (DEFENDER,)
    if view.phase == "dash":
        return tuple(dict.fromkeys(unit.side for unit in _dashers(settings, view))) or Move(barrage.scatter)
    steps = {"objectives": turns.scatter_objectives, "declare": barrage.declare, "damage": barrage.damage}
    return Move(steps[view.phase])


def _dashers(settings: BarrageSettings, view: Barrage) -> list[Trooper]:
    """Units that have passed their test and are yet to move, then those that are yet to choose."""
    passed = [unit for unit in view.units if unit.dash_from and unit.dash_from == unit.models]
    return passed * (settings.dash_move > 0) or [unit for unit, _ in barrage.may_dash(settings, view)]


def _post(view: Barrage, unit: Trooper, objectives: list[Objective]) -> tuple[Point, float]:
    """The objective that a unit is given, and how many places right of it the unit stands."""
    force = [each.name for each in view.force(unit.side)]
    shares = [int((n + 0.5) * len(objectives) / len(force)) for n in range(len(force))]
    number = force.index(unit.name)
    mine = shares[number]
    return objectives[mine].at, number - shares.index(mine) - (shares.count(mine) - 1) / 2


def _left(view: Barrage, unit: Trooper, post: tuple[Point, float]) -> tuple[Point, float]:
    """If its own objective has been tagged, the nearest that has not."""
    left = [objective.at for objective in view.objectives if not objective.tagged]
    return post if post[0] in left or not left else (geometry.nearest(unit.centre, left), 0)


def _hold(settings: BarrageSettings, view: Barrage, unit: Trooper) -> Point:
    """A defender stays where it is dug in, until it must move to be on its objective in time."""
    (x, y), place = _left(view, unit, _post(view, unit, list(view.objectives)))
    post = x + place * ABREAST, y - SHORT
    if not view.turn:
        return post
    in_time = math.dist(unit.centre, post) <= (settings.turns - view.turn) * unit.move
    return unit.centre if unit.gap((x, y)) <= settings.control_range or (unit.dug_in and in_time) else post


def _spread(settings: BarrageSettings, view: Barrage, unit: Trooper) -> Point:
    (x, y), place = _left(view, unit, _post(view, unit, list(view.objectives)))
    far = not unit.placed or unit.centre[1] - y > 3 * unit.move
    return x + place * (WIDE if far else ABREAST), y + SHORT


def _bunch(settings: BarrageSettings, view: Barrage, unit: Trooper) -> Point:
    (x, y), place = _left(view, unit, _post(view, unit, list(view.objectives[: settings.goal])))
    return x + place * ABREAST, y + SHORT


def _deployed(settings: BarrageSettings, unit: Trooper, at: Point) -> Point:
    front = max(y for _, y in unit.models) - unit.centre[1] + unit.radius
    return forces.room_for(settings, unit, (at[0], min(at[1], settings.deployment_depth - front - 1e-4)))


def _deploy(settings: BarrageSettings, view: Barrage) -> Move:
    for unit in view.force(DEFENDER):
        post = _deployed(settings, unit, _hold(settings, view, unit))
        in_zone = unit.placed and math.dist(unit.centre, _deployed(settings, unit, unit.centre)) < 0.01
        if not in_zone:
            post = crowding.nearest_clear(settings, view, unit.moved(post), along_edge=True).centre
        away = not unit.placed or math.dist(unit.centre, post) > 0.01
        if away and not crowding.stood_on(view, unit.moved(post)):
            return Move(battle.move, unit=unit.name, to=post)
        if not unit.dug_in:
            return Move(battle.dig_in, unit=unit.name)
    return Move(turns.start_battle)


def _enter(settings: BarrageSettings, unit: Trooper, x: float) -> Move:
    front = unit.centre[1] - min(y for _, y in unit.models) + unit.radius
    y = settings.depth - min(unit.sprint, unit.move * settings.run_moves) + front + 1e-4
    return Move(battle.move, unit=unit.name, to=forces.room_for(settings, unit, (x, y)))


def _dash(settings: BarrageSettings, view: Barrage, unit: Trooper, goal: Point) -> Move:
    if unit.dash_from:
        return Move(battle.move, unit=unit.name, to=aiming.refuge(settings, view.meteors, unit, goal))
    walk = steering.stride(settings, unit, goal, unit.move)
    would_run = math.dist(walk, goal) > NEAR_ENOUGH and not firefight.targets(settings, view, unit.side, walk)
    too_late = view.turn >= settings.turns and math.dist(unit.centre, goal) < settings.dash_move / 2
    in_danger = aiming.risk(settings, view.meteors, unit.centre) > WORTH_A_DASH
    dashes = (would_run or in_danger) and not (unit.dug_in or too_late)
    return Move(barrage.dash if dashes else barrage.stay, unit=unit.name)


def _play(side: str, plan: Plan, aim: Aim, settings: BarrageSettings, view: Barrage, rng: Random) -> Move:
    if view.phase == "deploy":
        return _deploy(settings, view)
    if view.phase == "plot":
        return Move(barrage.plot, **_aims(settings, view, aim))
    if view.phase == "dash":
        unit = next(unit for unit in _dashers(settings, view) if unit.side == side)
        return _dash(settings, view, unit, plan(settings, view, unit))
    unit = rng.choice(view.to_order())
    goal = plan(settings, view, unit)
    if not unit.placed:
        return _enter(settings, unit, goal[0])
    return TACTICS.make_for(settings, view, unit, goal, by=settings.turns)


def _aims(settings: BarrageSettings, view: Barrage, aim: Aim) -> dict[str, tuple[Point, ...]]:
    return aiming.best_aims(settings, [((0, 0), 0), *aim(settings, view), *aiming.friends(view)])


def _random(side: str, settings: BarrageSettings, view: Barrage, rng: Random) -> Move:
    if view.phase == "deploy":
        return Move(turns.start_battle)
    if view.phase == "plot":
        points = rng.sample(list(grid.points(settings).values()), sum(settings.meteors.values()))
        heavy = settings.heavy_meteors
        return Move(barrage.plot, heavy=tuple(points[:heavy]), light=tuple(points[heavy:]))
    anywhere = rng.random() * settings.width, rng.random() * settings.depth
    if view.phase == "dash":
        unit = next(unit for unit in _dashers(settings, view) if unit.side == side)
        if unit.dash_from:
            return Move(
                battle.move, unit=unit.name, to=steering.stride(settings, unit, anywhere, settings.dash_move)
            )
        return Move(rng.choice((barrage.dash, barrage.stay)), unit=unit.name)
    unit = rng.choice(view.to_order())
    return (
        TACTICS.at_random(settings, view, unit, rng) if unit.placed else _enter(settings, unit, anywhere[0])
    )


def _steered(
    choose: Callable[..., Move], *plans: object
) -> Callable[[BarrageSettings, Barrage, Random], Move]:
    """The same player, but it never ends a move on another unit."""

    def steered(settings: BarrageSettings, view: Barrage, rng: Random) -> Move:
        move = choose(*plans, settings, view, rng)
        if move.action is not battle.move:
            return move
        unit, to = view.unit(move.args["unit"]), move.args["to"]
        if not crowding.stood_on(view, unit.moved(to)):
            return move
        if spot := crowding.first_clear(view, unit, _instead(settings, unit, to)):
            return Move(battle.move, unit=unit.name, to=spot)
        return (
            TACTICS.shoot(settings, view, unit) if unit.placed else Move(stand_in.hold_fire, unit=unit.name)
        )

    return steered


def _instead(settings: BarrageSettings, unit: Trooper, to: Point) -> Iterator[Point]:
    """Places near `to` that take no longer a move."""
    if not unit.placed:
        yield from (forces.room_for(settings, unit, (to[0] + aside, to[1])) for aside in ASIDE)
        return
    start = unit.centre
    bearing, length = geometry.bearing_of(start, to), math.dist(start, to)
    aims = [geometry.towards(start, bearing + swerve, length * share) for swerve, share in DETOURS]
    for aim in sorted(aims, key=partial(math.dist, to)):
        if unit.dash_from or math.dist(start, aim) >= NEAR_ENOUGH:
            yield steering.stride(settings, unit, aim, length)
    if unit.dash_from:  # a dash that was passed must be made, however short
        yield steering.stride(settings, unit, to, 2e-4)


def sample_hidden(settings: BarrageSettings, view: Barrage, rng: Random) -> Barrage:
    """A plot that is not in the view is made afresh, in either of the defender's styles."""
    if view.plot or not view.plotted:
        return view
    before = view.but(turn=view.turn - 1) if view.phase == "declare" else view
    aims = _aims(settings, before, rng.choice((aiming.ahead, aiming.approaches)))
    return view.but(plot=tuple(Meteor(weight=w, aim=aim) for w in settings.meteors for aim in aims[w]))


STYLES: dict[str, dict[str, Style[BarrageSettings, Barrage]]] = {
    DEFENDER: {
        "aim ahead": Style(
            "Digs in at the objectives, and aims its meteors where the attackers are going to be.",
            _steered(_play, DEFENDER, _hold, aiming.ahead),
        ),
        "guard the objectives": Style(
            "Digs in at the objectives, and keeps its meteors falling on the ground in front of them.",
            _steered(_play, DEFENDER, _hold, aiming.approaches),
        ),
        RANDOM: Style("Aims and moves at random.", _steered(_random, DEFENDER)),
    },
    ATTACKER: {
        "spread": Style(
            "Goes for all three objectives, and keeps its squads wide apart until the last rush.",
            _steered(_play, ATTACKER, _spread, aiming.ahead),
        ),
        "bunch": Style(
            "Goes shoulder to shoulder for just the objectives that it needs.",
            _steered(_play, ATTACKER, _bunch, aiming.ahead),
        ),
        RANDOM: Style("Moves at random.", _steered(_random, ATTACKER)),
    },
}
