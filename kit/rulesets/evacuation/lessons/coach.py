"""The coach of a first game, as the attacker: that side makes the scenario's own choices."""

from collections.abc import Iterator

from kit.core import words
from kit.core.errors import Refusal
from kit.display import drawing
from kit.display.prompts import Preview
from kit.display.scene import Disc, Path, Shape
from kit.lessons.coaching import Coach
from kit.rules import bounds, crowding, geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.lessons import positions
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import landing, measuring, reserves, set_up, turns
from kit.rulesets.evacuation.screen import attack_prompts, distances, reserve_prompts, scene, stand_in_prompts
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad


def explains(settings: EvacuationSettings, view: Evacuation, side: str) -> str:
    if side == DEFENDER:
        return _to_the_defender(settings, view)
    if not view.turn:
        if view.attackers:
            return "It is alone until reserves arrive. The higher roll plays first in every turn."
        return (
            "Destroy the landing pad to win: the defender's score is what is left of it. "
            "One unit starts alone, so pick a long gun."
        )
    if view.phase == "arrivals":
        return "Whoever failed rolls again next turn." if view.reserves else "Nobody is left in reserve."
    if view.phase == "reserves":
        easier = " The rolls get easier every turn." if settings.turn_bonus else ""
        return f"Most of your strength is still off the table, and you cannot choose its edge.{easier}"
    if view.dropping:
        return "Close to the pad, its guns do more harm. Close to defenders or an edge, it may scatter into a mishap."
    if stand_in.shooting_has_begun(view):
        return _on_shooting(settings, view)
    return _on_moving(settings, view)


def _to_the_defender(settings: EvacuationSettings, view: Evacuation) -> str:
    if not view.turn:
        return "You win if the pad still stands when the last shuttle leaves. Attackers may come from any marked edge."
    if view.dropping:
        return "The further from the pad it lands, the longer before it can do harm."
    return f"Kills score nothing: stop whatever can harm the pad. {_clock(settings, view)}"


def _clock(settings: EvacuationSettings, view: Evacuation) -> str:
    when = "after this turn" if view.turn >= settings.turns else f"from turn {settings.turns}"
    return f"The last shuttle may leave {when}."


def _on_moving(settings: EvacuationSettings, view: Evacuation) -> str:
    if view.entering:
        unit = view.entering[0]
        return (
            f"{unit.name} may come on anywhere along its edge: {words.inches(unit.move)} in, "
            f"or {words.inches(stand_in.run(settings, unit))} with a run, which costs its shot."
        )
    for unit in view.attackers:
        if unit.has_moved or not unit.gun:
            continue
        if not unit.gun.reaches(away := measuring.range_to_pad(settings, unit)):
            reaches = f"its {unit.gun.name} reaches {words.inches(unit.gun.range)}"
            return f"{unit.name} is {words.inches(away)} from the pad, and {reaches}. Close in."
        if piece := stand_in.hides_pad(settings, view.terrain, unit.centre):
            return f"{piece.name} hides the pad from {unit.name}. Move into it, or round it."
        if unit.gun.heavy:
            return f"{unit.name} is in range of the pad, and shoots best if it stays still."
    return f"Only the pad counts, and time is against you. {_clock(settings, view)}"


def _on_shooting(settings: EvacuationSettings, view: Evacuation) -> str:
    left = words.count(view.structure(settings), "structure point")
    if not (queue := stand_in_prompts.queue(settings, view)):
        return f"The pad has {left} left. {_clock(settings, view)}"
    unit, (first, *_) = queue[0]
    if first.choice.action == "charge":
        return "Melta bombs cannot miss, so they are your best weapon. A charge ends all your shooting."
    if first.choice.action != "fire" or not unit.gun:
        return f"{unit.name} cannot harm the pad from here. Kills score nothing, but leave fewer guns to fire at you."
    if unit.snaps:
        return f"Its {unit.gun.name} has just moved, so it hits only on a 6. Keep it still next turn."
    if unit.gun.special == "melta":
        return f"Within {words.inches(unit.gun.range / 2)}, melta rolls two dice against the pad's Armour, not one."
    return f"A shot must hit, get through Armour {settings.armour}, and then roll to damage. The pad has {left} left."


def advises(settings: EvacuationSettings, view: Evacuation, move: Move) -> Preview:
    action, args = move.action.__name__, move.args
    if "unit" not in args:
        return _step(settings, view, move)
    unit = view.unit(args["unit"])
    if action == "move":
        return _move(settings, view, unit, args["to"])
    if action == "fire":
        return attack_prompts.shot_at_pad(settings, view, unit, unit.snaps)
    if action == "open_fire":
        return stand_in_prompts.shot_at(settings, view, unit, view.unit(args["target"]))
    if action == "assault":
        return stand_in_prompts.assault_on(settings, unit, view.unit(args["target"]))
    if action == "charge":
        return attack_prompts.charge_at_pad(settings, view, unit)
    if action == "deep_strike":
        risk = reserve_prompts.landing_risk(settings, view, unit, args["to"])
        return Preview(
            f"Aim {unit.name} {_from_pad(settings, unit.moved(args['to']))}: {risk.text}", risk.shapes
        )
    if action == "misplace":
        there = landing.base_to_base(unit, args["to"])
        return Preview(f"Put {unit.name} {_from_pad(settings, there)}.", _ghost(there))
    return Preview(f"Take back {unit.name}, which may not start there.", positions.red_rings(unit))


def _step(settings: EvacuationSettings, view: Evacuation, move: Move) -> Preview:
    """A move that names no unit."""
    action = move.action.__name__
    if action == "start_battle" and (lead := move.args.get("lead")):
        there = set_up.auto_deployed(view, settings, view.unit(lead))
        return Preview(f"Lead with {lead}, {_from_pad(settings, there)}, and roll off.", _ghost(there))
    if action == "roll_reserves":
        chances = [questions.arrival(settings, unit, view.turn)[view.turn] for unit in view.reserves]
        return Preview(
            f"Roll for reserves. On average, {sum(chances):.1f} of your {len(chances)} will arrive now."
        )
    if action == "end_turn" and turns.shuttle_roll_follows(settings, view):
        leaves = words.percent(questions.EvacuationOdds(settings).game_length()[settings.turns])
        return Preview(f"End your turn. The last shuttle then has {words.a(leaves)} chance of leaving.")
    told = {
        "start_battle": "Roll off. Each side has an even chance of playing first.",
        "finish_deploying": "Leave your units where they are, round the pad.",
        "end_turn": "End your turn: nobody has anything useful left to do.",
    }
    return Preview(told.get(action, "Carry on with your turn."))


def _from_pad(settings: EvacuationSettings, unit: Squad) -> str:
    return f"{words.inches(measuring.range_to_pad(settings, unit))} from the pad"


def _ghost(unit: Squad) -> tuple[Shape, ...]:
    return tuple(Disc(model, unit.radius, "ghost", unit.side) for model in unit.models)


def _move(settings: EvacuationSettings, view: Evacuation, unit: Squad, to: Point) -> Preview:
    there, edge = unit.moved(to), view.entry_edge(unit)
    where, runs = _from_pad(settings, there), view.turn > 0 and stand_in.runs(settings, view, unit, there)
    if not view.turn:
        text, way = f"Start {unit.name} here, {where}.", tuple(scene.draw_range(settings, there, True))
    elif edge:
        text, way = f"Bring {unit.name} on here, {where}.", distances.edge_line(settings, there, edge, True)
    else:
        text = f"Move {unit.name} here, {where}."
        way = tuple(drawing.measure(unit.centre, to, "clear", arrow=True))
    if runs:
        text += " That is a run, so it will not shoot."
    elif unit.side == ATTACKER and unit.gun and unit.gun.reaches(measuring.range_to_pad(settings, there)):
        hidden = ", but out of sight" if stand_in.hides_pad(settings, view.terrain, to) else ""
        text += f" The pad will be in range of its {unit.gun.name}{hidden}."
    return Preview(text, (*_ghost(there), *way))


def shows(settings: EvacuationSettings, view: Evacuation, move: Move, refusal: Refusal) -> Iterator[Shape]:
    if "unit" not in move.args or not (unit := view.unit(move.args["unit"])).models:
        return
    action = move.action.__name__
    if action in ("fire", "charge") and unit.on_table:
        yield from scene.draw_range(settings, unit, False)
    elif action == "open_fire" and (enemy := view.unit(move.args["target"])).on_table:
        yield from drawing.measure(unit.centre, enemy.centre, "blocked")
    elif action == "assault" and unit.on_table and (enemy := view.unit(move.args["target"])).on_table:
        yield from distances.nearest_line(unit, [enemy], False)
    elif action in ("deep_strike", "misplace"):
        yield from scene.draw_ghost(unit, move.args["to"])
    elif action == "move":
        there = unit.moved(move.args["to"], move.args.get("model"))
        yield from _ghost(there)
        yield from _why_not_there(settings, view, unit, there, refusal.rule)


def _why_not_there(
    settings: EvacuationSettings, view: Evacuation, unit: Squad, there: Squad, rule: str
) -> tuple[Shape, ...]:
    if not bounds.wholly_on_table(settings, there):
        corners = geometry.rectangle(0, 0, settings.width, settings.depth)
        return (Path((*corners, corners[0]), "blocked"),)
    if rule == "E3":
        return distances.furthest_line(settings, there, False)
    if rule == "E4":
        if others := [other for other in view.attackers if other.name != unit.name]:
            return positions.red_rings(*others)
        return (
            distances.nearest_line(there, view.defenders, False) if unit.may_lead and view.defenders else ()
        )
    if not view.turn:
        return positions.red_rings(under) if (under := crowding.stood_on(view, there)) else ()
    if not unit.on_table or (view.modelled and (unit.has_moved or stand_in.shooting_has_begun(view))):
        return ()
    most = stand_in.run(settings, unit) if view.modelled else reserves.entry_depth(settings, unit)
    view = view if view.modelled else view.but(terrain=())  # it slows a move only under the kit's model
    if stand_in.length_of(settings, view, unit, there) <= most + geometry.SLACK:
        return positions.red_rings(other) if (other := stand_in.in_the_way(view, unit, there.centre)) else ()
    if edge := view.entry_edge(unit):
        return distances.edge_line(settings, there, edge, False)
    return scene.draw_ring(settings, view, unit, most, "range"), *drawing.measure(
        unit.centre, there.centre, "blocked"
    )


COACH = Coach(ATTACKER, explains, advises, shows)
