"""The steps of Spy Shuttle's set-up and of its round, and which of them is being played."""

from kit.core import words
from kit.display.turn_order import Go, Phase, TurnOrder
from kit.rulesets.spy_shuttle.rules import hiding, set_up, turns
from kit.rulesets.spy_shuttle.settings import REBELS, SIDES, THE, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush

ASTEROIDS, SHIPS = "Asteroids", "Ships"
REVEAL, DIALS, MOVE, FIRE, SCORE = "Reveal", "Dials", "Move", "Fire", "Score"


def phases(settings: ShuttleSettings) -> tuple[Phase, ...]:
    return (
        Phase(
            ASTEROIDS,
            f"Take turns to place {words.count(settings.asteroids, 'numbered asteroid')}, "
            f"none within range {settings.asteroid_gap} of another or of an edge.",
            ("S1",),
            set_up=True,
        ),
        Phase(
            SHIPS,
            f"The shuttle starts centred on a short edge, with {words.count(settings.escorts, 'TIE fighter')} "
            f"within range {settings.escort_range}. Each rebel sets up on the half-way line, or secretly hides "
            "behind an asteroid.",
            ("S2", "S3", "S4", "S5"),
            set_up=True,
        ),
        Phase(REVEAL, "Hidden ships may reveal: centred on their asteroid, facing any way.", ("S6",)),
        Phase(DIALS, "Both sides secretly choose a move for each ship.", ()),
        Phase(
            MOVE,
            "Fly and take an action, lowest pilot skill first. An Imperial ship that ends within range "
            f"{settings.ambush_range} of a hiding place forces that ship out, unable to move this round.",
            ("S7", "S8"),
        ),
        Phase(
            FIRE,
            f"Highest pilot skill first. On equal skill, {THE[settings.initiative]} will move and fire first. "
            "Each hull point that the shuttle loses lowers its top speed.",
            ("S9", "S10"),
        ),
        Phase(
            SCORE,
            f"The Empire wins if the shuttle escapes. The rebels score {settings.kill_points} for destroying it, "
            f"or {settings.capture_points} for crippling it and destroying its escorts. Until then, play on.",
            ("S11", "S12"),
        ),
    )


def go(settings: ShuttleSettings, view: Ambush) -> Go:
    if view.over:
        return Go(SCORE)
    if view.sprung:
        return Go(MOVE, (REBELS,))
    if view.acting:
        return Go(MOVE, (view.unit(view.acting).side,))
    if view.attack:
        return Go(FIRE, (view.unit(view.attack.spender).side,))
    if turns.must_choose_to_go_on(settings, view):
        return Go(SCORE, (REBELS,))
    if hiding.may_reveal(view):
        return Go(REVEAL, (REBELS,))
    match view.phase:
        case "field":
            placing = len(view.asteroids) < settings.asteroids and not view.off_screen
            return Go(ASTEROIDS, (set_up.placer(view),) if placing else SIDES)
        case "deploy":
            return Go(SHIPS, SIDES)
        case "plan":
            return Go(DIALS, tuple(turns.may_plan(settings, view)))
        case "move":
            return Go(MOVE, (turns.next_to_move(settings, view)[0].side,))
        case "combat":
            return Go(FIRE, (turns.next_to_fire(settings, view)[0].side,))
    return Go(FIRE if view.firing else MOVE if view.planned else DIALS, SIDES)


TURN_ORDER = TurnOrder(phases, go)
