"""What the start page offers: the scenarios, the club's variants, and the games under way."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path
from urllib.parse import urlencode

from kit.core import words
from kit.core.errors import KitError
from kit.core.files import BUNDLED
from kit.night import nights
from kit.play import mission_folder
from kit.play.autosave import GAME_ID, AutosaveVersion, newest_first
from kit.play.game import Game
from kit.play.seated_games import SeatedGame
from kit.play.seating import Seating
from kit.play.variant_folder import scenario_files
from kit.play.visitors import Visitor
from kit.plots.picture import picture
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.mission_file import CUSTOM
from kit.rulesets.custom.templates import names as template_names
from kit.rulesets.custom.templates import path as template_path
from kit.scenario.definition import Scenario, bundled, load
from kit.workfolder import is_unedited

GAMES_LISTED, GAMES_SEARCHED = 6, 40
_ROW = re.compile(r"\(([\w-]+)\.ipynb\)\*\*<br>\*[^*]*\*<br>(.*?) \|")  # of the start notebook's table


@dataclass(frozen=True)
class Card:
    """A scenario to tap on. A file that cannot be played has its `trouble`, and a link only to the editor."""

    title: str
    link: str = ""
    game: str = ""
    about: str = ""
    map: str = ""
    file: str = ""
    trouble: str = ""
    scenario: Scenario | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Unfinished:
    title: str
    status: str
    id: str
    link: str
    button: str
    seat: bool = False  # the visitor has one


@dataclass(frozen=True)
class Tonight:
    status: str = ""
    button: str = ""  # to the players' page, if it has anything for this visitor


def link(ruleset: str, **query: str) -> str:
    return f"/scenario/{ruleset}?{urlencode(query)}".rstrip("?")


def editor_link(start: str) -> str:
    return f"/designer?{urlencode({'start': start})}"


def scenarios() -> list[Card]:
    """In the start notebook's order, and in its words."""
    blurbs = dict(_ROW.findall((BUNDLED / "notebooks" / "start.ipynb").read_text(encoding="utf-8")))
    return [_scenario(name, blurbs.get(name, "")) for name in dict.fromkeys([*blurbs, *bundled()])]


@lru_cache
def _scenario(name: str, blurb: str) -> Card:
    scenario = load(name)
    return Card(
        scenario.title,
        link(name),
        scenario.game,
        blurb or scenario.briefing[1],
        _map(scenario),
        scenario=scenario,
    )


def _map(scenario: Scenario) -> str:
    return picture(scenario.rules.scene(scenario.settings, Game(scenario).view()), scenario.sides)


def variant_files(folder: Path) -> dict[str, Path]:
    return scenario_files(folder / "scenarios")


def templates() -> list[Card]:
    """Without their maps, which the page asks for when it needs them."""
    headers = {name: mission_folder.template(name).header for name in template_names()}
    return [
        Card(header.title, link(CUSTOM, template=name), header.game, header.story, file=name)
        for name, header in headers.items()
    ]


@lru_cache
def template_map(name: str) -> str:
    return _mission_map(mission_folder.template(name))


def _mission_map(mission: Mission) -> str:
    return picture(mission.picture(), mission.sides)


def asked_for(folder: Path, ruleset: str, query: Mapping[str, str]) -> Scenario:
    """The scenario of a page's address. A game of a mission brings its own, if the file has gone or changed."""
    scenario, game_id = None, query.get("game") or query.get("watch") or ""
    if ruleset == CUSTOM and GAME_ID.fullmatch(game_id):
        with suppress(KitError):
            scenario = SeatedGame(CUSTOM, game_id).status().scenario.original
    try:
        named = _named(folder, ruleset, query)
    except KitError:
        if not scenario:
            raise
        return scenario
    return scenario if scenario and not named.is_like(scenario) else named


def _named(folder: Path, ruleset: str, query: Mapping[str, str]) -> Scenario:
    if not (variant := query.get("variant")):
        if ruleset == CUSTOM and query.get("template") not in template_names():
            raise KitError("There is no such mission. Choose one on the start page.")
        return load(template_path(query["template"]) if ruleset == CUSTOM else ruleset)
    if not (path := variant_files(folder).get(variant)):
        raise KitError(f"There is no variant called {variant} in the scenarios folder.")
    if (scenario := load(path)).ruleset != ruleset:
        raise KitError(f"{path.name} is a variant of another scenario. Choose it on the start page.")
    return scenario


def variants(folder: Path) -> list[Card]:
    cards = (_variant(path, path.stat().st_mtime_ns) for path in variant_files(folder).values())
    return [card for card in cards if card]


@lru_cache(maxsize=500)
def _variant(path: Path, written: int) -> Card | None:
    """None for a bundled scenario's own file, unless it has been edited."""
    if is_unedited(path.parents[1], f"scenarios/{path.name}"):
        return None
    try:
        scenario = load(path)
        if mission := scenario.mission:
            address, about = link(CUSTOM, variant=path.name), mission.header.story or mission.goal
            drawn = _mission_map(mission)
            return Card(
                scenario.title,
                address,
                scenario.game,
                words.cut(about, 160),
                drawn,
                path.name,
                scenario=scenario,
            )
        original = load(scenario.ruleset)
        if path.stem == scenario.ruleset and scenario.to_data() == original.to_data():
            return None
        changes = scenario.changes()
        if scenario.example != original.example:
            changes.append("Its own forces and terrain")
        about = f"{'. '.join(changes)}." if changes else "Every setting is as bundled."
        address = link(scenario.ruleset, variant=path.name)
        return Card(
            scenario.title,
            address,
            f"A variant of {original.title}",
            about,
            _map(scenario),
            path.name,
            scenario=scenario,
        )
    except KitError as error:
        mendable = path.name in mission_folder.missions(path.parent)
        return Card(path.name, editor_link(path.name) if mendable else "", trouble=str(error))
    except Exception as error:  # one odd file must not take the start page down
        logging.getLogger("kit").exception("A variant could not be listed")
        return Card(path.name, trouble=f"The kit has a fault with this file: {error!r}")


def tonight(visitor: Visitor) -> Tonight | None:
    """The night that is under way, as it concerns this visitor."""
    try:
        night = nights.tonight()
    except KitError:
        return None
    if not (night and visitor.device):
        return Tonight() if night else None
    if not (player := night.named(visitor.name)):
        return Tonight(", ".join(scenario.title for scenario in night.scenarios.values()), "Join the night")
    if not ((table := night.table_of(player)) and table.game) or table.result:
        return Tonight(f"{player}, you have no game just now.", "See the night")
    if table.game.seating().side_of(visitor.device):
        return Tonight()  # their seat is offered
    return Tonight(f"{player}, you are at table {table.number} in round {table.round}.", "Go to my table")


def unfinished(folder: Path, visitor: Visitor) -> list[Unfinished]:
    """The games in which something was done or somebody can sit: the visitor's own, and then the newest."""
    latest = [(saved, SeatedGame(saved.ruleset, saved.id)) for saved in newest_first()[:GAMES_SEARCHED]]
    with suppress(KitError):  # the desk says what is wrong with the nights
        settled = nights.settled()
        # A game that is of no night, but whose players were sent on, is from a round that was taken back.
        latest = [(saved, g) for saved, g in latest if not settled.get(g.id, g.seating().notice_link)]
    latest.sort(key=lambda pair: not _has_a_part(pair[1].seating(), visitor))
    listed = filter(None, (_unfinished(saved, game, folder, visitor) for saved, game in latest))
    return list(islice(listed, GAMES_LISTED))


def _has_a_part(seating: Seating, visitor: Visitor) -> bool:
    return bool(seating.side_of(visitor.device) if seating.seated else "" != visitor.device == seating.screen)


def _unfinished(
    saved: AutosaveVersion, game: SeatedGame, folder: Path, visitor: Visitor
) -> Unfinished | None:
    try:
        status, seating = game.status(), game.seating()
    except KitError:
        return None
    if status.view.over or not (status.begun or seating.seated):
        return None
    scenario, told = status.scenario, f"{status.text}, saved {saved.when:%d %b at %H:%M}"
    address = game_link(scenario, game.id, folder)
    if not seating.seated:
        mine = visitor.organiser or _has_a_part(seating, visitor)
        return Unfinished(scenario.title, told, game.id, address, "Carry on" if mine else "Watch")
    names = " and ".join(seat.name for seat in seating.seats.values() if seat.name)
    told, seat = f"{names}. {told}" if names else told, _has_a_part(seating, visitor)
    button = "Back to your seat" if seat else "Join" if game.free_sides(visitor) else "Watch"
    return Unfinished(scenario.title, told, game.id, address, button, seat)


def game_link(scenario: Scenario, game_id: str, folder: Path) -> str:
    """A game of a variant goes back to that variant's page, if its file is still there."""
    if (ruleset := scenario.ruleset) == CUSTOM:
        own = (card for card in variants(folder) if card.scenario and card.scenario.mission)
        named = next((card.link for card in (*own, *templates()) if card.title == scenario.title), "")
        return f"{named}&game={game_id}" if named else link(CUSTOM, game=game_id)
    for card in variants(folder):
        if (
            card.link == link(ruleset, variant=card.file)
            and card.title == scenario.title != load(ruleset).title
        ):
            return link(ruleset, variant=card.file, game=game_id)
    return link(ruleset, game=game_id)
