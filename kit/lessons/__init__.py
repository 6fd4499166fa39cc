"""What a lesson is, and how the referee marks it."""
