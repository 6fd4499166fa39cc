"""The prompts and the picture for a game on a real table, where the kit keeps only the mission and the turn."""

from collections.abc import Iterator

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Choice, Number, Prompt
from kit.display.scene import Disc, Label, Scene
from kit.rules.referee import BASE_GAME
from kit.rulesets.agent_extraction.rules import agent
from kit.rulesets.agent_extraction.screen.wording import end_turn, ending
from kit.rulesets.agent_extraction.settings import ATTACKER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

SLIDER = 15  # how far the slider for kills runs either way. Battle Logs takes more

_SHUNTS = Choice("It shunts out", "report_fate", {"fate": "shunted out"})
_DESTROYED = Choice("It is destroyed", "report_fate", {"fate": "destroyed"})
_ATTACKED = Choice("Attack it", "report_attack")
_CAPTURED = Choice("It is captured", "report_attack", {"how": "capture"})


def prompts(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    if view.phase in ("initiative", "roles"):
        text = "Make an initiative test at your table. Its winner chooses who attacks."
        done = Choice("We have an attacker", "choose_attacker", {"real_table": True}, main=True)
        yield Prompt(text, "A1", (done,))
    elif view.phase == "pick":
        text = (
            f"Attacker: secretly write down one ship of a defending Tier {settings.agent_tier} squadron. "
            "It has the agent. Fold the paper, and leave it in plain sight."
        )
        yield Prompt(text, "A2", (Choice("Written down", "write_down", main=True),), for_side=ATTACKER)
    elif view.phase == "deploy":
        done = Choice("Deployment is done", "start_battle", main=True, together=True)
        text = "Place terrain and deploy as usual. Keep your own score for kills: it is asked for at the end."
        yield Prompt(text, "A1", (done,))
    elif view.phase == "assault":
        yield from _assault()
    elif view.phase == "tally":
        yield _tally(view)
    else:
        yield from _battle(settings, view)


def _assault() -> Iterator[Prompt]:
    text = (
        "Roll the boarding as usual. Short of a capture, any success left gets the agent out, with no damage."
    )
    results = {"Repelled": "repelled", "Agent out": "extracted", "Captured": "captured"}
    choices = tuple(Choice(label, "report_assault", {"result": result}) for label, result in results.items())
    yield Prompt(text, "A4", choices)
    yield Prompt(choices=(Choice("Call it off", "call_off"),), folded="No dice rolled yet?")


def _tally(view: Extraction) -> Prompt:
    side = str(view.going)
    entered = sum(b.points for b in view.bookings if b.side == side and b.rule == BASE_GAME)
    text = f"{side.title()}: what did kills and losses do to your Battle Log? Leave out the mission"
    text += f", and the {entered:+d} already entered." if entered else "."
    ask = Number("points", "Kills and losses", 0, -SLIDER, SLIDER, slider=True)
    done = Choice(f"Enter the {side}’s", "report_kills", {"side": side}, main=True)
    return Prompt(text, "A11", (done,), (ask,), for_side=side)


def _battle(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    """What can still happen to the agent, with the likeliest two beside End turn."""
    mission, events = view.mission, list[Choice]()
    if view.carrier_fate != "in play":
        text, rule = f"{agent.left_with_agent(view)} Play on.", "A8" if mission.success else "A9"
    elif mission.success:
        text, rule = "The attacker has the agent. Play on, and say if the ship with the agent leaves.", "A8"
        events = [_SHUNTS, _DESTROYED]
    elif view.barred:
        text, rule = "No more attempts are allowed. Play on, and say what becomes of the agent’s ship.", "A6"
        events = [_CAPTURED, _SHUNTS, _DESTROYED]
    elif mission.tried:
        text, rule = "The attacker may try again, or attack the agent’s ship and never try again.", "A6"
        events = [Choice("Try again", "declare"), _ATTACKED, _CAPTURED, _SHUNTS, _DESTROYED]
    else:
        banned = "" if settings.boarding_ban == "that-ship" else ", and board no other,"
        text = f"Play the turn. The attacker must spare the agent’s ship{banned} until the first extraction."
        rule, events = "A5", [Choice("Declare the extraction", "declare")]
    yield Prompt(f"{text} {ending(settings, view.turn)}".strip(), rule, (*events[:2], end_turn(view)))
    if events[2:]:
        yield Prompt(choices=tuple(events[2:]), folded="Something else happens to the agent’s ship")


def diagram(settings: ExtractionSettings, view: Extraction) -> Scene:
    """The agent's ship alone, and how the mission stands. It is no place on the table."""
    reach = settings.boarding_range
    width, depth = 4.5 * reach, 3.2 * reach
    x, y = middle = width / 2, depth / 2
    may_try = not (view.over or view.phase == "tally" or agent.no_extraction(settings, view))
    drawn = Scene(width, depth, space=True).plus(
        Label((x, depth), "A diagram: your ships are on the real table", "note", sits="below"),
        Disc(middle, reach / 5, "template"),
        Label(middle, _standing(view), "aim", None, "below", (reach / 5,) * 2),
    )
    if not may_try:
        return drawn
    told = Label((x, y + reach), f"Board from within {words.inches(reach)}", "note", sits="above")
    return drawn.plus(Disc(middle, reach, "range"), *drawing.measure(middle, (x + reach, y)), told)


def _standing(view: Extraction) -> str:
    whose = "Agent recovered" if view.mission.success else "The agent’s ship"
    if view.carrier_fate != "in play":
        return f"{whose}: {view.carrier_fate}"
    return f"{whose}: no more attempts" if view.barred and not view.mission.success else whose
