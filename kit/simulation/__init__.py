"""Whole games between computer players, and the questions that many of them answer."""
