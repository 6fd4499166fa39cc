import json
import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest

import kit
from kit.club import menu
from kit.panels import Designer
from kit.panels.designer import fairness, gallery, shapes, slots
from kit.play import autosave, mission_folder, visitors
from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.parts.block import Block
from kit.rulesets.custom.parts.slots import Spec, point, whole


class Hands:
    """Does only what the panel's HTML offers."""

    def __init__(self, folder, start="blank", drafts=(), was_open="", executor=None):
        self.panel, self.kept, self.files = Designer(folder, start, executor), {}, []
        self.panel.store.send = lambda message: self.kept.update(message)
        self.panel.save.send = lambda message, buffers: self.files.append((message["name"], buffers[0]))
        self.panel.store.greet({"drafts": list(drafts), "open": was_open})

    @property
    def mission(self):
        return self.panel.draft.mission

    @property
    def html(self):
        panel = self.panel
        return panel.bar.html + panel.tabs.html + panel.words.html if panel.draft else panel.starts.html

    def offered(self, label):
        return [unescape(d) for d in re.findall(rf'data-do="([^"]*)"[^>]*>{re.escape(label)}<', self.html)]

    def press(self, label, which=0):
        self.panel.hear({"do": self.offered(label)[which]})

    def set(self, label, value, which=0):
        address = re.findall(rf'data-set="([^"]*)" aria-label="{label}"', self.html)[which]
        self.panel.hear({"set": address, "value": value})

    def gesture(self, gesture, mirror=True, **more):
        self.panel.hear(
            {"gesture": gesture, "mirror": mirror, "order": self.panel.board.shown["order"], **more}
        )

    def draw(self, tool, *points, mirror=True):
        self.gesture("draw", mirror, tool=tool, points=points)
        return self.mission.blocks[self.panel.draft.chosen]

    def save(self):
        self.panel.save.heard({"view": ""}, [])
        return self.files[-1]


@pytest.fixture
def folder(tmp_path):
    for part in ("scenarios", "notebooks"):
        (tmp_path / part).mkdir()
    return tmp_path / "scenarios"


@pytest.mark.parametrize("name", templates.names())
def test_a_template_opens_and_saves_as_itself(folder, name):
    hands = Hands(folder, name)
    file, content = hands.save()
    assert kit.load(folder / file) == kit.load(name) and content == (folder / file).read_bytes()


def test_every_kind_can_be_added_and_every_control_takes_what_it_shows(folder):
    hands = Hands(folder)
    hands.press("Remove", -1)
    for kind in kinds().values():
        hands.press(f"+ {kind.heading}")
        index = hands.panel.draft.chosen
        block, before = hands.mission.blocks[index], hands.mission
        assert type(block) is kind
        for slot in [s for s in block.sentence(before) if not isinstance(s, str)] + block.more(before):
            typed = slot.value if slot.spec.type == "switch" else slots.as_typed(slot)
            assert f'data-set="{hands.panel.draft.order} {index} {slot.name}"' in hands.html
            assert slots.value_of(slot.spec, typed) == slot.value
        assert "has a fault" not in hands.html
    assert gallery.from_text(hands.kept["text"]).mission == hands.mission


def test_a_new_kind_of_block_needs_no_change_to_the_editor(folder, monkeypatch):
    class Beacon(Block):
        kind, heading, topic = "beacon", "Beacon", "Events"
        at: tuple[float, float] = point("Where it burns", (1, 1))
        turn: int = whole("Lit in", 1, 9, 2)

        def wording(self, mission):
            return "A beacon at {at} is lit in turn {turn}."

    monkeypatch.setitem(kinds(), "beacon", Beacon)
    hands = Hands(folder)
    assert hands.offered("+ Beacon") and hands.panel.board.shown["tools"][-1]["label"] == "Beacon"
    hands.draw("beacon", (5, 6))
    hands.gesture("move", block=hands.panel.draft.chosen, spot=0, twin=False, points=[(7, 8)])
    hands.set("Lit in", "3")
    assert "A beacon at (7, 8) is lit in turn 3." in hands.mission.rules.values()


def test_a_problem_offers_the_blocks_that_would_mend_it(folder):
    hands = Hands(folder)
    hands.draw("objective", (36, 24))
    hands.set("What is counted", "held")
    problem = re.findall(r'kit-problem">(.*?)</div>', hands.html)[0]
    assert "+ Holding" in problem and "block" not in problem


def test_each_thing_is_drawn_with_its_twin_and_a_twin_drags_the_original(folder):
    hands = Hands(folder)
    assert [tool["kind"] for tool in shapes.tools()] == ["zone", "terrain", "objective"]
    zone = hands.draw("zone", (50, 40), (72, 48))
    assert (zone.side, sorted(zone.corners)) == ("both", [(0, 0), (22, 8)])
    assert hands.draw("zone", (30, 20), (42, 28)).side == "nobody"
    assert hands.draw("zone", (0, 30), (10, 48), (0, 48), mirror=False).side == "red"
    wood = hands.draw("terrain", (10, 10), (20, 16))
    assert (wood.at, wood.width, wood.depth, wood.mirrored) == ((15, 13), 10, 6, True)
    index = hands.mission.index(wood)
    hands.gesture("move", block=index, twin=True, points=[(60, 40), (70, 44)])
    assert (hands.mission.blocks[index].at, hands.mission.blocks[index].depth) == ((7, 6), 4)
    hands.set("Kind", "ruin")
    assert hands.mission.blocks[index].name == "Ruin"
    hands.draw("objective", (36, 24))
    spots = hands.draw("objective", (10, 20))
    assert spots.at == ((36, 24), (10, 20), (62, 28))
    hands.gesture("choose", block=hands.mission.index(spots), spot=2)
    hands.gesture("erase")
    assert hands.mission.every(type(spots))[0].at == ((36, 24),)


@pytest.mark.parametrize("mirror", [True, False])
@pytest.mark.parametrize("use", ["Deploy in it", "Hold it", "Reach it"])
def test_a_suggestion_leaves_a_mission_that_plays(folder, use, mirror):
    hands = Hands(folder)
    hands.draw("zone", (0, 0), (36, 14), mirror=mirror)
    hands.press(use)
    if use == "Hold it":
        hands.press("Score at the end")
    assert hands.mission.problems == [] and "kit-advice" not in hands.html


def test_a_zone_drawn_on_each_map_has_one_name(folder):
    hands, names = Hands(folder), []
    for corner in ((72, 12), (12, 40)):
        hands.press("+ Map")
        zone = hands.draw("zone", (0, 0), corner)
        names.append((zone.name, zone.map))
    assert names == [("zone", "Map"), ("zone", "Map B")]


def test_a_new_table_size_keeps_things_by_their_edge_or_the_centre(folder):
    hands = Hands(folder)
    spots = hands.draw("objective", (36, 24)), hands.draw("objective", (6, 10))
    hands.set("Width", "48")
    assert hands.mission.every(type(spots[0]))[0].at == ((24, 24), (6, 10), (42, 38))


@pytest.mark.parametrize(
    ("type_", "typed", "value"),
    [
        ("number", ' 2,5" ', 2.5),
        ("number", "\uff11\uff12 cm", 12),
        ("whole", "4+", 4),
        ("turns", "4, 2 and 2", (2, 4)),
        ("points", "(1, 2) and (3.5, 4)", ((1, 2), (3.5, 4))),
        *(("whole", typed, None) for typed in ("1.5", "nan", "1e1", "31", "1,000", "two")),
        *(("points", typed, None) for typed in ("1, 2, 3", "left")),
    ],
)
def test_numbers_are_read_as_people_type_them(type_, typed, value):
    spec = Spec(type_, "It", 1, 30)
    if value is None:
        with pytest.raises(kit.KitError, match="“It”"):
            slots.value_of(spec, typed)
    else:
        assert slots.value_of(spec, typed) == value


def test_what_is_refused_stays_on_screen_and_text_stays_text(folder):
    hands = Hands(folder)
    hands.set("Second side", "Blue")
    assert "two different names" in hands.html and hands.mission == templates.blank()
    hands.set("Story", "x" * 2001)
    assert "x" * 2001 in hands.html and "kit-refused" in hands.html
    for label in ("Title", "Story", "Credit"):
        hands.set(label, '"></textarea><img src=x>')
    hands.press("+ Zone")
    hands.set("Name", '"><img src=x>')
    rules = hands.html
    hands.press("Brief and print")
    hands.save()
    assert "<img" not in rules + hands.html and "&lt;img" in hands.panel.tabs.html
    assert "<img" not in next(folder.parent.glob("notebooks/*")).read_text()


def test_a_second_tap_on_remove_takes_nothing_else_and_undo_brings_it_back(folder):
    hands = Hands(folder)
    remove = hands.offered("Remove")[0]
    for _ in range(2):
        hands.panel.hear({"do": remove})
    assert len(hands.mission.blocks) == 2 and "never come on" in hands.html
    hands.press("Try it")
    assert not hands.panel.trial and "cannot be played yet" in hands.html
    assert hands.save() and list(folder.iterdir()) == []
    hands.press("Undo")
    assert hands.mission == templates.blank()


def test_a_draft_is_kept_until_it_is_saved(folder):
    hands = Hands(folder)
    assert not hands.kept["listed"]
    hands.save()
    hands.set("Turns", "4")
    reloaded = Hands(folder, was_open=hands.kept["text"])
    assert reloaded.mission == hands.mission and reloaded.kept["listed"]
    later = Hands(folder, "", drafts=["{damaged", hands.kept["text"]])
    later.panel.hear({"do": f"start {hands.kept['key']}"})
    assert later.save()[0] == "my-mission.toml" and not later.kept["listed"]
    assert kit.load(folder / "my-mission.toml").mission.length.turns == 4


def test_only_the_organisers_save_reaches_the_start_page(folder, monkeypatch):
    Hands(folder).save()
    [card] = menu.variants(folder.parent)
    assert (card.title, card.link) == ("My mission", "/scenario/custom?variant=my-mission.toml")
    monkeypatch.setenv(visitors.VARIABLE, json.dumps({"organiser": False}))
    guest = Hands(folder, card.file)
    guest.set("Turns", "3")
    assert tomllib.loads(guest.save()[1].decode())["length"] == {"turns": 3}
    assert [kit.load(path).mission for path in folder.iterdir()] == [templates.blank()]


def test_saving_loses_no_other_mission_and_no_comment(folder):
    by_hand = "# Mine\n" + mission_file.to_toml(templates.blank())
    (folder / "my-mission.toml").write_text(by_hand)
    other, own = Hands(folder), Hands(folder, "my-mission.toml")
    for hands, turns in ((other, "3"), (own, "4"), (own, "5")):
        hands.set("Turns", turns)
        hands.save()
    turns = {name: mission.length.turns for name, mission in mission_folder.missions(folder).items()}
    assert turns == {"my-mission.toml": 5, "my-mission-2.toml": 3}
    assert (folder / "my-mission.toml.by-hand.bak").read_text() == by_hand


def test_a_hand_written_file_opens_with_its_problems_and_a_variant_is_named_as_one(folder):
    def upload(content):
        hands.panel.upload.heard(
            {"name": "a.toml", "size": len(content), "start": 0, "last": True}, [content]
        )

    hands = Hands(folder, "")
    upload(b'ruleset = "evacuation"')
    assert "a.toml is not a mission" in hands.html
    upload(b'\xef\xbb\xbfruleset = "custom"\r\n[[deploy]]\r\nzone = "own halv"\r\n')
    assert "kit-wrong" in hands.html and "own half" in hands.html


def test_a_trial_game_is_listed_nowhere(folder):
    hands = Hands(folder, "signal-posts")
    hands.press("Try it")
    session = hands.panel.trial.play.session
    session._keep()
    assert session.saved_games.stamp(session.game.id) and autosave.newest_first() == []


def test_is_it_fair_plays_the_draft_and_says_what_it_left_out(folder, monkeypatch):
    monkeypatch.setattr(fairness, "GAMES", 2)
    with ThreadPoolExecutor(1) as executor:
        hands = Hands(folder, "relief", executor=executor)
        hands.press("Is it fair?")
        hands.panel.fairness.run.thread.join(120)
    told = hands.panel.fairness.widget.html
    assert "Wins in 2 games" in told and "starts pinned" in told and "<progress" not in told


def test_the_brief_opens_at_its_top_and_more_is_offered_only_where_there_is_more(folder):
    hands, sent = Hands(folder), []
    before = len(hands.offered("More"))
    hands.press("+ Turn order")
    assert len(hands.offered("More")) == before and not hands.offered("Less")
    hands.panel.words.send = sent.append
    hands.press("Brief and print")
    assert "h2" in sent[-1]["reveal"]


def test_a_second_deployment_is_the_other_sides_and_an_arrival_is_left_some_units(folder):
    hands = Hands(folder)
    hands.press("+ Deployment")
    hands.press("+ Arrival")
    groups = [(b.kind, b.side, b.share) for b in hands.mission.blocks if b.kind in ("deploy", "arrive")]
    assert groups == [("deploy", "blue", 50), ("deploy", "red", 100), ("arrive", "blue", 100)]
    assert not hands.mission.problems
