"""Saved games. The format is in docs/files.md."""

import hashlib
import json
import os
from datetime import datetime
from typing import Any, Literal
from weakref import WeakKeyDictionary

from pydantic import Field

from kit.core.arguments import file_path, instance
from kit.core.errors import KitError
from kit.core.files import read_text, save_file, too_large
from kit.core.frozen import Frozen, checked
from kit.play.changes import Change, changed, changes
from kit.play.game import ActionRecord, Attempt, Game, Note, Opponent, Step
from kit.rules.position import MOST_STEPS
from kit.scenario.definition import from_data

KIND, FORMAT = "scenario-kit game", 1
MOST_BYTES, MOST_VALUES = 32_000_000, 2_000_000


class _SavedStep(ActionRecord):
    changes: list[Change]


class _Saved(Frozen):
    kind: str
    format: Literal[1]
    id: str = Field(pattern=r"^[0-9a-f]{16}$")
    seed: int | float | str
    scenario: dict[str, Any]
    start: dict[str, Any]
    steps: list[_SavedStep]
    played: int = Field(ge=0)
    notes: list[Note]
    position: dict[str, Any]
    opponent: Opponent | None = None
    real_dice: bool = False
    half_rolled: Attempt | None = None
    played_on: datetime | None = None


# A step never changes, so the autosave after each action works out only the new one.
_written: WeakKeyDictionary[Step, dict[str, Any]] = WeakKeyDictionary()


def _checksum(data: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def to_text(game: Game) -> str:
    timeline, before = [*game.steps, *reversed(game.undone)], game.start
    for step in timeline:
        if step not in _written:
            made = list(changes(before.model_dump(mode="json"), step.state.model_dump(mode="json")))
            _written[step] = step.record.model_dump(mode="json") | {"changes": made}
        before = step.state
    data = {
        "kind": KIND,
        "format": FORMAT,
        "id": game.id,
        "seed": game.seed,
        "scenario": game.scenario.to_data(),
        "start": game.start.model_dump(mode="json"),
        "steps": [_written[step] for step in timeline],
        "played": len(game.steps),
        "notes": [note.model_dump(mode="json") for note in game.notes],
        "opponent": game.opponent.model_dump() if game.opponent else None,
        "real_dice": game.real_dice,
        "half_rolled": game.half_rolled.model_dump(mode="json") if game.half_rolled else None,
        "played_on": game.played_on.isoformat() if game.played_on else None,
        "position": (game.steps[-1].state if game.steps else game.start).model_dump(mode="json"),
    }
    text = json.dumps(data | {"checksum": _checksum(data)}, separators=(",", ":"))
    _check_size(text, "This game")  # no good save is ever replaced by one that would not open
    return text


def _check_size(text: str, name: str) -> None:
    if len(text) > MOST_BYTES:
        raise too_large(name, MOST_BYTES)
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise KitError(f"{name} holds too much: the limit is {MOST_VALUES:,} commas and brackets.")


def from_text(text: str, name: str = "This file", earlier: Game | None = None) -> Game:
    """The game as it was saved. No rule is run, so a later correction cannot change its history.

    It shares the scenario and steps of an `earlier` state of the same game, as far as they agree.
    """
    saved = checked(_Saved, verified_data(text, name), name)
    seed = str(saved.seed) if isinstance(saved.seed, float) else saved.seed
    same = (
        earlier if earlier and json.dumps(earlier.scenario.to_data()) == json.dumps(saved.scenario) else None
    )
    known = [*earlier.steps, *reversed(earlier.undone)] if earlier else []
    game = Game(same.scenario if same else from_data(saved.scenario, name), blank=True, seed=seed)
    kind, position = game.scenario.rules.state, saved.start
    game.id, game.start, game.notes = saved.id, checked(kind, position, name), saved.notes
    game.opponent, game.real_dice = saved.opponent, saved.real_dice
    game.half_rolled, game.played_on = saved.half_rolled, saved.played_on
    timeline: list[Step] = []
    state = game.start
    for step in saved.steps:
        before = position
        try:
            for path, value in step.changes:
                position = changed(position, path, value)
        except (LookupError, TypeError, RecursionError):
            raise KitError(f"{name} is damaged at action {len(timeline) + 1}.") from None
        record = ActionRecord(**{field: getattr(step, field) for field in ActionRecord.model_fields})
        if len(known) > len(timeline) and known[len(timeline)].record == record:
            timeline.append(known[len(timeline)])
        else:
            known = []
            timeline.append(Step(record, checked(kind, _sharing(position, before, state), name)))
        state = timeline[-1].state
    game.steps, game.undone = timeline[: saved.played], timeline[saved.played :][::-1]
    return game


def _sharing(new: Any, old: Any, made: Any) -> Any:
    """`new`, reusing the records `made` from `old` where it is unchanged, so that steps share their armies."""
    if new is old:
        return made
    if isinstance(new, dict) and isinstance(made, Frozen) and isinstance(old, dict):
        parts = {key: part for key, part in vars(made).items() if key in old and key in new}
        return new | {key: _sharing(new[key], old[key], part) for key, part in parts.items()}
    if isinstance(new, list) and isinstance(made, tuple) and isinstance(old, list) and len(new) == len(made):
        return [part if a is b else a for a, b, part in zip(new, old, made, strict=False)]
    return new


def verified_data(text: str, name: str) -> dict[str, Any]:
    """A save's JSON, once its size, heading and checksum have passed."""
    _check_size(text, name)
    if not text.strip():
        raise KitError(f"{name} is empty.")
    try:
        data = json.loads(text)
        _check_heading(data, name)
        intact = data.pop("checksum", None) == _checksum(data)
    except KitError:
        raise
    except RecursionError:
        raise KitError(f"{name} is not a saved game: it is nested too deeply.") from None
    except ValueError as error:
        raise KitError(f"{name} is not a saved game, or it was edited or cut short: {error}.") from None
    if not intact:
        raise KitError(f"{name} was edited or damaged after it was saved: its checksum does not match.")
    return dict(data)


def _check_heading(data: Any, name: str) -> None:
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise KitError(f"{name} is not a game saved by this kit.")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise KitError(f"{name} is in save format {data['format']}. Open it with a newer kit.")
    if isinstance(data.get("steps"), list) and len(data["steps"]) > MOST_STEPS:
        raise KitError(f"{name} has too many actions: the limit is {MOST_STEPS:,}.")


def save_game(game: Game, path: str | os.PathLike[str]) -> None:
    """Save a game, secrets and all."""
    save_file(path, to_text(instance("game", game, Game, "a game")).encode(), "game")


def open_game(path: str | os.PathLike[str]) -> Game:
    return from_text(read_text(file_path(path), MOST_BYTES), file_path(path).name)
