"""The box that answers questions."""

from kit.panels.learn.rule_search import Argument


def test_answers_have_titles_and_no_answer_offers_the_rules_by_topic(barrage):
    box = Argument()
    box.show(barrage)
    pane = box.widget.children[1]
    box.ask("how far does a meteor scatter")
    assert pane.html.startswith("<ul><li>") and "Meteor scatter" in pane.html.split("</li>")[0]
    box.ask("<b>unicorn")
    assert "No rule seems" in pane.html and "Winning" in pane.html and "unicorn" not in pane.html
    assert all(f'data-tap="{number}"' in pane.html for number in barrage.summaries)
    box.ask("x" * 501)
    assert "too long" in pane.html
