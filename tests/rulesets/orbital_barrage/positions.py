"""Short ways to a position, by the same actions that players use."""

import kit

AWAY = {"heavy": ["LS8"], "light": ["LS8", "RS8"]}  # a plot that can strike nobody in these tests
SOUTH = ["1", "S"] * 3


def deployed(scenario, **settings):
    """The example, with the objectives 1" nearer the defender, who holds all three."""
    game = kit.Game(scenario.variant(**settings), seed=1)
    game.act("scatter_objectives", dice=SOUTH)
    game.act("start_battle")
    return game


def put(game, unit, *models):
    """The umpire leaves a unit with just these models."""
    game.act("move", unit=unit, to=(36, 40), umpire=True)
    game.act("set_strength", unit=unit, models=len(models), umpire=True)
    for model, at in enumerate(models):
        game.act("move", unit=unit, to=at, model=model, umpire=True)


def declared(scenario, heavy="F4", light=("LS8", "RS8"), units=(), **settings):
    """Turn 2, with the barrage declared and `units` (name to models) in place."""
    game = deployed(scenario, **settings)
    game.act("plot", heavy=[heavy], light=light)
    for unit, models in dict(units).items():
        put(game, unit, *models)
    game.act("end_turn")
    game.act("declare")
    return game


def land(game, inches, direction):
    """Scatter the heavy meteor as told, and the light ones off the table."""
    return game.act("scatter", dice=[inches, direction, "10", "N", "10", "N"])


def harmless_barrage(game):
    game.act("declare")
    game.act("scatter", real_table=True)
    while game.view().phase == "damage":
        game.act("damage")
    if game.view().phase == "plot":
        game.act("plot", **AWAY)


def in_turn(scenario, turn, **settings):
    game = deployed(scenario, **settings)
    game.act("plot", **AWAY)
    while game.view().turn < turn:
        game.act("end_turn")
        harmless_barrage(game)
    return game


def holding(game, *holders):
    for name, holder in zip(("Left", "Centre", "Right"), holders, strict=True):
        game.act("hold", objective=f"{name} debris", holder=holder)
    return game


def destroy(game, *units):
    for unit in units:
        game.act("lose", unit=f"{unit} squad", models=5)
