"""The one way that files are written, tried through everything that writes one."""

import errno
import os
import re
import stat
from pathlib import Path

import pytest

import kit
from kit.printing.pdf import save_pack

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Links, pipes and modes are POSIX's")
WRITERS = {
    "pack": lambda game, path: save_pack(game.scenario, path, "a4"),
    "game": kit.save_game,
    "report": kit.save_report,
    "army": kit.save_army,
}


@pytest.fixture(params=WRITERS)
def write(request, barrage):
    return lambda path: WRITERS[request.param](kit.Game(barrage), path)


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old.pdf").write_bytes(b"old")
    return path


def test_a_full_disk_leaves_the_old_file(write, old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(kit.KitError, match="No space left"):
        write(old)
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_link_is_followed_and_permissions_are_kept(write, old):
    old.chmod(0o640)
    (link := old.with_name("link.pdf")).symlink_to(old.name)
    write(link)
    assert link.is_symlink() and len(old.read_bytes()) > 50 and stat.S_IMODE(old.stat().st_mode) == 0o640


def test_a_read_only_file_is_refused(write, old):
    old.chmod(0o444)
    with pytest.raises(kit.KitError, match="read-only"):
        write(old)
    assert old.read_bytes() == b"old"


def test_a_pipe_is_written_to_and_stays_a_pipe(barrage, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        kit.save_army(kit.Game(barrage), pipe)
        assert b"Core squad" in reader.read() and pipe.is_fifo()


def test_no_other_module_writes_a_file_its_own_way():
    package, writes = (
        Path(kit.__file__).parent,
        re.compile(r"\.write_(text|bytes)\(|open\([^)]*\"[wax]b?\"|shutil\.copy"),
    )
    writers = [path for path in package.rglob("*.py") if writes.search(path.read_text(encoding="utf-8"))]
    assert writers == [package / "core" / "files.py"]
