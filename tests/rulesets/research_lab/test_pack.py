"""The printed summary, against the numbered rules that it cites."""

import re

import kit

# No two are alike, and none is the published value.
NUMBERS = {"entry_range": 11, "first_wave": 40, "turns": 9, "passes_on": 7, "blast_divisor": 4}


def numbers(text):
    return set(re.findall(r"(?<![LD\d])\d+", text))


def test_every_number_in_the_summary_is_in_a_rule_that_it_cites():
    scenario = kit.load("research-lab").variant(**NUMBERS)
    pack, printed = scenario.rules.pack(scenario.settings), set()
    phases = scenario.rules.turn_order.phases(scenario.settings)
    for line in (*(f"{phase.what} {phase.rules}" for phase in phases), *pack.cutouts[0].notes):
        cited = " ".join(scenario.summaries[rule] for rule in re.findall(r"L\d+", line))
        assert cited and numbers(line) <= numbers(cited), line
        printed |= numbers(line)
    assert printed >= set(map(str, NUMBERS.values()))
