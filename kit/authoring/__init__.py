"""The one module that a ruleset of your own imports from. docs/rulesets.md describes each name."""

from kit.analysis.odds import Odds
from kit.analysis.questions import exact, question
from kit.authoring.ruleset import Ruleset
from kit.bots import assault, firefight, ground
from kit.bots.players import RANDOM, Style, WholeGame
from kit.bots.secret_choices import Dilemma, Option
from kit.bots.studies import Secret
from kit.core import words
from kit.core.errors import KitError
from kit.core.frozen import Frozen
from kit.display import charts, drawing, pack
from kit.display.common_tabs import terrain_tab, units_tab
from kit.display.prompts import (
    Card,
    Choice,
    Number,
    Pick,
    Prompt,
    SideTab,
    Spot,
    Switch,
    Ticks,
    Words,
    asks_for,
)
from kit.display.scene import Area, Disc, Handle, Label, Path, Scene
from kit.display.what_if import Answer, WhatIf
from kit.lessons.lesson import Lesson, Mark, Syllabus
from kit.rules import forces, geometry, terrain
from kit.rules.actions import EITHER, Move, named_side, owned_by, unit_owner
from kit.rules.army_lists import Armies
from kit.rules.combat import Combat
from kit.rules.dice import D6, D10, Dice, Die
from kit.rules.game_length import GameLength
from kit.rules.geometry import Point
from kit.rules.ledger import Entry, Ledger
from kit.rules.position import Layout, Position, Unit
from kit.rules.referee import UMPIRE, Referee, may_see
from kit.rules.settings import Settings, number, ruling

__all__ = [
    "D6", "D10", "EITHER", "RANDOM", "UMPIRE", "Answer", "Area", "Armies", "Card", "Choice", "Combat", "Dice",
    "Die", "Dilemma", "Disc", "Entry", "Frozen", "GameLength", "Handle", "KitError", "Label", "Layout",
    "Ledger", "Lesson", "Mark", "Move", "Number", "Odds", "Option", "Path", "Pick", "Point", "Position",
    "Prompt", "Referee", "Ruleset", "Scene", "Secret", "Settings", "SideTab", "Spot", "Style", "Switch",
    "Syllabus", "Ticks", "Unit", "WhatIf", "WholeGame", "Words", "asks_for", "assault", "charts", "drawing",
    "exact", "firefight", "forces", "geometry", "ground", "may_see", "named_side", "number", "owned_by",
    "pack", "question", "ruling", "terrain", "terrain_tab", "unit_owner", "units_tab", "words",
]  # fmt: skip
