"""The positions that lessons are set in, reached by the referee's own actions."""

from collections.abc import Iterable, Mapping

from kit.display.scene import Label
from kit.lessons.lesson import Tried, tried
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.agent_extraction import state
from kit.rulesets.agent_extraction.rules import agent
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import ExtractionSettings
from kit.rulesets.agent_extraction.state import Example, Extraction

AGENT, FANG, HOOK, TALON, TYRANT = "Amber", "Fang", "Hook", "Talon", "Tyrant"
MIDDLE = 33, 22  # where the agent's ship stands, clear of the example's terrain
FOCUS = MIDDLE, 2.2  # the place and the zoom of a lesson's table

Step = tuple[Move, tuple[str, ...]]  # an action, and its dice


def battle(
    settings: ExtractionSettings, example: Example, places: Mapping[str, Point], turn: int = 2
) -> Extraction:
    """A battle with the agent's ship and just these others, each so far across and up from it."""
    table = state.start(settings, example)
    units = tuple(
        table.unit(name).moved((MIDDLE[0] + across, MIDDLE[1] + up))
        for name, (across, up) in {AGENT: (0, 0), **places}.items()
    )
    return table.but(units=units, terrain=(), phase="battle", turn=turn, agent=AGENT)


def played(settings: ExtractionSettings, table: Extraction, steps: Iterable[Step]) -> Tried[Extraction]:
    """One action after another, as far as the first that is refused."""
    last: Tried[Extraction] = Tried(table, "", None)
    for move, dice in steps:
        last = tried(settings, last.state, move, dice)
        if last.refusal:
            break
    return last


def attempt(table: Extraction, ship: str, works: bool) -> list[Step]:
    """An extraction by one ship, with dice that settle it. If it works, that ship carries the agent."""
    assault = " ".join(["5" if works else "1", *"1" * (table.unit(ship).assault - 1)])
    defence = " ".join("1" * table.unit(AGENT).anti_boarding)
    rolled: list[Step] = [(Move(agent.declare), ()), (Move(agent.extract, ships=(ship,)), (assault, defence))]
    return [*rolled, (Move(agent.carry, ship=ship), ())] if works else rolled


def tag(ship: Ship, text: str) -> Label:
    """A few words over a ship."""
    return Label(ship.centre, text, "measure", sits="above", clear=(ship.radius, ship.radius))
