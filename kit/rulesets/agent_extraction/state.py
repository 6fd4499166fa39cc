"""A game of Agent Extraction at one moment, and what each side knows of it."""

from typing import Annotated, Literal

from pydantic import Field

from kit.bots.firefight import Skirmish
from kit.core.errors import KitError, cite
from kit.core.frozen import Frozen, Name
from kit.rules.geometry import Point
from kit.rules.position import Layout
from kit.rules.referee import may_see
from kit.rulesets.agent_extraction.rules.ships import Fate, Ship, placed_in_zone
from kit.rulesets.agent_extraction.settings import ATTACKER, ExtractionSettings, Side

Phase = Literal["initiative", "roles", "pick", "deploy", "battle", "assault", "carrier", "tally"]
MOST_BANDS, MOST_MARGIN = 10, 1000
Margin = Annotated[int, Field(ge=0, le=MOST_MARGIN)]


class Mission(Frozen):
    """All that the scenario's Battle Log rules need to know."""

    tried: bool = False
    success: bool = False
    first_paid: bool = False  # A7
    settled: bool = False  # A8, A9 or A10

    def after_attempt(self, success: bool) -> "Mission":
        return self.but(tried=True, success=self.success or success)


class Booking(Frozen):
    """One change to a Battle Log."""

    turn: int
    side: Side
    points: int
    reason: str
    rule: str


class Band(Frozen):
    """The players' own name for a Margin of Victory of at least `margin`."""

    name: Name
    margin: Margin


class Extraction(Skirmish[Ship]):
    phase: Phase = "initiative"
    initiative: Side | None = None  # who won the opening test
    agent: str = ""  # the ship that was picked: secret until `revealed`
    revealed: bool = False
    barred: bool = False  # from trying again (A6)
    rescuers: str = ""  # the squadron that got the agent out
    carrier: str = ""  # and its ship that has the agent
    mission: Mission = Mission()
    bookings: tuple[Booking, ...] = ()
    bands: tuple[Band, ...] = ()
    going: Side | None = None  # who is next to deploy or go, under the kit's model, or to tally
    swapped: bool = False  # whether the fleets changed sides at A1. A player with a seat follows their fleet
    reported_fate: Fate = "in play"  # of the ship with the agent, on a real table

    @property
    def carrying(self) -> Ship | None:
        """The ship that has the agent now, if everybody knows it."""
        known = self.agent and self.revealed and self.phase != "carrier" and not self.real_table
        return self.unit(self.carrier or self.agent) if known else None

    @property
    def carrier_fate(self) -> Fate:
        """What became of the ship that has the agent, from public facts, so that no score gives it away."""
        return self.carrying.fate if self.carrying else self.reported_fate

    def on_screen(self) -> None:
        """Refuse an action that names a ship, when the ships are on a real table."""
        if self.real_table:
            raise KitError("This game is on a real table, so the kit knows none of its ships.")

    def during(self, *phases: Phase) -> None:
        """Refuse an action in any other phase, even to the umpire."""
        if self.over:
            raise KitError("The game is over. Undo goes back into it.")
        if self.phase not in phases:
            raise KitError(cite(*_DUE[self.phase]))


_DUE: dict[Phase, tuple[str, str]] = {
    "initiative": ("The initiative test comes first.", "A1"),
    "roles": ("The winner of the initiative test must choose who attacks first.", "A1"),
    "pick": ("The attacker must pick the agent's ship first.", "A2"),
    "deploy": ("The agent's ship has been picked. Deployment must be finished next.", "A1"),
    "battle": ("That cannot be done now: the battle is on, with no extraction under way.", "A3"),
    "assault": ("The extraction that was declared must be rolled, or called off, first.", "A3"),
    "carrier": ("The attacker must name the ship that carries the agent first.", "A4"),
    "tally": ("The last turn is over. Each side's kills and losses must be entered next.", "A11"),
}


class Example(Layout[Ship]):
    later: dict[str, Point] = Field(default_factory=dict)  # where ships are for "What if"
    bands: Annotated[tuple[Band, ...], Field(max_length=MOST_BANDS)] = ()


def start(settings: ExtractionSettings, example: Example) -> Extraction:
    state = Extraction(units=example.units, terrain=example.terrain, bands=example.bands)
    for ship in example.units:
        if ship.waiting:
            state = state.with_unit(placed_in_zone(settings, state, ship))
    return state


def view(state: Extraction, viewer: str) -> Extraction:
    return Extraction.of(
        turn=state.turn,
        over=state.over,
        phase=state.phase,
        units=state.units,
        terrain=state.terrain,
        initiative=state.initiative,
        agent=state.agent if state.revealed or may_see(viewer, ATTACKER) else "",
        revealed=state.revealed,
        barred=state.barred,
        rescuers=state.rescuers,
        carrier=state.carrier,
        mission=state.mission,
        bookings=state.bookings,
        bands=state.bands,
        modelled=state.modelled,
        going=state.going,
        swapped=state.swapped,
        real_table=state.real_table,
        reported_fate=state.reported_fate,
    )
