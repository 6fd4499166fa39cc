"""The lessons and the drill."""
