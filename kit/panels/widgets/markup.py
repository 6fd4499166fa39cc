"""Sentences, scores and the log as HTML. All text is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest

from kit.display.prompts import Board
from kit.panels.widgets import symbols
from kit.plots import looks
from kit.rules.ledger import Ledger
from kit.rules.referee import Line

LONGEST_LOG = 150  # actions shown at once. The replay reaches the rest


def rule(number: str) -> str:
    """A rule's tag. It says that it is one, since "B4" alone could be a place on a map."""
    told = number
    if any(letter.isdigit() for letter in number):
        told = f"{'rules' if ' ' in number else 'rule'} {number}"
    return f' <span class="kit-rule" data-rule="{escape(number)}">{escape(told)}</span>' if number else ""


def buttons(*labels: str, main: str = "") -> str:
    """A row of buttons for a Pane, whose `on_tap` is given the label."""
    made = (
        f'<button class="kit-button {"kit-main" if label == main else ""}" data-tap="{escape(label)}">'
        f"{escape(label)}</button>"
        for label in labels
    )
    return f'<div class="kit-row">{"".join(made)}</div>'


def sentence(text: str, number: str = "", classes: str = "") -> str:
    return f'<p class="{classes}">{escape(text)}{rule(number)}</p>' if text else ""


def board(table: Board | None) -> str:
    if not table:
        return ""
    heads = "".join(f"<th>{escape(head)}</th>" for head in table.heads)
    rows = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in table.rows)
    return f'<table class="kit-grid"><tr>{heads}</tr>{rows}</table>'


def dice(faces: Sequence[str]) -> str:
    drawn = "".join(symbols.face(face, captioned=True) for face in faces)
    return f'<div class="kit-throw">{drawn}</div>' if faces else ""


def side(name: str, sides: Sequence[str]) -> str:
    return f'<span class="kit-side-{looks.shade(name, sides)}">{escape(name.title())}</span>'


def headline(status: str, ledger: Ledger, over: bool) -> str:
    told = f'<b class="kit-status">{escape(status)}</b>'
    if not (ledger.begun and ledger.counted):
        return told
    first, second = ledger.sides
    left, right = (f'<span data-count="{ledger[name]:g}">{ledger[name]:g}</span>' for name in ledger.sides)
    points = f"{left} {'to' if ledger[second] < 0 else '–'} {right}"
    score = f"{side(first, ledger.sides)} {points} {side(second, ledger.sides)}"
    as_if = "" if over else '<small class="kit-as-if">if it<br>ended now</small>'
    return f'{told}<span><b class="kit-score">{score}</b>{as_if}</span>'


def score(ledger: Ledger) -> str:
    if not ledger.begun:
        return sentence("There is no score until the set-up is done.", classes="kit-quiet")
    sides = ""
    for name in ledger.sides:
        lines = [
            f"<tr><td>{escape(entry.reason)}{rule(entry.rule)}</td><td>{entry.points:+g}</td></tr>"
            for entry in ledger.entries
            if entry.side == name
        ] or ['<tr><td class="kit-quiet">Nothing scored</td><td></td></tr>']
        total = f"<tr><th>{side(name, ledger.sides)}</th><th>{escape(ledger.total(name))}</th></tr>"
        sides += f"<table>{total}{''.join(lines)}</table>"
    notes = "".join(sentence(note, classes="kit-quiet") for note in ledger.notes)
    return f'<div class="kit-ledger">{sides}</div>{sentence(ledger.verdict)}{notes}'


def line(said: Line) -> str:
    faces = "".join(
        f" {symbols.face(face, die=die)}" for face, die in zip_longest(said.faces, said.dice, fillvalue="")
    )
    classes = "kit-secret" if said.secret_to else ""
    return f'<p class="{classes}">{escape(said.text)}{faces}{rule(said.rule)}</p>'


def log(chapters: Iterable[tuple[int, list[Line]]], called: str) -> str:
    """The newest action first, with each action's own lines in the order that they happened."""

    def mark(turn: int) -> str:
        return f"{called[0].upper()}{turn}" if turn else "–"

    told = [(turn, lines) for turn, lines in chapters if lines]
    entries = [
        f'<li><span class="kit-turn">{mark(turn)}</span><div>{"".join(map(line, lines))}</div></li>'
        for turn, lines in reversed(told[-LONGEST_LOG:])
    ]
    more = "Slide the replay back for earlier lines." if len(told) > LONGEST_LOG else ""
    earlier = sentence(more, classes="kit-quiet")
    empty = sentence("Everything that happens is written here, newest first.", classes="kit-quiet")
    return f"<ol>{''.join(entries)}</ol>{earlier}" if entries else empty
