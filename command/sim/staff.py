"""Small kernels for the staff work that Python does between ticks."""

import numpy as np

from command.base.geometry import STEP_X, STEP_Y, clamp, share_of, span
from command.base.jit import inline, kernel
from command.sim.senses.vision import farthest_sight, sight_reaches
from command.sim.senses.voice import clear_shout, earshot
from command.sim.state.codes import FAR, ORDER, PATCH_BITS, ROUTING, STEADY, STOWED
from command.sim.state.grid import inside, is_free, lift, put, way_is_clear
from command.sim.state.path_fields import cost_at, cost_on_map
from command.sim.state.records import writes
from command.sim.state.world import World
from command.terrain.ground import Tile
from command.terrain.paths import UNREACHED

_GATE, _WALL = int(Tile.GATE), int(Tile.WALL)
_FARTHEST_SPOT = 40
_HEARD_NOISE = 100  # metres


@kernel
def voice_call(w: World, speaker: int, call: int, horn: bool) -> None:
    """Has a man shout or sound a call at this instant."""
    man, sound, now = w.men[speaker], w.rules.sound, w.now
    # An officer's order takes the place of the last piece of gossip if the air is full.
    now.shouts = min(now.shouts + 1, len(w.shouts) - 1)
    shout = w.shouts[now.shouts - 1]
    clear_shout(w, shout, ORDER, man.x, man.y)
    shout.start, shout.speaker, shout.subject, shout.side = now.tick, speaker, call, man.side
    shout.horn, shout.loud = horn, sound.horn if horn else sound.shout
    shout.carries = earshot(w, shout.loud, man.x, man.y)


@kernel
def carries(w: World, speaker: int, horn: bool) -> int:
    """How far round a man his voice or horn is understood, going by the noise that he can hear."""
    man, sound, patch = w.men[speaker], w.rules.sound, 1 << PATCH_BITS
    loud = sound.horn if horn else sound.shout
    least = earshot(w, loud, man.x, man.y)
    reach = min(least, _HEARD_NOISE) // patch * patch
    for y in range(man.y - reach, man.y + reach + 1, patch):
        for x in range(man.x - reach, man.x + reach + 1, patch):
            if inside(w, x, y) and not horn:
                least = min(least, max(span(x - man.x, y - man.y), earshot(w, loud, x, y)))
    return least


@kernel
def sees(w: World, officer: int, other: int) -> bool:
    return sight_reaches(
        w, w.men[officer].x, w.men[officer].y, w.men[other].x, w.men[other].y, True
    )


@kernel
def is_clear(w: World, x: int, y: int, to_x: int, to_y: int, size: int) -> bool:
    return way_is_clear(w, x, y, to_x, to_y, size)


@kernel
def sees_box(w: World, officer: int, left: int, top: int, right: int, bottom: int) -> bool:
    """Whether he sees all four corners of a box, so far as it is on the map."""
    eye = w.men[officer]
    for corner in range(4):
        x, y = right if corner & 1 else left, bottom if corner & 2 else top
        if not _is_in_sight(w, eye.x, eye.y, 0, x, y):
            return False
    return True


@kernel
def keep_in_hand(w: World, rows: np.ndarray, x: int, y: int, reach: int, kept: np.ndarray) -> int:
    """Lists those of the rows who stand near a tile; failing them, any near it; or else all."""
    for attempt in range(3):
        worst, metres, count = STOWED if attempt else ROUTING - 1, FAR if attempt == 2 else reach, 0
        for row in rows:
            man = w.men[row]
            kept[count] = row
            count += (man.state <= worst) & (max(abs(man.x - x), abs(man.y - y)) <= metres)
        if count:
            break
    return count


@kernel
def aim_rider(w: World, row: int, x: int, y: int, field: int) -> None:
    """Sends a rider to a tile by a path field, or -1, which those who follow him then share."""
    plan = w.move_plans[w.men[row].move_plan]
    plan.goal_x, plan.goal_y, plan.field, plan.follow = x, y, field, -1
    for index in range(w.now.move_plans):
        if w.move_plans[index].follow == row:
            w.move_plans[index].field = field


@kernel
def goal_of_rider(w: World, row: int) -> tuple[int, int]:
    plan = w.move_plans[w.men[row].move_plan]
    return plan.goal_x, plan.goal_y


@kernel
def mark_in_sight(
    w: World, x: int, y: int, near: int, xs: np.ndarray, ys: np.ndarray, seen: np.ndarray
) -> None:
    """Marks those of some places that a rider at a tile can see, or that are `near` to it."""
    for index in range(len(seen)):
        seen[index] = _is_in_sight(w, x, y, near, xs[index], ys[index])


@inline
def _is_in_sight(w: World, x: int, y: int, near: int, to_x: int, to_y: int) -> bool:
    to_x, to_y = clamp(to_x, 0, w.now.width - 1), clamp(to_y, 0, w.now.height - 1)
    metres = span(to_x - x, to_y - y)
    in_range = metres <= farthest_sight(w, x, y)
    return metres <= near or (in_range and sight_reaches(w, x, y, to_x, to_y, True))


@kernel
def list_surprises(w: World, index: int, x: int, y: int, straight: bool, tiles: np.ndarray) -> int:
    """Lists the obstacles on the rest of a move plan's route that it was not planned round."""
    plan, count = w.move_plans[index], 0
    start_x, start_y = x, y
    dx, dy = plan.goal_x - x, plan.goal_y - y
    length = max(abs(dx), abs(dy))
    for step in range(1, length + 1 if straight else len(tiles)):
        if straight:
            x, y = start_x + share_of(dx, step, length), start_y + share_of(dy, step, length)
        else:
            direction = _cheapest_step(w, plan.field, x, y)
            if direction < 0:
                break
            x, y = x + STEP_X[direction], y + STEP_Y[direction]
        if w.room[y, x] == 0:
            tile = w.tile[y, x]
            stormed = plan.size > 0 and (tile == _GATE or (tile == _WALL and plan.ladders))
            if plan.field < 0 or (cost_on_map(w, plan.field, x, y) < UNREACHED and not stormed):
                tiles[count, 0], tiles[count, 1] = x, y
                count += 1
    return count


@inline
def _cheapest_step(w: World, field: int, x: int, y: int) -> int:
    """The way that a path field leads, whatever is truly there; -1 at its goal."""
    best, least = -1, cost_at(w, field, x, y)
    for direction in range(8):
        cost = cost_at(w, field, x + STEP_X[direction], y + STEP_Y[direction])
        if cost < least:
            best, least = direction, cost
    return best


@writes("x y state")
@kernel
def bring_on(w: World, row: int, x: int, y: int) -> bool:
    """Puts a stowed rider on a free tile near a place, if there is one."""
    man = w.men[row]
    for out in range(1, _FARTHEST_SPOT):
        for turn in range(8):
            direction = (turn + man.dice_id) & 7
            to_x, to_y = x + STEP_X[direction] * out, y + STEP_Y[direction] * out
            if is_free(w, row, to_x, to_y, 1) and way_is_clear(w, x, y, to_x, to_y, 1):
                man.x, man.y, man.state = to_x, to_y, STEADY
                put(w, row)
                return True
    return False


@writes("state pace")
@kernel
def stow(w: World, row: int) -> None:
    """Takes a rider off the grid until `bring_on` puts him back."""
    lift(w, row)
    w.men[row].state, w.pace[row] = STOWED, 0
