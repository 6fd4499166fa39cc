"""The Research Lab, by Jasper Batcher, for Beyond the Gates of Antares, 2nd edition."""

from kit.authoring.ruleset import Ruleset
from kit.bots import firefight
from kit.rules import forces, terrain
from kit.rules.real_table import use_real_table
from kit.rulesets.antares.bots.stand_in import draw
from kit.rulesets.antares.rules import base_game, squad
from kit.rulesets.antares.rules.turns import set_turn
from kit.rulesets.research_lab import state
from kit.rulesets.research_lab.army_lists import ARMIES
from kit.rulesets.research_lab.bots import stand_in
from kit.rulesets.research_lab.bots.studies import WHOLE_GAME
from kit.rulesets.research_lab.lessons.coach import COACH
from kit.rulesets.research_lab.lessons.demonstration import demonstration
from kit.rulesets.research_lab.lessons.syllabus import SYLLABUS
from kit.rulesets.research_lab.odds.questions import LabOdds
from kit.rulesets.research_lab.pack import pack
from kit.rulesets.research_lab.rules import (
    battle,
    count_up,
    generators,
    lab,
    scoring,
    set_up,
    shooting,
    turns,
)
from kit.rulesets.research_lab.screen import prompts, scene, side_tabs
from kit.rulesets.research_lab.screen.turn_order import TURN_ORDER
from kit.rulesets.research_lab.screen.what_if import WHAT_IF
from kit.rulesets.research_lab.settings import SIDES, LabSettings

RULESET = Ruleset(
    sides=SIDES,
    settings=LabSettings,
    state=state.Race,
    example=state.Example,
    start=state.start,
    actions=(
        *(set_up.choose_corners, set_up.start_battle, turns.end_turn),
        *(battle.enter, battle.move, battle.lose, squad.pin),
        *(generators.pick_up, generators.drop, generators.carry_off, generators.hold),
        *(shooting.shoot, shooting.shoot_through, shooting.blast, shooting.munition, shooting.remove_arc),
        *(lab.hold_lab, lab.damage_lab),
        *(use_real_table, count_up.count_generators, count_up.count_lab),
        *(firefight.use_model, draw, stand_in.hold_fire),
        *(stand_in.open_fire, stand_in.assault, stand_in.fire_at_lab),
        *(set_up.add_unit, forces.edit_unit, set_up.remove_unit, *terrain.ACTIONS),
        *(battle.set_strength, generators.move_generator, shooting.move_arc, lab.set_lab_damage, set_turn),
    ),
    view=state.view,
    status=prompts.status,
    prompts=prompts.prompts,
    side_tabs=side_tabs.side_tabs,
    scene=scene.scene,
    score=scoring.score,
    odds=LabOdds,
    what_if=WHAT_IF,
    armies=ARMIES,
    pack=pack,
    whole_game=WHOLE_GAME,
    stand_in=stand_in.STAND_IN,
    syllabus=SYLLABUS,
    turn_order=TURN_ORDER,
    demonstration=demonstration,
    coach=COACH,
    fixed_rulings=(
        "L7: a generator is picked up on contact. If its carrier is destroyed, it drops where the unit stood.",
        "L7: equal VP is a draw.",
    ),
    assumptions=(
        *base_game.ASSUMPTIONS,
        "An entering unit ends within a sprint of its edges, and a leaving unit starts within one. "
        "Other moves are measured and logged, but not limited, and only their ends are checked.",
        "Exactly the first wave enters on turn 1, and no more.",
        "The sides' colours and the die for corners are the kit's own.",
        "Woods, ruins, buildings and hills block sight between the corners, and craters do not.",
        "A unit is in the lab when any model's centre is. A unit that cannot hold objectives cannot carry "
        "a generator or score the lab, but does contest the lab.",
        "A carried generator is at the centre of its unit. A unit that carries one off does not come back.",
        "How a hit becomes damage to a building is unknown, so you apply the threshold and enter the damage done. "
        "The lab falls when that reaches its Damage Value, and its rubble does not repel generators.",
        "A shot is one line from the firer to the target. The kit tests fields, and you judge line of sight.",
        "Overlapping fields share one edge. A munition with no single nearest point moves towards its firer. "
        "Ordinary Arc destroys it only if it ends up there.",
        "How long ordinary Arc lasts, and what it does to a blast, are left to your rulebook.",
    ),
)
