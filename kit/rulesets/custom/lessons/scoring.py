"""Lessons on the score, on who wins by it, and on how the game ends."""

from collections.abc import Callable
from random import Random

from kit.core import words
from kit.display.charts import chance_bars
from kit.display.prompts import Number
from kit.lessons.lesson import Answers, Lesson, Mark, guess, guessed
from kit.rules.break_point import broken
from kit.rules.game_length import chance_played
from kit.rules.ledger import DRAW, Ledger
from kit.rulesets.custom.blocks.break_point import BreakPoint
from kit.rulesets.custom.blocks.hold import Hold
from kit.rulesets.custom.blocks.score import Score
from kit.rulesets.custom.blocks.sudden_death import SuddenDeath
from kit.rulesets.custom.lessons.positions import Topic, far_from
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.odds.questions import MissionOdds
from kit.rulesets.custom.parts import counts, moments
from kit.rulesets.custom.parts.block import BOTH
from kit.rulesets.custom.rules import scoring
from kit.rulesets.custom.screen import examples, wording
from kit.rulesets.custom.state import Battle

POSITIONS = 10  # tried for each lesson


def _best(topic: Topic, turn: int, worth: Callable[[Battle], float]) -> Battle:
    """Of a few positions, the one that shows most. A drill tries fewer, so that it varies more."""
    random = Random(topic.seed)
    tries = range(POSITIONS if topic.seed == 1 else 3)
    return max((examples.late_game(topic.settings, topic.deployed, turn, random) for _ in tries), key=worth)


def _began(topic: Topic, table: Battle) -> str:
    if not any(
        getattr(block, "percent", False) and getattr(block, "counting", "") == "units"
        for block in topic.blocks
    ):
        return ""
    sizes = dict.fromkeys(len(table.force(side)) for side in topic.mission.sides)
    extra = sum(not unit.scoring for unit in table.force(topic.mission.sides[0]))
    told = f"The sides began with {words.listed(sizes)} units" + (" each" if len(sizes) == 1 else "")
    return told + (f", {extra} not scoring." if extra else ".")


def _added_up(mission: Mission, ledger: Ledger, side: str) -> str:
    mine = [entry for entry in ledger.entries if entry.side == side]
    reasons = (entry.reason.partition(" (")[0] if mine[2:] else entry.reason for entry in mine)
    parts = [f"{e.points:+g} for {why[:1].lower()}{why[1:]}" for e, why in zip(mine, reasons, strict=True)]
    total = f"{wording.who(mission, side)} scores {ledger[side]:g}"
    return f"{total}. {'; '.join(parts).replace('for capped', 'as it is capped')}." if parts else f"{total}."


def count_the_score(topic: Topic, title: str = "") -> Lesson:
    mission = topic.mission
    blocks = [block for block in topic.blocks if isinstance(block, Score)]
    at_the_end = blocks[0].when == moments.GAME_END
    turns = range(1, mission.last_turn + 1)
    turn = mission.length.turns if at_the_end else max(turns, key=lambda n: sum(b.in_turn(n) for b in blocks))

    def counted(table: Battle) -> Ledger:
        if at_the_end:
            return scoring.score(topic.settings, table.but(over=True))
        due = (
            b.earned(mission, table, side) for b in blocks if b.in_turn(turn) for side in mission.each(b.side)
        )
        return Ledger(mission.sides, tuple(filter(None, due)))

    def worth(table: Battle) -> float:
        ledger = counted(table)
        variety = len({entry.rule for entry in ledger.entries}) + len(
            {entry.side for entry in ledger.entries}
        )
        return variety + (ledger.leader != DRAW) - len(examples.facts(mission, table).split()) / 25

    table = _best(topic, turn, worth)
    ledger = counted(table)

    def mark(answers: Answers) -> Mark:
        wrong = [side for side in mission.sides if abs(answers[side] - ledger[side]) > 1e-6]
        told = [_added_up(mission, ledger, side) for side in wrong or mission.sides]
        return Mark(not wrong, " ".join(told), topic.rule)

    when = (
        "The game is over."
        if at_the_end
        else f"It is the count in turn {turn}."
        if blocks[0].when in moments.EACH_TURN
        else ""
    )
    earlier = at_the_end and len(blocks) < len(mission.every(Score))
    question = "What does each side add now?" if earlier else "What does each side score?"
    whole = (
        all(block.points % 1 == 0 and block.cap % 1 == 0 for block in blocks) and mission.victory.cap % 1 == 0
    )
    low = -100_000 if any(block.points < 0 for block in blocks) else 0
    start = 0 if any(ledger[side] for side in mission.sides) else 1
    return Lesson(
        title
        or (
            "Score the ending"
            if at_the_end
            else f"Score {moments.MOMENTS[blocks[0].when].replace('its own', 'your')}"
        ),
        topic.rules,
        topic.teaches,
        " ".join(filter(None, (when, _began(topic, table), examples.facts(mission, table), question))),
        lambda _: topic.drawn(table),
        tuple(Number(side, f"{side.title()} VP", start, low, 100_000, whole) for side in mission.sides),
        mark,
        (
            "Take one way of scoring at a time, for one side at a time.",
            *(h.told(mission) for h in mission.every(Hold)[:1]),
        ),
        {side: ledger[side] for side in mission.sides},
    )


def who_wins(topic: Topic) -> Lesson:
    mission = topic.mission
    victory, (first, second) = mission.victory, mission.sides
    lead = max(0, victory.margin - 1)
    scores = {first: 3 + lead, second: 3.0} if victory.otherwise != first else {first: 3.0, second: 3 + lead}
    scores = scores if victory.margin else dict.fromkeys(mission.sides, 0.0)
    paid = {side: min(points, victory.cap or points) for side, points in scores.items()}
    winner = victory.winner(paid)
    told = words.listed(f"{mission.called(side)} has {points:g}" for side, points in scores.items())
    why = "It is a draw" if winner == DRAW else f"{wording.who(mission, winner)} wins"
    why += f", as nobody leads by {victory.margin:g}." if victory.margin else ", as the scores are level."
    return topic.picking(
        "Who wins?",
        f"When the game ends, {told}. Who wins?",
        topic.drawn(topic.deployed.but(secrets=())),
        {side: side.title() for side in mission.sides} | {DRAW: "A draw"},
        Mark(True, why, topic.rule),
        winner,
        "Is anybody far enough ahead?",
    )


def how_long(topic: Topic) -> Lesson:
    mission, length = topic.mission, topic.mission.length
    odds, shown = MissionOdds(topic.settings).game_length(), topic.drawn(topic.deployed.but(secrets=()))
    if length.extra:
        turn = mission.last_turn
        chance = chance_played(odds, turn)
        chart = chance_bars(odds.title, {f"Turn {last}": p for last, p in odds.items()}, f"Turn {turn}")

        def mark(answers: Answers) -> Mark:
            close, why = guessed(answers, chance)
            return Mark(
                close, f"{why} Be ready to be counted after turn {length.turns}.", topic.rule, chart=chart
            )

        task = f"How likely is it that turn {turn} is played?"
        asks, hint = (guess(start=far_from(chance)),), "Count the faces of the die that give another turn."
        return Lesson(
            "Will there be another turn?",
            topic.rules,
            topic.teaches,
            task,
            lambda _: shown,
            asks,
            mark,
            (hint,),
            {"guess": round(100 * chance)},
        )
    turn = max(1, length.turns - 2)
    left = length.last - turn + 1
    why = f"It has {words.count(left, 'move')}: the game ends after turn {length.last}. Set off in time."
    return Lesson(
        "Watch the clock",
        topic.rules,
        topic.teaches,
        f"Turn {turn} is starting. A unit moves once a turn. At most, how many more moves will it make?",
        lambda _: shown,
        (Number("moves", "Moves", 0, 0, 30),),
        lambda answers: Mark(answers["moves"] == left, why, topic.rule),
        ("Count this turn too.",),
        {"moves": left},
    )


def break_point(topic: Topic) -> Lesson:
    mission, block = topic.mission, topic.blocks[0]
    assert isinstance(block, BreakPoint)
    side, table = mission.each(block.side)[0], topic.deployed.but(secrets=())
    began, things = (
        counts.unit_tally(mission, table, side, "lost", "any", block.counting).out_of,
        counts.COUNTING[block.counting],
    )
    least = next((lost for lost in range(int(began) + 1) if broken(lost, began, block.lost)), int(began) + 1)
    why = f"{block.lost:g}% of {began:g} is {began * block.lost / 100:g}, so it breaks at {least}."
    why += " That turn is played to its end."
    return Lesson(
        "Know when a force breaks",
        topic.rules,
        topic.teaches,
        f"{wording.who(mission, side)} starts with {began:g} {things}. "
        "What is the fewest that it must lose for the game to end?",
        lambda _: topic.drawn(table),
        (Number("lost", words.capital(things), 0 if least else 1, 0, 1_000_000),),
        lambda answers: Mark(answers["lost"] == least, why, topic.rule),
        ("Work out the share, and round it up.",),
        {"lost": least},
    )


def sudden_death(topic: Topic, title: str = "Sudden death") -> Lesson:
    mission, block = topic.mission, topic.blocks[0]
    assert isinstance(block, SuddenDeath)
    sides = mission.each(block.side)

    def met(table: Battle) -> list[bool]:
        return [bool(block.met(mission, table, side)[0]) for side in sides]

    turn = next((n for n in range(min(3, mission.last_turn), mission.last_turn + 1) if block.in_turn(n)), 1)
    table = _best(topic, turn, lambda table: sum(met(table)) == 1)
    ends = all(met(table)) if block.side == BOTH else any(met(table))
    counted = (f"{side.title()}. {block.reason(block.met(mission, table, side)[1])}." for side in sides)
    return topic.picking(
        title,
        " ".join(
            filter(
                None,
                (
                    f"It is turn {turn}.",
                    _began(topic, table),
                    examples.facts(mission, table),
                    "Does the game end?",
                ),
            )
        ),
        topic.unmarked(table),
        {"yes": "It ends", "no": "Play goes on"},
        Mark(
            True,
            " ".join(["It ends." if ends else "Play goes on.", *counted]),
            topic.rule,
            scene=topic.drawn(table),
        ),
        "yes" if ends else "no",
        "Count for one side at a time.",
    )
