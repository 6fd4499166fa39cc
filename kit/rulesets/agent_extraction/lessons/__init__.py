"""The lessons and the drill, and the positions that they are set in."""
