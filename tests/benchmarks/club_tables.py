"""Six games on twelve phones, which speak the widget protocol and need no browser."""

import asyncio
import math
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from random import Random

import kit
from kit.play import seated_games
from kit.play.seat_filter import SeatFilter
from tests.club.phone import Phone
from tests.harness.random_play import Move, attempt, fork, play

DRAGGED = ("orbital-barrage", "evacuation", "research-lab", "agent-extraction")  # Spy Shuttle moves by dials


class Table:
    """A game under way. Each action drags a unit to a point of its own, so the file shows its fate."""

    def __init__(self, name: str, seed: int):
        self.shared, self.random = seated_games.create(kit.load(name), seed=seed), Random(seed)
        with self.shared.editing() as game:
            next(move for move in play(game, self.random) if _both_can_drag(game))
        self.sides, self.before, self.homes = game.scenario.sides, len(game.steps), {}
        scene = game.scenario.rules.scene(game.scenario.settings, game.view())
        self._on_the_table = {handle.piece for handle in _movable(game, scene)}
        self._middle = scene.width / 2, scene.depth / 2
        self.address = f"/scenario/{name}?game={game.id}"
        self.done, self.refused, self._pieces = [], Counter(), {}

    async def sit(self, club: str):
        self.phones = [Phone(club) for _ in self.sides]
        for phone, side in zip(self.phones, self.sides, strict=True):
            await phone.fetch(self.shared.path)
            await phone.open(
                self.shared.path, "play", side=side, name=side, _xsrf=phone.cookies["_xsrf"].value
            )
        return self

    def choose(self, phone: Phone):
        free = (name for name, handle in phone.handles.items() if not handle["fixed"])
        piece = self.random.choice([name for name in free if name in self._on_the_table])
        home = self.homes.setdefault(piece, phone.handles[piece]["at"])
        inwards, to = [math.copysign(1, mid - v) for v, mid in zip(home, self._middle, strict=True)], None
        while not to or to in self._pieces:
            to = tuple(
                round(v + way * self.random.uniform(0.5, 2), 2) for v, way in zip(home, inwards, strict=True)
            )
        self._pieces[to] = piece
        return piece, to

    async def act(self, phone: Phone, piece: str, to) -> bool:
        """Whether the phone was shown that it was done. An action that is neither done nor refused is lost."""
        phone.drag(piece, to)
        await phone.settled()
        if refusal := phone.text("kit-alert"):
            self.refused[refusal] += 1
        else:
            self.done.append(to)
        return not refusal

    async def take_a_go(self, phone: Phone):
        while "Skip" in phone.buttons():  # the other seat's moves are being shown one by one
            phone.press("Skip")
            await phone.settled()
        await self.act(phone, *self.choose(phone))

    def faults(self) -> Counter:
        kept, done = Counter(self._kept()), Counter(self.done)
        return Counter(lost=(done - kept).total(), doubled=(kept - done).total())

    async def out_of_date(self) -> int:
        """How many of its phones do not come to show each piece where the file has it."""
        last = {self._pieces[to]: to for to in self._kept()}

        def shows(phone):
            return all(math.dist(phone.handles[piece]["at"], to) < 0.01 for piece, to in last.items())

        for phone in self.phones:
            with suppress(TimeoutError):
                await asyncio.wait_for(phone.until(partial(shows, phone)), 5)
        return sum(not shows(phone) for phone in self.phones)

    def _kept(self):
        return [tuple(step.record.args["to"]) for step in self.shared.game().steps[self.before :]]


def _movable(game, scene):
    """The pieces on the table that the rules would let move now."""
    held = (h for h in scene.handles if h.action and not h.fixed and 0 < h.at[1] < scene.depth)
    return [h for h in held if not attempt(fork(game), Move(h.action, {**h.args, "to": h.at}))]


def _both_can_drag(game) -> bool:
    scenario, view = game.scenario, game.view()
    scene = scenario.rules.scene(scenario.settings, view)
    seats = (SeatFilter(side, scenario, view).scene(scene) for side in scenario.sides)
    return bool(view.turn) and all(_movable(game, seat) for seat in seats)


def six_tables() -> list[Table]:
    return [Table(name, seed) for seed, name in enumerate(islice(cycle(DRAGGED), 6))]
