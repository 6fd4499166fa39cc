"""Every page that club mode serves."""

import asyncio
import re
from importlib.resources import files
from pathlib import Path
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

import jinja2
from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, StaticFileHandler, authenticated
from voila.tornado.handler import TornadoVoilaHandler

from kit import serving
from kit.club import cells, codes, door, menu
from kit.core.errors import KitError
from kit.panels.widgets.qr_code import qr_code
from kit.play import mission_folder, seated_games
from kit.play.game import Game
from kit.play.visitors import Visitor, spaced
from kit.rulesets.custom import templates
from kit.rulesets.custom.mission_file import CUSTOM
from kit.scenario.definition import bundled
from kit.workfolder import newer_notice

WEB = Path(str(files("kit.club") / "web"))
_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(WEB), autoescape=True)
_TEMPLATES.globals["first_scripts"] = serving.first_scripts()
_SORRY = {404: "There is no such page.", 403: "That is not allowed here."}


class ClubPage(JupyterHandler):
    turned_away: door.WrongCode | None = None  # set by the doorkeeper, if the request's code was refused
    for_the_organiser = False  # anybody else is asked for the organiser's code

    async def prepare(self, **options: Any) -> None:
        await super().prepare(**options)
        if self.for_the_organiser and self.current_user and not self.visitor.organiser:
            if self.request.method != "GET":
                raise HTTPError(403)
            self.redirect(f"/door?{urlencode({'organiser': 1, 'next': self.request.uri})}")

    @property
    def doorkeeper(self) -> door.Doorkeeper:
        return cast(door.Doorkeeper, self.identity_provider)

    @property
    def visitor(self) -> Visitor:
        """Who is asking."""
        return self.current_user.visitor if self.current_user else Visitor(organiser=False)

    @property
    def addresses(self) -> list[str]:
        """At which phones reach this server, the likeliest first."""
        if not self.identity_provider.token:
            return []
        found, used = door.addresses(self.settings["port"]), f"http://{self.request.host}"
        return sorted(found, key=lambda address: address != used)

    @property
    def folder(self) -> Path:
        return Path(self.contents_manager.root_dir)

    @property
    def content_security_policy(self) -> str:
        """The browser itself refuses any outside host, even for a picture that somebody adds to a notebook."""
        own = f"'self' ws://{self.request.host} blob: data: 'unsafe-inline' 'unsafe-eval'"
        return f"default-src {own}; frame-ancestors 'self'"

    def show(self, template: str, **values: object) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish(_TEMPLATES.get_template(template).render(**values))

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", [None, None])[1]
        cause = getattr(error, "__cause__", None)
        fault = "The kit could not make this page. The window where `kit club` is running says why."
        self.show(
            "sorry.html", why=str(cause) if isinstance(cause, KitError) else _SORRY.get(status_code, fault)
        )


class Start(ClubPage):
    @authenticated
    async def get(self) -> None:
        if self.get_argument("token", ""):
            self.redirect("/")  # the cookie is set, so the code need not stay in the address
            return
        offers = await asyncio.to_thread(self._offers)  # games go on while files are read
        self.show("start.html", xsrf=self.xsrf_form_html(), **offers)

    def _offers(self) -> dict[str, object]:
        keeper, addresses, organiser = self.doorkeeper, self.addresses, self.visitor.organiser
        code = keeper.token and keeper.codes.join
        files = menu.variants(self.folder)
        missions = [card for card in files if card.scenario and card.scenario.mission]
        return {
            "scenarios": [*menu.scenarios(), *missions],
            "variants": [card for card in files if card not in missions],
            "templates": menu.templates(),
            "games": menu.unfinished(self.folder, self.visitor),
            "tonight": menu.tonight(self.visitor),
            "folder": self.folder / "scenarios",
            "newer": newer_notice(self.folder) if door.at_the_laptop(self.request) else "",
            "code": code and spaced(code),
            "organiser": organiser,
            "organiser_code": spaced(keeper.codes.organiser) if code and organiser else "",
            "addresses": addresses,
            "qr_code": qr_code(f"{addresses[0]}/?token={code}") if addresses else "",
        }


class Door(ClubPage):
    @allow_unauthenticated
    def get(self) -> None:
        wanted = self.get_argument("next", "")
        wanted = wanted if re.fullmatch(r"/[a-z][!-~]*", wanted) else "/"
        code, organiser = self.doorkeeper.get_token(self), bool(self.get_argument("organiser", ""))
        if not (self.turned_away or organiser) and seated_games.by_code(code):
            self.redirect(f"/table/{code}")
        elif self.visitor.organiser if organiser else self.current_user:
            self.redirect(wanted)
        else:
            limited = isinstance(self.turned_away, door.TooManyCodes)
            self.set_status(429 if limited else 200)
            wrong = "That is not the organiser's code." if organiser and code and not limited else ""
            self.show("door.html", next=wanted, organiser=organiser, trouble=wrong or self.turned_away)


class NewCodes(ClubPage):
    for_the_organiser = True

    @authenticated
    def post(self) -> None:
        self.doorkeeper.codes = codes.renewed()
        self.redirect("/#tablets", status=303)


class Missing(ClubPage):
    def get(self) -> None:
        raise HTTPError(404)


class Asset(StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")  # or a tablet would keep an older kit's


class Pulse(ClubPage):
    """Whether a page's kernel is still there, and still joined to it."""

    @allow_unauthenticated  # a page that outlived its server is told that, and nothing else
    async def get(self, kernel_id: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish(await self._state(kernel_id) if self.current_user else "gone")

    async def _state(self, kernel_id: str) -> str:
        kernels = self.kernel_manager
        if kernel_id not in kernels:
            return "gone"
        joined = kernels.kernel_model(kernel_id)["connections"]
        if not await ensure_async(kernels.get_kernel(kernel_id).is_alive()):
            return "gone"
        return "joined" if joined else "apart"


class Notebook(ClubPage, TornadoVoilaHandler):
    async def run(self, name: str) -> None:
        _ = self.xsrf_token  # sets the cookie with which a closing page may stop its own kernel
        here = f"http://{door.THIS_COMPUTER}:{self.settings['port']}" if self.identity_provider.token else ""
        visitor = self.visitor.but(address=next(iter(self.addresses), here))
        self.request.headers[door.VISITOR_HEADER] = visitor.model_dump_json()  # in place of any that was sent
        await ensure_async(TornadoVoilaHandler.get(self, f"notebooks/{name}.ipynb"))

    def trim(self, notebook: Any) -> None:
        """Change the notebook, before it is run."""
        raise NotImplementedError


class ScenarioPage(Notebook):
    @authenticated
    async def get(self, name: str) -> None:
        if name not in (*bundled(), CUSTOM):
            raise HTTPError(404)
        query = dict(parse_qsl(self.request.query))
        self._is_own = name == CUSTOM or bool(query.get("variant"))
        self._in_editor = (query.get("variant") or query.get("template", "")) if name == CUSTOM else ""
        try:
            scenario = menu.asked_for(self.folder, name, query)
            if self._is_own:
                Game(scenario)  # an example that cannot be set up is refused here, in words
            self._title, self._ruleset = scenario.title, name
            await self.run(mission_folder.NOTEBOOK if name == CUSTOM else name)
        except KitError as error:
            raise HTTPError(400) from error

    def trim(self, notebook: Any) -> None:
        cells.for_players(notebook, self._title, self._is_own, self._ruleset == CUSTOM)
        notebook.metadata["club"]["editor"] = self._in_editor and menu.editor_link(self._in_editor)


class DesignerPage(Notebook):
    @authenticated
    async def get(self) -> None:
        await self.run("start")  # for its choice of kernel: every cell is replaced

    def trim(self, notebook: Any) -> None:
        cells.for_the_designer(notebook)


class TemplateMap(ClubPage):
    @authenticated
    async def get(self, name: str) -> None:
        if name not in templates.names():
            raise HTTPError(404)
        self.set_header("Content-Type", "image/svg+xml")
        self.finish(await asyncio.to_thread(menu.template_map, name))


class ProjectorPage(Notebook):
    @authenticated
    async def get(self) -> None:
        await self.run("start")  # for its choice of kernel: every cell is replaced

    def trim(self, notebook: Any) -> None:
        cells.for_the_projector(notebook)
