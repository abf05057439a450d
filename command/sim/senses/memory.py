"""What a cluster keeps in mind: orders, and the enemy in each direction."""

from command.base.geometry import STEP_X, STEP_Y, angle, bearing, span
from command.base.jit import inline, routine
from command.sim.state.codes import DIAGONAL, FAR, IDEAS, MEMORIES, NEWS_TICKS, STRIDE
from command.sim.state.records import Record
from command.sim.state.world import World


@inline
def is_current(w: World, call: int) -> bool:
    """Whether a call is recent enough to be passed on and obeyed."""
    return call >= 0 and w.now.tick - w.calls[call].born <= w.rules.relay.order


@inline
def slot_of(w: World, index: int, call: int) -> int:
    """Where a cluster remembers a call, or -1."""
    slot = MEMORIES - 1
    while slot > 0 and w.memories[index, slot].call > call:
        slot -= 1
    return slot if w.memories[index, slot].call == call else -1


@inline
def first_current(w: World, index: int) -> int:
    """The slot of the oldest call in a cluster's mind that is still passed on."""
    slot = MEMORIES
    while slot > 0 and is_current(w, w.memories[index, slot - 1].call):
        slot -= 1
    return slot


@routine
def learn_call(w: World, index: int, call: int) -> bool:
    """Remembers a call, and returns whether it was new. A new one pushes out the oldest."""
    if call < w.memories[index, 0].call or not is_current(w, call) or slot_of(w, index, call) >= 0:
        return False
    slot = 0
    while slot + 1 < MEMORIES and w.memories[index, slot + 1].call < call:
        w.memories[index, slot] = w.memories[index, slot + 1]
        slot += 1
    w.memories[index, slot].call, w.memories[index, slot].times = call, 0
    w.clusters[index].newest_call = w.memories[index, MEMORIES - 1].call
    list_as_fresh(w, index)
    return True


@inline
def list_as_fresh(w: World, index: int) -> None:
    if not w.clusters[index].fresh:
        w.clusters[index].fresh = True
        w.fresh[w.now.fresh] = index
        w.now.fresh += 1


@inline
def is_live(w: World, cue: Record) -> bool:
    return w.now.tick - cue.seen <= w.rules.sight.memory


@inline
def enemy_within(cluster: Record, metres: int) -> bool:
    return cluster.nearest >= 0 and cluster.nearest_span <= metres


@inline
def urgency(cue: Record, x: int, y: int) -> int:
    """A cue's distance, stretched for a lone rider or for men who are running away."""
    metres = span(cue.x - x, cue.y - y)
    return metres * 3 + 4 if cue.routing or cue.count == 1 else metres


@inline
def nearest_cue(w: World, index: int, x: int, y: int, coin: int) -> int:
    """The direction of the cue that matters most to someone at a tile, or -1."""
    least = FAR << 8
    for direction in range(8):
        cue = w.cues[index, direction]
        # Squared, so that the nearest is exact; the direction rides in the low bits, under a coin.
        score = (cue.x - x) ** 2 + (cue.y - y) ** 2
        score += (score * 8 + 16) * ((cue.routing != 0) | (cue.count == 1))
        score = (score << 3) + (direction ^ (coin & 7))
        least = min(least, score + (FAR << 8) * (not is_live(w, cue)))
    return (least ^ coin) & 7 if least < FAR << 8 else -1


@routine
def rank_cues(w: World, index: int) -> None:
    """Works out a cluster's nearest cue, the one to act on, and the way to run."""
    cluster = w.clusters[index]
    cluster.nearest = nearest_cue(w, index, cluster.x, cluster.y, cluster.key >> 4)
    if cluster.nearest >= 0:
        cue = w.cues[index, cluster.nearest]
        cluster.nearest_span = min(30_000, urgency(cue, cluster.x, cluster.y))
        cluster.heeded = _cue_to_heed(w, index)
        cluster.escape = _escape_direction(w, index)


@inline
def _escape_direction(w: World, index: int) -> int:
    """The way to run: away from each near enemy, the nearer the harder, and towards home."""
    cluster, reach = w.clusters[index], 2 * w.rules.morale.danger
    home = w.sides[cluster.side].home
    dx, dy = STEP_X[home] * (reach // 2), STEP_Y[home] * (reach // 2)
    for direction in range(8):
        cue = w.cues[index, direction]
        if is_live(w, cue) and not cue.routing:
            push = max(0, reach - urgency(cue, cluster.x, cluster.y))
            push = push * STRIDE // DIAGONAL if direction & 1 else push
            dx, dy = dx - STEP_X[direction] * push, dy - STEP_Y[direction] * push
    return bearing(dx, dy) if dx or dy else home + 0


@inline
def _cue_to_heed(w: World, index: int) -> int:
    """The cue to act on. Men do not turn from an enemy in front for one only a little nearer."""
    cluster = w.clusters[index]
    best, least = cluster.nearest + 0, cluster.nearest_span * 3 // 2 + w.rules.cluster.stray
    if angle(best, cluster.front) <= 1:
        return best
    for turn in (0, 1, 7) if cluster.key & 64 else (0, 7, 1):
        direction = (cluster.front + turn) & 7
        cue = w.cues[index, direction]
        still_ahead = angle(bearing(cue.x - cluster.x, cue.y - cluster.y), cluster.front) <= 1
        if is_live(w, cue) and still_ahead and urgency(cue, cluster.x, cluster.y) < least:
            best, least = direction, urgency(cue, cluster.x, cluster.y)
    return best


@routine
def share_knowledge(w: World, source: int, index: int) -> None:
    """Gives a cluster what another knows, when men pass from that one to this."""
    cluster = w.clusters[index]
    for slot in range(first_current(w, source), MEMORIES):
        learn_call(w, index, w.memories[source, slot].call)
    for direction in range(8):
        cue = w.cues[source, direction]
        own = bearing(cue.x - cluster.x, cue.y - cluster.y)
        if cue.seen > w.cues[index, own].seen:
            threat = w.cues[index, own]
            seen, x, y = threat.threat_seen, threat.threat_x, threat.threat_y
            w.cues[index, own] = cue
            threat.threat_seen, threat.threat_x, threat.threat_y = seen, x, y
    for idea in range(IDEAS):
        if w.cries[source, idea].born > w.cries[index, idea].born:
            w.cries[index, idea] = w.cries[source, idea]
    cluster.shot_at = max(cluster.shot_at, w.clusters[source].shot_at)
    cluster.rallied = max(cluster.rallied, w.clusters[source].rallied)
    cluster.dismay = max(cluster.dismay, w.clusters[source].dismay)
    share_group_news(cluster, w.clusters[source])
    rank_cues(w, index)


@inline
def share_group_news(cluster: Record, other: Record) -> None:
    """Gives a cluster what another knows of when their group fought, was shot at or had arrows."""
    cluster.fought_at = max(cluster.fought_at, other.fought_at)
    cluster.hurried_at = max(cluster.hurried_at, other.hurried_at)
    cluster.armed_at = max(cluster.armed_at, other.armed_at)


@inline
def is_in_a_fight(w: World, cluster: Record) -> bool:
    return w.now.tick - cluster.fought_at <= NEWS_TICKS
