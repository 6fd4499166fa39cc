"""The computer's attackers. They chase alike, and differ in when they make the first attempt.

Until they strike, they steer for the middle of the ships that might have the agent, so that their course is no clue.
"""

import math
from collections.abc import Callable
from random import Random

from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.agent_extraction.bots import movement, stand_in
from kit.rulesets.agent_extraction.bots.movement import Disc, Places
from kit.rulesets.agent_extraction.bots.stand_in import STAND_IN
from kit.rulesets.agent_extraction.odds import plans, pools
from kit.rulesets.agent_extraction.rules import agent, boarding, set_up, ships
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, MOST_DICE, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

Parties = dict[str, list[Ship]]  # by squadron, the ships that can still board the agent's ship in this turn
Timing = Callable[[ExtractionSettings, Extraction, Parties], bool]  # whether to make the first attempt now

SQUADRONS_APART = 6  # inches, as they deploy, so that none is in another's way


def early(settings: ExtractionSettings, view: Extraction, parties: Parties) -> bool:
    """Whether most of the strongest squadron can board, or the turn may be the last."""
    best = boarding.strongest(settings, view)
    return view.turn >= settings.turns or len(parties.get(best[0].squadron, ())) > len(best) / 2


def together(settings: ExtractionSettings, view: Extraction, parties: Parties) -> bool:
    """Whether every ship can board, or time is short. A7 pays for any success in the first turn of trying."""
    everybody = sum(map(len, parties.values())) == len(boarding.ready(settings, view))
    return everybody or view.turn >= settings.turns


def if_it_pays(settings: ExtractionSettings, view: Extraction, parties: Parties) -> bool:
    """Whether this turn's attempts alone beat sitting still, and waiting for the rest would not better them."""
    target = view.unit(view.agent)
    now = chance(settings, parties, STAND_IN.defence(settings, view, target))
    if not plans.stakes(settings).pays(now):
        return False
    if together(settings, view, parties):
        return True
    helpers = sum(
        ship.range_to(target) <= settings.help_range + stand_in.speed_of(settings, ship)
        for ship in ships.fleet(view, DEFENDER)
        if ship.name != target.name
    )
    closed_up = stand_in.with_help(settings, target, helpers)
    return now >= chance(settings, ships.squadrons(boarding.ready(settings, view)), closed_up)


def never(settings: ExtractionSettings, view: Extraction, parties: Parties) -> bool:
    return False


def chance(settings: ExtractionSettings, parties: Parties, defence: int) -> float:
    """The exact chance that any of these parties succeeds."""
    fails = [1 - pools.success(settings, boarding.dice_of(party), defence) for party in parties.values()]
    return 1 - math.prod(fails)


def parties_for(settings: ExtractionSettings, view: Extraction, target: Ship) -> Parties:
    """The ships that can still board a target in this turn."""
    goal, near, able = target.centre, settings.boarding_range - movement.WORTH_MOVING, []
    for ship in stand_in.still_to_go(view, ATTACKER):
        gap = math.dist(ship.centre, goal) - near
        if gap > stand_in.speed_of(settings, ship) + movement.WORTH_MOVING:
            continue
        if boarding.has_marines(settings, ship) and (
            _can_board(settings, view, ship, target)
            or (not ship.go and gap <= movement.reach(settings, view, ship, goal))
        ):
            able.append(ship)
    return ships.squadrons(able)


def _can_board(settings: ExtractionSettings, view: Extraction, ship: Ship, target: Ship) -> bool:
    in_range = boarding.in_range(settings, ship, target)
    return in_range and not stand_in.in_the_way(settings, view, ship.centre, target.centre)


def boarders(settings: ExtractionSettings, view: Extraction) -> tuple[str, ...]:
    """The best party that may board now, with no more dice than the kit can roll."""
    party = boarding.best_party(settings, STAND_IN.free_to_board(settings, view), view.unit(view.agent))
    while boarding.pool(party) > MOST_DICE:
        party = party[:-1]
    return tuple(ship.name for ship in party)


def apparent_goal(settings: ExtractionSettings, view: Extraction, target: Ship) -> Point:
    """The middle of all the suspects, or of the target's squadron, if the target is within a move of it."""
    suspects = stand_in.suspects(settings, view)
    for group in (suspects, [ship for ship in suspects if ship.squadron == target.squadron]):
        if places := [ship.centre for ship in group]:
            middle = geometry.centre(places)
            if max([math.dist(middle, place) for place in places]) <= settings.speed:
                return middle
    return target.centre


def _closing_in(
    settings: ExtractionSettings, view: Extraction, squadron: list[Ship], goal: Point, reach: float
) -> Places:
    """Where a squadron's ships move, to have a goal within `reach` and in sight. From afar, they keep station."""
    free = [
        ship
        for ship in squadron
        if not ship.go
        and boarding.has_marines(settings, ship)
        and (math.dist(ship.centre, goal) > reach or stand_in.in_the_way(settings, view, ship.centre, goal))
    ]
    if not free:
        return {}
    speed, *others = {stand_in.speed_of(settings, ship) for ship in free}
    x, y = middle = geometry.centre([ship.centre for ship in free])
    if not others and all(
        math.dist(ship.centre, middle) < reach < math.dist(ship.centre, goal) - speed for ship in free
    ):
        share = (speed - movement.IN_HAND) / math.dist(middle, goal)
        step, taken = (
            ((goal[0] - x) * share, (goal[1] - y) * share),
            movement.obstacles(view, [s.name for s in free]),
        )
        if places := movement.abreast(settings, view, free, step, taken):
            return places
    places = {}
    for ship in sorted(free, key=lambda ship: -math.dist(ship.centre, goal)):  # the furthest has least choice
        if to := _approach(settings, view, ship, goal, reach, movement.obstacles(view, (ship.name,), places)):
            places[ship.name] = to
    return places


def _approach(
    settings: ExtractionSettings, view: Extraction, ship: Ship, goal: Point, reach: float, taken: list[Disc]
) -> Point | None:
    """A place with the goal in reach and in sight, or else a move towards the nearest one."""
    nearest = None
    for ring in (0.99 * reach, 0.6 * reach):
        for place in movement.round_about(settings, ship, goal, ring, taken):
            if stand_in.in_the_way(settings, view, place, goal):
                continue
            if movement.can_go(settings, view, ship, place, []):
                return place
            nearest = nearest or place
            if math.dist(ship.centre, place) > stand_in.speed_of(settings, ship):
                break
    return movement.towards(settings, view, ship, nearest or goal, taken)


def play(timing: Timing, settings: ExtractionSettings, view: Extraction, rng: Random) -> Move:
    if view.phase == "roles":
        return Move(set_up.choose_attacker)
    if view.phase == "pick":
        candidates = ships.candidates(settings, view)
        least = min(ship.anti_boarding for ship in candidates)
        return Move(set_up.pick, ship=rng.choice([s.name for s in candidates if s.anti_boarding == least]))
    if view.phase == "carrier":
        return Move(agent.carry, ship=max(agent.may_carry(view), key=lambda ship: ship.crew).name)
    if view.phase == "deploy":
        return _deploy(settings, view)
    if view.phase == "assault":
        party = boarders(settings, view) if timing is not never or view.mission.tried else ()
        return Move(agent.extract, ships=party) if party else Move(agent.call_off)
    if (timing is never and not view.mission.tried) or agent.no_extraction(settings, view):
        return Move(stand_in.end_go)
    return _go(timing, settings, view, view.unit(view.agent))


def _deploy(settings: ExtractionSettings, view: Extraction) -> Move:
    """Abreast, round the strongest squadron. That is half way from the suspects to the middle, to cut off a run."""
    squadrons = ships.squadrons([ship for ship in ships.fleet(view, ATTACKER) if not ship.go])
    if not squadrons:
        return movement.deployed(view)
    x, y = geometry.centre([ship.centre for ship in ships.candidates(settings, view)] or [(0, 0)])
    middle, goals = round((x + settings.width / 2) / 2), []
    for number, squadron in enumerate(sorted(squadrons.values(), key=boarding.pool, reverse=True)):
        aside = (number + 1) // 2 * SQUADRONS_APART * (-1) ** number
        goals += [(ship, (middle + aside, float(round(y)))) for ship in squadron]
    return movement.deploy(settings, view, goals)


def _go(timing: Timing, settings: ExtractionSettings, view: Extraction, target: Ship) -> Move:
    """The next step of a go. Its best squadron goes last until it strikes, and a second attempt costs nothing."""
    parties = parties_for(settings, view, target)
    if parties and not (view.mission.tried or timing(settings, view, parties)):
        parties = {}
    name, squadron = max(
        ships.squadrons(stand_in.may_go(view, ATTACKER)).items(),
        key=lambda each: (boarding.pool(parties.get(each[0], ())), -boarding.pool(each[1])),
    )
    goal = target.centre if parties else apparent_goal(settings, view, target)
    reach = settings.boarding_range
    if not parties and name != boarding.strongest(settings, view)[0].squadron:
        reach += stand_in.speed_of(settings, squadron[0]) / 3  # to leave the nearest places to the strongest
    if places := _closing_in(settings, view, squadron, goal, reach):
        return Move(stand_in.move_ships, places=places)
    if any(_can_board(settings, view, ship, target) for ship in parties.get(name, ())):
        return Move(agent.declare)
    return Move(stand_in.end_go, squadron=name)
