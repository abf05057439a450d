"""The sheltering phase: men who stand under arrows spread out, or shift into cover.

They close up again when the arrows stop or the enemy comes near.
"""

from command.base.jit import inline, split_kernel
from command.sim.actions.places import shift_place
from command.sim.senses.memory import enemy_within
from command.sim.state.codes import CELL_BITS, SETTLED, SHIELD, TURN_TICKS, WHOLE
from command.sim.state.grid import EVERYONE, is_free, way_is_clear
from command.sim.state.rolls import FOR_COVER, FOR_X, FOR_Y, happens, within
from command.sim.state.shares import is_in_share
from command.sim.state.world import World

_LULL = 20 * TURN_TICKS
_OPEN_ORDER = 4  # men to a cell, below which there is no more to gain


@split_kernel
def seek_shelter(w: World) -> None:
    missile, chance = w.rules.missile, w.rules.missile.react_chance
    if not missile.reactions:
        return
    for turn in range(w.now.due):
        if not is_in_share(w, w.due[turn]):
            continue
        cluster = w.clusters[w.due[turn]]
        # With the enemy close, keeping the ranks matters more than the arrows.
        if enemy_within(cluster, missile.close_ranks) or w.now.tick - cluster.shot_at > _LULL:
            if cluster.scattered:
                _end_scatter(w, w.due[turn])
        elif w.now.tick - cluster.shot_at <= TURN_TICKS:
            row = cluster.first
            while row >= 0:
                man = w.men[row]
                if man.style == SETTLED and happens(w, man.dice_id, FOR_COVER, chance):
                    _try_spot(w, row)
                row = w.next_member[row]


@inline
def _end_scatter(w: World, index: int) -> None:
    w.clusters[index].scattered = False
    row = w.clusters[index].first
    while row >= 0:
        man, kit = w.men[row], w.kits[row]
        shift_place(man, kit, -kit.shift_x, -kit.shift_y)
        row = w.next_member[row]


@inline
def _danger(w: World, row: int, x: int, y: int) -> int:
    # A man with a shield stays in the ranks, and moves only for real cover.
    shielded = w.gear[row, SHIELD].item != 0
    crowding = 0 if shielded else w.crowd[y >> CELL_BITS, x >> CELL_BITS, EVERYONE]
    exposed = WHOLE - w.ground[w.tile[y, x]].cover_chance
    return (max(crowding, _OPEN_ORDER) + _OPEN_ORDER) * exposed


@inline
def _try_spot(w: World, row: int) -> None:
    man, reach = w.men[row], w.rules.missile.react
    kit, plan = w.kits[row], w.move_plans[man.move_plan]
    x = man.x + within(w, man.dice_id, FOR_X, reach)
    y = man.y + within(w, man.dice_id, FOR_Y, reach)
    if plan.moving or plan.keeps_front or not is_free(w, row, x, y, man.size):
        return
    safer = 5 * _danger(w, row, x, y) < 4 * _danger(w, row, man.x, man.y)
    dx, dy = x - plan.tile_x - man.place_x, y - plan.tile_y - man.place_y
    tethered = max(abs(kit.shift_x + dx), abs(kit.shift_y + dy)) <= min(100, 2 * reach)
    if safer and tethered and way_is_clear(w, man.x, man.y, x, y, man.size):
        shift_place(man, kit, dx, dy)
        w.clusters[man.cluster].scattered = True
