"""The turn's steps in order, where play stands, and whose go it is, as HTML."""

from collections.abc import Sequence
from html import escape

from kit.display.turn_order import Go, Phase
from kit.panels.widgets import markup


def strip(phases: Sequence[Phase], go: Go, sides: Sequence[str]) -> str:
    """The set-up's steps during the set-up, and else the turn's. It is one control: a tap names the step."""
    setting_up = any(phase.set_up and phase.name == go.phase for phase in phases)
    steps = []
    for number, phase in enumerate((phase for phase in phases if phase.set_up == setting_up), 1):
        here, name = phase.name == go.phase, escape(phase.name)
        whose = "Both" if len(go.sides) > 1 else "".join(markup.side(side, sides) for side in go.sides)
        more = ' aria-current="step"' if here else ""
        told = f"<small>{whose}</small>" if here and whose else ""
        steps.append(f'<span data-tap="{name}"{more}><i>{number}</i><b>{name}</b>{told}</span>')
    return f'<button data-tap="{escape(go.phase)}">{"".join(steps)}</button>' if steps else ""


def explained(phases: Sequence[Phase], chosen: str) -> str:
    """Every step with what happens in it. The chosen one is marked."""
    parts = []
    for set_up, title in ((True, "Set-up"), (False, "Each turn")):
        items = "".join(
            f'<li class="{"kit-chosen" if phase.name == chosen else ""}"><p><b class="kit-no-terms">'
            f"{escape(phase.name)}.</b> {escape(phase.what)}{''.join(map(markup.rule, phase.rules))}</p></li>"
            for phase in phases
            if phase.set_up == set_up
        )
        parts += [f"{markup.sentence(title, classes='kit-lead')}<ol>{items}</ol>"] if items else []
    return "".join(parts)
