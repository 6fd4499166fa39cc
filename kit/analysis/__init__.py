"""Exact odds and simulation, from the same rules that the referee runs."""
