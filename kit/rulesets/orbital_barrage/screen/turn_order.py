"""The phases of Orbital Barrage, and which of them a game is in."""

from kit.core import words
from kit.display.turn_order import Go, Phase, TurnOrder
from kit.rulesets.orbital_barrage.rules import barrage
from kit.rulesets.orbital_barrage.rules.meteors import roll_name
from kit.rulesets.orbital_barrage.settings import DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage

DEBRIS, DEPLOY, AIM = "Debris", "Deploy", "Aim"
DECLARE, DASH, SCATTER, DAMAGE = "Declare", "Dash", "Scatter", "Damage"
PLOT, ORDERS, SCORE = "Plot", "Orders", "Score"


def phases(settings: BarrageSettings) -> tuple[Phase, ...]:
    return (
        Phase(
            DEBRIS,
            f"The defender has {words.points(settings.defender_points)}, and the attacker "
            f"{settings.attacker_points:g}. Place terrain as you like, then the debris. Move each piece "
            f"{roll_name(settings.objective_scatter)} inches, the way its die points.",
            ("B1", "B2"),
            set_up=True,
        ),
        Phase(
            DEPLOY,
            f"The defender deploys within {words.inches(settings.deployment_depth)} of its edge, "
            "and may start dug in or on Ambush.",
            ("B3",),
            set_up=True,
        ),
        Phase(
            AIM,
            f"The defender secretly plots the first barrage: {settings.heavy_meteors} heavy and "
            f"{settings.light_meteors} light.",
            ("B4", "B5"),
            set_up=True,
        ),
        Phase(
            DECLARE,
            f"Order dice go back in the bag. From turn {settings.first_barrage}, the defender declares the plot.",
            ("B6",),
        ),
        Phase(
            DASH,
            f"Units within {words.inches(settings.dash_range)} of a declared point may try to Dash to Cover.",
            ("B7",),
        ),
        Phase(
            SCATTER,
            f"Each meteor moves {roll_name(settings.scatter)} inches, the way its die points. Lay its template there.",
            ("B8", "B9"),
        ),
        Phase(DAMAGE, "Roll each meteor's hits, and share them among the units struck.", ("B10",)),
        Phase(PLOT, "The defender secretly plots the next turn's points.", ("B11",)),
        Phase(ORDERS, "Draw order dice, move and shoot as usual, starting with retained Run orders.", ()),
        Phase(
            SCORE,
            f"After turn {settings.turns}, tag and remove each controlled objective. "
            f"Each is worth {settings.objective_vp} VP.",
            ("B12", "B13", "B14"),
        ),
    )


def go(settings: BarrageSettings, view: Barrage) -> Go:
    if view.over:
        return Go(SCORE)
    if not view.turn:
        set_up = {"objectives": Go(DEBRIS), "plot": Go(AIM, (DEFENDER,))}
        return set_up.get(view.phase, Go(DEPLOY, (DEFENDER,)))
    if view.phase == "dash":
        unit = barrage.next_to_dash(settings, view)
        return Go(DASH, (unit.side,)) if unit else Go(DASH if view.real_table else SCATTER)
    if view.phase != "battle":
        return {"declare": Go(DECLARE), "damage": Go(DAMAGE)}.get(view.phase, Go(PLOT, (DEFENDER,)))
    if not view.modelled:
        return Go(ORDERS, SIDES)
    return Go(ORDERS, (view.drawn,) if view.to_order() else ()) if view.ready() else Go(SCORE)


TURN_ORDER = TurnOrder(phases, go)
