"""The rules that the Antares scenarios assume of their base game."""
