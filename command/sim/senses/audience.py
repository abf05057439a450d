"""Finds which clusters hear a shout, by three tests, each dearer and finer than the last."""

from command.base.geometry import bearing, clamp
from command.base.jit import inline, routine
from command.base.lanes import LANES, below_end, bits, extend, least, load, most, prefetch, store
from command.sim.senses.directory import ACROSS, BOTTOM, DOWN, INDEX, LEFT, RIGHT, TOP, entries
from command.sim.senses.voice import earshot, reaches
from command.sim.state.codes import FAR, PATCH_BITS
from command.sim.state.membership import buckets_round, list_members
from command.sim.state.records import Record
from command.sim.state.world import World


@inline
def downwind(w: World, shout: Record) -> int:
    """How loud a shout is where the wind helps it most."""
    return shout.loud + w.rules.weather.wind * (w.now.wind >= 0)


@inline
def in_the_wavefront(w: World, shout: Record, inner: int, outer: int, farthest: int) -> int:
    """Lists in `w.found` the directory's entries for the clusters that the shout is passing."""
    columns, found, x, y = w.directory, 0, shout.x, shout.y
    reach = min(outer, farthest + w.rules.cluster.stray)
    first_column, end_column, first_row, end_row = buckets_round(w, x, y, reach)
    for bucket_y in range(first_row, end_row):
        start, end = entries(w, shout.side, bucket_y, first_column, end_column)
        for first in range(start, end, LANES):
            left, right = load(columns, (LEFT, first)) - x, load(columns, (RIGHT, first)) - x
            top, bottom = load(columns, (TOP, first)) - y, load(columns, (BOTTOM, first)) - y
            # All its members know at once, so it waits for the front to pass the farthest.
            across, down = most(0 - left, right), most(0 - top, bottom)
            squared = across * across + down * down
            passing = (squared >= inner * inner) & (squared <= min(FAR * 2 - 1, outer * outer))
            dx, dy = most(left, least(right, 0)), most(top, least(bottom, 0))
            store(w.sifted, (ACROSS, first), dx)
            store(w.sifted, (DOWN, first), dy)
            chosen = bits(passing & (dx * dx + dy * dy <= farthest * farthest))
            found = extend(w.found, found, first, chosen & below_end(first, end))
    return found


@inline
def above_the_noise(w: World, shout: Record, found: int) -> int:
    """Keeps, as clusters, those of the entries whose nearest corner the shout may reach."""
    loud, kept = downwind(w, shout), 0
    for turn in range(found):
        entry = w.found[turn]
        dx, dy = w.sifted[ACROSS, entry], w.sifted[DOWN, entry]
        # Noise differs a little from the corner to the member, hence the generous bound.
        bound = (5 * earshot(w, loud, shout.x + dx, shout.y + dy) >> 2) + 1
        w.found[kept] = index = w.directory[INDEX, entry]
        prefetch(w.clusters, (index,))
        kept += dx * dx + dy * dy <= bound * bound
    return kept


@inline
def hears(w: World, index: int, shout: Record) -> bool:
    # If the lookout on that side hears it, there is no need to find who is nearer still.
    cluster = w.clusters[index]
    listener = w.men[w.lookouts[index, bearing(shout.x - cluster.x, shout.y - cluster.y)]]
    if listener.cluster == index and reaches(w, shout, listener.x, listener.y):
        return True
    if not _may_reach(w, cluster, shout):
        return False
    listener = w.men[_nearest_member(w, index, shout.x, shout.y)]
    return reaches(w, shout, listener.x, listener.y)


@inline
def _may_reach(w: World, cluster: Record, shout: Record) -> bool:
    """Whether any tile of the box round a cluster is in earshot, in its own patch's noise."""
    near_x, possible = clamp(shout.x, cluster.left, cluster.right), False
    near_y = clamp(shout.y, cluster.top, cluster.bottom)
    for row in range(cluster.top >> PATCH_BITS, (cluster.bottom >> PATCH_BITS) + 1):
        y = clamp(near_y, row << PATCH_BITS, ((row + 1) << PATCH_BITS) - 1)
        for column in range(cluster.left >> PATCH_BITS, (cluster.right >> PATCH_BITS) + 1):
            x = clamp(near_x, column << PATCH_BITS, ((column + 1) << PATCH_BITS) - 1)
            metres = earshot(w, downwind(w, shout), x, y)
            possible |= (x - shout.x) ** 2 + (y - shout.y) ** 2 <= metres * metres
    return possible


@routine
def _nearest_member(w: World, index: int, x: int, y: int) -> int:
    best, nearest = -1, 1 << 60
    for place in range(list_members(w, index)):
        row = w.members[place]
        man = w.men[row]
        score = (((man.x - x) ** 2 + (man.y - y) ** 2) << 31) + man.dice_id
        if score < nearest:
            best, nearest = row, score
    return best
