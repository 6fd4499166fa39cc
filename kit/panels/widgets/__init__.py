"""Widgets that several panels use. They know nothing of a particular panel."""
