"""The Rulings tab: settling an open question for the referee, or announcing anything else."""

from functools import partial
from html import escape

from kit.core import words
from kit.display.prompts import Number, Pick, Switch, asks_for
from kit.night import rulings
from kit.night.records import Night, Ruling, Table
from kit.panels.desk.screen import Screen, columns, numbered, row, top
from kit.panels.widgets import markup
from kit.rules.settings import abouts, open_to_ruling

_QUESTION, _READING, _ANNOUNCE = "Open question", "Reading", "Tell every table"


class RulingsScreen(Screen):
    _question = ""  # a scenario's id and a setting's name, with a space between
    _announced = 0  # a new number empties the box

    def html(self, night: Night) -> str:
        made = "".join(self._ruling(night, ruling) for ruling in night.rulings)
        head = top("Rulings for the night", "Each goes to the players’ phones and into their games’ logs.")
        listed = f"<ul>{made}</ul>" if made else markup.sentence("None has been made.", classes="kit-quiet")
        if night.ended:
            return head + listed
        box = (
            f'<input type="text" name="ruling" aria-label="Ruling" data-enter="{_ANNOUNCE}" '
            f'data-announced="{self._announced}" autocomplete="off" '
            'placeholder="Such as: cocked dice are rolled again">'
        )
        own = "<h3>In your own words</h3>" + markup.sentence("The players apply it.", classes="kit-quiet")
        own += box + row(self.form.button(_ANNOUNCE, partial(self._announce, night), classes="kit-main"))
        return head + columns(self._questions(night), own) + f"<h3>Made tonight</h3>{listed}"

    def _ruling(self, night: Night, ruling: Ruling) -> str:
        withdraw = self.form.button("Withdraw", partial(self._withdraw, night, ruling.id), str(ruling.id))
        return f'<li class="kit-line-up">{markup.sentence(ruling.text)}{"" if night.ended else withdraw}</li>'

    def _questions(self, night: Night) -> str:
        options = {"": "Choose a question…"}
        for id_, scenario in night.scenarios.items():
            about, lead = (
                abouts(type(scenario.settings)),
                f"{scenario.title}, " if len(night.scenarios) > 1 else "",
            )
            names = sorted(open_to_ruling(type(scenario.settings)), key=lambda name: not about[name].readings)
            options |= {f"{id_} {name}": lead + about[name].numbered_label for name in names}
        if len(options) == 1:
            return ""
        question = self._question if self._question in options else ""
        return (
            "<h3>Where the text is open</h3>"
            + markup.sentence("The referee applies it, from the next action on.", classes="kit-quiet")
            + self.form.select(_QUESTION, options, question, partial(setattr, self, "_question"))
            + (self._answers(night, question) if question else "")
        )

    def _answers(self, night: Night, question: str) -> str:
        """A button for each reading, or a box for a number."""
        id_, setting = question.split()
        settings, button = rulings.in_force(night, int(id_)).settings, self.form.button
        [ask] = (each for each in asks_for(type(settings), dict(settings)) if each.name == setting)

        def settle(value: object) -> str:
            return _told(rulings.settle(night.id, int(id_), setting, value))

        if isinstance(ask, Pick | Switch):
            readings: dict[object, str] = {True: "Yes", False: "No"}
            if isinstance(ask, Pick):
                readings = {option: words.capital(text) for option, text in ask.options.items()}
            return "".join(
                button(text, partial(settle, each), question, "kit-on" if each == ask.value else "")
                for each, text in readings.items()
            )
        kind = 'type="number" step="any"' if isinstance(ask, Number) else 'type="text"'
        shown = f"{ask.value:g}" if isinstance(ask, Number) else escape(str(getattr(settings, setting)))
        box = f'<label>{escape(ask.label)}<input {kind} name="{_READING}" value="{shown}"></label>'
        return box + row(button("Rule it", lambda: settle(self.form.typed(_READING)), question, "kit-main"))

    def _announce(self, night: Night) -> str:
        missed = rulings.announce(night.id, self.form.typed("ruling"))
        self._announced += 1
        return _told(missed)

    def _withdraw(self, night: Night, ruling_id: int) -> str:
        return _told(rulings.withdraw(night.id, ruling_id))


def _told(missed: list[Table]) -> str:
    if not missed:
        return "Done. It holds for the games under way, and for those to come."
    return (
        f"Done, but not for the game under way at {numbered(missed)}. "
        "A game is not changed if it is on one screen, or if its table or forces would have to be set up again."
    )
