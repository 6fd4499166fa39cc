"""After the game: its report, and the club's tallies."""
