"""The coach of a first game of Orbital Barrage, played as the defender."""

import math
from collections.abc import Iterator

from kit.core import words
from kit.core.errors import Refusal
from kit.display import drawing
from kit.display.prompts import Preview
from kit.display.scene import Area, Disc, Label, Shape
from kit.lessons.coaching import Coach
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.lessons import coach as antares
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.screen.prompts import next_unit, why_no_shot
from kit.rulesets.orbital_barrage.bots import fronts, movement
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import barrage, battle, grid, meteors, scoring, set_up
from kit.rulesets.orbital_barrage.screen.scene import draw_aim
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Objective, Trooper


def explains(settings: BarrageSettings, view: Barrage, side: str) -> str:
    if view.phase == "objectives":
        goal = f"Hold {settings.goal} of the three pieces of debris when turn {settings.turns} ends."
        return f"You are the {side}. {goal}"
    if view.phase == "deploy":
        reach = words.inches(settings.control_range)
        return f"A squad holds debris from within {reach}. Start each one as near as the zone allows."
    if view.phase == "plot":
        return _explains_plot(settings, view)
    if view.phase == "declare":
        return "Your plot cannot change now. The attacker is about to see it, and may dash clear."
    if view.phase == "dash":
        return _explains_dash(settings, view)
    if view.phase == "damage":
        return "There is no roll to hit. Each hit needs a save, and the meteor's SV makes that harder."
    if unit := next_unit(settings, view):
        return _explains_go(settings, view, unit)
    held = [scoring.control(settings, view, objective).side for objective in view.objectives]
    mine, theirs = held.count(side), sum(held.count(other) for other in SIDES if other != side)
    counts = "What is held now scores." if view.turn >= settings.turns else "Nothing scores yet."
    return f"You hold {words.count(mine, 'piece')} of debris, and the enemy {theirs}. {counts}"


def _explains_plot(settings: BarrageSettings, view: Barrage) -> str:
    coming = [unit for unit in view.force(ATTACKER) if unit.models]
    if not view.turn:
        sprint = words.inches(max((unit.sprint for unit in coming), default=0))
        return f"The attacker can come up to {sprint} in from the top edge before these fall. Aim there."
    move = max((unit.move for unit in coming), default=0)
    paces = f"walk {words.inches(move)} or run {words.inches(move * settings.run_moves)}"
    return f"Attackers can {paces} before these fall, so aim ahead. Meteors hurt your squads too."


def _explains_dash(settings: BarrageSettings, view: Barrage) -> str:
    if not (unit := barrage.next_to_dash(settings, view)):
        return f"A meteor never lands on its aim point: it drifts up to {words.inches(settings.scatter)}."
    if unit.dash_from:
        return "The further from every aim point, the safer. Terrain improves its save."
    return f"A dash uses up its order for this turn{', and it stops being dug in' if unit.dug_in else ''}."


def _nearest_debris(view: Barrage, at: Point) -> Objective:
    return min(fronts.in_play(view), key=lambda objective: math.dist(objective.at, at))


def _explains_go(settings: BarrageSettings, view: Barrage, unit: Trooper) -> str:
    if not unit.placed:
        return "Keep your squads apart, so that one meteor cannot catch two."
    front = fronts.front_of(settings, view, unit)
    debris, short = front.objective, movement.short_by(settings, view, unit, front)
    can_wait = movement.can_wait(settings, view, unit, front)
    if (
        unit.name != view.acting
        and short
        and not (can_wait and fighting.assault_targets(settings, view, unit))
    ):
        away = f"It is {words.inches(unit.gap(debris.at))} from {debris.name}"
        if can_wait:
            return f"{away}, which it can walk to later. Nothing scores until turn {settings.turns} ends."
        reach, by = words.inches(settings.control_range), max(view.turn, settings.turns)
        return f"{away}, and must be within {reach} when turn {by} ends."
    if shot := antares.explains_shot(settings, view, unit):
        return shot
    if unit.dug_in and front.theirs:
        return f"It is close enough to {debris.name}, and dug in. Moving would lose that shelter."
    return f"It has no shot from here: {why_no_shot(settings, view, unit)}."


def advises(settings: BarrageSettings, view: Barrage, move: Move) -> Preview:
    if move.action is set_up.start_battle:
        return Preview("Your squads are dug in, as near the debris as they may be. Finish deploying.")
    if move.action is barrage.plot:
        return _advises_plot(settings, move)
    unit = view.unit(move.args["unit"])
    if move.action is battle.dig_in:
        text = f"Dig {unit.name} in. Its saves are {settings.dug_in_res} better until it moves."
        return Preview(text, tuple(Disc(model, unit.radius, "chosen") for model in unit.models))
    if move.action in (barrage.dash, barrage.stay):
        return _advises_dash(settings, view, unit, move.action is barrage.dash)
    if move.action is not battle.move:
        return antares.advises_fire(settings, view, move)
    to = move.args["to"]
    debris = _nearest_debris(view, to)
    if view.setting_up:
        text = f"Put {unit.name} as near to {debris.name} as the zone allows."
    elif unit.dash_from:
        before, after = (_risk(settings, view, each) for each in (unit, unit.moved(to)))
        text = f"Dash {unit.name} here. Its chance of being struck goes from {before} to {after} (exact)."
    else:
        return antares.advises_move(settings, view, move, _heading(settings, view, unit, to))
    return Preview(text, antares.draw_move(unit, to))


def _heading(settings: BarrageSettings, view: Barrage, unit: Trooper, to: Point) -> str:
    if not unit.placed:
        return f"towards {_nearest_debris(view, to).name}"
    front = fronts.front_of(settings, view, unit)
    fights = movement.can_wait(settings, view, unit, front) or not movement.short_by(
        settings, view, unit, front
    )
    nearer = math.dist(to, front.objective.at) < math.dist(unit.centre, front.objective.at)
    return "towards the enemy" if fights and not nearer else f"towards {front.objective.name}"


def _risk(settings: BarrageSettings, view: Barrage, unit: Squad) -> str:
    return words.percent(questions.chance_struck(settings, view.meteors, unit))


def _advises_plot(settings: BarrageSettings, move: Move) -> Preview:
    plot = [Meteor(weight=w, aim=grid.find(settings, aim)) for w in settings.meteors for aim in move.args[w]]
    first = plot[0]
    squad = Squad(name="Typical", side=ATTACKER).moved(first.aim)
    chance = words.percent(questions.chance_struck(settings, [first], squad))
    text = (
        f"Aim at {words.listed(grid.name(settings, meteor.aim) for meteor in plot)}, where the attackers are heading. "
        f"The {first.weight} meteor strikes a squad on its point {chance} of the time (exact)."
    )
    return Preview(text, tuple(shape for meteor in plot for shape in draw_aim(settings, meteor)))


def _advises_dash(settings: BarrageSettings, view: Barrage, unit: Trooper, dashes: bool) -> Preview:
    risk = f"{unit.name} has {words.a(_risk(settings, view, unit))} chance of being struck here"
    if dashes:
        text = f"Dash. {risk}, and passes its test {meteors.dash_needs(unit)} times in 10 (exact)."
    else:
        text = f"Stay. {risk} (exact), but keeps its order{' and stays dug in' if unit.dug_in else ''}."
    return Preview(text, (Disc(unit.centre, settings.dash_move, "range", unit.side),) if dashes else ())


def shows(settings: BarrageSettings, view: Barrage, move: Move, refusal: Refusal) -> Iterator[Shape]:
    unit = view.unit(move.args["unit"]) if "unit" in move.args else None
    if refusal.rule == "B3":
        yield from _zone(settings, unit if view.turn else None, move.args.get("to", (settings.width / 2, 0)))
    elif unit and unit.dash_from and "to" in move.args:
        start = geometry.centre(unit.dash_from)
        yield Disc(start, settings.dash_move, "clear")
        yield from drawing.measure(start, move.args["to"])
    elif unit and unit.on_table and view.phase == "dash":
        for meteor in view.meteors:
            yield Disc(meteor.aim, settings.dash_range, "clear")
        yield from drawing.measure_gap(geometry.nearest(unit.centre, (m.aim for m in view.meteors)), unit)
    elif unit and view.modelled and view.phase == "battle":
        yield from antares.shows_go(settings, view, move)


def _zone(settings: BarrageSettings, entering: Trooper | None, to: Point) -> Iterator[Shape]:
    """Where a unit may enter, or else where the defender may deploy."""
    edge = settings.depth if entering else 0
    limit = max(0, edge - entering.sprint) if entering else settings.deployment_depth
    yield Area(geometry.rectangle(0, min(edge, limit), settings.width, max(edge, limit)), "clear")
    yield from drawing.measure((to[0], edge), (to[0], limit))
    yield Label((settings.width / 2, (edge + limit) / 2), "Every base in here", "measure")


COACH = Coach(DEFENDER, explains, advises, shows)
