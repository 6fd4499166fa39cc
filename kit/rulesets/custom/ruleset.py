"""The Ruleset that a mission makes."""

from functools import lru_cache

from kit.authoring.ruleset import Ruleset
from kit.bots import firefight
from kit.rules.actions import Action
from kit.rules.real_table import use_real_table
from kit.rulesets.custom import state
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.bots import stand_in
from kit.rulesets.custom.bots.studies import whole_game
from kit.rulesets.custom.lessons.coach import coach
from kit.rulesets.custom.lessons.demonstration import demonstration
from kit.rulesets.custom.lessons.syllabus import syllabus
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.numbers import settings_of
from kit.rulesets.custom.odds.questions import MissionOdds
from kit.rulesets.custom.pack import pack
from kit.rulesets.custom.rules import battle, deployment, scoring, set_up, turns
from kit.rulesets.custom.screen import prompts, scene, side_tabs
from kit.rulesets.custom.screen.turn_order import TURN_ORDER
from kit.rulesets.custom.screen.what_if import what_if
from kit.rulesets.custom.settings import MissionSettings

ASSUMPTIONS = (
    "A range is measured to the edge of the nearest base. A unit is in a zone if any of a base is.",
    "The kit does not know your rulebook, so it logs people's moves but does not limit them.",
    "The example forces and their points are stand-ins.",
)
_ACTIONS: tuple[Action, ...] = (
    battle.add_unit, battle.edit_unit, battle.remove_unit, *battle.TERRAIN_ACTIONS,
    set_up.roll_set_up, deployment.assign, deployment.finish_deploying, set_up.start_battle,
    battle.move, battle.lose, turns.roll_reserves, turns.report, turns.answer, turns.end_turn,
    use_real_table, firefight.use_model, stand_in.march, stand_in.assault,
)  # fmt: skip


@lru_cache(maxsize=64)
def ruleset_of(mission: Mission) -> Ruleset[MissionSettings, state.Battle, state.Forces]:
    corrections: tuple[Action, ...] = (
        battle.hold,
        battle.add_points,
        battle.set_strength,
        battle.move_objective,
        turns.set_turn,
    )
    own = (action for kind in kinds().values() if mission.every(kind) for action in kind.actions)
    return Ruleset(
        sides=mission.sides,
        settings=type(settings_of(mission)),
        state=state.Battle,
        example=state.Forces,
        start=set_up.start,
        actions=(*_ACTIONS, *own, *corrections),
        after_the_game=corrections,
        view=state.view,
        secrets=any(mission.lets(side, "pick") for side in mission.sides),
        status=prompts.status,
        prompts=prompts.prompts,
        side_tabs=side_tabs.side_tabs,
        scene=scene.scene,
        score=scoring.score,
        odds=MissionOdds,
        what_if=what_if(mission),
        turn_order=TURN_ORDER,
        syllabus=syllabus(mission),
        demonstration=demonstration,
        coach=coach(mission),
        pack=pack,
        whole_game=whole_game(mission),
        stand_in=stand_in.StandIn(),
        assumptions=ASSUMPTIONS,
    )
