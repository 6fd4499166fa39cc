"""Units of the example forces."""

from kit.core import words
from kit.rules.position import MOST_MODELS
from kit.rulesets.custom.parts.block import BOTH, EACH_SIDE, Block, Names, Plan
from kit.rulesets.custom.parts.slots import LONGEST, Refers, Title, Word, amount, flag, reference, text, whole
from kit.rulesets.custom.state import Troop, tags_in

TAGS = {
    "any": "any units",
    "scoring": "scoring units",
    "leader": "leaders",
    "starter": "units that were deployed",
    "reserve": "units that were not deployed",
}


class Units(Block):
    """Some alike units, for players who bring no list. A mission with none has a leader and five squads a side."""

    kind, heading, topic, rank, most = "unit", "Units", "Forces", 1, 60
    numbered, one_line = False, True
    name: Title = text("Name", "Squad")
    side: Word = reference("Whose", "side", BOTH, EACH_SIDE)
    count: int = whole("How many", 1, 30, 1, setting=False)
    size: int = whole("Models in each", 1, MOST_MODELS, 5, setting=False)
    base_mm: float = amount("Base", 10, 200, 25, "mm", setting=False)
    points: float = amount("Army points for each", 0, 5000, 100, setting=False)
    scoring: bool = flag("Scoring", True)
    leader: bool = flag("Leader")
    tags: Word = text("Other tags, with commas between")
    speed: float = amount("Speed, as a multiple of a move", 0, 4, 1, setting=False)
    gun_range: float = amount("Gun range, or 0 for the usual", 0, LONGEST, 0, "length", setting=False)
    shots_each: int = whole("Shots each, or 0 for the usual", 0, 12, 0, setting=False)
    blows_each: int = whole("Blows each, or 0 for the usual", 0, 12, 0, setting=False)
    hits_on: int = whole("D10 to hit, or 0 for the usual", 0, 9, 0, setting=False)
    saves_on: int = whole("D10 to save, or 0 for the usual", 0, 9, 0, setting=False)

    def wording(self, mission: Plan) -> str:
        notes = (", leading it" if self.leader else "") + ("" if self.scoring else ", not scoring")
        models = "model" if self.size == 1 else "models"
        return f"{{side}} has {{count}} × {{name}}, of {{size}} {models}{notes}[, tagged {{tags}}]."

    def names(self, mission: Plan, refers: Refers) -> Names:
        return (
            {tag: f"“{tag}” units" for tag in tags_in(self.tags) if tag not in TAGS}
            if refers == "tag"
            else {}
        )

    def troops(self, mission: Plan, side: str) -> list[Troop]:
        """Its units for one side. The mission numbers those that share a name."""
        if side not in mission.each(self.side):
            return []
        name = words.cut(f"{side.title()} {self.name.lower()}", 36) if self.side == BOTH else self.name
        profile = self.model_dump(exclude={"name", "side", "count"})
        return [Troop(name=name, side=side, per_inch=mission.header.per_inch, **profile)] * self.count


USUAL = (Units(name="Squad", count=5), Units(name="Leader", size=3, leader=True))
