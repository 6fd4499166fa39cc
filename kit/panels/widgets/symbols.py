"""Dice faces as pictures. A symbol die's face is written "die:symbol"."""

from html import escape

_BURST = (
    "M12 3l1.8 5 4.6-2.4L16 10l5 2-5 2 2.4 4.4-4.6-2.4L12 21l-1.8-5-4.6 2.4L8 14 3 12l5-2-2.4-4.4L10.2 8z"
)
_PICTURES = {
    "hit": f'<path d="{_BURST}" fill="#fff"/>',
    "critical": f'<path d="{_BURST}" fill="none" stroke="#fff" stroke-width="1.4"/>',
    "focus": '<path d="M3 12q9-9 18 0-9 9-18 0z" fill="none" stroke="#fff" stroke-width="1.6"/>'
    '<circle cx="12" cy="12" r="2.6" fill="#fff"/>',
    "evade": '<path d="M4 17c5 0 3-8 8-5s3-4 7-5m-5 0h5v5" fill="none" stroke="#fff" stroke-width="2"/>',
    "blank": "",
}
_COLOURS = {"attack die": "#b3261e", "defence die": "#1e7a46"}


def face(shown: int | str, captioned: bool = False, die: str = "") -> str:
    """`die` names the die that shows a number. The style sheet gives a D6 its pips and a D10 its shape."""
    if isinstance(shown, int) and die in ("D6", "D10"):
        return f'<span class="kit-die kit-{die.lower()} kit-face-{shown}">{shown}</span>'
    die, _, symbol = str(shown).rpartition(":")
    if symbol not in _PICTURES or die not in _COLOURS:
        return f'<span class="kit-die">{escape(symbol)}</span>'
    picture = f'<svg viewBox="0 0 24 24" role="img" aria-label="{symbol}" style="background:{_COLOURS[die]}">'
    return f'<span class="kit-symbol">{picture}{_PICTURES[symbol]}</svg>{symbol if captioned else ""}</span>'
