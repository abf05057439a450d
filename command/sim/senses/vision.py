"""One ray of sight. Clusters, officers and the commander's field of view all use it."""

from command.base.geometry import clamp, span
from command.base.jit import inline, routine
from command.sim.state.codes import CELL_BITS, FAR, PATCH_BITS, SOLDIER, THICK_DUST, WHOLE
from command.sim.state.grid import EVERYONE
from command.sim.state.records import Record
from command.sim.state.world import World

LONG_STRIDE = 1 << CELL_BITS
_OWN_RANKS = 4  # bodies this near to either end of a ray are the watchers or the watched
_CLOSE = 12  # steps from either end, within which a ray is followed more closely
_FULL_CELL = 1 << (2 * CELL_BITS)
_BLIND = 1 << 20  # how much cover stops a ray


@inline
def farthest_sight(w: World, x: int, y: int) -> int:
    """How far anyone could see from a tile, if all the land round it were at its lowest."""
    rules = w.rules.sight
    return _range_from(w, w.height[y, x]) if rules.height_times else w.now.sight


@inline
def _range_from(w: World, advantage: int) -> int:
    rules = w.rules.sight
    clear_day = rules.range + max(0, advantage) * rules.height_times // (10 * WHOLE)
    most = rules.range * rules.most_times // WHOLE
    return min(clear_day, most) * w.now.sight // max(1, rules.range)


@inline
def can_see(w: World, watcher: Record, x: int, y: int) -> bool:
    tall = watcher.size > 1 or watcher.role != SOLDIER
    return sight_reaches(w, watcher.x, watcher.y, x, y, tall)


@routine
def sight_reaches(w: World, x: int, y: int, to_x: int, to_y: int, tall: bool) -> bool:
    """Whether a man at the far tile can be seen."""
    return _follow_ray(w, x, y, to_x, to_y, tall, 0)


@routine
def paint_ray(w: World, x: int, y: int, to_x: int, to_y: int, stride: int) -> None:
    """Marks in `w.seen` all that a rider sees on the way, in strides that long."""
    _follow_ray(w, x, y, to_x, to_y, True, max(1, stride))


@inline
def _follow_ray(w: World, x: int, y: int, to_x: int, to_y: int, tall: bool, paint: int) -> bool:
    rules = w.rules.sight
    dx, dy = to_x - x, to_y - y
    steps = max(abs(dx), abs(dy))
    if steps == 0:
        return True
    step_x, step_y = (dx << 16) // steps, (dy << 16) // steps
    slant = (span(dx << 4, dy << 4) << 4) // steps  # 256ths of a metre in a step
    feet = w.height[y, x]
    eye = feet + (rules.rider_high if tall else rules.foot_high)
    per_body = _BLIND // (_FULL_CELL * max(1, rules.rider_crowd if tall else rules.foot_crowd))
    per_dust = (w.rules.dust.veil_times << 16) // (WHOLE * THICK_DUST)
    limit = farthest_sight(w, x, y) if paint else _range_from(w, feet - w.height[to_y, to_x])
    far_head = w.height[to_y, to_x] + rules.foot_high
    # The steepest ground so far, as a fraction, hides all that lies under that line.
    rise, run = -FAR, 1
    done = cover = haze = clear = 0
    here_x, here_y = x, y
    across, down, dimmest = (x << 16) + 0x8000, (y << 16) + 0x8000, (limit + 1) << 8
    while done < steps:
        longest = LONG_STRIDE if min(done, steps - done) < _CLOSE else 2 * LONG_STRIDE
        if clear < longest:
            clear = w.clearance[here_y, here_x]
        stride = min(paint if paint else clamp(clear, 1, longest), steps - done)
        done, clear = done + stride, clear - stride
        here_x, here_y = (across + step_x * done) >> 16, (down + step_y * done) >> 16
        length = stride * slant
        dust = w.dust[here_y >> PATCH_BITS, here_x >> PATCH_BITS]
        haze += length + ((length * dust * per_dust) >> 16)
        if haze >= dimmest:
            return False
        surface = w.height[here_y, here_x]
        over_horizon = (surface + rules.foot_high - eye) * run >= rise * done
        if done == steps and not paint:
            return over_horizon
        paints = paint > 0 and over_horizon
        if paints and (haze >> 8 <= w.now.sight or haze >> 8 <= _range_from(w, feet - surface)):
            w.seen[here_y, here_x] = True
        if (surface - eye) * run > rise * done:
            # A man on a wall leans over the parapet, and is seen above it.
            parapet = (done <= _OWN_RANKS) & (surface < eye)
            if not (parapet | ((paint == 0) & (steps - done <= _OWN_RANKS) & (surface < far_head))):
                rise, run = surface - eye, done
        bodies = w.crowd[here_y >> CELL_BITS, here_x >> CELL_BITS, EVERYONE]
        between = (done > _OWN_RANKS) & (done < steps - _OWN_RANKS)
        cover += (length * bodies * per_body >> 8) * (
            between & (feet - surface < rules.overlook_high)
        )
        growth = w.ground[w.tile[here_y, here_x]]
        if growth.veil and surface + growth.veil_high > eye:
            cover += (length * (_BLIND >> 8)) // growth.veil
        if cover >= _BLIND:
            return False
    return False
