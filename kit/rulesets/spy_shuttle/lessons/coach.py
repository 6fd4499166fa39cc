"""The coach of a first game: why each choice matters, a suggested move with its odds, and what refused a move."""

from collections.abc import Iterator

import shapely

from kit.core import words
from kit.core.errors import Refusal
from kit.display.scene import Area, Path, Shape
from kit.lessons.coaching import Coach
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.lessons.advice import advises
from kit.rulesets.spy_shuttle.lessons.positions import measure
from kit.rulesets.spy_shuttle.rules import (
    damage,
    hiding,
    manoeuvres,
    real_table,
    scoring,
    shooting,
    targets,
    turns,
)
from kit.rulesets.spy_shuttle.rules.ships import ION_CANNON
from kit.rulesets.spy_shuttle.screen import scene
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Attack, Ship


def explains(settings: ShuttleSettings, view: Ambush, side: str) -> str:
    if view.sprung:
        return "It cannot move this round, but may fire. Turn it so that its arc covers a target."
    if view.acting:
        return _action(settings, view, view.unit(view.acting))
    if view.attack:
        return _tokens(view, view.attack)
    if turns.must_choose_to_go_on(settings, view):
        return "The win is safe either way. Only your club’s own Mission Points would reward fighting on."
    if side == REBELS and hiding.may_reveal(view):
        return _reveal(settings, view)
    match view.phase:
        case "field" if side == REBELS:
            return "You are the rebels. Stop the shuttle before it crosses the table. You can hide behind asteroids."
        case "deploy" if side == REBELS:
            return _hide(settings, view)
        case "plan" if ships := manoeuvres.still_to_dial(settings, view, side):
            return _dial(settings, view, ships[0])
        case "move":
            return "A ship that would end on another stops short, so fly the one in front first."
        case "combat":
            return _fire(settings, view, turns.next_to_fire(settings, view)[0])
    return ""


def _hide(settings: ShuttleSettings, view: Ambush) -> str:
    if view.hidden():
        return f"The ring is range {settings.ambush_range}. An Imperial ship that stops inside it forces you out."
    return "A hidden ship cannot be shot, and picks its moment. Hide near the shuttle’s path."


def _reveal(settings: ShuttleSettings, view: Ambush) -> str:
    if not (view.shuttle.models and view.hiding):
        return "A hidden ship cannot shoot. Reveal it to join the fight."
    ahead = {
        name: view.asteroid(number).at[0] - view.shuttle.base.at[0] for name, number in view.hiding.items()
    }
    name = min(ahead, key=lambda name: ahead[name])
    if ahead[name] < 0:
        return f"The shuttle has passed {name}. Reveal now, or it will get away."
    return (
        f"The shuttle is {ahead[name]:.0f} mm short of {name}. Reveal before an enemy stops inside your ring, "
        "or you lose that move."
    )


def _dial(settings: ShuttleSettings, view: Ambush, ship: Ship) -> str:
    if ship.stress:
        return "It is stressed, so it has no action. A green move removes the stress."
    if hiding.may_turn(view, ship):
        return "Drag its white dot to turn it. Aim for where the shuttle will be."
    if ship.side == EMPIRE:
        return "The outline shows where it ends. Keep clear of asteroids."
    if not view.shuttle.models or scoring.crippled(settings, view.shuttle):
        return "The outline shows where it ends. Point it at an escort."
    return "The outline shows where it ends. Aim for where the shuttle will be."


def _action(settings: ShuttleSettings, view: Ambush, ship: Ship) -> str:
    actions = ship.craft(settings).actions
    if "lock" in actions and manoeuvres.lockable(view, ship):
        return "Focus helps one roll this round. A lock rerolls one attack, in any round."
    if "evade" in actions:
        return "Focus helps one attack or defence roll. Evade surely cancels one hit."
    return "Focus turns one roll’s focus faces into hits or evades. It costs nothing, so take it."


def _fire(settings: ShuttleSettings, view: Ambush, ship: Ship) -> str:
    shuttle = view.shuttle
    if not any(shot.target.name == shuttle.name for shot in targets.shots(settings, view, ship)):
        return "Each evade cancels a hit. A capture needs every escort destroyed."
    if scoring.crippled(settings, shuttle):
        kill, capture = settings.kill_points, settings.capture_points
        return f"Destroying the crippled shuttle scores {kill}. Destroy its escorts instead, for {capture}."
    if damage.ion_spares(settings, shuttle.craft(settings), shuttle.harm, ION_CANNON):
        return "An ion hit now cripples the shuttle safely. A big hit may destroy it."
    if shields := shuttle.shields_left(settings):
        return f"Strip the shuttle’s {words.count(shields, 'shield')}. After that, each damage slows it."
    speed, hull = shuttle.top_speed(settings), shuttle.hull_left(settings)
    return f"{speed} more damage cripples the shuttle, and {hull} destroys it."


def _tokens(view: Ambush, attack: Attack) -> str:
    if attack.defence is not None:
        return "Each evade cancels a hit. Focus and evade tokens are lost when the round ends."
    if "lock" in shooting.may_spend(view, attack):
        return "The lock rerolls your misses."
    return "A focus makes focus faces hits. Kept, it could help your defence."


def shows(settings: ShuttleSettings, view: Ambush, move: Move, refusal: Refusal) -> Iterator[Shape]:
    args = move.args
    if refusal.rule == "S1" and view.phase == "field" and {"asteroid", "to"} <= args.keys():
        rock = view.asteroid(args["asteroid"]).but(at=args["to"])
        edge = shapely.box(0, 0, settings.width, settings.depth).exterior
        things: list[shapely.Geometry] = [edge, *(a.shape for a in view.asteroids if a.number != rock.number)]
        yield Area(rock.outline, "struck")
        yield from measure(settings, rock.shape, min(things, key=rock.shape.distance))
    elif move.action is hiding.hide:
        yield from (Area(view.asteroid(number).outline, "struck") for number in view.hiding.values())
    elif move.action is manoeuvres.sidestep and view.acting:
        ship = view.unit(view.acting)
        flight = manoeuvres.sidestep_flight(ship.base, args["how"], args.get("slide", 0))
        yield from scene.draw_flight(settings, ship, flight)
        yield Area(flight.end.corners, "struck")
    elif move.action is real_table.move and not view.turn:
        yield from _misplaced(settings, view, view.unit(args["unit"]), args["to"], refusal.rule)


def _misplaced(settings: ShuttleSettings, view: Ambush, ship: Ship, to: Point, rule: str) -> Iterator[Shape]:
    base = ship.base._replace(at=to)
    yield Area(base.corners, "struck")
    if rule == "S5":
        line = (settings.width / 2, 0), (settings.width / 2, settings.depth)
        yield Path(line, "clear")
        yield from measure(settings.but(within_range="nearest"), base.shape, shapely.LineString(line))
    elif rule == "S4" and ship.kind != "shuttle":
        yield from measure(settings, base.shape, view.shuttle.base.shape)


COACH = Coach(REBELS, explains, advises, shows)
