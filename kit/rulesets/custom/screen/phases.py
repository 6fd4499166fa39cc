"""The steps of a mission's set-up and turn. Each numbered rule belongs to one, by its topic and its moment."""

from kit.core import words
from kit.display.pack import Icon, Pictured
from kit.display.turn_order import Phase
from kit.rules import reserves
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.break_point import BreakPoint
from kit.rulesets.custom.blocks.carry import Carry
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.event import Event
from kit.rulesets.custom.blocks.exit import Exit
from kit.rulesets.custom.blocks.hold import Hold
from kit.rulesets.custom.blocks.length import Length
from kit.rulesets.custom.blocks.objective_test import Tested
from kit.rulesets.custom.blocks.reminder import SET_UP
from kit.rulesets.custom.blocks.secret import Picked
from kit.rulesets.custom.blocks.sudden_death import SuddenDeath
from kit.rulesets.custom.blocks.victory import Victory
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import moments, places
from kit.rulesets.custom.parts.block import TABLE_RULE, Block
from kit.rulesets.custom.parts.moments import Timed
from kit.rulesets.custom.parts.objectives import Objectives
from kit.rulesets.custom.screen import wording

TABLE, OBJECTIVES, DEPLOY = SETTING_UP = "Table", "Objectives", "Deploy"
START, ARRIVE, PLAY, SCORE, END = EACH_TURN = "Start", "Arrive", "Play", "Score", "End"
AT_MOMENT = {
    SET_UP: TABLE,
    moments.BEFORE: DEPLOY,
    moments.TURN_START: START,
    moments.OWN_START: START,
    moments.OWN_END: SCORE,
    moments.TURN_END: SCORE,
    moments.GAME_END: SCORE,
}
_OF_KIND = ((Objectives | Picked, OBJECTIVES), (Deploy, DEPLOY), (Arrive, ARRIVE), (Victory, SCORE))


def phase_of(block: Block) -> str:
    if block.topic in ("Table", "Turns"):
        return TABLE
    if block.topic == "End":
        return END
    by_kind = (phase for kind, phase in _OF_KIND if isinstance(block, kind))
    return next(by_kind, AT_MOMENT.get(getattr(block, "when", ""), PLAY))


def blocks_in(mission: Mission, phase: str) -> list[Block]:
    return [block for block in mission.blocks if block.numbered and phase_of(block) == phase]


def phases_of(mission: Mission) -> tuple[Phase, ...]:
    def phase(name: str) -> Phase:
        rules = (*([TABLE_RULE] if name == TABLE else []), *map(mission.rule, blocks_in(mission, name)))
        return Phase(name, _what(mission, name), rules, name in SETTING_UP)

    names = (n for n in (*SETTING_UP, *EACH_TURN) if n in (TABLE, DEPLOY, PLAY, END) or blocks_in(mission, n))
    return mission.kept("phases", lambda: tuple(map(phase, names)))


def _what(mission: Mission, name: str) -> str:
    blocks = blocks_in(mission, name)
    if name == TABLE:
        many = len(places.maps(mission))
        lead = (
            f"Roll for one of the {many} maps, and lay it out."
            if many > 1
            else "Lay out the table as on the map."
        )
        order = [] if mission.turn_order in blocks else ["A roll-off says who sets up first."]
        return " ".join(
            [lead, *order, wording.summary(mission, (b for b in blocks if b.topic != "Table"))]
        ).strip()
    lead = "Move and fight by your rulebook. " if name == PLAY else ""
    if name == DEPLOY and not mission.every(Deploy):
        lead = "Nothing starts on the table. "
    elif name == END and not blocks:
        lead = "Play on until a dice table ends the game."
    elif name == SCORE and not mission.header.goal:
        told = [block for block in blocks if block.topic != "Score"]
        lead, blocks = (f"{pictured(mission, name).caption} See How to win. " if told != blocks else ""), told
    return (lead + wording.summary(mission, blocks, 90)).strip()


def pictured(mission: Mission, phase: str) -> Pictured:
    """A step of the turn in a few words, with its picture."""
    blocks = blocks_in(mission, phase)
    picture: Icon
    if phase == ARRIVE:
        arrivals = mission.every(Arrive)
        rolled = any(block.needs != reserves.SURE for block in arrivals)
        caption = f"Units come on from turn {min(block.turn for block in arrivals)}."
        caption, picture = caption + (" Some must roll." if rolled else ""), "arrive"
    elif phase == PLAY:
        caption, picture = _doing(mission)
    elif phase == END:
        caption, picture = _ending(mission), "clock"
    elif scores := [block for block in blocks if isinstance(block, Timed) and block.topic == "Score"]:
        caption, picture = _counting(mission, scores), "score"
    elif any(isinstance(block, Event) for block in blocks):
        caption, picture = "Roll on the dice table.", "dice"
    else:
        caption, picture = wording.first_words(getattr(blocks[0], "text", "") or "See the brief.", 8), "radio"
    return Pictured(phase, caption, picture)


def _doing(mission: Mission) -> tuple[str, Icon]:
    ways: tuple[tuple[type[Block], str, Icon], ...] = (
        (Carry, "Pick objectives up.", "carry"),
        (Tested, "Test objectives.", "search"),
        (Exit, "Units may leave.", "leave"),
        (Hold, "Take objectives.", "flag"),
    )
    own = [(told, icon) for kind, told, icon in ways if mission.every(kind)]
    return " ".join(["Move and fight.", *(told for told, _ in own[:2])]), own[0][1] if own else "shoot"


def _counting(mission: Mission, scores: list[Timed]) -> str:
    turns = [
        n
        for n in range(1, mission.last_turn + 1)
        if any(b.when in moments.EACH_TURN and b.in_turn(n) for b in scores)
    ]
    at_the_end = any(block.when == moments.GAME_END for block in scores)
    if not turns:
        return "Only the end of the game counts."
    if len(turns) <= 3:
        told = f"Count points in turn{('s' if len(turns) > 1 else '')} {words.listed(turns)}"
    else:
        told = f"Count points from turn {turns[0]}" if turns[0] > 1 else "Count points as you go"
    return told + (", and at the end." if at_the_end else ".")


def _ending(mission: Mission) -> str:
    early = "losses" if mission.every(BreakPoint) else "sudden death" if mission.every(SuddenDeath) else ""
    if not mission.every(Length):
        return f"Play on until {early or 'a roll'} end{'' if early == 'losses' else 's'} it."
    length = mission.length
    told = (
        f"After turn {length.turns}, roll for another" if length.extra else f"Stop after turn {length.turns}"
    )
    return told + (f". {early.capitalize()} may end it sooner." if early else ".")
