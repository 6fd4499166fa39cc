"""The tabs beside Agent Extraction's table."""

from collections.abc import Iterator
from dataclasses import replace

from kit.core import words
from kit.display import common_tabs
from kit.display.prompts import (
    Board,
    Card,
    Choice,
    Number,
    Prompt,
    SideTab,
    Words,
    pick_name,
    pick_side,
    turn_prompts,
)
from kit.rulesets.agent_extraction.rules import scoring, ships
from kit.rulesets.agent_extraction.rules.set_up import fleet_name
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.rules.turns import MOST_POINTS
from kit.rulesets.agent_extraction.screen.agent_prompts import attacks
from kit.rulesets.agent_extraction.screen.prompts import add_squadron
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, SIDES, ExtractionSettings
from kit.rulesets.agent_extraction.state import MOST_MARGIN, Extraction


def side_tabs(settings: ExtractionSettings, view: Extraction) -> Iterator[SideTab]:
    kills = not view.modelled  # the stand-in combat has none
    shared = common_tabs.units_tab(view, Ship, SIDES, lambda ship: ())
    cards = tuple(_card(view, ship, card, kills) for ship, card in zip(view.units, shared.cards, strict=True))
    if not view.real_table:
        yield SideTab("Ships", cards, (replace(add_squadron(view), folded="Add a squadron"),))
        yield common_tabs.terrain_tab(view, space=True, cover=False)
    yield SideTab("Battle Logs", prompts=tuple(_battle_logs(settings, view, kills)))
    yield SideTab("Umpire", prompts=tuple(_umpire(settings, view)), umpire=True)


def _card(view: Extraction, ship: Ship, card: Card, kills: bool) -> Card:
    """A ship's card: its profile, what can happen to it, and the shared folds. It never reads the secret."""
    this = {"unit": ship.name}
    profile = (
        f"{ship.squadron}, Tier {ship.tier}. "
        f"Crew Points {ship.crew}, Assault Points {ship.assault}, point defence {ship.point_defence}."
    ) + (f" Moves {words.inches(ship.move)}." if ship.move else "")
    leaving = (Choice("Destroyed", "destroy", this), Choice("Shunts out", "shunt_out", this))
    own = [Prompt(profile, choices=leaving if view.turn and ship.models and kills else ())]
    if view.turn and kills and ship in ships.fleet(view, DEFENDER):
        secret_to = None if view.revealed else ATTACKER
        text = "" if view.revealed else "Only you see a refusal. An attack that is allowed goes in the log."
        own.append(Prompt(text, "" if view.revealed else "A5", attacks(ship), secret_to=secret_to))
    fate = "captured" if ship.captured and ship.models else ship.fate
    title = f"{ship.name} ({fleet_name(view, ship.side)}, {fate})"
    return Card(card.piece, title, (*own, *(prompt for prompt in card.prompts if prompt.folded)))


def _battle_logs(settings: ExtractionSettings, view: Extraction, kills: bool) -> Iterator[Prompt]:
    if logs := {turn: log for turn, log in scoring.by_turn(settings, view).items() if turn}:
        rows = tuple((side.title(), *(str(log[side]) for log in logs.values())) for side in SIDES)
        yield Prompt(
            "What has been paid, by the end of each turn:", board=Board(("Turn", *map(str, logs)), rows)
        )
        entry = (
            pick_side("Whose log", SIDES, ATTACKER),
            Words("reason", "Reason", "Ship destroyed"),
            Number("points", "Change (+ or −)", 0, -MOST_POINTS, MOST_POINTS),
        )
        text = "Enter each kill, with its value from your rulebook."
        if view.over or kills:
            yield Prompt(text, choices=(Choice("Enter it", "record"),), asks=entry)
    named = "; ".join(f"{band.name} from {band.margin}" for band in view.bands)
    text = f"Your bands: {named}." if named else "The kit has no Margin of Victory bands. Your rulebook does."
    yield Prompt(
        text, "A11", tuple(Choice(f"Drop {b.name}", "remove_band", {"name": b.name}) for b in view.bands)
    )
    asks = (Words("name", "Its name", ""), Number("margin", "Least margin", 0, 0, MOST_MARGIN))
    yield Prompt(asks=asks, choices=(Choice("Add the band", "add_band", main=True),), folded="Add a band")


def _umpire(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    if gone := [ship.name for ship in view.units if ship.captured or not ship.models]:
        ship = pick_name("unit", "Ship", gone)
        yield Prompt(asks=(ship,), choices=(Choice("Bring it back", "restore"),), folded="Bring a ship back")
    yield from turn_prompts(view.turn, settings.last_turn)
