"""Turning a scenario's notebook into its club page, before anything is run."""

import re
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell

from kit import serving
from kit.club import bundles
from kit.core.errors import KitError

FOR_PROGRAMMERS = "Take it further"  # this section, and all after it, is left out
SCREENS = {
    "briefing": "Brief",
    "learn": "Learn",
    "play": "Play",
    "after": "After",
    "what-if": "What if",
    "whole-games": "Whole games",
    "rules": "Rules",
}
_PART = re.compile(rf"(?m)^page\.({'|'.join(SCREENS).replace('-', '_')})\s*\Z")  # as a cell's last line
_LOAD = re.compile(r"kit\.load\([^()]*\)")
_IMPORT = "from kit.club import visit\n"  # the cells added are fixed text: nothing of a request or a file is in them


def for_players(notebook: Any, title: str, variant: bool, mission: bool = False) -> None:
    """Each section becomes a screen. One that shows a panel takes its name, and builds it when first opened."""
    cells, sections = [], dict[str, str]()
    for heading, section in _sections(notebook.cells):
        shown = [
            found[1] for cell in section if cell.cell_type == "code" and (found := _PART.search(cell.source))
        ]
        screen = re.sub(r"[\W_]+", "-", (shown[0] if shown else heading or "briefing").lower()).strip("-")
        sections.setdefault(screen, SCREENS.get(screen, heading))
        for cell in section:
            cell.metadata["screen"] = screen
            if cell.cell_type == "code" and _PART.search(cell.source):
                cell.source = _IMPORT + _PART.sub(r'visit.when_opened(page, "\1")', cell.source)
        cells += section
    if variant:
        _load_the_variant(cells, "visit.mission()" if mission else "visit.variant()")
    notebook.cells = [*cells, new_code_cell(f"{_IMPORT}visit.bookmark(page)")]
    _describe(notebook, title, sections, "scenario")


def _sections(cells: list[Any]) -> list[tuple[str, list[Any]]]:
    """Each heading with its cells. The first has none."""
    sections: list[tuple[str, list[Any]]] = [("", [])]
    for cell in _split(cells):
        if cell.cell_type == "markdown":
            if heading := re.match(r"## +(.+)", cell.source):
                if heading[1].strip() == FOR_PROGRAMMERS:
                    break
                sections.append((heading[1].strip(), []))
            cell.source = _for_reading(cell.source)
        if cell.source.strip():
            sections[-1][1].append(cell)
    return sections


def for_the_projector(notebook: Any) -> None:
    notebook.cells = [new_code_cell(f"{_IMPORT}visit.projector()")]
    _describe(notebook, "Projector", {}, "projector")


def for_the_desk(notebook: Any) -> None:
    notebook.cells = [new_code_cell(f"{_IMPORT}visit.desk()")]
    _describe(notebook, "Organiser’s desk", {}, "desk")


def for_the_designer(notebook: Any) -> None:
    notebook.cells = [new_code_cell(f"{_IMPORT}visit.designer()"), new_code_cell("visit.stay()")]
    _describe(notebook, "New scenario", {}, "designer")


def _describe(notebook: Any, title: str, sections: dict[str, str], kind: str) -> None:
    """What the page's template needs."""
    scripts = serving.first_scripts()
    notebook.metadata["club"] = {
        "title": title,
        "sections": sections,
        "kind": kind,
        "scripts": scripts,
        "bokeh": bundles.BOKEH,
    }


def _split(cells: list[Any]) -> list[Any]:
    """So that each section's heading starts a cell."""
    split = []
    for cell in cells:
        if cell.cell_type == "markdown":
            pictures = {"attachments": cell.attachments} if "attachments" in cell else {}
            split += [new_markdown_cell(part, **pictures) for part in re.split(r"(?m)^(?=## )", cell.source)]
        elif cell.cell_type == "code":
            split.append(cell)
    return split


def _for_reading(text: str) -> str:
    """The page shows its own title, and has no Run All."""
    paragraphs = re.sub(r"(?m)^# .*", "", text).split("\n\n")
    return "\n\n".join(paragraph for paragraph in paragraphs if "Run All" not in paragraph)


def _load_the_variant(cells: list[Any], call: str) -> None:
    for cell in cells:
        if cell.cell_type == "code" and _LOAD.search(cell.source):
            cell.source = _IMPORT + _LOAD.sub(call, cell.source, count=1)
            return
    raise KitError("This scenario's notebook no longer calls kit.load, so it cannot open a variant.")
