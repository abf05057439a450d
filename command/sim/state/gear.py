"""What a man carries, and how it wears out."""

from command.base.jit import inline, routine
from command.sim.state.codes import FOR_WEAR, SIDEARM, WEAPON
from command.sim.state.records import Record
from command.sim.state.world import World, happens


@inline
def melee_slot(w: World, row: int) -> int:
    """An archer fights hand to hand with his side arm."""
    return SIDEARM if w.weapons[w.gear[row, WEAPON].item].range > 0 else WEAPON


@inline
def melee_weapon(w: World, row: int) -> Record:
    return w.weapons[w.gear[row, melee_slot(w, row)].item]


@inline
def swap_gear(one: Record, other: Record) -> None:
    one.item, other.item = other.item, one.item
    one.condition, other.condition = other.condition, one.condition


@inline
def check_bow(w: World, row: int) -> None:
    shoots = w.weapons[w.gear[row, WEAPON].item].range > 0
    w.men[row].bowman = shoots and w.kits[row].arrows > 0


@routine
def wear(w: World, row: int, slot: int, dice_id: int) -> None:
    piece = w.gear[row, slot]
    if piece.item == 0 or not happens(
        w, dice_id + slot, FOR_WEAR, w.items[slot, piece.item].wear_chance
    ):
        return
    piece.condition -= 1
    if piece.condition <= 0:
        w.broken[slot, piece.item] += 1
        piece.item = 0
        if slot == WEAPON:
            swap_gear(piece, w.gear[row, SIDEARM])
            check_bow(w, row)
