"""Reading army lists into a game, correcting them, and writing them as CSV."""
