"""A button that takes a file from the user. FileUpload loses large files, and ignores the same one twice."""

from collections.abc import Callable
from typing import Any

import traitlets

from kit.core.files import too_large
from kit.panels.widgets.live import Live, script
from kit.panels.widgets.parts import Do


class Upload(Live):
    """`take` is given the file's name and content. `accept` lists endings, such as ".csv,.xws"."""

    _esm = script("live.js", "upload.js")
    description = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)

    def __init__(
        self, description: str, accept: str, most_bytes: int, take: Callable[[str, bytes], None], do: Do
    ) -> None:
        super().__init__()
        self.description, self.accept, self.most_bytes = description, accept, most_bytes
        self._take, self._do, self._received = take, do, b""

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._received = self._received[: message["start"]] + b"".join(buffers)
        if message["last"]:
            self._do(lambda: self._open(message["name"], message["size"]))

    def _open(self, name: str, size: int) -> None:
        content, self._received = self._received, b""
        if size > self.most_bytes:
            raise too_large(name, self.most_bytes)
        self._take(name, content)
