"""The count at the end of a game on a real table, which is all that the kit needs to be told of it (L7)."""

from typing import Annotated, Final

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules.actions import owned_by
from kit.rulesets.antares.state import real_table_owner
from kit.rulesets.research_lab.rules import lab, scoring
from kit.rulesets.research_lab.settings import Ref, Side
from kit.rulesets.research_lab.state import Claim, Race

LAB: Final = "lab"
CLAIMS: tuple[Claim, ...] = "blue-off", "orange-off", "blue", "orange"  # in the order that they are counted


def game_over(state: Race, ref: Ref) -> Race:
    state = state.but(over=True, to_count=())
    if ref.logs:
        ref.say(f"The game is over. {scoring.score(ref.settings, state).verdict}")
    return state


def begin(state: Race, ref: Ref) -> Race:
    ref.say("Play is over. Count the generators, and see who has the lab.", "L7")
    generators = tuple(each.but(claim="nobody") for each in state.generators)
    standing = () if lab.destroyed(ref.settings, state) else (LAB,)
    return state.but(generators=generators, lab_ticked="measured", to_count=(*CLAIMS, *standing))


def _go_on(state: Race, ref: Ref) -> Race:
    """The next question, passing over generators once all are counted."""
    left = tuple(each for each in state.to_count[1:] if each == LAB or state.loose())
    return state.but(to_count=left) if left else game_over(state, ref)


@owned_by(real_table_owner)
def count_generators(state: Race, ref: Ref, number: Annotated[int, Field(ge=0)]) -> Race:
    """Answer the count's next question: how many a side has carried off, or holds."""
    if not state.to_count or (claim := state.to_count[0]) == LAB:
        raise KitError("Generators are counted once play is over on a real table, before the lab.")
    if number > len(loose := state.loose()):
        raise KitError(f"That is too many, with {words.count(len(loose), 'generator')} left to count (L2).")
    for each in loose[:number]:
        state = state.with_generator(each.but(claim=claim))
    side, _, off = claim.partition("-")
    ref.say(
        f"{side.title()} {'has carried off' if off else 'holds'} {words.count(number, 'generator')}.", "L7"
    )
    return _go_on(state, ref)


@owned_by(real_table_owner)
def count_lab(state: Race, ref: Ref, holder: Side | None = None) -> Race:
    """Answer the count's last question: who has sole control of the lab."""
    if state.to_count != (LAB,):
        raise KitError("The lab is counted once play is over on a real table, after the generators.")
    ref.say(f"{(holder or 'nobody').title()} has the lab.", "L7")
    return _go_on(state.but(lab_ticked=holder or "nobody"), ref)
