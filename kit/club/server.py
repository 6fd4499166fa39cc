"""Voila, with the club's own pages in place of its file browser."""

import logging
import os
import re
import threading
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import zmq
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from kit import serving
from kit.club import bundles, codes, door, launcher, night_pages, page_kernels, pages, table_page
from kit.core.errors import KitError
from kit.night.rounds import PLAYERS_PAGE
from kit.play.visitors import spaced
from kit.simulation import shared_pool

EVERY_NETWORK = "0.0.0.0"
PORTS = range(8866, 8886)  # tried in turn, unless one is asked for
IDLE_SECONDS, CHECK_SECONDS = 600, 30  # a page that is in view is never idle: see Bookmark

# Of Voila's own routes, only these are kept. The rest list folders, serve files and run any notebook.
_KEPT = (
    "/api/kernels/",
    "/voila/api/shutdown/",
    "/voila/api/themes/",
    "/voila/static/",
    "/voila/templates/",
)
_EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]


def serve(folder: Path, port: int | None, no_browser: bool, tablets: bool) -> None:
    """Run until Ctrl+C."""
    club = Club.instance(config=settings(folder, port, no_browser, tablets))
    club.initialize([])
    serving.use_standard_file_types()
    with closing(shared_pool.SharedPool(modules=str(folder / "notebooks"))) as pool:
        os.environ[shared_pool.VARIABLE] = pool.ticket  # each kernel inherits it
        club.start()


def settings(folder: Path, port: int | None, no_browser: bool, tablets: bool) -> Config:
    config = Config()
    config.Voila = Config(
        root_dir=str(folder),
        ip=EVERY_NETWORK if tablets else door.THIS_COMPUTER,
        port=port or 0,
        token=codes.kept().join if tablets else "",
        identity_provider_class=door.Doorkeeper,
        open_browser=not no_browser,
        config_file_paths=[],  # no stray voila.json may widen any of this
        log_level=logging.ERROR,
    )
    config.VoilaConfiguration = Config(
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=_EXTENSIONS,
        multi_kernel_manager_class=page_kernels.PageKernels,
        http_header_envs=[door.VISITOR_HEADER],
        prelaunch_hook=lambda page, notebook, cwd: page.trim(notebook),
    )
    config.MappingKernelManager = Config(
        cull_idle_timeout=IDLE_SECONDS, cull_interval=CHECK_SECONDS, cull_connected=True
    )
    config.KernelManager.autorestart = False  # it would come back empty, behind a page that looks alive
    config.KernelManager.client_factory = launcher.PromptClient
    config.KernelProvisionerFactory.default_provisioner_name = launcher.provisioner_name()
    if zmq.has("curve"):  # or each kernel prints an alarming warning in the organiser's window
        config.KernelManager.transport_encryption = "auto"
    return config


class _KernelLine(VoilaKernelWebsocketHandler):
    def write_error(self, status_code: int, **details: Any) -> None:
        """Pages ask for their old kernels after a restart. Jupyter's error page would print a traceback for each."""
        self.finish()


class Club(Voila):
    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(pages.WEB))

    def init_settings(self) -> dict[str, Any]:
        logging.getLogger("tornado.access").setLevel(logging.ERROR)
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        return {**super().init_settings(), "allow_remote_access": bool(self.token), "login_url": "/door"}

    def init_handlers(self) -> list[Any]:
        voila = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        kept = (route for route in super().init_handlers() if route[0].startswith(_KEPT))
        return [
            *(
                (route[0], _KernelLine) if route[1] is VoilaKernelWebsocketHandler else route
                for route in kept
            ),
            ("/", pages.Start),
            ("/door", pages.Door),
            ("/new-codes", pages.NewCodes),
            (r"/table/(?P<code>[^/]+)", table_page.TablePage),
            (r"/scenario/([\w-]+)", pages.ScenarioPage, voila),
            ("/desk", night_pages.DeskPage, voila),
            (PLAYERS_PAGE, night_pages.PlayersPage),
            ("/designer", pages.DesignerPage, voila),
            (r"/maps/([\w-]+)\.svg", pages.TemplateMap),
            ("/projector", pages.ProjectorPage, voila),
            (r"/pulse/([\w-]+)", pages.Pulse),
            (r"/(club\.css|club\.js)", pages.Asset, {"path": pages.WEB}),
            (re.escape(bundles.BOKEH), bundles.BokehScript),
            ("/voila/labextensions/(.*)", bundles.Extension, {"path": self.labextensions_path}),
            (".*", pages.Missing),
        ]

    def listen(self) -> None:
        try:
            self.app.settings["port"] = port = self._open_a_port()
            self._announce(port)
            self.ioloop = IOLoop.current()
            serving.notice_ctrl_c()
            self.ioloop.start()
        except KeyboardInterrupt:
            click.echo("Stopped. Every game is saved.")
        finally:
            self.stop()

    def _open_a_port(self) -> int:
        for port in [self.port] if self.port else PORTS:
            try:
                self.app.listen(port, self.ip)
            except OSError as error:
                why = error.strerror
            else:
                return port
        raise KitError(f"Port {port} cannot be used: {why}. Choose another with --port.")

    def _announce(self, port: int) -> None:
        query = f"?token={self.token}" if self.token else ""
        address = f"http://{door.THIS_COMPUTER}:{port}/{query}"
        lines = [f"Club mode is at {address}"]
        if self.token:
            where = " or ".join(door.addresses(port)) or "(none yet: join a network, then see the start page)"
            lines += [f"On a tablet, go to {where}", f"and type the code: {spaced(self.token)}"]
            lines += [f"The organiser's own code is {spaced(codes.kept().organiser)}"]
        click.echo("\n".join([*lines, "Leave this window open. Ctrl+C stops it."]))
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
