"""Spy Shuttle's computer players."""

from functools import partial
from itertools import islice
from random import Random

from kit.bots.players import RANDOM, Due, Style
from kit.rules.actions import Move
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import SilentReferee
from kit.rulesets.spy_shuttle.bots import hiding_places, targeting
from kit.rulesets.spy_shuttle.bots.movement import Pilot, Plan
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
from kit.rulesets.spy_shuttle.state import Ambush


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


def _place(settings: ShuttleSettings, view: Ambush, rng: Random, towards_lane: int) -> Move:
    """Place an asteroid: of a few legal places, the nearest to the shuttle's lane (1) or the furthest (-1)."""
    places = list(islice(asteroids.legal_places(settings, len(view.asteroids) + 1, view.asteroids, rng), 3))
    if not places:
        return Move(set_up.random_field)
    place = min(places, key=lambda asteroid: towards_lane * abs(asteroid.at[1] - settings.depth / 2))
    return Move(set_up.place_asteroid, at=place.at, turned=place.turned)


def _play(side: str, plan: Plan, settings: ShuttleSettings, view: Ambush, rng: Random) -> Move:
    if view.phase == "move" and not (
        view.sprung or view.acting or view.attack or turns.must_choose_to_go_on(settings, view)
    ):
        return Move(manoeuvres.fly, unit=turns.next_to_move(settings, view)[0].name)
    if view.phase == "field":
        return _place(settings, view, rng, 1 if side == REBELS else -1)
    if view.phase == "deploy":
        ship = hiding_places.still_to_hide(settings, view)[0]
        return Move(hiding.hide, unit=ship.name, asteroid=hiding_places.choose(settings, view, rng).number)
    if plan.spares and not targeting.sparing(settings, view):
        plan = Plan()
    if view.sprung:
        return Pilot(settings, view, plan, rng).reveal(view.unit(next(iter(view.sprung))))
    if view.acting:
        return Pilot(settings, view, plan, rng).action(view.unit(view.acting))
    if view.attack:
        return targeting.spend(settings, view, view.attack, plan.spares)
    if side == REBELS and scoring.outcome(settings, view) == "destroyed":
        return Move(turns.break_off)
    if view.phase == "combat":
        return targeting.fire(settings, view, plan.spares)
    pilot = Pilot(settings, view, plan, rng)
    if side == REBELS and hiding.round_is_starting(view) and (hidden := hiding_places.ready(settings, view)):
        return pilot.reveal(hidden)
    return Move(manoeuvres.plan, side=side, dials=pilot.dials(manoeuvres.still_to_dial(settings, view, side)))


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
        return _place(settings, view, rng, 0)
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
    """Where to hide, and whether to fight on."""
    if view.phase == "deploy":
        ship = hiding_places.still_to_hide(settings, view)[0].name
        return [Move(hiding.hide, unit=ship, asteroid=a.number) for a in hiding_places.free(settings, view)]
    if not (view.sprung or view.acting or view.attack) and turns.must_choose_to_go_on(settings, view):
        return [Move(turns.break_off), Move(turns.fight_on)]
    return []


def sample_hidden(settings: ShuttleSettings, view: Ambush, rng: Random) -> Ambush:
    """A whole state from a view, with unseen hiding places guessed and unseen dials set by the computer."""
    state = view.but(hiding=hiding_places.guessed(settings, view, rng))
    if view.real_table and not view.over:
        return _on_screen(settings, state)
    for side in view.planned if view.phase in ("plan", "move") else ():
        ships = turns.needing_dials(settings, view, side)
        if unseen := [ship for ship in ships if not ship.has_moved and ship.name not in view.dials]:
            state = state.but(
                dials=state.dials | Pilot(settings, view.but(dials={}), Plan(), rng).dials(unseen)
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
        "run": Style(
            "Takes the quickest clear way to the far edge, with the escorts alongside.",
            partial(_play, EMPIRE, Plan()),
        ),
        "sweep": Style(
            "Steers clear of likely hiding places and of guns, with the escorts sweeping ahead.",
            partial(_play, EMPIRE, Plan(wary=True, lead=250)),
        ),
        RANDOM: Style("Makes legal choices at random.", partial(_at_random, EMPIRE)),
    },
}
