"""Agent Extraction's computer players: whose decision it is, random play, and the styles by name."""

from functools import partial
from random import Random

from kit.bots.players import RANDOM, Due, Style
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.agent_extraction.bots import attacker, defender, movement, stand_in
from kit.rulesets.agent_extraction.bots.book import with_book
from kit.rulesets.agent_extraction.rules import agent, fleets, set_up, ships, turns
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction


def due(settings: ExtractionSettings, view: Extraction) -> Due:
    if view.phase == "initiative":
        return Move(set_up.choose_attacker)
    if view.phase == "roles":
        return (str(view.initiative),)
    if view.phase == "pick" and not ships.candidates(settings, view):
        return Move(set_up.pick, ship=())  # which says what the fleet lacks
    if view.phase in ("pick", "assault", "carrier"):
        return (ATTACKER,)
    if view.phase == "deploy" and not view.force(ATTACKER):
        return Move(set_up.start_battle)  # and so does this
    if side := stand_in.awaited(settings, view):
        return (side,)
    return Move(turns.end_turn if view.going else stand_in.roll_to_go_first)


def _random(side: str, settings: ExtractionSettings, view: Extraction, rng: Random) -> Move:
    if view.phase == "roles":
        return Move(set_up.choose_attacker)
    if view.phase == "pick":
        return Move(set_up.pick, ship=rng.choice(ships.candidates(settings, view)).name)
    if view.phase == "carrier":
        return Move(agent.carry, ship=rng.choice(agent.may_carry(view)).name)
    if view.phase == "assault":
        party = attacker.boarders(settings, view)
        some = tuple(rng.sample(party, rng.randint(1, len(party)))) if party else ()
        return Move(agent.extract, ships=some) if some else Move(agent.call_off)

    def anywhere() -> Point:
        return rng.random() * settings.width, rng.random() * settings.depth

    if view.phase == "deploy":
        goals = [(ship, anywhere()) for ship in ships.fleet(view, side) if not ship.go]
        return movement.deploy(settings, view, goals) if goals else movement.deployed(view)
    may_try = side == ATTACKER and not agent.no_extraction(settings, view)
    if may_try and attacker.boarders(settings, view) and rng.random() < 1 / 2:
        return Move(agent.declare)
    free = stand_in.may_go(view, side)
    ship = rng.choice([ship for ship in free if not ship.go] or free)
    taken = movement.obstacles(view, (ship.name,))
    if not ship.go and (to := movement.towards(settings, view, ship, anywhere(), taken)):
        return Move(fleets.move, unit=ship.name, to=to)
    return Move(stand_in.end_go, squadron=ship.squadron)


def candidates(settings: ExtractionSettings, view: Extraction, side: str) -> list[Move]:
    """Which kind of ship has the agent, and whether to board now. The defender's styles cover its choices."""
    if view.phase == "pick":
        kinds = {(s.squadron, s.anti_boarding): s for s in ships.candidates(settings, view)}
        return [Move(set_up.pick, ship=ship.name) for ship in kinds.values()] if len(kinds) > 1 else []
    may_try = side == ATTACKER and view.phase == "battle" and not agent.no_extraction(settings, view)
    return [Move(agent.declare)] if may_try and attacker.boarders(settings, view) else []


def passes(settings: ExtractionSettings, view: Extraction, side: str) -> Move | None:
    return Move(stand_in.end_go) if view.turn and view.phase not in ("assault", "carrier") else None


def sample_hidden(settings: ExtractionSettings, view: Extraction, rng: Random) -> Extraction:
    """The view, with a guess at the agent's ship. That is safe from attack (A5), so seldom a destroyed one."""
    if view.agent or view.phase in ("initiative", "roles", "pick"):
        return view
    fleet = view.force(DEFENDER)
    of_the_tier = [ship for ship in fleet if ship.tier == settings.agent_tier and not ship.captured]
    likely = [ship for ship in of_the_tier if ship.fate != "destroyed"]
    return view.but(agent=rng.choice(likely or of_the_tier or fleet).name)


STYLES: dict[str, dict[str, Style[ExtractionSettings, Extraction]]] = {
    DEFENDER: {
        "tempt": Style(
            "Takes a tight knot to the boarders, since it scores only if they try and fail. Then it runs.",
            with_book(partial(defender.play, defender.tempt)),
        ),
        "close up": Style(
            "Stands in a tight knot, so that its ships help whichever one is boarded.",
            with_book(partial(defender.play, defender.close_up)),
        ),
        "keep away": Style(
            "Runs for a far corner in a tight knot, and stands when running would open it to boarders.",
            with_book(partial(defender.play, defender.keep_away)),
        ),
        RANDOM: Style("Deploys and moves at random.", partial(_random, DEFENDER)),
    },
    ATTACKER: {
        "play the odds": Style(
            "Gathers its boarders, or pounces on a lone ship, but only if the exact odds beat sitting still.",
            with_book(partial(attacker.play, attacker.if_it_pays)),
        ),
        "try early": Style(
            "Boards as soon as most of its strongest squadron can, whatever the odds.",
            with_book(partial(attacker.play, attacker.early)),
        ),
        "wait": Style(
            "Waits until every squadron can board in one turn, or the game may end. Then it tries, whatever the odds.",
            with_book(partial(attacker.play, attacker.together)),
        ),
        "sit still": Style(
            "Never makes the first attempt, and takes what A10 gives.",
            with_book(partial(attacker.play, attacker.never)),
        ),
        RANDOM: Style("Picks, moves and boards at random.", partial(_random, ATTACKER)),
    },
}
