"""A study's page: one HTML file that needs no script and no network. All text is escaped."""

from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from html import escape

from kit.core import words
from kit.display.charts import Marked
from kit.panels.results import report
from kit.panels.widgets import markup
from kit.plots import picture
from kit.printing.pdf import table_pack
from kit.scenario.definition import Scenario
from kit.simulation.findings import Experiment, Finding


def page(experiment: Experiment, finding: Finding) -> str:
    scenario, now = experiment.match.scenario, datetime.now()
    head = markup.sentence(f"A study of simulated games. Made on {now.day} {now:%B %Y}.", classes="kit-quiet")
    head += f"<h1>{escape(scenario.title)}</h1>{markup.sentence(_changes(scenario), classes='notice')}"
    if finding.done < 1:
        head += markup.sentence("This study was stopped before its end.", classes="notice")
    sections = {
        "The mended scenario": _mended(scenario.variant(**finding.proposal)) if finding.proposal else "",
        "What this rests on": "".join(map(markup.sentence, _basis(experiment))),
    }
    more = "".join(f"<section><h2>{title}</h2>{body}</section>" for title, body in sections.items() if body)
    tables = "".join(picture.marked(chart) for chart in finding.charts if isinstance(chart, Marked))
    body = f'<header>{head}</header><main class="study">{finding._repr_html_()}{tables}{more}</main>'
    return report.document(scenario, "a study", body)


def _changes(scenario: Scenario) -> str:
    return f"Changed: {'; '.join(changes)}." if (changes := scenario.changes()) else ""


def _link(text: str, name: str, kind: str, content: bytes) -> str:
    return f'<a download="{escape(name)}" href="data:{kind};base64,{b64encode(content).decode()}">{text}</a>'


def _mended(variant: Scenario) -> str:
    name = f"{variant.name} mended"
    file = _link("Its scenario file", f"{name}.toml", "application/toml", variant.to_toml().encode())
    pack = _link("Its table pack", f"{name}.pdf", "application/pdf", table_pack(variant).pdf)
    return f"{markup.sentence(_changes(variant))}<p>{file} · {pack}</p>"


def _basis(experiment: Experiment) -> Iterator[str]:
    match = experiment.match
    forces = "the example's forces" if match.view is None else "the game in Play"
    yield (
        f"Computer players played up to {experiment.games:,.0f} games of each case, with {forces} and seed "
        f"{experiment.seed:.0f}. Brackets hold 95% intervals, which cover the dice, and not the players' skill."
    )
    yield from match.whole.basis
    for side in match.scenario.sides:
        for name, style in match.whole.scripts(side).items():
            yield f"{words.capital(name)} ({side}): {style.about}"
