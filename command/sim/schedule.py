"""Starts a tick: moves the clock, and lists the clusters whose turn it is."""

from command.base.dice import scramble
from command.base.jit import inline, kernel
from command.base.lanes import bits, load
from command.sim.senses.directory import compile_directory
from command.sim.state.codes import DECIDE_TICKS, NOBODY, TURN_TICKS
from command.sim.state.membership import file_in_bucket, recentre
from command.sim.state.world import World


@kernel
def schedule_turns(w: World) -> None:
    now = w.now
    now.tick += 1
    now.salt = scramble(now.seed, now.tick) << 8
    if now.tick % DECIDE_TICKS == 1:
        _index_clusters(w)
        _mark_who_is_near(w)
    compile_directory(w)
    due, turn = 0, now.tick % TURN_TICKS
    for seat in range(now.turn_order):
        if w.turn_order[seat].key % TURN_TICKS == turn:
            w.due[due] = w.turn_order[seat].cluster
            due += 1
    now.due = due
    now.deciders = now.idlers = 0


@inline
def _index_clusters(w: World) -> None:
    for side in range(w.buckets.shape[0]):
        for row in range(w.buckets.shape[1]):
            for column in range(w.buckets.shape[2]):
                w.buckets[side, row, column] = -1
    now, kept = w.now, 0
    for seat in range(now.turn_order):
        index = w.turn_order[seat].cluster
        if w.clusters[index].count == 0:
            w.spare[now.spare] = index
            now.spare += 1
        else:
            recentre(w.clusters[index])
            file_in_bucket(w, index)
            w.turn_order[kept] = w.turn_order[seat]
            kept += 1
    now.turn_order = kept


@inline
def _mark_who_is_near(w: World) -> None:
    """Lets most men skip looking round for a foe: `near` says where there can be none."""
    rows, columns = w.near.shape
    for y in range(rows):
        for x in range(columns):
            w.present[y, x] = bits(load(w.crowd, (y, x, 0)) != 0) & ((2 << NOBODY) - 1)
    for y in range(rows):
        above, here, under = w.present[max(y - 1, 0)], w.present[y], w.present[min(y + 1, rows - 1)]
        near = w.near[y]
        before, column = 0, above[0] | here[0] | under[0]
        for x in range(columns - 1):
            after = above[x + 1] | here[x + 1] | under[x + 1]
            near[x] = before | column | after
            before, column = column, after
        near[columns - 1] = before | column
