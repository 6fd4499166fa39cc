"""A game of Evacuation at one moment. Nothing in it is secret."""

import math
from dataclasses import replace
from operator import attrgetter
from typing import Literal, Self

from pydantic import Field, model_validator

from kit.bots.firefight import Skirmish
from kit.core import words
from kit.rules.geometry import Point
from kit.rules.position import MOST_MODELS, MOST_UNITS, Layout, Unit
from kit.rules.settings import About, described, number, switch
from kit.rulesets.evacuation.rules.weapons import GUN_NAMES, GUNS, MOST_WEAPONS, Gun, Weapon
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, SLOTS, Edge, EvacuationSettings, Side, Slot

Phase = Literal["deploy", "lead", "reserves", "arrivals", "battle"]
Save = Literal["unknown", "2+", "3+", "4+", "5+", "6+", "none"]
_DROP = attrgetter("drop")


class Squad(Unit):
    """One choice from the force chart. Its dedicated transport is part of it, and of its points."""

    slot: Slot = described(About("Bought as", readings=SLOTS), "troops")
    transport: bool = switch("Dedicated transport", default=False)
    scout: bool = switch("Scout", default=False)
    move_through_cover: bool = switch("Move Through Cover", default=False)
    deep_strike: bool = switch("Deep Strike", default=False)
    move: float = number("Move", 0, 36, unit='"', default=6)
    skill: int = number("BS", 1, 5, default=3)
    weapon: Literal[Gun, "none"] = described(
        About("Best weapon", readings={"none": "None that can harm the pad"} | GUN_NAMES), "none"
    )
    weapons: int = number("How many of it", 1, MOST_WEAPONS, default=1)
    bombs: int = number("Melta bombs", 0, MOST_MODELS, default=0)
    twin_linked: bool = switch("Twin-linked", default=False)
    # Only the kit's model uses these. A figure of 0 is unknown, and with all three unknown it goes by points.
    toughness: int = number("Toughness", 0, 20, default=0)
    wounds_each: int = number("Wounds", 0, 99, default=0)
    save: Save = described(About("Save"), "unknown")

    walks: bool = False  # it could Deep Strike, but will enter by an edge
    drop: Literal["due", "misplaced", "delayed"] | None = None  # a Deep Strike that is under way
    arrived: int = 0  # the turn; 0 if it deployed, or is still in reserve
    edge: Edge | None = None
    wounds: float = Field(default=0, ge=0)  # under the kit's model: those that have not yet cost a model
    # This player turn's:
    rolled: int | None = None  # its reserve roll, or 0 if it needed none
    has_moved: bool = False
    fired: tuple[str, ...] = ()
    charged: bool = False
    ran: bool = False
    shot: bool = False  # at a unit, or assaulted one

    @property
    def snaps(self) -> bool:
        """Whether its weapon is Heavy, and it has moved or just arrived."""
        return (self.has_moved or self.rolled is not None) and self.gun is not None and self.gun.heavy

    @property
    def gun(self) -> Weapon | None:
        """Its listed weapon, if it has one."""
        return None if self.weapon == "none" else self.profile_of(self.weapon)

    @property
    def drops(self) -> bool:
        return self.deep_strike and not self.walks

    @property
    def landing(self) -> bool:
        """Whether it has arrived by Deep Strike, and is yet to be put down."""
        return self.waiting and self.drop in ("due", "misplaced")

    @property
    def may_lead(self) -> bool:
        return self.slot == "troops" or self.scout

    @property
    def weapons_left(self) -> int:
        """How many of its listed weapon it still has. Their bearers are the last to fall."""
        return min(self.weapons, math.ceil(self.weapons / self.size) * len(self.models))

    @property
    def bombs_left(self) -> int:
        return min(self.bombs, len(self.models))

    def profile_of(self, gun: Gun) -> Weapon:
        """A gun as this unit fires it."""
        return replace(GUNS[gun], twin_linked=True) if self.twin_linked and gun == self.weapon else GUNS[gun]

    def marks(self) -> list[str]:
        wounds = [words.count(int(self.wounds), "wound")] if self.wounds >= 1 else []
        return [*wounds, "ran"] if self.ran else wounds


class Evacuation(Skirmish[Squad]):
    phase: Phase = "deploy"
    first: Side | None = None  # None until the roll-off
    playing: Side | None = None
    damage: int = Field(default=0, ge=0)  # structure points that the pad has lost
    moves_done: bool = False  # under the kit's model: this player has gone on to shooting

    @property
    def reserves(self) -> list[Squad]:
        return [u for u in self.units if not u.placed and u.side == ATTACKER and u.models and not u.landing]

    @property
    def dropping(self) -> list[Squad]:
        return [unit for unit in filter(_DROP, self.units) if unit.landing]

    @property
    def attackers(self) -> list[Squad]:
        """The attacking units on the table."""
        return [unit for unit in self.units if unit.side == ATTACKER and unit.placed and unit.models]

    @property
    def defenders(self) -> list[Squad]:
        """The defending units on the table."""
        return [unit for unit in self.units if unit.side == DEFENDER and unit.placed and unit.models]

    @property
    def entering(self) -> list[Squad]:
        """The units that have arrived by an edge this turn, and are yet to move on."""
        return [unit for unit in self.attackers if self.entry_edge(unit) and not unit.has_moved]

    @property
    def unlisted(self) -> bool:
        """Whether the attackers are on a real table with no list here, so the players keep track of reserves."""
        return self.real_table and not self.force(ATTACKER)

    @property
    def attacker_has_played(self) -> bool:
        """Whether the attacker's half of this game turn is over."""
        return self.first == ATTACKER and self.playing != ATTACKER

    @property
    def next_roll(self) -> int:
        """The turn of the attacker's next reserve rolls."""
        rolled = self.attacker_has_played or (self.playing == ATTACKER and self.phase != "reserves")
        return max(1, self.turn + rolled)

    def entry_edge(self, unit: Squad) -> Edge | None:
        """The edge that a unit is entering by this turn, if it is."""
        return unit.edge if unit.arrived == self.turn and self.playing == ATTACKER else None

    def structure(self, settings: EvacuationSettings) -> int:
        return max(0, settings.structure - self.damage)


class Example(Layout[Squad]):
    later: dict[str, Point] = Field(default_factory=dict)  # where units stand for "What if"
    later_turn: int = Field(default=1, ge=1, le=100)
    lists: dict[Literal["fast", "heavy"], tuple[Squad, ...]] = Field(default_factory=dict)  # other attackers

    @model_validator(mode="after")
    def _lists_can_attack(self) -> Self:
        for name, units in self.lists.items():
            names = [unit.name for unit in (*self.force(DEFENDER), *units)]
            if len(units) > MOST_UNITS // 2:
                raise ValueError(f"The {name} list may have {MOST_UNITS // 2} units at most")
            for unit in units:
                if unit.side != ATTACKER or names.count(unit.name) > 1:
                    raise ValueError(f"In the {name} list, {unit.name} must be an attacker with its own name")
        return self


def start(settings: EvacuationSettings, example: Example) -> Evacuation:
    return Evacuation(units=example.units, terrain=example.terrain)


def view(state: Evacuation, viewer: str) -> Evacuation:
    return Evacuation.of(
        turn=state.turn,
        over=state.over,
        phase=state.phase,
        units=state.units,
        terrain=state.terrain,
        first=state.first,
        playing=state.playing,
        damage=state.damage,
        modelled=state.modelled,
        moves_done=state.moves_done,
        real_table=state.real_table,
    )
