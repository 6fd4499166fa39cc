"""What the Antares scenarios share of their coaching."""
