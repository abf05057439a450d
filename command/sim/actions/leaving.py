"""Leaving the field: by death, by surrender, or over the edge of the map."""

from command.base.geometry import STEP_X, STEP_Y
from command.base.jit import routine
from command.sim.actions.places import shares_ranks, swap_places
from command.sim.state.codes import LEFT, NOBODY, ROUTING, SOLDIER, STEADY
from command.sim.state.grid import lift, occupant_at, put, row_of
from command.sim.state.membership import leave_cluster
from command.sim.state.records import writes
from command.sim.state.world import World


@writes("state foe fell pace cluster next_member previous corpse_below")
@writes("place_x place_y shift_x shift_y")  # those of the men behind him
@writes("mount side x y facing")  # his mount's
@routine
def take_off_field(w: World, row: int, state: int) -> None:
    """Removes a man at once. Unless he has run off, his gear stays and his mount goes free."""
    man, kit = w.men[row], w.kits[row]
    routing = man.state == ROUTING
    lift(w, row)
    leave_cluster(w, row)
    if man.role == SOLDIER and not routing and state != LEFT:
        _close_the_file(w, row)
    man.state, man.foe, kit.fell, w.pace[row] = state, -1, w.now.tick, 0
    if state == LEFT:
        return
    kit.corpse_below, w.loot[man.y, man.x] = w.loot[man.y, man.x], row + 1
    w.now.corpses += 1
    if man.mount >= 0:
        loose = man.mount
        beast = w.men[loose]
        beast.x, beast.y, beast.facing = man.x, man.y, man.facing
        beast.side, beast.mount, man.mount = NOBODY, -1, -1
        runs_on = routing and w.mounts[w.kits[loose].breed].panic_chance > 0
        beast.state = ROUTING if runs_on else STEADY
        put(w, loose)


@routine
def _close_the_file(w: World, row: int) -> None:
    """Gives each man behind a fallen one the place in front."""
    fallen = w.men[row]
    back_x, back_y = -STEP_X[fallen.front] * fallen.size, -STEP_Y[fallen.front] * fallen.size
    x, y = fallen.x + back_x, fallen.y + back_y
    while occupant_at(w, x, y) != 0:
        behind = row_of(w.body[y, x])
        man = w.men[behind]
        if not shares_ranks(fallen, man) or man.front != fallen.front:
            return
        swap_places(w, row, behind)
        x, y = x + back_x, y + back_y
