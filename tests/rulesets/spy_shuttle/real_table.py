"""A busy round beside real models: two asteroids are neared, one ambush is sprung, and the shuttle is hit twice."""

import kit
from kit.rulesets.spy_shuttle.screen import tally


def places():
    """Where each tile is drawn while a ship is hidden."""
    game = kit.Game(kit.load("spy-shuttle"))
    game.act("use_real_table")
    game.act("finish_field")
    game.act("hide", unit="Red 1", asteroid=1)
    game.act("start_battle")
    return {tile.event: tile.at for tile in tally.tiles(game.scenario.settings, game.view())}


def real_table_turn(screen):
    at = places()
    for label in (
        "Real table",
        "They are placed",
        "Hand the screen to the rebels",
        "We are the rebels: show me",
    ):
        screen.press(label)
    screen.tap(at["Asteroid 3"])
    screen.tap(at["Asteroid 8"])
    screen.press("Start round 1")
    screen.counting()
    screen.press("Reveal Red 1")
    for event in ("Asteroid 2", "Asteroid 8", "3 damage", "2 damage"):
        screen.tap(at[event])
    screen.press("End round")
