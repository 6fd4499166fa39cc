"""The Play panel and the projector."""
