"""The missions that come with the kit to start from, and a blank one."""

from pathlib import Path

from kit.core.files import BUNDLED
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.length import Length
from kit.rulesets.custom.blocks.score import Score
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.header import Header

FOLDER = BUNDLED / "scenarios" / "templates"


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def path(name: str) -> Path:
    return FOLDER / f"{name}.toml"


def blank() -> Mission:
    """An empty table with the least that can be played: deploy, fight for six turns, and count the losses."""
    return Mission(Header(), (Deploy(zone="own edge", within=12), Score(what="destroyed"), Length()))
