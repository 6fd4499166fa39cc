"""The scenario's rules, to check against the author's text."""
