"""Lessons, a demonstration and a coach, made from a mission's blocks."""
