"""What The Research Lab's players do next, beside real models."""

from collections.abc import Iterator

from kit.core import words
from kit.display.prompts import Board, Choice, Number, Prompt
from kit.rulesets.research_lab.rules import count_up, fields, lab
from kit.rulesets.research_lab.rules.fields import MOST_SHOTS
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import MOST_ARCS, Race

SHOTS, DAMAGE, HITS = range(1, 7), (1, 2, 3, 5, 10), range(1, 11)  # what has a button, or a column


def prompts(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    """Every step once the corners are settled."""
    if view.to_count:
        yield _count(settings, view)
        return
    volleys = (Choice(str(shots), "shoot_through", {"shots": shots}) for shots in SHOTS)
    text = f"Shots passing within {words.inches(settings.field_radius)} of a generator? Tap how many, for each field."
    yield Prompt(text, "L8", tuple(volleys))
    yield _turn(settings, view)
    yield counted_fields(view, "More shots, or several fields")
    yield from lab_damage(settings, view, "The lab is hit")
    yield from _blasts(settings)


def _turn(settings: LabSettings, view: Race) -> Prompt:
    reach = words.inches(settings.entry_range)
    if view.turn == 1:
        counted = settings.army_counted_in.replace("-", " ")
        wave = f"{settings.first_wave}% of your {counted}, rounding {settings.odd_army}"
        text, rule = f"Bring on {wave}, within {reach} of your corner.", "L5"
    elif ending := settings.ending(view.turn):
        text, rule = ending, "L6"
    elif view.turn == 2:
        text, rule = f"The rest may enter, within {reach} of your corner.", "L5"
    else:
        text, rule = "Carry generators off by your own corner, but never into the lab.", "L12"
    return Prompt(text, rule, (Choice(f"End turn {view.turn}", "end_turn", main=True, together=True),))


def _count(settings: LabSettings, view: Race) -> Prompt:
    if view.to_count[0] == count_up.LAB:
        near = (
            f"within {words.inches(settings.control_range)}" if settings.lab_control == "clear" else "inside"
        )
        holders = (Choice(side.title(), "count_lab", {"holder": side}) for side in SIDES)
        text = f"Who has a unit in the lab, with no enemy {near}?"
        return Prompt(text, "L7", (*holders, Choice("Nobody", "count_lab")))
    side, _, off = view.to_count[0].partition("-")
    text = f"How many generators {f'has {side} carried off' if off else f'does {side} hold on the table'}?"
    numbers = (Choice(str(n), "count_generators", {"number": n}) for n in range(len(view.loose()) + 1))
    return Prompt(text, "L7", tuple(numbers))


def counted_fields(view: Race, folded: str) -> Prompt:
    """A form for shots through fields that the players have counted."""
    asks = (
        Number("generators", "Generators' fields", 1, 0, len(view.generators)),
        Number("arcs", "Ordinary Arc fields", 0, 0, MOST_ARCS),
        Number("shots", "Shots of one weapon", 5, 1, MOST_SHOTS),
    )
    return Prompt(choices=(Choice("Test the shots", "shoot_through"),), asks=asks, folded=folded)


def lab_damage(settings: LabSettings, view: Race, folded: str = "") -> Iterator[Prompt]:
    if view.turn and not (view.to_count or lab.destroyed(settings, view)):
        text = f"Work out the damage from your rulebook, with Damage Threshold {settings.damage_threshold}."
        choices = (Choice(f"+{damage}", "damage_lab", {"damage": damage}) for damage in DAMAGE)
        yield Prompt(text, "L13", tuple(choices), folded=folded)


def _blasts(settings: LabSettings) -> Iterator[Prompt]:
    rows = tuple(
        (words.count(n, "field"), *(str(fields.halved(settings, hits, n)) for hits in HITS)) for n in (1, 2)
    )
    board, title = Board(("In", *map(str, HITS)), rows), "Blasts, Nets and munitions"
    yield Prompt("What is left of a blast's hits, or a Net's pins.", "L10", board=board, folded=title)
    yield Prompt("Move a special munition to the nearest edge of the field.", "L11", folded=title)
