"""Short ways to a position, by the same actions that players use."""

import kit


def begun(left="blue", **settings):
    """The example at the start of turn 1."""
    game = kit.Game(kit.load("research-lab").variant(**settings), seed=1)
    game.act("choose_corners", left=left)
    game.act("start_battle")
    return game


def in_turn(turn=2, **settings):
    """Every unit is on the table, by its corner."""
    game = begun(**settings)
    game.act("enter", units=["Azure", "Cobalt", "Amber", "Copper"])
    game.act("end_turn")
    game.act("enter", units=["Indigo", "Navy", "Ember", "Rust"])
    while game.view().turn < turn:
        game.act("end_turn")
    return game


def walk(game, unit, *stops):
    """Move a unit from stop to stop, and give what the last move logged."""
    return [game.act("move", unit=unit, to=stop) for stop in stops][-1]


def points(game):
    return game.score()["blue"], game.score()["orange"]


def blue_to_go(game):
    game.act("use_model")
    game.act("draw", dice="blue")
    return game


def blues_go(turn=2, settings=None, **places):
    """Under the stand-in, with units at these places, blue has the first die of the turn."""
    game = in_turn(turn, **settings or {})
    for unit, stops in places.items():
        walk(game, unit, *stops if isinstance(stops, list) else [stops])
    return blue_to_go(game)
