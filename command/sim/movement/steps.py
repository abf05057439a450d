"""One step from tile to tile, and what it costs."""

from command.base.geometry import STEP_X, STEP_Y
from command.base.jit import inline
from command.sim.senses.membership import in_range
from command.sim.state.codes import DIAGONAL, SOLDIER, STRIDE, WHOLE
from command.sim.state.grid import has_room, lift, set_down
from command.sim.state.records import Record
from command.sim.state.world import World

_STEEPEST = 15  # decimetres of climb in one step that are paid for


@inline
def can_step(w: World, man: Record, heading: int) -> bool:
    """Whether the ground allows it. A diagonal never cuts a corner."""
    x, y = man.x + STEP_X[heading], man.y + STEP_Y[heading]
    if not has_room(w, x, y, man.size):
        return False
    # For a straight step, these two are his own tile and the next again.
    return min(w.room[man.y, x], w.room[y, man.x]) >= man.size


@inline
def pay_for_step(w: World, row: int, heading: int) -> None:
    """Progress goes into debt for a diagonal, for bad going, and for a climb."""
    man = w.men[row]
    cost = DIAGONAL if heading & 1 else STRIDE
    if w.now.rugged:
        x, y = man.x + STEP_X[heading], man.y + STEP_Y[heading]
        ground = w.ground[w.tile[y, x]]
        going = ground.mount_pace_times if man.size > 1 else ground.pace_times
        climb = min(_STEEPEST, max(0, w.height[y, x] - w.height[man.y, man.x]))
        cost = cost * WHOLE // max(20, going) + climb * w.rules.march.climb_times // 10
        if man.size > 1 and going < WHOLE // 2:
            w.pace[row] = min(w.pace[row], w.rules.shock.least - 1)  # bad ground breaks a charge
    w.progress[row] -= cost


@inline
def note_if_stray(w: World, row: int) -> None:
    man = w.men[row]
    if man.role != SOLDIER or w.now.strays == len(w.strays):
        return
    if man.cluster < 0 or not in_range(
        w.clusters[man.cluster], man.x, man.y, w.rules.cluster.stray
    ):
        w.strays[w.now.strays] = row
        w.now.strays += 1


@inline
def step(w: World, row: int, heading: int) -> None:
    man = w.men[row]
    pay_for_step(w, row, heading)
    lift(w, row)
    set_down(w, row, man.x + STEP_X[heading], man.y + STEP_Y[heading])
    note_if_stray(w, row)
