"""The check of a scenario, on games whose true chances are known."""

import re
from dataclasses import replace

import pytest

import kit
from kit.bots.studies import Case, Outcome
from kit.panels.simulation import study_page
from kit.rules.actions import Move
from kit.simulation import assumptions, cache, claims, idle_rules, mends, scenario_check, tricks
from kit.simulation.assumptions import Screen
from kit.simulation.club_results import club_claims
from kit.simulation.estimates import Estimate
from kit.simulation.findings import ASSUMPTIONS, PLAYERS, Claim, Experiment, Finding, Run
from kit.simulation.match import Match
from kit.simulation.parameters import parameter
from kit.simulation.stages import Stages
from tests.play.endings import finish, shelve, started

FAIR, TRICK, RULES = "Is it fair?", "Is there a trick that the styles miss?", "Which rules never matter?"


@pytest.fixture(autouse=True)
def few_logs(monkeypatch):
    """Games with logs are really played, so each run gives its first again and again."""
    real, games = Match.game, {}

    def game(match, seed, number, *note):
        if note:
            return real(match, seed, number, *note)
        if match.scenario.ruleset not in games:
            games[match.scenario.ruleset] = real(match, seed, number)
        return games[match.scenario.ruleset]

    monkeypatch.setattr(Match, "game", game)
    monkeypatch.setattr(scenario_check, "BEST_LOGS", 1)
    monkeypatch.setattr(scenario_check, "OTHER_LOGS", 1)
    monkeypatch.setattr(type(kit.load("orbital-barrage").whole_game), "secrets", {})


def checked(scenario, games=200):
    findings = list(scenario_check.check(Experiment(Match.of(scenario), games, 1)))
    done = [each.done for each in findings]
    assert done == sorted(done) and done[-1] == 1 and all(each.doing for each in findings)
    return findings[-1], {claim.question: claim for claim in findings[-1].claims}


def finished(stage):
    try:
        while True:
            next(stage)
    except StopIteration as end:
        return end.value


def skilled(chance, first, second):
    poor = {"random", "do nothing"}
    return chance if (first in poor) == (second in poor) else 0.02 if first in poor else 0.98


def test_an_even_game_is_passed(barrage, rig):
    rig(lambda _, *styles: skilled(0.5, *styles))
    finding, said = checked(barrage)
    assert mends.MEND not in said and not finding.proposal
    answers = {
        "Does skill beat luck?": "Yes.",
        "Is there one dominant plan?": "No.",
        "Can a side win by doing nothing?": "No.",
    }
    for question, answer in answers.items():
        assert (said[question].headline, said[question].depends) == (answer, ())
    assert re.fullmatch(r"Yes: the defender can expect [45]\d% of the wins\.", said[FAIR].headline)
    assert said[FAIR].depends == () and all(claim.holds for claim in said.values())
    assert said[TRICK].headline.startswith("None was found") and not said[TRICK].sights


def test_a_rigged_game_is_caught_and_mended_by_the_number_that_rigs_it(barrage, rig):
    rig(lambda settings, *styles: skilled(0.85 + (barrage.settings.scatter - settings.scatter) / 12, *styles))
    finding, said = checked(barrage)
    assert re.fullmatch(r"No: it favours the defender, with 8\d% of the wins\.", said[FAIR].headline)
    assert said[FAIR].depends == ()
    assert "mends it" in said[mends.MEND].answer and said[mends.MEND].depends == ()
    assert finding.proposal == {"scatter": pytest.approx(barrage.settings.scatter + 4.2, abs=1.3)}
    assert "Meteor scatter" not in said[RULES].answer and "made no difference" in said[RULES].headline


def test_two_changes_are_made_together_if_neither_is_enough_alone(barrage, rig):
    def chance(settings, *styles):
        helps = settings.scatter > usual.scatter, settings.turns > usual.turns
        return skilled(0.96 - 0.23 * sum(helps), *styles)

    usual = barrage.settings
    rig(chance)
    finding, said = checked(barrage)
    assert finding.proposal.keys() == {"scatter", "turns"} and "mends it" in said[mends.MEND].answer
    assert said[mends.MEND].headline.count("in place of") == 2


def test_a_hopeless_game_is_said_to_have_no_mend_and_no_plan_that_matters(barrage, rig):
    rig(lambda *_: 1)
    finding, said = checked(barrage, 40)
    assert not finding.proposal and said[mends.MEND].headline.startswith("No change to its numbers")
    assert said["Is there one dominant plan?"].headline == "No: the defender wins with any of its styles."
    assert "It is 100% with every pair of styles." in said[FAIR].answer


def test_a_dominant_plan_a_game_of_luck_and_the_range_of_the_assumptions_are_named(barrage, rig):
    def chance(settings, _, attacker):
        guns = (settings.gun_range > usual.gun_range) - (settings.gun_range < usual.gun_range)
        return (
            0.5
            + 0.2 * (attacker not in ("bunch", "random"))
            + 0.3 * guns
            + 0.3 * (settings.winner != usual.winner)
        )

    usual = barrage.settings
    rig(chance)
    _, said = checked(barrage, 400)
    assert "“bunch” for the attacker" in said["Is there one dominant plan?"].headline
    assert said["Does skill beat luck?"].headline == "These games do not show it."
    assert (said[FAIR].headline[:4], said[FAIR].depends) == ("Yes:", (PLAYERS, ASSUMPTIONS))
    low, high = re.search(r"own assumptions gives (\d+)% to (\d+)%: .*Range of", said[FAIR].answer).groups()
    assert (int(low), int(high)) == pytest.approx((20, 80), abs=6)
    assert "Reading the rules another way changes the verdict" in said[FAIR].answer


def test_a_change_that_only_brings_draws_is_no_mend_but_a_ruling_may_be(monkeypatch):
    def outcome(match, seed, number):
        settings, winner = match.scenario.settings, match.scenario.sides[number % 2]
        pays = settings.no_attempt * (1 if settings.never_trying == extraction.settings.never_trying else -1)
        if match.styles["attacker"] in ("sit still", "do nothing"):
            winner = "attacker" if pays > 0 else "defender" if pays else "draw"
        elif not pays:
            winner = "defender"
        return Outcome(winner, (0, pays), 6, "Time")

    monkeypatch.setattr(Match, "outcome", outcome)
    extraction = kit.load("agent-extraction")
    finding, said = checked(extraction, 40)
    assert "only turns it into a draw" in said[mends.MEND].answer and list(finding.proposal) == [
        "never_trying"
    ]
    _, said = checked(extraction.variant(no_attempt=0), 40)
    assert said[FAIR].headline == "It is even, but most games are drawn."
    assert said["Can a side win by doing nothing?"].headline.endswith("the attacker can draw that way.")


@pytest.mark.parametrize(
    ("chance", "verdict"),
    [
        (0.64, "Probably not: it favours the defender, with 6"),
        (0.4, "Probably not: it favours the attacker, with 6"),
        (0.57, "Probably: the defender can expect 5"),
        (0.2, "No: it favours the attacker, with "),
    ],
)
def test_a_verdict_is_only_probable_while_its_interval_reaches_what_is_fair(barrage, rig, chance, verdict):
    rig(lambda *_: chance)
    assert claims.fairness(barrage.match_ups(games=200, seed=1)).headline.startswith(verdict)


def test_skill_does_not_beat_luck_if_one_side_wins_at_random(barrage, rig):
    rig(lambda _, defender, attacker: 1 if attacker == "random" else 0.75 if defender == "random" else 0.92)
    headline = claims.skill(barrage.match_ups(games=200, seed=1)).headline
    assert headline == "It helps, but the defender can win even by playing at random."


def test_a_few_games_do_not_show_that_it_is_fair(barrage, rig):
    rig(lambda *_: 0.5)
    assert checked(barrage, 4)[1][FAIR].headline == "Too few games to say."


@pytest.mark.parametrize(
    ("by_style", "by_list", "depends"),
    [(0, 0, ()), (0.22, 0, (PLAYERS,)), (0, 0.23, (ASSUMPTIONS,)), (0.22, 0.23, (PLAYERS, ASSUMPTIONS))],
)
def test_a_pad_that_is_even_as_set_is_no_sound_mend_if_other_styles_or_lists_undo_it(
    rig, by_style, by_list, depends
):
    """Rigged: at 4 structure points the attacker gets 52% as set, 30% in other styles and 75% with other lists."""

    def chance(settings, defender, attacker):
        listed = by_list * (settings.attacker_list != usual.attacker_list)
        return skilled(
            0.48 + (settings.structure - 4) / 4 + by_style * (attacker != best) - listed, defender, attacker
        )

    evacuation = kit.load("evacuation").variant(structure=3)
    usual, best = evacuation.settings, next(iter(evacuation.styles["attacker"]))
    rig(chance)
    finding, said = checked(evacuation)
    assert finding.proposal == {"structure": 4} and said[mends.MEND].depends == depends
    assert (
        ("mends it" in said[mends.MEND].answer)
        == ("no sure mend" not in said[mends.MEND].headline)
        == (not depends)
    )


@pytest.mark.slow
def test_in_real_games_four_structure_points_hang_on_the_attackers_list(monkeypatch):
    monkeypatch.setattr(cache, "MOST_GAMES", 1000)
    stages, evacuation = Stages(), kit.load("evacuation").variant(structure=4)
    best = Experiment(match := Match.of(evacuation), 80, 2)
    grid = finished(stages.match_ups(best, {side: [style] for side, style in match.styles.items()}))
    screened = finished(assumptions.screen(stages, best, [parameter(match, "attacker_list")]))
    mend = mends.Mend(Case("4"), grid, finished(assumptions.reach(stages, best, grid, screened)))
    assert not claims.is_unfair(grid.estimate) and mend.depends == (ASSUMPTIONS,)
    assert "no sure mend" in mends.claim([mend]).headline


def test_the_clubs_games_under_the_same_rules_stand_beside_the_verdict(rig):
    for winner in ("blue", "blue", "orange", None):
        shelve(finish(started(), winner))
    rig(lambda *_: 1)
    lab = kit.load("research-lab")
    assert checked(lab, 2)[1]["And at the club?"].headline == "62% in 4 real games, beside 100% simulated."
    assert not list(club_claims(lab.variant(lab_vp=9), Estimate(1, 1, 1)))


def test_a_trick_is_reported_with_its_game_and_overturns_the_verdict(barrage, rig, monkeypatch):
    monkeypatch.setattr(tricks, "LOOKS", (("do nothing", 12), ("do nothing", 6)))
    rig(lambda _, defender, attacker: 0.05 if attacker == "do nothing" else skilled(0.5, defender, attacker))
    finding, said = checked(barrage)
    [sight] = said[TRICK].sights
    assert said[TRICK].headline == "Yes, for the attacker." and PLAYERS in said[FAIR].depends
    assert sight.run in finding.runs and sight.run.results.styles["attacker"] == "do nothing"
    assert f"of game {sight.number}: “" in said[TRICK].answer and "would have played" in said[TRICK].answer
    page = study_page.page(Experiment(Match.of(barrage), 200, 1), finding)
    assert f"simulated game {sight.number}.json" in page and "<svg" in page


def test_a_trick_is_told_by_a_move_that_the_script_would_not_have_made(monkeypatch):
    extraction = kit.load("agent-extraction").variant(extra_assault=-3)
    script, idle = (
        extraction.simulate(2, styles={"attacker": style}) for style in ("try early", "do nothing")
    )
    monkeypatch.setattr(tricks, "CONFIRMED", 4)
    monkeypatch.setattr(tricks, "WEIGHED", 2)
    run, experiment = Run(Case("Idle"), idle), Experiment(script.match, 2, 1)
    how, sight = finished(tricks.explained(Stages(), experiment, "attacker", run, script))
    assert "differed from “try early”" in how
    places = [each.at + 1 for each in tricks.departures(run, sight.number, "attacker", "try early")]
    assert (
        sight.game.over
        and sight.at in places
        and not list(tricks.departures(run, sight.number, "attacker", "do nothing"))
    )


def test_a_scripts_own_luck_is_not_told_as_a_departure_from_it():
    run = Run(Case(""), kit.load("spy-shuttle").simulate(1))
    assert "place_asteroid" in [step.record.action for step in run.results.game(1).steps]
    assert "place_asteroid" not in [each.move.name for each in tricks.departures(run, 1, "rebels", "kill")]


def test_moves_that_read_alike_in_the_log_are_told_apart():
    mine, theirs = (Move(print, unit="A", to=(x, 2.0)) for x in (1.234, 5.0))
    assert tricks._unlike(mine, theirs) == "to (1.2, 2.0)"


def test_a_rule_that_no_log_mentions_is_named_but_not_one_of_the_set_up():
    shuttle = kit.load("spy-shuttle").variant(rebel_ion=False)
    results = shuttle.simulate(1)
    seen = idle_rules.cited(results.game(1))
    unseen = idle_rules.unseen(shuttle, seen, Screen(Run(Case(""), results), []))
    assert "S10" in unseen and "S3" not in seen | unseen.keys()
    assert "S10" in idle_rules.claim(shuttle, unseen, 1, []).headline


@pytest.mark.parametrize(("name", "rule"), [("evacuation", "E7"), ("agent-extraction", "A5")])
def test_a_rule_that_only_forbids_or_defines_is_not_said_never_to_come_up(name, rule):
    scenario = kit.load(name)
    unseen = idle_rules.unseen(scenario, set(), Screen(Run(Case(""), scenario.simulate(1)), []))
    assert unseen and rule in scenario.rule_titles.keys() - unseen.keys()


def test_a_headline_ends_at_the_first_stop_outside_quotation_marks():
    claim = Claim("Why?", "“Lt. <b>: 4” mends it. More.\nAnd more.", (PLAYERS,))
    assert claim.headline == "“Lt. <b>: 4” mends it." and claim.folded().count("<p>") == 2
    assert "Depends on the players" in str(Finding(1, claims=(claim,))) and "<b>" not in claim.html()
    assert "holds" not in replace(claim, depends=None).html()
