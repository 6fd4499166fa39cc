"""The report's section on the dice."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from kit.core import words
from kit.panels.widgets import markup
from kit.play.luck import UNTOLD, Luck, LuckReport
from kit.rules.dice import NOBODY

_HEADS = ("Dice", "Rolled", "Expected", "Ordinary range", "Chance", "Verdict")
_HOW = (
    "Each chance is exact, for the same dice thrown again. A result is ordinary unless its chance is 10% or less. "
    "It is unusual at 2.5%, and remarkable at 0.1%. Fair dice are unusual in up to one row in twenty, "
    "and a table cannot say whether a roll came when it mattered."
)


def section(report: LuckReport, sides: Sequence[str]) -> str:
    if not report.throws:
        return markup.sentence("No dice went through the kit in this game.", classes="kit-quiet")
    owners = {side: markup.side(side, sides) for side in sides}
    owners |= {NOBODY: "Nobody’s rolls", UNTOLD: "The kit was not told whose"}
    groups = ""
    for owner, title in owners.items():
        rows = [row for row in report.rows if row.side == owner]
        if rows or owner in sides:
            summary = f' <span class="summary">{_summary(rows)}</span>' if owner in sides else ""
            groups += f'<tbody><tr class="owner"><th colspan="7">{title}{summary}</th></tr>'
            groups += f"{''.join(map(_row, rows))}</tbody>"
    heads = "".join(f"<th>{head}</th>" for head in ("Kind of roll", *_HEADS))
    table = f'<div class="wide"><table class="dice"><thead><tr>{heads}</tr></thead>{groups}</table></div>'
    return table + "".join(markup.sentence(text, classes="kit-quiet") for text in (_HOW, _basis(report)))


def _summary(rows: Sequence[Luck]) -> str:
    if not rows:
        return "No rolls are recorded as theirs."
    ways = Counter(row.verdict.lower() for row in sorted(rows, key=lambda row: row.chance) if row.rarity)
    if not ways:
        return "Nothing out of the ordinary."
    told = words.listed(f"{way} in {times}" for way, times in ways.items())
    return f"{words.capital(told)} of {words.count(len(rows), 'kind')} of roll."


def _row(luck: Luck) -> str:
    low, high = luck.usual
    beyond = " or more" if luck.high else " or less" if luck.rolled else ""
    chance = "<0.1%" if luck.chance < 0.0005 else words.percent(luck.chance)
    cells = (
        f"{luck.kind} (low is good)" if luck.good == "low" else luck.kind,
        luck.dice,
        luck.rolled,
        f"{luck.expected:.1f}",
        f"{low} to {high}" if high > low else low,
        "as expected" if luck.rolled == luck.expected else f"{chance} for {luck.rolled}{beyond}",
    )
    verdict = f'<td><span class="{luck.way if luck.rarity else ""}">{luck.verdict}</span></td>'
    return f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in cells)}{verdict}</tr>"


def _basis(report: LuckReport) -> str:
    throws, typed = report.throws, report.typed
    told = f"{words.count(throws, 'throw')} in all: {typed} typed from real dice, and {throws - typed} made by the kit."
    if report.directions:
        told += (
            f" {words.count(report.directions, 'was a direction', 'were directions')}, neither high nor low."
        )
    if report.unknown:
        told += f" This save does not hold the odds of {words.count(report.unknown, 'throw')}."
    return f"{told} Dice that were undone, or never given to the kit, are not counted."
