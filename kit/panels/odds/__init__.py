"""The What if panel, which gives exact odds."""
