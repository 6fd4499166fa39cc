"""The Research Lab's army lists: CSV files of units, with no limit on points."""

from kit.rulesets.antares import army_lists

ARMIES = army_lists.ARMIES
