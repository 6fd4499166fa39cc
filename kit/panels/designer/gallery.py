"""What a new mission may start from: a blank table, a draft, one of the club's own, or a template."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path

from kit.core.errors import KitError
from kit.panels.designer.draft import Draft
from kit.play import mission_folder
from kit.plots.picture import picture
from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.mission import Mission

BLANK = "blank"


def to_text(draft: Draft) -> str:
    """For the browser to keep."""
    data = mission_file.to_data(draft.mission, whole=True)
    return json.dumps({"key": draft.key, "on_disk": draft.on_disk, "unsaved": draft.unsaved, "mission": data})


def from_text(text: str) -> Draft | None:
    """None if it is damaged, or from a newer kit. The browser keeps it all the same."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        data = json.loads(text)
        draft = Draft(mission_file.from_data(data["mission"]), str(data["key"]), str(data["on_disk"]))
        draft.safe = None if data["unsaved"] else draft.mission
        return draft
    return None


class Gallery:
    """`folder` holds the club's scenario files, if there is one."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.drafts: list[Draft] = []

    def _own(self) -> dict[str, Mission]:
        return mission_folder.missions(self._folder) if self._folder else {}

    def start(self, name: str) -> Draft:
        """By a draft's key, a file's name, a template's name, or BLANK."""
        makers: dict[str, Callable[[], Draft]] = {BLANK: lambda: Draft(templates.blank())}
        makers |= {each: partial(_from_template, each) for each in templates.names()}
        makers |= {file: partial(Draft, mission, on_disk=file) for file, mission in self._own().items()}
        if kept := next((draft for draft in self.drafts if draft.key == name), None):
            return kept
        if name not in makers:
            raise KitError(f"There is no mission called {name[:80]} to start from.")
        return makers[name]()

    def html(self) -> str:
        starts = [(name, mission_folder.template(name)) for name in templates.names()]
        blank = _card(BLANK, templates.blank(), "Blank table", "Start from nothing")
        return "".join(
            [
                _section(
                    "Your drafts",
                    (
                        _card(
                            d.key,
                            d.mission,
                            note="Not on the start page yet"
                            if not d.on_disk
                            else "Changed since it was saved",
                        )
                        for d in self.drafts
                    ),
                ),
                _section("Start from", [blank, *(_card(name, mission) for name, mission in starts)]),
                _section("The club's own", (_card(file, m, note=file) for file, m in self._own().items())),
            ]
        )


def _from_template(name: str) -> Draft:
    return Draft(mission_folder.template(name))


def _section(heading: str, cards: Iterable[str]) -> str:
    listed = "".join(cards)
    return f'<h3>{escape(heading)}</h3><div class="kit-starts">{listed}</div>' if listed else ""


def _card(name: str, mission: Mission, title: str = "", note: str = "") -> str:
    drawn = mission.kept("thumbnail", lambda: picture(mission.picture(), mission.sides))
    return (
        f'<button data-do="start {escape(name)}"><span aria-hidden="true">{drawn}</span>'
        f"<b>{escape(title or mission.header.title)}</b><small>{escape(note or mission.header.story)}</small></button>"
    )
