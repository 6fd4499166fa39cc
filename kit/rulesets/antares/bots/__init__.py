"""The stand-in combat, and the tactics that the Antares computer players share."""
