"""One tick: a tenth of a second, as a list of phases."""

from collections.abc import Callable

from command.sim.combat.archery import shoot
from command.sim.combat.melee import strike
from command.sim.combat.press import press
from command.sim.combat.siege import besiege
from command.sim.combat.wounds import land_wounds
from command.sim.morale.fatigue import tire
from command.sim.morale.nerve import update_morale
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
from command.sim.senses.sound import carry_sound
from command.sim.senses.touch import pass_on_by_touch
from command.sim.state.world import World

Phase = Callable[[World], object]


def phases(lay_out_orders: Phase) -> dict[str, Phase]:
    """`lay_out_orders` gives each man his part in an order that has just reached his group."""
    return {
        "turns": schedule_turns,
        # What is known.
        "air": stir_air,
        "sight": look,
        "cries": cry_out,
        "sound": carry_sound,
        "layout": lay_out_orders,
        "obey": obey,
        "touch": pass_on_by_touch,
        # What is felt.
        "shelter": seek_shelter,
        "morale": update_morale,
        # What is meant.
        "move_plans": advance_move_plans,
        "decide": decide,
        "scavenge": scavenge,
        # What is done.
        "fatigue": tire,
        "melee": strike,
        "press": press,
        "archery": shoot,
        "siege": besiege,
        "move": move,
        "wounds": land_wounds,
        "clusters": regroup,
    }
