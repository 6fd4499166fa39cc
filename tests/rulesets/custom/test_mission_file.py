"""Reading, checking, editing and writing a mission's file."""

import re
import tomllib
from pathlib import Path

import pytest

import kit
from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.parts.slots import Slot
from tests.rulesets.custom.positions import problems, written
from tests.scenario.test_variants import check

GUIDE = (Path(__file__).parents[3] / "docs" / "missions.md").read_text(encoding="utf-8")
BRIDGE = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[0]
LEAST = '[[deploy]]\n[[score]]\nwhat = "destroyed"\n[length]\n'
SLIPS = {
    "[[scroe]]": "there is no block called 'scroe'. Did you mean 'score'?",
    '[[zone]]\nname = " "': "'name' cannot be empty",
    "widht = 3": "there is no key called 'widht'. Did you mean 'width'?",
    '[[score]]\n[[score]]\nwhat = "hled"': "Block “score 2”: 'what' is 'hled': that is not known. Did you mean 'held'?",
    '[[zone]]\nname = "Camp"\nwihtin = 3': "Block “zone” (Camp): 'wihtin' is not known. Did you mean 'within'?",
    '[[deploy]]\nzone = "own hlaf"': "'zone': there is no place called 'own hlaf'. Did you mean 'own half'?",
    '[[score]]\nside = "bleu"': "there is no side called 'bleu'. Did you mean 'blue'?",
    '[[score]]\npoints = "1 + turn"': "'points' is '1 + turn': should be a number",
    "[length]\nturns = true": "'turns' is True: should be a number",
    "[length]\nturns = 31": "'turns' is 31: must be from 1 to 30",
    "[length]\nwidth = 31": "'width' belongs at the top of the file",
    "length = 6": "'length' is a block. Put its keys under a [[length]] line",
    'sides = ["red", "Red"]': "two different names",
    'sides = ["red", "umpire"]': "which the kit uses for something else",
    'sides = ["red", "<b>"]': "use only letters",
    "[settings]\nturns = 3": "Change each number in its own block",
    "[[length]]\n[[length]]": "too many length blocks: the limit is 1",
    "[[reminder]]\n" * 5000: "too many blocks: the limit is 120",
    "[[place]]\ncount = 12\n" * 3: "too many objectives: the limit is 24",
}
PROBLEMS = {
    LEAST
    + "[[place]]\nfrom_edges = 30": "Block “place” (Objective): It cannot be placed: no spot keeps to all its limits.",
    LEAST + "[[place]]\ncount = 5\none_per_quarter = true\nfrom_centre = 1": "room for only 4 of 5",
    LEAST + "[[objective]]\nat = [80, 10]": "It cannot be placed: that is off the table.",
    LEAST + "[[objective]]\n[[score]]": "Block “score 2”: Nothing says how these objectives are held.",
    LEAST + '[[score]]\nwhat = "escaped"': "Add an exit block.",
    LEAST + '[[score]]\nwhat = "lost"\nwhen = "turn-end"\nturns = [7]': "It never happens",
    LEAST + "[[arrive]]\nturn = 7": "They never arrive: the last turn is 6.",
    LEAST + "[[event]]\n[[result]]\nlow = 7\ntext = 'Rain'": "D6 cannot roll 7.",
    LEAST.replace("[[score]]", '[[score]]\nside = "blue"'): "Red cannot score or win.",
    LEAST.replace("[length]", ""): "The game cannot end.",
    LEAST.replace("[[deploy]]", "[[deploy]]\nshare = 50"): "Blue has 3 units that never come on.",
    LEAST.replace(
        "[[deploy]]", '[[deploy]]\nzone = "centre"\nwithin = 2'
    ): "There is no room for Blue squad 1.",
}


def test_the_guides_mission_is_checked_and_its_rules_are_listed(tmp_path):
    code, told = check(tmp_path / "bridge.toml", BRIDGE)
    assert code == 0 and "Warning" not in told
    assert "At the end of each turn, each side scores 1 for each objective it holds." in told
    code, told = check(tmp_path / "bridge.toml", BRIDGE.replace('"own bank"', '"own bnak"'))
    assert code == 1 and "Block “deploy”" in told and "Did you mean 'own bank'?" in told


def test_the_guide_names_every_block_and_template():
    assert [name for name in (*kinds(), *templates.names()) if f"`{name}`" not in GUIDE] == []


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip[:30])
def test_a_slip_is_told_with_its_block_its_cause_and_the_nearest_word(slip):
    with pytest.raises(kit.KitError, match=f"^test.toml.*{re.escape(SLIPS[slip])}"):
        written(slip)


@pytest.mark.parametrize("text", PROBLEMS, ids=PROBLEMS.values())
def test_a_problem_is_found(text):
    assert problems(LEAST) == [] and PROBLEMS[text] in " ".join(problems(text))


def test_a_file_as_people_type_it_reads_like_a_clean_one(tmp_path):
    typed = (
        BRIDGE.replace("own bank", "Own  Bank")
        .replace("turn-end", "Turn end")
        .replace("needs = 4", 'needs = "4+"')
    )
    typed = (
        typed.replace("[[hold]]", "[Hold]").replace('"attacker"', '" Attacker"').replace("= 50", '= "50%"')
    )
    (tmp_path / "clean.toml").write_text(BRIDGE, encoding="utf-8")
    (tmp_path / "typed.toml").write_text(typed, encoding="utf-8-sig", newline="\r\n")
    assert kit.load(tmp_path / "typed.toml") == kit.load(tmp_path / "clean.toml")


@pytest.mark.parametrize("name", templates.names())
def test_what_is_written_is_short_and_reads_back_the_same(name):
    mission = kit.load(name).mission
    text = mission_file.to_toml(mission)
    assert mission_file.from_data(tomllib.loads(text)) == mission and len(text.splitlines()) <= 80


def test_a_users_words_stay_as_they_are():
    words = 'A "quoted" \\ {side} [x] $length_turns 橋 ' * 6
    mission = (
        templates.blank().headed(story=words, sides=("攻撃", "défense")).plus(kinds()["reminder"](text=words))
    )
    scenario = written(mission_file.to_toml(mission).split("\n", 3)[3])
    assert scenario.briefing[0] == words.strip() and words.strip() in scenario.summaries["M3"]
    assert scenario.simulate(1).games == 1


def test_a_sentence_has_a_slot_for_each_choice_in_it():
    mission = templates.blank().plus(kinds()["score"](when="turn-end"))
    pieces = mission.blocks[2].sentence(mission)
    shown = "".join(f"[{piece.shown}]" if isinstance(piece, Slot) else piece for piece in pieces)
    assert shown == "[at the end of each turn], [each side] scores [1] for [each] [objective it holds]."
    assert list(pieces[2].options) == ["both", "blue", "red"]


def test_whatever_refers_to_a_zone_or_a_side_follows_its_new_name():
    mission = kit.load("relief").mission.edited(0, name="trench").headed(sides=("raiders", "garrison"))
    assert mission.problems == [] and mission.rules["M3"].startswith("Garrison deploys 50%")
    assert mission.rules["M3"].endswith("in “trench”.")
