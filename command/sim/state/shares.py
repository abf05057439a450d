"""A thread's share of a phase: whole sides, so that no two threads write the same thing.

A phase that is split reads of the enemy only what that phase leaves alone. What it lists, it lists
side by side, so the threads' lists, laid end to end, are the list that one thread would have made.
"""

from command.base.jit import inline
from command.sim.state.world import World


@inline
def sides_in_share(w: World) -> range:
    return range(w.share.first_side, w.share.end_side)


@inline
def is_in_share(w: World, index: int) -> bool:
    """Whether a cluster has members, and is this thread's to work on."""
    cluster = w.clusters[index]
    return (w.share.first_side <= cluster.side < w.share.end_side) & (cluster.count > 0)
