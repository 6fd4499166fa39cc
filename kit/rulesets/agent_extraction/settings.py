"""Agent Extraction's numbers and rulings. Their values are in scenarios/agent-extraction.toml."""

from functools import cache
from typing import Literal, Self

from pydantic import model_validator

from kit.rules.dice import D6, Die
from kit.rules.game_length import GameLength
from kit.rules.referee import Referee
from kit.rules.settings import Settings, number, ruling, switch

DEFENDER: Literal["defender"] = "defender"
ATTACKER: Literal["attacker"] = "attacker"
SIDES = (DEFENDER, ATTACKER)
Side = Literal["defender", "attacker"]

MOST_DICE, MOST_CREW, MOST_TURNS, MOST_AWARD = 100, 30, 20, 20


class ExtractionSettings(Settings):
    agent_tier: int = number("Tier of the agent's ship", 1, 3, "A2")
    first_success: int = number(
        "Attacker gains, for success in the first turn of trying", 0, MOST_AWARD, "A7"
    )
    first_failure: int = number(
        "Attacker loses, for failure in the first turn of trying", 0, MOST_AWARD, "A7"
    )
    success: int = number("Attacker gains, for getting the agent in the end", 0, MOST_AWARD, "A8")
    failure: int = number("Defender gains, if every extraction fails", 0, MOST_AWARD, "A9")
    no_attempt: int = number("Battle Log for never trying the extraction", 0, MOST_AWARD, "A10")
    turns: int = number("First turn that may be the last", 1, MOST_TURNS, "A12")
    ends_on: int = number("Highest roll that ends the game", 0, 6, "A12")
    end_modifier: int = number("Taken off the game-ending roll for each later turn", 0, 5, "A12")
    last_turn: int = number("Last possible turn", 1, MOST_TURNS, "A12")

    width: float = number("Stand-in table width (the map is lost)", 36, 144, "A1", "ruling", unit='"')
    depth: float = number("Stand-in table depth", 24, 96, "A1", "ruling", unit='"')
    zone_depth: float = number("Stand-in depth of each deployment zone", 4, 48, "A1", "ruling", unit='"')
    never_trying: Literal["attacker-gains", "attacker-loses", "defender-gains"] = ruling(
        "The text rewards never trying the extraction, which may be a slip",
        "A10",
        {
            "attacker-gains": "The attacker gains, as written",
            "attacker-loses": "The attacker loses that much",
            "defender-gains": "The defender gains that much",
        },
    )
    boarding_ban: Literal["that-ship", "every-ship"] = ruling(
        "What may not be boarded before the first extraction attempt?",
        "A5",
        {"that-ship": "Only the agent's ship", "every-ship": "Every ship"},
    )
    carrier_destroyed: Literal["pays", "forfeits"] = ruling(
        "The ship carrying the agent is destroyed after a success",
        "A8",
        {"pays": "The attacker still gains", "forfeits": "Nobody gains"},
    )
    ordinary_capture: Literal["counts", "does-not-count"] = ruling(
        "An ordinary boarding captures the agent's ship after a failed attempt",
        "A8",
        {"counts": "It counts as a success", "does-not-count": "It does not count"},
    )

    boarding_range: float = number("Boarding range", 1, 24, "A3", "known", unit='"')
    boards_once: bool = switch("A ship boards once a game", "A3", "known")
    success_on: int = number("Lowest boarding roll that is a success", 2, 6, "A3", "assumed")
    capture_multiple: int = number("Successes for each Crew Point, to capture a ship", 1, 5, "A3", "assumed")
    log_limit: int = number("Furthest a Battle Log goes from 0 (0 for no limit)", 0, 100, "A11", "assumed")

    speed: float = number("Move of a ship that has none of its own", 1, 24, source="model", unit='"')
    help_range: float = number(
        "Range at which a ship helps against boarders", 0, 12, source="model", unit='"'
    )
    help_dice: int = number("Anti-boarding dice from each ship that helps", 0, 5, source="model")
    extra_assault: int = number("Assault Points added to each attacking Tier 2 ship", -4, 6, source="model")
    rough_going: float = number("Asteroids, as a multiple of their length", 1, 3, source="model", default=2)
    terrain_blocks: bool = switch("Gas clouds and planets block boarding", source="model", default=True)
    kill_dice: int = number(
        "D6s of Battle Log that each side rolls for kills", 0, 4, source="model", default=0
    )

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.last_turn < self.turns:
            raise ValueError(
                f"The last turn cannot come before turn {self.turns}, the first that may be last"
            )
        if 2 * self.zone_depth > self.depth:
            raise ValueError(f"The zones can be at most {self.depth / 2:g} inches deep on this table")
        return self

    @property
    def die(self) -> Die:
        """Successes on one boarding die. A 6 is worth two, and earns another die."""
        return _boarding_die(self.success_on)

    @property
    def length(self) -> GameLength:
        ending = range(-self.end_modifier * self.last_turn, self.ends_on + 1)
        return GameLength(self.turns, D6, ending, self.last_turn, -self.end_modifier)

    def taken_off(self, turn: int) -> int:
        """What is taken off the game-ending roll after this turn (A12)."""
        return -self.length.from_turn(turn).added

    def zone(self, side: str) -> tuple[float, float, float, float]:
        """A side's deployment zone: its left, bottom, right and top."""
        bottom = 0 if side == DEFENDER else self.depth - self.zone_depth
        return 0, bottom, self.width, bottom + self.zone_depth


Ref = Referee[ExtractionSettings]


@cache
def _boarding_die(success_on: int) -> Die:
    return Die((*(int(face >= success_on) for face in range(1, 6)), 2), explodes=True)


def other(side: str) -> Side:
    return ATTACKER if side == DEFENDER else DEFENDER
