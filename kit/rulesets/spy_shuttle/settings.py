"""Spy Shuttle's numbers and rulings. Their values are in scenarios/spy-shuttle.toml."""

from typing import Literal

from kit.rules.settings import About, Settings, described, number, ruling, switch

REBELS, EMPIRE = SIDES = ("rebels", "empire")
THE = {REBELS: "the rebels", EMPIRE: "the Empire"}
Side = Literal["rebels", "empire"]
MOST_SHIPS = 8  # a side, besides the shuttle. The cheapest ship costs 12 of a squad's 100 points


class ShuttleSettings(Settings):
    """Lengths are in millimetres. The shuttle flies from x = 0 towards x = width."""

    width: float = number("Table length", 900, 2500, unit="mm")
    depth: float = number("Table width", 600, 1300, unit="mm")
    asteroids: int = number("Number of asteroids", 0, 12, "S1")
    asteroid_gap: int = number("Least range between asteroids", 0, 2, "S1")
    shuttle_skill: int = number("Shuttle's pilot skill", 0, 12, "S2")
    shuttle_attack: int = number("Shuttle's attack", 1, 6, "S2")
    shuttle_agility: int = number("Shuttle's agility", 0, 4, "S2")
    shuttle_hull: int = number("Shuttle's hull", 1, 12, "S2")
    shuttle_shields: int = number("Shuttle's shields", 0, 10, "S2")
    escorts: int = number("Number of TIE escorts", 0, MOST_SHIPS, "S3")
    escort_range: int = number("Escorts' starting range from the shuttle", 1, 3, "S4")
    ambush_range: int = number("Range that forces a hidden ship to reveal", 1, 5, "S7")
    ion_speed: int = number("Speed at which an ion hit cripples the shuttle", 1, 4, "S10")
    kill_points: int = number("Points for destroying the shuttle", 0, 20, "S12")
    capture_points: int = number("Points for capturing the spy", 0, 20, "S12")

    escort_skill: int = number("Escorts' pilot skill", 0, 12, "S3", "ruling")
    ion_protects: Literal["at-speed", "crippled-too"] = ruling(
        "An ion hit cannot destroy the shuttle",
        "S10",
        {"at-speed": "Only at S10's speed, as written", "crippled-too": "Also once it is crippled"},
    )
    ion_turret: Literal["counts", "does-not"] = ruling(
        "An ion turret's hit on the shuttle",
        "S10",
        {"counts": "Counts as an ion cannon", "does-not": "Does not count"},
    )
    initiative: Side = ruling("Who has initiative?", "", {"empire": "The Empire", "rebels": "The rebels"})
    shuttle_leaves: Literal["any-part", "all"] = ruling(
        "The shuttle has left when",
        "S8",
        {
            "any-part": "Any part of its base is over the far edge",
            "all": "All of its base is over the far edge",
        },
    )
    within_range: Literal["nearest", "wholly"] = ruling(
        '"Within range" means', "S1, S4, S7", {"nearest": "By the nearest points", "wholly": "Wholly within"}
    )
    crippled_shuttle: Literal["shoots", "does-not"] = ruling(
        "A crippled shuttle", "S9", {"shoots": "Still shoots", "does-not": "Does not shoot"}
    )
    shared_asteroid: Literal["forbidden", "allowed"] = ruling(
        "Two ships behind one asteroid", "S5", {"forbidden": "Forbidden", "allowed": "Allowed"}
    )
    forced_out: Literal["rolls", "spared"] = ruling(
        "A ship that was forced to reveal flies over its own asteroid next round",
        "S7",
        {"rolls": "It rolls for damage, as written", "spared": "It is spared, as in S6"},
    )

    template_width: float = number("Width of a manoeuvre template", 10, 30, source="assumed", unit="mm")

    rebel_ships: int = number("Number of simulated rebel ships", 1, MOST_SHIPS, source="model")
    rebel_ion: bool = switch("Simulated ships carry ion weapons if they can", source="model")
    fresh_field: bool = switch("Each simulated game lays its own asteroids", source="model", default=True)
    hiding_place: Literal["anywhere", "middle", "early", "late", "open"] = described(
        About(
            "Where the computer's rebels hide",
            source="model",
            readings={
                "anywhere": "Anywhere, but seldom late",
                "middle": "In the middle third of the table",
                "early": "Early, in the first third",
                "late": "Late, in the last third",
                "open": "In the open, on the half-way line",
            },
        )
    )
    round_limit: int = number("Rounds before the computer stops", 10, 50, source="model")
