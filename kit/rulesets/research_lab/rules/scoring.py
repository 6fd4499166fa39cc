"""What the generators and the lab are worth (L7)."""

from collections.abc import Iterator
from dataclasses import replace

from kit.rules.ledger import DRAW, Entry, Ledger
from kit.rulesets.research_lab.rules import lab
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import Race


def _generators(settings: LabSettings, state: Race) -> Iterator[Entry]:
    for each in state.generators:
        if each.off:
            side = each.claim.removesuffix("-off")
            yield Entry(side, settings.carried_vp, f"{each.name}: carried off", "L7")
        elif carrier := state.carrier(each):
            yield Entry(carrier.side, settings.held_vp, f"{each.name}: held by {carrier.name}", "L7")
        elif each.claim in SIDES:
            yield Entry(each.claim, settings.held_vp, f"{each.name}: held, as ticked", "L7")


def score(settings: LabSettings, state: Race) -> Ledger:
    side, why = lab.control(settings, state)
    building = [Entry(side, settings.lab_vp, f"The lab: {why}", "L7")] if side else []
    ledger = Ledger(SIDES, (*_generators(settings, state), *building))
    low, high = sorted(ledger[side] for side in SIDES)
    wins = f"{ledger.leader.title()} {'wins' if state.over else 'would win'} by {high} VP to {low} (L7)."
    verdict = f"A draw at {high} VP each (L7)." if ledger.leader == DRAW else wins
    rule = "L13" if lab.destroyed(settings, state) else "L7"
    notes = () if side else (f"Nobody scores the lab: it is {why} ({rule}).",)
    return replace(ledger, winner=ledger.leader, verdict=verdict, notes=notes)
