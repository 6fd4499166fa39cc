"""A QR code for a page."""

from functools import lru_cache

import segno


@lru_cache(maxsize=16)
def qr_code(text: str) -> str:
    """As SVG."""
    return segno.make_qr(text, error="m").svg_inline(omitsize=True, light="#fff", title="QR code")
