"""The organiser's rulings for one night, and bringing them to its games."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from kit.core.errors import KitError, unknown
from kit.core.text import tidy
from kit.night import nights
from kit.night.records import Night, Table
from kit.play import rulings as club_rulings
from kit.play import settings_change
from kit.play.game import Game
from kit.play.seated_games import SeatedGame
from kit.rules.settings import abouts, open_to_ruling
from kit.scenario.definition import Scenario

LONGEST, MOST_RULINGS = 160, 50


def in_force(night: Night, scenario_id: int) -> Scenario:
    """One of the night's scenarios, with the club's rulings and then the night's."""
    scenario, _ = club_rulings.applied(night.scenarios[scenario_id])
    own = {ruling.setting: ruling.value for ruling in night.rulings if ruling.scenario_id == scenario_id}
    return scenario.variant(**own) if own else scenario


def announce(night_id: int, typed: str) -> list[Table]:
    """A ruling in the organiser's words, for the players to apply. Returns the tables that it did not reach."""
    if not (text := tidy(typed, 2 * LONGEST)):
        raise KitError("Type the ruling first.")
    if len(text) > LONGEST:
        raise KitError(f"That ruling is too long for a phone: the limit is {LONGEST} characters.")
    return _make(night_id, text, None, "", None)


def settle(night_id: int, scenario_id: int, setting: str, value: Any) -> list[Table]:
    """A ruling that the referee applies. Returns the tables that keep the rule that they had."""
    night = nights.read(night_id)
    if not (scenario := night.scenarios.get(scenario_id)):
        raise KitError("That scenario is no longer one of tonight's.")
    kind = type(scenario.settings)
    if setting not in open_to_ruling(kind):
        raise unknown("open question", setting, open_to_ruling(kind))
    ruled = in_force(night, scenario_id).variant(**{setting: value})
    Game(ruled)  # one that cannot be set up is refused now, and not when the next round starts
    value = getattr(ruled.settings, setting)
    text = f"{scenario.title}. {abouts(kind)[setting].told(value)}."
    return _make(night_id, text, scenario_id, setting, value)


def _make(night_id: int, text: str, scenario_id: int | None, setting: str, value: Any) -> list[Table]:
    with nights.changing(night_id) as (db, night):
        if len(night.rulings) >= MOST_RULINGS:
            raise KitError(f"Withdraw a ruling first: the limit is {MOST_RULINGS} in a night.")
        db.execute(
            "DELETE FROM rulings WHERE night = ? AND (text = ? OR scenario = ? AND setting = ?)",
            (night_id, text, scenario_id, setting),
        )
        db.execute(
            "INSERT INTO rulings (night, text, scenario, setting, value) VALUES (?, ?, ?, ?, ?)",
            (night_id, text, scenario_id, setting, json.dumps(value)),
        )
    return _tell(nights.read(night_id), _worded(text), scenario_id, setting)


def withdraw(night_id: int, ruling_id: int) -> list[Table]:
    """Returns the tables that keep it."""
    with nights.changing(night_id) as (db, night):
        if not (ruling := next((each for each in night.rulings if each.id == ruling_id), None)):
            return []
        db.execute("DELETE FROM rulings WHERE id = ?", (ruling_id,))
        if ruling.scenario_id:
            in_force(nights.load(db, night_id), ruling.scenario_id)  # the others must stand without it
    return _tell(
        nights.read(night_id), f"Ruling withdrawn: {ruling.text}", ruling.scenario_id, ruling.setting
    )


def tell_a_new_game(night: Night, scenario_id: int, game: SeatedGame) -> None:
    if texts := [_worded(each.text) for each in night.rulings if each.scenario_id in (None, scenario_id)]:
        with game.editing() as played:
            for text in texts:
                played.note(text)
        game.change(notice=texts[0] if len(texts) == 1 else f"Tonight has {len(texts)} rulings: see the log.")


def _worded(text: str) -> str:
    return f"Ruling for tonight: {text}"


def _tell(night: Night, text: str, scenario_id: int | None, setting: str) -> list[Table]:
    wanted = {setting: getattr(in_force(night, scenario_id).settings, setting)} if scenario_id else {}
    tables = [table for table in night.unfinished if scenario_id in (None, table.scenario_id)]
    return [table for table in tables if table.game and not _reaches(table.game, text, wanted)]


def _reaches(seated: SeatedGame, text: str, settings: dict[str, Any]) -> bool:
    with suppress(KitError):
        with seated.editing() as game:
            if settings:
                _change(game, game.scenario.variant(**settings))
            game.note(text)
        if not seated.seating().notice_link:  # the way to the next round matters more
            seated.change(notice=text)
        return True
    return False


def _change(game: Game, ruled: Scenario) -> None:
    """From now on. But a ruling that changes the table or the forces can only be made during the set-up."""
    if _opening(ruled) == _opening(game.scenario):
        game.scenario = ruled
    elif not game.view().turn and (again := settings_change.replayed(game, ruled)):
        vars(game).update(vars(again))
    else:
        raise KitError("This game keeps its rule.")


def _opening(scenario: Scenario) -> Sequence[object]:
    game = Game(scenario)
    return game.start, scenario.rules.scene(scenario.settings, game.view())
