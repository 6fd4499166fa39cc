"""Spy Shuttle's what-if questions."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from kit.rules import bounds, drawing, words
from kit.rules.frozen import Frozen
from kit.rules.geometry import Point
from kit.rules.prompts import Ask, Number, Pick, Switch
from kit.rules.scene import Area, Grip, Label, Scene, Shape
from kit.rules.what_if import Answer, Bar, Bars, Curves, WhatIf
from kit.rulesets.spy_shuttle import harm, routes, scene, state
from kit.rulesets.spy_shuttle.asteroids import Asteroid
from kit.rulesets.spy_shuttle.questions import CONDITIONS, ShuttleOdds
from kit.rulesets.spy_shuttle.routes import Route
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.ships import craft
from kit.rulesets.spy_shuttle.state import Ambush, Example, Ship

_FLOWN = "Flown by the rules, with no other ship in the way."
_SEARCH = f"{_FLOWN} It is the best route that a search found, not a proven best."


class Trial(Frozen):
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
    direct_hits: bool = False


def start(settings: ShuttleSettings, example: Example) -> Trial:
    table = state.start(settings, example)
    marks = tuple((settings.width * x, settings.depth * y) for x, y in ((0.33, 0.5), (0.7, 0.37)))
    return Trial(shuttle=table.shuttle, field=table.asteroids, marks=marks)


def from_game(trial: Trial, view: Ambush) -> Trial:
    shuttle = view.shuttle if view.shuttle.on_table else trial.shuttle
    return trial.but(shuttle=shuttle, field=view.asteroids, taken=shuttle.harm.damage)


def drag(settings: ShuttleSettings, trial: Trial, grip: Grip, to: Point, model: int | None) -> Trial:
    at = bounds.nearest_on_table(settings, to)
    return trial.but(
        marks=tuple(at if n == grip.args["mark"] else mark for n, mark in enumerate(trial.marks))
    )


def _attacker(trial: Trial) -> tuple[Ask, ...]:
    return (
        Number("attack", "Attack dice", trial.attack, 1, 6, slider=True),
        Switch("focus", "Attacker's focus", trial.focus),
        Switch("lock", "Target lock", trial.lock),
    )


def _taken(settings: ShuttleSettings, trial: Trial) -> Number:
    most = settings.shuttle_shields + settings.shuttle_hull - 1
    return Number("taken", "Damage so far", min(trial.taken, most), 0, most, slider=True)


def damage(settings: ShuttleSettings, trial: Trial) -> Answer:
    tokens = trial.focus, trial.lock, trial.defender_focus, trial.evade
    odds = ShuttleOdds(settings).damage(trial.attack, trial.agility, *tokens)
    sentences = (
        f"{words.count(trial.attack, 'attack die', 'attack dice')} against {trial.agility}: "
        f"{odds.mean:.2f} damage on average, and a miss {words.percent(odds[0])} of the time.",
        "A primary weapon gets one more attack die at range 1. The target gets one more defence die "
        "at range 3, and one more if an asteroid is in the way.",
    )
    asks = (
        *_attacker(trial),
        Number("agility", "Defence dice", trial.agility, 0, 6, slider=True),
        Switch("defender_focus", "Defender's focus", trial.defender_focus),
        Switch("evade", "Evade token", trial.evade),
    )
    basis = "Exact. A lock rerolls every die that would not end as a hit. Criticals count as 1."
    return Answer(None, sentences, odds.named("Chance of each amount of damage").bars(), basis, asks)


def cripple(settings: ShuttleSettings, trial: Trial) -> Answer:
    taken, most = _taken(settings, trial), 12
    given = trial.attack, int(taken.value), trial.focus, trial.lock, trial.direct_hits
    after = {shots: ShuttleOdds(settings).cripple(shots, *given) for shots in range(most + 1)}
    odds = after[trial.shots]
    sentences = (
        f"After {words.count(trial.shots, 'attack')} the shuttle is crippled {words.percent(odds['crippled'])} "
        f"of the time, and destroyed by accident {words.percent(odds['destroyed'])}.",
        f"A capture is worth {settings.capture_points} points and a kill {settings.kill_points} (S12). "
        "Small attacks are the safer way to finish it, and an ion hit at the lowest speed is certain (S10).",
    )
    lines = {condition: {shots: each[condition] for shots, each in after.items()} for condition in CONDITIONS}
    asks = (
        Number("shots", "Attacks", trial.shots, 1, most, slider=True),
        taken,
        *_attacker(trial),
        Switch("direct_hits", "Count Direct Hits", trial.direct_hits),
    )
    basis = "Exact, for a shuttle with no tokens, and rebels who hold fire once it is crippled."
    return Answer(
        None, sentences, Curves("The shuttle, attack by attack", "Attacks", lines, True), basis, asks
    )


def _top_speed(settings: ShuttleSettings, trial: Trial) -> int:
    return harm.top_speed(craft(settings, "shuttle"), harm.Harm(int(_taken(settings, trial).value)))


def _draw(settings: ShuttleSettings, trial: Trial, route: Route | None) -> Scene:
    def flown(route: Route) -> Iterator[Shape]:
        for number, flight in enumerate(route.flights, 1):
            yield from scene.draw_flight(settings, trial.shuttle, flight)
            yield Label(flight.end.at, f"round {number}", "name", trial.shuttle.side, "below", (45, 45))

    table = scene.empty_table(settings).plus(*scene.draw_asteroids(trial.field))
    return table.plus(*scene.draw_base(trial.shuttle, trial.shuttle.base), *(flown(route) if route else ()))


def _ending(route: Route) -> str:
    crashes = f", and hits {words.count(route.crashes, 'asteroid')} on the way" * bool(route.crashes)
    return f"It escapes in round {len(route.flights)}{crashes}." if route.escaped else "It does not get out."


def ambushes(settings: ShuttleSettings, trial: Trial) -> Answer:
    base, speed = trial.shuttle.base, _top_speed(settings, trial)
    given = settings, trial.field, Route(base, trial.shuttle.stress), speed
    route = (
        routes.steered(*given, trial.marks) if trial.route == "marks" else routes.quietest(*given) or given[2]
    )
    safe = [rock.number for rock in trial.field if rock.number not in route.triggered]
    near = f": {words.listed(sorted(route.triggered))}" * bool(route.triggered)
    sentences = (
        f"This route triggers {len(route.triggered)} of the {len(trial.field)} asteroids{near}.",
        f"{_ending(route)} It ends a move within range {settings.ambush_range} of the red ones (S7). "
        + f"Ships behind {words.listed(safe)} stay hidden. " * bool(safe)
        + "The escorts can spring an ambush too.",
    )
    table = _draw(settings, trial, route)
    table = table.plus(
        *(Area(rock.outline, "struck") for rock in trial.field if rock.number in route.triggered)
    )
    for number, mark in enumerate(trial.marks if trial.route == "marks" else ()):
        handle = drawing.handle(f"mark:{number}", mark, "mark", 20, mark=number)
        table = table.plus(*handle, Label(mark, "Drag me", "aim", None, "above", (45, 45)))
    options = {"marks": "Steer by the two marks", "quietest": "Find the quietest"}
    asks = (Pick("route", "Route", trial.route, options), _taken(settings, trial))
    basis = _FLOWN if trial.route == "marks" else _SEARCH
    return Answer(table, sentences, None, basis, asks)


def escape(settings: ShuttleSettings, trial: Trial) -> Answer:
    start, speed = Route(trial.shuttle.base, trial.shuttle.stress), _top_speed(settings, trial)
    speeds = range(harm.top_speed(craft(settings, "shuttle"), harm.Harm()), 0, -1)
    clear = {top: found for top in speeds if (found := routes.fastest(settings, (), start, top))}
    route = routes.fastest(settings, trial.field, start, speed)
    if route and speed in clear:
        headline = f"The shuttle can be out in {words.count(len(route.flights), 'round')}."
        moves = ", ".join(flight.manoeuvre.name for flight in route.flights)
        crashes = f" It hits {words.count(route.crashes, 'asteroid')}." * bool(route.crashes)
        more = f"It flies: {moves}.{crashes} With no asteroids it would take {len(clear[speed].flights)}."
    else:
        headline, more = (
            "The shuttle cannot get out.",
            "It is crippled (S9)." if not speed else "No route was found.",
        )
    bars = tuple(
        Bar(f"speed {top}", len(found.flights), str(len(found.flights))) for top, found in clear.items()
    )
    chart = Bars("Rounds to escape with no asteroids", bars, f"speed {speed}")
    return Answer(_draw(settings, trial, route), (headline, more), chart, _SEARCH, (_taken(settings, trial),))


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
