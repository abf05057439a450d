"""One tick, a tenth of a second: every phase, in order."""

from collections.abc import Callable
from typing import Any, NamedTuple

from command.battle import controllers, latecomers
from command.battle.belief import commander_news, reports
from command.battle.judging import expectations, referee, timeline
from command.battle.messages.riders import follow_riders
from command.battle.movement import gates
from command.battle.movement.detours import go_round_surprises
from command.battle.orders import arrival, progress
from command.battle.plans.steps import carry_plans_on
from command.battle.raiders.raids import raid
from command.battle.staff import lieutenants, retiring, succession
from command.battle.staff.dressing import dress_lines
from command.scenario.setup import Setup
from command.sim.combat.archery import shoot
from command.sim.combat.melee import strike
from command.sim.combat.press import press
from command.sim.combat.siege import besiege
from command.sim.combat.wounds import land_wounds
from command.sim.morale.fatigue import tire
from command.sim.morale.nerve import take_surrenders, update_morale
from command.sim.movement.decide import decide
from command.sim.movement.move import move
from command.sim.movement.move_plans import advance_move_plans
from command.sim.movement.scavenge import scavenge
from command.sim.movement.shelter import seek_shelter
from command.sim.schedule import schedule_turns
from command.sim.senses.air import stir_air
from command.sim.senses.clusters import regroup
from command.sim.senses.cries import cry_out
from command.sim.senses.obey import obey
from command.sim.senses.sight import look
from command.sim.senses.sound import carry_sound, renew_shouts
from command.sim.senses.summaries import count_members
from command.sim.senses.touch import pass_on_by_touch

KERNEL = "kernel"  # compiled; it takes the World, and runs every tick
SPLIT = "split"  # a kernel that threads can share, each with sides of its own
EACH_TICK = "each tick"  # Python; it takes the BattleState
EACH_SECOND = "each second"  # likewise, on whole seconds and at the battle's last tick


class Phase(NamedTuple):
    name: str
    kind: str
    run: Callable[[Any], object]
    fills: tuple[str, ...] = ()  # the World's lists that a split phase appends to
    needs: Callable[[Setup], object] = lambda setup: True  # it is left out of other battles


TICK = (
    Phase("turns", KERNEL, schedule_turns),
    # What men know.
    Phase("air", KERNEL, stir_air),
    Phase("sight", SPLIT, look),
    Phase("cries", SPLIT, cry_out, ("planned",)),
    Phase("sound", SPLIT, carry_sound, ("planned", "heard", "fresh")),
    Phase("shouts", KERNEL, renew_shouts),
    Phase("layout", EACH_TICK, arrival.lay_out_arrivals),
    Phase("obey", KERNEL, obey),
    Phase("touch", SPLIT, pass_on_by_touch),
    # What they feel.
    Phase("shelter", SPLIT, seek_shelter),
    Phase("morale", SPLIT, update_morale, ("cut_off",)),
    Phase("surrender", KERNEL, take_surrenders),
    # What they mean to do.
    Phase("move_plans", KERNEL, advance_move_plans),
    Phase("decide", SPLIT, decide, ("deciders", "idlers", "shovers")),
    Phase("scavenge", KERNEL, scavenge),
    # What they do.
    Phase("fatigue", SPLIT, tire),
    Phase("melee", KERNEL, strike),
    Phase("press", KERNEL, press),
    Phase("archery", KERNEL, shoot),
    Phase("siege", KERNEL, besiege),
    Phase("move", KERNEL, move),
    Phase("wounds", KERNEL, land_wounds),
    Phase("summing", SPLIT, count_members),
    Phase("clusters", KERNEL, regroup),
    # What has come of it, and what the commanders learn.
    Phase("latecomers", EACH_TICK, latecomers.bring_on_latecomers, needs=latecomers.has_any),
    Phase("raiders", EACH_SECOND, raid),
    Phase("head_count", EACH_SECOND, reports.take_head_count),
    Phase("progress", EACH_SECOND, progress.follow_orders),
    Phase("succession", EACH_SECOND, succession.replace_the_fallen),
    Phase("riders", EACH_SECOND, follow_riders),
    Phase("gates", EACH_SECOND, gates.work_gates, needs=gates.has_any),
    Phase("detours", EACH_SECOND, go_round_surprises),
    Phase("listening", EACH_SECOND, commander_news.listen),
    Phase("watching", EACH_SECOND, retiring.watch_and_keep_up),
    Phase("referee", EACH_SECOND, referee.judge),
    Phase("timeline", EACH_SECOND, timeline.note_second),
    # What is ordered.
    Phase("plans", EACH_SECOND, carry_plans_on),
    Phase("dressing", EACH_SECOND, dress_lines),
    Phase("lieutenants", EACH_TICK, lieutenants.lieutenants_act),
    Phase("generals", EACH_TICK, controllers.ask_ais),
    Phase("script", EACH_TICK, controllers.ask_script, needs=lambda setup: setup.script),
    Phase(
        "expectations", EACH_TICK, expectations.check_expectations, needs=lambda s: s.expectations
    ),
)
