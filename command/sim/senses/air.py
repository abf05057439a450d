"""The air phase: marching and fighting fill it with noise and dust, once a second."""

from command.base.geometry import STEP_X, STEP_Y, clamp
from command.base.jit import inline, kernel, routine
from command.sim.state.codes import PATCH_BITS, THICK_DUST, TURN_TICKS, WHOLE
from command.sim.state.world import World

_MARCHING, _MELEE = range(2)
_HALVING = 6  # half decibels lost when half as many people make a noise


@kernel
def stir_air(w: World) -> None:
    if w.now.tick % TURN_TICKS != 1:
        return
    _settle_dust(w)
    for y in range(w.noise.shape[0]):
        for x in range(w.noise.shape[1]):
            w.noise[y, x] = w.now.ambient
    sound, dust = w.rules.sound, w.rules.dust
    for seat in range(w.now.turn_order):
        cluster = w.clusters[w.turn_order[seat].cluster]
        if cluster.count == 0:
            continue
        if cluster.movers:
            level = _level(sound.march, cluster.movers, sound.full_march)
            _spread(w, cluster.x, cluster.y, level, _MARCHING)
            feet = cluster.movers * (3 if cluster.breed >= 0 else 1)
            _raise_dust(w, cluster.x, cluster.y, feet * dust.marching)
        if cluster.fighters:
            level = _level(sound.melee, cluster.fighters, sound.full_melee)
            _spread(w, cluster.fight_x, cluster.fight_y, level, _MELEE)
            _raise_dust(w, cluster.fight_x, cluster.fight_y, cluster.fighters * dust.fighting)


@inline
def _settle_dust(w: World) -> None:
    """Spreads dust to the patches round, more of it downwind, and lets some settle."""
    rows, columns = w.dust.shape
    before, kept = w.noise, WHOLE - w.rules.dust.settle_share  # the noise is about to be redone
    for y in range(rows):
        for x in range(columns):
            before[y, x] = w.dust[y, x]
    wind = w.now.wind
    up_x, up_y = (-STEP_X[wind], -STEP_Y[wind]) if wind >= 0 else (0, 0)
    for y in range(rows):
        above, under = max(0, y - 1), min(rows - 1, y + 1)
        for x in range(columns):
            beside = before[y, max(0, x - 1)] + before[y, min(columns - 1, x + 1)]
            upwind = before[clamp(y + up_y, 0, rows - 1), clamp(x + up_x, 0, columns - 1)]
            mixed = before[y, x] + 3 * upwind + beside + before[above, x] + before[under, x]
            w.dust[y, x] = (mixed * kept // WHOLE) >> 3


@inline
def _level(full_level: int, people: int, enough: int) -> int:
    while people < enough:
        people, full_level = people * 2, full_level - _HALVING
    return full_level


@routine
def _spread(w: World, x: int, y: int, level: int, source: int) -> None:
    """Raises the noise round a tile to a source's level. The loudest source masks the rest."""
    middle = w.falloff.shape[1] // 2
    reach = 0
    while reach < middle and level - w.falloff[source, middle, middle + reach + 1] > w.now.ambient:
        reach += 1
    column, row = x >> PATCH_BITS, y >> PATCH_BITS
    left, right = max(0, column - reach), min(w.noise.shape[1], column + reach + 1)
    for patch_y in range(max(0, row - reach), min(w.noise.shape[0], row + reach + 1)):
        noise = w.noise[patch_y, left:right]
        lost = w.falloff[source, middle + patch_y - row, middle + left - column :]
        for offset in range(len(noise)):
            noise[offset] = max(noise[offset], level - lost[offset])


@routine
def _raise_dust(w: World, x: int, y: int, amount: int) -> None:
    if w.now.wet or not w.rules.dust.enabled or not w.ground[w.tile[y, x]].dusty:
        return
    column, row = x >> PATCH_BITS, y >> PATCH_BITS
    for patch_y in range(max(0, row - 1), min(w.dust.shape[0], row + 2)):
        for patch_x in range(max(0, column - 1), min(w.dust.shape[1], column + 2)):
            spread = 1 + (patch_x != column) + (patch_y != row)
            raised = amount >> spread
            w.dust[patch_y, patch_x] = min(THICK_DUST, w.dust[patch_y, patch_x] + raised)
