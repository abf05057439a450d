"""One tick: a tenth of a second, as a list of phases."""

from collections.abc import Callable

from command.sim.air import stir_air
from command.sim.archery import shoot
from command.sim.clusters import regroup
from command.sim.cries import cry_out
from command.sim.decide import decide
from command.sim.drills import lead_drills
from command.sim.fatigue import tire
from command.sim.melee import strike
from command.sim.morale import feel
from command.sim.move import move
from command.sim.obey import obey
from command.sim.scavenge import scavenge
from command.sim.shelter import seek_shelter
from command.sim.shock import collide
from command.sim.siege import besiege
from command.sim.sight import look
from command.sim.sound import carry_sound
from command.sim.turns import take_turns
from command.sim.world import World
from command.sim.wounds import land_wounds

Phase = Callable[[World], object]


def phases(lay_out_orders: Phase) -> dict[str, Phase]:
    """`lay_out_orders` gives each man his part in an order that has just reached his group."""
    return {
        "turns": take_turns,
        # What is known.
        "air": stir_air,
        "sight": look,
        "cries": cry_out,
        "sound": carry_sound,
        "layout": lay_out_orders,
        "obey": obey,
        # What is felt.
        "shelter": seek_shelter,
        "morale": feel,
        # What is meant.
        "drills": lead_drills,
        "decide": decide,
        "scavenge": scavenge,
        # What is done.
        "fatigue": tire,
        "melee": strike,
        "archery": shoot,
        "siege": besiege,
        "move": move,
        "shock": collide,
        "wounds": land_wounds,
        "clusters": regroup,
    }
