"""Evacuation's rules, E1 to E12, and the base game's rules that they rely on."""
