"""The prompts of a game on a real table, whether or not its moves are copied onto the screen."""

from collections.abc import Iterator

from kit.core import words
from kit.display.prompts import Choice, Prompt, Taps, Ticks
from kit.rulesets.spy_shuttle.rules import hiding, real_table
from kit.rulesets.spy_shuttle.screen import tally
from kit.rulesets.spy_shuttle.screen.hiding_prompts import hide_prompts, reveal_prompts
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush

_END_ROUND = Choice("End round", "end_round", main=True, together=True)


def off_screen_prompts(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    if view.phase == "field":
        text = (
            f"Take turns, rebels first, to place {words.count(settings.asteroids, 'numbered asteroid')}. "
            f"None may be within range {settings.asteroid_gap} of another, or of an edge."
        )
        yield Prompt(text, "S1", (Choice("They are placed", "finish_field", main=True, together=True),))
    elif view.phase == "deploy":
        yield from hide_prompts(settings, view, tally.asteroid_places(view))
        text = f"Empire: centre the shuttle on a short edge, escorts within range {settings.escort_range}."
        yield Prompt(text, "S4", for_side=EMPIRE)
        yield Prompt("Unhidden rebels go on the half-way line.", for_side=REBELS)
        yield Prompt(choices=(Choice("Start round 1", "start_battle", main=True, together=True),))
    else:
        yield from _round(settings, view)


def _round(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    text = "Play with your models, and tap what happens."
    if view.hidden():
        text = f"Tap any asteroid that an Imperial ship stops within range {settings.ambush_range} of, and any damage."
    taps = Taps("events", "Report", 1, {tile.event: tile.at for tile in tally.tiles(settings, view)}, 0)
    yield Prompt(text, "S7" if view.hidden() else "", (Choice("Report", "report"),), (taps,), instant=True)
    first = "Before dials, a hidden ship may reveal." if hiding.may_reveal(view) else ""
    yield from reveal_prompts(view, first, _END_ROUND)
    if view.shuttle.on_table:
        flees = Choice("It is destroyed", "leave", {"unit": view.shuttle.name})
        yield Prompt(choices=(flees,), folded="The shuttle leaves by another edge")


def copied_prompts(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    if waiting := real_table.unchecked(view):
        ship = waiting[0]
        ends = Choice(f"{ship.name} ends here", "end_move", {"unit": ship.name}, main=True)
        yield Prompt(
            "When an Imperial ship is in place, say so. The kit then checks for an ambush.", "S7", (ends,)
        )
    else:
        text = (
            "Play the round with your models. Drag and turn ships here to match, and tap one to enter damage."
        )
        yield from reveal_prompts(view, text, _END_ROUND)
    if view.hidden():
        text = f"Tick each asteroid that an Imperial ship ended within range {settings.ambush_range} of."
        near = Ticks(
            "asteroids", "Asteroids", (), tuple(str(a.number) for a in view.asteroids), ordered=False
        )
        ask = Choice("Is anybody there?", "disturb")
        yield Prompt(text, "S7", (ask,), (near,), folded="Not copying the moves?")
