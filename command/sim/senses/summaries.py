"""The summing phase: each cluster whose turn it is counts its members, and finds the outermost.

Counting only reads, so threads share it. `regroup` then takes each count up in its turn, and counts
again if men have come or gone since.
"""

from command.base.jit import inline, routine, split_kernel
from command.sim.senses.memory import is_current, list_as_fresh
from command.sim.state.codes import FAR, FIGHTING, ROUTING, WAVERING
from command.sim.state.membership import list_members, recentre
from command.sim.state.shares import is_in_share
from command.sim.state.world import World

_ROW = (1 << 24) - 1


@split_kernel
def count_members(w: World) -> None:
    for turn in range(w.now.due):
        if is_in_share(w, w.due[turn]):
            _count(w, w.due[turn])


@routine
def _count(w: World, index: int) -> None:
    group, mixed = w.men[w.clusters[index].first].group, False
    # For each direction, the greatest of: how far out he is, a coin for ties, and his row.
    north = northeast = east = southeast = south = southwest = west = northwest = -(1 << 60)
    movers = fighters = wavering = routing = bowmen = fight_x = fight_y = engaged = 0
    oldest, newest = FAR, 0
    for place in range(list_members(w, index)):
        row = w.members[place]
        man = w.men[row]
        mixed |= man.group != group
        movers += w.pace[row] > 0
        wavering += man.state == WAVERING
        routing += man.state == ROUTING
        bowmen += man.bowman
        engaged += man.in_file == FIGHTING
        oldest, newest = min(oldest, man.move_plan), max(newest, man.move_plan)
        fights = man.foe >= 0
        fighters += fights
        fight_x, fight_y = fight_x + man.x * fights, fight_y + man.y * fights
        x, y = man.x << 30, man.y << 30
        tag = (((man.dice_id ^ w.now.salt >> 8) & 63) << 24) + row
        north, south = max(north, tag - y), max(south, tag + y)
        west, east = max(west, tag - x), max(east, tag + x)
        northwest, southeast = max(northwest, tag - x - y), max(southeast, tag + x + y)
        southwest, northeast = max(southwest, tag - x + y), max(northeast, tag + x - y)
    outermost = (north, northeast, east, southeast, south, southwest, west, northwest)
    for direction in range(8):
        w.outermost[index, direction] = outermost[direction] & _ROW
    count = w.counts[index]
    count.left, count.right = w.men[west & _ROW].x, w.men[east & _ROW].x
    count.top, count.bottom = w.men[north & _ROW].y, w.men[south & _ROW].y
    count.group, count.oldest_plan, count.newest_plan = -1 if mixed else group, oldest, newest
    count.movers, count.fighters, count.bowmen, count.engaged = movers, fighters, bowmen, engaged
    count.wavering, count.routing = wavering, routing
    count.fight_x, count.fight_y = fight_x // max(1, fighters), fight_y // max(1, fighters)
    count.holds = True


@inline
def take_up_count(w: World, index: int) -> None:
    """Brings what a cluster says of its members up to date."""
    cluster, count = w.clusters[index], w.counts[index]
    if not count.holds:
        _count(w, index)
    count.holds = False
    recentre(cluster)
    first = w.men[cluster.first]
    cluster.group, cluster.front = count.group, first.ordered_facing
    cluster.breed = w.kits[first.mount].breed if first.mount >= 0 else -1
    for direction in range(8):
        w.lookouts[index, direction] = w.outermost[index, direction]
    cluster.left, cluster.right = count.left, count.right
    cluster.top, cluster.bottom = count.top, count.bottom
    cluster.movers, cluster.fighters, cluster.engaged = count.movers, count.fighters, count.engaged
    cluster.wavering, cluster.routing = count.wavering, count.routing
    cluster.bowmen, cluster.lagging = count.bowmen > 0, count.oldest_plan < count.newest_plan
    cluster.leading_plan = count.newest_plan if w.move_plans[count.newest_plan].spreads else 0
    if count.engaged > count.routing:
        cluster.fought_at = w.now.tick
    if 4 * count.bowmen > cluster.count:
        cluster.armed_at = w.now.tick
    if count.fighters:
        cluster.fight_x, cluster.fight_y = count.fight_x, count.fight_y
    if cluster.unbriefed and is_current(w, cluster.newest_call):
        list_as_fresh(w, index)
    cluster.unbriefed = False
