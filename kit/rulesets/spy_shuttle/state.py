"""A game of Spy Shuttle at one moment, and what each side knows of it."""

from typing import Literal, Self

from pydantic import Field, model_validator

from kit.core.errors import KitError
from kit.core.frozen import Frozen
from kit.rules import bounds, forces
from kit.rules.geometry import Point
from kit.rules.position import Layout, Position, Unit
from kit.rules.referee import may_see
from kit.rules.settings import About, described, number, switch
from kit.rulesets.spy_shuttle.rules import cards, damage, start_positions
from kit.rulesets.spy_shuttle.rules.asteroids import SIZES, Asteroid
from kit.rulesets.spy_shuttle.rules.combat_dice import Throw
from kit.rulesets.spy_shuttle.rules.damage import Harm
from kit.rulesets.spy_shuttle.rules.ships import (
    BASES,
    FIGHTERS,
    LARGE,
    RANGES,
    SMALL,
    Craft,
    Figures,
    Kind,
    craft,
    refitted,
)
from kit.rulesets.spy_shuttle.rules.templates import Base, new_base
from kit.rulesets.spy_shuttle.settings import EMPIRE, MOST_SHIPS, REBELS, ShuttleSettings, Side

Phase = Literal["field", "deploy", "plan", "move", "combat", "table"]


class Ship(Unit):
    size: Literal[1] = 1
    base_mm: float = SMALL
    kind: Kind
    skill: int = number("Pilot skill", 0, 12, default=2)
    ion: bool = switch("Ion weapon", default=False)
    pilot: str = cards.NONE  # as printed on its card
    upgrades: str = described(About("Upgrades (reminders)"), cards.NONE, max_length=cards.LONGEST)
    figures: Figures | None = None  # as the umpire has set them
    facing: float = 270
    harm: Harm = Harm()
    stress: int = 0
    focus: int = 0
    evade: int = 0
    ions: int = 0
    lock: str = ""  # the ship that it has locked
    trail: tuple[Point, ...] = ()  # the middle line of its last template
    hidden: bool = False
    lair: int | None = None  # the asteroid that it was revealed on, until it moves
    forced: bool = False  # it was revealed by S7
    held: bool = False  # and that was this round
    has_moved: bool = False
    unchecked: bool = False  # dragged from a real table, and not yet tested for S7
    fired: bool = False
    doomed: bool = False  # destroyed, but still to fire back
    escaped: bool = False

    @model_validator(mode="after")
    def _is_a_real_ship(self) -> Self:
        fighter = FIGHTERS.get(self.kind)
        if self.ion and not (fighter and fighter.ion):
            raise ValueError(f"The {fighter.name if fighter else 'shuttle'} cannot carry an ion weapon")
        card = cards.pilot_of(self.kind, self.pilot)
        if self.side != (card.side if card else fighter.side if fighter else EMPIRE):
            raise ValueError(
                f"{self.name} is on the wrong side for its {'pilot' if card else 'kind of ship'}"
            )
        if self.figures and not fighter:
            raise ValueError("The shuttle's figures are the scenario's own")
        for name, (low, high) in RANGES.items() if self.figures else ():
            if not low <= getattr(self.figures, name, low) <= high:
                raise ValueError(f"{self.name}'s {name} must be from {low} to {high}")
        return self

    def craft(self, settings: ShuttleSettings) -> Craft:
        """Its kind of ship, with any figures that its pilot's card or the umpire has changed."""
        kind = self.kind
        if kind == "shuttle":
            return craft(settings, kind)
        figures = self.figures or ((card := cards.pilot_of(kind, self.pilot)) and card.figures)
        return refitted(kind, figures) if figures else FIGHTERS[kind]

    def shields_left(self, settings: ShuttleSettings) -> int:
        return damage.shields_left(self.craft(settings), self.harm)

    def hull_left(self, settings: ShuttleSettings) -> int:
        return damage.hull_left(self.craft(settings), self.harm)

    def top_speed(self, settings: ShuttleSettings) -> int:
        return damage.top_speed(self.craft(settings), self.harm)

    @property
    def base(self) -> Base:
        return new_base((self.models[0], self.facing, BASES[self.kind]))

    @property
    def ionised(self) -> bool:
        ions = self.ions
        return ions > 0 and ions >= (2 if BASES[self.kind] == LARGE else 1)

    def on(self, base: Base, **changes: object) -> Self:
        return self.but(models=(base.at,), facing=base.facing % 360, placed=True, **changes)


class Attack(Frozen):
    attacker: str
    target: str
    ion: bool
    agility: int  # the defence dice to come
    dice: Throw
    rerolled: bool = False
    defence: Throw | None = None
    extra: bool = False  # the umpire gave it, besides the ship's own

    @property
    def spender(self) -> str:
        """The ship whose dice are on the table."""
        return self.attacker if self.defence is None else self.target


class Award(Frozen):
    side: Side
    points: int
    reason: str


class Ambush(Position[Ship]):
    phase: Phase = "field"
    asteroids: tuple[Asteroid, ...] = ()
    real_table: bool = False
    planned: tuple[Side, ...] = ()  # on a real table, both have once anything happens in the round
    uncopied: bool = False  # the game is on a real table, and was never laid out on screen
    searched: tuple[int, ...] = ()  # on a real table, the asteroids that are known to hide nobody
    firing: bool = False  # on a real table, damage has been reported this round
    staying_hidden: bool = False  # the rebels will reveal no more ships by choice this round
    acting: str = ""  # the ship that has moved, and is still to take its action
    sprung: dict[str, int] = Field(default_factory=dict)  # ships that must now reveal, and where
    attack: Attack | None = None
    fighting_on: bool = False
    awards: tuple[Award, ...] = ()
    hiding: dict[str, int] = Field(default_factory=dict)  # secret
    dials: dict[str, str] = Field(default_factory=dict)  # secret

    @property
    def shuttle(self) -> Ship:
        for ship in self.units:
            if ship.kind == "shuttle":
                return ship
        raise KitError("There is no game without the shuttle (S2).")

    @property
    def off_screen(self) -> bool:
        """Whether the kit does not know where anything stands."""
        return self.real_table and (self.uncopied or not self.turn)

    def hidden(self) -> list[Ship]:
        return [ship for ship in self.units if ship.hidden]

    def alive(self, side: str) -> list[Ship]:
        return [ship for ship in self.units if ship.side == side and ship.models]

    def flying(self, name: str) -> Ship:
        return forces.standing(self.unit(name))

    def enemies(self, ship: Ship) -> list[Ship]:
        side = ship.side
        return [other for other in self.units if other.side != side and other.placed and other.models]

    def bases(self, but: Ship) -> list[Base]:
        name = but.name
        return [ship.base for ship in self.units if ship.placed and ship.models and ship.name != name]

    def with_ship(self, ship: Ship, **changes: object) -> Self:
        """As `with_unit`, with other changes made in the same copy."""
        name = ship.name
        return self.but(units=tuple([ship if old.name == name else old for old in self.units]), **changes)

    def asteroid(self, number: int) -> Asteroid:
        if not 1 <= number <= len(self.asteroids):
            raise KitError(f"There is no asteroid {number}: {len(self.asteroids)} are on the table.")
        return self.asteroids[number - 1]


class Example(Layout[Ship]):
    asteroids: tuple[Asteroid, ...] = Field(default=(), max_length=len(SIZES))

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if [asteroid.number for asteroid in self.asteroids] != list(range(1, len(self.asteroids) + 1)):
            raise ValueError("Asteroids must be numbered 1, 2, 3 and so on, in order")
        if len(self.force(REBELS)) > MOST_SHIPS:
            raise ValueError(f"The rebels can have up to {MOST_SHIPS} ships")
        return self


def lined_up(settings: ShuttleSettings, state: Ambush, ship: Ship) -> Ship:
    """A ship at the first free starting place: beside the shuttle (S4), or on the half-way line (S5)."""
    return ship.on(start_positions.nearest_place(settings, ship.side, BASES[ship.kind], state.bases(ship)))


def with_new_ship(settings: ShuttleSettings, state: Ambush, ship: Ship) -> Ambush:
    """The state with one more ship lined up. If an escort finds no legal place, all the escorts are repacked."""
    fits = ship.side != EMPIRE or start_positions.free_place(
        settings, EMPIRE, BASES[ship.kind], state.bases(ship)
    )
    state = state.edited(units=(*state.units, lined_up(settings, state, ship)))
    if fits:
        return state
    packed, bases = state, [state.shuttle.base]
    escorts = [other for other in state.force(EMPIRE) if other.kind != "shuttle"]
    for escort in sorted(escorts, key=lambda escort: -escort.base.size):
        if not (place := start_positions.free_place(settings, EMPIRE, escort.base.size, bases, tight=True)):
            return state
        packed, bases = packed.with_unit(escort.on(place)), [*bases, place]
    return packed


def start(settings: ShuttleSettings, example: Example) -> Ambush:
    """The Empire's ships come from the settings (S2 to S4), and the rebels' from the example."""
    shuttle = Ship(name="Shuttle", side=EMPIRE, kind="shuttle", skill=settings.shuttle_skill, base_mm=LARGE)
    fits = all(bounds.on_table(settings, asteroid.at) for asteroid in example.asteroids)
    field = example.asteroids[: settings.asteroids] if fits else ()
    state = Ambush(units=(shuttle.on(start_positions.shuttles_place(settings)),), asteroids=field)
    skill, points = settings.escort_skill, cards.generic_points("tiefighter", settings.escort_skill)
    escorts = [
        Ship(name=f"TIE {n + 1}", side=EMPIRE, kind="tiefighter", skill=skill, points=points)
        for n in range(settings.escorts)
    ]
    for ship in [*escorts, *example.force(REBELS)]:
        if ship.on_table and not any(map(ship.base.overlaps, state.bases(ship))):
            state = state.edited(units=(*state.units, ship))
        else:
            state = with_new_ship(settings, state, ship.but(hidden=False))
    return state


def view(state: Ambush, viewer: str) -> Ambush:
    dials = state.dials
    return Ambush.of(
        turn=state.turn,
        over=state.over,
        phase=state.phase,
        units=state.units,
        asteroids=state.asteroids,
        real_table=state.real_table,
        uncopied=state.uncopied,
        searched=state.searched,
        firing=state.firing,
        staying_hidden=state.staying_hidden,
        planned=state.planned,
        acting=state.acting,
        sprung=state.sprung,
        attack=state.attack,
        fighting_on=state.fighting_on,
        awards=state.awards,
        hiding=state.hiding if may_see(viewer, REBELS) else {},
        dials={s.name: dials[s.name] for s in state.units if s.name in dials and may_see(viewer, s.side)}
        if dials
        else {},
    )
