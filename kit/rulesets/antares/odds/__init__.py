"""The exact odds that the Antares scenarios share."""
