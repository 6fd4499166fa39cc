"""The Beacon: the least that a ruleset needs."""

from kit.authoring import Ruleset, forces, terrain

from . import questions, rules, screen

RULESET = Ruleset(
    sides=rules.SIDES,
    settings=rules.BeaconSettings,
    state=rules.Beacon,
    example=rules.Example,
    start=rules.start,
    actions=(
        *(rules.move, rules.end_turn, forces.lose),
        *(rules.add_unit, forces.edit_unit, rules.remove_unit, *terrain.ACTIONS),
    ),
    view=rules.view,
    score=rules.score,
    status=screen.status,
    prompts=screen.prompts,
    side_tabs=screen.side_tabs,
    scene=screen.scene,
    odds=questions.BeaconOdds,
    what_if=questions.WHAT_IF,
    assumptions=("Players settle any fighting by their own game's rules, and record the losses.",),
)
