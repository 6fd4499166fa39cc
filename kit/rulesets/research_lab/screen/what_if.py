"""The Research Lab's what-if questions."""

from dataclasses import replace

import numpy as np

from kit.core import words
from kit.display.charts import Bar, Bars
from kit.display.prompts import Ask, Board, Number, Pick, Switch
from kit.display.scene import Heat
from kit.display.what_if import Answer, WhatIf
from kit.rulesets.research_lab.odds import questions
from kit.rulesets.research_lab.rules import fields
from kit.rulesets.research_lab.screen import previews
from kit.rulesets.research_lab.screen.race import race
from kit.rulesets.research_lab.screen.what_if_state import WhatIfState, drag, draw, from_game, start
from kit.rulesets.research_lab.settings import LabSettings

_BUT_FIELDS = "all but the fields: the firer is not one of your units, so drag it"


def _arc_switch(situation: WhatIfState) -> Switch:
    return Switch("arc", "Add ordinary Arc", situation.arc)


def _fields_only(settings: LabSettings, situation: WhatIfState) -> str:
    text = "It looks at fields only, not at buildings or line of sight."
    if situation.position.arcs:
        text += f" Ordinary Arc is assumed to let a shot through on {settings.arc_passes_on} or less."
    return text


def shots_through(settings: LabSettings, situation: WhatIfState) -> Answer:
    around = fields.working(settings, situation.position)
    met = fields.crossed(settings, around, situation.firer, situation.target)
    preview = previews.shot(settings, around, situation.shots, situation.firer, situation.target)
    odds = questions.through(situation.shots, met)
    sentences = (
        preview.text,
        f"At least one reaches the roll to hit {words.percent(1 - odds[0])} of the time (L8, L9). "
        "Drag the firer, the target or a generator.",
    )
    asks = (Number("shots", "Shots", situation.shots, 1, 10, slider=True), _arc_switch(situation))
    scene = draw(settings, situation, "firer", "target").plus(*preview.shapes)
    basis = f"Exact. {_fields_only(settings, situation)}"
    return Answer(scene, sentences, odds.bars(), basis, asks, leaves_out=_BUT_FIELDS)


def cover_map(settings: LabSettings, situation: WhatIfState) -> Answer:
    chances = questions.cover_map(settings, fields.working(settings, situation.position), situation.firer)
    levels, counts = np.unique(chances.round(9), return_counts=True)
    shares = dict(zip(levels[::-1].tolist(), (counts[::-1] / chances.size).tolist(), strict=True))
    scene = draw(settings, situation, "firer").plus(previews.tag(situation.firer, "Firer"))
    scene = replace(scene, heat=Heat(1 - chances, 1, ("A shot gets through: 100%", "0%")))
    sentences = (
        f"Fields shelter {1 - shares.get(1.0, 0):.0%} of the table from this firer. "
        f"In the best cover, {words.percent(levels[0])} of shots get through.",
        "Each field casts a shadow, and shadows stack (L9). Drag the firer or a generator.",
    )
    rows = tuple((words.percent(level), words.percent(share)) for level, share in shares.items())
    basis = f"Exact at the middle of each cell of the map. {_fields_only(settings, situation)}"
    board = Board(("Shots that get through", "Share of the table"), rows)
    return Answer(scene, sentences, None, basis, (_arc_switch(situation),), board, _BUT_FIELDS)


def landing(settings: LabSettings, situation: WhatIfState) -> Answer:
    around = fields.working(settings, situation.position)
    kinds = {"blast": "An overhead blast", "net": "A Net", "munition": "A special munition"}
    asks: tuple[Ask, ...] = (Pick("falling", "What lands", situation.falling, kinds),)
    if situation.falling == "munition":
        preview = previews.munition(settings, around, situation.landing, situation.firer)
        scene, chart = draw(settings, situation, "firer", "landing"), None
        rule = "A generator's field moves a munition to its nearest edge (L11)."
        basis = (
            "Overlapping fields share one edge. Between equally near points, the kit goes towards the firer."
        )
    else:
        thing = "pin" if situation.falling == "net" else "hit"
        preview = previews.blast(settings, around, situation.hits, situation.landing, thing)
        scene = draw(settings, situation, "landing")
        over = len(fields.covering(around, situation.landing))
        left = [fields.halved(settings, situation.hits, n) for n in range(max(2, over) + 1)]
        bars = tuple(Bar(words.count(n, "field"), hits, str(hits)) for n, hits in enumerate(left))
        chart = Bars(f"{thing.title()}s left", bars, words.count(over, "field"))
        asks += (Number("hits", f"{thing.title()}s", situation.hits, 1, 20, slider=True),)
        rule = "Only the point hit counts (L10)."
        often = "for each field" if settings.blast_in_two == "each" else "once, however many fields there are"
        basis = f"By the rulings, it rounds {settings.halving} and applies {often}."
    sentences = (preview.text, f"{rule} Drag the red ring, or push two generators together.")
    return Answer(
        scene.plus(*preview.shapes),
        sentences,
        chart,
        f"No dice are rolled. {basis}",
        (*asks, _arc_switch(situation)),
        leaves_out="all but the fields: the red ring is not your game's, so drag it",
    )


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
