"""What the servers behind `kit` and `kit club` both need, on any computer and for any browser."""

import mimetypes

from tornado.ioloop import PeriodicCallback

from kit.panels.widgets.live import GUARDS, script

WAKE_MS = 250
_FONTS = {".woff": "font/woff", ".woff2": "font/woff2", ".ttf": "font/ttf", ".otf": "font/otf"}


def use_standard_file_types() -> None:
    """Windows takes them from its registry, which may call .js plain text. A browser would not run that."""
    standard = mimetypes.MimeTypes().types_map[True]  # Python's own table, and nothing of this computer's
    for ending, kind in (standard | _FONTS).items():
        mimetypes.add_type(kind, ending)


def notice_ctrl_c() -> None:
    """On Windows, Ctrl+C does not wake an idle event loop."""
    PeriodicCallback(lambda: None, WAKE_MS).start()


def first_scripts(lab: bool = False) -> str:
    """HTML to go before a page's own scripts. They are separate, as an old browser can read only the first."""
    check = "<script data-lab>" if lab else "<script>"
    return f"{check}{script('too_old.js')}</script><script>{script(*GUARDS)}</script>"
