"""The notebooks' ipywidgets. They hold no rule and no number."""

from kit.panels.designer.panel import Designer
from kit.panels.page import Page

__all__ = ["Designer", "Page"]
