"""What the screen shows of a custom mission, drawn from a view alone."""
