"""Spy Shuttle, for X-Wing, 1st edition."""

from kit.authoring.ruleset import Ruleset
from kit.rules.real_table import use_real_table
from kit.rulesets.spy_shuttle import state
from kit.rulesets.spy_shuttle.army_lists import ARMIES
from kit.rulesets.spy_shuttle.bots.studies import WHOLE_GAME
from kit.rulesets.spy_shuttle.lessons.coach import COACH
from kit.rulesets.spy_shuttle.lessons.demonstration import demonstration
from kit.rulesets.spy_shuttle.lessons.syllabus import SYLLABUS
from kit.rulesets.spy_shuttle.odds.questions import ShuttleOdds
from kit.rulesets.spy_shuttle.pack import pack
from kit.rulesets.spy_shuttle.rules import (
    hiding,
    manoeuvres,
    real_table,
    scoring,
    set_up,
    shooting,
    turns,
    umpire,
)
from kit.rulesets.spy_shuttle.screen import prompts, scene, side_tabs
from kit.rulesets.spy_shuttle.screen.help_text import TERMS
from kit.rulesets.spy_shuttle.screen.turn_order import TURN_ORDER
from kit.rulesets.spy_shuttle.screen.what_if import WHAT_IF
from kit.rulesets.spy_shuttle.settings import SIDES, ShuttleSettings

RULESET = Ruleset(
    sides=SIDES,
    settings=ShuttleSettings,
    state=state.Ambush,
    example=state.Example,
    start=state.start,
    actions=(
        *(set_up.place_asteroid, set_up.move_asteroid, set_up.clear_field),
        *(set_up.random_field, set_up.finish_field),
        *(set_up.add_unit, set_up.edit_unit, set_up.remove_unit, set_up.start_battle),
        *(hiding.hide, hiding.reveal, manoeuvres.plan, manoeuvres.fly),
        *(manoeuvres.focus, manoeuvres.evade, manoeuvres.lock, manoeuvres.sidestep, manoeuvres.no_action),
        *(shooting.fire, shooting.hold_fire, shooting.keep_dice),
        *(shooting.spend_lock, shooting.spend_focus, shooting.spend_evade),
        *(turns.fight_on, turns.break_off, scoring.award),
        *(
            real_table.move,
            real_table.turn,
            hiding.come_out,
            real_table.damage,
            real_table.ion_hit,
            real_table.leave,
        ),
        *(real_table.end_move, real_table.disturb, real_table.end_round, umpire.set_ship),
        *(umpire.set_figures, umpire.extra_action, umpire.extra_attack),
        *(hiding.stay_hidden, manoeuvres.set_dials, use_real_table, hiding.hide_another, real_table.report),
    ),
    view=state.view,
    status=prompts.status,
    prompts=prompts.prompts,
    side_tabs=side_tabs.side_tabs,
    scene=scene.scene,
    score=scoring.score,
    odds=ShuttleOdds,
    what_if=WHAT_IF,
    pack=pack,
    whole_game=WHOLE_GAME,
    syllabus=SYLLABUS,
    turn_order=TURN_ORDER,
    demonstration=demonstration,
    coach=COACH,
    armies=ARMIES,
    turn="round",
    secrets=True,
    after_the_game=(scoring.award,),
    fixed_rulings=(
        "S1: the rebels place the first asteroid.",
        "S2: the shuttle's only action is focus.",
        "S5: a ship is on the half-way line when any part of its base is, and may face any way.",
        "S6: the rebels reveal before the Empire sets its dials. "
        "A revealing ship keeps its action when it flies off its own asteroid.",
        "S6, S7: a revealing ship that would overlap another is moved the least distance that clears.",
        "S7: a ship may shoot from its own asteroid and be shot there, and that asteroid obstructs neither side.",
        "S7: a barrel roll is a move, and can force a ship out.",
        "S8: over any edge but the far one, the shuttle counts as destroyed.",
        "S9: a dial level is the top speed: 4, 3, 2, 1, and then crippled.",
        "S9: a crippled shuttle never moves, even ionised.",
        "S11: if no rebel ship is left and the rebels have not won, the Empire wins.",
        "S12: the normal Mission Points are not published with the scenario, so players enter them.",
    ),
    assumptions=(
        *(f"Known: {line[0].lower()}{line[1:]}" for line in TERMS.values()),
        "Of the face-up damage cards, only Direct Hits count.",
        "Pilots' abilities, upgrades other than the ion cannon and ion turret, and actions such as cloak are "
        "reminders on a ship's card. Their points are counted, and the umpire applies their effects.",
        "A Tallon roll ends centred on its template, and a large ship barrel rolls as far as a small one.",
        "Each face-up card is a Direct Hit 7 times in 33, whatever was drawn before.",
        "Base, arc and template sizes are players' measurements of the first edition's pieces. "
        "The ships' figures are from the xwing-data project.",
        "The asteroids' outlines are the kit's own, in the range of the real tokens' sizes.",
        "A ship rolls once for each asteroid that it hits. Bases that meet are touching, however they came to.",
    ),
)
