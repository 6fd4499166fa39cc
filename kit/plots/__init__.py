"""Data in, Bokeh figure out. No rules and no widgets."""
