"""The What if panel's questions: what a position would score, and the exact odds of each of a mission's rolls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from pydantic import Field

from kit.analysis.odds import Odds
from kit.core import words
from kit.core.frozen import Frozen
from kit.display.charts import Curves, chance_bars
from kit.display.prompts import Ask, Board, Number, Pick
from kit.display.scene import Handle
from kit.display.what_if import Answer, WhatIf, unit_dragged, without_fixed_handles
from kit.rules import reserves
from kit.rules.game_length import chance_played
from kit.rules.geometry import Point
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.event import Event
from kit.rulesets.custom.blocks.map import Map
from kit.rulesets.custom.blocks.objective_test import Tested
from kit.rulesets.custom.blocks.place import Placed
from kit.rulesets.custom.blocks.score import Score
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.odds.questions import NEVER, MissionOdds
from kit.rulesets.custom.parts import moments
from kit.rulesets.custom.parts.block import Block
from kit.rulesets.custom.rules import scoring
from kit.rulesets.custom.screen import examples
from kit.rulesets.custom.screen.scene import scene
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Forces

_DICE_ONLY = "the position: these dice do not depend on it"


class WhatIfState(Frozen):
    table: Battle
    turn: int = 0  # of the game that it is from
    rule: str = ""
    units: int = Field(default=3, ge=1, le=12)
    tries: int = Field(default=2, ge=1, le=12)


def start(settings: MissionSettings, example: Forces) -> WhatIfState:
    random = Random(1)
    deployed = examples.set_up_until(settings, example, random)
    tables = [examples.late_game(settings, deployed, settings.mission.length.turns, random) for _ in range(6)]

    def scorers(table: Battle) -> int:
        mission = settings.mission
        return sum(
            bool(b.earned(mission, table, side))
            for b in mission.every(Score)
            for side in mission.each(b.side)
        )

    return WhatIfState(table=max(tables, key=scorers))


def from_game(situation: WhatIfState, view: Battle) -> WhatIfState:
    table = view.but(modelled=False, over=False, turn=max(1, view.turn), to_place=())
    return situation.but(table=table, turn=view.turn)


def drag(
    settings: MissionSettings, situation: WhatIfState, handle: Handle, to: Point, model: int | None
) -> WhatIfState:
    if handle.action != "move":
        return situation
    table = unit_dragged(settings, situation.table, handle, to, model)
    for marker in table.markers:
        if marker.carrier == handle.args["unit"]:
            table = table.with_marker(marker.but(at=table.unit(marker.carrier).centre))
    return situation.but(table=table)


def who_scores(settings: MissionSettings, situation: WhatIfState) -> Answer:
    mission, table = settings.mission, situation.table
    known = all(secret.objective for secret in table.secrets)
    ledger = scoring.score(settings, table.but(over=known))
    in_play = [block for block in mission.every(Score) if block.when in moments.EACH_TURN]
    counts = [e for b in in_play for side in mission.each(b.side) if (e := b.earned(mission, table, side))]
    rows = tuple(
        (e.side.title(), f"{e.points:+g}", f"{e.reason} ({e.rule})") for e in (*counts, *ledger.entries)
    )
    sentences = [f"If the game ended here: {ledger.verdict}"]
    if in_play:
        each = (
            f"{mission.called(side)} {sum(e.points for e in counts if e.side == side):g}"
            for side in mission.sides
        )
        told = f"A count during the game would give {words.listed(each)}."
        sentences = [told, *sentences] if ledger.entries else [told]
    hint = "The kit does not know where a real table's units are." if table.real_table else "Drag any unit."
    sentences += [*ledger.notes, f"{examples.facts(mission, table)} {hint}".strip()]
    shown = without_fixed_handles(scene(settings, table, tray=False))
    shown = replace(shown, handles=tuple(handle for handle in shown.handles if handle.action == "move"))
    board = Board(("Side", "VP", "For"), rows) if rows else None
    basis = "No dice are rolled: the referee counts the position."
    return Answer(shown, tuple(sentences), None, basis, board=board, leaves_out="")


def how_long(settings: MissionSettings, situation: WhatIfState) -> Answer:
    odds = MissionOdds(settings).game_length()
    turn = min(situation.turn, max(odds))
    reached = chance_played(odds, turn)
    odds = Odds(((last, chance / reached) for last, chance in odds.items() if last >= turn), odds.title)
    if len(odds) == 1:
        sentences = [f"The dice have no say: the last turn is turn {min(odds)}."]
    else:
        sentences = [
            f"It lasts {odds.mean:.1f} turns on average.",
            f"Turn {min(odds) + 1} is played {words.percent(chance_played(odds, min(odds) + 1))} of the time.",
        ]
    sooner = " What happens on the table may end it sooner." if "sooner" in odds.title else ""
    chart = chance_bars(odds.title, {f"Turn {last}": chance for last, chance in odds.items()})
    return Answer(None, tuple(sentences), chart, f"Exact.{sooner}", leaves_out="all but the turn")


def _chosen(mission: Mission, blocks: Sequence[Block], situation: WhatIfState) -> tuple[str, tuple[Ask, ...]]:
    """The rule that is asked about, and a control for it if there is a choice."""
    options = {mission.rule(block): f"{mission.rule(block)}: {block.title(mission)}" for block in blocks}
    rule = situation.rule if situation.rule in options else next(iter(options))
    return rule, (Pick("rule", "Rule", rule, options),) if len(options) > 1 else ()


def _rolled(mission: Mission) -> list[Arrive]:
    return [block for block in mission.every(Arrive) if block.needs != reserves.SURE]


def on_by(settings: MissionSettings, rule: str) -> dict[int, float]:
    """For each turn, the chance that one unit has arrived by its end."""
    odds = MissionOdds(settings).arrivals(rule)
    turns = range(1, settings.mission.last_turn + 1)
    return {turn: sum(odds.get(each, 0) for each in turns[:turn]) for turn in turns}


def when_reserves(settings: MissionSettings, situation: WhatIfState) -> Answer:
    mission, many = settings.mission, situation.units
    rule, asks = _chosen(mission, _rolled(mission) or mission.every(Arrive), situation)
    one = on_by(settings, rule)
    lines = {"One unit": one} | ({f"All {many}": {t: p**many for t, p in one.items()}} if many > 1 else {})
    first = next((turn for turn, chance in one.items() if chance), mission.last_turn)
    then = min(first + 1, mission.last_turn)
    never = MissionOdds(settings).arrivals(rule).get(NEVER, 0)
    they_are = f"all {many} are" if many > 1 else "it is"
    sentences = (
        f"A unit comes on in turn {first} with {words.a(words.percent(one[first]))} chance ({rule}).",
        f"By turn {then}, {they_are} on {words.percent(one[then] ** many)} of the time.",
        *([f"A unit never comes {words.percent(never)} of the time."] if never else []),
    )
    chart = Curves("Chance of having arrived", "Turn", lines, percent=True)
    asks += (Number("units", "Units waiting", many, 1, 12, slider=True),)
    return Answer(
        None,
        sentences,
        chart,
        "Exact, if every turn is played.",
        asks,
        leaves_out="the turn: it counts from turn 1",
    )


def will_it_pass(settings: MissionSettings, situation: WhatIfState) -> Answer:
    mission, odds = settings.mission, MissionOdds(settings)
    rule, asks = _chosen(mission, mission.every(Tested), situation)
    tries = {
        words.count(n, "try", "tries"): odds.test(n, rule).get(True, 0)
        for n in range(1, max(6, situation.tries) + 1)
    }
    mine = words.count(situation.tries, "try", "tries")
    sentences = (
        f"With {mine}, it is passed {words.percent(tries[mine])} of the time ({rule}).",
        "Each unit there has one try a turn.",
    )
    asks += (Number("tries", "Tries", situation.tries, 1, 12, slider=True),)
    return Answer(
        None, sentences, chance_bars("Chance of passing", tries, mine), "Exact.", asks, leaves_out=_DICE_ONLY
    )


def what_happens(settings: MissionSettings, situation: WhatIfState) -> Answer:
    mission = settings.mission
    rule, asks = _chosen(mission, mission.every(Event), situation)
    odds = MissionOdds(settings).event(rule)
    chart = chance_bars(odds.title, {f"Result {n}": chance for n, chance in enumerate(odds.values(), 1)})
    rows = tuple((str(n), told, words.percent(chance)) for n, (told, chance) in enumerate(odds.items(), 1))
    likeliest = max(odds, key=odds.__getitem__)
    told = (
        f"No result of {odds.title} is likelier than this, at {words.percent(odds[likeliest])}: {likeliest}"
    )
    board = Board(("Result", "What happens", "Chance"), rows)
    return Answer(None, (told,), chart, f"Exact, for one roll ({rule}).", asks, board, _DICE_ONLY)


def how_many(settings: MissionSettings, situation: WhatIfState) -> Answer:
    mission = settings.mission
    rolled = [block for block in mission.every(Placed) if block.rolls_first(mission)]
    rule, asks = _chosen(mission, rolled, situation)
    odds = MissionOdds(settings).objectives(rule)
    told = f"From {min(odds)} to {max(odds)} are placed: {odds.mean:.1f} on average ({rule})."
    return Answer(None, (told,), odds.bars(), "Exact.", asks, leaves_out=_DICE_ONLY)


def which_map(settings: MissionSettings, situation: WhatIfState) -> Answer:
    odds = MissionOdds(settings).maps()
    told = f"Each of the {len(odds)} maps comes up {words.percent(max(odds.values()))} of the time."
    return Answer(None, (told,), odds.bars(), "Exact.", leaves_out=_DICE_ONLY)


def what_if(mission: Mission) -> WhatIf[WhatIfState]:
    asked: tuple[tuple[str, Callable[[MissionSettings, WhatIfState], Answer], object], ...] = (
        ("What would it score?", who_scores, True),
        ("How long will it last?", how_long, _is_timed(mission)),
        ("When do the reserves come?", when_reserves, _rolled(mission)),
        ("Will the test be passed?", will_it_pass, mission.every(Tested)),
        ("What will the dice table do?", what_happens, mission.every(Event)),
        (
            "How many objectives?",
            how_many,
            any(block.rolls_first(mission) for block in mission.every(Placed)),
        ),
        ("Which map?", which_map, mission.every(Map)[1:]),
    )
    return WhatIf(start, from_game, drag, {title: question for title, question, due in asked if due})


def _is_timed(mission: Mission) -> bool:
    """Whether a number of turns or a roll ends it, and not only the fighting."""
    return any(block.kind in ("length", "result") and block.lets("", "end") for block in mission.blocks)
