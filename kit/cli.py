"""The `kit` command."""

import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from kit.armies import report as army_report
from kit.armies.files import read_army
from kit.core import words
from kit.core.errors import KitError, unknown
from kit.core.files import save_file
from kit.play import mission_folder, rulings
from kit.play.game import Game
from kit.printing import PAPERS, PARTS
from kit.public import Scenario, load, open_game
from kit.rules.army_lists import strength
from kit.rulesets.custom import templates
from kit.scenario import variant_file
from kit.scenario.setting_clashes import ways_out
from kit.simulation import cluster, runs, tools
from kit.simulation.findings import Experiment, Finding
from kit.simulation.match import Match
from kit.simulation.scenario_check import CHECK_GAMES
from kit.workfolder import newer_notice, work_folder

_port = click.option("--port", type=click.IntRange(1, 65535), help="The port to listen on.")
_no_browser = click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
_folder = click.option(
    "--folder", type=click.Path(file_okay=False, path_type=Path), help="Work on copies kept here."
)


@click.group(invoke_without_command=True)
@_port
@_no_browser
@_folder
@click.pass_context
def main(context: click.Context, port: int | None, no_browser: bool, folder: Path | None) -> None:
    """Open the scenario notebooks in JupyterLab."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # on Windows, a pipe cannot take every letter
    if context.invoked_subcommand is None:
        from kit.lab.server import serve  # slow to import, and only needed here

        serve(_prepared(folder), port, no_browser)
    # `kit --folder DIR club` is `kit club --folder DIR`
    context.default_map = {"club": context.params, "new": context.params}


@main.command()
@_port
@_no_browser
@_folder
@click.option("--tablets", is_flag=True, help="Let in other devices on this network, if they have the code.")
def club(port: int | None, no_browser: bool, folder: Path | None, tablets: bool) -> None:
    """Open the scenarios for a club night, with no code showing."""
    from kit.club.launcher import warm_kernels

    warm_kernels()  # it warms up while the server does
    from kit.club.server import serve  # slow to import, and only needed here

    try:
        serve(_prepared(folder), port, no_browser, tablets)
    except KitError as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.argument("name")
@click.option("--from", "template", metavar="TEMPLATE", help="Start from this template, not a blank table.")
@_folder
def new(name: str, template: str | None, folder: Path | None) -> None:
    """Write a new mission's file and its notebook into the work folder."""
    try:
        if template is not None and template not in templates.names():
            raise unknown("template", template, templates.names())
        mission = mission_folder.template(template) if template else templates.blank()
        file, notebook = mission_folder.start(_prepared(folder), name, mission)
    except KitError as error:
        raise click.ClickException(str(error)) from None
    click.echo(
        f"Wrote {file}\nand {notebook}\nChange it in a text editor, or under New scenario on the start page."
    )


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def check(file: Path) -> None:
    """Read a scenario (.toml), a saved game (.json) or an army list, and say what it holds."""
    try:
        click.echo(_report(file))
    except KitError as error:
        raise click.ClickException(str(error)) from None


@main.command("print")
@click.argument("scenario")
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The PDF file to write.")
@click.option("--paper", default="a4", show_default=True, metavar="|".join(PAPERS), help="The paper's size.")
@click.option(
    "--part",
    default="pack",
    show_default=True,
    metavar="|".join(PARTS),
    help="The whole pack, the newcomer's one page, or the brief alone.",
)
def print_pack(scenario: str, out: Path, paper: str, part: str) -> None:
    """Write the table pack of a scenario: a bundled name, or a .toml file."""
    from kit.printing.pdf import save_pack  # slow to import, and only needed here

    try:
        ruled, trouble = rulings.applied(load(scenario))
        printed = save_pack(ruled, out, paper := paper.lower(), part.lower())
    except KitError as error:
        raise click.ClickException(str(error)) from None
    pages = words.count(printed.pages, "page")
    click.echo(f"Wrote {out}: {pages} of {PAPERS[paper]}. Print it at 100%, on one side.")
    for warning in filter(None, (trouble, printed.warning)):
        click.echo(warning, err=True)


@main.command()
@click.argument("scenario")
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The HTML file to write.")
@click.option(
    "--army", multiple=True, metavar="[SIDE=]FILE", help="Play with this list. Give one for each side."
)
@click.option("--games", default=CHECK_GAMES, show_default=True, help="Games for each case.")
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same games.")
@click.option("--sweep", metavar="SETTING", help="Only try a range of this setting.")
@click.option("--balance", metavar="SETTING", help="Only find the value of this that gives even chances.")
@click.option("--compare", is_flag=True, help="Only compare a variant with the published scenario.")
@click.option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster.")
def study(
    scenario: str,
    out: Path,
    army: tuple[str, ...],
    games: int,
    seed: int,
    sweep: str | None,
    balance: str | None,
    compare: bool,
    scheduler: str | None,
) -> None:
    """Check if a scenario is fair, and what would mend it: a bundled name, a .toml file or a saved game."""
    from kit.panels.simulation import study_page  # slow to import, and only needed here

    if sum(map(bool, (sweep, balance, compare))) > 1:
        raise click.UsageError("Give only one of --sweep, --balance and --compare.")
    try:
        if out.suffix.lower() not in (".html", ".htm"):
            raise KitError(f"{out.name} cannot hold the page: its name must end in .html.")
        if not out.parent.is_dir():
            raise KitError(f"There is no folder {out.parent}.")
        match, trouble = _studied(scenario, army)
        with cluster.connected(scheduler) if scheduler else runs.workers() as executor:
            experiment = Experiment(match, games, seed, executor)
            finding = _with_progress(tools.chosen(experiment, sweep, balance, compare))
        click.echo(finding)
        save_file(out, study_page.page(experiment, finding).encode(), "study")
    except KitError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote {out}, from {words.count(finding.games, 'simulated game')}.")
    if trouble:
        click.echo(trouble, err=True)


def _studied(name: str, armies: Sequence[str]) -> tuple[Match, str]:
    """What `kit study` plays, and any trouble with the club's rulings. A saved game keeps its own rules."""
    if name.lower().endswith(".json"):
        game, trouble = open_game(name), ""
    else:
        ruled, trouble = rulings.applied(load(name))
        if not armies:
            return Match.of(ruled), trouble
        game = Game(ruled)
    if armies and game.view().turn:
        raise KitError(f"{Path(name).name} has begun, so --army cannot change its forces.")
    for side in _enlisted(game, armies):
        click.echo(f"{words.capital(side)}: {strength(game.view().force(side))}.")
    if armies and (faults := list(game.scenario.rules.armies.faults(game.scenario.settings, game.view()))):
        raise KitError(" ".join(faults))
    return Match.from_game(game, game.scenario), trouble


def _enlisted(game: Game, armies: Sequence[str]) -> list[str]:
    """Bring in each list, and return their sides. One that names no side takes the first that is free."""
    sides, taken = game.scenario.sides, list[str]()
    for army in armies:
        side, named, path = army.partition("=")
        named = "" if Path(army).exists() else named
        draft = read_army(game.scenario, path if named else army)
        if named:
            draft.give_to(side)
        elif draft.side_guessed:
            draft.give_to(next((each for each in sides if each not in taken), sides[0]))
        if twice := [each for each in draft.sides if each in taken]:
            raise KitError(
                f"Two lists are for {words.the(twice[0])}. Name each one's side: --army SIDE=FILE."
            )
        draft.join(game)
        taken += draft.sides
    return taken


def _with_progress(findings: Iterator[Finding]) -> Finding:
    finding = next(findings)
    with click.progressbar(length=1000, label="Playing games", file=sys.stderr) as bar:
        for finding in findings:
            bar.update(max(0, round(1000 * finding.done) - bar.pos))
    return finding


def _prepared(chosen: Path | None) -> Path:
    try:
        folder = work_folder(chosen)
    except KitError as error:
        raise click.ClickException(str(error)) from None
    if notice := newer_notice(folder):
        click.echo(notice)
    return folder


def _report(file: Path) -> str:
    if army_report.is_list(file):
        return army_report.checked(file)
    ending = file.suffix.lower()
    if ending == ".json":
        return _game_report(file)
    if ending in (".toml", "") or not file.exists():
        return _scenario_report(file)
    known = words.listed(dict.fromkeys([".toml", ".json", *army_report.endings()]), "or")
    advice = ""
    if ending in (".xlsx", ".xls", ".ods", ".numbers"):
        advice = "Save a spreadsheet as CSV first."
    elif ending == ".txt" and len(file.suffixes) > 1:
        advice = "Notepad adds .txt, which Windows may hide."
    raise KitError(f"{file.name} cannot be checked: its name must end in {known}. {advice}".strip())


def _game_report(file: Path) -> str:
    game = open_game(file)
    played = words.count(len(game.steps), "action")
    return f"A game of {game.scenario.title}, {played} in. {game.status()}.\n{game.score()}"


def _scenario_report(file: Path) -> str:
    scenario = load(file)
    try:
        Game(scenario)
    except KitError as error:
        raise KitError(f"{file.name}: its example cannot be set up. {error}") from None
    if mission := scenario.mission:
        lines = [f"{scenario.title}, for {scenario.game}. A custom mission, with no problems."]
        lines += _under("Rules:", [f"{number}: {text}" for number, text in mission.rules.items()])
        lines += _under("Forces:", [f"{s}: {strength(scenario.example.force(s))}" for s in scenario.sides])
        lines += _under("Computer games leave out:", mission.left_out)
        return "\n".join(lines + _under("Warning:", _trial(scenario)))
    bundled = scenario.original.to_data()["rules"]
    own = [number for number, text in scenario.to_data()["rules"].items() if text != bundled.get(number)]
    units = [
        f"{unit.name}: {unit.side}, {words.count(unit.size, 'model')}, {words.points(unit.points)}"
        for unit in scenario.example.units
    ]
    lines = [f"{scenario.title}, for {scenario.game}."]
    lines += _under("Changed settings:", scenario.changes()) or ["Every setting is as bundled."]
    lines += _under("Rules in its own words:", [f"{n}: {scenario.summaries[n]}" for n in own])
    lines += _under("Example forces:", units)
    off = variant_file.off_the_table(scenario.example, scenario.settings)
    lines += _under("Off this table, so move them or write an [example]:", list(off))
    lines += _under("Warning:", _trial(scenario))
    return "\n".join(lines)


def _trial(scenario: Scenario) -> list[str]:
    """Some settings leave no legal way to set up, which only trying shows."""
    if not scenario.rules.whole_game:
        return []
    try:
        scenario.simulate(games=1)
    except KitError as error:
        bundled = scenario.as_published().settings
        ways = ways_out(
            bundled, dict(scenario.settings), lambda given: scenario.variant(**given).simulate(games=1)
        )
        return [f"{error}{ways}"]
    return []


def _under(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines)] if lines else []
