"""A Bokeh figure as a widget. Changes go one way, to the browser: docs/architecture.md says why."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.util.paths import static_path

from kit.panels.widgets.live import Live, script


@cache
def bokeh_js() -> bytes:
    """From the installed package, so no network is needed."""
    return without_static_blocks(Path(static_path(), "js", "bokeh.min.js").read_bytes())


def without_static_blocks(minified: bytes) -> bytes:
    """Bokeh 3.10's classes have `static{...}` blocks, which Safari cannot read before 16.4.

    Each becomes a private method, and a field that calls it at the same point.
    """

    def method(block: re.Match[bytes]) -> bytes:
        return b"static #ran%d=this.#run%d();static #run%d(){" % ((block.start(),) * 3)

    return re.sub(rb"(?<=[{};])static\{", method, minified)


class BokehView(Live):
    _esm = script("live.js", "bridge.js", "chart.js")

    def __init__(self, figure: Any, *unseen: Any) -> None:
        super().__init__()
        self.document = Document()
        with self.document.models.freeze():  # or each root walks all the others again
            for root in (figure, *unseen):
                self.document.add_root(root)
        self._changes: list[Any] = []
        self.document.on_change(self._changed)

    @contextmanager
    def repainting(self) -> Iterator[None]:
        """Change the figure inside this, and the browser gets it all in one message."""
        try:
            yield
        finally:
            changes, self._changes = self._changes, []
            if changes:
                encode = Serializer(references=self.document.models.synced_references, deferred=False).encode
                patch = json.dumps({"events": [encode(change) for change in changes]})
                self.document.models.flush_synced()
                self.send({"kind": "patch", "json": patch})

    def _changed(self, change: Any) -> None:
        self._changes.append(change)

    def greet(self, hello: dict[str, Any]) -> None:
        library = [bokeh_js()] if hello["needs_bokeh"] else []
        whole = json.dumps(self.document.to_json(deferred=False))
        self.send({"kind": "document", "view": hello["view"], "json": whole}, library)

    def close(self) -> None:
        if self.comm is not None:
            self.document.remove_on_change(self._changed)
        super().close()
