"""The Night tab: choosing scenarios, starting and ending a night, past nights, and removing a name."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from kit.core import words
from kit.night import nights, players
from kit.night.records import Night, title_of
from kit.panels.desk.screen import PLAYERS, SCORES, TABLES, Screen, columns, row, top
from kit.panels.desk.venue import Offer, Venue
from kit.panels.widgets.form_pane import FormPane

_ORDER = "Each scenario is played for two rounds, with sides swapped. You can change any table’s."
_NAME = "Name to remove"


class NightScreen(Screen):
    """`look_at` is given a past night's id, or None for tonight."""

    def __init__(
        self, form: FormPane, venue: Venue, go: Callable[[str], None], look_at: Callable[[int | None], None]
    ) -> None:
        super().__init__(form, venue, go)
        self._look_at, self._removing = look_at, ""
        self._chosen: list[str] = []  # the keys of the offers for a new night

    def html(self, night: Night | None) -> str:
        first = self._new() if not night else self._ended(night) if night.ended else self._tonight(night)
        return f"<section>{first}</section>{columns(self._past(), self._removal())}"

    def _new(self) -> str:
        offers = {offer.key: offer for offer in self.venue.offers()}
        self._chosen = [key for key in self._chosen if key in offers]

        def toggle(offer: Offer) -> None:
            (self._chosen.remove if offer.key in self._chosen else self._chosen.append)(offer.key)

        def start() -> None:
            nights.start([offers[key].scenario for key in self._chosen])
            self.go(PLAYERS)

        button = self.form.button("Start the night", start, classes="kit-main" if self._chosen else "")
        tiles = self._tiles(list(offers.values()), self._chosen, toggle)
        return top("What will you play tonight?", _ORDER, button) + tiles

    def _tonight(self, night: Night) -> str:
        offers = list(self.venue.offers())
        ids = {offer.key: nights.find_scenario(night, offer.scenario) for offer in offers}
        for id_ in night.scenarios.keys() - set(ids.values()):
            offers.append(Offer(str(id_), night.scenarios[id_], "As it was when chosen"))
            ids[str(id_)] = id_

        def toggle(offer: Offer) -> None:
            if id_ := ids[offer.key]:
                nights.drop_scenario(night.id, id_)
            else:
                nights.add_scenario(night.id, offer.scenario)

        def end() -> str:
            nights.end(night.id)
            self._open(night.id)
            left = words.count(len(nights.read(night.id).unfinished), "unfinished game")
            return (
                ""
                if left.startswith("0")
                else f"The standings leave out {left}. Enter a result under Tables."
            )

        chosen = [next(key for key in ids if ids[key] == id_) for id_ in night.scenarios]
        return top(night.title, _ORDER, self.form.button("End the night", end)) + self._tiles(
            offers, chosen, toggle
        )

    def _tiles(self, offers: Sequence[Offer], chosen: list[str], toggle: Callable[[Offer], None]) -> str:
        def tile(offer: Offer) -> str:
            on, about = offer.key in chosen, offer.about
            if on and len(chosen) > 1:
                first = 2 * chosen.index(offer.key) + 1
                about = f"Rounds {first} and {first + 1}"
            return self.form.button(
                offer.scenario.title, partial(toggle, offer), offer.key, "kit-on" if on else "", about
            )

        return f'<div class="kit-offers">{"".join(map(tile, offers))}</div>'

    def _ended(self, night: Night) -> str:
        def reopen() -> None:
            nights.reopen(night.id)
            self._look_at(None)
            self.go(TABLES)

        played = words.listed(scenario.title for scenario in night.scenarios.values())
        return top(night.title, played, self.form.button("Carry on this night", reopen))

    def _open(self, night_id: int) -> None:
        self._look_at(night_id)
        self.go(SCORES)

    def _past(self) -> str:
        listed = "".join(
            f'<li class="kit-line-up"><p><b>{title_of(each.started)}</b> <small>{each.started:%H:%M}, '
            f"{words.count(each.players, 'player')}, {words.count(each.rounds, 'round')}</small></p>"
            f"{self.form.button('Open', partial(self._open, each.id), str(each.id))}</li>"
            for each in nights.past()
        )
        return f"<h3>Past nights</h3><ul>{listed}</ul>" if listed else ""

    def _removal(self) -> str:
        if not (names := players.every_name()):
            return ""
        button, name = self.form.button, self._removing
        if name in names:
            asked = (
                f"<p class='kit-offer'>Remove <b>{escape(name)}</b> from every night, lesson and seat? "
                "Their games still count for their opponents. This cannot be undone.</p>"
            )
            choices = (
                button("Remove for good", partial(self._remove, name), name),
                button("Keep it", partial(self._ask, "")),
            )
            return f"<h3>Remove a name</h3>{asked}{row(*choices)}"
        choice = self.form.select(
            _NAME, {"": "Choose a name…"} | {each: each for each in names}, "", self._ask
        )
        return f"<h3>Remove a name</h3>{choice}"

    def _ask(self, name: str) -> None:
        self._removing = name

    def _remove(self, name: str) -> str:
        players.remove_name(name)
        self._ask("")
        return "The name is removed. Files that were downloaded earlier still have it."
