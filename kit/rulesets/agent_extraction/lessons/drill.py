"""Agent Extraction's drill: muster the best boarding party, and judge whether it should go in."""

from random import Random

from kit.core import words
from kit.core.errors import Refusal
from kit.display.prompts import Pick, Ticks
from kit.lessons.lesson import Answers, Lesson, Mark
from kit.rules import geometry
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import Referee
from kit.rulesets.agent_extraction.lessons.positions import AGENT, FOCUS, battle, tag
from kit.rulesets.agent_extraction.odds import plans, pools
from kit.rulesets.agent_extraction.rules import agent, boarding, ships
from kit.rulesets.agent_extraction.screen.scene import boarding_lines, scene
from kit.rulesets.agent_extraction.settings import ATTACKER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Example, Extraction

RANGE_GAP = 0.7  # inches between any ship and the edge of boarding range, so that the eye can judge it
TOO_CLOSE = 0.05  # a chance this near the break-even is no fair question
MOST_HELP = 4


def _random_table(settings: ExtractionSettings, example: Example, random: Random) -> Extraction:
    """The attacker's fleet in a ring round the agent's ship, each ship plainly in range or out of it."""
    names = [ship.name for ship in example.force(ATTACKER)]
    random.shuffle(names)
    places = {}
    for slot, name in enumerate(names):
        away = settings.boarding_range + random.choice((-1, -1, 2)) * (RANGE_GAP + random.uniform(0, 0.5))
        places[name] = geometry.towards((0, 0), 30 + 360 * slot / len(names) + random.uniform(-8, 8), away)
    table = battle(settings, example, places)
    for name in names:
        ship = table.unit(name)
        table = table.with_unit(ship.but(assault=max(1, ship.assault + random.randint(-1, 1))))
    return table


def _rule_of_thumb(settings: ExtractionSettings, stakes: plans.Stakes, defence: int) -> str:
    """A sentence on how many dice it takes for a try against `defence` to pay. Empty if any number does."""
    paying = (dice for dice in pools.ASSAULTS if stakes.pays(pools.success(settings, dice, defence)))
    if (fewest := next(paying, 1)) == 1:
        return ""
    gap = words.count(abs(fewest - defence), "die", "dice")
    enough = f"are at least {gap} ahead" if fewest > defence else f"are no more than {gap} behind"
    return f" As a rule of thumb, go in if you {'have as many dice' if fewest == defence else enough}."


def drill(settings: ExtractionSettings, example: Example, random: Random) -> Lesson:
    stakes = plans.stakes(settings)
    needed = stakes.break_even or 0
    while True:
        table = _random_table(settings, example, random)
        target = table.unit(AGENT)
        best = boarding.best_party(settings, table, target)
        defence = target.anti_boarding + random.randint(0, MOST_HELP)
        chance = pools.success(settings, boarding.pool(best), defence)
        if best and abs(chance - needed) > TOO_CLOSE:
            break
    fleet, verdict = ships.fleet(table, ATTACKER), "try" if stakes.pays(chance) else "hold"
    labels = [tag(s, f"{s.squadron.split()[0]}: {words.count(s.assault, 'die', 'dice')}") for s in fleet]

    def mark(answers: Answers) -> Mark:
        ticked = [table.unit(name) for name in answers["ships"]]
        lines = tuple(boarding_lines(settings, ticked, target))
        try:
            if ticked:
                agent.party(table, Referee(settings, SimulatedDice(0)), answers["ships"], measured=False)
        except Refusal as refusal:
            return Mark(False, refusal.text, refusal.rule, lines)
        if (dice := boarding.pool(ticked)) < boarding.pool(best):
            most = words.dice(boarding.pool(best))
            why = f"{words.listed(s.name for s in best)} would roll {most}, and you have {dice}."
            return Mark(False, why, "A3", tuple(boarding_lines(settings, best, target)))
        why = (
            f"{words.dice(dice)} against {defence} get the agent {words.percent(chance)} of the time, "
            "on the assumed dice. "
            f"That is {'over' if verdict == 'try' else 'under'} the {words.percent(needed)} that one try needs."
        )
        return Mark(answers["verdict"] == verdict, why, "A10", lines)

    return Lesson(
        "Drill: go in, or hold back?",
        ("A3", "A10"),
        "Over each ship are its squadron and its dice. Only one squadron boards at a time. "
        f"One try beats never trying if its chance is over {words.percent(needed)}."
        + _rule_of_thumb(settings, stakes, target.anti_boarding + MOST_HELP // 2),
        f"{AGENT} has {words.dice(defence)}. Tap each ship of your strongest boarding party. Is that one try worth it?",
        lambda _: scene(settings, table).plus(*labels),
        (
            Ticks("ships", "Boarders", (), tuple(sorted(ship.name for ship in fleet)), ordered=False),
            Pick("verdict", "Worth it?", "", {"try": "Go in", "hold": "Hold back"}),
        ),
        mark,
        (
            "A ship's middle must be inside the dashed ring.",
            f"With {words.dice(defence)} each, the chance is "
            f"{words.percent(pools.success(settings, defence, defence))}.",
        ),
        {"ships": tuple(ship.name for ship in best), "verdict": verdict},
        focus=FOCUS,
    )
