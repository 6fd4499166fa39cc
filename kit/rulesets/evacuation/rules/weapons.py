"""The base game's weapons that can matter to the pad."""

from dataclasses import dataclass
from typing import Literal

from kit.rules.geometry import within

Special = Literal["melta", "armourbane", "ordnance", "lance", "rending", "gauss", "haywire"]
Gun = Literal[
    "lascannon",
    "krak-missile",
    "meltagun",
    "multi-melta",
    "railgun",
    "bright-lance",
    "demolisher",
    "laser-destroyer",
    "assault-cannon",
]
MOST_WEAPONS = 30


@dataclass(frozen=True)
class Weapon:
    name: str
    range: float
    strength: int
    special: Special | None = None
    shots: int = 1
    twin_linked: bool = False
    blast: float = 0  # the template's width
    heavy: bool = True  # it fires only snap shots after a move

    def reaches(self, away: float) -> bool:
        return within(away, self.range)

    @property
    def profile(self) -> str:
        rules = (
            f"S{self.strength}",
            (self.special or "").title(),
            f"{self.shots} shots" if self.shots > 1 else "",
            "twin-linked" if self.twin_linked else "",
            f'{self.blast:g}" blast' if self.blast else "",
        )
        return ", ".join(filter(None, rules))


GUNS: dict[Gun, Weapon] = {
    "lascannon": Weapon("lascannon", 48, 9),
    "krak-missile": Weapon("krak missile", 48, 8),
    "meltagun": Weapon("meltagun", 12, 8, "melta", heavy=False),
    "multi-melta": Weapon("multi-melta", 24, 8, "melta"),
    "railgun": Weapon("railgun", 72, 10),
    "bright-lance": Weapon("bright lance", 36, 8, "lance"),
    "demolisher": Weapon("demolisher", 24, 10, "ordnance", blast=5),
    "laser-destroyer": Weapon("laser destroyer", 36, 9, "ordnance", twin_linked=True),
    "assault-cannon": Weapon("assault cannon", 24, 6, "rending", shots=4),
}
MELTA_BOMB = Weapon("melta bomb", 0, 8, "armourbane")
GUN_NAMES: dict[str, str] = {gun: weapon.name.capitalize() for gun, weapon in GUNS.items()}
