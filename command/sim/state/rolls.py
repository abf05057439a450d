"""Random numbers for kernels: each is a hash of the seed, the tick, the actor and a purpose."""

from command.base.dice import scramble
from command.base.jit import inline
from command.sim.state.codes import WHOLE
from command.sim.state.world import World

# Purposes, so that one actor's rolls in a tick differ. Renumbering them changes every battle.
FOR_TIE, FOR_STEP, FOR_SIDESTEP, FOR_PASSING, FOR_SCAN = range(1, 6)
FOR_HIT, FOR_PAUSE, FOR_SHIELD, FOR_ARMOUR, FOR_KILL, FOR_MOUNT, FOR_WEAR, FOR_BRACE = range(6, 14)
FOR_MARK, FOR_X, FOR_Y, FOR_COVER = range(14, 18)
FOR_DELAY, FOR_SPEAKER, FOR_RELAY, FOR_GARBLE, FOR_RUMOUR = range(18, 23)
FOR_SURRENDER, FOR_WHIM, FOR_MADNESS = range(23, 26)
FOR_EDGE, FOR_PUSH, FOR_LULL, FOR_FLANK, FOR_IMPALE = range(26, 31)


@inline
def roll(w: World, dice_id: int, purpose: int) -> int:
    """A random number of 31 bits."""
    return scramble(w.now.salt + purpose, dice_id)


@inline
def random_below(w: World, dice_id: int, purpose: int, limit: int) -> int:
    return (roll(w, dice_id, purpose) * limit) >> 31


@inline
def happens(w: World, dice_id: int, purpose: int, chance: int) -> bool:
    return random_below(w, dice_id, purpose, WHOLE) < chance


@inline
def within(w: World, dice_id: int, purpose: int, radius: int) -> int:
    """A random number from -radius to radius."""
    return random_below(w, dice_id, purpose, 2 * radius + 1) - radius
