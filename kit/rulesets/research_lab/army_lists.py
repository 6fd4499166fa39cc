"""The Research Lab's army lists: CSV files of units, with no limit on points."""

from kit.rules.army_lists import Armies

ARMIES = Armies()
