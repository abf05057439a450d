"""The sheltering phase: men who stand under arrows spread out, or shift into cover.

They close up again when the arrows stop or the enemy comes near.
"""

from command.base.jit import inline, kernel
from command.sim.state.codes import (
    CELL_BITS,
    FOR_COVER,
    FOR_X,
    FOR_Y,
    SETTLED,
    SHIELD,
    TURN_TICKS,
    WHOLE,
)
from command.sim.state.grid import EVERYONE, is_free, way_is_clear
from command.sim.state.world import World, happens, within

_LULL = 20 * TURN_TICKS
_OPEN_ORDER = 4  # men to a cell, below which there is no more to gain


@kernel
def seek_shelter(w: World) -> None:
    missile = w.rules.missile
    if not missile.reactions:
        return
    for turn in range(w.now.due):
        cluster = w.clusters[w.due[turn]]
        # With the enemy close, keeping the ranks matters more than the arrows.
        pressed = cluster.nearest >= 0 and cluster.nearest_span <= missile.close_ranks
        if pressed or w.now.tick - cluster.shot_at > _LULL:
            if cluster.scattered:
                _close_ranks(w, w.due[turn])
        elif w.now.tick - cluster.shot_at <= TURN_TICKS:
            row = cluster.first
            while row >= 0:
                man = w.men[row]
                if man.style == SETTLED and happens(
                    w, man.dice_id, FOR_COVER, missile.react_chance
                ):
                    _try_spot(w, row)
                row = man.next


@inline
def _close_ranks(w: World, index: int) -> None:
    w.clusters[index].scattered = False
    row = w.clusters[index].first
    while row >= 0:
        man, kit = w.men[row], w.kits[row]
        man.place_x, man.place_y = man.place_x - kit.shift_x, man.place_y - kit.shift_y
        kit.shift_x = kit.shift_y = 0
        row = man.next


@inline
def _danger(w: World, row: int, x: int, y: int) -> int:
    # A man with a shield stays in the ranks, and moves only for real cover.
    shielded = w.gear[row, SHIELD].item != 0
    crowding = (
        _OPEN_ORDER
        if shielded
        else max(_OPEN_ORDER, w.crowd[y >> CELL_BITS, x >> CELL_BITS, EVERYONE])
    )
    return (crowding + _OPEN_ORDER) * (WHOLE - w.ground[w.tile[y, x]].cover_chance)


@inline
def _try_spot(w: World, row: int) -> None:
    man, reach = w.men[row], w.rules.missile.react
    x, y = (
        man.x + within(w, man.dice_id, FOR_X, reach),
        man.y + within(w, man.dice_id, FOR_Y, reach),
    )
    if w.move_plans[man.move_plan].moving or w.move_plans[man.move_plan].keeps_front:
        return
    if not is_free(w, row, x, y, man.size):
        return
    safer = 5 * _danger(w, row, x, y) < 4 * _danger(w, row, man.x, man.y)
    kit, plan = w.kits[row], w.move_plans[man.move_plan]
    dx, dy = x - plan.tile_x - man.place_x, y - plan.tile_y - man.place_y
    tethered = max(abs(kit.shift_x + dx), abs(kit.shift_y + dy)) <= min(100, 2 * reach)
    if safer and tethered and way_is_clear(w, man.x, man.y, x, y, man.size):
        man.place_x, man.place_y = man.place_x + dx, man.place_y + dy
        kit.shift_x, kit.shift_y = kit.shift_x + dx, kit.shift_y + dy
        w.clusters[man.cluster].scattered = True
