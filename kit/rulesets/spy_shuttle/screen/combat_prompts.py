"""The prompts of an attack: the choice of target with its odds, then the tokens."""

from collections.abc import Iterator
from functools import partial

from kit.core import words
from kit.display.prompts import Choice, Preview, Prompt, Ticks
from kit.display.scene import Label
from kit.rulesets.spy_shuttle.odds.questions import Tokens
from kit.rulesets.spy_shuttle.rules import combat_dice, scoring, shooting, targets, turns
from kit.rulesets.spy_shuttle.rules.combat_dice import ATTACK, DEFENCE
from kit.rulesets.spy_shuttle.screen import previews, scene
from kit.rulesets.spy_shuttle.screen.help_text import explained, reminder_prompts
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Attack, Ship

_TOKENS = "What the dice and tokens do"
_SHOTS_SHOWN = 2


def best_first(settings: ShuttleSettings, view: Ambush, ship: Ship) -> list[targets.Shot]:
    """A ship's shots: at the shuttle unless it is crippled, and then by the balance of dice."""

    def rank(shot: targets.Shot) -> tuple[bool, bool, int]:
        target = shot.target
        return scoring.crippled(settings, target), target.kind != "shuttle", shot.agility - shot.attack

    return sorted(targets.shots(settings, view, ship), key=rank)


def firing_prompts(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    """The first ship's two best shots. Its others, and those of ships that could fire first, are folded."""
    ship, *others = turns.next_to_fire(settings, view)
    shots = best_first(settings, view, ship)
    yield Prompt(f"{ship.name} may fire.", for_side=ship.side)
    yield from (_shot(settings, shot, main=shot is shots[0]) for shot in shots[:_SHOTS_SHOWN])
    yield Prompt(choices=(Choice("Hold fire", "hold_fire", {"unit": ship.name}),))
    yield from (_shot(settings, shot, "Other shots") for shot in shots[_SHOTS_SHOWN:])
    for other in others:
        folded = f"Fire {other.name} first"
        yield from (_shot(settings, shot, folded) for shot in best_first(settings, view, other))
        yield Prompt(choices=(Choice("Hold fire", "hold_fire", {"unit": other.name}),), folded=folded)
    yield from reminder_prompts(ship)
    yield Prompt("The odds are exact, if both ships spend their tokens.", folded=_TOKENS)
    yield from explained("dice", "ion" if any(shot.weapon.ion for shot in shots) else "", folded=_TOKENS)


def _shot(settings: ShuttleSettings, shot: targets.Shot, folded: str = "", main: bool = False) -> Prompt:
    args = {"unit": shot.attacker.name, "target": shot.target.name, "ion": shot.weapon.ion}
    choice = Choice(f"{'Ion' if shot.weapon.ion else 'Fire'} at {shot.target.name}", "fire", args, main)
    where = f"Range {shot.sight.range}, " if shot.sight else ""
    text = (
        f"{where}{words.dice(shot.attack)} against {shot.agility}: {previews.shot_chances(settings, shot)}."
    )
    return Prompt(text, choices=(choice,), folded=folded, beside=True, preview=partial(_line, shot))


def _line(shot: targets.Shot, _: object) -> Preview:
    """Without its length, since the labels of two shots would cover the ships."""
    return Preview(shapes=tuple(shape for shape in scene.draw_shot(shot) if not isinstance(shape, Label)))


def attack_prompts(settings: ShuttleSettings, view: Ambush, attack: Attack) -> Iterator[Prompt]:
    tokens, target = shooting.may_spend(view, attack), view.unit(attack.target)
    faces = tuple(f"{ATTACK.name}:{symbol}" for symbol in attack.dice.symbols(ATTACK))
    if attack.defence is not None:
        faces += tuple(f"{DEFENCE.name}:{symbol}" for symbol in attack.defence.symbols(DEFENCE))
        through = sum(combat_dice.uncancelled(attack.dice, attack.defence))
        spend = [Choice(f"Spend {token}", f"spend_{token}", main=token == tokens[0]) for token in tokens]
        text = f"{target.name} defends. As the dice stand, {words.count(through, 'hit gets', 'hits get')} through."
        yield Prompt(text, choices=(*spend, Choice("Take it", "keep_dice", main=not spend)), faces=faces)
        yield from explained("dice", *tokens, folded=_TOKENS)
        return

    ship = view.unit(attack.attacker)
    weapon = targets.weapon_of(settings, ship, attack.ion)
    odds = partial(previews.chances, settings, target, weapon, attack.dice, attack.agility)
    yield Prompt(f"{ship.name} attacks {target.name}.", faces=faces, for_side=ship.side)
    symbols, focused = attack.dice.symbols(ATTACK), "focus" in tokens
    misses = attack.dice.misses(focused).symbols(ATTACK)
    reroll = "lock" in tokens and bool(misses)
    if reroll:
        lock = Choice(f"Spend lock on {len(misses)}", "spend_lock", {"reroll": tuple(misses)}, main=True)
        yield Prompt(f"{odds(Tokens(focused, lock=True))}.", choices=(lock,), beside=True)
    if focused:
        focus = Choice("Spend focus", "spend_focus", main=not reroll)
        yield Prompt(f"{odds(Tokens(focus=True))}.", choices=(focus,), beside=True)
    keep = Choice("Keep these dice", "keep_dice", main=not reroll and not focused)
    yield Prompt(f"{odds(Tokens())}.", choices=(keep,), beside=True)
    if "lock" in tokens:
        dice = tuple(f"{face} {n + 1}" if symbols.count(face) > 1 else face for n, face in enumerate(symbols))
        ticked = tuple(die for die in dice if die.split()[0] in misses)
        ticks = Ticks("reroll", "Reroll", ticked, dice, ordered=False)
        chosen = Choice("Spend lock to reroll these", "spend_lock")
        yield Prompt(choices=(chosen,), asks=(ticks,), folded="Choose the dice to reroll")
    yield from explained("dice", *tokens, folded=_TOKENS)
