"""Readers of other programs' army lists."""
