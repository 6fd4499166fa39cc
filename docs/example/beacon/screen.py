"""What the Play panel shows, as data."""

from collections.abc import Iterator

from kit.authoring import (
    Choice,
    Disc,
    Label,
    Prompt,
    Scene,
    SideTab,
    Unit,
    drawing,
    terrain_tab,
    units_tab,
    words,
)

from .rules import SIDES, Beacon, BeaconSettings, holders


def status(settings: BeaconSettings, view: Beacon) -> str:
    return "Game over" if view.over else f"Turn {view.turn} of {settings.turns}" if view.turn else "Set-up"


def prompts(settings: BeaconSettings, view: Beacon) -> Iterator[Prompt]:
    if view.over:
        yield Prompt("The game is over.", "H4")
    elif view.turn == 0:
        yield Prompt("Drag each unit to where it starts.", "H1", (Choice("Start", "end_turn", main=True),))
    else:
        rolling = words.listed(holders(settings, view) or ["nobody"])
        told = f"Drag each unit up to {words.inches(settings.stride)}. As things stand, {rolling} will roll."
        yield Prompt(told, "H2, H3", (Choice("End the turn", "end_turn", main=True),))


def side_tabs(settings: BeaconSettings, view: Beacon) -> list[SideTab]:
    return [
        units_tab(view, Unit, SIDES, lambda unit: ()),
        terrain_tab(view, cover=False),
    ]


def scene(settings: BeaconSettings, view: Beacon) -> Scene:
    return drawing.draw_layout(settings, view, terrain_fixed=view.turn > 0).plus(
        Disc(settings.beacon, settings.reach, "ring"),
        Disc(settings.beacon, 0.5, "marker"),
        Label(settings.beacon, "Beacon", sits="above", clear=(0.5, 0.5)),
    )
