"""The What if panel's questions about a mission's dice."""

from kit.core import words
from kit.core.frozen import Frozen
from kit.display.what_if import Answer, WhatIf
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.odds.questions import MissionOdds
from kit.rulesets.custom.settings import MissionSettings


class WhatIfState(Frozen):
    turn: int = 0


def _length(settings: MissionSettings, situation: WhatIfState) -> Answer:
    odds = MissionOdds(settings).game_length()
    told = words.listed(f"turn {turn} with {words.percent(chance)}" for turn, chance in odds.items())
    return Answer(None, (f"{odds.title}: {told}.",), odds.bars(), "Exact.")


def what_if(mission: Mission) -> WhatIf[WhatIfState]:
    return WhatIf(
        start=lambda settings, example: WhatIfState(),
        from_game=lambda situation, view: WhatIfState(turn=view.turn),
        drag=lambda settings, situation, handle, to, model: situation,
        questions={"How long will it last?": _length},
    )
