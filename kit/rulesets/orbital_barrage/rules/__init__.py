"""The rules, to check against the author's text."""
