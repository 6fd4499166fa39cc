"""How the `kit` command sets up JupyterLab."""

from pathlib import Path
from typing import Any


def arguments(folder: Path, port: int | None, no_browser: bool) -> list[str]:
    return [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/doc/tree/notebooks/start.ipynb",
        f"--LabApp.app_settings_dir={Path(__file__).parent}",
        "--LabApp.extension_manager=readonly",  # the default one asks the network
        f"--ContentsManager.pre_save_hook={__name__}.{leave_out_widgets.__name__}",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.allow_root=True",
        *([f"--ServerApp.port={port}", "--ServerApp.port_retries=0"] if port else []),
        *(["--no-browser"] if no_browser else []),
    ]


def leave_out_widgets(model: dict[str, Any], **_: object) -> None:
    """A saved widget opens as an error next time, and its state might hold a secret."""
    if model["type"] != "notebook":
        return
    model["content"].get("metadata", {}).pop("widgets", None)
    for cell in model["content"].get("cells", ()):
        if any(
            "application/vnd.jupyter.widget-view+json" in out.get("data", ())
            for out in cell.get("outputs", ())
        ):
            cell.update(outputs=[], execution_count=None)
