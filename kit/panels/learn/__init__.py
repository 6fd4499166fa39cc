"""The Learn panel, and the search of the rules."""
