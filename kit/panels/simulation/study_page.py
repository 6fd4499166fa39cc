"""A study's page: one HTML file that needs no script and no network. All text is escaped."""

from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from html import escape

from kit.core import words
from kit.display import chart_tables
from kit.display.charts import Chart, Marked
from kit.panels.results import report
from kit.panels.widgets import markup
from kit.play import saves
from kit.plots import picture
from kit.printing.pdf import table_pack
from kit.rules.army_lists import some, strength
from kit.rules.referee import UMPIRE
from kit.scenario.definition import Scenario
from kit.simulation import own_forces
from kit.simulation.findings import Experiment, Finding, Sight
from kit.simulation.match import Match
from kit.simulation.mends import MEND

_HOW_TO_READ = (
    "Computer players played these games. A share of wins counts a draw as half. "
    "Brackets hold 95% intervals, which allow for the luck of the dice, but not for the players’ skill."
)


def page(experiment: Experiment, finding: Finding) -> str:
    scenario, now = experiment.match.scenario, datetime.now()
    head = markup.sentence(f"A study of simulated games. Made on {now.day} {now:%B %Y}.", classes="kit-quiet")
    head += f"<h1>{escape(scenario.title)}</h1>{markup.sentence(_changes(scenario), classes='notice')}"
    if finding.done < 1:
        head += markup.sentence("This study was stopped before its end.", classes="notice")
    played = own_forces.kept_in(scenario, experiment.match.view)
    if finding.proposal:
        files = _files(played.variant(**finding.proposal), "mended")
    else:
        files = _files(played, "variant") if played != scenario.original else ""
    said = [*map(markup.sentence, finding.sentences)]
    for claim in finding.claims:
        said += [claim.html(), *map(_sight, claim.sights), *map(drawn, claim.charts)]
        if claim.question == MEND and finding.proposal:
            said, files = [*said, files], ""
    said += [files, *map(drawn, finding.charts)]
    basis = (
        f"<section><h2>What this rests on</h2>{''.join(map(markup.sentence, _basis(experiment)))}</section>"
    )
    legend = markup.sentence(_HOW_TO_READ if finding.games else "", classes="kit-quiet")
    body = f'<header>{head}</header><main class="study">{legend}{"".join(said)}{basis}</main>'
    return report.document(scenario, "a study", body)


def _changes(scenario: Scenario) -> str:
    return f"Changed: {'; '.join(changes)}." if (changes := scenario.changes()) else ""


def _link(text: str, name: str, kind: str, content: bytes) -> str:
    return f'<a download="{escape(name)}" href="data:{kind};base64,{b64encode(content).decode()}">{text}</a>'


def drawn(chart: Chart) -> str:
    return picture.marked(chart) if isinstance(chart, Marked) else chart_tables.table(chart)


def _sight(sight: Sight) -> str:
    game = sight.game or sight.run.results.game(sight.number)
    scenario, name = game.scenario, f"{game.scenario.name} simulated game {sight.number}.json"
    scene = scenario.rules.scene(scenario.settings, game.view(UMPIRE, sight.at))
    link = _link(f"save game {sight.number}", name, "application/json", saves.to_text(game).encode())
    caption = f"{escape(sight.label)}: {link}, and open it in Play. This is the table after that choice."
    return (
        f"<figure><figcaption>{caption}</figcaption>{picture.picture(scene, scenario.sides, True)}</figure>"
    )


def _files(variant: Scenario, called: str) -> str:
    name = f"{variant.name} {called}"
    file = _link("Its scenario file", f"{name}.toml", "application/toml", variant.to_toml().encode())
    pack = _link("Its table pack, to print", f"{name}.pdf", "application/pdf", table_pack(variant).pdf)
    what, changes = "This variant", []  # whose changes head the page
    if called == "mended":
        what, changes = "The mended scenario", [f"“{change}”" for change in variant.changes()]
    if variant.example != variant.original.example:
        changes.append("your forces and table")
    what += f", with {words.listed(changes)}." if changes else "."
    return f'<p class="notice">{escape(what)} {file} · {pack}</p>'


def _forces(match: Match) -> Iterator[str]:
    if match.view is None:
        yield "The forces and table are the example’s."
        return
    scenario = match.scenario
    yield f"The forces and table are those of a game, from “{scenario.rules.status(scenario.settings, match.view)}”."
    for side in scenario.sides:
        force = match.view.force(side)
        yield f"{words.capital(side)}: {strength(force)}. {some(unit.name for unit in force)}."


def _basis(experiment: Experiment) -> Iterator[str]:
    match = experiment.match
    yield f"Each case had up to {experiment.games:,.0f} games, with seed {experiment.seed:.0f}."
    yield from _forces(match)
    yield " ".join(match.whole.basis)
    yield from styles(match.scenario)


def styles(scenario: Scenario) -> Iterator[str]:
    """What each script does. One that both sides have is told once."""
    whose: dict[tuple[str, str], list[str]] = {}
    for side in scenario.sides:
        for name, style in scenario.whole_game.scripts(side).items():
            whose.setdefault((name, style.about), []).append(side)
    for (name, about), sides in whose.items():
        yield f"{words.capital(name)} ({words.listed(sides)}): {about}"
