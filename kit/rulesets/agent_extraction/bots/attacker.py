"""The computer's attackers. They chase alike, and differ in when they make the first attempt."""

import math
from collections.abc import Callable
from itertools import chain
from random import Random

from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.agent_extraction.bots import movement, stand_in
from kit.rulesets.agent_extraction.odds import plans, pools
from kit.rulesets.agent_extraction.rules import agent, boarding, fleets, set_up, ships
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import ATTACKER, MOST_DICE, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

Parties = dict[str, list[Ship]]  # by squadron, the ships that can still board the agent's ship in this turn
Timing = Callable[[ExtractionSettings, Extraction, Parties], bool]  # whether to make the first attempt now


def early(settings: ExtractionSettings, view: Extraction, parties: Parties) -> bool:
    """Whether most of the strongest squadron can board, or any of it in a turn that may be the last."""
    best = boarding.strongest(settings, view)
    there = len(parties.get(best[0].squadron, ()))
    return there > (0 if view.turn >= settings.turns else len(best) / 2)


def together(settings: ExtractionSettings, view: Extraction, parties: Parties) -> bool:
    """Whether every ship can board, or time is short. A7 pays for any success in the first turn of trying."""
    everybody = sum(map(len, parties.values())) == len(boarding.ready(settings, view))
    return everybody or (view.turn >= settings.turns and early(settings, view, parties))


def if_it_pays(settings: ExtractionSettings, view: Extraction, parties: Parties) -> bool:
    """Whether the fleet is together, and this turn's attempts alone beat sitting still."""
    if not together(settings, view, parties):
        return False
    defence = stand_in.STAND_IN.defence(settings, view, view.unit(view.agent))
    dice = (boarding.dice_of(party) for party in parties.values())
    all_fail = math.prod(1 - pools.success(settings, assault, defence) for assault in dice)
    return plans.stakes(settings).pays(1 - all_fail)


def never(settings: ExtractionSettings, view: Extraction, parties: Parties) -> bool:
    return False


def _parties(settings: ExtractionSettings, view: Extraction, target: Ship) -> Parties:
    reach = settings.boarding_range + settings.speed - movement.WORTH_MOVING
    return ships.squadrons(
        ship
        for ship in stand_in.still_to_go(view, ATTACKER)
        if boarding.has_marines(settings, ship)
        and (boarding.in_range(settings, ship, target) or (not ship.go and ship.range_to(target) <= reach))
    )


def boarders(settings: ExtractionSettings, view: Extraction) -> tuple[str, ...]:
    """The best party that may board now, with no more dice than the kit can roll."""
    party = boarding.best_party(settings, stand_in.STAND_IN.free_to_board(view), view.unit(view.agent))
    while boarding.pool(party) > MOST_DICE:
        party = party[:-1]
    return tuple(ship.name for ship in party)


def chase(settings: ExtractionSettings, view: Extraction, ship: Ship) -> Point | None:
    """Where a ship moves to board the agent's. None if it has moved, has no marines, or is in range."""
    target = view.unit(view.agent)
    if ship.go or not boarding.has_marines(settings, ship) or boarding.in_range(settings, ship, target):
        return None
    short = max(0, settings.boarding_range - 2 * movement.WORTH_MOVING)
    return movement.towards(settings, view, ship, target.centre, short)


def play(timing: Timing, settings: ExtractionSettings, view: Extraction, rng: Random) -> Move:
    if view.phase == "roles":
        return Move(set_up.choose_attacker)
    if view.phase == "pick":
        candidates = ships.candidates(settings, view)
        least = min(ship.anti_boarding for ship in candidates)
        return Move(set_up.pick, ship=rng.choice([s.name for s in candidates if s.anti_boarding == least]))
    if view.phase == "carrier":
        return Move(agent.carry, ship=max(agent.may_carry(view), key=lambda ship: ship.crew).name)
    target = view.unit(view.agent)
    if view.phase == "deploy":
        squadrons = sorted(ships.squadrons(ships.fleet(view, ATTACKER)).values(), key=boarding.pool)
        return movement.deploy(settings, view, chain(*reversed(squadrons)), target.centre)  # strongest first
    if view.phase == "assault":
        party = boarders(settings, view) if timing is not never or view.mission.tried else ()
        return Move(agent.extract, ships=party) if party else Move(agent.call_off)
    if agent.no_extraction(settings, view) or (timing is never and not view.mission.tried):
        return Move(stand_in.end_go)
    return _go(timing, settings, view, target)


def _go(timing: Timing, settings: ExtractionSettings, view: Extraction, target: Ship) -> Move:
    """The next step of a go. Its best squadron goes last until it strikes, and a second attempt costs nothing."""

    def striking() -> Parties:
        parties = _parties(settings, view, target)
        return parties if parties and (view.mission.tried or timing(settings, view, parties)) else {}

    squadrons = list(ships.squadrons(stand_in.may_go(view, ATTACKER)).items())
    name, squadron = squadrons[0]
    if len(squadrons) > 1:
        parties = striking()
        name, squadron = max(
            squadrons, key=lambda each: (boarding.pool(parties.get(each[0], ())), -boarding.pool(each[1]))
        )
    for ship in squadron:
        if to := chase(settings, view, ship):
            return Move(fleets.move, unit=ship.name, to=to)
    if name in striking() and set(boarders(settings, view)) & {ship.name for ship in squadron}:
        return Move(agent.declare)
    return Move(stand_in.end_go, squadron=name)
