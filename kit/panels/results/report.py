"""A game's report: one HTML file that needs no script and no network. All text is escaped."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from html import escape

from kit.bots.firefight import use_model
from kit.core import words
from kit.core.arguments import instance
from kit.core.files import save_file
from kit.panels.results import report_dice
from kit.panels.widgets import markup
from kit.panels.widgets.live import script
from kit.play import luck
from kit.play.game import Game
from kit.plots import looks
from kit.plots.picture import picture
from kit.rules.ledger import Ledger
from kit.rules.referee import TABLE, UMPIRE, Line
from kit.scenario.definition import Scenario

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def file(game: Game, saved: datetime | None = None) -> tuple[str, bytes]:
    """A name and content, for a download. `saved` is when its autosave was written, if that is known."""
    _, when = _date(game, saved)
    return f"{game.scenario.name} report {when:%Y-%m-%d %H.%M}.html", page(game, saved).encode()


def save(game: Game, path: str | os.PathLike[str]) -> None:
    instance("game", game, Game, "a Game")
    save_file(path, page(game).encode(), "report")


def _date(game: Game, saved: datetime | None) -> tuple[str, datetime]:
    """What the report's date is the date of, and that date. Older saves do not say when they were played."""
    if game.played_on:
        return "Played on", game.played_on
    return ("Game saved on", saved) if saved else ("Report made on", datetime.now())


def page(game: Game, saved: datetime | None = None) -> str:
    """A finished game is shown as the umpire sees it. Any other shows only what is public."""
    scenario, viewer = game.scenario, UMPIRE if game.over else TABLE
    ledger, log, turn = game.score(viewer), _log_by_turn(game, viewer), scenario.rules.turn
    as_if = markup.sentence(
        "" if scenario.rules.paid else "Each is the score had the game ended there.", "", "kit-quiet"
    )
    by_turn = _score_by_turn(game.scores_by_turn(viewer))
    sections = {
        "Final score" if game.over else "Score if the game ended now": markup.score(
            replace(ledger, verdict="")
        ),
        f"Score by {turn}": by_turn + as_if if by_turn else "",
        "The dice": report_dice.section(luck.luck_report(game), scenario.sides),
        "Secrets": _secrets(game, log) if scenario.rules.secrets else "",
        f"The table, {turn} by {turn}": f'<div class="tables">{"".join(_tables(game, viewer))}</div>',
        "The log": _log(game, log),
    }
    shown = list(enumerate((title, body) for title, body in sections.items() if body))
    links = "".join(f'<a href="#part-{n}">{title}</a>' for n, (title, _) in shown)
    body = "\n".join(f'<section id="part-{n}"><h2>{title}</h2>{body}</section>' for n, (title, body) in shown)
    dated, when = _date(game, saved)
    date = f'{dated} <time datetime="{when:%Y-%m-%d}">{when.day} {when:%B %Y}</time>'
    content = f"""<header><p class="kit-quiet">Game report. {date}.</p><h1>{escape(scenario.title)}</h1>
<div class="headline">{markup.headline(game.status(viewer), ledger, game.over)}</div>
{markup.sentence(ledger.verdict * game.over, classes="verdict")}
{"".join(markup.sentence(text, classes="notice") for text in _notices(game))}
<nav>{links}</nav></header>
{body}"""
    return document(scenario, "game report", content)


def document(scenario: Scenario, what: str, content: str) -> str:
    """A whole HTML file about a scenario, with its credit."""
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>{escape(scenario.title)}: {what}</title>
<style>{script("report.css")}</style></head>
<body>{content}
<footer>{escape(f"For {scenario.game}. {scenario.credit}")}</footer></body></html>
"""


def _notices(game: Game) -> Iterator[str]:
    records = [step.record for step in game.steps]
    if not game.over:
        yield "This game is not over, so the report shows only what both sides can see."
    if any(record.simulated for record in records):
        yield "This is a simulated game between computer players."
    elif any(record.computer and record.action != use_model.__name__ for record in records):
        yield "The computer played one side, for some or all of this game."
    if changes := game.scenario.changes_notice():
        yield changes
    if umpired := sum(record.umpire for record in records):
        yield f"The umpire had a hand in {words.count(umpired, 'action')}."


def _called(game: Game, turn: int) -> str:
    return f"{game.scenario.rules.turn.title()} {turn}" if turn else "Set-up"


def _score_by_turn(scores: dict[int, Ledger]) -> str:
    if not (scores := {turn: ledger for turn, ledger in scores.items() if turn}):
        return ""  # there is no score before deployment
    last = scores[max(scores)]
    rows = "".join(
        f"<tr><th>{markup.side(side, last.sides)}</th>{''.join(f'<td>{s[side]}</td>' for s in scores.values())}</tr>"
        for side in last.sides
    )
    heads = "".join(f"<th>{turn}</th>" for turn in scores)
    table = f'<table class="turns"><tr><th>{escape(words.capital(last.unit))}</th>{heads}</tr>{rows}</table>'
    return f'<div class="by-turn">{_curves(scores) if len(scores) > 1 else ""}{table}</div>'


def _curves(scores: dict[int, Ledger]) -> str:
    sides, first, last = scores[max(scores)].sides, min(scores), max(scores)
    points = [ledger[side] for ledger in scores.values() for side in sides]
    low, high = min(0, *points), max(1, *points)

    def x(turn: float) -> float:
        return round(44 + 340 * (turn - first) / (last - first), 1)

    def y(value: float) -> float:
        return round(112 - 100 * (value - low) / (high - low), 1)

    parts = [
        f'<path class="grid" d="M36 {y(tick)}H392"/><text x="30" y="{y(tick) + 4}" text-anchor="end">{tick:g}</text>'
        for tick in looks.round_ticks(low, high, whole=True)
    ]
    turns = list(scores)[:: 1 + len(scores) // 16]
    parts += [f'<text x="{x(turn)}" y="134" text-anchor="middle">{turn}</text>' for turn in turns]
    for side in sides:
        number = looks.shade(side, sides)
        badge = ("m-5-5h10v10h-10z", "m0-5l5 9h-10z")[number]
        spots = [f"{x(turn)} {y(ledger[side])}" for turn, ledger in scores.items()]
        line, badges = "L".join(spots), "".join(f"M{spot}{badge}" for spot in spots)
        parts.append(f'<g class="side-{number}"><path class="line" d="M{line}"/><path d="{badges}"/></g>')
    return f'<svg class="curves" viewBox="0 0 400 140" role="img" aria-label="Score by turn">{"".join(parts)}</svg>'


def _tables(game: Game, viewer: str) -> Iterator[str]:
    """Each turn as it was left. The action that ends one may move a last model, or only tidy the table."""
    scenario, states = game.scenario, [game.start, *(step.state for step in game.steps)]
    for turn, at in sorted({state.turn: at for at, state in enumerate(states)}.items()):
        playing = at == len(game.steps)
        if not playing and [u.models for u in states[at].units] != [u.models for u in states[at + 1].units]:
            at += 1
        drawn = picture(scenario.rules.scene(scenario.settings, game.view(viewer, at)), scenario.sides, True)
        when = f"End of {_called(game, turn).lower()}"
        if playing:
            when = f"{_called(game, turn)}: {'the end of the game' if game.over else 'as it stands'}"
        yield f"<figure><figcaption>{when}</figcaption>{drawn}</figure>"


def _log_by_turn(game: Game, viewer: str) -> dict[int, list[list[Line]]]:
    """Each action's lines, under the turn that they belong to."""
    log = defaultdict(list)
    for turn, lines in game.chapters(viewer):
        if lines:
            log[turn].append(lines)
    return log


def _log(game: Game, log: dict[int, list[list[Line]]]) -> str:
    turns = (
        f"<h3>{_called(game, turn)}</h3><ol>{''.join(f'<li>{_lines(lines)}</li>' for lines in actions)}</ol>"
        for turn, actions in log.items()
    )
    return "".join(turns) or markup.sentence("Nothing has happened yet.", classes="kit-quiet")


def _lines(lines: list[Line]) -> str:
    return "".join(map(markup.line, lines))


def _secrets(game: Game, log: dict[int, list[list[Line]]]) -> str:
    if not game.over:
        return markup.sentence("They are kept until the game is over.", classes="kit-quiet")
    rows = [
        f"<tr><td>{_called(game, turn)}</td><td>{_keeper(line, game)}</td>"
        f"<td>{markup.line(line.but(secret_to=None))}</td></tr>"
        for turn, actions in log.items()
        for lines in actions
        for line in lines
        if line.secret_to
    ]
    if not rows:
        return markup.sentence("Nothing was done in secret in this game.", classes="kit-quiet")
    heads = "<thead><tr><th>When</th><th>Known to</th><th>What it was</th></tr></thead>"
    return f'<table class="secrets">{heads}{"".join(rows)}</table>'


def _keeper(line: Line, game: Game) -> str:
    side, sides = str(line.secret_to), game.scenario.sides
    return markup.side(side, sides) if side in sides else escape(side.title())
