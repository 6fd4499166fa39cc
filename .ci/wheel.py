"""Build the wheel, install it in a new environment outside the checkout, and use `kit`, `kit club` and `kit print`.

The new environment borrows this one's libraries, which saves a minute. With `--clean` it installs its own, which
also shows that none is undeclared. `--clean git+file:///path/to/checkout` installs from git in place of the wheel.
"""

import os
import socket
import subprocess
import sys
import sysconfig
import time
import venv
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from kit.workfolder import PATTERNS

ROOT = Path(__file__).resolve().parents[1]
TOKEN = "wheel-check"
PIP = [sys.executable, "-m", "pip", "-q"]


def built(folder: Path) -> Path:
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    wanted = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("kit/**/*.*")}
    for pattern in PATTERNS:
        wanted |= {f"kit/bundled/{path.relative_to(ROOT).as_posix()}" for path in ROOT.glob(pattern)}
    with zipfile.ZipFile(wheel) as archive:
        lacking = {name for name in wanted if "__pycache__" not in name} - set(archive.namelist())
    assert not lacking, f"The wheel lacks {sorted(lacking)}"
    return wheel


def installed(source: str | Path, folder: Path, clean: bool) -> Path:
    """The folder of its commands."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    python = Path(paths["scripts"]) / ("python.exe" if os.name == "nt" else "python")
    subprocess.run([*PIP, "--python", python, "install", *["--no-deps"] * (not clean), source], check=True)
    if not clean:  # a folder named in a .pth file is not searched for more, so the checkout stays out
        (Path(paths["purelib"]) / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return python.parent


@contextmanager
def serving(command: list[str | Path]) -> Iterator[Callable[[str], str]]:
    """Yields a function that fetches one of its pages."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]

    def page(path: str) -> str:
        address = f"http://127.0.0.1:{port}{path}"
        with build_opener(ProxyHandler({})).open(address, timeout=120) as answer:
            return answer.read().decode()

    def listening() -> bool:
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", port)) == 0

    log, deadline = Path("server.log"), time.monotonic() + 120
    options = ["--no-browser", f"--port={port}"]
    with log.open("wb") as out, subprocess.Popen([*command, *options], stdout=out, stderr=out) as server:
        try:
            while not listening():
                assert server.poll() is None and time.monotonic() < deadline, "It did not start"
                time.sleep(0.1)
            yield page
        except Exception:
            print(log.read_text(encoding="utf-8", errors="replace"))
            raise
        finally:
            server.terminate()


def use(kit: Path, work: Path) -> None:
    subprocess.run([kit, "print", "spy-shuttle", "--out", "pack.pdf"], check=True)
    assert Path("pack.pdf").read_bytes().startswith(b"%PDF")
    subprocess.run([kit, "check", "relief"], check=True, stdout=subprocess.DEVNULL)  # a template
    with serving([kit, "--folder", work]) as page:
        assert "jupyter-config-data" in page(f"/lab?token={TOKEN}")
        assert "evacuation.ipynb" in page(f"/api/contents/notebooks/start.ipynb?token={TOKEN}")
        assert "<svg" in page(f"/files/notebooks/maps/evacuation.svg?token={TOKEN}")
    with serving([kit, "club", "--folder", work]) as page:
        assert "Orbital Barrage" in page("/") and ".club-bar" in page("/club.css")
        notebook = page("/scenario/orbital-barrage")  # which runs it
        assert "widget-view" in notebook and "error when executing" not in notebook


def main(arguments: list[str]) -> None:
    if constraints := os.environ.get("PIP_CONSTRAINT"):
        os.environ["PIP_CONSTRAINT"] = str(ROOT / constraints)
    os.environ.pop("PYTHONPATH", None)
    clean, sources = "--clean" in arguments, [each for each in arguments if each != "--clean"]
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        os.chdir(folder)
        try:
            commands = installed(sources[0] if sources else built(folder), folder / "venv", clean)
            own = ("KIT_HOME", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
            os.environ.update({each: str(folder / each) for each in own}, JUPYTER_TOKEN=TOKEN)
            if not clean:
                shared = Path(sys.prefix) / "share" / "jupyter"
                os.environ.update(JUPYTER_PATH=str(shared), JUPYTERLAB_DIR=str(shared / "lab"))
            where = subprocess.check_output([commands / "python", "-c", "import kit; print(kit.__file__)"])
            assert os.fsdecode(where).startswith(str(folder)), where
            use(commands / "kit", folder / "Zoë's club night")
        finally:
            os.chdir(ROOT)
    print("The installed kit works.")


if __name__ == "__main__":
    main(sys.argv[1:])
