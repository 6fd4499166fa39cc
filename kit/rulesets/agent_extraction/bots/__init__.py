"""The computer players, the stand-in combat, and the studies of whole games."""
