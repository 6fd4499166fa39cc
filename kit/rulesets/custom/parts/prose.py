"""Several blocks' sentences, joined as a player would say them."""

import re
from collections.abc import Iterable

from kit.core import words
from kit.rulesets.custom.parts.block import Block, Plan
from kit.rulesets.custom.parts.counts import Counted


def merged(mission: Plan, blocks: Iterable[Block]) -> list[str]:
    """Their sentences, with the scores that one side makes at one moment joined into one."""
    tails: dict[str, list[str]] = {}
    for block in blocks:
        told = _brief(mission, block)
        lead, scores, tail = told.partition(" scores ") if block.kind == "score" else (told, "", "")
        tails.setdefault(lead + scores, []).extend([tail.rstrip(".")] if tail else [])
    sentences, moment = [], None
    for lead, each in tails.items():
        when, _, whose = lead.rpartition(", ")
        sentences.append(
            f"{words.capital(whose) if when == moment else lead}{'; '.join(each)}." if each else lead
        )
        moment = when if each else None
    return sentences


def _brief(mission: Plan, block: Block) -> str:
    """A block's sentence. One that counts something is said as a player would, and not slot by slot."""
    told = block.told(mission)
    if not isinstance(block, Counted):
        return told
    sort = mission.names("tag")[block.tag]
    only = f", counting only {sort}"
    if only in told and block.counting == "units" and not sort.startswith("units"):
        told = re.sub(r"\bunit(s?)\b", lambda found: sort[:-1] + found[1], told.replace(only, ""), count=1)
    told = re.sub(r"having ([^,]*?objectives?) held", r"holding \1", told)
    return (
        words.agreed(told)
        .replace(" per cent", "%")
        .replace("each enemy unit that was the game's first loss", "destroying the game's first unit")
        .replace("for having ", "for ")
        .replace("at most 0 ", "no ")
    )
