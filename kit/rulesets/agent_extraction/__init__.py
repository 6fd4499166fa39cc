"""Agent Extraction, for Firestorm Armada 2.0."""

from kit.authoring.ruleset import Ruleset
from kit.bots import firefight
from kit.rules import terrain
from kit.rules.real_table import use_real_table
from kit.rulesets.agent_extraction import state
from kit.rulesets.agent_extraction.army_lists import ARMIES
from kit.rulesets.agent_extraction.bots import stand_in
from kit.rulesets.agent_extraction.bots.studies import WHOLE_GAME
from kit.rulesets.agent_extraction.lessons.coach import COACH
from kit.rulesets.agent_extraction.lessons.demonstration import demonstration
from kit.rulesets.agent_extraction.lessons.syllabus import SYLLABUS
from kit.rulesets.agent_extraction.odds.questions import ExtractionOdds
from kit.rulesets.agent_extraction.pack import pack
from kit.rulesets.agent_extraction.rules import agent, fleets, reports, scoring, set_up, turns
from kit.rulesets.agent_extraction.screen import prompts
from kit.rulesets.agent_extraction.screen.scene import scene
from kit.rulesets.agent_extraction.screen.side_tabs import side_tabs
from kit.rulesets.agent_extraction.screen.turn_order import TURN_ORDER
from kit.rulesets.agent_extraction.screen.what_if import WHAT_IF
from kit.rulesets.agent_extraction.settings import SIDES, ExtractionSettings

RULESET = Ruleset(
    sides=SIDES,
    settings=ExtractionSettings,
    state=state.Extraction,
    example=state.Example,
    start=state.start,
    actions=(
        *(set_up.roll_initiative, set_up.choose_attacker, set_up.pick, set_up.start_battle),
        *(agent.declare, agent.call_off, agent.extract, agent.carry, agent.attack),
        *(fleets.move, fleets.destroy, fleets.shunt_out),
        *(turns.end_turn, turns.record, turns.add_band, turns.remove_band),
        *(fleets.add_squadron, fleets.edit_unit, fleets.remove_unit, *terrain.ACTIONS),
        *(fleets.restore, turns.set_turn),
        *(firefight.use_model, stand_in.roll_to_go_first, stand_in.end_go, stand_in.move_ships),
        *(use_real_table, reports.write_down, reports.report_assault, reports.report_attack),
        *(reports.report_fate, reports.report_kills),
    ),
    view=state.view,
    status=prompts.status,
    prompts=prompts.prompts,
    side_tabs=side_tabs,
    scene=scene,
    turn_order=TURN_ORDER,
    score=scoring.score,
    paid=scoring.by_turn,
    odds=ExtractionOdds,
    what_if=WHAT_IF,
    pack=pack,
    syllabus=SYLLABUS,
    demonstration=demonstration,
    coach=COACH,
    whole_game=WHOLE_GAME,
    armies=ARMIES,
    stand_in=stand_in.STAND_IN,
    secrets=True,
    swapped=lambda view: view.swapped,
    after_the_game=(turns.record, turns.add_band, turns.remove_band),
    assumptions=(
        "Known: a 6 is two successes and another die, without limit. Boarders roll a die for each Assault Point. "
        "The target rolls its Assault Points and point defence, plus any help.",
        "Successes cancel one for one, and both sides' dice are read alike.",
        "A tied initiative test is rolled again. The kit does not track initiative in later turns.",
        "Boarding range is measured from centre to centre, and only ships of one squadron board together.",
        "The higher Battle Log wins. The kit does not know the values for kills, the Margin of Victory bands "
        "or how a ship shunts out: take them from your rulebook.",
        "A capture counts as a success in the first turn of trying (A7) whenever it counts in the end (A8).",
        "A captured ship stays on the table, and can be moved, destroyed or shunted out. "
        "If the defender takes a ship that carries the agent, record it as destroyed.",
        "Between people, moves are measured and logged, but not limited. Terrain is only drawn.",
    ),
)
