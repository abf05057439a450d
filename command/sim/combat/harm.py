"""What a hit does. Wounds are only banked here; they all land together, in wounds.py."""

from command.base.jit import routine
from command.sim.actions.gait import breed_of
from command.sim.state.codes import ARMOUR, COMMANDER, LEVEL, WHOLE
from command.sim.state.gear import wear
from command.sim.state.records import writes
from command.sim.state.rolls import FOR_ARMOUR, FOR_KILL, FOR_MOUNT, happens
from command.sim.state.world import World

MASTERY = 5 * LEVEL


@writes("banked blamed")
@routine
def bank(w: World, row: int, wounds: int, blamed: int) -> None:
    """Stores wounds, to land with all the others at the end of the tick."""
    kit = w.kits[row]
    if kit.banked == 0 and wounds > 0:
        w.struck[w.now.struck] = row
        w.now.struck += 1
    kit.banked, kit.blamed = min(30_000, kit.banked + wounds), blamed


@writes("harm")
@routine
def hit(w: World, row: int, blamed: int, harm: int, kill: int, pierce: int, dice_id: int) -> None:
    """Banks a hit that got past a man's guard, unless his armour stops it or it finds his mount.

    `harm` is what struck him, `kill` its chance to kill, and `pierce` the share of armour ignored.
    """
    man = w.men[row]
    w.kits[row].harm = harm
    if man.size > 1:
        breed = breed_of(w, row)
        if man.mount < 0 or happens(w, dice_id, FOR_MOUNT, breed.exposed_share):
            if not happens(w, dice_id, FOR_ARMOUR, breed.hide_chance):
                deep = happens(w, dice_id, FOR_KILL, kill)
                bank(w, row if man.mount < 0 else man.mount, 2 if deep else 1, blamed)
            return
    stop_chance = w.armours[w.gear[row, ARMOUR].item].stop_chance
    if happens(w, dice_id, FOR_ARMOUR, stop_chance * (WHOLE - pierce) // WHOLE):
        wear(w, row, ARMOUR, dice_id)
    elif man.role != COMMANDER and happens(w, dice_id, FOR_KILL, kill):
        bank(w, row, w.rules.melee.wounds, blamed)
    else:
        bank(w, row, 1, blamed)
