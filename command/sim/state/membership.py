"""Joining, leaving and starting clusters, and finding the clusters near a place."""

from command.base.dice import scramble
from command.base.jit import inline, routine
from command.base.lanes import prefetch
from command.sim.state.codes import ANSWERS, BUCKET_BITS, IDEAS, MEMORIES, NEVER, SOLDIER
from command.sim.state.grid import stretch
from command.sim.state.records import Record, writes
from command.sim.state.world import World

_DRIFT = 6  # tiles that a cluster may have moved since it was put in its bucket


@inline
def in_range(cluster: Record, x: int, y: int, radius: int) -> bool:
    """Whether a tile is within a distance of the centre on both axes, with no division."""
    reach = radius * cluster.count
    dx, dy = x * cluster.count - cluster.sum_x, y * cluster.count - cluster.sum_y
    return (abs(dx) <= reach) & (abs(dy) <= reach)


@inline
def is_stray(w: World, man: Record) -> bool:
    """Whether he is a soldier who has no cluster, or is out of its range."""
    if man.role != SOLDIER or man.cluster < 0:
        return man.role == SOLDIER
    return not in_range(w.clusters[man.cluster], man.x, man.y, w.rules.cluster.stray)


@inline
def buckets_round(w: World, x: int, y: int, radius: int) -> tuple[int, int, int, int]:
    """Half-open ranges of bucket columns and rows that hold every centre within the radius."""
    reach = radius + _DRIFT
    return (
        max(0, (x - reach) >> BUCKET_BITS),
        min(w.buckets.shape[2], ((x + reach) >> BUCKET_BITS) + 1),
        max(0, (y - reach) >> BUCKET_BITS),
        min(w.buckets.shape[1], ((y + reach) >> BUCKET_BITS) + 1),
    )


@inline
def clusters_near(w: World, side: int, x: int, y: int, radius: int) -> int:
    """Lists in `w.found` a side's clusters in the buckets round a tile. Returns how many."""
    left, right, top, bottom = buckets_round(w, x, y, radius)
    count = 0
    for bucket_y in range(top, bottom):
        for bucket_x in range(left, right):
            index = w.buckets[side, bucket_y, bucket_x]
            while index >= 0:
                w.found[count] = index
                count += w.clusters[index].count > 0
                index = w.clusters[index].bucket_next
    return count


@inline
def file_in_bucket(w: World, index: int) -> None:
    cluster = w.clusters[index]
    column, row = cluster.x >> BUCKET_BITS, cluster.y >> BUCKET_BITS
    cluster.bucket_next = w.buckets[cluster.side, row, column]
    w.buckets[cluster.side, row, column] = index


@inline
def recentre(cluster: Record) -> None:
    # An exact half rounds by the cluster's own coin, so that no direction is favoured.
    half = cluster.count - ((cluster.key >> 8) & 1)
    cluster.x = (2 * cluster.sum_x + half) // (2 * cluster.count)
    cluster.y = (2 * cluster.sum_y + half) // (2 * cluster.count)


@writes("cluster next_member previous")
@routine
def join_cluster(w: World, row: int, index: int) -> None:
    """Adds a man who has no cluster to one."""
    man, cluster = w.men[row], w.clusters[index]
    man.cluster, w.kits[row].previous, w.next_member[row] = index, -1, cluster.first
    w.counts[index].holds = False
    if cluster.first >= 0:
        w.kits[cluster.first].previous = row
    cluster.first = row
    cluster.count += 1
    cluster.content = False
    cluster.unbriefed |= man.briefed
    cluster.sum_x += man.x
    cluster.sum_y += man.y
    if man.group != cluster.group:
        cluster.group = -1
    cluster.scattered |= (w.kits[row].shift_x | w.kits[row].shift_y) != 0
    stretch(cluster, man.x, man.y)


@routine
def leave_cluster(w: World, row: int) -> None:
    man = w.men[row]
    if man.cluster < 0:
        return
    cluster = w.clusters[man.cluster]
    previous, following = w.kits[row].previous, w.next_member[row]
    if previous >= 0:
        w.next_member[previous] = following
    else:
        cluster.first = following
    if following >= 0:
        w.kits[following].previous = previous
    w.counts[man.cluster].holds = False
    cluster.count -= 1
    cluster.sum_x -= man.x
    cluster.sum_y -= man.y
    man.cluster = -1


@inline
def lookout(w: World, index: int, direction: int) -> int:
    """The member who was outermost in a direction at the last turn, if he still is a member."""
    row = w.lookouts[index, direction]
    return row if w.men[row].cluster == index else w.clusters[index].first


@inline
def member_at(w: World, index: int, position: int) -> int:
    row = w.clusters[index].first
    for _ in range(position):
        row = w.next_member[row]
    return row


@inline
def list_members(w: World, index: int) -> int:
    """Lists a cluster's rows in `w.members`, and starts fetching them. Returns how many."""
    row, count = w.clusters[index].first, 0
    while row >= 0:
        prefetch(w.men, (row,))
        w.members[count] = row
        row, count = w.next_member[row], count + 1
    return count


@routine
def start_cluster(w: World, row: int) -> int:
    """Starts a cluster of one man, which knows nothing. Returns it, or -1 if there is no room."""
    now = w.now
    if now.spare > 0:
        now.spare -= 1
        index = w.spare[now.spare]
    elif now.clusters < len(w.clusters):
        index = now.clusters
        now.clusters += 1
    else:
        return -1
    man, cluster = w.men[row], w.clusters[index]
    cluster.key = scramble(man.dice_id, now.tick)
    cluster.side, cluster.group, cluster.front = man.side, man.group, man.ordered_facing
    cluster.heeded = cluster.count = cluster.sum_x = cluster.sum_y = 0
    cluster.first = cluster.mark = cluster.newest_call = cluster.nearest = cluster.breed = -1
    cluster.x = cluster.left = cluster.right = man.x
    cluster.y = cluster.top = cluster.bottom = man.y
    cluster.shot_at = cluster.rallied = cluster.ringed = NEVER
    cluster.hurried_at = cluster.fought_at = cluster.armed_at = NEVER
    cluster.escape = cluster.ground = cluster.dread = cluster.dismay = cluster.leading_plan = 0
    cluster.engaged = cluster.movers = cluster.fighters = cluster.wavering = cluster.routing = 0
    cluster.deaths = cluster.kills = cluster.flanked = cluster.trampled = cluster.arrows = 0
    cluster.lagging = cluster.bowmen = cluster.attended = cluster.scattered = cluster.unbriefed = 0
    _clear_knowledge(w, index, row)
    join_cluster(w, row, index)
    file_in_bucket(w, index)
    _join_turn_order(w, index)
    return index


@inline
def _clear_knowledge(w: World, index: int, row: int) -> None:
    for direction in range(8):
        cue = w.cues[index, direction]
        cue.seen = cue.told = cue.threat_seen = cue.threat_told = NEVER
        w.lookouts[index, direction] = row
    for idea in range(IDEAS):
        cry = w.cries[index, idea]
        cry.born = cry.heard = cry.told = NEVER
    for slot in range(MEMORIES):
        w.memories[index, slot].call = -1
    for slot in range(ANSWERS):
        w.answers[index, slot] = -1


@inline
def _join_turn_order(w: World, index: int) -> None:
    # Turns go in order of key, not of row, so that events far away cannot change who goes first.
    key, seat = w.clusters[index].key, w.now.turn_order
    while seat > 0 and w.turn_order[seat - 1].key > key:
        w.turn_order[seat] = w.turn_order[seat - 1]
        seat -= 1
    w.turn_order[seat].key, w.turn_order[seat].cluster = key, index
    w.now.turn_order += 1
