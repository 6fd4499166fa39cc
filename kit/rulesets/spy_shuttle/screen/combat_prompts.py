"""The prompts of an attack: the choice of target with its odds, then the tokens."""

from collections.abc import Iterator
from functools import partial

from kit.core import words
from kit.display.prompts import Choice, Preview, Prompt, Ticks
from kit.rulesets.spy_shuttle.odds.questions import Tokens
from kit.rulesets.spy_shuttle.rules import combat_dice, shooting, targets, turns
from kit.rulesets.spy_shuttle.rules.combat_dice import ATTACK, DEFENCE
from kit.rulesets.spy_shuttle.screen import previews, scene
from kit.rulesets.spy_shuttle.screen.help_text import explained, reminder_prompts
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Attack

_TOKENS = "What the dice and tokens do"


def firing_prompts(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    """Each shot of the ships that may fire now. All but the first ship's are folded."""
    ion = False
    for place, ship in enumerate(turns.next_to_fire(settings, view)):
        folded, this = f"Or fire {ship.name} first" if place else "", {"unit": ship.name}
        text = f"{ship.name} may fire. The odds are exact if both sides spend their tokens."
        yield Prompt(text, folded=folded, for_side=ship.side)
        for number, shot in enumerate(targets.shots(settings, view, ship)):
            target, weapon = shot.target, shot.weapon
            ion |= weapon.ion
            tokens = Tokens(bool(ship.focus), ship.lock == target.name)
            odds = previews.chances(settings, target, weapon, shot.attack, shot.agility, tokens)
            label = f"{'Ion' if weapon.ion else 'Fire'} at {target.name}"
            choice = Choice(
                label, "fire", {**this, "target": target.name, "ion": weapon.ion}, not place and not number
            )
            text = f"{words.capital(str(shot))}. {odds}."
            yield Prompt(text, choices=(choice,), folded=folded, beside=True, preview=partial(_line, shot))
        yield Prompt(choices=(Choice("Hold fire", "hold_fire", this),), folded=folded)
        if not place:
            yield from reminder_prompts(ship)
    if ion:
        yield from explained("ion", folded="What ion does")


def _line(shot: targets.Shot, _: object) -> Preview:
    return Preview(shapes=tuple(scene.draw_shot(shot)))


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
    yield Prompt(f"{ship.name} attacks {target.name}. Spend tokens?", faces=faces, for_side=ship.side)
    symbols, focused = attack.dice.symbols(ATTACK), "focus" in tokens
    misses = attack.dice.misses(focused).symbols(ATTACK)
    reroll = "lock" in tokens and bool(misses)
    if "lock" in tokens:
        dice = tuple(
            f"{symbol} {n + 1}" if symbols.count(symbol) > 1 else symbol for n, symbol in enumerate(symbols)
        )
        ticks = Ticks(
            "reroll", "Reroll", tuple(die for die in dice if die.split()[0] in misses), dice, ordered=False
        )
        yield Prompt(
            choices=(Choice("Spend lock to reroll these", "spend_lock", main=reroll),), asks=(ticks,)
        )
    if focused:
        focus = Choice("Spend focus", "spend_focus", main=not reroll)
        yield Prompt(f"{odds(Tokens(focus=True))}.", choices=(focus,), beside=True)
    keep = Choice("Keep these dice", "keep_dice", main=not reroll and not focused)
    yield Prompt(f"{odds(Tokens())}.", choices=(keep,), beside=True)
    yield from explained("dice", *tokens, folded=_TOKENS)
