"""Exact odds for a custom mission's dice."""
