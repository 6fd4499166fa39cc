"""What the what-if questions say."""

import kit

LAB = kit.load("research-lab")


def ask(title, **changes):
    what_if = LAB.rules.what_if
    return what_if.questions[title](LAB.settings, what_if.start(LAB.settings, LAB.example).edited(**changes))


def test_the_race_at_a_run_and_at_a_sprint():
    assert ask("Who wins the race?").board.rows[0] == ("1", "3", "6", "6", "12 (late)")
    assert ask("Who wins the race?", pace="sprint").board.rows[1] == ("2", "3", "6", "3", "6")
    assert ask("Who wins the race?", enters=2).board.rows[3][3:] == ("4", "7 (50%)")


def test_what_if_reads_out_shots_blasts_and_munitions():
    assert ask("Will the shots get through?").sentences[0].startswith("2 fields: 36% get through")
    assert ask("Will the shots get through?", arc=True).sentences[0].startswith("3 fields: 18% get through")
    assert "13% of shots" in ask("Where is the cover?").sentences[0]
    assert "5 pins, halved to 2" in ask("What if it lands in a field?", falling="net").sentences[0]
    assert (
        "(57, 33)" in ask("What if it lands in a field?", falling="munition", landing=(55, 33)).sentences[0]
    )
