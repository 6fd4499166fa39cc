"""Army lists that people already have: read, shown, corrected and brought into a game, or written as CSV."""
