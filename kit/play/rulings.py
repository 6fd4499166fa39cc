"""A club's own rulings, kept on this computer as a small scenario file for each ruleset."""

import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from kit.files import read_text, write_whole
from kit.play.autosave import home
from kit.rules.errors import KitError
from kit.rules.settings import abouts
from kit.scenario import FORMAT, MOST_BYTES, Scenario, from_text


def _file(scenario: Scenario) -> Path:
    return home() / "rulings" / f"{scenario.ruleset}.toml"


def kept(scenario: Scenario) -> dict[str, Any]:
    """What the club has settled, by the setting's name."""
    if not (path := _file(scenario)).exists():
        return {}
    text = read_text(path, MOST_BYTES)
    ruled = from_text(text, str(path))
    if ruled.ruleset != scenario.ruleset:
        raise KitError(f"{path} is for another scenario.")
    stated = tomllib.loads(text).get("settings", {})
    return {name: value for name, value in ruled.settings if name in stated}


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


def keep(scenario: Scenario) -> None:
    path, settled = _file(scenario), to_keep(scenario)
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
    """With the club's rulings, except where a variant has its own. If they cannot be used, the text says why."""
    settings, published = scenario.settings, scenario.as_published().settings
    try:
        settled = {k: v for k, v in kept(scenario).items() if getattr(settings, k) == getattr(published, k)}
        return scenario.variant(**settled) if settled else scenario, ""
    except KitError as error:
        return scenario, f"Your club’s rulings are not in use. {error}"
