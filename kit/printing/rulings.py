"""A scenario's settings in words: how it varies, how it reads each gap, and what it assumes."""

from collections.abc import Iterator
from typing import NamedTuple

from kit.core import words
from kit.display.pack import Pack
from kit.rules.settings import abouts
from kit.scenario.definition import Scenario


class SettingLine(NamedTuple):
    rule: str
    text: str
    changed: bool


def _setting_lines(scenario: Scenario, *sources: str) -> dict[str, SettingLine]:
    bundled, told = scenario.original.settings, {}
    for name, about in abouts(type(scenario.settings)).items():
        if about.source in sources:
            value = getattr(scenario.settings, name)
            label, shown = about.label, about.measured(value)
            text = f"{label} {shown}" if label.endswith("?") else f"{label}: {shown[:1].lower()}{shown[1:]}"
            told[name] = SettingLine(about.rule, text, value != getattr(bundled, name))
    return told


def reworded(scenario: Scenario) -> list[str]:
    """The rules that its file has added, or put in other words."""
    usual = scenario.original.variant(**dict(scenario.settings)).summaries
    return [number for number, text in scenario.summaries.items() if usual.get(number) != text]


def changes(scenario: Scenario) -> list[str]:
    """What makes it a variant. Empty if it is not one: rulings do not, nor do the computer's settings."""
    told = [each.text for each in _setting_lines(scenario, "published").values() if each.changed]
    if rules := reworded(scenario):
        told.append(f"The wording of {', '.join(rules)}")
    return told


def rulings(scenario: Scenario, pack: Pack) -> Iterator[SettingLine]:
    told = _setting_lines(scenario, "ruling")
    for names, text in pack.joint_rulings.items():
        joint = [told.pop(name) for name in names]
        told[names[0]] = SettingLine(joint[0].rule, text, any(each.changed for each in joint))
    fixed = (text.partition(": ") for text in scenario.rules.fixed_rulings)
    every = [*told.values(), *(_fixed(*parts) for parts in fixed)]
    order = {number: place for place, number in enumerate(scenario.summaries)}
    yield from sorted(every, key=lambda each: order.get(each.rule.split(",")[0], len(order)))


def _fixed(rule: str, colon: str, text: str) -> SettingLine:
    return SettingLine(rule, words.capital(text), False) if colon else SettingLine("", rule, False)


def assumed(scenario: Scenario) -> list[SettingLine]:
    return list(_setting_lines(scenario, "known", "assumed").values())
