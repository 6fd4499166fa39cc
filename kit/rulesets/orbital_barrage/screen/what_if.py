"""Orbital Barrage's what-if questions."""

import math
from dataclasses import replace

import numpy as np

from kit.analysis.questions import exact
from kit.core import words
from kit.display import drawing
from kit.display.charts import Bar, Bars, chance_bars
from kit.display.prompts import Number, Pick, pick_name
from kit.display.scene import Area, Disc, Handle, Label, Scene
from kit.display.what_if import Answer, WhatIf
from kit.rules import forces, geometry
from kit.rules.dice import d, totals
from kit.rules.geometry import Point
from kit.rules.scatter import Floats
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import grid, meteors, turns
from kit.rulesets.orbital_barrage.screen.scene import danger_heat
from kit.rulesets.orbital_barrage.screen.what_if_state import WhatIfState, drag, draw, from_game, start
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Trooper

_ALONE = "Exact, for a unit that shares the hits with no other. Losses use the assumed saves."


def _pick_unit(situation: WhatIfState) -> Pick:
    return pick_name(
        "unit", "Unit", (unit.name for unit in situation.table.standing()), situation.chosen.name
    )


def _pick_meteor(settings: BarrageSettings, situation: WhatIfState) -> Pick:
    options = {
        str(i): words.capital(meteors.called(settings, meteor)) for i, meteor in enumerate(situation.aimed)
    }
    return Pick("meteor", "Meteor", situation.meteor, options | {"all": "All of them together"})


def _left_out(situation: WhatIfState, *more: str) -> str:
    """What a question about meteors ignores of a game's position."""
    aims = (
        "where the meteors have landed: they scatter afresh from their declared points"
        if situation.declared
        else "the barrage, as none is declared: these aim points are not your game's"
    )
    if any(unit.waiting for unit in situation.table.units):
        more = (*more, "the units that are yet to enter")
    return "; ".join((*more, aims))


def _danger_scene(settings: BarrageSettings, situation: WhatIfState, danger: Floats) -> Scene:
    top = max(0.1, math.ceil(10 * danger.max() - 1e-9) / 10)
    return replace(draw(settings, situation), heat=danger_heat(danger, top))


def danger(settings: BarrageSettings, situation: WhatIfState) -> Answer:
    unit, falling = situation.chosen, situation.falling
    hits = questions.total_hits(settings, falling, unit)
    scene = _danger_scene(settings, situation, questions.danger_map(settings, falling, unit))
    scene = scene.plus(*(Disc(m.aim, ring, "ring") for m in falling for ring in questions.rings(settings)))
    by = f"the {meteors.called(settings, falling[0])}" if len(falling) == 1 else "at least one meteor"
    lost = questions.losses(settings, falling, unit, situation.table.terrain).mean
    sentences = (
        f"{unit.name} has {words.a(words.percent(1 - hits[0]))} chance of being struck by {by}.",
        f"On average it takes {hits.mean:.2f} hits and loses {lost:.2f} models.",
        "Drag a unit or an aim point. The colour shows the danger if this unit stood there, "
        "and a meteor always lands on one of its rings.",
    )
    chart = hits.named("Chance of each number of hits").bars()
    asks = (_pick_unit(situation), _pick_meteor(settings, situation))
    return Answer(scene, sentences, chart, _ALONE, asks, leaves_out=_left_out(situation))


def _brought_on(settings: BarrageSettings, table: Barrage) -> Barrage:
    """The table with the waiting attackers along their own edge, where they can be dragged."""
    force = table.force(ATTACKER)
    for slot, unit in enumerate(force):
        if unit.waiting:
            table = turns.on_own_edge(settings, table, unit, slot, len(force))
    return table


def best_aim(settings: BarrageSettings, situation: WhatIfState) -> Answer:
    entering = [unit.name for unit in situation.table.force(ATTACKER) if unit.waiting]
    situation = situation.but(table=_brought_on(settings, situation.table))
    values = questions.aim_values(settings, situation.weight, situation.table)
    gains = {name: enemies - friends for name, (enemies, friends) in values.items()}
    ranked = sorted(gains, key=lambda name: -round(gains[name], 9))
    best, points = [name for name in ranked[:8] if gains[name] > 1e-9], grid.points(settings)
    scene, scale = draw(settings, situation, aims=False), max(1e-9, *map(abs, gains.values()))
    whole = (
        replace(handle, models=False) if handle.args.get("unit") in entering else handle
        for handle in scene.handles
    )
    scene = replace(scene, handles=tuple(whole))
    for name, gain in gains.items():
        if abs(gain) > scale / 50:
            radius = 1.9 * math.sqrt(abs(gain) / scale)
            scene = scene.plus(Disc(points[name], radius, "gain" if gain > 0 else "loss"))
    scene = scene.plus(*(Label(points[name], name, "measure") for name in best[:3]))
    if best:
        enemies, friends = values[best[0]]
        headline = (
            f"Aim a {situation.weight} meteor at grid {best[0]}: on average it kills "
            f"{enemies:.2f} attackers and {friends:.2f} defenders."
        )
    else:
        headline = "No grid point is likely to kill more attackers than defenders."
    advice = "Meteors fall a turn after they are plotted, so drag the attackers to where you expect them."
    if entering:
        advice = f"Yet to enter, and so shown at the attacker's edge: {words.listed(entering)}. {advice}"
    elif not any(unit.side == ATTACKER for unit in situation.table.standing()):
        advice = "The attacker has no units left to aim at."
    sentences = (
        headline,
        "A larger gold disc is a better point. A dark one costs the defender more than it gains.",
        advice,
    )
    bars = tuple(Bar(name, gains[name], f"{gains[name]:.2f}") for name in best)
    chart = Bars("Attackers less defenders killed, on average", bars, ranked[0])
    basis = (
        "Exact for one meteor, with its hits shared among all the units struck. It uses the assumed saves."
    )
    weight = Pick("weight", "Meteor", situation.weight, {"heavy": "Heavy", "light": "Light"})
    return Answer(scene, sentences, chart, basis, (weight,), leaves_out="any other meteor of the barrage")


def _dash_end(settings: BarrageSettings, situation: WhatIfState, danger: Floats) -> Trooper:
    """The unit where it was dragged to, as far as a dash goes, or else at the safest place in reach."""
    unit = situation.chosen.but(dug_in=False)
    to: Point
    if situation.dash_to and situation.dasher in ("", unit.name):
        length = min(settings.dash_move, math.dist(unit.centre, situation.dash_to))
        to = geometry.towards(unit.centre, geometry.bearing_of(unit.centre, situation.dash_to), length)
    else:
        cells, shape = questions.cells(settings), np.array(geometry.centred(unit.models, (0, 0)))
        away = np.linalg.norm(cells - unit.centre, axis=-1)
        low = unit.radius - shape.min(axis=0)
        high = (settings.width, settings.depth) - shape.max(axis=0) - unit.radius
        legal = (away <= settings.dash_move) & (cells >= low).all(axis=-1) & (cells <= high).all(axis=-1)
        x, y = cells.reshape(-1, 2)[np.where(legal, danger + 1e-7 * away, np.inf).argmin()]
        to = (float(x), float(y)) if legal.any() else unit.centre
    return forces.kept_on_table(settings, unit.moved(to))


def _why_no_dash(settings: BarrageSettings, situation: WhatIfState) -> str:
    if not meteors.nearest_threat(settings, situation.chosen, situation.aimed):
        return f"no aim point is within {words.inches(settings.dash_range)}"
    if situation.chosen.reacted:
        return "it has already made its choice for this barrage"
    return "" if situation.chosen.can_react else "it has no unspent order die"


def dash_or_stay(settings: BarrageSettings, situation: WhatIfState) -> Answer:
    unit, terrain = situation.chosen, situation.table.terrain
    danger = questions.danger_map(settings, situation.aimed, unit)
    dashed = _dash_end(settings, situation, danger)
    passes = exact(lambda dice: meteors.dashes(unit, dice))[True]
    risk_here, risk_there = (questions.chance_struck(settings, situation.aimed, u) for u in (unit, dashed))
    stay, there = (questions.losses(settings, situation.aimed, u, terrain).mean for u in (unit, dashed))
    dash = passes * there + (1 - passes) * stay
    better = "Dash" if dash < stay - 1e-9 else "Stay"
    headline = (
        f"{better}: {unit.name} loses {stay:.2f} models on average by staying, and {dash:.2f} by trying."
    )
    if why := _why_no_dash(settings, situation):
        headline = f"{unit.name} may not dash: {why} (B7)."
    sentences = (
        headline,
        f"It has {words.a(words.percent(risk_here))} chance of being struck here, "
        f"and {words.percent(risk_there)} at the end of the arrow. "
        f"The test passes {words.percent(passes)} of the time.",
        f"A dash uses its order for the turn{' and leaves its dug-in position' if unit.dug_in else ''}. "
        "Drag the outline to try another place.",
    )
    scene = _danger_scene(settings, situation, danger).plus(
        Disc(unit.centre, settings.dash_move, "range", unit.side),
        *(Disc(model, unit.radius, "ghost", unit.side) for model in dashed.models),
        *drawing.measure(unit.centre, dashed.centre, arrow=True),
        Handle("dash", dashed.centre, "dash", spots=dashed.models, radius=unit.radius),
    )
    losses = {"Stay": stay, "Dash": dash, "If it passes": there}
    chart = Bars("Models lost, on average", tuple(Bar(k, v, f"{v:.2f}") for k, v in losses.items()), better)
    return Answer(scene, sentences, chart, _ALONE, (_pick_unit(situation),), leaves_out=_left_out(situation))


def bunch_or_spread(settings: BarrageSettings, situation: WhatIfState) -> Answer:
    unit = situation.chosen

    def spaced(gap: float) -> Trooper:
        return unit.but(models=geometry.formation(len(unit.models), 2 * unit.radius + gap, unit.centre))

    gaps = [step / 2 for step in range(7)]
    risks = {
        gap: questions.chance_struck(settings, situation.falling, spaced(gap))
        for gap in {*gaps, situation.gap}
    }
    shown = situation.but(table=situation.table.with_unit(spaced(situation.gap)))
    scene = _danger_scene(settings, shown, questions.danger_map(settings, situation.falling, shown.chosen))
    scene = replace(scene, handles=tuple(replace(handle, models=False) for handle in scene.handles))
    sentences = (
        f"With {words.inches(situation.gap)} between bases, {unit.name} has "
        f"{words.a(words.percent(risks[situation.gap]))} chance of being struck. "
        f"Base to base it has {words.percent(risks[0])}.",
        "One model under the template brings the whole roll of hits on the unit, so spreading out "
        "saves no casualties once it is struck (B9, B10).",
    )
    chances = {words.inches(gap): risks[gap] for gap in gaps}
    chart = chance_bars(
        "Chance of being struck, by the gap between bases", chances, words.inches(situation.gap)
    )
    gap = Number("gap", "Gap (inches)", situation.gap, gaps[0], gaps[-1], whole=False, slider=True)
    basis = "Exact. The base game's limit on the gap between models is not checked."
    asks = (_pick_unit(situation), _pick_meteor(settings, situation), gap)
    left_out = _left_out(situation, "how the unit's models stand now")
    return Answer(scene, sentences, chart, basis, asks, leaves_out=left_out)


def objectives(settings: BarrageSettings, situation: WhatIfState) -> Answer:
    rings = totals(d(settings.objective_scatter), 1)

    def below(y: float) -> float:
        """The chance that an objective ends no further than `y` from the defender's edge."""
        cosines = ((settings.objective_depth - y) / ring for ring in rings)
        return sum(
            p * math.acos(min(1, max(-1, c))) / math.pi for c, p in zip(cosines, rings.values(), strict=True)
        )

    zone = settings.deployment_depth
    inside, held = below(zone), below(zone + settings.control_range)
    scene = draw(settings, situation.but(table=situation.table.but(units=(), objectives=())), aims=False)
    scene = scene.plus(Area(geometry.rectangle(0, 0, settings.width, zone), "zone", DEFENDER))
    for name, spot in settings.objective_spots.items():
        scene = scene.plus(*(Disc(spot, ring, "range") for ring in rings), Disc(spot, 0.5, "marker"))
        scene = scene.plus(Label(spot, name, sits="above", clear=(max(rings), max(rings))))
    sentences = (
        f"The defender can hold a given objective from inside its zone {words.percent(held)} of the time, "
        f"and all three {words.percent(held**3)} of the time.",
        "Each objective ends on one of its rings, all equally likely, in any direction (B2).",
    )
    places = {"In the zone": inside, "In reach of it": held - inside, "Further out": 1 - held}
    chart = chance_bars("Where one objective ends", places)
    basis = f"Exact, with the assumed control range of {words.inches(settings.control_range)}."
    left_out = "the whole position: this is about the scatter before any game"
    return Answer(scene, sentences, chart, basis, leaves_out=left_out)


WHAT_IF = WhatIf(
    start,
    from_game,
    drag,
    {
        "Will it be struck?": danger,
        "Where to aim?": best_aim,
        "Dash or stay?": dash_or_stay,
        "Bunch up or spread out?": bunch_or_spread,
        "Where do objectives end up?": objectives,
    },
)
