"""Squads from a list: what a list may say of a ship, and how it joins a game."""

from typing import Any, Self

from pydantic import model_validator

from kit.core import words
from kit.core.errors import KitError
from kit.core.frozen import checked
from kit.rules.army_lists import Armies, Entry, Format
from kit.rules.settings import About, described
from kit.rulesets.spy_shuttle.formats import xws
from kit.rulesets.spy_shuttle.rules import cards, set_up
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS, Kind
from kit.rulesets.spy_shuttle.rules.turns import Ref
from kit.rulesets.spy_shuttle.state import Ambush, Ship

_SHIPS = {kind: craft.name for kind, craft in FIGHTERS.items()} | {"shuttle": "Shuttle"}


class ListedShip(Ship):
    """A ship as a list gives it, with its kind and its pilot."""

    kind: Kind = described(About("Ship", readings=_SHIPS))
    pilot: str = described(About("Pilot"), cards.NONE, max_length=80)

    @model_validator(mode="after")
    def _as_printed(self) -> Self:
        """Its cards take their printed names. If the list gives no points, they are counted."""
        ion, upgrades = cards.fitted(self.kind, self.ion, cards.names(self.upgrades))
        card = cards.pilot_of(self.kind, self.pilot)
        bare = card.points if card else cards.generic_points(self.kind, self.skill)
        points = self.points or (bare and float(bare + cards.cost(self.kind, ion, upgrades)))
        return self.but(pilot=card.name if card else self.pilot, ion=ion, upgrades=upgrades, points=points)


def _add(state: Ambush, ref: Ref, side: str, **details: Any) -> Ambush:
    if details["kind"] == "shuttle":
        raise KitError("The list has two shuttles, and the scenario has one (S2).")
    return set_up.enlist(state, ref, checked(Ship, {**details, "side": side}))


def _infer(name: str, role: str) -> Entry:
    """A ship's details from a spreadsheet's row, which may name a pilot or a ship in either cell."""
    kind = xws.kind_called(role) or xws.kind_called(name)
    pilots = [p for text in (name, role) for p in cards.pilots_called(text) if kind in (None, p.kind)]
    if not (pilots or kind):
        return Entry({})
    pilot = pilots[0] if pilots else cards.cheapest_pilot(str(kind))
    details = {"kind": pilot.kind, "side": pilot.side, "skill": pilot.skill}
    if not pilots:
        return Entry(details, {"skill": f"It names no pilot, so its skill is {pilot.skill}."})
    guess = f"{pilot.name} flies more than one ship, so this is taken for {words.a(_SHIPS[pilot.kind])}."
    guesses = {"kind": guess} if len({each.kind for each in pilots}) > 1 else {}
    return Entry(details | {"pilot": pilot.name}, guesses)


_EXPORT = "In your squad builder, export the squad as XWS, and save that as a .xws or .json file."
ARMIES = Armies(
    formats=(Format(xws.WHAT, (".xws", ".json"), xws.MOST_BYTES, xws.read, _EXPORT),),
    unit=ListedShip,
    add=_add,
    fixed=lambda ship: bool(ship.kind == "shuttle"),
    infer=_infer,
)
