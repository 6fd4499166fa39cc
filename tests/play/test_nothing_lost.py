"""A crash, a failing disk or a bad file costs no game."""

import errno
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kit
from kit.core import files
from kit.panels import Page
from kit.play import autosave, saves
from kit.play.session import Session
from tests.panels.screen import drag, press, sheet, text, visible

ROOT = Path(__file__).parents[2]
SAVED = (ROOT / "tests" / "fixtures" / "research-lab.format-1.json").read_text(encoding="utf-8")
# Plays two moves, and stops with half of the second one's autosave on the disk.
VICTIM = """
import os, sys, kit
from kit.play.session import Session

def stall(file):
    os.ftruncate(file, os.fstat(file).st_size // 2)
    print("writing", flush=True)
    sys.stdin.read()

session = Session(kit.Game(kit.load("orbital-barrage")))
session.act("move", {"unit": "Core squad", "to": (20, 5)})
os.fsync = stall
session.act("move", {"unit": "Core squad", "to": (30, 5)})
"""


def move(session, across):
    session.act("move", {"unit": "Core squad", "to": (across, 5)})


def across(game):
    return round(game.view().unit("Core squad").centre[0])


@pytest.mark.slow
def test_a_process_killed_in_the_middle_of_an_autosave_leaves_the_last_good_game(barrage):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", VICTIM], cwd=ROOT, **pipes) as victim:
        assert victim.stdout.readline().strip() == b"writing"
        victim.kill()
    session = Session(kit.Game(barrage))
    assert len(list(session.saved_games.folder.glob("*.part"))) == 1
    [kept] = session.saved_games.recent(5)
    session.resume(kept.id)
    assert across(session.game) == 20
    move(session, 40)  # the dead process holds no lock
    assert across(session.saved_games.read(kept.id)) == 40 and not list(
        session.saved_games.folder.glob("*.part")
    )


def failing(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


@contextmanager
def full_disk():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", failing(errno.ENOSPC))
        yield os.strerror(errno.ENOSPC)


@contextmanager
def read_only_disk():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(autosave, "FileLock", failing(errno.EROFS))
        yield os.strerror(errno.EROFS)


@pytest.mark.parametrize("disk", [full_disk, read_only_disk])
def test_on_a_failing_disk_a_game_resumes_warns_and_goes_on(barrage, disk):
    earlier = Session(kit.Game(barrage))
    move(earlier, 20)
    page, saved_games = Page(barrage), earlier.saved_games
    with disk() as cause:
        press(page.play, "Resume")
        drag(page.play, "unit:Core squad", (30, 5))
        assert f"The autosave failed: {cause}" in text(page.play)
        assert (across(page.game), across(saved_games.read(page.game.id))) == (30, 20)
    drag(page.play, "unit:Core squad", (40, 5))
    assert "autosave failed" not in text(page.play) and across(saved_games.read(page.game.id)) == 40
    assert earlier.is_behind() and not list(saved_games.folder.glob("*.part"))


@pytest.mark.parametrize("leave", [Session.resume, Session.follow])
def test_an_unsaved_game_is_not_left_for_another_unawares(barrage, leave):
    other, session = Session(kit.Game(barrage)), Session(kit.Game(barrage))
    move(other, 20)
    with full_disk():
        move(session, 30)
    with pytest.raises(kit.KitError, match="not saved"):
        leave(session, other.game.id)
    assert across(session.game) == 30


def test_a_save_waits_for_a_reader_as_it_must_on_windows(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(), PermissionError()]

    def busy(new, old):
        if refusals:
            raise refusals.pop()
        return replace(new, old)

    monkeypatch.setattr(Path, "replace", busy)
    files.write_whole(tmp_path / "game.json", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoilt", "cause"),
    [
        (SAVED[:9000], "cut short"),
        ("", "is empty"),
        (SAVED.replace("Azure", "Azury"), "edited or damaged"),
        (SAVED.replace('"format":1', '"format":2', 1), "newer kit"),
    ],
    ids=range(4),
)
def test_a_spoilt_save_leaves_the_open_game_as_it_was(spoilt, cause):
    page = Page(kit.load("research-lab"))
    page.play.session.act("choose_corners", {"left": "blue"})
    before = saves.to_text(page.game)
    upload = next(x for x in visible(sheet(page.play, "Game")) if hasattr(x, "most_bytes"))
    upload.heard({"kind": "open", "name": "old.json", "size": 1, "start": 0, "last": True}, [spoilt.encode()])
    assert "old.json" in text(page.play) and cause in text(page.play) and saves.to_text(page.game) == before


@given(at=st.integers(0, len(SAVED) - 1), cut=st.integers(0, 9), put=st.text('01a"[]{},: ', max_size=2))
def test_a_damaged_save_is_refused_or_is_the_same_game(at, cut, put):
    try:
        game = saves.from_text(SAVED[:at] + put + SAVED[at + cut :])
    except kit.KitError as error:
        assert str(error).startswith("This file")
    else:
        assert saves.to_text(game) == saves.to_text(saves.from_text(SAVED))


@pytest.mark.slow
@given(data=st.data(), value=st.sampled_from([None, -1, 10**30, 0.5, "", "x", [], [[]], {}, {"a": 1}, True]))
def test_a_wrong_value_under_a_right_checksum_is_refused_or_opens(data, value):
    """As another program, or a faulty kit, might write."""
    holder = saved = json.loads(SAVED)
    del saved["checksum"]
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 9))):
            break
        holder = holder[key]
    holder[key] = value
    try:
        game = saves.from_text(json.dumps(saved | {"checksum": saves._checksum(saved)}))
    except kit.KitError as error:
        assert str(error).startswith("This file")
    else:
        assert saves.from_text(saves.to_text(game)).log("umpire") == game.log("umpire")


def test_the_manual_names_every_key_of_a_save():
    saved = json.loads(saves.to_text(saves.from_text(SAVED)))
    manual, step = (ROOT / "docs" / "files.md").read_text(encoding="utf-8"), saved["steps"][0]
    throw = next(throw for each in saved["steps"] for throw in each["dice"])
    assert [key for key in (*saved, *step, *step["log"][0], *throw) if f"`{key}`" not in manual] == []
