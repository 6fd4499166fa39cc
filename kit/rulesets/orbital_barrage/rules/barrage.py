"""The barrage, step by step: plot, declare, dash, scatter, damage (B4 to B11)."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from kit.core import words
from kit.core.caching import by_identities, by_identity
from kit.core.errors import KitError
from kit.rules import bounds, forces
from kit.rules.actions import EITHER, owned_by, unit_owner
from kit.rules.geometry import Point
from kit.rules.position import MOST_UNITS
from kit.rules.referee import UMPIRE
from kit.rules.table_dice import Scattered
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.state import real_table_owner
from kit.rulesets.orbital_barrage.rules import grid, meteors
from kit.rulesets.orbital_barrage.rules.real_table import landing_told
from kit.rulesets.orbital_barrage.rules.turns import after_barrage, begin_turn, require_phase
from kit.rulesets.orbital_barrage.settings import DEFENDER, BarrageSettings, Ref
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Trooper

Aims = Annotated[tuple[str | Point, ...], Field(max_length=12)]


@owned_by(DEFENDER)
def plot(state: Barrage, ref: Ref, heavy: Aims = (), light: Aims = ()) -> Barrage:
    """The defender's secret aim for the next barrage (B4, B5, B11)."""
    settings = ref.settings
    ref.in_secret(DEFENDER)
    ref.require(not state.plotted, "The next barrage is already plotted.", "B11" if state.turn else "B4")
    require_phase(state, ref, "plot")
    given = {"heavy": heavy, "light": light}
    for weight, wanted in settings.meteors.items():
        if len(given[weight]) != wanted:
            why = f"The plot takes {words.count(wanted, f'{weight} meteor')}, not {len(given[weight])}."
            ref.require(False, why, "B4")
    aimed = [Meteor.of(weight=w, aim=grid.find(settings, aim)) for w in settings.meteors for aim in given[w]]
    if not aimed:
        raise KitError("There is nothing in this plot.")
    for meteor in aimed:
        if grid.reference(settings, meteor.aim) is None:
            spacing = words.inches(settings.grid)
            ref.require(
                False, f"{words.place(meteor.aim)} is not a grid point: they are {spacing} apart.", "B5"
            )
    if settings.same_point == "forbidden":
        apart = len({grid.name(settings, meteor.aim) for meteor in aimed}) == len(aimed)
        ref.require(apart, "By the ruling in force, two meteors may not share a grid point.", "B4")
    if ref.logs:
        rule = "B11" if state.turn else "B4"
        ref.say("The defender plots the next barrage in secret.", rule)
        ref.say(f"Secret plot: {words.listed(meteors.called(settings, m) for m in aimed)}.", rule, DEFENDER)
    state = state.but(plot=tuple(aimed), plotted=True)
    if state.phase != "plot":
        return state
    return state.but(phase="battle") if state.turn else begin_turn(state, ref)


def may_dash(settings: BarrageSettings, state: Barrage) -> list[tuple[Trooper, Meteor]]:
    """The units that have still to choose, each with its nearest declared meteor (B7)."""
    if state.phase != "dash" or state.real_table:
        return []
    threats = _threats(settings, state.meteors)
    return [(u, threat) for u in state.units if not u.reacted and (threat := threats(u)) and u.can_react]


@by_identities
def _threats(settings: BarrageSettings, declared: tuple[Meteor, ...]) -> Callable[[Trooper], Meteor | None]:
    """`nearest_threat` for one barrage, remembered: it is asked of every unit after each choice."""
    return by_identity(partial(meteors.nearest_threat, settings, meteors=declared))


def to_drag(settings: BarrageSettings, state: Barrage) -> list[Trooper]:
    """The units that have passed their test to dash, and are yet to move."""
    return [
        u for u in state.units if u.dash_from and u.dash_from == u.models and u.placed and settings.dash_move
    ]


def dashing(settings: BarrageSettings, state: Barrage) -> list[Trooper]:
    """The units that are yet to move their dash, and then those that are yet to choose."""
    return [*to_drag(settings, state), *(unit for unit, _ in may_dash(settings, state))]


def next_to_dash(settings: BarrageSettings, state: Barrage) -> Trooper | None:
    return next(iter(dashing(settings, state)), None)


@owned_by(EITHER)
def declare(state: Barrage, ref: Ref) -> Barrage:
    """The defender's plot is revealed (B6)."""
    if not state.plotted or not state.turn:
        raise KitError("There is no plotted barrage to declare.")
    settings = ref.settings
    why = f"The plot is declared at the start of a turn, from turn {settings.first_barrage}."
    ref.require(state.phase == "declare", why, "B6")
    ref.side, ref.reveals = DEFENDER, True
    state = state.but(phase="dash", meteors=state.plot, plot=(), plotted=False)
    if not ref.logs:
        return state
    ref.say(
        f"The defender declares: {words.listed(meteors.called(settings, m) for m in state.meteors)}.", "B6"
    )
    if state.real_table:
        ref.say(
            f"Units within {words.inches(settings.dash_range)} of these may try to Dash to Cover now.", "B7"
        )
        return state
    for unit in state.standing() if ref.logs else ():
        if threat := meteors.nearest_threat(settings, unit, state.meteors):
            may = "may dash to cover" if unit.can_react else "has no order die to dash with"
            where = f"{words.inches(unit.gap(threat.aim))} from {grid.told(settings, threat.aim)}"
            ref.say(f"{unit.name} is {where} and {may}.", "B7")
    return state


def _reacting(state: Barrage, ref: Ref, name: str) -> Trooper:
    unit = forces.standing(forces.living(state.unit(name)))
    ref.side = unit.side
    ref.require(state.phase == "dash", "A dash comes after the declaration and before any scatter.", "B7")
    ref.require(not unit.reacted, f"{unit.name} has already made its choice for this barrage.", "B7")
    return unit.but(reacted=True)


@owned_by(unit_owner())
def dash(state: Barrage, ref: Ref, unit: str, measured: bool = False) -> Barrage:
    """Test to Dash to Cover (B7). `measured`: the players found it in range on their real table."""
    settings, squad = ref.settings, _reacting(state, ref, unit)
    near = measured or meteors.nearest_threat(settings, squad, state.meteors) is not None
    if not near:
        why = f"{squad.name} is not within {words.inches(settings.dash_range)} of a declared point."
        ref.require(False, why, "B7")
    ref.require(squad.can_react, f"{squad.name} has no unspent order die, so it cannot react.", "B7")
    who = f"{squad.name}, in range on the real table," if measured else squad.name
    tests = f"{who} needs {meteors.dash_needs(squad)} or less"
    if not meteors.dashes(squad, ref.dice):
        ref.say(f"{tests} to dash, and fails.", "B7")
        return state.with_unit(squad)
    ref.say(f"{tests} to dash, and passes. It may move {words.inches(settings.dash_move)}.", "B7")
    return state.with_unit(squad.but(order="used", dash_from=squad.models))


@owned_by(unit_owner())
def stay(state: Barrage, ref: Ref, unit: str) -> Barrage:
    """Choose not to dash, or not to move after passing the test."""
    passed = any(each.name == unit for each in to_drag(ref.settings, state))
    squad = state.unit(unit).but(dash_from=()) if passed else _reacting(state, ref, unit)
    ref.side = squad.side
    ref.say(f"{squad.name} stays where it is.", "B7")
    return state.with_unit(squad)


def _scatter_owner(settings: BarrageSettings, state: Barrage, args: Mapping[str, object]) -> str:
    """Scattering ends all dashes, so a side may give up only its own."""
    sides = {unit.side for unit in dashing(settings, state)}
    if len(sides) > 1 or (args.get("real_table") and real_table_owner(settings, state, args) == UMPIRE):
        return UMPIRE
    return sides.pop() if sides else EITHER


@owned_by(_scatter_owner)
def scatter(state: Barrage, ref: Ref, real_table: bool = False) -> Barrage:
    """Every meteor lands (B8, B9). `real_table`: the players did this with their own templates."""
    if not state.meteors:
        raise KitError("No meteors have been declared this turn.")
    settings = ref.settings
    ref.require(state.phase == "dash", "The meteors have already been scattered.", "B8")
    units = [u.but(dash_from=(), struck_by=()) if u.dash_from or u.struck_by else u for u in state.units]
    state = state.but(phase="damage", units=tuple(units))
    if real_table:
        ref.say("The meteors are scattered on the real table.", "B8")
        if state.real_table:
            return after_barrage(settings, state)
        return state.but(meteors=tuple(Meteor(weight=m.weight, aim=m.aim) for m in state.meteors))
    if state.real_table:
        return _scatter_beside_models(state, ref)
    landed = []
    for number, meteor in enumerate(state.meteors):
        landing = _landing(ref, meteor)
        struck = meteors.struck(settings, meteor.weight, landing, state.standing())
        for unit in struck:
            state = state.with_unit(unit.but(struck_by=(*unit.struck_by, number)))
        landed.append(meteor.but(landing=landing, resolved=False))
        if not ref.logs:
            continue
        off = "" if bounds.on_table(settings, landing) else ", off the table,"
        length = words.inches(math.dist(meteor.aim, landing)) + meteors.halving_note(settings.scatter)
        moves = f"moves {length} to {words.place(landing)}"
        strikes = words.listed(meteors.nearest_first(landing, struck)) if struck else "nobody"
        ref.say(f"The {meteors.called(settings, meteor)} {moves}{off} and strikes {strikes}.", "B8, B9")
        ref.sketch.append(Scattered(meteor.aim, landing, settings.rock(meteor.weight).radius))
    return state.but(meteors=tuple(landed))


def _landing(ref: Ref, meteor: Meteor) -> Point:
    name = words.capital(meteors.called(ref.settings, meteor)) if ref.logs else ""
    about = {"kind": "Inches of meteor scatter", "by": DEFENDER}
    return meteors.scattered(meteor.aim, ref.settings.scatter, ref.dice, name, **about)


def _scatter_beside_models(state: Barrage, ref: Ref) -> Barrage:
    """The players are told where each meteor lands, and do its damage themselves."""
    landed = []
    for meteor in state.meteors:
        landing = _landing(ref, meteor)
        ref.say(landing_told(ref.settings, meteor, landing), "B8")
        ref.sketch.append(Scattered(meteor.aim, landing, ref.settings.rock(meteor.weight).radius))
        landed.append(meteor.but(landing=landing, resolved=True))
    return after_barrage(ref.settings, state.but(meteors=tuple(landed)))


def struck_on_screen(state: Barrage, number: int) -> list[str]:
    """The units still standing that a meteor landed on, nearest first."""
    landing = state.meteors[number].landing
    struck = [unit for unit in state.units if number in unit.struck_by and unit.on_table]
    return meteors.nearest_first(landing, struck) if landing and struck else []


def _damage_owner(settings: BarrageSettings, state: Barrage, args: Mapping[str, Any]) -> str:
    """Either side's, unless its ticks overrule where the screen says that the meteor landed."""
    struck, number = args.get("struck"), state.falling
    if struck is None or number is None or not state.meteors[number].landing:
        return EITHER
    return (
        EITHER if list(struck) == struck_on_screen(state, number) else real_table_owner(settings, state, args)
    )


@owned_by(_damage_owner)
def damage(
    state: Barrage, ref: Ref, struck: Annotated[tuple[str, ...], Field(max_length=MOST_UNITS)] | None = None
) -> Barrage:
    """The next meteor's hits, saves and pins (B10). `struck` is the players' own list, nearest first."""
    if (number := state.falling) is None:
        raise KitError("No meteor is waiting to do its damage.")
    ref.blame("Meteors", by=DEFENDER)
    settings, meteor = ref.settings, state.meteors[number]
    name, on_screen = meteors.called(settings, meteor) if ref.logs else "", struck_on_screen(state, number)
    names = on_screen if struck is None else list(dict.fromkeys(struck))
    units = [forces.living(state.unit(unit)) for unit in names]
    if names != on_screen:
        ticked = words.listed(names) if names else "nobody"
        ref.say(f"As ticked by the players, the {name} strikes {ticked}.", "B9")
    if units:
        hits = meteors.roll_hits(settings, meteor.weight, ref.dice)
        shares = meteors.shares(settings, hits, len(units), ref.dice)
        if ref.logs:
            shared = words.listed(f"{share} on {unit}" for share, unit in zip(shares, names, strict=True))
            rock = settings.rock(meteor.weight)
            does = (
                f"{words.count(hits, 'hit')}{meteors.halving_note(rock.most_hits)} at SV{rock.strike_value}"
            )
            ref.say(f"The {name} does {does}: {shared}.", "B10")
        for unit, share in zip(units, shares, strict=True):
            state = state.with_unit(_take_hits(state, ref, meteor, unit, share))
    else:
        ref.say(f"The {name} does no harm.", "B10")
    done = (*state.meteors[:number], meteor.but(resolved=True), *state.meteors[number + 1 :])
    state = state.but(meteors=done)
    return state if state.falling is not None else after_barrage(settings, state)


def _take_hits(state: Barrage, ref: Ref, meteor: Meteor, unit: Trooper, hits: int) -> Trooper:
    parts = meteors.save_parts(ref.settings, meteor.weight, unit, state.terrain)
    save, pins = sum(parts.values()), meteors.pins(ref.settings, hits)
    lost = base_game.models_lost(hits, len(unit.models), save, ref.dice, unit.name, by=unit.side)
    nearest = sorted(
        range(len(unit.models)), key=lambda m: math.dist(unit.models[m], meteor.landing or meteor.aim)
    )
    left = tuple(model for m, model in enumerate(unit.models) if m not in nearest[:lost])
    pinned = f"takes {'a' if pins else 'no'} pin"
    if hits and ref.logs:
        working = ", ".join(
            f"{part} {n}" if part == "Res" else f"{part} {n:+d}" for part, n in parts.items() if n
        )
        fate = f"loses {words.count(lost, 'model')} and {pinned}" if left else "is destroyed"
        ref.say(f"{unit.name} saves on {base_game.needs(save)} or less ({working}). It {fate}.", "B10")
    elif not hits:
        ref.say(f"{unit.name} draws no hit and {pinned}.", "B10")
    return unit.but(models=left, pins=unit.pinned(pins).pins)
