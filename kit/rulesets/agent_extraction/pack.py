"""Agent Extraction on paper: the brief, the handout, the Battle Log sheet and the secret slips."""

from dataclasses import replace

from kit.display.pack import (
    Blank,
    Handout,
    Map,
    Pack,
    Pictured,
    Sheet,
    Slip,
    Slips,
    Table,
    across,
    blank_rows,
    inches,
    span,
    table_size,
    turn_track,
)
from kit.display.scene import Area, Disc, Label, Shape
from kit.rules import geometry
from kit.rulesets.agent_extraction.odds import plans
from kit.rulesets.agent_extraction.rules import boarding, scoring
from kit.rulesets.agent_extraction.rules.ships import Fate
from kit.rulesets.agent_extraction.screen import turn_order
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, SIDES, ExtractionSettings
from kit.rulesets.agent_extraction.state import Booking, Mission

CREWS, LOG_LINES = range(1, 9), 18
# How a mission can go: whether it has succeeded by the end of each turn of trying, and the carrier's fate.
STORIES: dict[str, tuple[tuple[bool, ...], Fate]] = {
    "Succeeds in the first turn of trying": ((True,), "in play"),
    "Succeeds in that turn, but the carrier is destroyed": ((True,), "destroyed"),
    "Fails in that turn, and succeeds later": ((False, True), "in play"),
    "Tries, and never succeeds": ((False,), "in play"),
    "Never tries": ((), "in play"),
}


def pack(settings: ExtractionSettings) -> Pack:
    size = f"{inches(settings.width)} by {inches(settings.depth)}"
    table = f"The map is lost. Its stand-in is {size}, with zones {inches(settings.zone_depth)} deep"
    return Pack(
        map=_map(settings),
        scoring=(turn_track(settings.length, "A12"), _score_boxes(settings)),
        joint_rulings={("width", "depth", "zone_depth"): table},
        reference=(_boarding(settings),),
        sheets=(Sheet("Battle Logs", (_worth(settings), _log())), Slips((_slip(settings),) * 6, 2, 3)),
        handout=_handout(settings),
    )


def _log() -> Table:
    columns = [f"{side.title()}'s {column}" for side in SIDES for column in ("change", "total")]
    rows, note = blank_rows(("",) * LOG_LINES, 5), "Take the values for kills from your rulebook."
    return Table("As it happens", ("Turn", "What happened", *columns), rows, note, (0.6, 3.4))


def _map(settings: ExtractionSettings) -> Map:
    zones, shapes = [settings.zone(side) for side in SIDES], list[Shape]()
    for side, box in zip(SIDES, zones, strict=True):
        zone = geometry.rectangle(*box)
        shapes += [Area(zone, "zone"), Label(geometry.centre(zone), f"{side.title()} deploys here", "name")]
    return Map(
        settings.width,
        settings.depth,
        tuple(shapes),
        (
            *table_size(settings.width, settings.depth),
            *(across("left", (0, bottom), (0, top)) for _, bottom, _, top in zones),
            across("left", (0, settings.zone_depth), (0, settings.depth - settings.zone_depth)),
        ),
        note="The author's map is lost, so this is a stand-in.",
    )


def _handout(settings: ExtractionSettings) -> Handout:
    reach = inches(settings.boarding_range)
    never = plans.stakes(settings).still
    in_range = (Disc((15, 10), 9, "range"), Disc((15, 10), 2, "base", DEFENDER))
    boarders = (Disc((9.5, 14), 2, "base", ATTACKER), Disc((20.5, 14), 2, "base", ATTACKER))
    table = _map(settings)
    stand_in = Label((settings.width / 2, settings.depth / 2), "A stand-in: the author's map is lost", "name")
    return Handout(
        map=replace(table, shapes=(*table.shapes, stand_in)),
        win=(
            "The higher Battle Log (score) wins. Kills count as usual.",
            f"Attacker: secretly pick an enemy Tier {settings.agent_tier} ship. Get the agent off it for "
            f"+{settings.success}.",
            f"Defender: +{settings.failure} if every attempt fails. "
            f"If none is made, the {DEFENDER if never < 0 else ATTACKER} is {abs(never)} better off.",
        ),
        turn=(
            Pictured(turn_order.MOVE, "Move and fight. Spare the agent's ship.", "ship"),
            Pictured(
                turn_order.BOARD,
                f"Within {reach}, board it and declare the extraction.",
                (*in_range, *boarders),
            ),
            Pictured(turn_order.CARRY, "Any success left? Your squadron has the agent.", "carry"),
            Pictured(
                turn_order.SCORE,
                f"First turn of trying: +{settings.first_success}, or −{settings.first_failure} for failing.",
                "score",
            ),
            Pictured(
                turn_order.END,
                f"From turn {settings.turns}, roll to end. Turn {settings.last_turn} is last.",
                "dice",
            ),
        ),
        mistakes=(
            "Softening up the agent's ship. You may not attack it before your first attempt.",
            "Firing after a failed attempt. One shot at that ship ends the extraction for good.",
            "Trying with too few dice. Gather first: any success in that same turn earns the bonus.",
        ),
    )


def _score_boxes(settings: ExtractionSettings) -> Table:
    heads = (
        "Side and player",
        "Kills and losses",
        f"First turn of trying: +{settings.first_success} or −{settings.first_failure}",
        "Mission (A8 to A10)",
        "Battle Log",
    )
    rows = (("Defender", "", "–", "", ""), *blank_rows(("Attacker",), 4))
    note = "Margin of Victory: __________. Your rulebook's bands say how large a win that is."
    return Table("Score (A11)", heads, rows, note, (1.8, 1, 1.3))


def _boarding(settings: ExtractionSettings) -> Table:
    needed = [boarding.to_capture(settings, crew) for crew in CREWS]
    rows = (
        ("The agent is out", *(span(1, least - 1) if least > 1 else "–" for least in needed)),
        ("The ship is captured", *(f"{least}+" for least in needed)),
    )
    title = "Successes left after the anti-boarding dice (A3, A4)"
    note = "What it takes to capture is assumed. Check it against your rulebook."
    return Table(title, ("Target's Crew Points", *map(str, CREWS)), rows, note, (3,))


def _paid(settings: ExtractionSettings, tries: tuple[bool, ...], fate: Fate) -> list[Booking]:
    mission, paid = Mission(), list[Booking]()
    for turn, success in enumerate(tries, 1):
        mission, due = scoring.end_phase(settings, mission.after_attempt(success), turn, "in play", False)
        paid += due
    return [*paid, *scoring.end_phase(settings, mission, len(tries) + 1, fate, True)[1]]


def _worth(settings: ExtractionSettings) -> Table:
    rows = []
    for story, (tries, fate) in STORIES.items():
        paid = _paid(settings, tries, fate)
        logs = scoring.logs(settings, paid)
        made = ", ".join(f"{booking.points:+d} ({booking.rule})" for booking in paid)
        rows.append(
            (story, made, *(f"{logs[side]:+d}" if logs[side] else "0" for side in (DEFENDER, ATTACKER)))
        )
    heads = "The attacker", "Entries", "Defender", "Attacker"
    return Table("What the mission is worth, before kills", heads, tuple(rows), widths=(4.4, 2))


def _slip(settings: ExtractionSettings) -> Slip:
    return Slip(
        "Secret: the agent's ship",
        (
            f"Attacker: name one ship of a defending Tier {settings.agent_tier} squadron (A2).",
            Blank("Squadron"),
            Blank("Ship"),
            Blank("How to tell it apart"),
            "Fold this, and leave it in plain sight. Open it at the first attempt, or when the game ends.",
        ),
    )
