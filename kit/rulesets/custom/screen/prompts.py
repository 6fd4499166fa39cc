"""The status line, and the next step."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from kit.bots import ground
from kit.bots.firefight import MODEL
from kit.core import words
from kit.display.prompts import Choice, Prompt, verdict_prompts
from kit.rules import reserves
from kit.rules.actions import Move
from kit.rulesets.custom.blocks import carry
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.event import Event
from kit.rulesets.custom.blocks.exit import leave
from kit.rulesets.custom.blocks.length import Length
from kit.rulesets.custom.blocks.map import Map
from kit.rulesets.custom.blocks.turns import ROLL_OFF, set_up_order
from kit.rulesets.custom.bots import assaults, stand_in, styles
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import groups, moments
from kit.rulesets.custom.parts.block import TABLE_RULE
from kit.rulesets.custom.parts.moments import Timed
from kit.rulesets.custom.rules import arrivals, scoring, set_up, turns
from kit.rulesets.custom.screen import questions, wording
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle

MOST_OFFERS, MOST_REMINDERS = 2, 2  # in the next step. The rest are in the menu
_SETTING_UP = {"roll": "the table", "choose": "objectives"}


def status(settings: MissionSettings, view: Battle) -> str:
    mission = settings.mission
    if view.over:
        return f"Game over after turn {view.turn}"
    if not view.turn:
        return f"Set-up: {_SETTING_UP.get(view.phase, 'deployment')}"
    if view.phase == "ask" and view.ending:
        return "Counting up"
    if not mission.every(Length):
        return f"Turn {view.turn}"
    return f"Turn {view.turn}" + (
        ": an extra turn" if view.turn > mission.length.turns else f" of {mission.length.turns}"
    )


def prompts(settings: MissionSettings, view: Battle) -> Iterator[Prompt]:
    mission = settings.mission
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
        return
    yield from _reminders(view)
    if view.phase == "roll":
        yield _rolling(mission, view)
    elif view.phase == "choose" and (awaited := set_up.awaited(mission, view)):
        yield from (awaited[0].prompt(mission, view, side) for side in awaited[1])
    elif view.phase == "deploy":
        yield from _deploying(mission, view)
    elif view.phase == "ask":
        yield from questions.prompts(mission, view)
    elif view.phase == "arrivals":
        yield _reserves(mission, view)
    else:
        yield from _playing(settings, view)


def _reminders(view: Battle) -> Iterator[Prompt]:
    """Those that say the same of several units are joined. A computer's game plays none of them."""
    whom: dict[tuple[str, str], list[str]] = {}
    for reminder in () if view.modelled else view.reminders:
        name, _, rest = reminder.text.partition(": ")
        about_a_unit = rest and any(unit.name == name for unit in view.units)
        whom.setdefault((rest if about_a_unit else reminder.text, reminder.rule), []).extend(
            [name] if about_a_unit else []
        )
    for number, ((text, rule), names) in enumerate(whom.items()):
        told = f"{words.listed(names)}: {text}" if names else text
        yield Prompt(told, rule, folded="More reminders" if number >= MOST_REMINDERS else "")


def _rolling(mission: Mission, view: Battle) -> Prompt:
    rolled = [block for block in mission.blocks if block.rolls_first(mission)]
    what = ["who goes first"] if mission.turn_order.first == ROLL_OFF else []
    what += dict.fromkeys(
        "the map" if isinstance(block, Map) else "the number of objectives" for block in rolled
    )
    lead = "Lay out the table as shown. " if view.real_table and not mission.every(Map) else ""
    rule = mission.rule(rolled[0] if rolled else mission.turn_order) or TABLE_RULE
    return Prompt(f"{lead}Roll for {words.listed(what)}.", rule, (Choice("Roll", "roll_set_up", main=True),))


def _deploying(mission: Mission, view: Battle) -> Iterator[Prompt]:
    sides = [side for side in set_up_order(mission, view.first) if side not in view.deployed]
    blocks = mission.every(Deploy)
    rule = mission.rule(blocks[0]) if blocks else TABLE_RULE
    for side in sides[:1] if view.modelled else sides:
        shares = groups.divided(mission, view.force(side), side)[0]
        if faulty := next((share for share in shares if share.breach(mission, side)), None):
            again = Choice(
                "Deploy for me", "finish_deploying", {"side": side, "afresh": True}, main=view.modelled
            )
            yield Prompt(faulty.breach(mission, side), mission.rule(faulty.group), (again,), for_side=side)
        elif view.modelled:
            own = [mission.rule(share.group) for share in shares if share.group.deploys and share.units]
            told = (
                "Drag your units about in your zone, or leave them."
                if own
                else "None of your units starts on the table."
            )
            done = Choice("I am ready", "finish_deploying", {"side": side}, main=True)
            yield Prompt(told, own[0] if own else rule, (done,), for_side=side)
    if view.modelled and sides:
        return
    start = Choice("Start turn 1", "start_battle", main=True, together=bool(sides))
    yield Prompt(_how_to_deploy(mission, view) if sides else "Both sides are ready.", rule, (start,))


def _how_to_deploy(mission: Mission, view: Battle) -> str:
    if empty := [side for side in mission.sides if not view.force(side)]:
        return f"There are no {words.listed(empty, 'or')} units yet. Open Menu, and add some under Units or Armies."
    blocks = mission.every(Deploy)
    both = all(any(side in mission.each(block.side) for block in blocks) for side in mission.sides)
    told = [f"{wording.who(mission, set_up_order(mission, view.first)[0])} deploys first."] if both else []
    if not blocks:
        told = ["Nothing starts on the table."]
    elif view.real_table:
        told += [wording.summary(mission, blocks, 30)]
    else:
        told += ["Drag the units about in their zones, or leave them."]
    if view.real_table and (
        mission.every(Arrive) or any(event.rolled == "unit" for event in mission.every(Event))
    ):
        told += [
            f"The lists have {words.listed(len(view.force(side)) for side in mission.sides)} units: Menu changes them."
        ]
    return " ".join(told)


def _reserves(mission: Mission, view: Battle) -> Prompt:
    due = arrivals.expected(mission, view, view.playing)
    needs = {reserves.needing(block.need(view.turn), block.dice) for _, block in due} - {"no roll"}
    told = f"{words.count(len(due), 'unit')} may arrive" + (
        f", on {words.listed(sorted(needs), 'or')}." if needs else "."
    )
    roll = Choice("Roll for reserves", "roll_reserves", main=True)
    return Prompt(told, mission.rule(due[0][1]) if due else "", (roll,), automatic=view.real_table)


def as_choice(label: str, move: Move) -> Choice:
    return Choice(label, move.name, move.args)


def _playing(settings: MissionSettings, view: Battle) -> Iterator[Prompt]:
    mission = settings.mission
    going = turns.mover(mission, view)
    offers = [(side, offer) for side in mission.each(going) for offer in styles.offers(mission, view, side)]
    likely = [pair for pair in offers if pair[1].wise or pair[1].move.action is leave]
    shown = [] if view.real_table else likely[:MOST_OFFERS]
    step = _computer_game(settings, view, going, not shown) if view.modelled else _turn(mission, view, going)
    # Against the computer, the green button is whatever its own player would do next.
    usual = styles.wise_move(mission, view, going) if view.modelled and shown else None
    usual = usual or (assaults.best(mission, view, going) if view.marched and shown else None)
    best = next((offer for _, offer in shown if usual and repr(offer.move) == repr(usual)), None)
    yield replace(step, choices=tuple(replace(each, main=False) for each in step.choices)) if best else step
    for side in mission.each(going) if view.real_table else ():
        if mine := [offer for whose, offer in offers if whose == side]:
            choices = tuple(
                as_choice(offer.move.args.get("objective", offer.label), offer.move) for offer in mine
            )
            yield Prompt(f"{side.title()} tests:", mine[0].rule, choices, for_side=side)
    for side, offer in [] if view.real_table else [*shown, *(pair for pair in offers if pair not in shown)]:
        folded = "" if (side, offer) in shown else "More that units can do"
        choice = replace(as_choice(offer.label, offer.move), main=offer is best)
        yield Prompt(choices=(choice,), folded=folded, for_side=side)


def outlook(mission: Mission, view: Battle) -> tuple[str, str]:
    """What the end of this turn brings, and its rule."""
    length, rule = mission.length, mission.rule(mission.length) or TABLE_RULE
    if view.turn >= mission.last_turn:
        return "This is the last turn.", rule
    if view.turn >= length.turns:
        return "This may be the last turn.", rule
    for block in mission.every(Timed):
        later = block.when in (moments.TURN_START, moments.OWN_START)
        if block.topic == "Score" and block.when in moments.EACH_TURN and block.in_turn(view.turn + later):
            return (
                f"Points are counted {'as the next turn starts' if later else 'as it ends'}.",
                mission.rule(block),
            )
    return "", ""


def _turn(mission: Mission, view: Battle, going: str) -> Prompt:
    lead = f"{wording.who(mission, going)} plays" if going else "Both sides play"
    note, rule = outlook(mission, view)
    arrived = [unit for unit in view.units if unit.entry and unit.side in mission.each(going)]
    if view.real_table:
        coming: dict[str, list[str]] = {}
        for side in mission.each(going):
            if mine := [unit for unit in arrived if unit.side == side]:
                ways = dict.fromkeys(mission.names("place")[way] for unit in mine for way in unit.entry)
                coming.setdefault(
                    f"{words.count(len(mine), 'unit')}, by {words.listed(ways, 'or')}", []
                ).append(side)
                rule = mine[0].group
        told = f"{lead}, by your rulebook."
        for what, sides in coming.items():
            told += f" {'Each' if sides[1:] else wording.who(mission, sides[0])} brings on {what}."
    else:
        told = f"{lead}, by your rulebook. Drag a unit to move it, or tap it for losses."
    label = f"End {going.title()}’s turn" if going else f"End turn {view.turn}"
    return Prompt(f"{told} {note}".strip(), rule, (Choice(label, "end_turn", main=True, together=not going),))


def _computer_game(settings: MissionSettings, view: Battle, going: str, has_room: bool) -> Prompt:
    mission = settings.mission
    still = [unit for unit in view.force(going) if unit.on_table and unit.pace == "still"]
    choices = [Choice("End my go", "end_turn", main=True)]
    if not still or view.marched:
        on_table = any(unit.on_table for unit in view.force(going))
        told = (
            "Units that did not run will shoot the nearest enemy in sight."
            if on_table
            else "You have no units on the table."
        )
        return Prompt(told, MODEL, tuple(choices), for_side=going)
    usual = next(iter(styles.styles(going).values())).choose(settings, view, Random(0))
    if has_room and usual.action is stand_in.march:
        unmoved = all(unit.pace == "still" for unit in view.force(going))
        mine = replace(as_choice("Move for me", usual), main=unmoved)
        choices = [mine, replace(choices[0], main=False)] if unmoved else [*choices, mine]
    fastest = next((unit for unit in still if carry.limit(mission, view, unit) == math.inf), still[0])
    paces = stand_in.paces(mission, view, fastest)
    walk, run = map(mission.measured, paces)
    told = f"Drag each ringed unit up to {walk}, and it shoots by itself. Or run it {run}."
    if any(ground.slows(view.terrain, unit.centre, paces[1], mission.model.rough_going) for unit in still):
        told += " Rough ground slows it."
    return Prompt(told, MODEL, tuple(choices), for_side=going)
