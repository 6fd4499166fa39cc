"""Short ways to a position, by the same actions that players use."""

import kit
from kit.rulesets.agent_extraction.bots.stand_in import STAND_IN
from kit.rulesets.agent_extraction.rules import boarding

# Typed dice for one boarding cruiser's 4 against a cruiser's 6.
MISSES = "1 1 1 1 1 1"
DICE = {
    "repelled": ["4 1 1 1", "5 1 1 1 1 1"],
    "extracted": ["4 1 1 1", MISSES],
    "captured": ["6 6 6 6", "4 5 1 1", MISSES],
}


def load(**settings):
    return kit.load("agent-extraction").variant(**settings)


def picking(**settings):
    game = kit.Game(load(**settings), seed=1)
    game.act("choose_attacker", real_table=True)
    return game


def deploying(agent="Amber", **settings):
    game = picking(**settings)
    game.act("pick", ship=agent)
    return game


def battle(agent="Amber", turn=1, **settings):
    game = deploying(agent, **settings)
    game.act("start_battle")
    return until(game, turn)


def until(game, turn):
    """End turns, with sixes for any roll, until this one has begun."""
    while game.view().turn < turn:
        end_turn(game, "6")
    return game


def end_turn(game, face):
    settings = game.scenario.settings
    return game.act("end_turn", dice=[face] * (settings.turns <= game.view().turn < settings.last_turn))


def finish(game):
    """Play out the game, and give the attacker's and the defender's Battle Logs."""
    while not game.over:
        end_turn(game, "1")
    return game.score()["attacker"], game.score()["defender"]


def attempt(game, result, ship="Fang"):
    game.act("declare")
    lines = game.act("extract", ships=[ship], measured=True, dice=DICE[result])
    if result == "extracted":
        game.act("carry", ship=ship)
    return lines


def paid(game):
    return [(booking.turn, booking.side, booking.points, booking.rule) for booking in game.view().bookings]


ATTACKER_FIRST = ["1 1", "6 6"]


def modelled(agent="Amber", places=(), **settings):
    """Turn 1 under the stand-in combat, with the attacker to go."""
    game = battle(agent, **settings)
    for ship, to in dict(places).items():
        game.act("move", unit=ship, to=to)
    game.act("use_model")
    game.act("roll_to_go_first", dice=ATTACKER_FIRST)
    return game


def attempts_made(game):
    """Each extraction attempt, as its turn, its assault dice and its anti-boarding dice."""
    made = []
    for at, step in enumerate(game.steps):
        if step.record.action == "extract":
            view = game.view("umpire", at)
            defence = STAND_IN.defence(game.scenario.settings, view, view.unit(view.agent))
            made.append((view.turn, boarding.pool(map(view.unit, step.record.args["ships"])), defence))
    return made
