"""Orbital Barrage on paper: the brief, a plotting form for each barrage, and the templates."""

from kit.core import words
from kit.display.pack import (
    Cutout,
    Handout,
    Map,
    Pack,
    Pictured,
    Slip,
    Slips,
    Table,
    across,
    blank_rows,
    inches,
    table_size,
    turn_track,
)
from kit.display.scene import Area, Disc, Label
from kit.rules import geometry
from kit.rulesets.orbital_barrage.rules import grid, meteors, scoring
from kit.rulesets.orbital_barrage.screen import turn_order as phase
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings, Weight
from kit.rulesets.orbital_barrage.state import Barrage, Objective, Trooper

MARKER = 1  # an objective marker's width. It is measured to as a point


def pack(settings: BarrageSettings) -> Pack:
    falling = meteors.weights(settings)
    turns = range(settings.first_barrage, settings.last_turn + 1) if falling else ()
    markers = (Cutout(name.split()[0], MARKER) for name in settings.objective_spots)
    return Pack(
        map=_map(settings),
        scoring=(turn_track(settings.length, "B12", assumed=True), _score_boxes(settings)),
        reference=(_meteors(settings), _victory_points(settings)),
        sheets=(Slips(tuple(_form(settings, turn) for turn in turns), 1, 2),),
        cutouts=(*(_template(settings, weight) for weight in settings.meteors), *markers),
        handout=_handout(settings),
    )


def _map(settings: BarrageSettings) -> Map:
    width, depth, zone = settings.width, settings.depth, settings.deployment_depth
    spots, scatter = list(settings.objective_spots.values()), settings.objective_scatter
    stops = [(0, settings.objective_depth), *spots, (width, settings.objective_depth)]
    return Map(
        width,
        depth,
        shapes=(
            Area(geometry.rectangle(0, 0, width, zone), "zone"),
            *(Disc(at, scatter, "range") for at in spots),
            *(Disc(at, width / 90, "marker") for at in spots),
            *(Label(at, "Debris", "name", sits="above", clear=(0, scatter)) for at in spots),
            Label((width / 2, 0), f"Defender deploys within {inches(zone)}", "name", sits="above"),
            Label((width / 2, depth), "Attacker enters by this edge on turn 1", "name", sits="below"),
        ),
        dimensions=(
            *table_size(width, depth),
            *(across("bottom", stops[n], stops[n + 1]) for n in range(len(spots) + 1)),
            across("left", (0, 0), spots[0]),
            across("right", (width, 0), (width, zone)),
        ),
        note="Debris starts on the dots, and scatters within the circles.",
    )


def _handout(settings: BarrageSettings) -> Handout:
    shared = (
        Disc((15, 10), 8, "template"),
        Disc((10, 9), 1.8, "base", ATTACKER),
        Disc((22, 12), 1.8, "base", DEFENDER),
    )
    most = f", up to {settings.most_vp} VP" if settings.three_objectives == "capped" else ""
    enough = "More VP wins." if settings.winner == "more-vp" else f"Hold {settings.goal} to win."
    return Handout(
        win=(
            f"Hold debris when turn {settings.turns} ends. {enough}",
            f"Each piece is {settings.objective_vp} victory points (VP). "
            f"Holding {settings.goal} adds {settings.goal_vp}{most}.",
        ),
        turn=(
            Pictured(
                phase.DECLARE, f"From turn {settings.first_barrage}, the defender reveals its aim.", "reveal"
            ),
            Pictured(phase.DASH, f"Units within {inches(settings.dash_range)} may try to escape.", "move"),
            Pictured(phase.SCATTER, f"Each meteor drifts D{settings.scatter} inches.", "scatter"),
            Pictured(
                phase.DAMAGE, f"Heavy: D{settings.heavy_hits} hits. Light: D{settings.light_hits}.", shared
            ),
            Pictured(phase.PLOT, "The defender secretly aims the next meteors.", "secret"),
            Pictured(phase.ORDERS, "Draw order dice. Move and shoot.", "bag"),
            Pictured(phase.SCORE, f"After turn {settings.turns}, claim held debris.", "flag"),
        ),
        mistakes=(
            "Aiming where the enemy is. Meteors fall next turn, so aim where it will be.",
            "Dashing after the scatter. Dash before any meteor's die is rolled.",
            "Giving every unit all the hits. Units under one template share them, friend or foe.",
        ),
    )


def _score_boxes(settings: BarrageSettings) -> Table:
    most = f", at most {settings.most_vp}" if settings.three_objectives == "capped" else ""
    heads = (
        "Side and player",
        f"Objectives, {settings.objective_vp} VP each",
        f"Holds {settings.goal} or more: +{settings.goal_vp}",
        f"Attacker broken: +{settings.break_vp}, up to {settings.most_vp}",
        f"Total VP{most}",
        "Share of order dice lost",
    )
    rows = (*blank_rows(("Defender",), 5), ("Attacker", "", "", "–", "", ""))
    return Table("Score (B13, B14)", heads, rows, widths=(1.8, 1, 1, 1.2))


def _meteors(settings: BarrageSettings) -> Table:
    rocks = {weight: settings.rock(weight) for weight in settings.meteors}
    rows = (
        (
            weight.title(),
            str(settings.meteors[weight]),
            inches(2 * radius),
            meteors.roll_name(hits),
            str(strike_value),
        )
        for weight, (radius, hits, strike_value) in rocks.items()
    )
    heads = "Meteor", "Each turn", "Template, across", "Hits", "SV"
    return Table("Meteors (B9, B10)", heads, tuple(rows), widths=(1, 1, 1.5, 3))


def _victory_points(settings: BarrageSettings) -> Table:
    def scored(held: int, broken: bool) -> str:
        objectives = tuple(Objective(name=str(n), at=(0, 0), tagged="defender") for n in range(held))
        lost = (Trooper(name="Lost", side=ATTACKER, models=()),) if broken else ()
        return str(scoring.score(settings, Barrage(objectives=objectives, units=lost))[DEFENDER])

    counts = range(len(settings.objective_spots) + 1)
    cases = {"Either side": False, "The defender, if the attacker is broken": True}
    rows = tuple((case, *(scored(held, broken) for held in counts)) for case, broken in cases.items())
    return Table("Victory points (B13)", ("Objectives held", *map(str, counts)), rows, widths=(4,))


def _form(settings: BarrageSettings, turn: int) -> Slip:
    plan = Map(
        settings.width,
        settings.depth,
        rims={"bottom": "Defender's edge", "top": "Attacker's edge"},
        columns=grid.columns(settings),
        rows=grid.rows(settings),
        note=f"Lines are {inches(settings.grid)} apart, counted from LS and from the defender's edge (B5).",
    )
    plotted = "before the battle" if turn == settings.first_barrage else f"after turn {turn - 1}'s damage"
    names = list(grid.points(settings))
    shared = "may" if settings.same_point == "allowed" else "may not"
    rows = blank_rows(tuple(map(words.capital, meteors.weights(settings))), 1)
    return Slip(
        f"Barrage for turn {turn}{', if it is played' if turn > settings.turns else ''}",
        (
            f"Defender: fill this in {plotted}. Keep it hidden until turn {turn} starts.",
            Table("", ("Meteor", "Grid point"), rows),
            f"Aim where two lines cross, such as {names[len(names) // 2]}. Two meteors {shared} share a point.",
        ),
        plan,
    )


def _template(settings: BarrageSettings, weight: Weight) -> Cutout:
    radius, hits, strike_value = settings.rock(weight)
    notes = f"D{hits} hits at SV{strike_value}", "Any part of a base is enough (B9)"
    return Cutout(f"{weight.title()} meteor", 2 * radius, notes=notes, copies=settings.meteors[weight])
