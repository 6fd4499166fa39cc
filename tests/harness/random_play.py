"""A player who knows no rules: it presses whatever the prompts offer, and drags whatever has a handle."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import cache
from random import Random
from typing import NamedTuple

import kit
from kit.display.prompts import Dials, Number, Pick, Preview, Spot, Switch, Taps, Ticks, Words

PATIENCE = 400  # refusals in a row that count as a dead end
LONGEST = 3000


class Move(NamedTuple):
    action: str
    args: dict
    secret_to: str | None = None
    umpire: bool = False
    button: str = ""


def answer(ask, scene, random: Random):
    match ask:
        case Number(whole=True):
            return random.randint(int(ask.low), int(min(ask.high, ask.low + 12)))
        case Number():
            return random.uniform(ask.low, min(ask.high, ask.low + 30))
        case Words():
            return f"Name {random.randrange(1000)}"
        case Switch():
            return random.random() < 0.5
        case Pick():
            return random.choice(list(ask.options))
        case Ticks() if random.random() < 0.7:
            return ask.value
        case Ticks():
            return tuple(random.sample(ask.options, random.randint(0, min(3, len(ask.options)))))
        case Spot() if random.random() < 0.5:
            return ask.value
        case Spot():
            return random.uniform(0, scene.width), random.uniform(0, scene.depth)
        case Dials():
            return {
                ship: random.choice([n.name for n in dial if not n.lost]) for ship, dial in ask.dials.items()
            }
        case Taps():
            return tuple(random.choices(list(ask.points), k=ask.count))
    raise AssertionError(f"The harness cannot answer {ask}")


def pick(game, random: Random, meddle: bool = False) -> Move:
    """With `meddle`, also edit the forces, be the umpire, and repeat old actions out of turn."""
    rules, settings, view = game.scenario.rules, game.scenario.settings, game.view("umpire")
    scene, luck, umpire = rules.scene(settings, view), random.random(), meddle and random.random() < 0.5
    handles = [handle for handle in scene.handles if handle.action and (meddle or not handle.fixed)]
    if meddle and luck > 0.85 and game.steps:
        record = random.choice(game.steps).record
        return Move(record.action, record.args, umpire=umpire)
    if luck < 0.3 and handles:
        handle, stride = random.choice(handles), scene.width / 8
        to = tuple(v + random.uniform(-stride, stride) for v in handle.at)
        one = {"model": random.randrange(len(handle.spots))} if handle.models and luck < 0.05 else {}
        return Move(handle.action, {**handle.args, "to": to, **one}, umpire=umpire)
    prompts = [prompt for prompt in rules.prompts(settings, view) if prompt.choices]
    assert prompts or game.over, f"Nothing to do at: {game.status()}"
    if luck < (0.6 if meddle else 0.4) or not prompts:
        side_tabs = [
            side_tab for side_tab in rules.side_tabs(settings, view) if meddle or not side_tab.umpire
        ]
        tucked = [p for d in side_tabs for p in (*d.prompts, *(p for card in d.cards for p in card.prompts))]
        prompts = [p for p in tucked if p.choices and (meddle or not p.folded)] or prompts
    prompt = random.choice(prompts)
    choice = random.choice(prompt.choices)
    answers = {ask.name: answer(ask, scene, random) for ask in prompt.asks}
    if prompt.preview:
        with suppress(kit.KitError):  # a random answer may be one that cannot be previewed
            assert isinstance(prompt.preview(answers), Preview)
    args = {**choice.args, **(answers if choice.answers else {})}
    return Move(choice.action, args, prompt.secret_to, umpire, choice.label)


def attempt(game, move: Move) -> kit.KitError | None:
    """Make a move. A refused one must say why and change nothing."""
    before = len(game.steps), game.view("umpire")
    try:
        game.act(move.action, umpire=move.umpire, **move.args)
    except kit.KitError as error:
        assert str(error) and (not isinstance(error, kit.Refusal) or error.rule), move
        assert (len(game.steps), game.view("umpire")) == before, move
        return error
    assert game.steps[-1].record.log, f"{move} was not logged"
    return None


def play(game, random: Random, umpire: bool = False) -> Iterator[Move]:
    """Play to the end, yielding after each action."""
    refused = 0
    while not game.over:
        move = pick(game, random)
        error = attempt(game, move._replace(umpire=umpire))
        refused = refused + 1 if error else 0
        assert refused < PATIENCE, f"Dead end at {game.status()}: {error}"
        assert len(game.steps) < LONGEST, "The game does not end"
        if not error:
            yield move


def played(scenario, seed: int):
    game = kit.Game(scenario, seed=seed)
    for _ in play(game, Random(seed)):
        pass
    return game


def finished(scenario, seed: int = 1):
    """The random game of a scenario, or of a bundled one's name. It is played once, and each caller gets a copy."""
    return fork(_finished(kit.load(scenario) if isinstance(scenario, str) else scenario, seed))


@cache
def _finished(scenario, seed: int):
    return played(scenario, seed)


def fork(game):
    twin = copy(game)
    twin.steps, twin.undone, twin.notes = list(game.steps), list(game.undone), list(game.notes)
    return twin
