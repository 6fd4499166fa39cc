"""The kernels of the open pages: whose each is, and how many there may be."""

from datetime import UTC, datetime, timedelta
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError

from kit.core.errors import KitError
from kit.play import visitors
from kit.play.visitors import Visitor

MOST_PAGES = 24  # the organiser may always open another
UNSEEN = timedelta(minutes=1)  # a page in view speaks every two seconds: see Bookmark


class PageKernels(AsyncMappingKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._visitors: dict[str, Visitor] = {}
        self._starting = 0

    def visitor_of(self, kernel_id: str) -> Visitor | None:
        """Who opened that kernel's page."""
        return self._visitors.get(kernel_id)

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        visitor = Visitor.model_validate_json(options["env"][visitors.VARIABLE])
        making_way = None
        if len(self._visitors) + self._starting >= MOST_PAGES:
            if making_way := self._longest_unseen():
                del self._visitors[making_way]
            elif not visitor.organiser:
                raise HTTPError(503) from KitError(
                    f"The laptop has {MOST_PAGES} pages open, which is its limit: close one, and try again."
                )
        self._starting += 1
        try:
            if making_way:
                await self.shutdown_kernel(making_way, now=True)
            kernel_id: str = await super().start_kernel(**options)
        finally:
            self._starting -= 1
        self._visitors[kernel_id] = visitor
        return kernel_id

    def remove_kernel(self, kernel_id: str) -> Any:
        self._visitors.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)

    def _longest_unseen(self) -> str | None:
        """A player's page that is asleep, hidden or gone. A reload brings its game back."""
        last: dict[str, datetime] = {
            kernel_id: self.get_kernel(kernel_id).last_activity  # type: ignore[attr-defined]
            for kernel_id, visitor in self._visitors.items()
            if not visitor.organiser
        }
        oldest = min(last, key=last.__getitem__, default=None)
        return oldest if oldest and datetime.now(UTC) - last[oldest] > UNSEEN else None
