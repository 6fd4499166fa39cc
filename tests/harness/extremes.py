"""Variants that push one setting as far as it goes."""

from collections.abc import Iterator

import kit
from kit.rules.settings import abouts


def other_readings(scenario) -> list[dict]:
    """Each reading of each ruling but its first, as a change of settings."""
    known = abouts(type(scenario.settings))
    return [{name: reading} for name, about in known.items() for reading in list(about.readings)[1:]]


def at_limits(scenario) -> Iterator[tuple[str, float, kit.Scenario]]:
    """Each number at each end of its range. An end that clashes with other settings is left out."""
    for name, about in abouts(type(scenario.settings)).items():
        usual = getattr(scenario.settings, name)
        for limit in sorted({about.low, about.high} - {usual}) if about.low < about.high else ():
            try:
                variant = scenario.variant(**{name: limit})
            except kit.KitError as error:
                # A clash is a fault of the whole record. A fault of the one field means that its range lies.
                assert [fault["loc"] for fault in error.__context__.errors()] == [()], (name, limit, error)
            else:
                yield name, limit, variant
