"""Several devices' pages of one club, without a browser. Each keeps all that its kernel would send."""

import json
from contextlib import contextmanager

import comm
import pytest

import kit
from kit.club import visit
from kit.panels import Page
from kit.play import seated_games, visitors
from kit.play.visitors import Visitor
from tests.panels import screen

ADDRESS = "http://192.168.1.2:8866"


class Phone:
    def __init__(self, club, visitor, scenario, query):
        self.club, self.visitor, self.sent = club, visitor, []
        with self.in_hand(), pytest.MonkeyPatch.context() as patch:
            patch.setenv(visitors.VARIABLE, visitor.model_dump_json())
            patch.setenv("QUERY_STRING", query)
            self.page = Page(scenario)
            visit.bookmark(self.page)
            self.play, self.session = self.page.play, self.page.session

    @contextmanager
    def in_hand(self):
        before, self.club.in_hand = self.club.in_hand, self
        yield self
        self.club.in_hand = before

    @property
    def heard(self):
        return json.dumps(self.sent, default=str, ensure_ascii=False)

    @property
    def text(self):
        return screen.text(self.play)

    @property
    def labels(self):
        return screen.labels(self.play)

    def do(self, callback, *args):
        with self.in_hand():
            self.play.do(lambda: callback(*args))
        return self

    def act(self, action, **args):
        return self.do(self.session.act, action, args)

    def press(self, *labels):
        with self.in_hand():
            for label in labels:
                assert label in self.labels, f"No {label!r} among {self.labels}: {self.text}"
                screen.press(self.play, label)
        return self

    def tab(self, title):
        with self.in_hand():
            screen.sheet(self.play, title)
        return self

    def choose(self, players):
        with self.tab("Game").in_hand():
            screen.field(self.play, "Players").label = players
        return self

    def look(self, drawn=True):
        """What the browser does when it is nudged."""
        with self.in_hand():
            self.play.watch.heard({"kind": "look"}, [])
            if drawn:
                self.session.was_drawn()
        return self.press("Skip") if "Skip" in self.labels else self

    def reloaded(self):
        return self.club.open(self.visitor.device, self.session.game, organiser=self.visitor.organiser)


class Club:
    def __init__(self, monkeypatch):
        self.in_hand = None

        def publish(_, kind, data=None, metadata=None, buffers=None, **keys):
            if self.in_hand:
                self.in_hand.sent.append(
                    [data, [bytes(buffer).decode("latin-1") for buffer in buffers or ()]]
                )

        monkeypatch.setattr(comm.DummyComm, "publish_msg", publish)

    def open(self, device, game, query="game={}", organiser=False):
        """`game` may be a scenario, for its page with no game named."""
        visitor = Visitor(device=device, organiser=organiser, address=ADDRESS)
        if isinstance(game, kit.Scenario):
            return Phone(self, visitor, game, "")
        return Phone(
            self,
            visitor,
            game.scenario.original if game.scenario.mission else kit.load(game.scenario.ruleset),
            query.format(game.id),
        )

    def table(self, scenario, **options):
        """A phone for each side, by side. The first side is Ann's."""
        shared = seated_games.create(scenario, seed=1, **options)
        for side, name in zip(scenario.sides, ("Ann", "Bob"), strict=True):
            shared.sit(Visitor(device=name.lower(), organiser=False), side, name)
        shared.change(chosen=True)
        return {side: self.open(shared.seating().seat(side).device, shared.game()) for side in scenario.sides}


@pytest.fixture
def club(monkeypatch):
    return Club(monkeypatch)
