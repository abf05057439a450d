"""What a man carries, and how it wears out."""

from command.base.jit import inline, routine
from command.sim.state.codes import SIDEARM, WEAPON
from command.sim.state.records import Record, writes
from command.sim.state.rolls import FOR_WEAR, happens
from command.sim.state.world import World


@inline
def melee_slot(w: World, row: int) -> int:
    """The slot that he fights from hand to hand: for an archer, his side arm."""
    return SIDEARM if w.weapons[w.gear[row, WEAPON].item].range > 0 else WEAPON


@inline
def melee_weapon(w: World, row: int) -> Record:
    return w.weapons[w.gear[row, melee_slot(w, row)].item]


@inline
def swap_gear(one: Record, other: Record) -> None:
    one.item, other.item = other.item, one.item
    one.condition, other.condition = other.condition, one.condition


@writes("bowman")
@inline
def check_bow(w: World, row: int) -> None:
    """Brings `bowman` up to date after a change to his weapon or his arrows."""
    shoots = w.weapons[w.gear[row, WEAPON].item].range > 0
    w.men[row].bowman = shoots and w.kits[row].arrows > 0


@routine
def wear(w: World, row: int, slot: int, dice_id: int) -> None:
    """Wears a piece of gear by chance. A weapon that breaks gives way to the side arm."""
    piece = w.gear[row, slot]
    chance = w.items[slot, piece.item].wear_chance
    if piece.item == 0 or not happens(w, dice_id + slot, FOR_WEAR, chance):
        return
    piece.condition -= 1
    if piece.condition <= 0:
        w.broken[slot, piece.item] += 1
        piece.item = 0
        if slot == WEAPON:
            swap_gear(piece, w.gear[row, SIDEARM])
            check_bow(w, row)
