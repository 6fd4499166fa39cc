"""The editor: a table to draw on, beside the mission's rules as sentences."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from kit.core import words
from kit.core.errors import KitError
from kit.core.files import as_text
from kit.panels.designer import gallery, sentences, shapes, slots, suggestions
from kit.panels.designer.draft import Draft, new_block, resized
from kit.panels.designer.fairness import Fairness
from kit.panels.designer.sentences import HEADER, SIDES, Refused, Sentences, button
from kit.panels.designer.trial import Trial
from kit.panels.designer.views import Controls, DraftStore, DrawingBoard
from kit.panels.print_button import PrintButton
from kit.panels.widgets import markup, parts
from kit.panels.widgets.download import Download
from kit.panels.widgets.upload import Upload
from kit.play import mission_folder, visitors
from kit.play.variant_folder import file_name
from kit.plots.picture import picture
from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import places
from kit.scenario.definition import MOST_BYTES, Scenario, from_mission

RULES, BRIEF, FAIR = "rules", "brief", "fair"
_TABS = {RULES: "Rules", BRIEF: "Brief and print", FAIR: "Is it fair?"}


class Designer(parts.Panel):
    """Show it to end a cell. Save also writes to `folder`, if that exists. `start` names a template or a file there."""

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        start: str = "",
        executor: Executor | None = None,
    ) -> None:
        self._folder = Path(folder).resolve() if folder and Path(folder).is_dir() else None
        self._gallery, self._start = gallery.Gallery(self._folder), start
        self.draft: Draft | None = None
        self.trial: Trial | None = None
        self.fairness = Fairness(executor)
        self._tab, self._map, self._notice, self._reveal = RULES, "", "", ""
        self._refused: Refused | None = None
        self._kept = ""  # what the browser was last given to keep
        self._greeted = False
        self.starts, self.bar = Controls("kit-gallery-list", self.hear), Controls("kit-top", self.hear)
        self.tabs, self.words = Controls("kit-tabbed", self.hear), Controls("kit-words", self.hear)
        self.board, self.store = DrawingBoard(self.hear), DraftStore(self._found)
        self.save = Download("Save", self._save, self._do)
        self.upload = Upload("Open a file", ".toml", MOST_BYTES, self._open_file, self._do)
        self._printing = parts.box("kit-column kit-print")
        heading = parts.box("kit-row kit-heading", parts.label("New scenario"), self.upload)
        self._choosing = parts.box("kit-column kit-choosing", heading, self.starts)
        self._editing = parts.box(
            "kit-editing",
            parts.box("kit-bar", self.bar, self.save),
            self.board,
            parts.box(
                "kit-column kit-beside-table", self.tabs, self._printing, self.words, self.fairness.widget
            ),
        )
        self._screen = parts.box("kit-whole kit-designer", self._choosing, self._editing)
        self._trying = parts.column()
        super().__init__(self.store, self._screen, self._trying)
        for part in (self._choosing, self._editing):
            parts.reveal(part, False)  # until the browser says whether it was in the middle of a draft

    # What the browser says.

    def _found(self, kept: list[str], was_open: str) -> None:
        self._gallery.drafts = [draft for text in kept if (draft := gallery.from_text(text))]
        first, self._greeted = not self._greeted, True

        def begin() -> None:
            if first and (draft := gallery.from_text(was_open)):
                self._begin(draft)
            elif first and self._start:
                self._begin(self._gallery.start(self._start))

        self._do(begin)

    def hear(self, message: dict[str, Any]) -> None:
        self._do(partial(self._obey, message))

    def _do(self, callback: Callable[[], object]) -> None:
        """Every control goes through here."""
        self._notice, self._reveal, self._refused = "", "", None
        for step in (callback, self._show):
            if trouble := parts.trouble_with(step):
                self._notice = markup.sentence(trouble, classes="kit-alert")
        if trouble:
            self.tabs.show(self._tab_row())

    def _obey(self, message: dict[str, Any]) -> None:
        verb, _, rest = message.get("do", "").partition(" ")
        if verb == "start":
            self._begin(self._gallery.start(rest))
        elif not (draft := self.draft):
            return
        elif "set" in message:
            order, owner, field = message["set"].split()
            if order == draft.order or owner == HEADER:
                self._set(draft, owner, field, message["value"])
        elif "gesture" in message:
            self._gesture(draft, message)
        elif verb in ("open", "close", "remove", "copy", "take"):
            order, *numbers = rest.split()
            if order == draft.order:
                self._on_block(draft, verb, *map(int, numbers))
        else:
            self._press(draft, verb, rest)

    def _press(self, draft: Draft, verb: str, what: str) -> None:
        match verb:
            case "undo":
                draft.undo()
            case "redo":
                draft.redo()
            case "add":
                mission, block = suggestions.started(draft.mission, kinds()[what])
                draft.add(block, mission)
                self._map = next(iter(block.names(draft.mission, "map")), self._map)
                self._go_to(".kit-chosen")
            case "map":
                self._map = what
            case "problems":
                self._go_to(".kit-problem")
            case "tab":
                if what == FAIR:
                    self.fairness.ask(self._sound())
                self._go_to("h2, section", what)
            case "try":
                self.trial = Trial(self._scenario(), partial(self._do, self._end_trial))
                self._trying.children = (self.trial.widget,)
            case "new":
                self.draft = None
                self.store.close_draft()

    def _on_block(self, draft: Draft, verb: str, index: int, way: int = 0) -> None:
        mission, block = draft.mission, draft.mission.blocks[index]
        match verb:
            case "open":
                draft.choose(index)
                self._go_to(".kit-chosen")
            case "close":
                draft.choose(None)
            case "remove":
                draft.change(mission.without(index))
            case "copy":
                draft.add(new_block(mission, type(block), **dict(block)))
                self._go_to(".kit-chosen")
            case "take" if advice := suggestions.advice(mission).get(index):
                draft.change(list(advice.ways.values())[way]())
                draft.choose(None)
                new = [block for block in draft.mission.blocks if block not in mission.blocks]
                told = " ".join(block.told(draft.mission) for block in new)
                self._notice = markup.sentence(told, classes="kit-right")
                self._go_to(f'[data-block="{draft.mission.index(new[-1])}"]' if new else "")

    def _set(self, draft: Draft, owner: str, field: str, typed: Any) -> None:
        mission = draft.mission
        try:
            if owner != HEADER:
                value = slots.value_of(mission.blocks[int(owner)].specs()[field], typed)
                draft.change(suggestions.edited(mission, int(owner), field, value))
            elif field in SIDES:
                sides = (
                    typed if name == field else side for name, side in zip(SIDES, mission.sides, strict=True)
                )
                draft.change(mission.headed(sides=tuple(sides)))
            else:
                value = slots.value_of(mission.header.specs()[field], typed)
                sized = field in ("width", "depth")
                draft.change(resized(mission, field, value) if sized else mission.headed(**{field: value}))
        except KitError as error:
            self._refused = Refused(owner, field, str(typed), error.on_screen())
            self._reveal = ".kit-refused"
            if (owner, field) == (HEADER, "title"):
                raise

    def _gesture(self, draft: Draft, message: dict[str, Any]) -> None:
        points = [(round(x, 2), round(y, 2)) for x, y in message.get("points", ())]
        gesture, mirror = message["gesture"], message["mirror"]
        if gesture == "draw":
            shapes.draw(draft, kinds()[message["tool"]], points, mirror, self._map)
        elif message["order"] != draft.order:
            return
        elif gesture == "move":
            shapes.move(draft, message["block"], message.get("spot"), points, message["twin"], mirror)
        elif gesture == "erase":
            shapes.erase(draft, mirror)
        else:
            draft.choose(message.get("block"), message.get("spot"))
        if draft.chosen is not None:
            self._go_to(".kit-chosen", self._tab if gesture == "move" else RULES)

    def _go_to(self, selector: str, tab: str = RULES) -> None:
        self._tab, self._reveal = tab, selector

    # Opening, trying and saving.

    def _begin(self, draft: Draft) -> None:
        self.draft, self._tab, self._map, self._kept = draft, RULES, "", ""
        self.fairness.stop(forget=True)
        self._reveal = "section"

    def _open_file(self, name: str, content: bytes) -> None:
        self._begin(Draft(mission_folder.from_text(as_text(content, name), name)))

    def _sound(self) -> Mission:
        mission = self.draft.mission if self.draft else templates.blank()
        if mission.problems:
            self._go_to(".kit-problem")
            raise KitError("It cannot be played yet. Mend what is marked in red.")
        return mission

    def _scenario(self) -> Scenario:
        return from_mission(self._sound())

    def _end_trial(self) -> None:
        if trial := self.trial:
            self.trial, self._trying.children = None, ()
            trial.close()

    def _save(self) -> tuple[str, bytes]:
        """The file is handed over whatever else happens, so that no work is lost."""
        draft = self.draft
        assert draft
        mission, title = draft.mission, draft.mission.header.title
        name, why_not = file_name(title), ""
        if mission.problems:
            why_not = "It goes on the start page once its problems are mended."
        elif not visitors.here().organiser:
            why_not = "To put it on the start page, give that file to the organiser."
        elif self._folder:
            try:
                name = draft.on_disk = mission_folder.keep(self._folder, mission, draft.on_disk)
            except KitError as error:
                why_not = str(error)
            else:
                draft.safe = mission
                self._notice = _on_the_start_page(title, self._folder / name)
        told = f"Saved as {name}, among your downloads. {why_not}"
        self._notice = self._notice or markup.sentence(told, classes="kit-offer")
        return name, mission_file.to_toml(mission).encode()

    # Drawing.

    def _show(self) -> None:
        draft = self.draft
        parts.reveal(self._screen, not self.trial)
        parts.reveal(self._choosing, not draft)
        parts.reveal(self._editing, bool(draft))
        if not draft:
            self.fairness.stop()
            self.starts.show(self._notice + self._gallery.html())
            return
        self._keep(draft)
        mission, written = draft.mission, Sentences(draft, self._refused)
        if mission.problems and self._tab == FAIR:
            self._tab = RULES
        self.fairness.ask(mission) if self._tab == FAIR else self.fairness.stop()
        self._show_table(draft)
        buttons = [
            button("New", "new", about="Start another, or open one. This draft is kept"),
            f'<div class="kit-title">{written.title()}</div>',
            button("Undo", "undo", enabled=bool(draft.past)),
            button("Redo", "redo", enabled=bool(draft.future)),
            button("Try it", "try"),
        ]
        self.bar.show("".join(buttons), anyway=True)
        self.tabs.show(self._tab_row())
        if self._tab != FAIR:
            html = (
                written.html()
                if self._tab == RULES
                else f'<div class="kit-brief">{sentences.brief(mission)}</div>'
            )
            self.words.show(html, self._reveal, anyway=True)
        printable = self._tab == BRIEF and not mission.problems
        if printable and not self._printing.children:
            self._printing.children = (PrintButton(self._scenario(), self._scenario).widget,)
        parts.reveal(self._printing, printable)
        parts.reveal(self.words, self._tab != FAIR)
        parts.reveal(self.fairness.widget, self._tab == FAIR)

    def _keep(self, draft: Draft) -> None:
        if (text := gallery.to_text(draft)) != self._kept:
            self._kept = text
            self.store.write(draft.key, text, draft.unsaved)

    def _tab_row(self) -> str:
        tabs = [
            button(label, f"tab {tab}", "kit-on" if tab == self._tab else "") for tab, label in _TABS.items()
        ]
        if problems := self.draft and self.draft.mission.problems:
            tabs.append(button(words.count(len(problems), "problem"), "problems", "kit-problems"))
        return f'<div class="kit-row kit-tabs">{"".join(tabs)}</div><div role="status">{self._notice}</div>'

    def _show_table(self, draft: Draft) -> None:
        mission, maps = draft.mission, places.maps(draft.mission)
        map_ = self._map = self._map if self._map in maps else maps[0]
        self.board.show(
            picture=mission.kept(("svg", map_), lambda: picture(mission.picture(map_), mission.sides, True)),
            size=(mission.header.width, mission.header.depth),
            unit=mission.header.unit,
            tools=shapes.tools(),
            maps=maps if maps[0] else [],
            map=map_,
            things=list(shapes.things(mission, map_)),
            chosen=(draft.chosen, draft.spot),
            order=draft.order,
            draft=draft.key,
        )


def _on_the_start_page(title: str, file: Path) -> str:
    """With a link to its club page or to its notebook. The style sheet shows the one that applies."""
    address = f"/scenario/{mission_file.CUSTOM}?{urlencode({'variant': file.name})}"
    links = f'<a class="kit-in-club" href="{escape(address)}">Open it</a>'
    if notebook := mission_folder.add_notebook(file, title):
        links += f'<a class="kit-in-lab" href="{quote(notebook.name)}" target="_blank">Open its notebook</a>'
    told = f"“{title}” is on the club’s start page, and {file.name} is among your downloads."
    return f'<p class="kit-right">{escape(told)} {links}</p>'
