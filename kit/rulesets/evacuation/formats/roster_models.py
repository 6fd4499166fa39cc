"""A unit's models and transports, from the structure of its selections. Their `type` is not enough."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from kit.core.text import spaced
from kit.rules.army_lists import some
from kit.rulesets.evacuation.formats import roster_profiles as profiles
from kit.rulesets.evacuation.formats.roster_file import Profile, Selection

MOST_PROFILES = 40  # of one selection, that are compared with the names below it
# Old rosters often have no profile to say that a vehicle is a transport.
_CARRIERS = re.compile(
    r"\b(rhino|razorback|drop pod|land raider|chimera|immolator|trukk|devilfish|wave serpent|ghost ark)s?\b"
)
_WARGEAR = re.compile(r"(?<=\w)\s*(?:\bw/|\b(?:with|on|in)\b|[(\[,]| - ).*", re.I)
_NUMBER = re.compile(r"(\d{1,2})\s*[x×]?\s+(?=\D)", re.I)
_NO_MODEL = re.compile(r"\b(stat damage|damage (table|chart)|wound track|upgraded? to|promoted?)\b")
# For rosters with no profile to tell a model from its wargear.
_GUN = re.compile(r"\w*(cannon|gun|melta)|bolter|flamer|launcher|pistol|lance|missile|bomb|grenade|sponson")
_RANKS = ("sergeant", "leader", "champion", "superior", "exarch", "nob", "justicar")


@dataclass(frozen=True)
class Model:
    """One or more identical models."""

    selection: Selection
    count: int
    profile: Profile | None
    types: frozenset[str]


@dataclass
class ModelCount:
    """A unit's models, and the guesses made in counting them."""

    models: list[Model] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(model.count for model in self.models)

    def of_type(self, *types: str) -> int:
        return sum(model.count for model in self.models if model.types.intersection(types))

    def mostly(self, *types: str) -> bool:
        return 2 * self.of_type(*types) > self.size


@lru_cache(maxsize=1024)
def _noun(name: str) -> tuple[str, ...]:
    """The words that say what it is: "2x Gun Riders w/ lances" gives gun and rider."""
    bare = _WARGEAR.sub("", _NUMBER.sub("", name, count=1))
    return tuple(profiles.singular(word) for word in spaced(bare).split() if not word.isdigit())


def _alike(name: str, other: str) -> bool:
    """Whether two names mean one model: a "Veteran Sergeant" is a "Sergeant", but "Scout armour" no "Scout"."""
    short, long = sorted((_noun(name), _noun(other)), key=len)
    return bool(short) and long[-len(short) :] == short


def own_profiles(selection: Selection) -> list[Profile]:
    """A selection's own model profiles, the unwounded one first."""
    found = sorted(filter(profiles.is_model, selection.profiles), key=profiles.wounds_left, reverse=True)
    return found[:MOST_PROFILES]


def _profile_for(name: str, among: Sequence[Profile]) -> Profile | None:
    alike = [profile for profile in among if _alike(name, profile.name)]
    return min(alike, key=lambda profile: _noun(profile.name) != _noun(name), default=None)


def _filed_as_upgrade(part: Selection, holder: Selection, shared: Sequence[Profile]) -> bool:
    """Whether an upgrade is a model. It may only be wargear that gives its holder another profile."""
    if _NO_MODEL.search(spaced(part.name)):
        return False
    if own := own_profiles(part):
        if holder.kind == "model" and holder.number > 1 and not own_profiles(holder):
            return False
        is_the_holder = any(_noun(profile.name) == _noun(holder.name) for profile in own)
        return bool(_profile_for(part.name, own)) or not (is_the_holder or holder.kind == "model")
    is_weapon = any(map(profiles.is_weapon, part.profiles)) and not _WARGEAR.search(part.name)
    return not is_weapon and bool(_profile_for(part.name, shared))


def _is_model(part: Selection, holder: Selection, shared: Sequence[Profile]) -> bool:
    if part.kind == "model":  # which some rosters call a weapon too
        is_gun = _GUN.fullmatch("".join(_noun(part.name)[-1:]))
        return bool(not is_gun or own_profiles(part) or _profile_for(part.name, shared))
    if part.kind == "unit":
        return bool(_NUMBER.match(part.name) or _profile_for(part.name, shared))
    return _filed_as_upgrade(part, holder, shared)


def _unmarked(top: Selection, transports: tuple[Selection, ...]) -> list[Model]:
    """The models of a unit that marks none: the upgrade that it pays for by the head, and any leader."""
    parts = [part for part in top.parts if part not in transports and part.number and _noun(part.name)]
    bought = [p for p in parts if p.points and p.number > 1 and not _GUN.fullmatch(_noun(p.name)[-1])]
    if top.points or not bought:
        return []
    troopers, types = (
        max(bought, key=lambda part: part.points),
        profiles.listed_types(top.all(but=transports)),
    )
    counted = (part for part in parts if part is troopers or _noun(part.name)[-1] in _RANKS)
    return [Model(part, part.number, None, frozenset(types)) for part in counted]


def _spare(own: Sequence[Profile], below: Sequence[Model]) -> list[Profile]:
    """The profiles that belong to none of the models below."""
    used = {_noun(model.profile.name) for model in below if model.profile}
    return [profile for profile in own if _noun(profile.name) not in used]


def _is_singular(name: str) -> bool:
    return _noun(name)[-1:] == tuple(spaced(_WARGEAR.sub("", name)).split()[-1:])


def _leads(selection: Selection, below: Sequence[Model]) -> Profile | None:
    """A selection's own profile, if it is a model with followers, such as drones, and not a heading over them."""
    if not _is_singular(selection.name) or not (selection.kind == "model" or all(m.profile for m in below)):
        return None
    return _profile_for(selection.name, _spare(own_profiles(selection), below))


def _count(
    selection: Selection,
    is_model: bool,
    shared: Sequence[Profile],
    transports: tuple[Selection, ...],
    guesses: list[str],
) -> list[Model]:
    """The models at and below a selection. `shared` are the profiles above it that no model has taken."""
    own = own_profiles(selection)
    profile = (
        _profile_for(selection.name, own) or next(iter(own), None) or _profile_for(selection.name, shared)
    )
    offered = [*own, *shared][:MOST_PROFILES]
    # What one model carries is no second model, even if it is named after it.
    one = is_model and _is_singular(selection.name)
    others = [each for each in offered if not (one and _alike(each.name, selection.name))]
    below: list[Model] = []
    wargear = [selection]
    for part in selection.parts:
        if part in transports or not part.number:
            continue
        by_name = others if selection.kind == "model" else offered
        model = _is_model(part, selection, by_name)
        found = _count(part, model, offered if model or part.kind == "unit" else others, transports, guesses)
        below += found
        wargear += [] if found else part.all(but=transports)
    if below:
        profile = _leads(selection, below)
        if not profile and selection.kind == "model":
            guesses.append(f"{selection.name} is taken as a heading over its models, and is not counted.")
        if not profile and all(model.profile for model in below) and (spare := _spare(own, below)):
            guesses.append(f"It has a profile for {some(p.name for p in spare)}, but lists no such model.")
        if not profile:
            types, usual = profiles.listed_types(wargear), next(iter(_spare(own, below) or own), None)
            return [_under(model, usual, types) for model in below]
    elif not (is_model or (selection.kind == "unit" and own)):
        return []
    profile = profile or next((each for part in wargear for each in own_profiles(part)), None)
    several = _NUMBER.match(selection.name)
    count = selection.number * (int(several[1]) if several and not below else 1)
    return [
        _under(Model(selection, count, None, frozenset()), profile, profiles.listed_types(wargear)),
        *below,
    ]


def _under(model: Model, profile: Profile | None, types: set[str]) -> Model:
    """The model with more types, and with this profile if it has none."""
    profile = model.profile or profile
    stated = profiles.stated_types(profile) if profile else set()
    return replace(model, profile=profile, types=model.types | types | stated)


def count_models(top: Selection, transports: tuple[Selection, ...]) -> ModelCount:
    found = ModelCount()
    found.models = _count(top, True, (), transports, found.guesses)
    if top.kind != "model" and [(model.selection, model.profile) for model in found.models] == [(top, None)]:
        found.models = _unmarked(top, transports) or found.models
    if not found.size:
        found.models = [replace(model, count=1) for model in found.models[:1]]
    upgrades = [model.selection.name for model in found.models if model.selection.kind == "upgrade"]
    if [model.selection for model in found.models] == [top]:
        if top.kind != "model":
            found.guesses.append(f"The roster does not count its models, so it is given {found.size}.")
    elif upgrades:
        found.guesses.append(f"Filed as upgrades, but counted as models: {some(upgrades)}.")
    return found


def _types(part: Selection) -> set[str]:
    return profiles.listed_types([part]).union(*map(profiles.stated_types, own_profiles(part)))


def says_transport(part: Selection) -> bool:
    has_hold = any(profile.kind == "transport" for profile in part.profiles)
    return has_hold or "transport" in _types(part) or bool(re.search(r"\btransports?$", spaced(part.group)))


def _carries(part: Selection) -> bool:
    return says_transport(part) or bool(_CARRIERS.search(" ".join(_noun(part.name)) or spaced(part.name)))


def is_drop_pod(selection: Selection) -> bool:
    return "pod" in _types(selection) or bool(re.search(r"\bdrop ?pods?\b", spaced(selection.name)))


def transports_of(top: Selection) -> tuple[Selection, ...]:
    """A unit's dedicated transports. A tank that could carry troops is not its own transport."""

    def within(selection: Selection) -> list[Selection]:
        parts = (part for part in selection.parts if part.number)
        return [found for part in parts for found in ([part] if _carries(part) else within(part))]

    found = tuple(within(top))
    passengers = any(each.kind == "model" or own_profiles(each) for each in top.all(but=found))
    if passengers and not _carries(top):
        return found
    return tuple(each for each in found if "dedicated transport" in map(spaced, each.categories))
