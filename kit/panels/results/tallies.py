"""The club's results beside the simulated ones, as HTML. All text is escaped here."""

from html import escape

from kit.bots.studies import wins
from kit.core import words
from kit.panels.widgets import markup
from kit.play.finished_games import FinishedGame, Tally, is_variant
from kit.rules.ledger import DRAW
from kit.scenario.definition import Scenario
from kit.simulation.club_results import club_share
from kit.simulation.estimates import Estimate
from kit.simulation.findings import with_interval
from kit.simulation.results import Results
from kit.simulation.who_wins import STAND_INS


def _rules(scenario: Scenario) -> str:
    changes = scenario.changes()
    whose = "A variant" if is_variant(scenario) else "With the club’s ruling" if changes else "As published"
    return ". ".join([whose, *changes])


def card(tally: Tally, simulated: Results | None, waiting: str) -> str:
    """`waiting` is said in place of a simulated figure that is not there."""
    scenario = tally.games[0].scenario
    sides, measure, club = scenario.sides, wins(scenario.sides[0]), club_share(tally)

    def row(label: str, games: int, won: list[int], share: Estimate, css: str) -> str:
        span = f"left:{share.low:.1%};width:{share.high - share.low:.1%}"
        bar = (
            f'<div class="kit-span {css}"><i style="{span}"></i><b style="left:{share.value:.1%}"></b></div>'
        )
        cells = "".join(f"<td>{cell}</td>" for cell in (games, *won, with_interval(share, measure), bar))
        return f"<tr><th>{label}</th>{cells}</tr>"

    winners = (*sides, DRAW)
    rows = row("Club", len(tally.games), [tally.won_by(winner) for winner in winners], club, "")
    if simulated and simulated.games:
        figure = simulated.estimate(measure)
        won = [round(simulated.winner[winner] * simulated.games) for winner in winners]
        rows += row("Simulated", simulated.games, won, figure, "kit-simulated")
        notes = markup.sentence(_reading(club, figure, sides))
        notes += markup.sentence(_basis(simulated), classes="kit-quiet")
    else:
        rows += f'<tr><th>Simulated</th><td colspan="6" class="kit-quiet">{escape(waiting)}</td></tr>'
        notes = markup.sentence(_reading(club, None, sides))
    heads = ("", "Games", *(f"{markup.side(side, sides)} won" for side in sides), "Drawn")
    scale = '<div class="kit-scale"><span>0%</span><span>50%</span><span>100%</span></div>'
    top = "".join(
        f"<th>{head}</th>" for head in (*heads, f"Share of wins: {markup.side(sides[0], sides)}", scale)
    )
    title = f'<p><b class="kit-lead">{escape(scenario.title)}</b> {escape(_rules(scenario))}</p>'
    return f'<div class="kit-tally">{title}<table><tr>{top}</tr>{rows}</table>{notes}</div>'


def _reading(club: Estimate, simulated: Estimate | None, sides: tuple[str, ...]) -> str:
    if club.covers(0.5):
        said = "The club’s games do not yet show an edge for either side."
    else:
        said = f"In the club’s games, the edge is with {sides[club.value < 0.5].title()}."
    if not simulated:
        return said
    if club.low <= simulated.high and simulated.low <= club.high:
        return f"{said} The club’s interval overlaps the simulated one."
    better = sides[club.value < simulated.value].title()
    return f"{said} Results for {better} are better at the club than simulated: the intervals do not overlap."


def _basis(results: Results) -> str:
    whole = results.match.whole
    players = words.listed(f"“{style}” as {side}" for side, style in results.styles.items())
    said = f"Simulated with the example forces, and the computer’s styles {players}."
    return " ".join([said, *whole.basis, *([STAND_INS] if whole.break_even else [])])


def entry(game: FinishedGame) -> str:
    """One line of the list of games."""
    ledger, scenario = game.ledger, game.scenario
    result = "Drawn" if ledger.winner == DRAW else f"{markup.side(ledger.winner, ledger.sides)} won"
    score = ", ".join(f"{side} {ledger[side]}" for side in ledger.sides)
    about = f"{scenario.title}. {words.cut(_rules(scenario), 160)}. {game.status}."
    if game.copies > 1 and not game.left_out:
        about += f" Saved {game.copies} times over, and counted once."
    out = ' <b class="kit-tag">Left out</b>' if game.left_out else ""
    return (
        f"<span>{game.when:%d %b %Y, %H:%M}</span><span><b>{result}</b>{out}<br>"
        f'{escape(f"{words.capital(ledger.unit)}: {score}")}</span><span class="kit-quiet">{escape(about)}</span>'
    )
