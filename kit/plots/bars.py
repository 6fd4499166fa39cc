"""A bar chart as SVG. It changes at each step of a drag, and this is far quicker to redraw than a figure."""

from html import escape

from kit.display.charts import Bars
from kit.plots import looks

_ABOVE, _BELOW = 44, 24  # pixels for the title and the values, and for the labels
_SIDES = 2  # per cent of the width
_THICKNESS = 0.72  # of the room that a bar has
_LEAST_PLACES = 3  # so that a lone bar is not as wide as the chart


def bars(chart: Bars, height: int) -> str:
    """It stretches to any width, and its words keep their size."""
    values = [0.0, *(bar.value for bar in chart.bars)]
    low, high, count = min(values), max(values), len(chart.bars)
    scale, every = (height - _ABOVE - _BELOW) / ((high - low) or 1), 1 + count // 14
    room, zero = (100 - 2 * _SIDES) / max(count, _LEAST_PLACES), height - _BELOW + low * scale
    parts = [f'<text x="12" y="20" text-anchor="start" font-weight="bold">{escape(chart.title)}</text>']
    for number, bar in enumerate(chart.bars):
        x, top = 50 + (number - (count - 1) / 2) * room, zero - max(bar.value, 0) * scale
        parts.append(
            f'<rect x="{x - room * _THICKNESS / 2:.2f}%" y="{top:.1f}" width="{room * _THICKNESS:.2f}%" '
            f'height="{max(1, abs(bar.value) * scale):.1f}" '
            f'fill="{looks.GOLD if bar.label == chart.marked else looks.PLAIN}"/>'
        )
        for y, text in () if number % every else ((top - 4, bar.text), (height - _BELOW + 15, bar.label)):
            parts.append(f'<text x="{x:.2f}%" y="{y:.1f}">{escape(text)}</text>')
    return (
        f'<svg width="100%" height="{height}" fill="{looks.CHALK}" font-size="11" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )
