"""The organiser's desk, and a night on the projector."""
