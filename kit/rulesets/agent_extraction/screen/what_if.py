"""Agent Extraction's what-if questions."""

from dataclasses import replace

from kit.analysis.questions import last_turn
from kit.core import words
from kit.display.charts import Cells, Curves, chance_bars
from kit.display.prompts import Board, Number, Pick, pick_name
from kit.display.scene import Disc
from kit.display.what_if import Answer, WhatIf
from kit.rules.game_length import chance_played
from kit.rulesets.agent_extraction.odds import plans, pools
from kit.rulesets.agent_extraction.odds.plans import Attempt, Stakes
from kit.rulesets.agent_extraction.odds.pools import ASSAULTS, DEFENCES
from kit.rulesets.agent_extraction.rules import boarding
from kit.rulesets.agent_extraction.screen.scene import HALO, boarding_lines, table
from kit.rulesets.agent_extraction.screen.what_if_state import NEVER, WhatIfState, drag, from_game, start
from kit.rulesets.agent_extraction.settings import MOST_AWARD, ExtractionSettings

_AWARDS = {
    "first_success": "A7, success at once",
    "first_failure": "A7, cost of failing",
    "success": "A8, success in the end",
    "failure": "A9, to the defender",
    "no_attempt": "A10, never trying",
}


def _basis(settings: ExtractionSettings, more: str = "") -> str:
    return (
        f"Exact. It assumes that {settings.success_on} or more is a success for both sides, "
        f"and that successes cancel one for one. {more}"
    ).strip()


_MISSION_ONLY = "It counts the mission alone: no kills, and the agent's carrier is never destroyed."


def _left_out(situation: WhatIfState, *things: str) -> str:
    return "; ".join(filter(None, (*things, "the Battle Logs so far", situation.past)))


_NO_SHIPS = "your ships, as the dice are the ones set here"


def _slider(situation: WhatIfState, name: str, label: str, span: range) -> Number:
    return Number(name, label, min(getattr(situation, name), span[-1]), span[0], span[-1], slider=True)


def _dice(situation: WhatIfState) -> tuple[Number, Number]:
    assault = _slider(situation, "assault", "Assault dice", ASSAULTS)
    return assault, _slider(situation, "defence", "Anti-boarding", DEFENCES)


def _dice_answer(
    settings: ExtractionSettings, situation: WhatIfState, sentences: tuple[str, ...], chart: Cells | Curves
) -> Answer:
    """An answer that depends on the two dice sliders alone."""
    left_out = _left_out(situation, _NO_SHIPS, "the turn")
    return Answer(
        None, sentences, chart, _basis(settings, _MISSION_ONLY), _dice(situation), leaves_out=left_out
    )


def _signed(mean: float) -> str:
    return f"{round(mean, 2) + 0:+.2f}"


def _worth_it(stakes: Stakes) -> str:
    swing = (
        f"One attempt makes the attacker's margin {stakes.won:+d} or {stakes.lost:+d}, "
        f"and sitting still makes it {stakes.still:+d}."
    )
    if stakes.break_even is None:
        return f"{swing} So trying {'always' if stakes.pays(0.5) else 'never'} pays."
    return f"{swing} So trying pays only above {words.percent(stakes.break_even)}."


def will_it_work(settings: ExtractionSettings, situation: WhatIfState) -> Answer:
    targets = situation.targets(settings)
    target = targets.get(situation.target) or next(iter(targets.values()))
    party = boarding.best_party(settings, situation.table, target)
    assault, defence = boarding.dice_of(party), target.anti_boarding + situation.help
    odds = pools.results(settings, assault, defence, target.crew)
    reach = words.inches(settings.boarding_range)
    if party:
        headline = (
            f"{words.listed(ship.name for ship in party)} would get the agent from {target.name} "
            f"{words.percent(1 - odds['repelled'])} of the time, with {words.dice(assault)} against {defence}."
        )
    else:
        headline = f"No ship that can board is within {reach} of {target.name}."
    sentences = (
        headline,
        _worth_it(plans.stakes(settings)),
        f"Drag the ships. The squadron with the most dice within {reach} boards.",
    )
    scene = table(settings, situation.table, terrain_fixed=True).plus(
        Disc(target.centre, settings.boarding_range, "range"),
        Disc(target.centre, target.radius + HALO, "template"),
        *boarding_lines(settings, party, target),
    )
    asks = (
        pick_name("target", "Agent aboard", targets, target.name),
        _slider(situation, "help", "Defender's help", range(13)),
    )
    needed = boarding.to_capture(settings, target.crew)
    capture = f"A capture is assumed to take {words.count(needed, 'success', 'successes')} left."
    return Answer(
        scene,
        sentences,
        odds.named("How the attempt ends").bars(),
        _basis(settings, capture),
        asks,
        leaves_out=_left_out(situation, "the turn", "help from nearby ships, unless you set it"),
    )


def how_many_dice(settings: ExtractionSettings, situation: WhatIfState) -> Answer:
    grid, stakes = pools.grid(settings.die), plans.stakes(settings)
    row = dict(zip(ASSAULTS, grid[DEFENCES.index(situation.defence)], strict=True))
    enough = next((dice for dice, chance in row.items() if stakes.pays(chance)), None)
    line = " Trying pays to the right of the white line." if stakes.break_even else ""
    takes = f"it takes {enough}" if enough else f"not even {ASSAULTS[-1]} are enough"
    sentences = (
        f"{words.count(situation.assault, 'assault die', 'assault dice')} against {situation.defence}: "
        f"{words.a(words.percent(row[situation.assault]))} chance. To beat sitting still, {takes}.",
        _worth_it(stakes),
        f"The red square is your dice.{line}",
    )
    chart = Cells(
        "Chance of getting the agent in one attempt",
        ("Assault dice", ASSAULTS),
        ("Anti-boarding dice", DEFENCES),
        grid.tolist(),
        stakes.break_even,
        (situation.assault, situation.defence),
    )
    return _dice_answer(settings, situation, sentences, chart)


def try_or_wait(settings: ExtractionSettings, situation: WhatIfState) -> Answer:
    turns = range(1, settings.last_turn + 1)
    shunts = {NEVER: "Never"} | {str(turn): f"On turn {turn}" for turn in turns}
    leaves = situation.shunt if situation.shunt in shunts else NEVER
    first = Attempt(min(situation.turn, turns[-1]), situation.assault, situation.defence)
    second = Attempt(min(situation.second_turn, turns[-1]), situation.second_assault, situation.defence)
    options = {"Sit still": [], f"Try once, on turn {first.turn}": [first]}
    if second.assault:
        early, late = sorted((first.turn, second.turn))
        if early < late:
            options[f"Wait, and make both tries on turn {late}"] = [
                a._replace(turn=late) for a in (first, second)
            ]
        options[f"Try on turn {early}, and again on turn {late}"] = [first, second]
    shunt = None if leaves == NEVER else int(leaves)
    margins = {name: plans.margin(settings, attempts, shunt) for name, attempts in options.items()}
    best, planned = max(margins, key=lambda name: round(margins[name].mean, 9)), list(margins)[-1]
    rows = tuple(
        (name, _signed(odds.mean), words.percent(sum(p for margin, p in odds.items() if margin > 0)))
        for name, odds in margins.items()
    )
    chances = {f"{margin:+d}": p for margin, p in margins[planned].items()}
    assault, defence = _dice(situation)
    asks = (
        defence,
        assault,
        _slider(situation, "turn", "on turn", turns),
        _slider(situation, "second_assault", "Second try's dice", range(ASSAULTS.stop)),
        _slider(situation, "second_turn", "on turn", turns),
        Pick("shunt", "Agent shunts out", leaves, shunts),
    )
    return Answer(
        None,
        (f"{best}: the attacker's margin is then {_signed(margins[best].mean)} on average.",),
        chance_bars(f"{planned}: the chance of each margin for the attacker", chances),
        _basis(settings, _MISSION_ONLY),
        asks,
        Board(("Plan", "Average", "Ahead"), rows),
        _left_out(situation, _NO_SHIPS, "any roll for the end of the game that has been made"),
    )


def _values_that_pay(settings: ExtractionSettings, award: str, chance: float) -> str:
    """The values of one award at which trying pays, with the others as they are."""
    paying = [v for v in range(MOST_AWARD + 1) if plans.stakes(settings.but(**{award: v})).pays(chance)]
    if len(paying) in (0, MOST_AWARD + 1):
        return f"{'any' if paying else 'no'} value from 0 to {MOST_AWARD}"
    if paying[0]:
        return f"{paying[0]} or more"
    return f"{paying[-1]} or less" if paying[-1] else "0"


def which_values(settings: ExtractionSettings, situation: WhatIfState) -> Answer:
    stakes, chance = plans.stakes(settings), pools.success(settings, situation.assault, situation.defence)
    verdict = "Trying pays" if stakes.pays(chance) else "Trying does not pay"
    sentences = (
        f"{verdict} with {words.dice(situation.assault)} against {situation.defence}: it averages "
        f"{_signed(stakes.mean(chance))}, and sitting still {stakes.still:+d}.",
        "The dice start as two typical cruisers boarding a third. Each row changes one value alone.",
    )
    rows = tuple(
        (label, str(getattr(settings, award)), _values_that_pay(settings, award, chance))
        for award, label in _AWARDS.items()
    )
    chances = pools.grid(settings.die)[DEFENCES.index(situation.defence)]
    lines = {
        "Try once": {dice: stakes.mean(float(p)) for dice, p in zip(ASSAULTS, chances, strict=True)},
        "Sit still": dict.fromkeys(ASSAULTS, float(stakes.still)),
    }
    chart = Curves(
        f"The attacker's average margin, against {words.dice(situation.defence)}", "Assault dice", lines
    )
    board = Board(("Battle Log value", "Now", "Trying pays at"), rows)
    return replace(_dice_answer(settings, situation, sentences, chart), board=board)


def how_long(settings: ExtractionSettings, situation: WhatIfState) -> Answer:
    odds = last_turn(settings.length.from_turn(situation.now))
    sentences = (
        f"The game lasts {odds.mean:.2f} turns on average, "
        f"with {words.a(words.percent(odds[min(odds)]))} chance of ending after turn {min(odds)}.",
        "An attacker who waits for a turn that never comes has not tried at all (A10, A12).",
    )
    rows = tuple((str(turn), words.percent(chance_played(odds, turn))) for turn in odds)
    chart = odds.named("Chance that each turn is the last").bars()
    left_out = "; ".join(filter(None, ("all but the turn", situation.past)))
    board = Board(("Turn", "Chance that it is played"), rows)
    return Answer(None, sentences, chart, "Exact.", board=board, leaves_out=left_out)


WHAT_IF = WhatIf(
    start,
    from_game,
    drag,
    {
        "Will the boarding work?": will_it_work,
        "How many dice does it take?": how_many_dice,
        "Try, wait or sit still?": try_or_wait,
        "What would make trying pay?": which_values,
        "How long is the game?": how_long,
    },
)
