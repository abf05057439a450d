"""Derives from the tiles how high the surface is, and how much room there is on it."""

from command.base.geometry import clamp
from command.base.jit import kernel, routine
from command.sim.state.world import World

OPEN_COUNTRY = 60  # the most clearance that is recorded
_LARGEST_BODY = 3


def derive_surface(w: World) -> None:
    derive_part(w, 0, 0, int(w.now["width"]) - 1, int(w.now["height"]) - 1)


@kernel
def derive_part(w: World, left: int, top: int, right: int, bottom: int) -> None:
    rederive(w, left, top, right, bottom)


@routine
def rederive(w: World, left: int, top: int, right: int, bottom: int) -> None:
    """Brings a rectangle up to date; it must reach OPEN_COUNTRY beyond any changed tile."""
    width, height = w.now.width, w.now.height
    left, top = max(0, left), max(0, top)
    right, bottom = min(width - 1, right), min(height - 1, bottom)
    for y in range(bottom, top - 1, -1):
        for x in range(right, left - 1, -1):
            kind = w.ground[w.tile[y, x]]
            w.height[y, x] = w.elevation[y, x] + kind.rise_high
            w.clearance[y, x] = OPEN_COUNTRY if kind.open else 0
            beyond = 0
            if x + 1 < width and y + 1 < height:
                beyond = min(w.room[y, x + 1], w.room[y + 1, x], w.room[y + 1, x + 1])
            w.room[y, x] = min(_LARGEST_BODY, beyond + 1) if kind.open else 0
    if not w.now.rugged:
        return
    for sweep in (1, -1):
        for y in range(top, bottom + 1) if sweep > 0 else range(bottom, top - 1, -1):
            for x in range(left, right + 1) if sweep > 0 else range(right, left - 1, -1):
                back_x, back_y = clamp(x - sweep, 0, width - 1), clamp(y - sweep, 0, height - 1)
                nearest = min(
                    w.clearance[y, back_x],
                    w.clearance[back_y, max(x - 1, 0)],
                    w.clearance[back_y, x],
                    w.clearance[back_y, min(x + 1, width - 1)],
                )
                w.clearance[y, x] = min(w.clearance[y, x], nearest + 1)
