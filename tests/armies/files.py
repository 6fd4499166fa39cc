"""Small lists of our own, and reading them."""

import io
import zipfile
from pathlib import Path

import kit
from kit.armies.files import from_bytes

LISTS = Path(__file__).parent / "lists"
EVACUATION, SHUTTLE = kit.load("evacuation"), kit.load("spy-shuttle")


def sample(name):
    return (LISTS / name).read_text(encoding="utf-8")


def read(content, name="list.csv", scenario=EVACUATION):
    return from_bytes(scenario, name, content.encode() if isinstance(content, str) else content)


def units(draft):
    return {verdict.name: verdict.unit for verdict in draft.verdicts() if verdict.unit}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, method)
    return content.getvalue()
