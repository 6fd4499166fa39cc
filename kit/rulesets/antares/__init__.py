"""What the Antares scenarios take from their base game. Not a scenario itself."""
