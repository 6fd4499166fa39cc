"""Spy Shuttle's what-if questions."""

from typing import Literal

from pydantic import Field

from kit.core import words
from kit.core.frozen import Frozen
from kit.display import drawing
from kit.display.charts import Bar, Bars, Curves
from kit.display.prompts import Ask, Number, Pick, Switch
from kit.display.scene import Area, Handle, Label, Scene
from kit.display.what_if import Answer, WhatIf
from kit.rules import bounds
from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle import state
from kit.rulesets.spy_shuttle.odds import routes
from kit.rulesets.spy_shuttle.odds.questions import CONDITIONS, ShuttleOdds, Tokens, under_fire
from kit.rulesets.spy_shuttle.odds.routes import Route
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.damage import Harm, top_speed
from kit.rulesets.spy_shuttle.rules.ships import craft
from kit.rulesets.spy_shuttle.screen import scene
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Example, Ship

_FLOWN = "Flown by the rules, with no other ship in the way."
_SEARCH = f"{_FLOWN} It is the best route that a search found, not a proven best."


class WhatIfState(Frozen):
    shuttle: Ship
    field: tuple[Asteroid, ...]
    marks: tuple[Point, ...]
    route: Literal["marks", "quietest"] = "marks"
    attack: int = 3
    agility: int = 1
    shots: int = 6
    taken: int = Field(default=0, ge=0)
    focus: bool = True
    lock: bool = False
    defender_focus: bool = False
    evade: bool = False
    direct_hits: bool = True
    rounds_done: int = 0
    gone: str = ""  # what became of the game's shuttle, if it has left the table


def start(settings: ShuttleSettings, example: Example) -> WhatIfState:
    table = state.start(settings, example)
    marks = tuple((settings.width * x, settings.depth * y) for x, y in ((0.33, 0.5), (0.7, 0.37)))
    return WhatIfState(shuttle=table.shuttle, field=table.asteroids, marks=marks)


def from_game(situation: WhatIfState, view: Ambush) -> WhatIfState:
    """The situation with a game's asteroids, and its shuttle unless that has left the table."""
    shuttle, situation = view.shuttle, situation if view.off_screen else situation.but(field=view.asteroids)
    if not shuttle.on_table:
        return situation.but(gone="escaped" if shuttle.escaped else "been destroyed")
    if view.off_screen:  # only its damage is known
        return situation.but(
            shuttle=situation.shuttle.but(harm=shuttle.harm), gone="", taken=shuttle.harm.damage
        )
    return situation.but(
        shuttle=shuttle,
        gone="",
        taken=shuttle.harm.damage,
        rounds_done=max(0, view.turn - 1) + (shuttle.has_moved and bool(view.turn)),
        defender_focus=bool(shuttle.focus),
        evade=bool(shuttle.evade),
    )


def _leaves_out(situation: WhatIfState, usually: str = "every ship but the shuttle") -> str:
    return f"the shuttle, which has {situation.gone}, and all other ships" if situation.gone else usually


def drag(
    settings: ShuttleSettings, situation: WhatIfState, handle: Handle, to: Point, model: int | None
) -> WhatIfState:
    at = bounds.nearest_on_table(settings, to)
    return situation.but(
        marks=tuple(at if n == handle.args["mark"] else mark for n, mark in enumerate(situation.marks))
    )


def _attacker(situation: WhatIfState) -> tuple[Ask, ...]:
    return (
        Number("attack", "Attack dice", situation.attack, 1, 6, slider=True),
        Switch("focus", "Attacker's focus", situation.focus),
        Switch("lock", "Target lock", situation.lock),
    )


def _taken(settings: ShuttleSettings, situation: WhatIfState) -> Number:
    most = settings.shuttle_shields + settings.shuttle_hull - 1
    return Number("taken", "Damage so far", min(situation.taken, most), 0, most, slider=True)


def _harm(settings: ShuttleSettings, situation: WhatIfState) -> Harm:
    """The shuttle's damage. An ion hit that crippled it in the game counts until the slider is set lower."""
    taken, real = int(_taken(settings, situation).value), situation.shuttle.harm
    return Harm(taken, real.ion_crippled and taken >= real.damage)


def damage(settings: ShuttleSettings, situation: WhatIfState) -> Answer:
    tokens = situation.focus, situation.lock, situation.defender_focus, situation.evade
    odds = ShuttleOdds(settings).damage(situation.attack, situation.agility, *tokens)
    sentences = (
        f"{words.count(situation.attack, 'attack die', 'attack dice')} against {situation.agility}: "
        f"{odds.mean:.2f} damage on average, and a miss {words.percent(odds[0])} of the time.",
        "A primary weapon gets one more attack die at range 1. The target gets one more defence die "
        "at range 3, and one more if an asteroid is in the way.",
    )
    asks = (
        *_attacker(situation),
        Number("agility", "Defence dice", situation.agility, 0, 6, slider=True),
        Switch("defender_focus", "Defender's focus", situation.defender_focus),
        Switch("evade", "Evade token", situation.evade),
    )
    basis = "Exact. A lock rerolls every die that would not end as a hit. Criticals count as 1."
    chart = odds.named("Chance of each amount of damage").bars()
    unused = _leaves_out(situation, "everything but the shuttle's tokens, so set the dice yourself")
    return Answer(None, sentences, chart, basis, asks, leaves_out=unused)


def cripple(settings: ShuttleSettings, situation: WhatIfState) -> Answer:
    taken, most, now = _taken(settings, situation), 12, _harm(settings, situation)
    tokens = Tokens(situation.focus, situation.lock)
    after = {
        shots: under_fire(settings, now, shots, situation.attack, tokens, situation.direct_hits)
        for shots in range(most + 1)
    }
    odds = after[situation.shots]
    sentences = (
        "The shuttle is crippled already, so the rebels hold their fire."
        if not _top_speed(settings, situation) and odds["crippled"]
        else f"After {words.count(situation.shots, 'attack')} the shuttle is crippled "
        f"{words.percent(odds['crippled'])} of the time, and destroyed by accident {words.percent(odds['destroyed'])}.",
        f"A capture is worth {words.count(settings.capture_points, 'point')} "
        f"and a kill {settings.kill_points} (S12). "
        "Small attacks are the safer way to finish it, and an ion hit at the lowest speed is certain (S10).",
    )
    lines = {condition: {shots: each[condition] for shots, each in after.items()} for condition in CONDITIONS}
    asks = (
        Number("shots", "Attacks", situation.shots, 1, most, slider=True),
        taken,
        *_attacker(situation),
        Switch("direct_hits", "Count Direct Hits", situation.direct_hits),
    )
    counted = (
        "Direct Hits count double, as in the game and the lessons."
        if situation.direct_hits
        else "Direct Hits are left out, so a kill is less likely than in the game and the lessons."
    )
    basis = f"Exact, for a shuttle with no tokens, and rebels who hold fire once it is crippled. {counted}"
    chart = Curves("The shuttle, attack by attack", "Attacks", lines, True)
    unused = _leaves_out(situation, "everything but the shuttle's damage, so set the attacks yourself")
    return Answer(None, sentences, chart, basis, asks, leaves_out=unused)


def _top_speed(settings: ShuttleSettings, situation: WhatIfState) -> int:
    return top_speed(craft(settings, "shuttle"), _harm(settings, situation))


def _planner(settings: ShuttleSettings, situation: WhatIfState) -> routes.Planner:
    start = Route(situation.shuttle.base, situation.shuttle.stress, ionised=situation.shuttle.ionised)
    return routes.Planner(settings, situation.field, start, _top_speed(settings, situation))


def _draw(settings: ShuttleSettings, situation: WhatIfState, route: Route | None) -> Scene:
    shuttle = situation.shuttle
    shapes = [*scene.draw_asteroids(situation.field), *scene.draw_base(shuttle, shuttle.base)]
    for number, flight in enumerate(route.flights if route else (), situation.rounds_done + 1):
        shapes += scene.draw_flight(settings, shuttle, flight)
        shapes.append(Label(flight.end.at, f"round {number}", "name", shuttle.side, "below", (45, 45)))
    return scene.empty_table(settings).plus(*shapes)


def _crashes(route: Route) -> str:
    return f" It hits {words.count(route.crashes, 'asteroid')} on the way." if route.crashes else ""


def _triggered(settings: ShuttleSettings, situation: WhatIfState, route: Route) -> tuple[str, ...]:
    if not _top_speed(settings, situation):
        return "The shuttle is crippled, and cannot move (S9).", "It triggers no more asteroids."
    safe = [rock.number for rock in situation.field if rock.number not in route.triggered]
    near = f": {words.listed(sorted(route.triggered))}" if route.triggered else ""
    last = situation.rounds_done + len(route.flights)
    ending = f"It escapes in round {last}.{_crashes(route)}" if route.escaped else "It does not get out."
    hidden = f"Ships behind {words.listed(safe)} stay hidden. " if safe else ""
    return (
        f"This route triggers {len(route.triggered)} of the {words.count(len(situation.field), 'asteroid')}{near}.",
        f"{ending} It ends a move within range {settings.ambush_range} of the red ones (S7). "
        f"{hidden}The escorts can spring an ambush too.",
    )


def ambushes(settings: ShuttleSettings, situation: WhatIfState) -> Answer:
    planner, by_marks = _planner(settings, situation), situation.route == "marks"
    route = (
        routes.steered(planner, situation.marks) if by_marks else routes.quietest(planner) or planner.start
    )
    table = _draw(settings, situation, route)
    table = table.plus(
        *(Area(rock.outline, "struck") for rock in situation.field if rock.number in route.triggered)
    )
    for number, mark in enumerate(situation.marks if by_marks else ()):
        handle = drawing.drag_ring(f"mark:{number}", mark, "mark", 20, mark=number)
        table = table.plus(*handle, Label(mark, "Drag me", "aim", None, "above", (45, 45)))
    options = {"marks": "Steer by the two marks", "quietest": "Find the quietest"}
    asks = (Pick("route", "Route", situation.route, options), _taken(settings, situation))
    sentences, basis = _triggered(settings, situation, route), _FLOWN if by_marks else _SEARCH
    return Answer(table, sentences, None, basis, asks, leaves_out=_leaves_out(situation))


def escape(settings: ShuttleSettings, situation: WhatIfState) -> Answer:
    planner = _planner(settings, situation)
    route, speed = routes.fastest(planner), planner.top_speed
    clear = {
        top: len(found.flights)
        for top in range(craft(settings, "shuttle").top_speed, 0, -1)
        if (found := routes.fastest(planner._replace(field=(), top_speed=top)))
    }
    if route and speed in clear:
        rounds = words.count(len(route.flights), "more round" if situation.rounds_done else "round")
        moves = ", ".join(flight.manoeuvre.name for flight in route.flights)
        more = f"It flies: {moves}.{_crashes(route)} With no asteroids it would take {clear[speed]}."
        sentences = f"The shuttle can be out in {rounds}.", more
    elif speed:
        sentences = "The shuttle cannot get out.", "No route was found."
    else:
        sentences = "The shuttle is crippled, and cannot get out.", "It has no speed left on its dial (S9)."
    bars = tuple(Bar(f"speed {top}", taken, str(taken)) for top, taken in clear.items())
    chart = Bars("Rounds to escape with no asteroids", bars, f"speed {speed}")
    table, asks = _draw(settings, situation, route), (_taken(settings, situation),)
    return Answer(table, sentences, chart, _SEARCH, asks, leaves_out=_leaves_out(situation))


WHAT_IF = WhatIf(
    start,
    from_game,
    drag,
    {
        "Which asteroids would a route trigger?": ambushes,
        "How soon can it escape?": escape,
        "How much damage?": damage,
        "Cripple or destroy?": cripple,
    },
)
