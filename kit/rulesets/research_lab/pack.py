"""The Research Lab on paper: the brief, the fields' tables, and the fields themselves."""

from collections.abc import Iterator
from itertools import pairwise

from kit.core import words
from kit.display.pack import (
    Cutout,
    Handout,
    Map,
    Pack,
    Pictured,
    Table,
    across,
    blank_rows,
    inches,
    table_size,
    turn_track,
)
from kit.display.scene import Area, Disc, Label, Path, Shape
from kit.rules import geometry
from kit.rulesets.research_lab.odds.questions import chance_through
from kit.rulesets.research_lab.rules import corners, fields
from kit.rulesets.research_lab.rules.lab import measured_face
from kit.rulesets.research_lab.screen import turn_order as phase
from kit.rulesets.research_lab.settings import BLUE, ORANGE, SIDES, LabSettings
from kit.rulesets.research_lab.state import Bearer, Race

MARKER = 1  # a generator marker's width. It is measured to as a point
HITS, ARMIES = range(1, 13), range(3, 15)  # the tables' columns


def pack(settings: LabSettings) -> Pack:
    generators = len(settings.generator_spots)
    notes = (
        f"Roll a D10 for each shot: {settings.passes_on} or less gets through (L8)",
        f"Blast hits and Net pins are divided by {settings.blast_divisor} (L10)",
        "Special munitions move to the edge (L11)",
    )
    shift = settings.lab_shift
    where = f"{inches(abs(shift))} {'right' if shift > 0 else 'left'} of centre" if shift else "centred"
    lab = f"The lab is {inches(settings.lab_width)} by {inches(settings.lab_depth)}, and {where}"
    return Pack(
        map=_map(settings),
        scoring=(turn_track(settings.length, "L6", assumed=True), _score_boxes(settings)),
        joint_rulings={("lab_width", "lab_depth", "lab_shift"): lab},
        reference=(_first_wave(settings), _shots(settings), _blasts(settings)),
        cutouts=(
            Cutout("Shield field", 2 * settings.field_radius, notes=notes, copies=generators),
            *(Cutout(f"Gen {number + 1}", MARKER) for number in range(generators)),
        ),
        handout=_handout(settings),
    )


def _shapes(settings: LabSettings) -> Iterator[Shape]:
    middle, reach = settings.width / 2, min(settings.screen_depth, settings.depth)
    yield Area(geometry.rectangle(0.88 * middle, 0, 1.12 * middle, reach), "ruin")
    yield Area(walls := geometry.rectangle(*settings.lab), "building")
    yield Label(geometry.centre(walls), "Lab", "name", clear=(settings.lab_width / 2, settings.lab_depth / 2))
    for at in settings.generator_spots:
        yield Disc(at, settings.field_radius, "field")
        yield Disc(at, settings.width / 100, "marker")
    for side in SIDES:
        own = corners.edges(settings, Race(), side)
        yield Path(own, "clear")
        yield Label(own[1], "Entry", "name", sits="above", clear=(0, 1))
    yield Label((middle, reach / 2), f"Blocking terrain, about {inches(settings.screen_depth)} in")


def _map(settings: LabSettings) -> Map:
    width, depth, spots = settings.width, settings.depth, settings.generator_spots
    left, _, right, _ = settings.lab
    face = right, measured_face(settings)
    stops = [(0, spots[0][1]), *spots, (width, spots[0][1])]
    side, corner, along = corners.edges(settings, Race(), BLUE)
    return Map(
        width,
        depth,
        tuple(_shapes(settings)),
        (
            *table_size(width, depth),
            *(across("top", start, end) for start, end in pairwise(stops)),
            across("left", (0, depth), spots[0]),
            across("right", (width, depth), face),
            across("left", corner, side),
            across("bottom", corner, along),
        ),
        note=f"Dots are generators, each with a field {inches(settings.field_radius)} from its centre. "
        f"The lab is {inches(settings.lab_width)} by {inches(settings.lab_depth)}, "
        f"and {inches(left)} from the left edge.",
    )


def _handout(settings: LabSettings) -> Handout:
    shot = (
        Disc((15, 10), 7, "field"),
        Disc((15, 10), 1.2, "marker"),
        Disc((2.5, 6), 1.8, "base", BLUE),
        Disc((27.5, 6), 1.8, "base", ORANGE),
        Path(((5, 6), (25, 6)), "measure", arrow=True),
    )
    return Handout(
        win=(
            f"Have more victory points (VP) after turn {settings.turns}, or an extra turn.",
            f"A generator is {settings.held_vp} VP held, or {settings.carried_vp} carried off by your corner.",
            f"Having the lab to yourself is {settings.lab_vp} VP.",
        ),
        turn=(
            Pictured(
                phase.ENTER, f"{settings.first_wave}% of your army on turn 1. The rest later.", "arrive"
            ),
            Pictured(phase.MOVE, "Draw order dice. Touch a generator to pick it up.", "carry"),
            Pictured(
                phase.SHOOT, f"Through a field, each shot first needs {settings.passes_on} or less.", shot
            ),
            Pictured(phase.SCORE, "Only the end of the game counts.", "score"),
        ),
        mistakes=(
            "Rolling to hit first. Test each shot against each field that it crosses, and then roll to hit.",
            "Carrying a generator into the lab. Drop it outside first.",
            f"Leaving by any edge. Carry a generator off within {inches(settings.entry_range)} of your own corner.",
        ),
    )


def _score_boxes(settings: LabSettings) -> Table:
    heads = (
        "Player",
        f"Generators held, {settings.held_vp} VP each",
        f"Carried off, {settings.carried_vp} VP each",
        f"Sole control of the lab, {settings.lab_vp} VP",
        "Total VP",
    )
    note = (
        f"Damage to the lab: __________ of {settings.damage_value}. Its Damage Threshold is "
        f"{settings.damage_threshold}. Nobody scores it once it is destroyed (L13)."
    )
    return Table("Score (L7)", heads, blank_rows(("Left corner", "Right corner"), 4), note, (1.8,))


def _first_wave(settings: LabSettings) -> Table:
    def entering(size: int) -> str:
        army = Race(units=tuple(Bearer(name=str(n), side=BLUE) for n in range(size)))
        return str(corners.first_wave(settings, army, BLUE))

    heads = f"{settings.army_counted_in.replace('-', ' ').capitalize()} in the army", *map(str, ARMIES)
    return Table("The first wave (L5)", heads, (("Enter on turn 1", *map(entering, ARMIES)),), widths=(5,))


def _shots(settings: LabSettings) -> Table:
    row = [fields.of_generator(settings, "A field", at) for at in settings.generator_spots]
    crossed = range(1, len(row) + 1)
    chances = (words.percent(chance_through(row[:n])) for n in crossed)
    heads = "Generators' fields crossed", *map(str, crossed)
    return Table("Shots (L8, L9)", heads, (("Chance of getting through", *chances),), widths=(5 / 3,))


def _blasts(settings: LabSettings) -> Table:
    rows = tuple(
        (f"Left in {words.count(n, 'field')}", *(str(fields.halved(settings, hits, n)) for hits in HITS))
        for n in (1, 2)
    )
    return Table("Blasts and Nets (L10)", ("Hits or pins", *map(str, HITS)), rows, widths=(5,))
