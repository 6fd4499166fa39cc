"""JupyterLab, with the kit's scripts ahead of its own."""

from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from jinja2.utils import htmlsafe_json_dumps
from jupyterlab.labapp import LabApp

from kit import lab, serving
from kit.workfolder import newer_notice


def serve(folder: Path, port: int | None, no_browser: bool) -> None:
    """Run until Ctrl+C."""
    server = LabApp.initialize_server(lab.arguments(folder, port, no_browser))
    templates = server.web_app.settings["lab_jinja2_env"]
    templates.loader = _WithScripts(templates.loader.searchpath)
    templates.globals["kit_scripts"] = lambda: serving.first_scripts(lab=True) + _tell(newer_notice(folder))
    serving.use_standard_file_types()
    serving.notice_ctrl_c()
    server.start()


class _WithScripts(FileSystemLoader):
    """JupyterLab's page has no block for a script, so one is put into its template as that is read."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, fresh = super().get_source(environment, template)
        if template == "index.html":
            source = source.replace("<script", "{{ kit_scripts() | safe }}<script", 1)
        return source, path, fresh


def _tell(notice: str) -> str:
    """A script that shows the notice until it is put away in that tab."""
    if not notice:
        return ""
    show = f"kitNotice({htmlsafe_json_dumps(notice)}, {{ OK: () => {{ sessionStorage.kitTold = 'yes'; }} }})"
    return f"<script>if (!sessionStorage.kitTold) {show};</script>"
