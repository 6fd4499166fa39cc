"""The Research Lab's what-if questions."""

from dataclasses import replace

import numpy as np

from kit.analysis.questions import last_turn
from kit.rules import geometry, words
from kit.rules.geometry import Point
from kit.rules.length import chance_played
from kit.rules.prompts import Ask, Board, Number, Pick, Switch
from kit.rules.scene import Disc, Heat, Label, Path, Shape
from kit.rules.what_if import Answer, Bar, Bars, WhatIf
from kit.rulesets.antares.squad import PACES
from kit.rulesets.research_lab import corners, fields, previews, questions
from kit.rulesets.research_lab.settings import SIDES, LabSettings, Side
from kit.rulesets.research_lab.trial import Trial, drag, draw, from_game, start


def _arc_switch(trial: Trial) -> Switch:
    return Switch("arc", "Add ordinary Arc", trial.arc)


def _fields_only(settings: LabSettings, trial: Trial) -> str:
    arc = f" Ordinary Arc is assumed to let a shot through on {settings.arc_passes_on} or less."
    return "It looks at fields only, not at buildings or line of sight." + arc * bool(trial.position.arcs)


def shots_through(settings: LabSettings, trial: Trial) -> Answer:
    around = fields.working(settings, trial.position)
    met = fields.crossed(settings, around, trial.firer, trial.target)
    preview = previews.shot(settings, around, trial.shots, trial.firer, trial.target)
    odds = questions.through(trial.shots, met)
    sentences = (
        preview.text,
        f"At least one reaches the roll to hit {words.percent(1 - odds[0])} of the time (L8, L9). "
        "Drag the firer, the target or a generator.",
    )
    asks = (Number("shots", "Shots", trial.shots, 1, 10, slider=True), _arc_switch(trial))
    scene = draw(settings, trial, "firer", "target").plus(*preview.shapes)
    return Answer(scene, sentences, odds.bars(), f"Exact. {_fields_only(settings, trial)}", asks)


def cover_map(settings: LabSettings, trial: Trial) -> Answer:
    chances = questions.cover_map(settings, fields.working(settings, trial.position), trial.firer)
    levels, counts = np.unique(chances.round(9), return_counts=True)
    shares = dict(zip(levels[::-1].tolist(), (counts[::-1] / chances.size).tolist(), strict=True))
    scene = draw(settings, trial, "firer").plus(previews.tag(trial.firer, "Firer"))
    scene = replace(scene, heat=Heat(1 - chances, 1, ("A shot gets through: 100%", "0%")))
    sentences = (
        f"Fields shelter {1 - shares.get(1.0, 0):.0%} of the table from this firer. "
        f"In the best cover, {words.percent(levels[0])} of shots get through.",
        "Each field casts a shadow, and shadows stack (L9). Drag the firer or a generator.",
    )
    rows = tuple((words.percent(level), words.percent(share)) for level, share in shares.items())
    basis = f"Exact at the middle of each cell of the map. {_fields_only(settings, trial)}"
    board = Board(("Shots that get through", "Share of the table"), rows)
    return Answer(scene, sentences, None, basis, (_arc_switch(trial),), board)


def landing(settings: LabSettings, trial: Trial) -> Answer:
    around = fields.working(settings, trial.position)
    kinds = {"blast": "An overhead blast", "net": "A Net", "munition": "A special munition"}
    asks: tuple[Ask, ...] = (Pick("falling", "What lands", trial.falling, kinds),)
    if trial.falling == "munition":
        preview = previews.munition(settings, around, trial.landing, trial.firer)
        scene, chart = draw(settings, trial, "firer", "landing"), None
        rule = "A generator's field moves a munition to its nearest edge (L11)."
        basis = (
            "Overlapping fields share one edge. Between equally near points, the kit goes towards the firer."
        )
    else:
        thing = "pin" if trial.falling == "net" else "hit"
        preview = previews.blast(settings, around, trial.hits, trial.landing, thing)
        scene = draw(settings, trial, "landing")
        over = len(fields.covering(around, trial.landing))
        left = {
            words.count(n, "field"): fields.halved(settings, trial.hits, n) for n in range(max(2, over) + 1)
        }
        bars = tuple(Bar(label, hits, str(hits)) for label, hits in left.items())
        chart = Bars(f"{thing.title()}s left", bars, words.count(over, "field"))
        asks += (Number("hits", f"{thing.title()}s", trial.hits, 1, 20, slider=True),)
        rule = "Only the point hit counts (L10)."
        often = "for each field" if settings.blast_in_two == "each" else "once, however many fields there are"
        basis = f"By the rulings, it rounds {settings.halving} and applies {often}."
    sentences = (preview.text, f"{rule} Drag the red ring, or push two generators together.")
    return Answer(
        scene.plus(*preview.shapes),
        sentences,
        chart,
        f"No dice are rolled. {basis}",
        (*asks, _arc_switch(trial)),
    )


def race(settings: LabSettings, trial: Trial) -> Answer:
    table, stride = trial.table, trial.move * (PACES.index(trial.pace) + 1)
    spots = {each.name: table.place_of(each) for each in table.generators if not each.off}
    runs = {
        (name, side): questions.quickest(
            settings, corners.edges(settings, table, side), at, stride, trial.enters
        )
        for name, at in spots.items()
        for side in SIDES
    }
    lengths = last_turn(settings.length)

    def when(turn: int) -> str:
        played = chance_played(lengths, turn)
        return (
            str(turn) if turn <= settings.turns else f"{turn} ({played:.0%})" if played else f"{turn} (late)"
        )

    def in_time(side: Side) -> int:
        return sum(runs[name, side].carried_off <= settings.turns for name in spots)

    shapes: list[Shape] = []
    for (name, side), run in runs.items():
        shapes += _route(run, spots[name], stride, side, run.reached - trial.enters)
    for name, at in spots.items():
        blue, orange = (runs[name, side].reached for side in SIDES)
        first = None if blue == orange else SIDES[orange < blue]
        text = f"{(first or 'both').title()}\nturn {min(blue, orange)}"
        shapes.append(Label(at, text, "name", first, "above", (settings.field_radius,) * 2))
    rows = tuple(
        (
            name.split()[-1],
            *(
                when(turn)
                for side in SIDES
                for turn in (runs[name, side].reached, runs[name, side].carried_off)
            ),
        )
        for name in spots
    )
    heads = ("Generator", *(f"{side.title()} {does}" for side in SIDES for does in ("there", "home")))
    sentences = (
        f"At a {trial.pace} of {words.inches(stride)}, blue has time to carry off {in_time(SIDES[0])} of the "
        f"generators by turn {settings.turns}, and orange {in_time(SIDES[1])}.",
        "The figures are turns, and each dot ends a move. A percentage is the chance that the game lasts "
        "that long. Drag a generator.",
    )
    asks = (
        Pick("pace", "Pace", trial.pace, {"run": "Run", "sprint": "Sprint"}),
        Number("move", "Move (inches)", trial.move, 1, 15, slider=True),
        Number("enters", "Enters on turn", trial.enters, 1, 4, slider=True),
    )
    basis = (
        "One model for each generator, in a straight line with nothing in the way. Picking up ends a move. "
        "The paces and the extra turn are assumed."
    )
    scene = draw(settings, trial.but(arc=False)).plus(*shapes)
    return Answer(scene, sentences, None, basis, asks, Board(heads, rows))


def _route(run: questions.Run, to: Point, stride: float, side: str, stops: int) -> list[Shape]:
    bearing = geometry.bearing_of(run.gate, to)
    dots = (geometry.towards(run.gate, bearing, stride * turn) for turn in range(1, stops + 1))
    return [Path((run.gate, to), "range", side), *(Disc(dot, 0.4, "ghost", side) for dot in dots)]


WHAT_IF = WhatIf(
    start,
    from_game,
    drag,
    {
        "Will the shots get through?": shots_through,
        "Where is the cover?": cover_map,
        "What if it lands in a field?": landing,
        "Who wins the race?": race,
    },
)
