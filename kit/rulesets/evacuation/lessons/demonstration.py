"""Watch a turn of Evacuation: the second, when the first reserves come in and the pad is hit."""

from collections.abc import Iterator

from kit.core import words
from kit.display import drawing
from kit.lessons.coaching import Beat, Played
from kit.rules import forces
from kit.rules.actions import Action, Move
from kit.rules.geometry import Point
from kit.rulesets.evacuation.rules import attacks, battle, landing, reserves, set_up, turns
from kit.rulesets.evacuation.screen import distances, scene
from kit.rulesets.evacuation.screen import turn_order as phase
from kit.rulesets.evacuation.settings import DEFENDER, Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Example

TURN = 2
POST, AIM, LANDS = (6, 44), (47, 20), (44.2, 17.2)  # the Lead Element's place, and the Deep Strike's
VETERANS_EDGE, TANK_EDGE = 6, 3
# In the list's order. Veterans and Tank hunter arrive, and each rolls for its edge. Drop squad arrives too.
RESERVE_DICE = (2, 4, VETERANS_EDGE, 3, 5, 1, 4, 6, TANK_EDGE, 2)


def _played(action: Action, *dice: object, **args: object) -> Played:
    return Played(Move(action, **args), tuple(map(str, dice)))


def _entry(settings: EvacuationSettings, edge: Edge, along: float, inward: float) -> Point:
    """The place this share of the way along an edge, and so many inches in from it."""
    x, y = along * settings.width, along * settings.depth
    left, right, near, far = (
        (inward, y),
        (settings.width - inward, y),
        (x, inward),
        (x, settings.depth - inward),
    )
    return {"left": left, "right": right, "near": near, "far": far}[edge]


def demonstration(settings: EvacuationSettings, example: Example) -> Iterator[Beat]:
    yield from _set_up(settings, example)
    yield from _arrivals(settings, example)
    yield from _attack(settings, example)
    yield Beat(
        phase.DEFEND,
        "The defender’s turn follows the rulebook. Beta steps up and shoots three of Drop squad. "
        "Kills score nothing, but they buy time.",
        (
            _played(turns.end_turn),
            _played(battle.move, unit="Beta", to=(46, 12)),
            _played(forces.lose, unit="Drop squad", models=3),
        ),
    )
    yield Beat(
        phase.SHUTTLE,
        f"From turn {settings.turns}, the defender rolls for the last shuttle, so skip ahead. "
        f"It needs {settings.leaves_on}+ and rolls 2: play goes on.",
        (_played(battle.set_turn, turn=settings.turns), _played(turns.end_turn, 2)),
    )
    yield Beat(
        phase.SHUTTLE,
        f"The pad has {words.count(settings.structure - 1, 'structure point')} left. Remove them, and the "
        "attacker wins at once. If the shuttle leaves first, the defender wins.",
    )


def _set_up(settings: EvacuationSettings, example: Example) -> Iterator[Beat]:
    yield Beat(
        phase.DEPLOY,
        "The defender must keep this landing pad standing until the last shuttle leaves. "
        f"Its units start within {words.inches(settings.deployment_range)}, or further with Scout.",
    )
    yield Beat(
        phase.LEAD,
        f"The attacker has {settings.attacker_bonus:g}% more points, but only one unit starts, at least "
        f"{words.inches(settings.lead_gap)} from every defender. The rest wait in reserve.",
        (_played(set_up.finish_deploying), _played(battle.move, unit="Sentinels", to=POST)),
        shapes=distances.nearest_line(example.unit("Sentinels").moved(POST), example.force(DEFENDER), True),
    )
    quiet_turn = (_played(turns.end_turn),) * 2
    skip = quiet_turn if settings.first_turn_reserves == "no" else (_played(battle.set_turn, turn=TURN),)
    yield Beat(
        phase.ROLL_OFF,
        f"The attacker wins the roll-off, and plays first. We join on turn {TURN}.",
        (_played(set_up.start_battle, 2, 5), *skip),
    )


def _arrivals(settings: EvacuationSettings, example: Example) -> Iterator[Beat]:
    yield Beat(
        phase.RESERVES,
        f"Each reserve rolls a die, and needs a total of {settings.arrives_on}. Fast units, transports and later "
        "turns add to it. Three arrive.",
        (_played(reserves.roll_reserves, *RESERVE_DICE), _played(reserves.carry_on)),
    )
    first, second = settings.edges[VETERANS_EDGE - 1], settings.edges[TANK_EDGE - 1]
    yield Beat(
        phase.ARRIVE,
        f"Another die picked each one’s edge: {first} for Veterans, {second} for Tank hunter. They move on from there.",
        (
            _played(battle.move, unit="Veterans", to=_entry(settings, first, 0.72, 9)),
            _played(battle.move, unit="Tank hunter", to=_entry(settings, second, 0.3, 6)),
        ),
    )
    yield Beat(
        phase.ARRIVE,
        "Drop squad uses Deep Strike instead. It aims near the pad, scatters, and lands safely.",
        (_played(landing.deep_strike, "arrow", "1 3", "SW", unit="Drop squad", to=AIM),),
        shapes=tuple(drawing.measure(AIM, LANDS, "aim", arrow=True)),
        focus=((42, 12), 2),
    )


def _attack(settings: EvacuationSettings, example: Example) -> Iterator[Beat]:
    dropped = landing.base_to_base(example.unit("Drop squad"), LANDS)
    yield Beat(
        phase.ATTACK,
        f"Its meltagun only equals the pad’s Armour {settings.armour}: a glancing hit. "
        f"That needs {words.a(settings.glancing_on)} to do damage, and fails.",
        (_played(attacks.fire, "5 2", 6, 3, unit="Drop squad"),),
        shapes=tuple(scene.draw_range(settings, dropped, True)),
        focus=((42, 12), 2),
    )
    yield Beat(
        phase.ATTACK,
        f"A lascannon beats the Armour: a penetrating hit, which needs only {settings.penetrating_on}+. "
        "The pad loses a structure point.",
        (_played(attacks.fire, "4 5", "6 2", 5, unit="Sentinels"),),
        shapes=tuple(scene.draw_range(settings, example.unit("Sentinels").moved(POST), True)),
    )
