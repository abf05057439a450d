"""What a hit does. Wounds are only banked here; they all land together, in wounds.py."""

from command.base.jit import inline, routine
from command.sim.movement.gait import breed_of
from command.sim.state.codes import (
    ARMOUR,
    COMMANDER,
    FOR_ARMOUR,
    FOR_KILL,
    FOR_MOUNT,
    LEVEL,
    SOLDIER,
    WHOLE,
)
from command.sim.state.gear import wear
from command.sim.state.world import World, happens

MASTERY = 5 * LEVEL


@routine
def bank(w: World, row: int, wounds: int, blamed: int) -> None:
    kit = w.kits[row]
    if kit.banked == 0 and wounds > 0:
        w.struck[w.now.struck] = row
        w.now.struck += 1
    kit.banked, kit.blamed = min(30_000, kit.banked + wounds), blamed


@routine
def hit(w: World, row: int, blamed: int, kill_chance: int, pierce_share: int, dice_id: int) -> None:
    """A blow or an arrow has got past a man's guard. It may find his mount, or his armour."""
    man = w.men[row]
    if man.size > 1:
        breed = breed_of(w, row)
        if man.mount < 0 or happens(w, dice_id, FOR_MOUNT, breed.exposed_share):
            if not happens(w, dice_id, FOR_ARMOUR, breed.hide_chance):
                deep = happens(w, dice_id, FOR_KILL, kill_chance)
                bank(w, row if man.mount < 0 else man.mount, 2 if deep else 1, blamed)
            return
    stop_chance = w.armours[w.gear[row, ARMOUR].item].stop_chance
    if happens(w, dice_id, FOR_ARMOUR, stop_chance * (WHOLE - pierce_share) // WHOLE):
        wear(w, row, ARMOUR, dice_id)
    elif man.role != COMMANDER and happens(w, dice_id, FOR_KILL, kill_chance):
        bank(w, row, w.rules.melee.wounds, blamed)
    else:
        bank(w, row, 1, blamed)


@inline
def learn_melee(w: World, row: int) -> None:
    if w.men[row].role == SOLDIER:
        w.kits[row].melee = min(MASTERY, w.kits[row].melee + w.rules.melee.lesson)
