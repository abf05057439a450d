"""The sight phase: each cluster whose turn it is looks all round, from its edge."""

from command.base.geometry import bearing, bearings, span, spans
from command.base.jit import inline, routine, split_kernel
from command.base.lanes import LANES, below_end, bits, extend, load, prefetch, store
from command.sim.senses.directory import COUNT, INDEX, KEY, METRES, RUNNING, WAY, X, Y, entries
from command.sim.senses.memory import rank_cues
from command.sim.senses.vision import can_see, farthest_sight
from command.sim.state import prefetching
from command.sim.state.codes import FAR, NEVER, ROUTING, TURN_TICKS
from command.sim.state.membership import buckets_round, lookout
from command.sim.state.records import Record
from command.sim.state.rolls import FOR_MARK, FOR_TIE, roll
from command.sim.state.shares import is_in_share
from command.sim.state.world import World

# Columns of `w.sectors`: the nearest enemy cluster, one at random, the one that was seen, how
# near it is if it threatens, and then heads by distance.
_NEAREST, _NEAREST_SCORE, _ANY, _ANY_SCORE, _SEEN, _THREAT, _BANDS = range(7)
_BAND_BITS = 5
_TURN_BITS = 24
_UNDERFOOT = 10  # metres within which an enemy who is not seen is surely gone


@split_kernel
def look(w: World) -> None:
    for turn in range(w.now.due):
        prefetching.for_looking(w, turn)
        index = w.due[turn]
        if not is_in_share(w, index):
            continue
        cluster = w.clusters[index]
        reach = farthest_sight(w, cluster.x, cluster.y) + w.rules.cluster.seed
        if (w.now.tick // TURN_TICKS + (cluster.key >> 12)) % max(1, w.rules.sight.far_turns) == 0:
            cluster.mark = -1
        else:
            reach = min(reach, w.rules.sight.near)
        _sort_enemies_into_sectors(w, index, reach)
        for direction in range(8):
            _look_towards(w, index, direction)
        _find_threats(w, index)
        _notice_riders(w, index)
        rank_cues(w, index)


@inline
def _sort_enemies_into_sectors(w: World, index: int, reach: int) -> None:
    cluster, sectors = w.clusters[index], w.sectors
    last_band = sectors.shape[1] - 2
    for direction in range(8):
        sectors[direction, _NEAREST] = sectors[direction, _ANY] = sectors[direction, _SEEN] = -1
        sectors[direction, _NEAREST_SCORE], sectors[direction, _ANY_SCORE] = FAR << _TURN_BITS, FAR
        for band in range(_BANDS, min(sectors.shape[1], _BANDS + 2 + (reach >> _BAND_BITS))):
            sectors[direction, band] = 0
    coin = roll(w, cluster.key, FOR_TIE) | 1
    columns = w.directory
    for turn in range(_enemies_within(w, cluster, reach)):
        entry = w.found[turn]
        other, count = columns[INDEX, entry], columns[COUNT, entry]
        way, metres = w.sifted[WAY, entry], w.sifted[METRES, entry]
        sectors[way, min(last_band, _BANDS + (metres >> _BAND_BITS))] += count
        lot = ((columns[KEY, entry] * coin) >> 24) & 0xFFF
        # Its turn rides in the low bits, so that no branch is needed to keep the nearest.
        score = (((metres << columns[RUNNING, entry] << 12) + lot) << _TURN_BITS) + turn
        sectors[way, _NEAREST_SCORE] = min(sectors[way, _NEAREST_SCORE], score)
        if lot < sectors[way, _ANY_SCORE] * count:
            sectors[way, _ANY], sectors[way, _ANY_SCORE] = other, lot // count
    for direction in range(8):
        if sectors[direction, _ANY] >= 0:
            turn = sectors[direction, _NEAREST_SCORE] & ((1 << _TURN_BITS) - 1)
            sectors[direction, _NEAREST] = other = columns[INDEX, w.found[turn]]
            prefetch(w.men, (w.lookouts[other, (direction + 4) & 7],))
            prefetch(w.clusters, (other,))


@inline
def _enemies_within(w: World, cluster: Record, reach: int) -> int:
    """Lists enemy clusters in `w.found`, with each one's distance and way. Returns how many."""
    columns, found = w.directory, 0
    left, right, top, bottom = buckets_round(w, cluster.x, cluster.y, reach)
    for side in range(w.now.sides):
        for bucket_y in range(top, top if side == cluster.side else bottom):
            start, end = entries(w, side, bucket_y, left, right)
            for first in range(start, end, LANES):
                dx = load(columns, (X, first)) - cluster.x
                dy = load(columns, (Y, first)) - cluster.y
                metres = spans(dx, dy)
                store(w.sifted, (METRES, first), metres)
                store(w.sifted, (WAY, first), bearings(dx, dy))
                found = extend(w.found, found, first, bits(metres <= reach) & below_end(first, end))
    return found


@routine
def _sees_cluster(w: World, index: int, direction: int, other_index: int) -> bool:
    seen = w.men[lookout(w, other_index, (direction + 4) & 7)]
    return can_see(w, w.men[lookout(w, index, direction)], seen.x, seen.y)


@inline
def _look_towards(w: World, index: int, direction: int) -> None:
    cluster, cue = w.clusters[index], w.cues[index, direction]
    nearest, other = w.sectors[direction, _NEAREST], w.sectors[direction, _ANY]
    seen = nearest if nearest >= 0 and _sees_cluster(w, index, direction, nearest) else -1
    # The second try finds those beyond a hidden neighbour, and spreads archers' aim.
    tries_again = other != nearest and (seen < 0 or cluster.bowmen)
    also_seen = other if tries_again and _sees_cluster(w, index, direction, other) else seen
    if also_seen >= 0:
        _record_cue(w, index, direction, seen if seen >= 0 else also_seen)
        if cluster.bowmen:
            _consider_target(w, index, seen)
            _consider_target(w, index, also_seen)
    elif span(cue.x - cluster.x, cue.y - cluster.y) < _UNDERFOOT and cue.hops == 0:
        cue.seen = NEVER


@routine
def _record_cue(w: World, index: int, direction: int, other_index: int) -> None:
    cluster, other, cue = w.clusters[index], w.clusters[other_index], w.cues[index, direction]
    row = lookout(w, other_index, (direction + 4) & 7)
    metres = span(other.x - cluster.x, other.y - cluster.y)
    band = min(w.sectors.shape[1] - 2, _BANDS + (metres >> _BAND_BITS))
    cue.seen, cue.hops = w.now.tick, 0
    cue.x, cue.y, cue.group = w.men[row].x, w.men[row].y, w.men[row].group
    cue.count = max(2, w.sectors[direction, band] + w.sectors[direction, band + 1])
    cue.troop, cue.breed = w.kits[row].troop, other.breed
    cue.routing = 2 * other.routing > other.count
    cue.engaged = other.fighters > 0
    w.sectors[direction, _SEEN] = other_index


@inline
def _find_threats(w: World, index: int) -> None:
    """Marks the cues that are threats: bodies of enemies close by, with none nearer beside them.

    So a long line in front is one threat, although it also looms to the left and the right.
    """
    cluster, relay, sectors = w.clusters[index], w.rules.relay, w.sectors
    for direction in range(8):
        w.sectors[direction, _THREAT] = FAR
        cue, seen = w.cues[index, direction], w.sectors[direction, _SEEN]
        if seen >= 0 and not cue.routing and w.clusters[seen].count >= relay.threat_count:
            other = w.clusters[seen]
            if span(cue.x - cluster.x, cue.y - cluster.y) <= relay.threat:
                w.sectors[direction, _THREAT] = span(other.x - cluster.x, other.y - cluster.y)
    for direction in range(8):
        metres = w.sectors[direction, _THREAT]
        beside = min(sectors[(direction + 1) & 7, _THREAT], sectors[(direction + 7) & 7, _THREAT])
        abeam = min(sectors[(direction + 2) & 7, _THREAT], sectors[(direction + 6) & 7, _THREAT])
        if metres < FAR and metres <= beside and 2 * metres <= 3 * abeam:
            cue, other = w.cues[index, direction], w.clusters[w.sectors[direction, _SEEN]]
            cue.threat_seen, cue.threat_x, cue.threat_y = w.now.tick, other.x, other.y


@routine
def _consider_target(w: World, index: int, other_index: int) -> None:
    cluster = w.clusters[index]
    if other_index < 0 or w.clusters[other_index].fighters > 0:
        return
    if cluster.mark < 0 or _target_score(w, index, other_index) > _target_score(
        w, index, cluster.mark
    ):
        cluster.mark = other_index


@routine
def _target_score(w: World, index: int, other_index: int) -> int:
    """How much archers favour a target: the near and the many, with chance to spread their aim."""
    cluster, other = w.clusters[index], w.clusters[other_index]
    metres = span(other.x - cluster.x, other.y - cluster.y) + 20
    whim = 64 + (roll(w, cluster.key ^ other.key, FOR_MARK) & 255)
    return (whim * (1 + other.count - other.routing) << 16) // (metres * metres)


@inline
def _notice_riders(w: World, index: int) -> None:
    """Notes enemy commanders and messengers close by, who belong to no cluster."""
    cluster, staff = w.clusters[index], w.blocks
    reach = min(w.rules.sight.rider, w.now.sight)
    for side in range(w.now.sides):
        if side == cluster.side:
            continue
        for row in range(staff[side].first, staff[side].second):
            rider = w.men[row]
            dx, dy = rider.x - cluster.x, rider.y - cluster.y
            if rider.state > ROUTING or span(dx, dy) > reach:
                continue
            direction = bearing(dx, dy)
            cue = w.cues[index, direction]
            vacant = cue.count == 1 or w.now.tick - cue.seen > w.rules.sight.memory
            if vacant and can_see(w, w.men[lookout(w, index, direction)], rider.x, rider.y):
                # Half forgotten already: a rider does not stay where he was seen.
                cue.seen, cue.hops = w.now.tick - w.rules.sight.memory * 7 // 8, 0
                cue.x, cue.y, cue.group, cue.count, cue.breed = rider.x, rider.y, -1, 1, -1
                cue.routing = cue.engaged = False
