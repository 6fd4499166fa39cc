"""The autosaved games of every scenario, found without opening them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from kit.play.autosave import SavedGames
from kit.scenario.definition import bundled

GAME_ID = re.compile("[0-9a-f]{16}")


@dataclass(frozen=True, order=True)
class Saved:
    """One writing of one game."""

    stamp: tuple[int, int]
    ruleset: str
    id: str

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.stamp[0] / 1e9)


def newest_first() -> list[Saved]:
    found = []
    for ruleset in bundled():
        saved_games = SavedGames(ruleset)
        for path in saved_games.folder.glob("*.json"):
            with suppress(OSError):  # deleted meanwhile
                if GAME_ID.fullmatch(path.stem) and (stamp := saved_games.stamp(path.stem)):
                    found.append(Saved(stamp, ruleset, path.stem))
    return sorted(found, reverse=True)
