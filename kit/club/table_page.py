"""The page that a table's QR code opens: a name, and a free seat."""

import asyncio

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError

from kit.club import menu
from kit.club.pages import ClubPage
from kit.core.errors import KitError
from kit.play import seated_games
from kit.play.seated_games import SeatedGame
from kit.play.visitors import LONGEST_NAME


class TablePage(ClubPage):
    """Its code lets a device into the club, as the join code does."""

    @allow_unauthenticated
    async def get(self, code: str) -> None:
        await self._answer(self._game(), self.visitor.name, "")

    @allow_unauthenticated
    async def post(self, code: str) -> None:
        game, name, trouble = self._game(), self.get_body_argument("name", ""), ""
        try:
            await asyncio.to_thread(game.sit, self.visitor, self.get_body_argument("side", ""), name)
        except KitError as error:
            trouble = str(error)
        await self._answer(game, name[: 2 * LONGEST_NAME], trouble)

    def _game(self) -> SeatedGame:
        if self.turned_away:
            raise HTTPError(self.turned_away.status) from self.turned_away
        if not (game := seated_games.by_code(self.doorkeeper.get_token(self))):
            raise HTTPError(404)
        return game

    async def _answer(self, game: SeatedGame, name: str, trouble: str) -> None:
        try:
            status = await asyncio.to_thread(game.status)
        except KitError as error:
            raise HTTPError(404) from error
        seating = game.seating()
        link = await asyncio.to_thread(menu.game_link, status.scenario, game.id, self.folder) + "#play"
        if seating.seated and seating.side_of(self.visitor.device):
            self.redirect(link, status=303)
            return
        free = game.free_sides(self.visitor)
        self.show(
            "table.html",
            status=status,
            seating=seating,
            free=free,
            asks_name=any(not seating.seat(side).name for side in free),
            name=name,
            longest=LONGEST_NAME,
            trouble=trouble,
            link=link,
            xsrf=self.xsrf_form_html(),
        )
