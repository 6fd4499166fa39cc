"""Large scripts, served so that a browser fetches each once and keeps it."""

import gzip
from functools import cache
from importlib.metadata import version

from jupyter_server.base.handlers import FileFindHandler
from tornado.web import RequestHandler

from kit.panels.widgets.bridge import bokeh_js

BOKEH = f"/bokeh-{version('bokeh')}.js"
_FOR_GOOD = "max-age=31536000, immutable"


@cache
def _zipped_bokeh() -> bytes:
    return gzip.compress(bokeh_js(), 3)


class BokehScript(RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", _FOR_GOOD)
        self.set_header("Content-Encoding", "gzip")
        self.finish(_zipped_bokeh())


class Extension(FileFindHandler):
    """A widget library's files. Each name holds a hash of its content."""

    def set_headers(self) -> None:
        super().set_headers()
        self.set_header("Cache-Control", _FOR_GOOD)
