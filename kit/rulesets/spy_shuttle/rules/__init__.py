"""The rules alone, to check against the author's text."""
