"""Evacuation's lessons and its drill, and the positions that they are set on."""
