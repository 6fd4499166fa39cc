"""Evacuation's exact odds, worked out from its rules."""
