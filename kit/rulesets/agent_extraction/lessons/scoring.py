"""Agent Extraction's lessons on the Battle Logs and the end of the game (A7 to A12)."""

from kit.analysis.questions import last_turn as last_turn_odds
from kit.core import words
from kit.display.charts import chance_bars
from kit.display.prompts import Number, Ticks
from kit.lessons.lesson import Answers, Lesson, Mark, guess, guessed, tried
from kit.rules.actions import Move
from kit.rules.dice import D6
from kit.rulesets.agent_extraction.lessons.positions import (
    AGENT,
    FANG,
    FOCUS,
    HOOK,
    TALON,
    Step,
    attempt,
    battle,
    played,
    tag,
)
from kit.rulesets.agent_extraction.odds import plans, pools
from kit.rulesets.agent_extraction.rules import boarding, scoring, turns
from kit.rulesets.agent_extraction.screen.scene import boarding_lines, scene
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, MOST_AWARD, ExtractionSettings
from kit.rulesets.agent_extraction.state import Example


def score(settings: ExtractionSettings, example: Example) -> Lesson:
    fails, works = 2, 4
    start = battle(settings, example, {FANG: (-5, 2), HOOK: (5, -2)}, fails)
    end: Step = Move(turns.end_turn), ("1",)
    steps = [
        *attempt(start, FANG, works=False),
        *[end] * (works - fails),
        *attempt(start, HOOK, works=True),
        *[end] * (settings.turns - works + 1),
    ]
    table = played(settings, start, steps).state
    ledger = scoring.score(settings, table)
    story = tag(table.unit(FANG), f"failed on turn {fails}")

    def mark(answers: Answers) -> Mark:
        right = all(answers[side] == ledger[side] for side in ledger.sides)
        paid = " ".join(f"{entry.reason}, {entry.points:+d} ({entry.rule})." for entry in ledger.entries)
        why = (
            f"{paid} The defender gains nothing, as an attempt worked. The attacker wins by {ledger[ATTACKER]} to "
            f"{ledger[DEFENDER]}: that gap is the Margin of Victory."
        )
        points = (
            tag(table.unit(name), f"turn {booking.turn}: {booking.points:+d}")
            for name, booking in zip((FANG, HOOK), table.bookings, strict=True)
        )
        return Mark(right, why, "A11", scene=scene(settings, table.but(agent="")).plus(*points))

    return Lesson(
        "Score the mission",
        ("A7", "A8", "A9", "A11"),
        "A side's score is its Battle Log, and the higher one wins. At the end of the turn when you first try, you get "
        f"{settings.first_success:+d} if you have the agent, or {-settings.first_failure:+d} if not. Later you gain "
        f"{settings.success} if any try worked, or else the defender gains {settings.failure}. That is paid when the "
        "game ends, or sooner if the ship carrying the agent jumps away (shunts out).",
        f"{FANG} failed on turn {fails}. {HOOK} got the agent out on turn {works}. The game has ended, with no kills. "
        "What are the Battle Logs?",
        lambda _: scene(settings, table).plus(story),
        tuple(Number(side, side.title(), 0, -MOST_AWARD, MOST_AWARD) for side in (ATTACKER, DEFENDER)),
        mark,
        (f"Turn {fails} ended without the agent.", "The defender gains only if every try fails."),
        {side: ledger[side] for side in ledger.sides},
        focus=FOCUS,
    )


def worth_trying(settings: ExtractionSettings, example: Example) -> Lesson:
    table = battle(settings, example, {FANG: (-4.5, 2), HOOK: (9, 6), TALON: (12, 1)})
    target, stakes = table.unit(AGENT), plans.stakes(settings)
    squadron = boarding.strongest(settings, table)
    chances = {
        words.count(count, "ship"): pools.success(
            settings, boarding.pool(squadron[:count]), target.anti_boarding
        )
        for count in range(1, len(squadron) + 1)
    }
    alone, chance = next(iter(chances.items()))
    never = {
        "attacker-gains": "As the rule is written, you gain",
        "attacker-loses": "By the ruling in force, you lose",
        "defender-gains": "By the ruling in force, the defender gains",
    }[settings.never_trying]

    def mark(answers: Answers) -> Mark:
        right, told = guessed(answers, chance)
        why = (
            f"{told} One try beats never trying only above {words.percent(stakes.break_even or 0)}, so "
            f"{'go in' if stakes.pays(chance) else 'wait for the others'}."
        )
        chart = chance_bars("Chance of getting the agent (assumed dice)", chances, alone)
        return Mark(right, why, "A10", chart=chart)

    return Lesson(
        "Is it worth trying?",
        ("A10",),
        f"You need not try at all. {never} {settings.no_attempt} if the game ends with no attempt. One try "
        f"puts you {stakes.won} ahead if it works, and {-stakes.lost} behind if it fails.",
        f"Only {FANG} is in range, with {words.dice(squadron[0].assault)} against {target.anti_boarding}. "
        "Guess its chance of getting the agent.",
        lambda _: scene(settings, table).plus(*boarding_lines(settings, squadron[:1], target)),
        (guess(),),
        mark,
        ("You need more successes than the defender. A tie fails.",),
        {"guess": round(100 * chance)},
        focus=FOCUS,
    )


def last_turn(settings: ExtractionSettings, example: Example) -> Lesson:
    turn = settings.turns + 1
    table = battle(settings, example, {FANG: (-9, 5), HOOK: (8, 6), TALON: (12, 2)}, turn)
    faces = tuple(str(face) for face in range(1, D6.sides + 1))
    ending = tuple(face for face in faces if tried(settings, table, Move(turns.end_turn), (face,)).state.over)
    chart = last_turn_odds(settings.length).named("Chance that each turn is the last").bars()

    def mark(answers: Answers) -> Mark:
        if wrong := [face for face in faces if (face in answers["rolls"]) != (face in ending)]:
            face = wrong[-1]
            why = (
                f"A {face} counts as {int(face) - settings.taken_off(turn)} on turn {turn}, "
                f"so the game {'ends' if face in ending else 'goes on'}."
            )
            return Mark(False, why, "A12")
        why = (
            f"It ends on {words.listed(ending, 'or')}, and these boarders would be too late. "
            f"Be in range by turn {settings.turns}."
        )
        return Mark(True, why, "A12", chart=chart)

    return Lesson(
        "Time runs out",
        ("A12",),
        f"At the end of turn {settings.turns}, the player who is first in initiative rolls a die. The game ends on "
        f"{settings.ends_on} or less. Each later turn takes {settings.end_modifier} more off the roll, "
        f"and turn {settings.last_turn} is always the last.",
        f"Turn {turn} is ending, and your boarders are still out of range. Press every roll that ends the game.",
        lambda _: scene(settings, table),
        (Ticks("rolls", "The die shows", (), faces, ordered=False),),
        mark,
        (f"Take {settings.end_modifier} off the roll first.",),
        {"rolls": ending},
        focus=FOCUS,
    )
