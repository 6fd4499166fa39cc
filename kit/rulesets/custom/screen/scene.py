"""The table: whatever each block draws, under the units."""

from dataclasses import replace

from kit.display import drawing
from kit.display.scene import Handle, Scene, Shape
from kit.rulesets.custom.parts.block import Block
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle


def scene(settings: MissionSettings, view: Battle) -> Scene:
    mission = settings.mission
    layout = view.but(units=()) if view.real_table else view
    table = drawing.draw_layout(settings, layout, terrain_fixed=bool(view.turn))
    fixed = {drawing.terrain_piece(piece.name) for piece in mission.fixed_terrain}
    table = replace(table, handles=tuple(handle for handle in table.handles if handle.piece not in fixed))
    things: list[Shape | Handle] = [
        each for block in mission.having(Block.draw) for each in block.draw(mission, view)
    ]
    return table.plus(*things)
