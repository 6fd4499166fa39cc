"""Agent Extraction's what-if questions."""

from kit.analysis.questions import last_turn
from kit.rules import words
from kit.rules.length import chance_played
from kit.rules.prompts import Board, Number, Pick, pick_name
from kit.rules.scene import Disc
from kit.rules.what_if import Answer, Cells, Curves, WhatIf, chance_bars
from kit.rulesets.agent_extraction import boarding, plans, pools
from kit.rulesets.agent_extraction.plans import Attempt, Stakes
from kit.rulesets.agent_extraction.pools import ASSAULTS, DEFENCES
from kit.rulesets.agent_extraction.scene import HALO, boarding_lines, table
from kit.rulesets.agent_extraction.settings import MOST_AWARD, ExtractionSettings
from kit.rulesets.agent_extraction.trial import NEVER, Trial, drag, from_game, start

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


def _left_out(trial: Trial, *things: str) -> str:
    return "; ".join(filter(None, (*things, "the Battle Logs so far", trial.past)))


_NO_SHIPS = "your ships, as the dice are the ones set here"


def _slider(trial: Trial, name: str, label: str, span: range) -> Number:
    return Number(name, label, min(getattr(trial, name), span[-1]), span[0], span[-1], slider=True)


def _dice(trial: Trial) -> tuple[Number, Number]:
    return _slider(trial, "assault", "Assault dice", ASSAULTS), _slider(
        trial, "defence", "Anti-boarding", DEFENCES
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


def will_it_work(settings: ExtractionSettings, trial: Trial) -> Answer:
    targets = trial.targets(settings)
    target = targets.get(trial.target) or next(iter(targets.values()))
    party = boarding.best_party(settings, trial.table, target)
    assault, defence = boarding.dice_of(party), target.anti_boarding + trial.help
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
    scene = table(settings, trial.table, terrain_fixed=True).plus(
        Disc(target.centre, settings.boarding_range, "range"),
        Disc(target.centre, target.radius + HALO, "template"),
        *boarding_lines(settings, party, target),
    )
    asks = (
        pick_name("target", "Agent aboard", targets, target.name),
        _slider(trial, "help", "Defender's help", range(13)),
    )
    needed = boarding.to_capture(settings, target.crew)
    capture = f"A capture is assumed to take {words.count(needed, 'success', 'successes')} left."
    return Answer(
        scene,
        sentences,
        odds.named("How the attempt ends").bars(),
        _basis(settings, capture),
        asks,
        leaves_out=_left_out(trial, "the turn", "help from nearby ships, unless you set it"),
    )


def how_many_dice(settings: ExtractionSettings, trial: Trial) -> Answer:
    grid, stakes = pools.grid(settings.die), plans.stakes(settings)
    row = dict(zip(ASSAULTS, grid[DEFENCES.index(trial.defence)], strict=True))
    enough = next((dice for dice, chance in row.items() if stakes.pays(chance)), None)
    takes = f"it takes {enough}" if enough else f"not even {ASSAULTS[-1]} are enough"
    sentences = (
        f"{words.count(trial.assault, 'assault die', 'assault dice')} against {trial.defence}: "
        f"{words.a(words.percent(row[trial.assault]))} chance. To beat sitting still, {takes}.",
        _worth_it(stakes),
        "The red square is your dice."
        + " Trying pays to the right of the white line." * bool(stakes.break_even),
    )
    chart = Cells(
        "Chance of getting the agent in one attempt",
        ("Assault dice", ASSAULTS),
        ("Anti-boarding dice", DEFENCES),
        grid.tolist(),
        stakes.break_even,
        (trial.assault, trial.defence),
    )
    return Answer(
        None,
        sentences,
        chart,
        _basis(settings, _MISSION_ONLY),
        _dice(trial),
        leaves_out=_left_out(trial, _NO_SHIPS, "the turn"),
    )


def try_or_wait(settings: ExtractionSettings, trial: Trial) -> Answer:
    turns = range(1, settings.last_turn + 1)
    shunts = {NEVER: "Never"} | {str(turn): f"On turn {turn}" for turn in turns}
    leaves = trial.shunt if trial.shunt in shunts else NEVER
    first = Attempt(min(trial.turn, turns[-1]), trial.assault, trial.defence)
    second = Attempt(min(trial.second_turn, turns[-1]), trial.second_assault, trial.defence)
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
    assault, defence = _dice(trial)
    asks = (
        defence,
        assault,
        _slider(trial, "turn", "on turn", turns),
        _slider(trial, "second_assault", "Second try's dice", range(ASSAULTS.stop)),
        _slider(trial, "second_turn", "on turn", turns),
        Pick("shunt", "Agent shunts out", leaves, shunts),
    )
    return Answer(
        None,
        (f"{best}: the attacker's margin is then {_signed(margins[best].mean)} on average.",),
        chance_bars(f"{planned}: the chance of each margin for the attacker", chances),
        _basis(settings, _MISSION_ONLY),
        asks,
        Board(("Plan", "Average", "Ahead"), rows),
        _left_out(trial, _NO_SHIPS, "any roll for the end of the game that has been made"),
    )


def _tipping_point(settings: ExtractionSettings, award: str, chance: float) -> str:
    """The values of one award at which trying pays, with the others as they are."""
    paying = [v for v in range(MOST_AWARD + 1) if plans.stakes(settings.but(**{award: v})).pays(chance)]
    if len(paying) in (0, MOST_AWARD + 1):
        return f"{'any' if paying else 'no'} value from 0 to {MOST_AWARD}"
    if paying[0]:
        return f"{paying[0]} or more"
    return f"{paying[-1]} or less" if paying[-1] else "0"


def which_values(settings: ExtractionSettings, trial: Trial) -> Answer:
    stakes, chance = plans.stakes(settings), pools.success(settings, trial.assault, trial.defence)
    verdict = "Trying pays" if stakes.pays(chance) else "Trying does not pay"
    sentences = (
        f"{verdict} with {words.dice(trial.assault)} against {trial.defence}: it averages "
        f"{_signed(stakes.mean(chance))}, and sitting still {stakes.still:+d}.",
        "The dice start as two typical cruisers boarding a third. Each row changes one value alone.",
    )
    rows = tuple(
        (label, str(getattr(settings, award)), _tipping_point(settings, award, chance))
        for award, label in _AWARDS.items()
    )
    chances = pools.grid(settings.die)[DEFENCES.index(trial.defence)]
    lines = {
        "Try once": {dice: stakes.mean(float(p)) for dice, p in zip(ASSAULTS, chances, strict=True)},
        "Sit still": dict.fromkeys(ASSAULTS, float(stakes.still)),
    }
    chart = Curves(
        f"The attacker's average margin, against {words.dice(trial.defence)}", "Assault dice", lines
    )
    board = Board(("Battle Log value", "Now", "Trying pays at"), rows)
    return Answer(
        None,
        sentences,
        chart,
        _basis(settings, _MISSION_ONLY),
        _dice(trial),
        board,
        _left_out(trial, _NO_SHIPS, "the turn"),
    )


def how_long(settings: ExtractionSettings, trial: Trial) -> Answer:
    odds = last_turn(settings.length.from_turn(trial.now))
    sentences = (
        f"The game lasts {odds.mean:.2f} turns on average, "
        f"with {words.a(words.percent(odds[min(odds)]))} chance of ending after turn {min(odds)}.",
        "An attacker who waits for a turn that never comes has not tried at all (A10, A12).",
    )
    rows = tuple((str(turn), words.percent(chance_played(odds, turn))) for turn in odds)
    chart = odds.named("Chance that each turn is the last").bars()
    left_out = "; ".join(filter(None, ("all but the turn", trial.past)))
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
