"""What Orbital Barrage's players do next, beside real models."""

from collections.abc import Iterator

from kit.core import words
from kit.display.prompts import Choice, Prompt
from kit.rulesets.antares.screen.prompts import step
from kit.rulesets.orbital_barrage.rules import real_table
from kit.rulesets.orbital_barrage.settings import DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage

_SPARE_HITS = {
    "nearest": "spare hits go to the nearest",
    "diced": "dice for spare hits",
    "dropped": "drop spare hits",
}


def prompts(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    """Every step but the plot, which is made as it is on screen."""
    if view.phase == "objectives":
        text = (
            f"Lay out terrain. Put debris {words.inches(settings.objective_depth)} from the defender's edge: "
            f"one in the middle, and one {words.inches(settings.objective_inset)} from each side. "
            "North is the attacker's edge."
        )
        yield step(text, "B2", "Scatter the objectives", "scatter_objectives")
    elif view.phase == "deploy":
        text = (
            f"Defender: deploy within {words.inches(settings.deployment_depth)} of your edge. "
            "Units may start dug in or on Ambush."
        )
        yield step(text, "B3", "Deployment is done", "start_battle", for_side=DEFENDER)
    elif view.phase == "declare":
        yield step(
            "Return the order dice to the bag.", "B6", "Declare the barrage", "declare", automatic=True
        )
    elif view.phase == "dash":
        text = "Make any dashes first. Then roll for each meteor."
        yield step(text, "B8", "Scatter the meteors", "scatter", automatic=True)
    elif view.phase == "plot":
        yield from _damage(settings, view)
    else:
        yield from () if view.plotted else _damage(settings, view)
        yield _battle(settings, view)


def _damage(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    if view.meteors:
        spare = _SPARE_HITS[settings.spare_hits]
        yield Prompt(f"Share a template's hits among the units under it: {spare}.", "B10")


def _battle(settings: BarrageSettings, view: Barrage) -> Prompt:
    if unknown := real_table.to_report(settings, view):
        name = unknown[0].name
        holders = (
            Choice(who.title(), "hold", {"objective": name, "holder": who}) for who in (*SIDES, "nobody")
        )
        first = len(unknown) == sum(not objective.tagged for objective in view.objectives)
        asked = f"Play turn {view.turn}. When it is over, who" if first else "Who"
        return Prompt(f"{asked} holds {name}?", "B12", tuple(holders))
    if view.turn >= settings.turns and view.broken is None:
        text = (
            f"Is the attacker broken? The kit assumes so at {settings.break_percent}% of its order dice lost."
        )
        answers = {"Broken": True, "Not broken": False}
        choices = (Choice(label, "report_break", {"broken": broken}) for label, broken in answers.items())
        return Prompt(text, "B13", tuple(choices))
    if ending := settings.ending(view.turn):
        text, rule = f"Take each held objective off the table. {ending}", "B12"
    elif view.turn == 1:
        text, rule = "Play turn 1 from your rulebook. The attacker enters from its own edge.", "B3"
    else:
        text, rule = f"Play turn {view.turn} from your rulebook, starting with retained Run orders.", "B6"
    return Prompt(text, rule, (Choice(f"End turn {view.turn}", "end_turn", main=True, together=True),))
