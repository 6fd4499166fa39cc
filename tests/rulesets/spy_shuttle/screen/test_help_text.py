from kit.rulesets.spy_shuttle.rules.combat_dice import ATTACK, DEFENCE
from kit.rulesets.spy_shuttle.rules.manoeuvres import DRIFT, STRESSED
from kit.rulesets.spy_shuttle.rules.ranges import BANDS
from kit.rulesets.spy_shuttle.screen.help_text import TERMS


def test_the_terms_give_the_rules_own_numbers():
    red, green = ATTACK.symbols.count, DEFENCE.symbols.count
    assert f"{ATTACK.sides} faces, {red('hit')} are hits, {red('critical')} is a critical" in TERMS["dice"]
    assert f"and {red('focus')} are focus. Of a" in TERMS["dice"]
    assert f"{DEFENCE.sides}, {green('evade')} are evades and {green('focus')} are focus" in TERMS["dice"]
    assert f"{STRESSED.colour} {STRESSED.name}" in TERMS["stress"]
    assert f"{DRIFT.colour} {DRIFT.name}" in TERMS["ion"]
    assert f"range 1 to {BANDS}" in TERMS["lock"]
