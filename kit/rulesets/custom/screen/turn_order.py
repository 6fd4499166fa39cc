"""The steps of a mission's set-up and turn, for the phase strip."""

from kit.display.turn_order import Go, Phase, TurnOrder
from kit.rulesets.custom.blocks.reminder import SET_UP
from kit.rulesets.custom.bots import styles
from kit.rulesets.custom.parts import moments
from kit.rulesets.custom.parts.block import TABLE_RULE, Block
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle

TABLE, OBJECTIVES, DEPLOY = "Table", "Objectives", "Deploy"
START, ARRIVE, PLAY, END = "Start", "Arrive", "Play", "End"
_WHAT = {
    TABLE: "Lay out the table, and roll for the set-up.",
    OBJECTIVES: "The objectives are put down.",
    DEPLOY: "The forces deploy.",
    START: "The turn begins.",
    ARRIVE: "Units that were waiting come on.",
    PLAY: "Move and fight by your rulebook.",
    END: "Count any points, and see whether the game goes on.",
}
_OF_MOMENT = {SET_UP: TABLE, moments.BEFORE: DEPLOY, moments.TURN_START: START, moments.OWN_START: START}
_OF_MOMENT |= dict.fromkeys((moments.OWN_END, moments.TURN_END, moments.GAME_END), END)
_OF_KIND = {"deploy": DEPLOY, "arrive": ARRIVE} | dict.fromkeys(("objective", "place", "secret"), OBJECTIVES)


def phase_of(block: Block) -> str:
    if isinstance(block, moments.Timed):
        return _OF_MOMENT.get(block.when, PLAY)
    return _OF_KIND.get(block.kind) or {"Table": TABLE, "Score": END, "End": END}.get(block.topic, PLAY)


def phases(settings: MissionSettings) -> list[Phase]:
    mission = settings.mission
    rules: dict[str, list[str]] = {name: [TABLE_RULE] if name == TABLE else [] for name in _WHAT}
    for block in mission.blocks:
        rules[phase_of(block)] += [mission.rule(block)] if block.numbered else []
    return [
        Phase(name, what, tuple(rules[name]), set_up=name in (TABLE, OBJECTIVES, DEPLOY))
        for name, what in _WHAT.items()
        if rules[name] or name in (DEPLOY, PLAY, END)
    ]


def go(settings: MissionSettings, view: Battle) -> Go:
    if view.over:
        return Go(END)
    if view.phase == "ask":
        name = _OF_MOMENT[view.agenda[0].moment]
        return Go(name if name in (phase.name for phase in phases(settings)) else PLAY)
    due = styles.due(settings, view)
    sides = due if isinstance(due, tuple) else ()
    if view.phase == "play" and not (view.playing or view.modelled):
        sides = settings.mission.sides
    return Go(
        {"roll": TABLE, "choose": OBJECTIVES, "deploy": DEPLOY, "arrivals": ARRIVE, "play": PLAY}[view.phase],
        sides,
    )


TURN_ORDER = TurnOrder(phases, go)
