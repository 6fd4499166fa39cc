"""The order of play, and what follows from damage."""

from kit.core import words
from kit.core.caching import for_last_call
from kit.core.errors import KitError
from kit.rules.actions import owned_by
from kit.rules.referee import BASE_GAME, SHOOTING, Referee
from kit.rulesets.spy_shuttle.rules import damage, scoring, targets
from kit.rulesets.spy_shuttle.rules.damage import Harm
from kit.rulesets.spy_shuttle.settings import REBELS, SIDES, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

Ref = Referee[ShuttleSettings]


def place_in_order(settings: ShuttleSettings, ship: Ship, skill_order: int = 1) -> tuple[int, bool]:
    """A ship's sort key for moving (1) or firing (-1): pilot skill, and then initiative."""
    return skill_order * ship.skill, ship.side != settings.initiative


def _first(settings: ShuttleSettings, ships: list[Ship], skill_order: int) -> list[Ship]:
    first, least = [], None
    for ship in ships:
        rank = place_in_order(settings, ship, skill_order)
        if least is None or rank < least:
            first, least = [ship], rank
        elif rank == least:
            first.append(ship)
    return first


def can_move(settings: ShuttleSettings, ship: Ship) -> bool:
    return ship.placed and bool(ship.models) and not (ship.held or scoring.crippled(settings, ship))


def next_to_move(settings: ShuttleSettings, state: Ambush) -> list[Ship]:
    return list(_next_to_move(settings, state.units))


@for_last_call
def _next_to_move(settings: ShuttleSettings, ships: tuple[Ship, ...]) -> list[Ship]:
    return _first(settings, [ship for ship in ships if not ship.has_moved and can_move(settings, ship)], 1)


def next_to_fire(settings: ShuttleSettings, state: Ambush) -> list[Ship]:
    return _first(settings, [ship for ship in state.units if not ship.fired and ship.on_table], -1)


def needing_dials(settings: ShuttleSettings, state: Ambush, side: str) -> list[Ship]:
    return list(_needing_dials(settings, state.units)[side])


@for_last_call
def _needing_dials(settings: ShuttleSettings, ships: tuple[Ship, ...]) -> dict[str, list[Ship]]:
    needing = [ship for ship in ships if can_move(settings, ship) and not ship.ionised]
    return {side: [ship for ship in needing if ship.side == side] for side in SIDES}


def to_plan(settings: ShuttleSettings, state: Ambush) -> str | None:
    """The first side that has yet to set its dials, or to say that it stays hidden."""
    for side in SIDES:
        if side not in state.planned and (
            needing_dials(settings, state, side) or any(ship.hidden for ship in state.alive(side))
        ):
            return side
    return None


def may_plan(settings: ShuttleSettings, state: Ambush) -> list[str]:
    """The sides that may set dials now, in either order. The Empire waits while a ship may still reveal (S6)."""
    first = to_plan(settings, state)
    if first != REBELS or (state.hidden() and not state.staying_hidden):
        return [first] if first else []
    return [side for side in SIDES if side not in state.planned and needing_dials(settings, state, side)]


def must_choose_to_go_on(settings: ShuttleSettings, state: Ambush) -> bool:
    return not (state.shuttle.models or state.fighting_on) and scoring.outcome(settings, state) == "destroyed"


def require_nothing_waiting(state: Ambush, ref: Ref) -> None:
    if not state.turn:
        raise KitError("The first round has not begun.")
    if state.sprung:
        ref.require(False, f"{words.listed(state.sprung)} must reveal first.", "S7")
    if state.acting:
        ref.require(False, f"{state.acting} must take its action, or pass, first.", BASE_GAME)
    if state.attack:
        ref.require(False, "The attack must be finished first.", BASE_GAME)
    if must_choose_to_go_on(ref.settings, state):
        ref.require(False, "The rebels must break off or fight on.", "S11")


def require_free_to_move(ref: Ref, ship: Ship) -> None:
    ref.require(not ship.held, f"{ship.name} was forced out, and cannot move this round.", "S7")
    ref.require(not scoring.crippled(ref.settings, ship), "The shuttle is crippled, and cannot move.", "S9")


def begin_round(state: Ambush, ref: Ref) -> Ambush:
    """Start the next round. Focus and evade tokens go. Locks, stress and ion tokens stay."""
    for ship in state.units:
        state = remove(state, ship) if ship.doomed else state
    ships = tuple(
        ship.but(focus=0, evade=0, has_moved=False, fired=False, held=False) for ship in state.units
    )
    ref.say(f"Round {state.turn + 1} begins.")
    phase = "table" if state.real_table else "plan"
    return state.but(
        turn=state.turn + 1,
        phase=phase,
        units=ships,
        planned=(),
        dials={},
        acting="",
        attack=None,
        staying_hidden=False,
        firing=False,
    )


def advance(state: Ambush, ref: Ref) -> Ambush:
    """Play on until somebody has a choice to make, or the game is over."""
    settings = ref.settings
    while state.turn and not state.over:
        result = scoring.outcome(settings, state)
        if result and not (result == "destroyed" and scoring.escorts(state) and state.alive(REBELS)):
            return finish(state, ref)
        if state.sprung or state.acting or state.attack or (result and must_choose_to_go_on(settings, state)):
            break
        if state.phase == "plan" and not to_plan(settings, state):
            state = state.but(phase="move")
        if state.phase == "move" and not next_to_move(settings, state):
            state = state.but(phase="combat")
        if state.phase != "combat":
            break
        state, stopped = _pass_over_idle(state, ref)
        if stopped:
            break
    return state


def _pass_over_idle(state: Ambush, ref: Ref) -> tuple[Ambush, bool]:
    """Skip the ships with no shot, in firing order. Say whether that stopped at a ship that has one."""
    settings = ref.settings
    passed: list[str] = []

    def marked() -> Ambush:
        ships = [ship.but(fired=True) if ship.name in passed else ship for ship in state.units]
        return state.but(units=tuple(ships)) if passed else state

    waiting = [ship for ship in state.units if not ship.fired and ship.on_table]
    ranks = sorted([(place_in_order(settings, ship, -1), n) for n, ship in enumerate(waiting)])
    firing = None  # the place in the order of the first ship that has a shot
    for rank, n in ranks:
        if firing and rank != firing:
            break
        if any(targets.shots(settings, state, ship := waiting[n])):
            firing = rank
            continue
        if ref.logs:
            _tell_why_no_shot(state, ref, ship)
        if ship.doomed:
            return done_firing(marked(), ref, ship), False  # which may end the game
        passed.append(ship.name)
    return (marked(), True) if firing else (begin_round(state, ref), False)


def _tell_why_no_shot(state: Ambush, ref: Ref, ship: Ship) -> None:
    """Log why a ship has no shot, if an enemy is near."""
    primary = ship.craft(ref.settings).primary
    tries = [targets.shot(ref.settings, state, ship, enemy, primary) for enemy in state.enemies(ship)]
    if close := [(s.sight.length, s.fault) for s in tries if s.sight and s.fault and s.sight.range <= 4]:
        why, rule = min(close)[1]
        ref.say(f"{ship.name} has no shot: {why}", rule)


def done_firing(state: Ambush, ref: Ref, ship: Ship) -> Ambush:
    ship = state.unit(ship.name)
    if ship.doomed:
        ref.blame(SHOOTING)
        ref.say(f"{ship.name} has had its chance to fire back, and is removed.", BASE_GAME)
        return remove(state, ship)
    return state.with_unit(ship.but(fired=True))


def finish(state: Ambush, ref: Ref) -> Ambush:
    ref.say(f"The game is over. {scoring.score(ref.settings, state).verdict}")
    return state.but(over=True, acting="", attack=None)


def remove(state: Ambush, ship: Ship) -> Ambush:
    """Take a ship out of the game, with everything that points at it."""
    name, attack = ship.name, state.attack
    ships = (other.but(lock="") if other.lock == name else other for other in state.units)
    return state.but(
        units=tuple(ships),
        acting="" if state.acting == name else state.acting,
        attack=None if attack and name in (attack.attacker, attack.target) else attack,
    ).with_unit(ship.but(models=(), doomed=False))


def take_damage(
    state: Ambush, ref: Ref, ship: Ship, now: Harm, fires_back: bool = False, rule: str = ""
) -> Ambush:
    """Record a ship's new damage, and say what it means."""
    kind, before = ship.craft(ref.settings), ship.harm
    ship, is_shuttle = ship.but(harm=now), ship.kind == "shuttle"
    takes = f"{ship.name} takes {now.damage - before.damage} damage"
    if damage.condition(kind, now) == "destroyed":
        stays = " It has equal skill, so it stays to fire back." if fires_back else ""
        ref.say(f"{takes} and is destroyed.{stays}", "S9" if is_shuttle else BASE_GAME)
        return state.with_unit(ship.but(doomed=True)) if fires_back else remove(state, ship)
    left = (
        f"{words.count(damage.shields_left(kind, now), 'shield')} and {damage.hull_left(kind, now)} hull left"
    )
    ref.say(f"{takes}: {left}.", rule)
    if (speed := damage.top_speed(kind, now)) != damage.top_speed(kind, before):
        ref.say(
            f"The shuttle's top speed is now {speed}." if speed else "The shuttle is crippled.", rule or "S9"
        )
    return state.with_unit(ship)


@owned_by(REBELS)
def fight_on(state: Ambush, ref: Ref) -> Ambush:
    """With the shuttle destroyed, the rebels go after the escorts (S11)."""
    if not must_choose_to_go_on(ref.settings, state):
        raise KitError("That choice comes when the shuttle is destroyed.")
    ref.side = REBELS
    ref.say("The rebels fight on against the escorts.", "S11")
    return advance(state.but(fighting_on=True), ref)


@owned_by(REBELS)
def break_off(state: Ambush, ref: Ref) -> Ambush:
    """With the shuttle destroyed, the rebels end the game (S11)."""
    ref.side = REBELS
    destroyed = scoring.outcome(ref.settings, state) == "destroyed"
    ref.require(destroyed, "The rebels may break off once the shuttle is destroyed.", "S11")
    ref.say("The rebels break off.", "S11")
    return finish(state, ref)
