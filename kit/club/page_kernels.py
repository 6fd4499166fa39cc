"""The kernels of the open pages: whose each is, and how many there may be."""

from datetime import UTC, datetime, timedelta
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError

from kit.core.errors import KitError
from kit.play import visitors
from kit.play.visitors import Visitor

MOST_PAGES = 24  # the organiser may always open another
MOST_EACH = 3  # on one device, which cannot always say that it has left a page
UNSEEN = timedelta(minutes=1)  # a page in view speaks every two seconds: see Bookmark


class PageKernels(AsyncMappingKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._visitors: dict[str, Visitor] = {}
        self._starting = 0

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        visitor = Visitor.model_validate_json(options["env"][visitors.VARIABLE])
        if making_way := self._page_to_stop(visitor):
            del self._visitors[making_way]
        self._starting += 1
        try:
            if making_way:
                await self.shutdown_kernel(making_way, now=True)  # type: ignore[no-untyped-call]
            kernel_id: str = await super().start_kernel(**options)
        finally:
            self._starting -= 1
        self._visitors[kernel_id] = visitor
        return kernel_id

    def remove_kernel(self, kernel_id: str) -> Any:
        self._visitors.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)

    def _page_to_stop(self, visitor: Visitor) -> str | None:
        """The page that makes way for a new one, if any must. Its game is saved, and a reload brings it back."""
        players = [kernel_id for kernel_id, who in self._visitors.items() if not who.organiser]
        players.sort(key=self._silence, reverse=True)
        own = [kernel_id for kernel_id in players if self._visitors[kernel_id].device == visitor.device]
        full = len(self._visitors) + self._starting >= MOST_PAGES
        if len(own) >= (1 if full else MOST_EACH):  # a reload asks for its new page before it leaves the old
            return own[0]
        if full and players and self._silence(players[0]) > UNSEEN:
            return players[0]
        if full and not visitor.organiser:
            raise HTTPError(503) from KitError(
                f"The laptop has {MOST_PAGES} pages open, which is its limit. Ask somebody to close one, and try again."
            )
        return None

    def _silence(self, kernel_id: str) -> timedelta:
        last: datetime = self.get_kernel(kernel_id).last_activity  # type: ignore[attr-defined]
        return datetime.now(UTC) - last
