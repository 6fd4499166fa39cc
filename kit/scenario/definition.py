"""A scenario: a ruleset, with the numbers, words and example from a TOML file."""

import os
import re
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import tomli_w
from pydantic import StringConstraints

from kit import rulesets
from kit.authoring.ruleset import Ruleset
from kit.bots import search
from kit.bots.players import WholeGame
from kit.core import words
from kit.core.errors import KitError, hint, nearest, unknown
from kit.core.files import BUNDLED, read_text
from kit.core.frozen import Frozen, checked
from kit.core.text import plain, spaced
from kit.rules.settings import Settings, abouts, changed, differences, open_to_ruling
from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.mission_file import CUSTOM
from kit.rulesets.custom.numbers import settings_of
from kit.rulesets.custom.ruleset import ruleset_of
from kit.rulesets.custom.settings import MissionSettings
from kit.scenario import missions, variant_file
from kit.scenario.setting_clashes import ways_out
from kit.scenario.vocabulary import IndexEntry, Vocabulary

FORMAT, MOST_BYTES = 1, 1_000_000
_parsed_once = cache(variant_file.parsed)


class _File(Frozen):
    format: Literal[1]
    ruleset: str
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    game: str
    credit: str
    story: str
    goal: str
    settings: dict[str, Any]
    rules: dict[str, str]
    example: dict[str, Any]


@dataclass(frozen=True, repr=False, eq=False)
class Scenario:
    """All of `kit.Scenario` but `ask` and `simulate`, which kit.public adds."""

    _file: _File
    settings: Any
    example: Any
    # The settings that its file or `variant` gave, even at the bundled value. A club's rulings leave them alone.
    stated: frozenset[str] = frozenset()
    # Only what its file adds to the bundled index and glossary, so that saved games stay small.
    _vocabulary: Vocabulary = field(default_factory=Vocabulary)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and (self.settings, self.example) == (
            other.settings,
            other.example,
        )

    def __hash__(self) -> int:
        return hash((self.ruleset, self.settings.width, self.settings.depth, self.example.units))

    def __repr__(self) -> str:
        return f"<{self.title}, for {self.game}>"

    @property
    def ruleset(self) -> str:
        return self._file.ruleset

    @property
    def name(self) -> str:
        """What its files are called after: its ruleset, or a custom mission's title."""
        return "-".join(spaced(self.title).split()) or CUSTOM if self._written else self.ruleset

    @property
    def mission(self) -> Mission | None:
        """Its blocks, with this variant's numbers, if it is a custom mission."""
        return self.settings.mission if isinstance(self.settings, MissionSettings) else None

    @property
    def _written(self) -> Mission | None:
        return self.settings.written if isinstance(self.settings, MissionSettings) else None

    def is_like(self, other: "Scenario") -> bool:
        """Whether the two are variants of one scenario. A mission stays itself through an edit or a new title."""
        if self._written and other._written:
            alike = self.name == other.name or self._written.is_like(other._written)
            return alike and self.sides == other.sides
        return self.ruleset == other.ruleset

    @property
    def title(self) -> str:
        return self._file.title

    @property
    def game(self) -> str:
        return self._file.game

    @property
    def credit(self) -> str:
        return self._file.credit

    @property
    def briefing(self) -> tuple[str, str]:
        """The story, and how to win."""
        if mission := self.mission:
            return mission.header.story, mission.goal
        story, goal = self._filled(self._file.story, self._file.goal)
        return story, goal

    @property
    def summaries(self) -> dict[str, str]:
        """Each numbered rule in a sentence or two, with this scenario's own numbers."""
        if mission := self.mission:
            return dict(mission.rules)
        return dict(zip(self._file.rules, self._filled(*self._file.rules.values()), strict=True))

    @property
    def index(self) -> dict[str, IndexEntry]:
        """Each rule's title and topic, and the words that players use for it."""
        inherited = _bundled_vocabulary(self.ruleset)
        return {number: self._vocabulary.entry(number, inherited) for number in self._file.rules}

    @property
    def rule_titles(self) -> dict[str, str]:
        return {number: entry.title for number, entry in self.index.items()}

    @property
    def topics(self) -> dict[str, list[str]]:
        """The numbers of the rules, by topic. Every rule is under one."""
        topics: dict[str, list[str]] = {}
        for number, entry in self.index.items():
            topics.setdefault(entry.topic, []).append(number)
        return topics

    @property
    def glossary(self) -> dict[str, str]:
        """Each term of art, with one plain sentence. Two names for one thing have the same sentence."""
        terms = self._vocabulary.terms(_bundled_vocabulary(self.ruleset))
        return dict(zip(terms, self._filled(*terms.values()), strict=True))

    @property
    def original(self) -> "Scenario":
        """The bundled scenario or the mission that this one is, or is a variant of."""
        return from_mission(self._written) if self._written else _bundled(self.ruleset)

    @property
    def rules(self) -> Ruleset[Any, Any, Any]:
        return ruleset_of(self._written) if self._written else rulesets.find(self.ruleset)

    @property
    def sides(self) -> tuple[str, ...]:
        return self.rules.sides

    def other_side(self, side: str) -> str:
        return next(each for each in self.sides if each != side)

    @property
    def odds(self) -> Any:
        """The scenario's exact questions."""
        return self.rules.odds(self.settings)

    @property
    def whole_game(self) -> WholeGame[Any, Any, Any]:
        if not self.rules.whole_game:
            raise KitError(f"{self.title} has no computer players.")
        return self.rules.players

    @property
    def styles(self) -> dict[str, dict[str, str]]:
        """For each side, its computer players' names and what each does. The first is the usual one."""
        whole = self.whole_game
        return {
            side: {name: whole.style(side, name).about for name in (*styles, *search.LEVELS)}
            for side, styles in whole.styles.items()
        }

    def variant(self, /, **settings: object) -> Self:
        """The same scenario with some settings or rulings changed."""
        return replace(self, settings=self.settings.edited(**settings), stated=self.stated.union(settings))

    def changes(self) -> list[str]:
        """How its settings differ from the bundled ones, in words."""
        return differences(self.original.settings, self.settings)

    @property
    def is_variant(self) -> bool:
        """Whether it changes a number. A ruling only fills a gap, or corrects a fact of the base game."""
        differing = changed(self.original.settings, self.settings)
        return bool(differing.keys() - open_to_ruling(type(self.settings)))

    def varied_rules(self) -> list[str]:
        """The rules that are not the author's: added, reworded, or given other numbers. A ruling varies none."""
        ruled = {name: getattr(self.settings, name) for name in open_to_ruling(type(self.settings))}
        bundled = self.original
        authors = replace(bundled, settings=bundled.settings.but(**ruled)).summaries
        return [number for number, text in self.summaries.items() if text != authors.get(number)]

    def changes_notice(self) -> str:
        """What to tell the players of a game of it. Empty if every setting is as bundled."""
        if not (changes := self.changes()):
            return ""
        lead = "This game is a variant" if self.is_variant else "This game follows the club’s ruling"
        return f"{'. '.join([lead, *changes])}."

    @property
    def opening(self) -> Any:
        """The example. If a variant changes what the bundled forces may spend, they are bought again to fit."""
        bundled, whole = self.original, self.rules.whole_game
        if (
            not (whole and whole.muster)
            or self.settings == bundled.settings
            or self.example != bundled.example
        ):
            return self.example
        for_computers = (
            name for name, about in abouts(type(self.settings)).items() if about.source == "model"
        )
        settings = self.settings.but(**{name: getattr(bundled.settings, name) for name in for_computers})
        try:
            forces = whole.muster(settings, self.example)
        except KitError:
            return self.example  # the players must bring their own
        return self.example if forces == whole.muster(bundled.settings, self.example) else forces

    def as_published(self) -> Self:
        return replace(self, settings=self.original.settings, stated=frozenset())

    def to_toml(self) -> str:
        """A scenario file that states what differs from the bundled one, and each ruling that it insists on."""
        if mission := self.mission:
            return mission_file.to_toml(mission.with_forces(self.example))
        mine, published = self.to_data(), load(self.ruleset).to_data()
        data = {
            key: value
            for key, value in mine.items()
            if key in ("format", "ruleset") or value != published.get(key)
        }
        insisted = self.stated.intersection(open_to_ruling(type(self.settings)))
        for part, always in (("settings", insisted), ("rules", frozenset[str]())):
            if own := {k: v for k, v in mine[part].items() if k in always or v != published[part].get(k)}:
                data[part] = own
        if "example" in data:
            data["example"] = self.example.model_dump(mode="json", exclude_none=True)
        return tomli_w.dumps(data)

    def titled(self, title: str) -> Self:
        file = self._file.edited(title=title.strip())
        if not self._written:
            return replace(self, _file=file)
        settings = settings_of(self._written.headed(title=file.title)).but(**dict(self.settings))
        return replace(self, _file=file, settings=settings)

    def to_data(self) -> dict[str, Any]:
        parts = {"settings": self.settings, "example": self.example}
        dumped = {name: part.model_dump(mode="json") for name, part in parts.items()}
        if self._written:
            return mission_file.to_data(self._written, whole=True) | dumped
        data = self._file.model_dump() | dumped
        return data | self._vocabulary.model_dump(exclude_defaults=True)

    def _filled(self, *texts: str) -> list[str]:
        values = {name: str(value).removesuffix(".0") for name, value in self.settings.in_force().items()}

        def value(found: re.Match[str]) -> str:
            return values.get(found[1] or found[2], found[0])

        return [words.agreed(variant_file.PLACEHOLDER.sub(value, text)) for text in texts]


def bundled() -> list[str]:
    """The scenarios that come with the kit. `load` also knows each template, and each installed ruleset."""
    return [name for name in rulesets.names() if _published(name).is_file()]


def ruleset_names() -> list[str]:
    """All that a file's `ruleset` may be."""
    return list(dict.fromkeys([*bundled(), CUSTOM, *rulesets.installed()]))


def _published(name: str) -> Path:
    own = BUNDLED / "scenarios" / f"{name}.toml"
    return own if name in rulesets.names() else rulesets.installed_file(name)


def _named(name: str) -> Path | None:
    """The file that a name stands for. A file of the user's own, with no ending, comes before a template."""
    if name in bundled():
        return _published(name)
    if os.path.isfile(name) or Path(name).suffix:  # noqa: PTH113 (Path raises on a very long name)
        return None
    if name in templates.names():
        return templates.path(name)
    if name in rulesets.installed():
        return _published(name)
    raise unknown("scenario", name, [*bundled(), *templates.names(), *rulesets.installed()])


@lru_cache(maxsize=64)
def from_mission(mission: Mission) -> Scenario:
    """A mission as a scenario. Call `mission.check()` first, to refuse one that has problems."""
    header = mission.header.model_dump(include={"title", "game", "credit", "story"})
    file = _File.of(
        format=FORMAT,
        ruleset=CUSTOM,
        **header,
        goal=mission.goal,
        settings={},
        rules=mission.rules,
        example={},
    )
    return Scenario(file, settings_of(mission), mission.forces, _vocabulary=missions.vocabulary(mission))


@cache
def _bundled(ruleset: str) -> Scenario:
    return load(ruleset)


@cache
def _bundled_vocabulary(ruleset: str) -> Vocabulary:
    return (
        Vocabulary() if ruleset == CUSTOM else _vocabulary(_published_data(ruleset), _published(ruleset).name)
    )


def _vocabulary(data: dict[str, Any], name: str) -> Vocabulary:
    return checked(Vocabulary, {key: data[key] for key in Vocabulary.model_fields if key in data}, name)


def load(scenario: str | os.PathLike[str]) -> Scenario:
    """A bundled scenario or a template by name, or any scenario by the path of its TOML file."""
    if not isinstance(scenario, str | os.PathLike):
        wrong = type(scenario).__name__
        raise KitError(
            f"kit.load needs a scenario's name or a file's path, not {wrong}. {hint('', bundled())}"
        )
    path = _named(os.fspath(scenario)) or Path(scenario)
    return from_text(read_text(path, MOST_BYTES), path.name)


def from_text(text: str, name: str) -> Scenario:
    """A scenario file. It was typed, so it gets more checks than the copy in a saved game, which must always open."""
    data = variant_file.parsed(text, name)
    ruleset = _ruleset(data, name)
    if ruleset == CUSTOM:
        mission = mission_file.from_data(data, name)
        mission.check(name)
        return from_mission(mission)
    variant_file.check_places(data, _File.model_fields, rulesets.find(ruleset), name)
    scenario = from_data(data, name)
    file, known = scenario._file, scenario.settings.in_force()
    published = _published_data(ruleset)
    variant_file.check_values(data.get("settings", {}), scenario.settings, name)
    variant_file.check_rule_numbers(file.rules, published["rules"], name)
    variant_file.check_placeholders({"story": file.story, "goal": file.goal} | file.rules, known, name)
    variant_file.check_placeholders(scenario._vocabulary.glossary, known, name)
    variant_file.check_index(scenario._vocabulary.index, file.rules, name)
    if "example" in data:
        variant_file.check_example(scenario.example, scenario.settings, name)
    if all(data.get(key) == published[key] for key in ("title", "settings")):
        return scenario  # the bundled file, or a copy: it lists every ruling, but insists on none
    return replace(scenario, stated=frozenset(data.get("settings", ())))


def from_data(data: dict[str, Any], name: str) -> Scenario:
    """Whatever the data leaves out is as published, so old files outlive new settings."""
    ruleset = _ruleset(data, name)
    if ruleset == CUSTOM:
        played, forces = missions.read(data, name)
        return replace(from_mission(played.written), settings=played, example=forces)
    published, rules = _published_data(ruleset), rulesets.find(ruleset)
    whole = published | data | {"ruleset": ruleset}
    file = checked(_File, {key: whole[key] for key in whole if key not in Vocabulary.model_fields}, name)
    file = file.but(rules=published["rules"] | file.rules)
    settings = _settings(rules.settings, published["settings"], file.settings, f"{name}, [settings]")
    example = checked(rules.example, file.example, f"{name}, [example]")
    for unit in example.units:
        if unit.side not in rules.sides:
            raise KitError(f"{name}, {unit.name}: {unknown('side', unit.side, rules.sides)}")
    own = _vocabulary(data, name).without(_bundled_vocabulary(ruleset))
    return Scenario(file, settings, example, _vocabulary=own)


def _settings(kind: type[Settings], published: dict[str, Any], given: dict[str, Any], where: str) -> Settings:
    def attempt(changes: dict[str, Any]) -> Settings:
        return checked(kind, published | changes, where)

    try:
        return attempt(given)
    except KitError as error:
        known = given.keys() <= kind.model_fields.keys()
        ways = ways_out(checked(kind, published, where), given, attempt) if known else ""
        raise KitError(f"{error}{ways}") from None


def _published_data(ruleset: str) -> dict[str, Any]:
    path = _published(ruleset)
    return _parsed_once(read_text(path, MOST_BYTES), path.name)


def _ruleset(data: dict[str, Any], name: str) -> str:
    if isinstance(data.get("format"), int) and FORMAT < data["format"] < 1e9:
        raise KitError(f"{name} is in scenario format {data['format']}. Open it with a newer kit.")
    said = data.get("ruleset")
    choices = bundled() if said in bundled() else ruleset_names()
    for ruleset in choices:
        if isinstance(said, str) and plain(said).removeprefix("the") == plain(ruleset).removeprefix("the"):
            return ruleset
    for key in list(data)[:50] if said is None else ():
        if nearest(key, _File.model_fields) == "ruleset":
            raise KitError(f"{name}: '{key[:60]}' is not known. Did you mean 'ruleset'?")
    told = f"{name}: 'ruleset' must name one of: {', '.join(choices)}."
    if isinstance(said, str) and (near := nearest(said, choices)):
        raise KitError(f"{told} Did you mean '{near}'?")
    raise KitError(f"{told} Put it at the top of the file." if said is None else told)
