"""The notebooks' ipywidgets. They hold no rule and no number."""

from kit.panels.page import Page

__all__ = ["Page"]
