"""The Players tab: adding names, letting people join, sitting out, and freeing a seat."""

from functools import partial
from html import escape

from kit.core import words
from kit.night import players
from kit.night.records import Night, Player
from kit.panels.desk.screen import Screen, columns, row, top
from kit.panels.widgets import markup

MOST_REGULARS = 16
_NO_PHONES = "Phones cannot join. To let them, start the kit with: kit club --tablets"


class PlayersScreen(Screen):
    _added = 0  # a new number empties the box

    def html(self, night: Night) -> str:
        head = top(words.count(len(night.playing), "player"), "", self.pair_button(night))
        listed = f"<ul>{''.join(self._player(night, each) for each in night.players if each.name)}</ul>"
        if night.ended:
            return head + columns(listed)
        box = (
            f'<textarea name="names" rows="2" aria-label="Names" data-added="{self._added}" '
            'placeholder="Names, with commas or a line each" autocapitalize="words" spellcheck="false"></textarea>'
        )
        adding = f'<div class="kit-line-up">{box}{self.form.button("Add", partial(self._add, night))}</div>'
        regulars = [name for name in players.known() if not night.named(name)][:MOST_REGULARS]
        again = row(
            *(self.form.button(f"+ {name}", partial(players.add, night.id, name)) for name in regulars)
        )
        return head + columns(
            adding + again + listed,
            self.venue.invitation() or markup.sentence(_NO_PHONES, classes="kit-offer"),
        )

    def _add(self, night: Night) -> None:
        players.add(night.id, self.form.typed("names"))
        self._added += 1

    def _player(self, night: Night, player: Player) -> str:
        button, key, controls = self.form.button, str(player.id), []
        about = "Sitting out" if not player.playing else "Joined by phone" if player.device else ""
        if (table := night.table_of(player)) and (side := table.side_of(player)) and not table.result:
            about = f"Table {table.number}, {side}" + ("" if player.playing else ", then sitting out")
            if table.game and table.game.seating().seat(side).device:
                controls.append(button("Free seat", partial(table.game.free, side), key))
        label = "Back in" if not player.playing else "Sit out" if night.has_played(player) else "Take off"
        controls.append(
            button(label, partial(players.set_playing, night.id, player.id, not player.playing), key)
        )
        told = f"<p><b>{escape(player.name)}</b> <small>{escape(about)}</small></p>"
        return f'<li class="kit-line-up">{told}{"" if night.ended else "".join(controls)}</li>'
