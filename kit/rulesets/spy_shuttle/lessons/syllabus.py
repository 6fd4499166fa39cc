"""Spy Shuttle's lessons in the order that they are taught, and its drill."""

from kit.lessons.lesson import Syllabus
from kit.rulesets.spy_shuttle.lessons import ambush, capture, drill, set_up

SYLLABUS = Syllabus((*set_up.LESSONS, *ambush.LESSONS, *capture.LESSONS), drill.drill)
