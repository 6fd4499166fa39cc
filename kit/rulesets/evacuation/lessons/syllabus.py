"""The order of Evacuation's lessons."""

from kit.lessons.lesson import Syllabus
from kit.rulesets.evacuation.lessons import drill, reserves, scoring, set_up

_SET_UP = set_up.deploy, set_up.armies, set_up.lead_element
_RESERVES = reserves.who_arrives, reserves.natural_six, reserves.deep_strike
SYLLABUS = Syllabus((*_SET_UP, *_RESERVES, scoring.harm_the_pad, scoring.last_shuttle), drill.drill)
