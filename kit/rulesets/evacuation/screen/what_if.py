"""Evacuation's what-if questions."""

from kit.analysis.odds import Odds
from kit.core import words
from kit.core.errors import KitError
from kit.display import drawing
from kit.display.charts import Bars, Curves, chance_bars
from kit.display.prompts import Board, pick_name
from kit.display.what_if import Answer, WhatIf
from kit.rules import forces
from kit.rulesets.evacuation.odds import forecast, questions
from kit.rulesets.evacuation.odds.questions import EvacuationOdds, by_turn
from kit.rulesets.evacuation.rules import attacks, landing, pad, reserves
from kit.rulesets.evacuation.rules.pad import Volley
from kit.rulesets.evacuation.rules.weapons import GUNS, MELTA_BOMB, Weapon
from kit.rulesets.evacuation.screen import scene
from kit.rulesets.evacuation.screen.what_if_state import WhatIfState, drag, draw, from_game, start
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, SLOTS, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

SHOWN = 8  # turns
_PENETRATION = "E12 is the author's; penetration and the weapons' special rules are assumed."
_BUT_THE_PAD = "all but the pad's damage: the weapons are the ones set here"


def _turn_bars(odds: Odds[int], title: str) -> Bars:
    """A bar for each early turn, and one for all the rest."""
    turns = range(min(odds), min(max(odds) + 1, min(odds) + SHOWN))
    chances = {str(turn): odds[turn] for turn in turns}
    if max(odds) > turns[-1]:
        chances["later"] = 1 - by_turn(odds, turns[-1])
    return chance_bars(title, chances)


def _pad_left(settings: EvacuationSettings, situation: WhatIfState) -> tuple[int, str]:
    """The pad's structure points, and the basis of an answer that starts from them."""
    if not (left := situation.table.structure(settings)):
        raise KitError("The pad in that game has been destroyed. Go back to the example position.")
    pad = "a whole pad" if left == settings.structure else f"the {words.count(left, 'structure point')} left"
    return left, f"Exact, from {pad}. {_PENETRATION}"


def _structure_bars(before: int, left: Odds[int]) -> Bars:
    chances = {n or "Destroyed": left[n] for n in range(before + 1)}
    return chance_bars("Structure points left", chances, "Destroyed")


def _length(settings: EvacuationSettings, situation: WhatIfState) -> Odds[int]:
    """The last turn, from where a game has got to."""
    table = situation.table
    if not situation.copied or table.turn < settings.turns:
        return EvacuationOdds(settings).game_length()
    if table.over:
        raise KitError("That game is over. Go back to the example position.")
    return forecast.last_turn_of(settings, table)


def _measurable(situation: WhatIfState) -> Evacuation:
    """The position, for a question that depends on where units stand."""
    if situation.table.real_table:
        raise KitError(
            "That game is on a real table, which the kit cannot measure. Go back to the example position."
        )
    return situation.table


def holds_out(settings: EvacuationSettings, situation: WhatIfState) -> Answer:
    table = _measurable(situation)
    if table.over:
        raise KitError("That game is over, and the pad's fate is settled. Go back to the example position.")
    closing, staying = (forecast.forecast(settings, table, closes) for closes in (True, False))
    drawn = draw(settings, table, tray=True)
    for unit in table.attackers:
        if unit.gun and not attacks.aim(settings, unit)[1]:
            drawn = drawn.plus(*scene.draw_range(settings, unit, in_range=True))
    sentences = (
        f"From turn {max(1, table.turn)}, the pad holds out {words.percent(closing.holds)} of the time "
        "if every attacker closes in.",
        f"Against just those in range now, it is {words.percent(staying.holds)}. Drag the attackers, "
        "or bring one on from above the table.",
    )
    lines = {
        name: dict(list(outcome.standing.items())[:SHOWN])
        for name, outcome in (("All close in", closing), ("Those in range", staying))
    }
    chart = Curves("Chance that the pad still stands", "After the attacker's turn", lines, percent=True)
    return Answer(drawn, sentences, chart, forecast.ASSUMPTIONS, leaves_out="the defenders and the terrain")


def arrival(settings: EvacuationSettings, situation: WhatIfState) -> Answer:
    asks = situation.asks("slot", "transport", "scout", "move_through_cover")
    unit = Squad(name="Unit", side=ATTACKER, **{ask.name: getattr(situation, ask.name) for ask in asks})
    first = situation.table.next_roll if situation.copied else 1
    odds, length = questions.arrival(settings, unit, first), _length(settings, situation)
    late = sum(p * (1 - by_turn(odds, last)) for last, p in length.items())
    sentences = (
        f"This {SLOTS[unit.slot]} unit arrives on turn {odds.mean:.1f} on average.",
        f"It is still in reserve after the game's last turn {words.percent(late)} of the time.",
    )
    needs = {
        turn: reserves.need(settings, unit, turn) for turn in range(first, min(max(odds) + 1, first + SHOWN))
    }
    rows = tuple((str(turn), str(n), n.why, words.percent(by_turn(odds, turn))) for turn, n in needs.items())
    board = Board(("Turn", "Needs", "Why", "Here by then"), rows)
    chart = _turn_bars(odds, "Chance of arriving on each turn")
    basis = f"Exact, by E5 to E7 and the rulings in force, for a unit whose next roll is on turn {first}."
    return Answer(
        None, sentences, chart, basis, asks, board, "all but the turn: the unit is the one set here"
    )


def build_up(settings: EvacuationSettings, situation: WhatIfState) -> Answer:
    units, defence = situation.table.force(ATTACKER), forces.spent(situation.table, DEFENDER)
    able = [unit.name for unit in units if unit.may_lead]
    if not able:
        raise KitError("This question needs an attacker that can lead. Go back to the example position.")
    lead = situation.lead if situation.lead in able else able[0]
    waits = {unit.name: questions.arrival(settings, unit.but(drop=None)) for unit in units}
    waits[lead] = Odds([(1, 1.0)])
    arrivals = [(unit.points, waits[unit.name]) for unit in units]
    there = {
        turn: [(points, by_turn(odds, turn)) for points, odds in arrivals] for turn in range(1, SHOWN + 1)
    }
    mean = {turn: sum(points * p for points, p in chances) for turn, chances in there.items()}
    ahead = {turn: questions.outnumbers(chances, defence) for turn, chances in there.items()}
    passes = next((turn for turn, points in mean.items() if points > defence + 1e-9), None)
    when = f"on turn {passes}" if passes else f"on none of the first {SHOWN} turns"
    sentences = (
        f"On average, the attacker passes the defender's {words.points(defence)} {when}.",
        "To try your own armies, edit them under Units in the game above, then use its position.",
    )
    lines = {ATTACKER: mean, DEFENDER: dict.fromkeys(mean, defence)}
    rows = tuple((str(turn), f"{mean[turn]:.0f}", words.percent(ahead[turn])) for turn in mean)
    board = Board(("Turn", "Attacker's average", "Chance that it has more"), rows)
    basis = "Exact, to the nearest point, with no losses and no mishaps. The example armies' points are stand-ins."
    asks = (pick_name("lead", "Lead Element", able, lead),)
    left_out = "the turn, the losses and who has arrived: it plays your two lists from turn 1"
    chart = Curves("Points on the table, on average", "Turn", lines)
    return Answer(None, sentences, chart, basis, asks, board, left_out)


def one_weapon(settings: EvacuationSettings, situation: WhatIfState) -> Answer:
    before, basis = _pad_left(settings, situation)
    special = None if situation.special == "none" else situation.special
    weapon = Weapon("weapon", 0, situation.strength, special, twin_linked=situation.twin_linked)
    left, one = (
        questions.structure_left(settings, [Volley(weapon, shots, situation.ballistic_skill)], before)
        for shots in (situation.shots, 1)
    )
    each = before - one.mean
    sentences = (
        f"With {words.count(situation.shots, 'shot')}, the pad is destroyed {words.percent(left[0])} of the time.",
        f"Each has {words.a(words.percent(each))} chance of removing a structure point, so it takes "
        f"{before / each:.0f} on average."
        if each > 1e-12
        else f"This weapon can never harm Armour {settings.armour}.",
    )
    asks = situation.asks("shots", "strength", "skill", "special", "twin_linked")
    return Answer(None, sentences, _structure_bars(before, left), basis, asks, leaves_out=_BUT_THE_PAD)


def mixed_volley(settings: EvacuationSettings, situation: WhatIfState) -> Answer:
    fields = {
        gun.replace("-", "_"): pad.at_range(weapon, situation.half_range) for gun, weapon in GUNS.items()
    }
    volleys = [
        Volley(weapon, getattr(situation, name), situation.ballistic_skill) for name, weapon in fields.items()
    ]
    volleys.append(Volley(MELTA_BOMB, situation.bombs if settings.melee == "allowed" else 0, None))
    before, basis = _pad_left(settings, situation)
    left = questions.structure_left(settings, volleys, before)
    worth = {
        v.weapon.name: v.shots * questions.shot_does_damage(settings, v.weapon, v.skill) for v in volleys
    }
    most = max(worth, key=worth.__getitem__)
    removes = f"It removes {before - left.mean:.2f} structure points on average"
    removes += f", and the {most}s do the most." if worth[most] > 0 else "."
    if situation.bombs > volleys[-1].count:
        removes += " The ruling in force forbids melee, so the bombs do nothing."
    sentences = f"This volley destroys the pad {words.percent(left[0])} of the time.", removes
    basis += " A blast is aimed at the pad's centre, and hits if any of it covers the pad."
    asks = situation.asks(*fields, "bombs", "skill", "half_range")
    return Answer(None, sentences, _structure_bars(before, left), basis, asks, leaves_out=_BUT_THE_PAD)


def deep_strike(settings: EvacuationSettings, situation: WhatIfState) -> Answer:
    living = [unit for unit in _measurable(situation).force(ATTACKER) if unit.models]
    able = {unit.name: unit for unit in living if unit.deep_strike} or {unit.name: unit for unit in living}
    if not able:
        raise KitError("This question needs an attacking unit. Go back to the example position.")
    unit = able.get(situation.dropper) or next(iter(able.values()))
    table = situation.table.with_unit(unit.but(placed=False))
    aim = situation.aim or landing.suggested_spot(settings, table, unit, near_pad=True)
    odds, size = questions.deep_strike(settings, table, unit, aim), settings.width / 90
    drawn = draw(settings, table, tray=False).plus(
        *scene.draw_scatter(settings, table, unit, aim),
        *drawing.drag_ring("aim", aim, "aim", size, 2 * size),
    )
    sentences = (
        f"Aimed at {words.place(aim)}, {unit.name} has {words.a(words.percent(1 - odds['lands']))} chance of a mishap.",
        "Drag the red ring, or any unit. Unless the scatter die hits, the unit lands on one of the rings. "
        f"Red arcs are off the table, on a unit or within {words.inches(settings.mishap_range)} of an enemy.",
    )
    basis = "Exact, with the assumed scatter die. The unit lands base to base, and terrain causes no mishap."
    pick = pick_name("dropper", "Unit", able, unit.name)
    left_out = "whether the unit is still in reserve, and the terrain"
    return Answer(drawn, sentences, questions.fate_bars(odds), basis, (pick,), leaves_out=left_out)


def game_length(settings: EvacuationSettings, situation: WhatIfState) -> Answer:
    odds = _length(settings, situation)
    long = min(odds) + 2
    sentences = (
        f"The last shuttle leaves on turn {odds.mean:.1f} on average.",
        f"{words.percent(1 - by_turn(odds, long))} of games go past turn {long}. There is no last turn (E11).",
    )
    basis = "Exact, if the pad stands. The game ends at once when it falls."
    chart = _turn_bars(odds, "Chance that the game ends on each turn")
    return Answer(None, sentences, chart, basis, leaves_out="all but the turn")


WHAT_IF = WhatIf(
    start,
    from_game,
    drag,
    {
        "Will the pad hold?": holds_out,
        "When does it arrive?": arrival,
        "Who has more points?": build_up,
        "How many shots?": one_weapon,
        "A mixed volley?": mixed_volley,
        "Deep Strike here?": deep_strike,
        "How long is a game?": game_length,
    },
)
