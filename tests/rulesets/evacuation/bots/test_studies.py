from itertools import product

import pytest

from kit.bots.studies import Balance


@pytest.mark.slow
def test_every_case_of_every_search_can_be_played_at_both_ends(evacuation):
    searches = [study for study in evacuation.whole_game.questions.values() if isinstance(study, Balance)]
    assert searches
    for search in searches:
        for case, bonus in product(search.cases, (search.low, search.high)):
            assert evacuation.variant(**case.changes, attacker_bonus=bonus).simulate(1).games == 1
