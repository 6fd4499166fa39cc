"""The coach of a first game of Agent Extraction, which is learnt as the attacker."""

from collections.abc import Iterator

from kit.core import words
from kit.core.errors import Refusal
from kit.display import drawing
from kit.display.prompts import Preview
from kit.display.scene import Area, Disc, Path, Shape
from kit.lessons.coaching import Coach
from kit.rules import crowding, geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point, within
from kit.rulesets.agent_extraction.bots import attacker, stand_in
from kit.rulesets.agent_extraction.bots.stand_in import STAND_IN
from kit.rulesets.agent_extraction.lessons.positions import tag
from kit.rulesets.agent_extraction.odds import plans
from kit.rulesets.agent_extraction.rules import agent, boarding, fleets, set_up, ships
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.screen.scene import HALO, boarding_lines
from kit.rulesets.agent_extraction.screen.wording import party_odds
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction


def explains(settings: ExtractionSettings, view: Extraction, side: str) -> str:
    if view.phase in ("initiative", "roles"):
        return ""
    if view.phase == "battle" and not stand_in.awaited(settings, view):
        return _end_phase(settings, view)
    if side == DEFENDER:
        near = words.inches(settings.help_range)
        return (
            f"Keep together: each ship within {near} of a boarded one adds {words.dice(settings.help_dice)}."
        )
    if view.phase == "pick":
        return "You are orange. A spy hides on a blue ship, and you score by boarding it. You choose which, in secret."
    if view.phase == "carrier":
        return "Any will do here, where nobody shoots. In a full game, choose one that can shunt out safely."
    if view.phase == "deploy":
        reach = words.inches(settings.boarding_range)
        return f"Your boarders must get within {reach} of {view.agent} together, so start side by side."
    if view.phase == "assault":
        once = " Each ship boards only once a game." if settings.boards_once else ""
        return f"Its successes cancel yours. With even one left, the agent is out.{once}"
    return _go(settings, view)


def _party(settings: ExtractionSettings, view: Extraction) -> list[Ship]:
    return boarding.best_party(settings, STAND_IN.free_to_board(settings, view), view.unit(view.agent))


def _go(settings: ExtractionSettings, view: Extraction) -> str:
    if why := agent.no_extraction(settings, view):
        return why[0]
    if view.mission.tried and not view.mission.first_paid:
        return f"Trying again costs nothing, and a success in this turn still earns the extra {settings.first_success}."
    if view.mission.tried:
        return f"Keep trying: a success earns you {settings.success}, and denies the defender {settings.failure}."
    if _party(settings, view):
        return _stakes(settings)
    best, target = boarding.strongest(settings, view), view.unit(view.agent)
    if all(ship.go == "over" for ship in best):
        return "Bring the rest up too: every squadron in range can make an attempt of its own."
    away, reach = min(ship.range_to(target) for ship in best), words.inches(settings.boarding_range)
    return (
        f"Your best boarders are {best[0].squadron}, with {words.dice(boarding.pool(best))}. They are "
        f"{words.inches(away)} from {target.name}, and must get within {reach}."
    )


def _stakes(settings: ExtractionSettings) -> str:
    stakes = plans.stakes(settings)
    told = f"Success puts your lead at {stakes.won:+d}, failure at {stakes.lost:+d}, never trying at {stakes.still:+d}."
    if stakes.break_even is None:
        return told
    return f"{told} So gather boarders until your chance beats {words.percent(stakes.break_even)}."


def _end_phase(settings: ExtractionSettings, view: Extraction) -> str:
    mission = view.mission
    if mission.tried and not mission.first_paid:
        paid = settings.first_success if mission.success else -settings.first_failure
        return f"The End Phase pays for the first turn of trying: {paid:+d} to the attacker’s Battle Log."
    if mission.success:
        return (
            f"The agent is worth {settings.success} more when the game ends. Nothing here can take that away."
        )
    if stand_in.mission_is_decided(settings, view):
        return "Only the end of the game is left."
    if view.turn < settings.turns:
        return f"Nothing is scored in this turn. There is time: the game cannot end before turn {settings.turns}."
    if mission.tried:
        return f"If the game ends with the agent still aboard, the defender gains {settings.failure}."
    return "Time is short: an attempt that is put off may never be made."


def advises(settings: ExtractionSettings, view: Extraction, move: Move) -> Preview:
    action, args = move.action, move.args
    if action is stand_in.move_ships:
        return _moving(settings, view, args["places"])
    if action is set_up.pick:
        ship = set_up.tapped(view, args["ship"])
        text = f"Pick {ship.name}. It has {words.dice(ship.anti_boarding)} against boarders. None has fewer."
        return Preview(text, (_ring(ship),))
    if action in (agent.declare, agent.extract):
        party = [view.unit(name) for name in args.get("ships", ())] or _party(settings, view)
        what = "Declare the extraction with" if action is agent.declare else "Send in"
        text = f"{what} {party[0].squadron}: {party_odds(settings, view, STAND_IN, party)}."
        return Preview(text, tuple(boarding_lines(settings, party, view.unit(view.agent))))
    if action is agent.carry:
        ship = view.unit(args["ship"])
        return Preview(f"Put the agent on {ship.name}. None of its squadron has more crew.", (_ring(ship),))
    if action is agent.call_off:
        return Preview("Call it off: no boarder is in range. It does not count as an attempt.")
    if action is set_up.choose_attacker:
        return Preview("Keep the roles as they are: orange attacks.")
    if not view.turn:
        return Preview("Your fleet is in place. Finish deploying.")
    return _staying(settings, view, args.get("squadron", ""))


def _ring(ship: Ship) -> Disc:
    return Disc(ship.centre, ship.radius + HALO, "gain")


def _moving(settings: ExtractionSettings, view: Extraction, places: dict[str, Point]) -> Preview:
    moved = [view.unit(name).moved(to) for name, to in places.items()]
    first, shapes = moved[0], tuple(Disc(ship.centre, ship.radius, "ghost", ship.side) for ship in moved)
    if not view.turn:
        return Preview("Deploy your fleet here, close together.", shapes)
    arrows = (Path((view.unit(name).centre, to), "ghost", first.side, True) for name, to in places.items())
    if first.side == DEFENDER:
        return Preview(f"Move {first.squadron} here, and keep the fleet together.", (*arrows, *shapes))
    target = view.unit(view.agent)
    if near := [ship for ship in moved if boarding.in_range(settings, ship, target)]:
        text = f"into boarding range of {target.name}. It brings {words.dice(boarding.pool(near))}."
    elif attacker.apparent_goal(settings, view, target) == target.centre:
        text = f"towards {target.name}. That leaves it {words.inches(first.range_to(target))} away."
    else:
        text = f"towards the middle of the blue ships, so that your course does not give {target.name} away."
    return Preview(f"Move {first.squadron} {text}", (*arrows, *shapes))


def _staying(settings: ExtractionSettings, view: Extraction, squadron: str) -> Preview:
    side = str(stand_in.whose(view))
    resting = [ship for ship in stand_in.may_go(view, side) if squadron in ("", ship.squadron)]
    text = f"End the go of {squadron}." if squadron else "Leave every ship where it is."
    if side == ATTACKER:
        party = boarding.best_party(settings, view.but(units=tuple(resting)), view.unit(view.agent))
        odds = party_odds(settings, view, STAND_IN, party)
        text += f" Boarding now would be only {odds}." if party else " It cannot board in this turn."
    return Preview(text, tuple(map(_ring, resting)))


def shows(settings: ExtractionSettings, view: Extraction, move: Move, refusal: Refusal) -> Iterator[Shape]:
    if move.action is fleets.move:
        yield from _bad_move(settings, view, view.unit(move.args["unit"]), move.args["to"])
    elif move.action is set_up.pick:
        yield from map(_ring, ships.candidates(settings, view))
    elif move.action is agent.extract and view.agent:
        party = [ship for ship in map(view.unit, move.args["ships"]) if ship.models]
        yield from boarding_lines(settings, party, view.unit(view.agent))


def _bad_move(settings: ExtractionSettings, view: Extraction, ship: Ship, to: Point) -> Iterator[Shape]:
    moved, zone = ship.moved(to), settings.zone(ship.side)
    free, speed = stand_in.may_go(view, ship.side), stand_in.speed_of(settings, ship)
    if not view.turn and not geometry.bases_inside(moved.models, 0, *zone):
        _, bottom, width, top = zone
        x = min(max(to[0], 1), width - 1)
        yield Area(geometry.rectangle(*zone), "gain")
        yield from drawing.measure((x, bottom), (x, top))
    elif other := crowding.stood_on(view, moved):
        yield Disc(other.centre, other.radius + ship.radius, "blocked")
    elif view.turn and view.modelled and (ship.go or ship not in free):
        yield tag(ship, "has moved" if ship.go else "must wait")
        yield from (_ring(each) for each in free if not each.go)
    elif view.turn and view.modelled and not within(stand_in.move_taken(settings, view, ship, to), speed):
        yield Disc(ship.centre, speed, "range")
        yield from drawing.measure(ship.centre, to, "blocked")


COACH = Coach(ATTACKER, explains, advises, shows)
