"""Short ways to a position, by the same actions that players use."""

import kit


def deployed(scenario, **settings):
    game = kit.Game(scenario.variant(**settings), seed=1)
    game.act("finish_deploying")
    return game


def started(scenario, first="attacker", keep=None, **settings):
    """Turn 1, with Platoon as the Lead Element. With `keep`, every other reserve has been lost."""
    game = deployed(scenario, **settings)
    game.act("start_battle", lead="Platoon", dice=[1, 2] if first == "attacker" else [2, 1])
    for unit in game.view().reserves if keep is not None else ():
        if unit.name not in keep:
            game.act("lose", unit=unit.name, models=unit.size)
    return game


def reserves_due(scenario, turn, *keep, **settings):
    """The attacker is about to roll on this turn, for just these units."""
    game = started(scenario, "defender", keep, **settings)
    game.act("set_turn", turn=turn, umpire=True)
    game.act("end_turn", dice=[1] * (turn >= 6 and settings.get("shuttle_roll") == "defender"))
    return game


def attacking(scenario, turn=2, units=(), **settings):
    """The attacker's turn with nobody in reserve, and `units` (name to centre) on the table since turn 1."""
    game = started(scenario, "defender", dict(units), **settings)
    for unit, at in dict(units).items():
        game.act("move", unit=unit, to=at, umpire=True)
    game.act("end_turn")
    game.act("set_turn", turn=turn, umpire=True)
    return game


def structure(game):
    return game.score()["defender"]


def modelled(scenario, units, **settings):
    """As `attacking`, with the stand-in combat in force."""
    game = attacking(scenario, units=units, **settings)
    game.act("use_model")
    return game
