"""A night's two pages: the organiser's desk, and the one where a player joins and finds their table."""

import asyncio
from typing import Any

from tornado.web import HTTPError, authenticated

from kit.club import cells
from kit.club.pages import ClubPage, Notebook
from kit.core.errors import KitError
from kit.night import exports, nights, players
from kit.night.rounds import PLAYERS_PAGE
from kit.night.standings import standings
from kit.play.visitors import LONGEST_NAME


class DeskPage(Notebook):
    for_the_organiser = True

    @authenticated
    async def get(self) -> None:
        await self.run("start")  # for its choice of kernel: every cell is replaced

    def trim(self, notebook: Any) -> None:
        cells.for_the_desk(notebook)


class PlayersPage(ClubPage):
    """It has no kernel, so a room of waiting phones costs nothing."""

    @authenticated
    async def get(self) -> None:
        if self.get_argument("token", ""):
            self.redirect(PLAYERS_PAGE)  # the cookie is set, so the code need not stay in the address
        else:
            await self._answer(self.visitor.name, "")

    @authenticated
    async def post(self) -> None:
        name = self.get_body_argument("name", "")[: 2 * LONGEST_NAME]
        try:
            await asyncio.to_thread(self._join, name)
        except KitError as error:
            await self._answer(name, str(error))
        else:
            self.redirect(PLAYERS_PAGE, status=303)

    def _join(self, name: str) -> None:
        if not self.visitor.device:
            raise KitError("Phones are not let in, so add names at the desk.")
        if night := nights.tonight():
            players.join(night.id, self.visitor, name)

    async def _answer(self, name: str, trouble: str) -> None:
        try:
            facts = await asyncio.to_thread(self._facts)
        except KitError as error:
            raise HTTPError(500) from error
        self.show(
            "night.html",
            name=name,
            trouble=trouble,
            longest=LONGEST_NAME,
            xsrf=self.xsrf_form_html(),
            **facts,
        )

    def _facts(self) -> dict[str, object]:
        if not (night := nights.on_show()):
            return {}
        player = night.named(self.visitor.name)
        table = player and night.table_of(player)
        side = table.side_of(player) if player and table else None
        return {
            "night": night,
            "player": player,
            "table": table,
            "side": side,
            "opponent": table and next(table.name(each) for each in table.scenario.sides if each != side),
            "seat": table.game.path if table and table.game and not (table.result or night.ended) else "",
            "heading": exports.heading(night),
            "standings": standings(night) if len(night.unfinished) < len(night.tables) else [],
        }
