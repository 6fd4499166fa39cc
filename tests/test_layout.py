"""The promises that docs/architecture.md makes about the code and the notebooks."""

import ast
import json
import re
from pathlib import Path

import pytest

import kit
from kit.plots import looks
from tests import maps

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "rules": {"rules"},
    "analysis": {"rules", "analysis"},
    "rulesets": {"rules", "analysis", "rulesets"},
    "play": {"rules", "play", "scenario", "files"},
    "simulation": {"rules", "analysis", "play", "simulation", "scenario", "files"},
    "plots": {"rules", "plots"},
    "panels": {"rules", "armies", "play", "plots", "printing", "simulation", "panels", "scenario", "files"},
    "printing": {"rules", "printing", "scenario", "files"},
    "armies": {"rules", "play", "armies", "scenario", "files"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}".split(".") for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name.split(".") for name in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    for path in (ROOT / "kit" / layer).rglob("*.py"):
        for name in imports(path):
            assert name[0] != "kit" or name[1] in MAY_IMPORT[layer], (path, name)
            assert name[0] not in ("bokeh", "ipywidgets") or layer in ("plots", "panels"), (path, name)
            assert name[:2] != ["kit", "rulesets"] or name[2] in (path.parent.name, "antares"), (path, name)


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
