"""Who has a page open: their device, their name, and whether they are the organiser."""

import json
import os
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock

from kit.core.errors import KitError
from kit.core.files import write_whole
from kit.core.frozen import Frozen
from kit.core.text import tidy
from kit.play.autosave import home

VARIABLE = "HTTP_KIT_VISITOR"  # the club's server sets it for each page's kernel
LONGEST_NAME = 24
LETTERS = "abcdefghjkmnpqrstuvwxyz"  # of a code: one keyboard, and no look-alikes
_TURNS_TEXT_ROUND = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Visitor(Frozen):
    """With no club around it, a page is the organiser's."""

    device: str = ""
    organiser: bool = True
    address: str = ""  # at which phones reach the laptop, if they are let in

    @property
    def name(self) -> str:
        """Empty until they have given one."""
        return names().get(self.device, "")

    def call(self, name: str) -> None:
        """Remember this device's name."""
        name = checked_name(name)
        with _editing_names() as names:
            names[self.device] = name


def here() -> Visitor:
    """This page's visitor, as the server has decided."""
    return Visitor.model_validate_json(os.environ.get(VARIABLE, "{}"))


def new_code(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def spaced(code: str) -> str:
    return f"{code[: len(code) // 2]} {code[len(code) // 2 :]}"


def checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", tidy(typed.translate(_TURNS_TEXT_ROUND))).strip()
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise KitError("Give a name, so that the other player knows who you are.")
    if len(name) > LONGEST_NAME:
        raise KitError(f"That name is too long: the limit is {LONGEST_NAME} characters.")
    return name


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def forget(name: str) -> None:
    """Each device of this name is asked for one again."""
    with _editing_names() as names:
        for device in [device for device, known in names.items() if same_name(known, name)]:
            del names[device]


def names() -> dict[str, str]:
    """By device."""
    try:
        return dict(json.loads((home() / "club" / "names.json").read_bytes()))
    except (OSError, ValueError):
        return {}


@contextmanager
def _editing_names() -> Iterator[dict[str, str]]:
    folder = home() / "club"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "names.lock", timeout=5):
            yield (known := names())
            write_whole(folder / "names.json", json.dumps(known).encode())
    except OSError as error:
        raise KitError(f"The name could not be kept on the laptop: {error.strerror or error}.") from error
