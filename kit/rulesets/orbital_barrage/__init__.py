"""Orbital Barrage, for Beyond the Gates of Antares, 2nd edition."""

from kit.authoring.ruleset import Ruleset
from kit.bots import firefight
from kit.rules import forces, terrain
from kit.rules.real_table import use_real_table
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.rules import base_game, squad
from kit.rulesets.antares.rules.turns import set_turn
from kit.rulesets.orbital_barrage import state
from kit.rulesets.orbital_barrage.army_lists import ARMIES
from kit.rulesets.orbital_barrage.bots.stand_in import assault, open_fire
from kit.rulesets.orbital_barrage.bots.studies import WHOLE_GAME
from kit.rulesets.orbital_barrage.lessons.coach import COACH
from kit.rulesets.orbital_barrage.lessons.demonstration import demonstration
from kit.rulesets.orbital_barrage.lessons.syllabus import SYLLABUS
from kit.rulesets.orbital_barrage.odds.questions import BarrageOdds
from kit.rulesets.orbital_barrage.pack import pack
from kit.rulesets.orbital_barrage.rules import barrage, battle, real_table, scoring, set_up, turns
from kit.rulesets.orbital_barrage.screen import prompts, scene, side_tabs
from kit.rulesets.orbital_barrage.screen.turn_order import TURN_ORDER
from kit.rulesets.orbital_barrage.screen.what_if import WHAT_IF
from kit.rulesets.orbital_barrage.settings import SIDES, BarrageSettings

RULESET = Ruleset(
    sides=SIDES,
    settings=BarrageSettings,
    state=state.Barrage,
    example=state.Example,
    start=state.start,
    actions=(
        *(set_up.scatter_objectives, set_up.start_battle, turns.end_turn),
        *(barrage.plot, barrage.declare, barrage.dash, barrage.stay, barrage.scatter, barrage.damage),
        *(battle.move, battle.dig_in, battle.give_order, battle.hold, forces.lose, squad.pin),
        *(set_up.add_unit, forces.edit_unit, set_up.remove_unit, *terrain.ACTIONS),
        *(forces.set_strength, battle.move_objective, battle.set_tag, set_turn),
        *(use_real_table, real_table.report_break),
        *(firefight.use_model, stand_in.draw, stand_in.hold_fire, open_fire, assault),
    ),
    view=state.view,
    status=prompts.status,
    prompts=prompts.prompts,
    side_tabs=side_tabs.side_tabs,
    scene=scene.scene,
    score=scoring.score,
    odds=BarrageOdds,
    what_if=WHAT_IF,
    armies=ARMIES,
    whole_game=WHOLE_GAME,
    stand_in=stand_in.StandIn(),
    pack=pack,
    syllabus=SYLLABUS,
    turn_order=TURN_ORDER,
    demonstration=demonstration,
    coach=COACH,
    secrets=True,
    assumptions=(
        *base_game.ASSUMPTIONS,
        "An objective is a point. A side controls it with a scoring unit in range and no enemy in range.",
        "A dash needs an unspent order die (Ambush counts as one) and a test on Init less pins. "
        "A unit tries once a barrage. Passing uses its order, and failing costs nothing.",
        "A save is Res, plus cover, plus being dug in, less SV. Hits are spread evenly over the models, "
        "and one failed save removes a model. The kit removes those nearest the impact.",
        "A unit is in cover when more than half its models are in one piece of terrain. Moving ends being dug in.",
        "A unit takes one pin from each meteor that hits it.",
        "All meteors land before any does damage. They then do damage in turn, heavy first.",
        "When spare hits are diced for, one die picks the unit that takes the first, and the rest follow in turn.",
        "An entering unit ends within a sprint of its edge. Other moves are measured and logged, but not limited.",
        "The example terrain's cover bonuses are stand-ins.",
        "The grid's letters and numbers are the kit's own, apart from LS and RS.",
    ),
)
