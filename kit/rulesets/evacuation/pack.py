"""Evacuation on paper: the brief, the reserves table and roster, and the pad."""

from collections.abc import Iterator
from itertools import groupby

from kit.core import words
from kit.display import pack as paper
from kit.display.pack import (
    Box,
    Cutout,
    Handout,
    Map,
    Pack,
    Pictured,
    Rim,
    Sheet,
    Table,
    Track,
    across,
    inches,
    span,
)
from kit.display.scene import Area, Label, Shape
from kit.rules import geometry, plane
from kit.rulesets.evacuation.rules import measuring, reserves
from kit.rulesets.evacuation.screen import boards, scene, turn_order
from kit.rulesets.evacuation.settings import ATTACKER, SLOTS, Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Squad

RIMS: dict[Edge, Rim] = {"left": "left", "right": "right", "far": "top", "near": "bottom"}
SETTLED = 30  # by this turn, no allowed settings change a reserve roll any more
MOST_COLUMNS, ROSTER = 8, 12


def pack(settings: EvacuationSettings) -> Pack:
    faces = words.listed(f"{faces} {edge}" for edge, faces in reserves.edge_faces(settings).items())
    edges = boards.edges(settings)
    roster = ("Unit in reserve", "Slot", "Transport?", "Scout or MTC?", "Arrived on turn", "Edge")
    pad = f"Armour {settings.armour}, {words.count(settings.structure, 'structure point')} (E12)"
    return Pack(
        map=_map(settings),
        scoring=(paper.turn_track(settings.length, "E11"), _structure(settings), _result()),
        joint_rulings={
            tuple(f"edge_{face}" for face in range(1, 7)): f"The edge diagram is lost. Its stand-in: {faces}",
            ("pad_width", "pad_depth", "width", "depth"): (
                f"The pad is {inches(settings.pad_width)} by {inches(settings.pad_depth)}, "
                f"on a table {inches(settings.width)} by {inches(settings.depth)}"
            ),
        },
        reference=(_force_chart(settings),),
        sheets=(
            Sheet(
                "Reserves",
                (
                    *_reserves(settings),
                    Table("Then roll a D6 for its edge (E8, stand-in)", edges.heads, edges.rows),
                    Table(
                        "The attacker's reserves", roster, paper.blank_rows(("",) * ROSTER, 5), widths=(2.2,)
                    ),
                ),
            ),
        ),
        cutouts=(
            Cutout("Landing pad", settings.pad_width, settings.pad_depth, (pad, "Its size is a ruling")),
        ),
        handout=_handout(settings),
    )


def _map(settings: EvacuationSettings) -> Map:
    (low, high), middle = measuring.pad_corners(settings), settings.pad[0]
    shapes: list[Shape] = []
    for who, reach in settings.zones.items():
        zone, top = scene.zone_of(settings, reach)
        shapes.append(Area(plane.outline(zone), "range" if who == "Scouts" else "zone"))
        shapes.append(Label((middle, top), f"{who} within {inches(reach)}", "name", sits="above"))
    shapes.append(Area(geometry.rectangle(*low, *high), "building"))
    shapes.append(Label(settings.pad, "Pad", "name", clear=(settings.pad_width / 2, settings.pad_depth / 2)))
    return Map(
        settings.width,
        settings.depth,
        tuple(shapes),
        (
            *paper.table_size(settings.width, settings.depth),
            across("bottom", (0, 0), low),
            across("bottom", low, (high[0], 0)),
            across("right", (settings.width, 0), high),
        ),
        {RIMS[edge]: f"Reserves on {faces}" for edge, faces in reserves.edge_faces(settings).items()},
        note=f"A stand-in for the author's lost diagram. Measure from the pad's {settings.measured_from}.",
    )


def _handout(settings: EvacuationSettings) -> Handout:
    arrives = f"Each waiting unit rolls a D6. It needs a total of {settings.arrives_on}."
    damage = f"Glancing hits damage the pad on {settings.glancing_on}+, penetrating hits on {settings.penetrating_on}+."
    leaves = f"From turn {settings.turns}, roll a D6. It leaves on {settings.leaves_on}+."
    return Handout(
        win=(
            f"Attacker: destroy the pad. It has Armour {settings.armour} and "
            f"{words.count(settings.structure, 'structure point')}.",
            "Defender: keep it standing until the last shuttle leaves.",
            "The author's diagram is lost, so this map is the kit's stand-in.",
        ),
        turn=(
            Pictured(turn_order.RESERVES, arrives, "dice"),
            Pictured(turn_order.ARRIVE, "Roll for its table edge, or Deep Strike.", "arrive"),
            Pictured(turn_order.ATTACK, damage, "shoot"),
            Pictured(turn_order.DEFEND, "Stop the attackers. Play first if you won the roll-off.", "shield"),
            Pictured(turn_order.SHUTTLE, leaves, "ship"),
        ),
        mistakes=(
            "Deploying every attacker. Only one Troops or Scout unit starts, at least "
            f"{inches(settings.lead_gap)} from every defender.",
            f"Forgetting reserve modifiers. Each later turn {settings.turn_bonus:+d}, Fast Attack "
            f"{settings.fast_attack_bonus:+d}, Heavy Support {settings.heavy_support_bonus:+d}, transport "
            f"{settings.transport_bonus:+d}, Scout or Move Through Cover {settings.scout_bonus:+d}. "
            f"A natural {settings.always_on} always arrives.",
            "Playing for kills. They score nothing: only the pad counts.",
        ),
    )


def _structure(settings: EvacuationSettings) -> Track:
    standing = (Box(str(left)) for left in range(settings.structure, 0, -1))
    title = f"The pad's structure points, at Armour {settings.armour} (E12)"
    return Track(title, (*standing, Box("0", below="attacker wins", bold=True)))


def _result() -> Table:
    heads = "Defender", "Attacker", "Last turn", "Structure left", "Winner"
    return Table("Result (E2)", heads, paper.blank_rows(("",), 4), widths=(1.6, 1.6))


def _force_chart(settings: EvacuationSettings) -> Table:
    limits = (span(*limit) for limit in settings.chart.values())
    return Table("Force chart (E1)", ("Slot", *SLOTS.values()), (("Choices", *limits),))


def _kinds() -> Iterator[tuple[str, Squad]]:
    for name, units in reserves.kinds().items():
        yield from zip((name, "… with a transport", "… with Scout or MTC", "… with both"), units, strict=True)


def _reserves(settings: EvacuationSettings) -> Iterator[Table]:
    """The tables of reserve rolls. Turns that need the same rolls share a column."""
    kinds = list(_kinds())
    if settings.deep_strikers == "base-game":
        kinds.append(("Any unit using Deep Strike", Squad(name="Any", side=ATTACKER, deep_strike=True)))

    def needs(turn: int) -> list[str]:
        return [str(reserves.need(settings, unit, turn)) for _, unit in kinds]

    columns = []
    for column, run in groupby(range(1, SETTLED + 1), needs):
        turns = list(run)
        head = f"{turns[0]}+" if turns[-1] == SETTLED else span(turns[0], turns[-1])
        columns.append((f"Turn {head}", *column))
    note = 'MTC is Move Through Cover. "No roll" arrives for certain. Go by the slot that a unit was bought in (E7).'
    for first in range(0, len(columns), MOST_COLUMNS):
        names = ("Unit", *(name for name, _ in kinds))
        heads, *rows = zip(names, *columns[first : first + MOST_COLUMNS], strict=True)
        title = (
            "Later turns" if first else "The D6 roll that brings a unit on, with modifiers counted (E5, E6)"
        )
        yield Table(title, heads, tuple(rows), note, (3,))
