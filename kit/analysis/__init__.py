"""Exact odds, from the same rules that the referee runs."""
