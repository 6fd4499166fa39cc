"""A club's own rulings, kept on this computer as a small scenario file for each ruleset."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from kit.core.errors import KitError
from kit.core.files import read_text, write_whole
from kit.play.autosave import home
from kit.rules.settings import abouts, changed
from kit.scenario.definition import FORMAT, MOST_BYTES, Scenario, from_text


def _file(scenario: Scenario) -> Path:
    return home() / "rulings" / f"{scenario.ruleset}.toml"


def kept(scenario: Scenario) -> dict[str, Any]:
    """What the club has settled, by the setting's name."""
    if not (path := _file(scenario)).exists():
        return {}
    ruled = from_text(read_text(path, MOST_BYTES), str(path))
    if ruled.ruleset != scenario.ruleset:
        raise KitError(f"{path} is for another scenario.")
    return {name: value for name, value in ruled.settings if name in ruled.stated}


def readable(scenario: Scenario) -> dict[str, Any]:
    """As `kept`, but nothing if the file is damaged. `applied` says why."""
    try:
        return kept(scenario)
    except KitError:
        return {}


def to_keep(scenario: Scenario) -> dict[str, Any]:
    """Every ruling, and each base-game fact that was corrected. The author's numbers are for variants."""
    settings, published = scenario.settings, scenario.as_published().settings
    return {
        name: value
        for name, about in abouts(type(settings)).items()
        for value in [getattr(settings, name)]
        if about.source == "ruling"
        or (about.source in ("assumed", "known") and value != getattr(published, name))
    }


def keep(scenario: Scenario, standing: Mapping[str, Any] | None = None) -> None:
    """`standing` holds earlier rulings that stay, whatever `scenario` says."""
    if scenario.mission:
        raise KitError("A custom mission has no rulings to keep. Change its blocks instead.")
    path, settled = _file(scenario), to_keep(scenario) | dict(standing or {})
    scenario.as_published().variant(**settled)  # they must stand without this variant's numbers
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(
            path, tomli_w.dumps({"format": FORMAT, "ruleset": scenario.ruleset, "settings": settled}).encode()
        )
    except OSError as error:
        raise KitError(f"The rulings could not be kept in {path.parent}: {error.strerror}.") from None


def forget(scenario: Scenario) -> None:
    try:
        _file(scenario).unlink(missing_ok=True)
    except OSError as error:
        raise KitError(f"{_file(scenario)} could not be removed: {error.strerror}.") from None


def applied(scenario: Scenario) -> tuple[Scenario, str]:
    """With the club's rulings, except where a variant states its own. The text names any that are not in use."""
    published, about = scenario.as_published().settings, abouts(type(scenario.settings))
    own = scenario.stated.union(changed(published, scenario.settings))
    try:
        settled = {k: v for k, v in kept(scenario).items() if v != getattr(published, k)}
        usable = {k: v for k, v in settled.items() if k not in own}
        ruled = scenario.variant(**usable) if usable else scenario
    except KitError as error:
        return scenario, f"Your club’s rulings are not in use. {error}"
    overruled = [
        f"{about[name].told(value)} (your club: {about[name].measured(settled[name])})."
        for name, value in ruled.settings
        if name in about and settled.get(name, value) != value
    ]
    lead = "This variant has its own reading, which is used in place of your club’s."
    return ruled, " ".join([lead, *overruled]) if overruled else ""


def insisting(scenario: Scenario) -> Scenario:
    """For saving as a variant: it states each reading that this club's rulings would otherwise replace."""
    settled = readable(scenario)
    return scenario.variant(**{k: v for k, v in scenario.settings if settled.get(k, v) != v})
