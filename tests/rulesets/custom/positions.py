"""Games of custom missions, brought quickly to the position that a test is about."""

import tomllib
from random import Random

import kit
from kit.public import as_public
from kit.rulesets.custom import mission_file
from kit.scenario.definition import from_text

HEAD = 'format = 1\nruleset = "custom"\ntitle = "Test"\n'


def written(text):
    """A mission's scenario, from its file less the first lines."""
    return as_public(from_text(HEAD + text, "test.toml"))


def problems(text):
    mission = mission_file.from_data(tomllib.loads(HEAD + text))
    return [mission.told(problem) for problem in mission.problems]


def step(game):
    """Whatever is due, as the usual computer player would do it."""
    whole, settings = game.scenario.whole_game, game.scenario.settings
    due = whole.due(settings, game.view())
    if isinstance(due, tuple):
        due = whole.style(due[0], "balanced").choose(settings, game.view(due[0]), Random(1))
    game.take(due)


def begun(scenario, real_table=False, seed=1):
    game = kit.Game(kit.load(scenario) if isinstance(scenario, str) else scenario, seed=seed)
    if real_table:
        game.act("use_real_table")
    while game.view().phase != "deploy":
        step(game)
    game.act("start_battle")
    return rolled(game)


def rolled(game):
    while game.view().phase == "arrivals":
        game.act("roll_reserves")
    return game


def end_turns(game, turns=1):
    for _ in range(turns):
        game.act("end_turn")
        rolled(game)
    return game


def to_the_end(game):
    while not game.over:
        end_turns(game)
    return game


def put(game, places):
    """The umpire stands units at places, whether or not they have arrived."""
    for unit, to in places.items():
        game.act("move", unit=unit, to=to, umpire=True)


def destroy(game, *units):
    for unit in units:
        game.act("lose", unit=unit, models=len(game.view().unit(unit).models))


def totals(game):
    return tuple(game.score()[side] for side in game.scenario.sides)
