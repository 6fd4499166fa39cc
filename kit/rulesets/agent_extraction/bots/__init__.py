"""The computer players, and the studies of whole games."""
