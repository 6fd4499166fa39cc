"""A roster's selections as Evacuation's units. Whatever the roster does not state is marked as a guess."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, get_args

from kit.core.text import spaced, tidy
from kit.rules.army_lists import Armies, Entry, Format, Limit, Reading, check_count, some
from kit.rules.position import MOST_MODELS
from kit.rules.settings import abouts
from kit.rulesets.evacuation.formats import roster_file, roster_models, roster_slots, roster_weapons
from kit.rulesets.evacuation.formats import roster_profiles as profiles
from kit.rulesets.evacuation.formats.roster_file import Selection
from kit.rulesets.evacuation.formats.roster_models import ModelCount
from kit.rulesets.evacuation.rules import army
from kit.rulesets.evacuation.settings import SIDES, EvacuationSettings
from kit.rulesets.evacuation.state import Save, Squad

ON_FOOT, QUICK, FASTEST = 6, 12, 36  # inches
_NUMBER = re.compile(r"([0-9]{1,2})(?![0-9Dd])(\+?)")
_RULES = {"scout": "scouts?", "move_through_cover": "moves? through cover", "deep_strike": "deep ?strike"}
# The base game gives these rules to whole types, so a roster often leaves them unsaid.
_BY_TYPE = {
    "deep_strike": {"jump": "jump units", "jet": "jet pack units"},
    "move_through_cover": {"monster": "monstrous creatures", "beast": "beasts"},
}


def read(content: bytes) -> Reading:
    roster = roster_file.parsed(content)
    chosen = [each for each in roster.selections if _is_unit(each) or each.cost]
    check_count(len(chosen))
    entries = [_entry(each) for each in chosen if not roster_slots.is_transport(each.slot)]
    for transport in (each for each in chosen if roster_slots.is_transport(each.slot)):
        _assign_transport(entries, transport)
    guessed = ["Base sizes, and moves that the roster does not give, are guessed from each unit's type."]
    if roster.system and not re.search(r"\b6th\b", roster.system, re.I):
        guessed.insert(0, f"It was made for {roster.system}, and is read as if for 6th edition.")
    options = [each.name for top in roster.selections if top not in chosen for each in top.all()]
    left_out = [f"Not units: {some(options)}."] if options else []
    if roster.other_costs:
        left_out.append(f"Costs other than points: {some(roster.other_costs)}.")
    if roster.rules:
        left_out.append(f"Rules for a whole force: {some(roster.rules)}.")
    if roster.points and abs((total := sum(each.cost for each in chosen)) - roster.points) > 0.01:
        left_out.append(
            f"The roster's own total of {roster.points:g} points. Its entries add up to {total:g}."
        )
    what = ", ".join(filter(None, (f"a {roster.made_by} roster", roster.name)))
    return Reading(what, entries, guessed, left_out)


def _is_unit(top: Selection) -> bool:
    """Whether a selection is a unit. A choice of doctrine may be filed as a unit, and a unit as an upgrade."""
    has_profile = any(map(roster_models.own_profiles, top.all()))
    if roster_slots.holds_options(top.slot):
        return has_profile and bool(top.cost)
    if has_profile or any(each.kind == "model" for each in top.all()):
        return True
    if top.kind == "unit":
        return bool(top.cost or roster_slots.nearest(top.slot))
    return bool(top.cost and (roster_slots.called(top.slot) or roster_slots.is_transport(top.slot)))


def _entry(top: Selection) -> Entry:
    transports = roster_models.transports_of(top)
    unit, slot = roster_models.count_models(top, transports), roster_slots.slot_for(top.slot, top.categories)
    own = list(top.all(but=transports))
    details: dict[str, Any] = {"name": top.custom_name or top.name, "points": top.cost}
    guesses = {} if top.cost else {"points": "The roster gives it no points."}
    for found in (
        _size(unit),
        slot,
        _transport(transports),
        _special_rules(top, unit),
        _movement(unit, own, transports),
        _skill(unit, own),
        _resilience(unit),
        roster_weapons.weapons(top),
    ):
        details, guesses = {**details, **found.details}, {**guesses, **found.guesses}
    left_out = slot.left_out or ("" if _is_unit(top) else "It costs points, but does not seem to be a unit.")
    counted = {top, *transports, *(model.selection for model in unit.models)}
    dropped = _equipment(top, counted)
    unused = (name for name in dropped if not roster_weapons.is_kept(name, details["weapon"]))
    return Entry(details, guesses, tuple(name for name in unused if not _field_for(name)), left_out)


def _size(unit: ModelCount) -> Entry:
    told = list(dict.fromkeys(unit.guesses))
    if unit.size > MOST_MODELS:
        told.append(f"It has {unit.size} models, but the kit's limit is {MOST_MODELS}.")
    return Entry({"size": min(MOST_MODELS, unit.size)}, {"size": " ".join(told)} if told else {})


def _transport(transports: Sequence[Selection]) -> Entry:
    named = [each.name for each in transports if not roster_models.says_transport(each)]
    why = f"{some(named)} is taken to be its dedicated transport, by its name alone."
    return Entry({"transport": bool(transports)}, {"transport": why} if named else {})


def _rules(selection: Selection) -> list[str]:
    abilities = (p.name for p in selection.profiles if re.search("abilit|rule", p.kind))
    return [*selection.rules, *abilities]


def _field_for(rule: str) -> str | None:
    bare = spaced(rule.partition("(")[0]).rstrip("0123456789 ")
    return next((field for field, spelling in _RULES.items() if re.fullmatch(spelling, bare)), None)


def _special_rules(top: Selection, unit: ModelCount) -> Entry:
    details, guesses = {}, {}
    for name in _RULES:
        rule, types = name.replace("_", " ").title(), _BY_TYPE.get(name, {})
        have = [each for each in top.all() if name in map(_field_for, _rules(each))]
        pods = [each.name for each in top.all() if name == "deep_strike" and roster_models.is_drop_pod(each)]
        kinds = some(called for kind, called in types.items() if unit.of_type(kind))
        details[name] = bool(have or pods or unit.mostly(*types))
        if top in have or sum(model.count for model in unit.models if model.selection in have) == unit.size:
            continue
        if unit.mostly(*types):
            guesses[name] = f"{rule} comes with its type, as for all {kinds}."
        elif pods:
            guesses[name] = f"{rule} comes with its {pods[0]}."
        elif have:
            guesses[name] = (
                f"{rule} is listed for {some(e.name for e in have)}, and is given to the whole unit."
            )
        elif few := unit.of_type(*types):
            guesses[name] = (
                f"{rule} is left off: {kinds} have it, but make up {few} of its {unit.size} models."
            )
    return Entry(details, guesses)


def _commonest(figures: Iterable[tuple[str, int]]) -> re.Match[str] | None:
    """The figure that most models have, as its number and any plus sign. A roll, such as 2D6, is none."""
    counts: Counter[str] = Counter()
    for figure, models in figures:
        counts[figure] += models
    numbers = (_NUMBER.match(figure) for figure, _ in counts.most_common())
    return next(filter(None, numbers), None)


def _figure(unit: ModelCount, own: Sequence[Selection], labels: Sequence[str]) -> re.Match[str] | None:
    def table(parts: Iterable[Selection]) -> list[roster_file.Profile]:
        rows = [row for part in parts for row in part.profiles if profiles.is_damage_row(row)]
        return rows[: roster_models.MOST_PROFILES]

    shared = table(own)
    return _commonest(
        (profiles.unwounded(model.profile, table(model.selection.all()) or shared, labels), model.count)
        for model in unit.models
        if model.profile
    )


def _drives(transports: Iterable[Selection]) -> bool:
    return not all(any(map(roster_models.is_drop_pod, each.all())) for each in transports)


def _movement(unit: ModelCount, own: Sequence[Selection], transports: Sequence[Selection]) -> Entry:
    large, vehicle = unit.mostly("walker", "monster"), unit.mostly("vehicle")
    quick = (vehicle and not large) or unit.mostly("jump", "bike", "cavalry", "beast", "flying")
    given, guesses = _figure(unit, own, profiles.MOVE), {}
    move = int(given[1]) if given else QUICK if quick else ON_FOOT
    if move > FASTEST:
        move, guesses["move"] = FASTEST, f'It moves {move}", but the kit\'s limit is {FASTEST}".'
    elif move < QUICK and _drives(transports):
        move, guesses["move"] = QUICK, f'It moves {QUICK}", as its transport does.'
    return Entry({"move": move, "base_mm": 60 if large else 100 if vehicle else 25}, guesses)


def _skill(unit: ModelCount, own: Sequence[Selection]) -> Entry:
    # 10th edition gives each weapon a BS, and a model none.
    of_weapons = (
        (profiles.figure(profile, profiles.BS), part.number)
        for part in own
        for profile in filter(profiles.is_weapon, part.profiles)
    )
    if not (listed := _figure(unit, own, profiles.BS) or _commonest(of_weapons)):
        return Entry({}, {"skill": "The roster gives no BS, so it has the usual one."})
    skill = 7 - int(listed[1]) if listed[2] else int(listed[1])  # later editions give the roll to hit
    nearest = min(5, max(1, skill))
    why = f"BS {listed[0]} is taken as {nearest}, the nearest that the kit has."
    return Entry({"skill": nearest}, {} if nearest == skill else {"skill": why})


def _resilience(unit: ModelCount) -> Entry:
    """The Toughness, Wounds and Save of most of its models, so far as they are given. Armour is not read."""
    lines: Counter[tuple[str, ...]] = Counter()
    for model in unit.models:
        if profile := model.profile:
            lines[tuple(profiles.figure(profile, labels) for labels in profiles.RESILIENCE.values())] += (
                model.count
            )
    details, guesses = {}, {}
    for name, text in zip(profiles.RESILIENCE, max(lines, key=lines.__getitem__, default=()), strict=False):
        if text and (found := _model_figure(name, text)):
            details[name], why = found
            if why:
                guesses[name] = why
    return Entry(details, guesses)


def _model_figure(field: str, text: str) -> tuple[int | str, str] | None:
    """A Toughness, Wounds or Save as it is written, such as "4(5)" or "2+/5++", and how that is taken.

    Only the kit's model uses them, so one that cannot be read is left unknown.
    """
    if field not in profiles.RESILIENCE:
        return None
    about, listed = abouts(Squad)[field], _NUMBER.match(text)
    given = f"{about.label} is '{tidy(text, 40)}', which is"
    value: int | str
    if field == "save" and text in ("-", "–", "—"):
        return "none", ""
    if field == "save" and (exact := [s for s in get_args(Save) if text.casefold() in (s, s.rstrip("+"))]):
        return exact[0], ""
    if not listed:
        return Squad.model_fields[field].default, f"{given} left unknown."
    if field == "save":
        value = f"{max(2, int(listed[1]))}+" if 1 <= int(listed[1]) <= 6 else "none"
    else:
        value = min(int(about.high), int(listed[1]))
    return value, "" if text == str(value) else f"{given} taken as {value}."


def _equipment(top: Selection, counted: set[Selection]) -> list[str]:
    """The names of a unit's wargear and rules. A model may hold a weapon as a profile alone."""
    parts = list(top.all())
    wargear = [each for each in parts if each not in counted and (each.kind == "upgrade" or not each.parts)]
    bearers = (each for each in parts if each.kind != "upgrade" or each in counted)
    weapons = [profile.name for each in bearers for profile in filter(profiles.is_weapon, each.profiles)]
    names = (*(each.name for each in wargear), *weapons, *(rule for each in parts for rule in _rules(each)))
    return list(dict.fromkeys(filter(None, names)))


def _assign_transport(entries: list[Entry], transport: Selection) -> None:
    """Give a transport that is listed by itself, as in later editions, to a unit on foot: Troops first."""
    alone = _entry(transport)
    free = [e for e in entries if not (e.left_out or e.details["transport"]) and e.details["base_mm"] == 25]
    if not free:
        entries.append(replace(alone, left_out="It is a transport, and no unit is left to ride in it."))
        return
    rider = min(free, key=lambda e: (e.details["deep_strike"], e.details["slot"] != "troops"))
    name = alone.details["name"]
    details = {"transport": True, "points": rider.details["points"] + transport.cost}
    guesses = {
        "transport": f"{name} ({transport.cost:g} points) is listed by itself, and is given to this unit."
    }
    dropped = _equipment(transport, {transport})
    if _drives([transport]):
        details["move"] = max(rider.details["move"], QUICK)
    else:
        details["deep_strike"], guesses["deep_strike"] = True, f"Deep Strike comes with its {name}."
        dropped = [each for each in dropped if _field_for(each) != "deep_strike"]
    entries[next(i for i, entry in enumerate(entries) if entry is rider)] = replace(
        rider,
        details={**rider.details, **details},
        guesses={**rider.guesses, **guesses},
        unused=tuple(dict.fromkeys((*rider.unused, *dropped))),
    )


ARMIES = Armies(
    formats=(
        Format(
            "a BattleScribe or New Recruit roster",
            (".ros", ".rosz", ".json"),
            roster_file.MOST_BYTES,
            read,
            export="In BattleScribe, save or share the roster file itself (.rosz). "
            "In New Recruit, choose Export, then .rosz or .json.",
            mark=b'"roster"',
        ),
    ),
    faults=army.faults,
    limit=Limit(EvacuationSettings.allowance, dict.fromkeys(SIDES, "points")),
    infer=roster_slots.from_role,
    also_called={field: " ".join(labels) for field, labels in profiles.RESILIENCE.items()},
    figure=_model_figure,
)
