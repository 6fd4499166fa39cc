"""Whole games of a mission: its forces, its endings, its questions, and what they leave out."""

from kit.bots import firefight
from kit.bots.players import WholeGame
from kit.bots.studies import Axis, Balance, Grid, Study, Sweep, wins
from kit.rules.ledger import DRAW
from kit.rulesets.custom.blocks.sudden_death import SuddenDeath
from kit.rulesets.custom.bots import secret_choices, styles
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.rules import scoring
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Forces


def ending(settings: MissionSettings, state: Battle) -> str:
    """What ended the game and, if it is a draw, why."""
    mission = settings.mission
    block = mission.numbered(state.ending_rule)
    told = block.cause(mission) if isinstance(block, SuddenDeath) else state.ending
    if (ledger := scoring.score(settings, state)).winner != DRAW:
        return told
    first, second = (ledger[side] for side in mission.sides)
    why = "too small a lead" if first != second else "the scores level" if first else "no score"
    return f"{told}, with {why}"


def muster(settings: MissionSettings, example: Forces) -> Forces:
    """The example, with each side's force grown or cut to its share."""
    mission = settings.mission
    shares = mission.model.first_force, mission.model.second_force
    if shares == (100, 100):
        return example
    units = []
    for side, share in zip(mission.sides, shares, strict=True):
        force = [unit.but(points=unit.points or unit.size) for unit in example.force(side)]
        points = sum(unit.points for unit in force) * share / 100
        units += example.force(side) if share == 100 else firefight.mustered(force, points)
    return example.but(units=tuple(units))


def whole_game(mission: Mission) -> WholeGame[MissionSettings, Battle, Forces]:
    first, second = mission.sides
    measure = wins(first, f"{mission.called(first)}’s")
    even = Balance("first_force", 40, 250, measure=measure)
    questions: dict[str, Study] = {f"How large a force does {mission.called(first)} need?": even}
    if "length_turns" in mission.numbers:
        questions["Does the number of turns matter?"] = Sweep(Axis("length_turns"))
    questions["Does it hang on how the sides play?"] = Grid(Axis(first), Axis(second))
    questions["Does it hang on how deadly the guns are?"] = Sweep(Axis("hits_on", (1, 3, 5, 7, 9)))
    questions |= secret_choices.questions(mission)
    left_out = (
        (f"Left out, as only people can play it: {' '.join(mission.left_out)}",) if mission.left_out else ()
    )
    return WholeGame(
        styles={side: styles.styles(side) for side in mission.sides},
        due=styles.due,
        candidates=styles.candidates,
        passes=styles.passes,
        ending=ending,
        basis=(firefight.BASIS, "The forces are stand-ins, and there is no morale.", *left_out),
        questions=questions,
        measure=measure,
        muster=muster,
        force_sizes=("first_force", "second_force"),
        sample_hidden=styles.sample_hidden,
    )
