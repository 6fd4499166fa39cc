"""The exact questions."""
