"""The air phase: marching and fighting fill it with noise and dust, once a second."""

from command.base.jit import inline, kernel, routine
from command.sim.codes import PATCH_BITS, THICK_DUST, TURN_TICKS, WHOLE
from command.sim.world import World

_MARCHING, _MELEE = range(2)
_HALVING = 6  # half decibels lost when half as many people make a noise


@kernel
def stir_air(w: World) -> None:
    if w.now.tick % TURN_TICKS != 1:
        return
    kept = WHOLE - w.rules.dust.settle_share
    ambient = w.now.ambient
    for y in range(w.noise.shape[0]):
        for x in range(w.noise.shape[1]):
            w.noise[y, x] = ambient
            w.dust[y, x] = w.dust[y, x] * kept // WHOLE
    sound = w.rules.sound
    for seat in range(w.now.seats):
        cluster = w.clusters[w.seats[seat].cluster]
        if cluster.count == 0:
            continue
        if cluster.movers:
            level = _level(sound.march, cluster.movers, sound.full_march)
            _spread(w, cluster.x, cluster.y, level, _MARCHING)
            _raise_dust(w, cluster.x, cluster.y, cluster.movers * (3 if cluster.breed >= 0 else 1))
        if cluster.fighters:
            level = _level(sound.melee, cluster.fighters, sound.full_melee)
            _spread(w, cluster.fight_x, cluster.fight_y, level, _MELEE)
            _raise_dust(w, cluster.fight_x, cluster.fight_y, cluster.fighters * 3)


@inline
def _level(full_level: int, people: int, enough: int) -> int:
    while people < enough:
        people, full_level = people * 2, full_level - _HALVING
    return full_level


@routine
def _spread(w: World, x: int, y: int, level: int, source: int) -> None:
    """The loudest source masks the rest."""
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
def _raise_dust(w: World, x: int, y: int, people: int) -> None:
    if w.now.wet or not w.rules.dust.enabled or not w.ground[w.tile[y, x]].dusty:
        return
    column, row = x >> PATCH_BITS, y >> PATCH_BITS
    for patch_y in range(max(0, row - 1), min(w.dust.shape[0], row + 2)):
        for patch_x in range(max(0, column - 1), min(w.dust.shape[1], column + 2)):
            spread = 1 + (patch_x != column) + (patch_y != row)
            raised = (people * w.rules.dust.raised) >> spread
            w.dust[patch_y, patch_x] = min(THICK_DUST, w.dust[patch_y, patch_x] + raised)
