"""Who has done which lessons, and which rules were got wrong. Failing to note either never stops a player."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from kit.core.errors import KitError
from kit.night import database, nights
from kit.night.database import Database, opened
from kit.play import visitors
from kit.scenario.definition import Scenario

WAIT_SECONDS = 1.0


class Mistake(NamedTuple):
    scenario: str
    rule: str
    title: str
    summary: str
    in_lessons: int  # wrong answers
    in_games: int  # refused actions


def note_lessons(scenario: Scenario, titles: Iterable[str]) -> None:
    """This page's device has done them. They are kept from night to night."""
    visitor = visitors.here()
    if visitor.device:
        rows = [(visitor.device, visitor.name, scenario.original.name, title) for title in titles]
        with suppress(KitError), opened(to_write=True, wait=WAIT_SECONDS) as db:
            db.executemany("INSERT OR IGNORE INTO lessons VALUES (?, ?, ?, ?)", rows)


def note_mistake(scenario: Scenario, tag: str, in_game: bool) -> None:
    """Only during a night, and only for the scenario's own rules. Who made it is not kept."""
    if not database.file().exists():
        return
    summaries = scenario.summaries
    if not (rule := next((each for each in (tag, *re.findall(r"\w+", tag)) if each in summaries), "")):
        return
    # A variant's rule is counted with the original's, unless it is another rule under the same number.
    title = scenario.rule_titles.get(rule, "")
    whose = scenario.original if scenario.original.rule_titles.get(rule, "") == title else scenario
    with suppress(KitError), opened(to_write=True, wait=WAIT_SECONDS) as db:
        if night_id := nights.open_id(db):
            db.execute(
                """INSERT INTO mistakes VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (night, scenario, rule) DO UPDATE
                SET in_lessons = in_lessons + excluded.in_lessons, in_games = in_games + excluded.in_games""",
                (night_id, whose.title, rule, title, summaries[rule], not in_game, in_game),
            )


def mistakes(night_id: int) -> list[Mistake]:
    """The most often first."""
    with opened() as db:
        rows = db.execute(
            f"""SELECT {", ".join(Mistake._fields)} FROM mistakes WHERE night = ?
            ORDER BY in_lessons + in_games DESC, rowid""",
            (night_id,),
        )
        return [Mistake(*row) for row in rows]


def lessons_done(scenario: Scenario) -> dict[str, set[str]]:
    """Titles, by the name in lower case. Lessons done before a device had a name go to the name that it has now."""
    names, done = visitors.names(), defaultdict[str, set[str]](set)
    with opened() as db:
        for device, name, _, title in db.execute(
            "SELECT * FROM lessons WHERE scenario = ?", (scenario.original.name,)
        ):
            done[(name or names.get(device, "")).casefold()].add(title)
    done.pop("", None)
    return dict(done)


def learners() -> list[str]:
    with opened() as db:
        return [row["name"] for row in db.execute("SELECT DISTINCT name FROM lessons WHERE name != ''")]


def forget(db: Database, name: str) -> None:
    names = visitors.names()
    for device, own in db.execute("SELECT DISTINCT device, name FROM lessons").fetchall():
        if visitors.same_name(own or names.get(device, ""), name):
            db.execute("DELETE FROM lessons WHERE device = ? AND name = ?", (device, own))
