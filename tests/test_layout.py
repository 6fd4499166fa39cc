"""The promises that docs/architecture.md makes about the code and the notebooks."""

import ast
import json
import re
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import kit
from kit.plots import looks
from tests import maps

ROOT = Path(__file__).parents[1]
# A part of kit/ imports only from the rows above its own. So does a part of a ruleset, within that ruleset.
LAYERS = [
    "core",
    "rules",
    "display",
    "analysis lessons bots",
    "authoring",
    "rulesets",
    "scenario",
    "play",
    "armies night simulation plots printing",
    "public released_names",
    "panels workfolder",
    "serving",
    "club lab",
    "cli __init__",
]
ROOMS = [
    "rules settings state parts blocks mission mission_file templates",
    "numbers",
    "odds formats",
    "army_lists",
    "bots",
    "screen",
    "lessons pack",
    "ruleset __init__",
]
EVERY_RULESET_HAS = """
    __init__ settings state pack army_lists rules/set_up rules/turns rules/scoring odds/questions
    screen/scene screen/prompts screen/side_tabs screen/what_if lessons/positions lessons/syllabus lessons/drill
    bots/styles bots/movement bots/studies
""".split()  # noqa: SIM905
FILES = {".".join(p.relative_to(ROOT).with_suffix("").parts): p for p in sorted(ROOT.glob("kit/**/*.py"))}


@cache
def tree(module):
    return ast.parse(FILES[module].read_text(encoding="utf-8"))


@cache
def imports(module):
    """Every module that this one imports, at its top or anywhere else. A package is named by its `__init__`."""
    found = set()
    for node in ast.walk(tree(module)):
        if isinstance(node, ast.Import):
            found |= {name.name for name in node.names}
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            inner = (f"{source}.{name.name}" for name in node.names)
            found |= {name if {name, f"{name}.__init__"} & FILES.keys() else source for name in inner}
    return {f"{name}.__init__" if f"{name}.__init__" in FILES else name for name in found}


def links():
    """Each import within the kit, as the parts of the importer's and the imported's names, less "kit"."""
    return [(a.split(".")[1:], b.split(".")[1:]) for a in FILES for b in imports(a) if b in FILES]


def row(rows, part):
    return next(number for number, names in enumerate(rows) if part in names.split())


def test_imports_run_one_way():
    assert [(a, b) for a, b in links() if a[0] != b[0] and row(LAYERS, a[0]) <= row(LAYERS, b[0])] == []


def test_there_is_no_import_circle():
    assert list(TopologicalSorter({module: imports(module) for module in FILES}).static_order())


def test_only_plots_and_panels_know_the_screens_libraries():
    users = {a.split(".")[1] for a in FILES for b in imports(a) if b.startswith(("bokeh", "ipywidgets"))}
    assert users == {"plots", "panels"}


def test_shared_code_names_no_ruleset_and_rulesets_share_only_antares():
    """Any part may know of custom missions, which are no one scenario."""
    inner = [(a, b) for a, b in links() if b[0] == "rulesets" and len(b) > 2 and b[1] != "custom"]
    assert [(a, b) for a, b in inner if a[0] != "rulesets" or b[1] not in (a[1], "antares")] == []


def test_a_rulesets_rules_import_none_of_its_other_folders():
    own = [(a, b) for a, b in links() if a[0] == b[0] == "rulesets" and len(a) > 2 and len(b) > 2]
    assert [(a, b) for a, b in own if row(ROOMS, a[2]) < row(ROOMS, b[2])] == []
    in_rules = [(a, b) for a, b in links() if a[0] == "rulesets" and a[2:3] == ["rules"]]
    assert [(a, b) for a, b in in_rules if b[0] not in ("core", "rules", "rulesets")] == []


@pytest.mark.parametrize("name", kit.bundled())
def test_every_ruleset_has_the_same_files(name):
    folder = ROOT / "kit" / "rulesets" / name.replace("-", "_")
    assert [part for part in EVERY_RULESET_HAS if not (folder / f"{part}.py").exists()] == []


def test_every_file_says_what_it_is_for():
    assert [module for module in FILES if not ast.get_docstring(tree(module))] == []


@pytest.mark.parametrize("name", kit.bundled())
def test_each_scenario_has_a_notebook_with_no_widget_output_and_a_map_on_the_start_page(name):
    text = (ROOT / "notebooks" / f"{name}.ipynb").read_text(encoding="utf-8")
    assert "vnd.jupyter.widget" not in text and "Run All" in "".join(json.loads(text)["cells"][0]["source"])
    start = (ROOT / "notebooks" / "start.ipynb").read_text(encoding="utf-8")
    assert f"({name}.ipynb)" in start and f"maps/{name}.svg" in start
    assert maps.file(name).read_text(encoding="utf-8") == maps.drawn(name), "Run: python -m tests.maps"


def test_drawing_one_map_leaves_the_next_ones_colours_alone():
    looks.styled.cache_clear()
    first = maps.drawn("spy-shuttle")
    maps.drawn("orbital-barrage")
    assert maps.drawn("spy-shuttle") == first


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))], ids=lambda p: p.name
)
def test_the_docs_examples_run_and_their_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, names)
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link
