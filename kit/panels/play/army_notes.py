"""Short tagged notes about an army list."""

from collections.abc import Iterable
from html import escape


def notes(tag: str, texts: Iterable[str]) -> str:
    css = tag.lower().replace(" ", "-")
    return "".join(f'<p><b class="kit-tag kit-{css}">{tag}</b> {escape(text)}</p>' for text in texts if text)
