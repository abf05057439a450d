"""Keeps clusters compact as men move: strays leave, join or found, and clusters merge.

A cluster splits when part of it walks off: the first stray founds a cluster and the rest join him.
"""

from command.base.jit import inline, kernel, routine
from command.sim.senses.memory import learn_call, share_knowledge
from command.sim.senses.summaries import take_up_count
from command.sim.state.codes import FAR, ROUTING, TURN_TICKS
from command.sim.state.membership import (
    clusters_near,
    in_range,
    is_stray,
    join_cluster,
    leave_cluster,
    list_members,
    recentre,
    start_cluster,
)
from command.sim.state.records import Record
from command.sim.state.rolls import FOR_TIE, roll
from command.sim.state.world import World


@kernel
def regroup(w: World) -> None:
    """Tidies clusters. It ends the tick, so that their sums and ranges hold between ticks."""
    for turn in range(w.now.strays):
        row = w.strays[turn]
        if w.men[row].state <= ROUTING and is_stray(w, w.men[row]):
            _rehome(w, row)
    w.now.strays = 0
    for turn in range(w.now.due):
        index = w.due[turn]
        if w.clusters[index].count > 0:
            _merge_neighbour(w, index)
            _rehome_members(w, index)
            if w.clusters[index].count > 0:
                take_up_count(w, index)


@routine
def _best_home(w: World, row: int, least_count: int, radius: int) -> int:
    """The nearest cluster, other than his own, that has a man in range and is large enough."""
    man = w.men[row]
    best, least = -1, FAR
    for turn in range(clusters_near(w, man.side, man.x, man.y, radius)):
        index = w.found[turn]
        cluster = w.clusters[index]
        fits = (cluster.count >= least_count) & in_range(cluster, man.x, man.y, radius)
        if fits & (index != man.cluster):
            squared = (cluster.x - man.x) ** 2 + (cluster.y - man.y) ** 2
            score = (squared << 8) + (roll(w, cluster.key, FOR_TIE) & 255)
            if score < least:
                best, least = index, score
    return best


@routine
def _move_to(w: World, row: int, index: int) -> None:
    leave_cluster(w, row)
    join_cluster(w, row, index)
    learn_call(w, index, w.kits[row].call)


@routine
def _rehome(w: World, row: int) -> None:
    home = _best_home(w, row, 1, w.rules.cluster.stray)
    if home >= 0:
        _move_to(w, row, home)
        return
    former = w.men[row].cluster
    leave_cluster(w, row)
    home = start_cluster(w, row)
    if home >= 0 and former >= 0:
        share_knowledge(w, former, home)


@inline
def _merge_neighbour(w: World, index: int) -> None:
    cluster, rules = w.clusters[index], w.rules.cluster
    best, least = -1, FAR
    for turn in range(clusters_near(w, cluster.side, cluster.x, cluster.y, rules.seed)):
        other_index = w.found[turn]
        other = w.clusters[other_index]
        across = max(cluster.right, other.right) - min(cluster.left, other.left)
        extent = max(across, max(cluster.bottom, other.bottom) - min(cluster.top, other.top))
        compact = extent <= 2 * rules.stray + 1 and _is_close(w, cluster, other)
        if (compact or extent < rules.seed) and other_index != index:
            score = (extent << 8) + (roll(w, other.key, FOR_TIE) & 255)
            if score < least:
                best, least = other_index, score
    if best >= 0:
        _absorb(w, index, best)


@inline
def _is_close(w: World, cluster: Record, other: Record) -> bool:
    apart = max(
        abs(cluster.sum_x * other.count - other.sum_x * cluster.count),
        abs(cluster.sum_y * other.count - other.sum_y * cluster.count),
    )
    return apart <= w.rules.cluster.merge * cluster.count * other.count


@routine
def _absorb(w: World, index: int, other_index: int) -> None:
    cluster, other = w.clusters[index], w.clusters[other_index]
    while other.first >= 0:
        _move_to(w, other.first, index)
    recentre(cluster)
    cluster.deaths += other.deaths
    cluster.kills += other.kills
    share_knowledge(w, other_index, index)


@inline
def _rehome_members(w: World, index: int) -> None:
    """Throws out strays, and gives a small cluster's men to larger ones."""
    cluster, rules = w.clusters[index], w.rules.cluster
    small = cluster.count < rules.small and (w.now.tick // TURN_TICKS + (cluster.key >> 9)) & 1 == 0
    compact = in_range(cluster, cluster.left, cluster.top, rules.stray)
    if compact and in_range(cluster, cluster.right, cluster.bottom, rules.stray) and not small:
        return
    for place in range(list_members(w, index)):
        row = w.members[place]
        man = w.men[row]
        if not in_range(cluster, man.x, man.y, rules.stray):
            _rehome(w, row)
        elif small:
            home = _best_home(w, row, cluster.count + 1, rules.stray - 1)
            if home >= 0:
                _move_to(w, row, home)
