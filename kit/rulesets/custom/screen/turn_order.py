"""Which of a mission's steps a game is in, for the phase strip."""

from kit.display.turn_order import Go, Phase, TurnOrder
from kit.rulesets.custom.bots import styles
from kit.rulesets.custom.screen import phases
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle

_SHOWN_AS = {
    "roll": phases.TABLE,
    "choose": phases.OBJECTIVES,
    "deploy": phases.DEPLOY,
    "arrivals": phases.ARRIVE,
    "play": phases.PLAY,
}


def steps(settings: MissionSettings) -> tuple[Phase, ...]:
    return phases.phases_of(settings.mission)


def go(settings: MissionSettings, view: Battle) -> Go:
    if view.over:
        return Go(phases.END)
    due = styles.due(settings, view)
    name = _SHOWN_AS.get(view.phase) or phases.AT_MOMENT[view.agenda[0].moment]
    if name not in (phase.name for phase in steps(settings)):
        name = phases.END if view.turn else phases.TABLE
    if view.phase in ("deploy", "play") and not (view.playing or view.modelled):
        return Go(
            name, tuple(side for side in settings.mission.sides if view.turn or side not in view.deployed)
        )
    return Go(name, due if isinstance(due, tuple) else ())


TURN_ORDER = TurnOrder(steps, go)
