"""Agent Extraction's lessons on getting the agent out (A1 to A6), and the order of the whole course."""

from dataclasses import replace

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Number, Pick, Spot, Ticks, pick_name
from kit.display.scene import Disc, Path, Scene
from kit.lessons.lesson import Answers, Lesson, Mark, Syllabus, tried
from kit.rules import forces
from kit.rules.actions import Move
from kit.rules.table_dice import TableDice
from kit.rulesets.agent_extraction import state
from kit.rulesets.agent_extraction.lessons.drill import drill
from kit.rulesets.agent_extraction.lessons.positions import (
    AGENT,
    FANG,
    FOCUS,
    HOOK,
    MIDDLE,
    TALON,
    TYRANT,
    Step,
    attempt,
    battle,
    played,
    tag,
)
from kit.rulesets.agent_extraction.lessons.scoring import last_turn, score, worth_trying
from kit.rulesets.agent_extraction.odds import pools
from kit.rulesets.agent_extraction.rules import agent, boarding, fleets, set_up, ships
from kit.rulesets.agent_extraction.screen.scene import HALO, boarding_lines, scene
from kit.rulesets.agent_extraction.settings import DEFENDER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Example

_RESULTS = {"repelled": "It fails", "extracted": "Agent out", "captured": "Capture"}


def _shot(table: state.Extraction, target: str, allowed: bool) -> Path:
    return Path(
        (table.unit(TYRANT).centre, table.unit(target).centre), "clear" if allowed else "blocked", arrow=True
    )


def pick(settings: ExtractionSettings, example: Example) -> Lesson:
    table = state.start(settings, example).but(phase="pick")
    tiers = [tag(ship, f"Tier {ship.tier}") for ship in ships.fleet(table, DEFENDER)]
    candidates, tier = ships.candidates(settings, table), settings.agent_tier

    def mark(answers: Answers) -> Mark:
        after, _, refusal = tried(settings, table, Move(set_up.pick, ship=answers["ship"]))
        if refusal:
            rings = (Disc(ship.centre, ship.radius + HALO, "gain") for ship in candidates)
            choices = words.listed((ship.name for ship in candidates), "or")
            return replace(refusal, why=f"{refusal.why} Pick {choices}.", shapes=tuple(rings))
        why = f"The agent is aboard {after.agent}. Keep it secret: the defender knows only that it is Tier {tier}."
        return Mark(True, why, "A2", scene=scene(settings, after))

    return Lesson(
        "Where is your agent?",
        ("A1", "A2"),
        "The game opens with a roll-off, the initiative test. Its winner chooses who attacks: that is you, in orange. "
        f"Before the fleets deploy, you secretly pick the enemy ship that has your agent. It must be Tier {tier}: "
        "tiers are sizes of ship.",
        "Tap a blue ship that could have your agent aboard. Then press Check.",
        lambda _: scene(settings, table.but(phase="deploy")).plus(*tiers),
        (pick_name("ship", "Ship", (ship.name for ship in ships.fleet(table, DEFENDER)), ""),),
        mark,
        ("Each blue ship's tier is written over it.",),
        {"ship": candidates[0].name},
    )


def hold_fire(settings: ExtractionSettings, example: Example) -> Lesson:
    places = {"Basalt": (8, -2), "Bastion": (-10, -3), "Dart": (12, 3), TYRANT: (-5, 8), FANG: (5, 8)}
    table = battle(settings, example, places)
    targets = {ship.name: ship for ship in ships.fleet(table, DEFENDER)}
    refusals = {name: tried(settings, table, Move(agent.attack, ship=name)).refusal for name in targets}
    allowed = tuple(name for name in targets if not refusals[name])
    banned = "any ship" if settings.boarding_ban == "every-ship" else "that ship"

    def mark(answers: Answers) -> Mark:
        shots = tuple(_shot(table, name, allowed=not refusals[name]) for name in answers["targets"])
        for name in answers["targets"]:
            if refusal := refusals[name]:
                return replace(refusal, shapes=shots)
        if missed := [name for name in allowed if name not in answers["targets"]]:
            why = f"You may also fire on {words.listed(missed)}. Only the agent's own ship is spared."
            return Mark(False, why, "A5", (*shots, *(tag(targets[name], "fair game") for name in missed)))
        why = f"Only {AGENT} is spared. Beware: the defender will notice which ship you leave alone."
        return Mark(True, why, "A5", shots)

    return Lesson(
        "Hold your fire",
        ("A5",),
        "Getting the agent out is called the extraction. Until you have tried it once, you may not attack the "
        "agent's ship with any weapon, or with small craft (SRS). "
        f"By the ruling in force, you may not board {banned} for another purpose either.",
        "You have not tried yet. Tap every blue ship that you may fire on.",
        lambda _: scene(settings, table, reach=False),
        (Ticks("targets", "Fire on", (), tuple(targets), ordered=False),),
        mark,
        ("The ban covers one ship, not its whole squadron.",),
        {"targets": allowed},
        focus=FOCUS,
    )


def close_in(settings: ExtractionSettings, example: Example) -> Lesson:
    table = battle(settings, example, {FANG: (-4.5, 2), HOOK: (9, 6)})
    target, reach = table.unit(AGENT), words.inches(settings.boarding_range)

    def drawn(answers: Answers) -> Scene:
        return scene(settings, forces.stood_at(table, {HOOK: answers["to"]}))

    def mark(answers: Answers) -> Mark:
        party = [table.unit(FANG), table.unit(HOOK).moved(answers["to"])]
        misses = (" ".join("1" * boarding.pool(party)), " ".join("1" * target.anti_boarding))
        steps: list[Step] = [
            (Move(fleets.move, unit=HOOK, to=answers["to"]), ()),
            (Move(agent.declare), ()),
            (Move(agent.extract, ships=(FANG, HOOK)), misses),
        ]
        lines = tuple(boarding_lines(settings, party, target))
        if refusal := played(settings, table, steps).refusal:
            return replace(refusal, shapes=lines)
        dice = boarding.pool(party)
        chance = words.percent(pools.success(settings, dice, target.anti_boarding))
        why = (
            f"Together they roll {words.dice(dice)} against {target.anti_boarding}: "
            f"{words.a(chance)} chance, on the assumed dice."
        )
        return Mark(True, why, "A3", lines)

    return Lesson(
        "Send in the marines",
        ("A3",),
        "An extraction is a boarding assault on the agent's ship, declared as one. Ships of one squadron "
        f"board together from within {reach} (measured between centres: assumed). Each rolls as many dice as its "
        "Assault Points, and boards only once a game.",
        f"Drag {HOOK} to where it can board {AGENT} together with {FANG}.",
        drawn,
        (Spot("to", HOOK, table.unit(HOOK).centre),),
        mark,
        (f"The middle of {HOOK} must be inside the dashed ring.",),
        {"to": (MIDDLE[0] + settings.boarding_range - 1.5, MIDDLE[1] + 2)},
        {drawing.unit_piece(HOOK): "to"},
        focus=FOCUS,
    )


def read_the_dice(settings: ExtractionSettings, example: Example) -> Lesson:
    declared = battle(settings, example, {FANG: (-4.5, 2), TALON: (9, 5)})
    table, target = tried(settings, declared, Move(agent.declare)).state, declared.unit(AGENT)
    assault, defence = ("6 4 3 1", "5"), ("5 4 3 2 2 1",)
    hits = boarding.successes(settings, table.unit(FANG).assault, TableDice("lesson", assault), "")
    stopped = boarding.successes(settings, target.anti_boarding, TableDice("lesson", defence), "")
    result = boarding.result(settings, hits - stopped, target.crew)
    after = tried(settings, table, Move(agent.extract, ships=(FANG,)), (*assault, *defence)).state
    singles = words.listed(range(settings.success_on, settings.die.sides), "or")
    capture = boarding.to_capture(settings, target.crew)
    rolls = tag(table.unit(FANG), f"{assault[0]}, then {assault[1]}"), tag(target, defence[0])

    def mark(answers: Answers) -> Mark:
        scored = (
            tag(ship, words.count(count, "success", "successes"))
            for ship, count in ((table.unit(FANG), hits), (target, stopped))
        )
        right = (answers["left"], answers["result"]) == (hits - stopped, result)
        carriers = words.listed((ship.name for ship in agent.may_carry(after)), "or")
        sums = (
            " + ".join(str(settings.die.values[int(face) - 1]) for face in " ".join(throws).split())
            for throws in (assault, defence)
        )
        why = (
            f"{FANG} scores {next(sums)} = {hits}, and {AGENT} {next(sums)} = {stopped}. That leaves "
            f"{hits - stopped}, so the agent is out. Any ship of that squadron may carry the agent: {carriers}."
        )
        return Mark(right, why, "A4", scene=scene(settings, after).plus(*scored))

    return Lesson(
        "Read the dice",
        ("A3", "A4"),
        f"A 6 is two successes and an extra die. A {singles} is one success, and each of the defender's cancels one of "
        f"yours (assumed). With any left, the agent is out and no damage is done. With {capture} left (assumed), you "
        f"capture {AGENT} instead, and the agent stays aboard.",
        f"{FANG} rolls {assault[0]}, and its extra die is a {assault[1]}. {AGENT} rolls {defence[0]}. What happens?",
        lambda _: scene(settings, table.but(agent="")).plus(*rolls),
        (
            Number("left", "Successes left", 0, 0, 20),
            Pick("result", "Result", "", _RESULTS),
        ),
        mark,
        (f"Count {FANG}'s successes, with the extra die. Then take away {AGENT}'s.",),
        {"left": hits - stopped, "result": result},
        focus=FOCUS,
    )


def firing_ends_it(settings: ExtractionSettings, example: Example) -> Lesson:
    before = battle(
        settings, example, {FANG: (-4.5, 2), HOOK: (4.5, 2), TYRANT: (-10, -4), "Basalt": (9, -5)}
    )
    table = played(settings, before, attempt(before, FANG, works=False)).state
    fire, board = f"{TYRANT} fires on {AGENT}", f"{HOOK} tries the extraction"
    orders: dict[str, list[Step]] = {
        fire: [(Move(agent.attack, ship=AGENT), ())],
        f"{TYRANT} fires on Basalt": [(Move(agent.attack, ship="Basalt"), ())],
        board: attempt(table, HOOK, works=True),
    }

    def mark(answers: Answers) -> Mark:
        given = answers["orders"]
        after, _, refusal = played(settings, table, (step for order in given for step in orders[order]))
        if refusal:
            shown = scene(settings, after).plus(
                _shot(table, AGENT, allowed=False), tag(table.unit(HOOK), "too late")
            )
            return replace(refusal, why=f"{refusal.why} The shot was legal, but came too soon.", scene=shown)
        if missed := [order for order in orders if order not in given]:
            return Mark(False, f"All {len(orders)} can be done. You left out: {words.listed(missed)}.", "A6")
        why = (
            f"{HOOK} gets the agent out, and then {AGENT} is just another target. "
            f"One shot at {AGENT} before that, even a miss, would have ended the extraction for good."
        )
        return Mark(True, why, "A6", scene=scene(settings, after))

    return Lesson(
        "Firing ends the extraction",
        ("A6",),
        f"{FANG} has tried and failed. You may try again with another ship, and you may now attack the agent's ship. "
        "But once you have attacked it, you can never try the extraction again.",
        f"Press all {len(orders)} of these, in an order that still lets {HOOK} go in.",
        lambda _: scene(settings, table),
        (Ticks("orders", "Order", (), tuple(orders)),),
        mark,
        (f"Only an attack on {AGENT} ends the extraction.", "Marines first, guns afterwards."),
        {"orders": tuple(reversed(orders))},
        focus=FOCUS,
    )


SYLLABUS = Syllabus(
    (pick, hold_fire, close_in, read_the_dice, firing_ends_it, score, worth_trying, last_turn), drill
)
