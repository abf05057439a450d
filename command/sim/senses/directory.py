"""The directory: every cluster's place and size in columns, in order of bucket.

Sight and sound each ask about hundreds of clusters at a time. Here the clusters in a row of
buckets lie side by side, and can be sifted eight at once. It holds until the first step of a tick.
"""

from command.base.jit import inline
from command.sim.state.codes import DIRECTORY_COLUMNS
from command.sim.state.world import World

INDEX, KEY, COUNT, RUNNING, X, Y, LEFT, TOP, RIGHT, BOTTOM = range(DIRECTORY_COLUMNS)
# The rows of `w.sifted`, in which whoever is sifting notes where each cluster lies from him.
METRES, WAY = ACROSS, DOWN = range(2)


@inline
def compile_directory(w: World) -> None:
    columns, entry, bucket = w.directory, 0, 0
    for side in range(w.buckets.shape[0]):
        for bucket_y in range(w.buckets.shape[1]):
            for bucket_x in range(w.buckets.shape[2]):
                index = w.buckets[side, bucket_y, bucket_x]
                while index >= 0:
                    cluster = w.clusters[index]
                    columns[INDEX, entry], columns[KEY, entry] = index, cluster.key
                    columns[COUNT, entry] = cluster.count
                    columns[RUNNING, entry] = 2 * cluster.routing > cluster.count
                    columns[X, entry], columns[Y, entry] = cluster.x, cluster.y
                    columns[LEFT, entry], columns[RIGHT, entry] = cluster.left, cluster.right
                    columns[TOP, entry], columns[BOTTOM, entry] = cluster.top, cluster.bottom
                    entry += cluster.count > 0
                    index = cluster.bucket_next
                bucket += 1
                w.directory_starts[bucket] = entry


@inline
def entries(w: World, side: int, bucket_y: int, left: int, right: int) -> tuple[int, int]:
    """The half-open range of entries for a side's clusters in part of a row of buckets."""
    row = (side * w.buckets.shape[1] + bucket_y) * w.buckets.shape[2]
    return w.directory_starts[row + left], w.directory_starts[row + right]
