"""Missions made of random blocks. Each field is filled from what it says of itself, so a new kind of block joins in."""

from functools import cache
from random import Random

from kit.public import as_public
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.header import Header
from kit.scenario.definition import from_mission

SIDES = [("blue", "red"), ("attacker", "defender"), ("rebels", "old guard")]
MENDS = {
    "score": {"what": "destroyed"},
    "length": {"turns": 3},
    "arrive": {},
    "deploy": {},
    "unit": {"count": 2},
}


def value(mission, block, name, random):
    spec, size = block.specs()[name], (mission.header.width, mission.header.depth)

    def spot():
        return tuple(random.randint(1, int(length) - 1) for length in size)

    match spec.type:
        case "choice" | "reference":
            return random.choice(list(block.options(mission, name)) or [getattr(block, name)])
        case "whole" | "number":
            most = {"length": size[0] / 5, "%": 100}.get(spec.unit, max(spec.low, 0) + 4)
            number = random.uniform(max(spec.low, -1), min(spec.high, most))
            return round(number) if spec.type == "whole" else max(spec.low, round(2 * number) / 2)
        case "switch":
            return random.random() < 0.5
        case "text":
            return f"{name} {random.randrange(1000)}"
        case "point":
            return spot()
        case "points":
            return tuple(spot() for _ in range(random.randint(2, 3)))
        case "turns":
            return tuple(sorted(random.sample(range(1, 4), 2)))
    raise AssertionError(f"The harness cannot fill {spec}")


def random_block(mission, kind, random):
    block = kind()
    names = [name for name in block.specs() if name in ("name", "text", "event") or random.random() < 0.4]
    block = block.edited(**{name: value(mission, block, name, random) for name in names})
    return block.edited(turns=min(block.turns, 3)) if kind.kind == "length" else block


def unchecked(seed) -> Mission:
    random = Random(seed)
    metric = random.random() < 0.25
    header = Header(
        title=f"Random {seed}",
        sides=random.choice(SIDES),
        width=random.choice((36, 48, 72)) * (2.5 if metric else 1),
        depth=random.choice((36, 48)) * (2.5 if metric else 1),
        measure="centimetres" if metric else "inches",
        edge=random.choice(("south", "west")),
    )
    mission = Mission(header, (kinds()["unit"](count=2, size=3),))
    for kind in kinds().values():
        many = {"score": 4, "result": 3, "length": 1}.get(kind.kind) or random.choice((0, 1, 1, 2))
        for _ in range(min(many, kind.most)):
            mission = mission.plus(random_block(mission, kind, random))
    return mission


@cache
def random_scenario(seed):
    """A random mission, mended as an editor's user would: a block with a problem goes, and a missing one is added."""
    mission = unchecked(seed)
    while mission.problems:
        problem = mission.problems[0]
        if problem.block is not None:
            mission = mission.without(problem.block)
        else:
            mission = mission.plus(kinds()[problem.add](**MENDS[problem.add]))
    return as_public(from_mission(mission))
