"""A secret pick of one objective."""

from collections.abc import Iterator
from random import Random

from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Choice, Prompt, pick_name
from kit.display.scene import Disc, Shape
from kit.rules.actions import Move, named_side
from kit.rulesets.custom.parts.block import BOTH, EACH_SIDE, Plan, Ref, acts, mission_of
from kit.rulesets.custom.parts.objectives import AboutObjectives, among
from kit.rulesets.custom.parts.slots import Word, reference
from kit.rulesets.custom.state import Battle, Marker, Secret


@acts(named_side)
def pick_objective(state: Battle, ref: Ref, side: str, objective: str) -> Battle:
    """Write down a side's secret objective."""
    mission = mission_of(ref)
    block = next((each for each in mission.every(Picked) if side in each.waits_for(mission, state)), None)
    if not block:
        raise KitError("That side has no objective to pick now.")
    ref.in_secret(side)
    rule, marker = mission.rule(block), state.marker(objective)
    ref.require(marker in block.candidates(state), f"{objective} is not one of those to pick from.", rule)
    ref.say(f"{words.capital(mission.called(side))} picks an objective in secret.", rule)
    ref.say(f"The pick is {objective}.", rule, side)
    return state.but(secrets=(*state.secrets, Secret(side=side, rule=rule, objective=objective)))


class Picked(AboutObjectives):
    """A side picks one objective before deployment, and shows it when the game ends. Scores may count only it."""

    kind, heading, rank, most = "secret", "Secret objective", 3, 4
    asked_as = "secret, hidden objective, pick, reveal"
    actions = (pick_objective,)
    side: Word = reference("Who", "side", BOTH, EACH_SIDE)

    def wording(self, mission: Plan) -> str:
        return "Before deployment, {side} picks {objectives} in secret. The pick is shown when the game ends."

    def lets(self, side: str, do: str) -> bool:
        return do == "pick" and self.side in (BOTH, side)

    def candidates(self, state: Battle) -> list[Marker]:
        return [marker for marker in state.markers if among(self.objectives, marker)]

    def waits_for(self, mission: Plan, state: Battle) -> tuple[str, ...]:
        if state.phase != "choose" or state.to_place or not self.candidates(state):
            return ()
        done = [secret.side for secret in state.secrets if secret.rule == mission.rule(self)]
        return tuple(side for side in mission.each(self.side) if side not in done)

    def choose(self, mission: Plan, view: Battle, side: str, rng: Random) -> Move:
        return rng.choice(self.choices(mission, view, side))

    def choices(self, mission: Plan, view: Battle, side: str) -> list[Move]:
        return [Move(pick_objective, side=side, objective=marker.name) for marker in self.candidates(view)]

    def prompt(self, mission: Plan, view: Battle, side: str) -> Prompt:
        which = pick_name("objective", "Objective", (marker.name for marker in self.candidates(view)))
        pick = Choice("Pick it", "pick_objective", {"side": side}, main=True)
        told = f"{words.capital(mission.called(side))} picks an objective in secret."
        return Prompt(told, mission.rule(self), (pick,), (which,), secret_to=side, for_side=side)

    def draw(self, mission: Plan, state: Battle) -> Iterator[Shape]:
        for secret in state.secrets:
            if secret.objective and secret.rule == mission.rule(self):
                yield Disc(
                    state.marker(secret.objective).at, mission.header.width / 40, "chosen", secret.side
                )
