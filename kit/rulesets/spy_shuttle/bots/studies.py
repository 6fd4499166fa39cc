"""Whole games of Spy Shuttle: its squad, its endings and its questions."""

from itertools import cycle, islice

from kit.bots.players import WholeGame
from kit.bots.studies import Axis, Balance, Case, Compare, Grid, Measure
from kit.core import words
from kit.rules import forces
from kit.rulesets.spy_shuttle.bots import secret_choices, styles
from kit.rulesets.spy_shuttle.rules import damage, scoring
from kit.rulesets.spy_shuttle.rules.damage import Harm
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS, ION_CANNON, craft
from kit.rulesets.spy_shuttle.settings import REBELS, SIDES, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Example, Ship

ENDINGS = {
    "escaped": "Shuttle escapes",
    "destroyed": "Shuttle destroyed",
    "captured": "Spy captured",
    "wiped out": "Rebels wiped out",
}


def muster(settings: ShuttleSettings, example: Example) -> Example:
    """The example's rebel ships in order, and then more of the same. A fresh field is left for the players to lay."""
    squad: list[Ship] = []
    for ship in islice(cycle(example.force(REBELS)), settings.rebel_ships):
        if ship.name in (names := [other.name for other in squad]):
            ship = ship.but(
                name=forces.spare_name(ship.name.rstrip("0123456789 ")[:36] or "Ship", names), placed=False
            )
        squad.append(ship.but(ion=settings.rebel_ion and bool(FIGHTERS[ship.kind].ion)))
    return example.but(units=tuple(squad), asteroids=() if settings.fresh_field else example.asteroids)


def as_listed(settings: ShuttleSettings, view: Ambush) -> dict[str, object]:
    squad = view.force(REBELS)
    ion = {"rebel_ion": any(ship.ion for ship in squad)} if any(FIGHTERS[s.kind].ion for s in squad) else {}
    return {"rebel_ships": len(squad), "fresh_field": not view.asteroids, **ion}


def ending(settings: ShuttleSettings, state: Ambush) -> str:
    result = scoring.outcome(settings, state)
    if result:
        return ENDINGS[result]
    stuck = scoring.crippled(settings, state.shuttle)
    return f"{'Escorts uncaught' if stuck else 'Undecided'} after round {settings.round_limit}"


def moot(settings: ShuttleSettings) -> list[str]:
    """S10, if an ion hit leaves the shuttle just as 1 ordinary damage would, however damaged it is."""
    shuttle = craft(settings, "shuttle")

    def left(harm: Harm) -> tuple[int, int]:
        return harm.damage, damage.top_speed(shuttle, harm)

    harms = [Harm(taken) for taken in range(shuttle.shields + shuttle.hull)]
    if any(
        left(damage.ionised(settings, shuttle, harm, ION_CANNON)) != left(damage.damaged(shuttle, harm, 1))
        for harm in harms
    ):
        return []
    why = "At speed 1 any damage cripples the shuttle, and an ion hit’s 1 damage is too little to destroy it."
    if not any(damage.ion_spares(settings, shuttle, harm, ION_CANNON) for harm in harms):
        why = f"The shuttle is destroyed before it is down to speed {settings.ion_speed}."
    return [f"S10, the ion exception, can never change a game. {why}"]


CAPTURES = Measure(
    "the share of games that end in a capture", lambda game: game.ending == ENDINGS["captured"]
)
POINTS = Measure("the rebels’ average score", lambda game: game.scores[SIDES.index(REBELS)], share=False)
_PLACES = {
    "anywhere": "Anywhere",
    "middle": "Middle third",
    "early": "First third",
    "late": "Last third",
    "open": "In the open",
}
_ION = {False: "No ion weapon", True: "With ion"}
_WHO_CARRIES = (
    "Only ships with a cannon or turret slot carry ion weapons, and their cost in squad points is left out."
)

WHOLE_GAME = WholeGame(
    styles=styles.STYLES,
    due=styles.due,
    candidates=styles.candidates,
    ending=ending,
    moot=moot,
    muster=muster,
    as_listed=as_listed,
    sample_hidden=styles.sample_hidden,
    break_even=Balance(
        "escorts",
        1,
        6,
        reads=lambda settings, _: f"against {words.count(settings.rebel_ships, 'rebel ship')}",
    ),
    basis=(
        "The scenario fixes no rebel squad or asteroid field. Games from the set-up use the example's squad, "
        "and the players lay a new field for each, unless you turn that off. A game from Play keeps its own.",
        "Pilots' abilities, upgrades other than the ion weapons, and actions such as cloak are not simulated, "
        "so a squad that spends points on them is stronger than it seems here.",
        "Only the shuttle's Mission Points count.",
        "The scenario has no last round, so a game that outlasts “Rounds before the computer stops” is a draw.",
        "A game on a real table is played on from where its ships stand on screen.",
    ),
    questions={
        "Where should the rebels hide?": Compare(
            tuple(Case(label, {"hiding_place": place}) for place, label in _PLACES.items())
        ),
        "Which asteroid should the rebels hide behind?": secret_choices.AMBUSH,
        "How many escorts for how many rebels?": Grid(
            Axis("escorts", (2, 4, 6)),
            Axis("rebel_ships", (2, 3, 4, 5)),
            note="A larger squad repeats the example's ships in order. Every escort is a plain TIE fighter.",
        ),
        "What is an ion weapon worth?": Compare(
            tuple(Case(label, {"rebel_ion": ion}) for ion, label in _ION.items()), note=_WHO_CARRIES
        ),
        "Does ion help to take the spy alive?": Compare(
            tuple(Case(label, {"rebel_ion": ion, REBELS: "capture"}) for ion, label in _ION.items()),
            CAPTURES,
            f"The rebels play for the capture in both. {_WHO_CARRIES}",
        ),
        "Kill or capture?": Compare(
            tuple(Case(style.title(), {REBELS: style}) for style in ("kill", "capture")),
            POINTS,
            "The normal Mission Points for other ships are not published, so they are left out.",
        ),
    },
    unlogged=("S2",),
)
