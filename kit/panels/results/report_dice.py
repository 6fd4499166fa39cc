"""The report's section on the dice."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from kit.core import words
from kit.panels.widgets import markup
from kit.play.luck import UNTOLD, Luck, Reckoning
from kit.rules.dice import NOBODY

_HEADS = ("Dice", "Rolled", "Expected", "Ordinary range", "Chance", "Verdict")
_HOW = (
    "Each chance is exact, for the same dice thrown again. A result is ordinary unless its chance is 10% or less. "
    "It is unusual at 2.5%, and remarkable at 0.1%. Fair dice are unusual in up to one row in twenty, "
    "and a table cannot say whether a roll came when it mattered."
)


def section(reckoning: Reckoning, sides: Sequence[str]) -> str:
    if not reckoning.throws:
        return markup.sentence("No dice went through the kit in this game.", classes="kit-quiet")
    owners = {side: markup.side(side, sides) for side in sides}
    owners |= {NOBODY: "Nobody’s rolls", UNTOLD: "The kit was not told whose"}
    groups = ""
    for owner, title in owners.items():
        rows = [row for row in reckoning.rows if row.side == owner]
        if rows or owner in sides:
            summary = f' <span class="summary">{_summary(rows)}</span>' * (owner in sides)
            groups += f'<tbody><tr class="owner"><th colspan="7">{title}{summary}</th></tr>'
            groups += f"{''.join(map(_row, rows))}</tbody>"
    heads = "".join(f"<th>{head}</th>" for head in ("Kind of roll", *_HEADS))
    table = f'<div class="wide"><table class="dice"><thead><tr>{heads}</tr></thead>{groups}</table></div>'
    return table + "".join(markup.sentence(text, classes="kit-quiet") for text in (_HOW, _basis(reckoning)))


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
    beyond = " or more" if luck.high else " or less" * bool(luck.rolled)
    chance = "<0.1%" if luck.chance < 0.0005 else words.percent(luck.chance)
    cells = (
        luck.kind + " (low is good)" * (luck.good == "low"),
        luck.dice,
        luck.rolled,
        f"{luck.expected:.1f}",
        f"{low} to {high}" if high > low else low,
        "as expected" if luck.rolled == luck.expected else f"{chance} for {luck.rolled}{beyond}",
    )
    verdict = f'<td><span class="{luck.way if luck.rarity else ""}">{luck.verdict}</span></td>'
    return f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in cells)}{verdict}</tr>"


def _basis(reckoning: Reckoning) -> str:
    throws, typed = reckoning.throws, reckoning.typed
    told = f"{words.count(throws, 'throw')} in all: {typed} typed from real dice, and {throws - typed} made by the kit."
    if reckoning.directions:
        told += f" {words.count(reckoning.directions, 'was a direction', 'were directions')}, neither high nor low."
    if reckoning.unknown:
        told += f" This save does not hold the odds of {words.count(reckoning.unknown, 'throw')}."
    return f"{told} Dice that were undone, or never given to the kit, are not counted."
