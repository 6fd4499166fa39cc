"""A variant of each scenario that is over in a turn or two."""

import kit

SETTINGS = {
    "agent-extraction": {"turns": 1, "last_turn": 1},
    "evacuation": {"turns": 1, "leaves_on": 1},
    "orbital-barrage": {"turns": 2, "extra_turns": 0},
    "research-lab": {"turns": 1, "extra_turns": 0},
    "spy-shuttle": {"width": 900, "depth": 600, "asteroids": 2},
}


def short(name):
    return kit.load(name).variant(**SETTINGS[name])
