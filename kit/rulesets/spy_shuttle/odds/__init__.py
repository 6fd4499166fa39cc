"""The exact odds, and the search for the shuttle's routes."""
