"""From an empty table to turn 1: the set-up's rolls, the players' choices, and deployment."""

from kit.core import words
from kit.core.caching import by_identities
from kit.rules.actions import EITHER, owned_by
from kit.rules.dice import D6, NOBODY, Dice
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import SilentReferee
from kit.rulesets.custom.blocks.reminder import SET_UP
from kit.rulesets.custom.blocks.turns import ROLL_OFF
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import TABLE_RULE, Block
from kit.rulesets.custom.rules import deployment, turns
from kit.rulesets.custom.settings import MissionSettings, Ref
from kit.rulesets.custom.state import Battle, Forces, Step, Troop


def has_rolls(mission: Mission) -> bool:
    return mission.turn_order.first == ROLL_OFF or any(block.rolls_first(mission) for block in mission.blocks)


def _lined_up(mission: Mission, unit: Troop) -> Troop:
    """A unit off the table. The second side's ranks face the other way, so that a mirrored mission is even."""
    unit = unit.scaled(mission.header.per_inch)
    models = unit.formed_up(len(unit.models), (0, 0)) if unit.models else ()
    way = 1 if unit.side == mission.sides[0] else -1
    return unit.but(
        models=tuple((way * x, way * y) for x, y in models), placed=False, group="", started=False
    )


def start(settings: MissionSettings, example: Forces) -> Battle:
    """The table as far as it can be set up with no dice."""
    mission, ref = settings.mission, SilentReferee(settings, SimulatedDice(0))
    units = tuple(_lined_up(mission, unit) for unit in example.units)
    named = {piece.name for piece in mission.fixed_terrain}
    terrain = (*mission.fixed_terrain, *(piece for piece in example.terrain if piece.name not in named))
    state = turns.happened(Battle.of(units=units, terrain=terrain), ref, Step(moment=SET_UP))
    state = state if mission.names("map") else mission.laid_out(state)
    return state if has_rolls(mission) else roll_set_up(state, ref)


def roll_off(mission: Mission, dice: Dice) -> str:
    """Each side rolls a D6, and ties are rolled again."""
    while True:
        first, second = (dice.roll(D6, 1, f"Roll-off, {side}", "Roll-offs", NOBODY) for side in mission.sides)
        if first != second:
            return mission.sides[second > first]


@owned_by(EITHER)
def roll_set_up(state: Battle, ref: Ref) -> Battle:
    """Roll for who goes first, and for whatever else the mission leaves to a die."""
    turns.require_phase(state, "roll", "The set-up has been rolled for.")
    mission = ref.settings.mission
    if (first := mission.turn_order.first) == ROLL_OFF:
        first = roll_off(mission, ref.dice)
        told = f"{words.capital(mission.called(first))} wins the roll-off, and goes first."
        ref.say(told, mission.rule(mission.turn_order) or TABLE_RULE)
    state = state.but(first=first, phase="choose")
    for block in mission.having(Block.set_up):
        state = block.set_up(mission, state, ref)
    return followed(mission.laid_out(state) if mission.names("map") else state, ref)


def awaited(mission: Mission, state: Battle) -> tuple[Block, tuple[str, ...]] | None:
    """The block that the set-up is waiting on, and the sides that must choose for it."""
    waits = ((block, block.waits_for(mission, state)) for block in mission.having(Block.waits_for))
    return next((wait for wait in waits if wait[1]), None)


def followed(state: Battle, ref: Ref) -> Battle:
    """What follows any action. Once the set-up's choices are made, the kit deploys both sides, for them to adjust."""
    mission, state = ref.settings.mission, turns.settled(state, ref)
    if state.phase != "choose" or awaited(mission, state):
        return state
    if ref.logs:
        return _filled(state, ref).but(phase="deploy")
    return state.but(units=_put_down(ref.settings, state.units, state.map), phase="deploy")


def _filled(state: Battle, ref: Ref) -> Battle:
    for side in ref.settings.mission.sides:
        state = deployment.filled(state, ref, side)
    return state


@by_identities
def _put_down(settings: MissionSettings, units: tuple[Troop, ...], map_: str) -> tuple[Troop, ...]:
    """The same in every simulated game on one map, so it is remembered."""
    return _filled(Battle.of(units=units, map=map_), SilentReferee(settings, SimulatedDice(0))).units


@owned_by(EITHER)
def start_battle(state: Battle, ref: Ref) -> Battle:
    """Begin turn 1, with both sides as they stand."""
    late = state.phase not in ("roll", "choose")
    turns.require_phase(state, "deploy", "The battle has begun." if late else "Finish the set-up first.")
    for side in ref.settings.mission.sides:
        if side not in state.deployed:
            state = deployment.finish_deploying(state, ref, side)
    ref.side = None
    ref.say("The set-up is done.")
    return turns.carried_on(state.but(agenda=turns.OPENING, reminders=()), ref)
