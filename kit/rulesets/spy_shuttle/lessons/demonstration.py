"""A round to watch: one rebel springs its ambush, another is forced out, and the shuttle is slowed."""

from collections.abc import Iterator

from kit.lessons.coaching import Beat, Played
from kit.rules.actions import Action, Move
from kit.rulesets.spy_shuttle.rules import hiding, manoeuvres, real_table, set_up, shooting
from kit.rulesets.spy_shuttle.screen.turn_order import ASTEROIDS, DIALS, FIRE, MOVE, REVEAL, SCORE, SHIPS
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Example

RED, GOLD, SHUTTLE, WINGMAN, SCOUT = "Red 1", "Gold 1", "Shuttle", "TIE 1", "TIE 2"
CLOSE = ((330, 460), 1.6)


def _do(action: Action, *dice: str, **args: object) -> Played:
    return Played(Move(action, **args), dice or None)


def demonstration(settings: ShuttleSettings, example: Example) -> Iterator[Beat]:
    yield Beat(
        ASTEROIDS,
        "A shuttle is taking a spy across an asteroid field, from left to right. TIE fighters guard it.",
        (_do(set_up.finish_field),),
    )
    yield Beat(
        SHIPS,
        "Each rebel secretly hides behind an asteroid. You can see where, but the Empire cannot.",
        (
            _do(real_table.move, unit=SCOUT, to=(120, 385)),
            _do(hiding.hide, unit=RED, asteroid=1),
            _do(hiding.hide, unit=GOLD, asteroid=2),
        ),
        REBELS,
    )
    yield Beat(
        REVEAL,
        f"A round begins. {RED} chooses to reveal, facing any way, and so may fly this round. {GOLD} waits.",
        (_do(set_up.start_battle), _do(hiding.reveal, unit=RED, facing=205), _do(hiding.stay_hidden)),
        REBELS,
        focus=CLOSE,
    )
    imperial = {SHUTTLE: "3 straight", WINGMAN: "2 straight", SCOUT: "5 straight"}
    yield Beat(
        DIALS,
        f"Both sides secretly set a move for each ship on its dial. {RED} has to guess where the shuttle will be.",
        (
            _do(manoeuvres.plan, side=REBELS, dials={RED: "2 straight"}),
            _do(manoeuvres.plan, side=EMPIRE, dials=imperial),
        ),
        REBELS,
        focus=CLOSE,
    )
    yield Beat(
        MOVE,
        f"The lowest pilot skill flies first. {SCOUT} races ahead, and stops within range {settings.ambush_range} "
        f"of {GOLD}’s asteroid.",
        (_do(manoeuvres.fly, unit=WINGMAN), _do(manoeuvres.focus), _do(manoeuvres.fly, unit=SCOUT)),
        focus=CLOSE,
    )
    yield Beat(
        MOVE,
        f"That forces {GOLD} out. It may face any way and fire, but it has lost its move.",
        (_do(hiding.reveal, unit=GOLD, facing=325), _do(manoeuvres.evade)),
        focus=CLOSE,
    )
    yield Beat(
        MOVE,
        f"The shuttle flies on, and {RED} has guessed well. After its move each ship takes one action: "
        "a focus improves one roll.",
        (
            _do(manoeuvres.fly, unit=SHUTTLE),
            _do(manoeuvres.focus),
            _do(manoeuvres.fly, unit=RED),
            _do(manoeuvres.focus),
        ),
        focus=CLOSE,
    )
    yield Beat(
        FIRE,
        f"The highest pilot skill fires first. At range 1, {RED} rolls an extra die.",
        (_do(shooting.fire, "hit hit focus blank", unit=RED, target=SHUTTLE),),
        focus=CLOSE,
    )
    yield Beat(
        FIRE,
        "It spends its focus for a third hit. The shuttle fails to evade, and its shields take the damage.",
        (_do(shooting.spend_focus, "blank"),),
        focus=CLOSE,
    )
    yield Beat(
        FIRE,
        f"{GOLD} breaks through to the hull. Each hull point lost slows the shuttle, until it is crippled.",
        (_do(shooting.fire, "hit hit", "blank blank", unit=GOLD, target=SHUTTLE),),
        focus=CLOSE,
    )
    yield Beat(
        FIRE,
        f"{WINGMAN} fires back, but each evade cancels a hit.",
        (_do(shooting.fire, "hit blank", "evade blank", unit=WINGMAN, target=RED),),
        focus=CLOSE,
    )
    yield Beat(
        SCORE,
        "Nobody has won yet. The Empire wins if the shuttle leaves by the far edge. The rebels score "
        f"{settings.kill_points} for destroying it, or {settings.capture_points} for crippling it and destroying "
        "its escorts.",
    )
