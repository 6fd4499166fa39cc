"""Evacuation!, by Coldsteel, for Warhammer 40,000, 6th edition."""

from kit.authoring.ruleset import Ruleset
from kit.bots import firefight
from kit.rules import forces, terrain
from kit.rules.real_table import use_real_table
from kit.rulesets.evacuation import state
from kit.rulesets.evacuation.army_lists import ARMIES
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.bots.studies import WHOLE_GAME
from kit.rulesets.evacuation.lessons.coach import COACH
from kit.rulesets.evacuation.lessons.demonstration import demonstration
from kit.rulesets.evacuation.lessons.syllabus import SYLLABUS
from kit.rulesets.evacuation.odds import forecast
from kit.rulesets.evacuation.odds.questions import EvacuationOdds
from kit.rulesets.evacuation.pack import pack
from kit.rulesets.evacuation.rules import army, attacks, battle, landing, real_table, reserves, set_up, turns
from kit.rulesets.evacuation.screen import prompts, scene, side_tabs
from kit.rulesets.evacuation.screen.turn_order import TURN_ORDER
from kit.rulesets.evacuation.screen.what_if import WHAT_IF
from kit.rulesets.evacuation.settings import SIDES, EvacuationSettings

RULESET = Ruleset(
    sides=SIDES,
    settings=EvacuationSettings,
    state=state.Evacuation,
    example=state.Example,
    start=state.start,
    actions=(
        *(army.add_unit, army.edit_unit, army.remove_unit, army.choose_entry, *terrain.ACTIONS),
        *(set_up.finish_deploying, set_up.recall, set_up.start_battle, turns.end_turn),
        *(reserves.roll_reserves, reserves.carry_on, landing.deep_strike, landing.misplace),
        *(battle.move, forces.lose, attacks.fire, attacks.charge, attacks.attack, attacks.record_hits),
        *(forces.set_strength, battle.set_structure, battle.set_turn),
        *(firefight.use_model, stand_in.finish_moving, stand_in.open_fire, stand_in.assault),
        *(use_real_table, real_table.use_unlisted_armies, real_table.report_landing),
    ),
    view=state.view,
    status=prompts.status,
    prompts=prompts.prompts,
    side_tabs=side_tabs.side_tabs,
    scene=scene.scene,
    score=forecast.score_with_outlook,
    odds=EvacuationOdds,
    what_if=WHAT_IF,
    pack=pack,
    syllabus=SYLLABUS,
    turn_order=TURN_ORDER,
    demonstration=demonstration,
    coach=COACH,
    whole_game=WHOLE_GAME,
    armies=ARMIES,
    stand_in=stand_in.STAND_IN,
    assumptions=(
        "Unit costs are unknown. The example armies' points and wargear are stand-ins.",
        "A dedicated transport takes no slot. It is part of its unit, and shares its points and reserve roll.",
        "A unit is within range of the pad when some of every base is. The Lead Element's gap is from base to base.",
        "The higher roll takes the first turn, and ties are rolled again.",
        "An entering unit ends within a move and a run of its edge. Other moves are logged, but not limited.",
        "A weapon's range is from the unit's nearest base to the pad's rim. Line of sight and cover are left to you.",
        "Penetration is Strength + D6: equal to the Armour glances, and more penetrates. Twin-linked rerolls misses.",
        "Melta in half range and Armourbane roll 2D6. Ordnance takes the higher of two dice. A Rending 6 adds D3. "
        "A Gauss 6 at least glances. Haywire glances on 2 to 5 and penetrates on 6.",
        "A blast is aimed at the pad's centre, and scatters 2D6\" less BS unless the scatter die hits. "
        "It has its full Strength if any of it covers the pad. It cannot be a snap shot.",
        "Melee hits the pad automatically, with one bomb a model. A unit's listed weapons are the last to be lost.",
        "Deep Strike is declared before the battle. The unit lands base to base, and terrain causes no mishap. "
        "The defender places a misplaced unit, and a delayed one comes back next turn without a roll.",
    ),
)
