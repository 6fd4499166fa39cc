"""What Evacuation's players may do next."""

from collections.abc import Iterator

from kit.display.prompts import Prompt, verdict_prompts
from kit.rulesets.evacuation.rules import scoring
from kit.rulesets.evacuation.screen import (
    attack_prompts,
    real_table_prompts,
    reserve_prompts,
    set_up_prompts,
    stand_in_prompts,
)
from kit.rulesets.evacuation.settings import EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation


def status(settings: EvacuationSettings, view: Evacuation) -> str:
    if view.over:
        return f"Game over on turn {view.turn}"
    if not view.turn:
        return f"Set-up: {'the defender deploys' if view.phase == 'deploy' else 'the Lead Element'}"
    return f"Turn {view.turn}: the {view.playing}{'' if view.phase == 'battle' else '’s reserves'}"


def prompts(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif view.real_table:
        yield from real_table_prompts.prompts(settings, view)
    elif view.phase == "deploy":
        yield from set_up_prompts.deploy(settings, view)
    elif view.phase == "lead":
        yield from set_up_prompts.lead(view)
    elif view.phase == "reserves":
        yield from reserve_prompts.rolls(settings, view)
    elif view.phase == "arrivals":
        yield reserve_prompts.rolled(view)
    elif view.dropping:
        yield reserve_prompts.drop(settings, view, view.dropping[0])
    else:
        yield from (stand_in_prompts if view.modelled else attack_prompts).prompts(settings, view)
