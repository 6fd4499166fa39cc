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
from kit.rulesets.spy_shuttle.harm import Harm
from kit.rulesets.spy_shuttle.questions import CONDITIONS, ShuttleOdds, Tokens, under_fire
from kit.rulesets.spy_shuttle.routes import Route
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.ships import craft
from kit.rulesets.spy_shuttle.state import Ambush, Example, Ship

_FLOWN = "Flown by the rules, with no other ship in the way."
_SEARCH = f"{_FLOWN} It is the best route that a search found, not a proven best."
_OTHERS = "every ship but the shuttle"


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
    direct_hits: bool = True
    rounds_done: int = 0
    gone: str = ""  # what became of the game's shuttle, if it has left the table


def start(settings: ShuttleSettings, example: Example) -> Trial:
    table = state.start(settings, example)
    marks = tuple((settings.width * x, settings.depth * y) for x, y in ((0.33, 0.5), (0.7, 0.37)))
    return Trial(shuttle=table.shuttle, field=table.asteroids, marks=marks)


def from_game(trial: Trial, view: Ambush) -> Trial:
    """A shuttle that has left the table cannot be asked about, so the trial keeps its own."""
    shuttle, trial = view.shuttle, trial.but(field=view.asteroids)
    if not shuttle.on_table:
        return trial.but(gone="escaped" if shuttle.escaped else "been destroyed")
    return trial.but(
        shuttle=shuttle,
        gone="",
        taken=shuttle.harm.damage,
        rounds_done=max(0, view.turn - 1) + (shuttle.has_moved and bool(view.turn)),
        defender_focus=bool(shuttle.focus),
        evade=bool(shuttle.evade),
    )


def _leaves_out(trial: Trial, usually: str) -> str:
    return f"the shuttle, which has {trial.gone}, and all other ships" if trial.gone else usually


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


def _harm(settings: ShuttleSettings, trial: Trial) -> Harm:
    """An ion hit that crippled the game's shuttle counts until the damage is set lower."""
    taken, real = int(_taken(settings, trial).value), trial.shuttle.harm
    return Harm(taken, real.ion_crippled and taken >= real.damage)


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
    return Answer(
        None,
        sentences,
        odds.named("Chance of each amount of damage").bars(),
        basis,
        asks,
        leaves_out=_leaves_out(trial, "everything but the shuttle's tokens, so set the dice yourself"),
    )


def cripple(settings: ShuttleSettings, trial: Trial) -> Answer:
    taken, most, now = _taken(settings, trial), 12, _harm(settings, trial)
    tokens = Tokens(trial.focus, trial.lock)
    after = {
        shots: under_fire(settings, now, shots, trial.attack, tokens, trial.direct_hits)
        for shots in range(most + 1)
    }
    odds = after[trial.shots]
    sentences = (
        "The shuttle is crippled already, so the rebels hold their fire."
        if not _top_speed(settings, trial) and odds["crippled"]
        else f"After {words.count(trial.shots, 'attack')} the shuttle is crippled {words.percent(odds['crippled'])} "
        f"of the time, and destroyed by accident {words.percent(odds['destroyed'])}.",
        f"A capture is worth {words.count(settings.capture_points, 'point')} "
        f"and a kill {settings.kill_points} (S12). "
        "Small attacks are the safer way to finish it, and an ion hit at the lowest speed is certain (S10).",
    )
    lines = {condition: {shots: each[condition] for shots, each in after.items()} for condition in CONDITIONS}
    asks = (
        Number("shots", "Attacks", trial.shots, 1, most, slider=True),
        taken,
        *_attacker(trial),
        Switch("direct_hits", "Count Direct Hits", trial.direct_hits),
    )
    counted = (
        "Direct Hits count double, as in the game and the lessons."
        if trial.direct_hits
        else "Direct Hits are left out, so a kill is less likely than in the game and the lessons."
    )
    basis = f"Exact, for a shuttle with no tokens, and rebels who hold fire once it is crippled. {counted}"
    chart = Curves("The shuttle, attack by attack", "Attacks", lines, True)
    unused = _leaves_out(trial, "everything but the shuttle's damage, so set the attacks yourself")
    return Answer(None, sentences, chart, basis, asks, leaves_out=unused)


def _top_speed(settings: ShuttleSettings, trial: Trial) -> int:
    return harm.top_speed(craft(settings, "shuttle"), _harm(settings, trial))


def _setting_out(trial: Trial) -> Route:
    return Route(trial.shuttle.base, trial.shuttle.stress, ionised=trial.shuttle.ionised)


def _draw(settings: ShuttleSettings, trial: Trial, route: Route | None) -> Scene:
    def flown(route: Route) -> Iterator[Shape]:
        for number, flight in enumerate(route.flights, trial.rounds_done + 1):
            yield from scene.draw_flight(settings, trial.shuttle, flight)
            yield Label(flight.end.at, f"round {number}", "name", trial.shuttle.side, "below", (45, 45))

    table = scene.empty_table(settings).plus(*scene.draw_asteroids(trial.field))
    return table.plus(*scene.draw_base(trial.shuttle, trial.shuttle.base), *(flown(route) if route else ()))


def _crashes(route: Route) -> str:
    return f" It hits {words.count(route.crashes, 'asteroid')} on the way." if route.crashes else ""


def _triggered(settings: ShuttleSettings, trial: Trial, route: Route) -> tuple[str, ...]:
    if not _top_speed(settings, trial):
        return "The shuttle is crippled, and cannot move (S9).", "It triggers no more asteroids."
    safe = [rock.number for rock in trial.field if rock.number not in route.triggered]
    near = f": {words.listed(sorted(route.triggered))}" if route.triggered else ""
    last = trial.rounds_done + len(route.flights)
    ending = f"It escapes in round {last}.{_crashes(route)}" if route.escaped else "It does not get out."
    hidden = f"Ships behind {words.listed(safe)} stay hidden. " if safe else ""
    return (
        f"This route triggers {len(route.triggered)} of the {words.count(len(trial.field), 'asteroid')}{near}.",
        f"{ending} It ends a move within range {settings.ambush_range} of the red ones (S7). "
        f"{hidden}The escorts can spring an ambush too.",
    )


def ambushes(settings: ShuttleSettings, trial: Trial) -> Answer:
    given = settings, trial.field, _setting_out(trial), _top_speed(settings, trial)
    route = (
        routes.steered(*given, trial.marks) if trial.route == "marks" else routes.quietest(*given) or given[2]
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
    return Answer(
        table, _triggered(settings, trial, route), None, basis, asks, leaves_out=_leaves_out(trial, _OTHERS)
    )


def escape(settings: ShuttleSettings, trial: Trial) -> Answer:
    start, speed = _setting_out(trial), _top_speed(settings, trial)
    speeds = range(harm.top_speed(craft(settings, "shuttle"), Harm()), 0, -1)
    clear = {top: found for top in speeds if (found := routes.fastest(settings, (), start, top))}
    route = routes.fastest(settings, trial.field, start, speed)
    if route and speed in clear:
        rounds = words.count(len(route.flights), "more round" if trial.rounds_done else "round")
        headline = f"The shuttle can be out in {rounds}."
        moves = ", ".join(flight.manoeuvre.name for flight in route.flights)
        more = f"It flies: {moves}.{_crashes(route)} With no asteroids it would take {len(clear[speed].flights)}."
    else:
        headline, more = (
            ("The shuttle cannot get out.", "No route was found.")
            if speed
            else ("The shuttle is crippled, and cannot get out.", "It has no speed left on its dial (S9).")
        )
    bars = tuple(
        Bar(f"speed {top}", len(found.flights), str(len(found.flights))) for top, found in clear.items()
    )
    chart = Bars("Rounds to escape with no asteroids", bars, f"speed {speed}")
    return Answer(
        _draw(settings, trial, route),
        (headline, more),
        chart,
        _SEARCH,
        (_taken(settings, trial),),
        leaves_out=_leaves_out(trial, _OTHERS),
    )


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
