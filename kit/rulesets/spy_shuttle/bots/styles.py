"""Spy Shuttle's computer players."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

from kit.bots.players import RANDOM, Due, Style
from kit.rules.actions import Move
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import SilentReferee
from kit.rulesets.spy_shuttle.bots import hiding_places, placing, targeting
from kit.rulesets.spy_shuttle.bots.movement import IN_PLAY, Pilot, Plan
from kit.rulesets.spy_shuttle.rules import (
    asteroids,
    hiding,
    manoeuvres,
    scoring,
    set_up,
    shooting,
    targets,
    turns,
)
from kit.rulesets.spy_shuttle.rules.combat_dice import ATTACK
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

ENGAGED = 560.0  # mm from an enemy, beyond which a ship just takes a focus
EDGE = 70.0  # mm from a long edge to the middle of the lane that S1 keeps clear
SWEEP, RUN = Plan(dodges=350, lead=150), Plan()


def due(settings: ShuttleSettings, view: Ambush) -> Due:
    if view.over or view.turn > settings.round_limit:
        return None
    if view.sprung:
        return (REBELS,)
    if view.acting:
        return (view.unit(view.acting).side,)
    if attack := view.attack:
        return (view.unit(attack.spender).side,)
    if turns.must_choose_to_go_on(settings, view):
        return (REBELS,)
    match view.phase:
        case "move":
            return (turns.next_to_move(settings, view)[0].side,)
        case "combat":
            return (turns.next_to_fire(settings, view)[0].side,)
        case "plan":
            return (turns.to_plan(settings, view) or REBELS,)
        case "deploy":
            return (REBELS,) if hiding_places.still_to_hide(settings, view) else Move(set_up.start_battle)
        case "field" if len(view.asteroids) < settings.asteroids:
            return (set_up.placer(view),)
        case "field":
            return Move(
                set_up.random_field if asteroids.faults(settings, view.asteroids) else set_up.finish_field
            )
    return None  # on a real table, the players do the flying


def _play(side: str, plan: Plan, settings: ShuttleSettings, view: Ambush, rng: Random) -> Move:
    if view.phase == "move" and not (
        view.sprung or view.acting or view.attack or turns.must_choose_to_go_on(settings, view)
    ):
        return Move(manoeuvres.fly, unit=turns.next_to_move(settings, view)[0].name)
    if view.phase == "field":
        return placing.place(settings, view, rng, 1 if side == REBELS else -1)
    if view.phase == "deploy":
        ship = hiding_places.still_to_hide(settings, view)[0]
        return Move(hiding.hide, unit=ship.name, asteroid=hiding_places.choose(settings, view, rng).number)
    if plan.spares and not targeting.sparing(settings, view):
        plan = Plan()
    if view.sprung:
        return Pilot(settings, view, plan, rng).reveal(view.unit(next(iter(view.sprung))))
    if view.acting:
        ship = view.unit(view.acting)
        if _has_a_choice(settings, view, ship):
            return Pilot(settings, view, plan, rng).action(ship)
        return Move(manoeuvres.focus)
    if view.attack:
        return targeting.spend(settings, view, view.attack, plan.spares)
    if side == REBELS and scoring.outcome(settings, view) == "destroyed":
        return Move(turns.break_off)
    if view.phase == "combat":
        return targeting.fire(settings, view, plan.spares)
    if view.hiding and hiding.round_is_starting(view) and (hidden := hiding_places.ready(settings, view)):
        return Pilot(settings, view, plan, rng).reveal(hidden)
    ships = manoeuvres.still_to_dial(settings, view, side)
    dials = Pilot(settings, view, plan, rng).dials(ships) if ships else {}
    return Move(manoeuvres.plan, side=side, dials=dials)


def by_lane(y: float, settings: ShuttleSettings, view: Ambush, rng: Random) -> Move:
    """The Empire's usual style, with the shuttle keeping to one lane of the table."""
    return _play(EMPIRE, SWEEP._replace(lane=y), settings, view, rng)


def _skirting(settings: ShuttleSettings, view: Ambush, rng: Random) -> Plan:
    """The plan of keeping to the long edge that the shuttle is making for. At first it may be either."""
    if not (shuttle := view.shuttle).models:
        return SWEEP
    off = shuttle.base.point(0, 100)[1] - settings.depth / 2
    upper = off > 0 if abs(off) > 1 else rng.random() < 0.5
    return SWEEP._replace(lane=settings.depth - EDGE if upper else EDGE)


def _skirt(settings: ShuttleSettings, view: Ambush, rng: Random) -> Move:
    plan = _skirting(settings, view, rng) if view.phase == "plan" else SWEEP
    return _play(EMPIRE, plan, settings, view, rng)


def _near_enemies(view: Ambush, ship: Ship) -> list[Ship]:
    at = ship.models[0]
    return [other for other in view.enemies(ship) if math.dist(other.models[0], at) < ENGAGED]


def _has_a_choice(settings: ShuttleSettings, view: Ambush, ship: Ship) -> bool:
    """Whether any action may beat a focus. A ship that moves before all its enemies knows too little to dodge."""
    if not (actions := ship.craft(settings).actions):
        return False
    near = _near_enemies(view, ship)
    return bool(near) and (
        "lock" in actions
        or ship.hull_left(settings) == 1
        or any(other.has_moved or not turns.can_move(settings, other) for other in near)
    )


def _actions(settings: ShuttleSettings, view: Ambush) -> list[Move]:
    ship = view.unit(view.acting)
    known, moves = ship.craft(settings).actions, [Move(manoeuvres.focus), Move(manoeuvres.no_action)]
    if "evade" in known:
        moves.append(Move(manoeuvres.evade))
    if "lock" in known:
        moves += [Move(manoeuvres.lock, target=enemy.name) for enemy in manoeuvres.lockable(view, ship)]
    ways = manoeuvres.sidesteps(known)
    clear = [how for how in ways if not manoeuvres.sidestepped(settings, view, ship, how, 0)[1]]
    return moves + [Move(manoeuvres.sidestep, how=how) for how in clear]


def _at_random(side: str, settings: ShuttleSettings, view: Ambush, rng: Random) -> Move:
    if view.phase == "field":
        return placing.place(settings, view, rng, 0)
    if view.phase == "deploy":
        ship, rock = (
            hiding_places.still_to_hide(settings, view)[0],
            rng.choice(hiding_places.free(settings, view)),
        )
        return Move(hiding.hide, unit=ship.name, asteroid=rock.number)
    if view.sprung:
        return Move(hiding.reveal, unit=next(iter(view.sprung)), facing=rng.randrange(360))
    if view.acting:
        return rng.choice(_actions(settings, view))
    if attack := view.attack:
        spends = {
            "lock": Move(shooting.spend_lock, reroll=tuple(attack.dice.symbols(ATTACK)[-1:])),
            "focus": Move(shooting.spend_focus),
            "evade": Move(shooting.spend_evade),
        }
        return rng.choice(
            [Move(shooting.keep_dice), *(spends[token] for token in shooting.may_spend(view, attack))]
        )
    if turns.must_choose_to_go_on(settings, view):
        return Move(rng.choice([turns.break_off, turns.fight_on]))
    if view.phase == "move":
        return Move(manoeuvres.fly, unit=rng.choice(turns.next_to_move(settings, view)).name)
    if view.phase == "combat":
        ship = rng.choice(turns.next_to_fire(settings, view))
        shots = targets.shots(settings, view, ship)
        fire = [Move(shooting.fire, unit=ship.name, target=s.target.name, ion=s.weapon.ion) for s in shots]
        return rng.choice([*fire, Move(shooting.hold_fire, unit=ship.name)])
    if view.hiding and hiding.round_is_starting(view) and rng.random() < 0.2:
        return Move(hiding.reveal, unit=rng.choice(list(view.hiding)), facing=rng.randrange(360))
    ships = turns.needing_dials(settings, view, side)
    dials = {ship.name: rng.choice(list(manoeuvres.dial(settings, ship))) for ship in ships}
    return Move(manoeuvres.plan, side=side, dials=dials)


def candidates(settings: ShuttleSettings, view: Ambush, side: str) -> list[Move]:
    """Where to hide, when to reveal, each ship's second-best move in a fight, which shot, and whether to fight on."""
    if view.phase == "deploy":
        ship = hiding_places.still_to_hide(settings, view)[0].name
        places = sorted(hiding_places.free(settings, view), key=lambda asteroid: asteroid.at)
        return [Move(hiding.hide, unit=ship, asteroid=a.number) for a in places[:: 1 + len(places) // 5]]
    if view.sprung or view.acting or view.attack:
        return []
    if turns.must_choose_to_go_on(settings, view):
        return [Move(turns.break_off), Move(turns.fight_on)]
    if view.phase == "combat":
        shots = targets.shots(settings, view, turns.next_to_fire(settings, view)[0])
        return [targeting.taken(shot.attacker, shot.target, shot.weapon) for shot in shots]
    return list(_other_plans(settings, view, side)) if view.phase == "plan" else []


def _other_plans(settings: ShuttleSettings, view: Ambush, side: str) -> Iterator[Move]:
    plan = SWEEP if side == EMPIRE else Plan()
    ships = manoeuvres.still_to_dial(settings, view, side)

    def dials(otherwise: str = "") -> Move:
        chosen = Pilot(settings, view, plan, Random(0)).dials(ships, otherwise)
        return Move(manoeuvres.plan, side=side, dials=chosen)

    if view.hiding and view.shuttle.models and hiding.round_is_starting(view):
        near = [name for name, n in view.hiding.items() if hiding_places.short_of(view, n) < IN_PLAY + 200]
        yield from (Pilot(settings, view, plan, Random(0)).reveal(view.unit(name)) for name in near)
        yield from [dials()] if near else ()
    yield from (dials(ship.name) for ship in ships if _near_enemies(view, ship))


def sample_hidden(settings: ShuttleSettings, view: Ambush, rng: Random) -> Ambush:
    """A whole state from a view, with unseen hiding places guessed and unseen dials set by the computer."""
    state = view.but(hiding=hiding_places.guessed(settings, view, rng))
    if view.real_table and not view.over:
        return _on_screen(settings, state)
    for side in view.planned if view.phase in ("plan", "move") else ():
        ships = turns.needing_dials(settings, view, side)
        if unseen := [ship for ship in ships if not ship.has_moved and ship.name not in view.dials]:
            plan = rng.choice([_skirting(settings, view, rng), RUN, SWEEP]) if side == EMPIRE else Plan()
            state = state.but(
                dials=state.dials | Pilot(settings, view.but(dials={}), plan, rng).dials(unseen)
            )
    return state


def _on_screen(settings: ShuttleSettings, state: Ambush) -> Ambush:
    """A game on a real table, with its round begun afresh from where the ships stand on screen."""
    ships = tuple(ship.but(has_moved=False, unchecked=False) for ship in state.units)
    state = state.but(real_table=False, uncopied=False, phase="plan", planned=(), units=ships)
    return turns.advance(state, SilentReferee(settings, SimulatedDice(0)))  # which rolls nothing


STYLES = {
    REBELS: {
        "kill": Style("Goes for the shuttle, and fires to destroy it.", partial(_play, REBELS, Plan())),
        "capture": Style(
            "Cripples the shuttle with care, then hunts the escorts. If about to lose, it settles for the kill.",
            partial(_play, REBELS, Plan(spares=True)),
        ),
        RANDOM: Style("Makes legal choices at random.", partial(_at_random, REBELS)),
    },
    EMPIRE: {
        "sweep": Style(
            "Gives up speed to dodge the rebels’ guns, with the escorts sweeping ahead.",
            partial(_play, EMPIRE, SWEEP),
        ),
        "run": Style(
            "Takes the quickest clear way to the far edge, with the escorts alongside.",
            partial(_play, EMPIRE, RUN),
        ),
        "skirt": Style("Makes for a long edge, where there are no asteroids, and dodges there.", _skirt),
        RANDOM: Style("Makes legal choices at random.", partial(_at_random, EMPIRE)),
    },
}
