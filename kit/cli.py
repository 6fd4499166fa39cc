"""The `kit` command."""

import shutil
from pathlib import Path

import click
from platformdirs import user_documents_path

from kit import files, lab
from kit.armies import report as army_report
from kit.play import rulings
from kit.play.saves import open_game
from kit.printing import PAPERS
from kit.rules.errors import KitError
from kit.scenario import load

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
    if context.invoked_subcommand is None:
        from jupyterlab.labapp import LabApp  # slow to import, and only needed here

        LabApp.launch_instance(lab.arguments(work_folder(folder), port, no_browser))
    context.default_map = {"club": context.params}  # `kit --folder DIR club` is `kit club --folder DIR`


@main.command()
@_port
@_no_browser
@_folder
@click.option("--tablets", is_flag=True, help="Let in other devices on this network, if they have the code.")
def club(port: int | None, no_browser: bool, folder: Path | None, tablets: bool) -> None:
    """Open the scenarios for a club night, with no code showing."""
    from kit.club.server import serve  # slow to import, and only needed here

    try:
        serve(work_folder(folder), port, no_browser, tablets)
    except KitError as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def check(file: Path) -> None:
    """Read a scenario (.toml), a saved game (.json) or an army list, and say what it holds."""
    try:
        if army_report.is_list(file):
            click.echo(army_report.checked(file))
            return
        click.echo(_game_report(file) if file.suffix.lower() == ".json" else _scenario_report(file))
    except KitError as error:
        raise click.ClickException(str(error)) from None


@main.command("print")
@click.argument("scenario")
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The PDF file to write.")
@click.option("--paper", default="a4", show_default=True, metavar="|".join(PAPERS), help="The paper's size.")
def print_pack(scenario: str, out: Path, paper: str) -> None:
    """Write the table pack of a scenario: a bundled name, or a .toml file."""
    from kit.printing.pdf import save_pack  # slow to import, and only needed here

    try:
        ruled, trouble = rulings.applied(load(scenario))
        printed = save_pack(ruled, out, paper := paper.lower())
    except KitError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote {out}: {printed.pages} pages of {PAPERS[paper]}. Print it at 100%, on one side.")
    for warning in filter(None, (trouble, printed.warning)):
        click.echo(warning, err=True)


def _game_report(file: Path) -> str:
    game = open_game(file)
    return f"A game of {game.scenario.title}, {len(game.steps)} actions in. {game.status()}.\n{game.score()}"


def _scenario_report(file: Path) -> str:
    scenario = load(file)
    changed = [f"  {change}" for change in scenario.changes()]
    units = [
        f"  {unit.name}: {unit.side}, {unit.size} models, {unit.points:g} points"
        for unit in scenario.example.units
    ]
    settings = "Changed settings:" if changed else "Every setting is as bundled."
    return "\n".join(
        [f"{scenario.title}, for {scenario.game}.", settings, *changed, "Example forces:", *units]
    )


def work_folder(chosen: Path | None) -> Path:
    """The checkout, or else a folder of the user's with the notebooks and scenarios copied in."""
    if files.IN_CHECKOUT and not chosen:
        return files.BUNDLED
    folder = (chosen or user_documents_path() / "scenario-kit").resolve()
    for original in [*files.BUNDLED.glob("notebooks/**/*.*"), *files.BUNDLED.glob("scenarios/*.toml")]:
        copy = folder / original.relative_to(files.BUNDLED)
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
    return folder
