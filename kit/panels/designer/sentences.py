"""A mission as HTML: sentences with controls in them, each with its problems under it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from inspect import getdoc
from typing import NamedTuple, get_args

from kit.core import words
from kit.panels.designer import slots, suggestions
from kit.panels.designer.draft import Draft
from kit.panels.widgets import markup
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.mission import Mission, Problem
from kit.rulesets.custom.parts.block import Block, Topic
from kit.rulesets.custom.parts.header import Header
from kit.rulesets.custom.parts.slots import Slot, Spec

HEADER = "header"  # in an address, in place of a block's number
SIDES = {"first": Spec("text", "First side"), "second": Spec("text", "Second side")}
_ADD_A_BLOCK = re.compile(r" Add an? ([\w, ]+) block[^.]*\.")


class Refused(NamedTuple):
    """What was typed into a control, and why it was not taken."""

    owner: str
    field: str
    typed: str
    why: str


def button(label: str, does: str, classes: str = "", about: str = "", enabled: bool = True) -> str:
    more = (f' title="{escape(about)}"' if about else "") + ("" if enabled else " disabled")
    return f'<button class="kit-button {classes}" data-do="{escape(does)}"{more}>{escape(label)}</button>'


def header_slot(mission: Mission, name: str) -> Slot:
    if name in SIDES:
        side = mission.sides[list(SIDES).index(name)].title()
        return Slot(name, SIDES[name], side, side)
    spec, value = Header.specs()[name], getattr(mission.header, name)
    return Slot(name, spec, value, spec.choices.get(value, ""), spec.choices)


def brief(mission: Mission) -> str:
    """What the players will read."""
    header, unprintable = mission.header, "It can be printed once its problems are mended."
    rules = (markup.sentence(told, number) for number, told in mission.rules.items())
    return "".join(
        [
            markup.sentence(unprintable if mission.problems else "", classes="kit-offer"),
            f"<h2>{escape(header.title)}</h2>",
            markup.sentence(f"For {header.game}. {header.credit}", classes="kit-quiet"),
            markup.sentence(header.story),
            f"<h3>How to win</h3>{markup.sentence(mission.goal)}<h3>Rules</h3>",
            *rules,
        ]
    )


class Sentences:
    def __init__(self, draft: Draft, refused: Refused | None) -> None:
        self._draft, self._mission, self._refused = draft, draft.mission, refused
        self._advice = suggestions.advice(draft.mission)

    def html(self) -> str:
        story = self._header("{story}", "story") + self._header("For {game}. Credit: {credit}", "credit")
        own_words = self._header("{goal}", "goal")
        topics = "".join(map(self._topic, get_args(Topic)))
        return f"{topics}<section><h3>Story</h3>{story}{own_words}</section>"

    def title(self) -> str:
        return self._control(HEADER, header_slot(self._mission, "title"))

    def _topic(self, topic: str) -> str:
        mission = self._mission
        own = [kind for kind in kinds().values() if kind.topic == topic]
        table = "The table is {width} by {depth} {measure}. The sides are {first} and {second}."
        table += "" if mission.names("map") else " The first has the {edge} edge."
        cards = [self._header(table, "table")] if topic == "Table" else []
        cards += [self._card(n, block) for n, block in enumerate(mission.blocks) if block.topic == topic]
        gaps = (p for p in mission.problems if p.block is None and _topic_of(p) == topic)
        adders = (
            button(f"+ {kind.heading}", f"add {kind.kind}", "kit-add", (getdoc(kind) or "").split("\n")[0])
            for kind in own
            if sum(block.kind == kind.kind for block in mission.blocks) < kind.most
            and suggestions.is_of_use(mission, kind)
        )
        return (
            f"<section><h3>{topic}</h3>{''.join(cards)}"
            f"{markup.sentence(suggestions.assumed(mission, topic), classes='kit-quiet')}"
            f"{''.join(map(self._problem, gaps))}<div class='kit-row'>{''.join(adders)}</div></section>"
        )

    def _header(self, wording: str, key: str) -> str:
        pieces = wording.replace("}", "{").split("{")
        told = (
            self._control(HEADER, header_slot(self._mission, piece), unit="") if n % 2 else piece
            for n, piece in enumerate(pieces)
        )
        why = self._why(HEADER, pieces[1::2])
        return f'<div class="kit-block kit-block-{key}"><p>{"".join(told)}</p>{why}</div>'

    def _card(self, index: int, block: Block) -> str:
        mission, owner, chosen = self._mission, str(index), index == self._draft.chosen
        problems = [problem for problem in mission.problems if problem.block == index]
        wrong = {problem.field for problem in problems}
        told = "".join(
            escape(piece) if isinstance(piece, str) else self._control(owner, piece, piece.name in wrong)
            for piece in _capitalised(block.sentence(mission))
        )
        refused = self._refused.field if self._refused and self._refused.owner == owner else ""
        more = [slot for slot in block.more(mission) if chosen or slot.name in (*wrong, refused)]
        fields = "".join(
            f'<div class="kit-more"><span>{escape(slot.spec.label)}</span>'
            f"{self._control(owner, slot, slot.name in wrong)}</div>"
            for slot in more
        )
        order = f"{self._draft.order} {index}"
        ways = button("Less" if chosen else "More", f"{'close' if chosen else 'open'} {order}", "kit-link")
        ways = ways if block.most > 1 or block.more(mission) else ""
        ways += button("Remove", f"remove {order}", "kit-link")
        if chosen and block.most > 1:
            ways = button("Copy", f"copy {order}", "kit-link") + ways
        heading = f"{mission.rule(block)} {block.heading}".strip()
        return (
            f'<div class="kit-block{" kit-chosen" if chosen else ""}" data-block="{index}">'
            f"<header><small>{escape(heading)}</small>{ways}</header><p>{told}</p>"
            f"{self._why(owner, block.specs())}{''.join(map(self._problem, problems))}"
            f"{self._suggested(index)}<div class='kit-mores'>{fields}</div></div>"
        )

    def _control(self, owner: str, slot: Slot, wrong: bool = False, unit: str | None = None) -> str:
        refused = self._refused
        typed = refused.typed if refused and (refused.owner, refused.field) == (owner, slot.name) else None
        unit = self._mission.header.unit if unit is None else unit
        return slots.control(slot, f"{self._draft.order} {owner} {slot.name}", unit, typed, wrong)

    def _why(self, owner: str, fields: Iterable[str]) -> str:
        refused = self._refused
        here = refused and refused.owner == owner and refused.field in fields
        return markup.sentence(refused.why, classes="kit-alert kit-refused") if refused and here else ""

    def _problem(self, problem: Problem) -> str:
        """Advice to add a block, which names it as a file does, becomes a button."""
        advice = _ADD_A_BLOCK.search(problem.text)
        named = [*(re.findall(r"\w+", advice[1]) if advice else ()), problem.add]
        mends = [kind for name in dict.fromkeys(named) if (kind := kinds().get(name))]
        text = problem.text.replace(advice[0], "") if advice and mends else problem.text
        buttons = "".join(button(f"+ {kind.heading}", f"add {kind.kind}") for kind in mends)
        return f'<div class="kit-alert kit-problem"><span>{escape(text)}</span>{buttons}</div>'

    def _suggested(self, index: int) -> str:
        if not (advice := self._advice.get(index)):
            return ""
        ways = (button(label, f"take {self._draft.order} {index} {n}") for n, label in enumerate(advice.ways))
        return f'<div class="kit-offer kit-advice"><span>{escape(advice.text)}</span>{"".join(ways)}</div>'


def _topic_of(problem: Problem) -> str:
    return kinds()[problem.add].topic if problem.add else "Forces"


def _capitalised(sentence: Iterable[str | Slot]) -> Iterator[str | Slot]:
    opens = True
    for piece in sentence:
        if isinstance(piece, str):
            yield words.capital(piece) if opens else piece
        else:
            yield replace(piece, shown=words.capital(piece.shown)) if opens and piece.shown else piece
        opens = isinstance(piece, str) and piece.endswith(". ")
