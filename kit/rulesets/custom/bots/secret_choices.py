"""Which objective to pick in secret, against an enemy who acts on a hunch or else watches the advance."""

from functools import partial
from random import Random

from kit.bots.players import Choose
from kit.bots.secret_choices import Dilemma, Option
from kit.bots.studies import Secret
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rulesets.custom.blocks.secret import Picked
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.objectives import ANY, Objectives
from kit.rulesets.custom.rules import set_up
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle

MOST_OPTIONS = 6  # games are played for each against each, so more would leave too few for any


def _is_due(side: str, rule: str, settings: MissionSettings, state: Battle) -> bool:
    awaited = set_up.awaited(settings.mission, state) if state.phase == "choose" else None
    return bool(awaited and settings.mission.rule(awaited[0]) == rule and side in awaited[1])


def _guard(
    rule: str, hunch: str, usual: Choose, settings: MissionSettings, view: Battle, rng: Random
) -> Move:
    secrets = (s.but(objective=hunch) if s.rule == rule and not s.objective else s for s in view.secrets)
    return usual(settings, view.but(secrets=tuple(secrets)), rng)


def _pose(side: str, rule: str, settings: MissionSettings, state: Battle) -> Dilemma:
    mission, size = settings.mission, settings.width / 70
    [block] = [each for each in mission.every(Picked) if mission.rule(each) == rule]
    picks = list(zip(block.candidates(state), block.choices(mission, state, side), strict=True))
    guards = (Option(f"guard {m.name}", m.at, size, plays=partial(_guard, rule, m.name)) for m, _ in picks)
    watch = Option("watch the advance", geometry.centre([marker.at for marker, _ in picks]))
    return Dilemma(tuple(Option(m.name, m.at, size, moves=(move,)) for m, move in picks), (*guards, watch))


def questions(mission: Mission) -> dict[str, Secret]:
    """One for each side that picks from a few objectives."""
    found: dict[str, Secret] = {}
    for block in mission.every(Picked):
        groups = (group for group in mission.every(Objectives) if block.objectives in (ANY, group.name))
        few = 1 < sum(group.most_made(mission) for group in groups) <= MOST_OPTIONS
        note = "Any objectives that the players place are where the computer put them in one game."
        for side in mission.each(block.side) if few else ():
            asked = side, mission.rule(block)
            found.setdefault(
                f"Which objective should {mission.called(side)} pick?",
                Secret(side, partial(_is_due, *asked), partial(_pose, *asked), note=note),
            )
    return found
