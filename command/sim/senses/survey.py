"""Counting heads by group, into `w.tallies`: as one officer sees them, or in truth."""

import numpy as np
from numpy.typing import NDArray

from command.base.geometry import STEP_X, STEP_Y, bearing, span
from command.base.jit import inline, kernel, routine
from command.base.lanes import prefetch
from command.sim.actions.places import place_of
from command.sim.senses.vision import farthest_sight, sight_reaches
from command.sim.state.codes import CHARGE, FAR, ROUTING, SETTLED, WAVERING, WITHDRAW
from command.sim.state.membership import clusters_near, list_members, lookout
from command.sim.state.world import World

IN_PLACE = 2  # tiles


@kernel
def count_truth(w: World, plans: NDArray[np.int64]) -> None:
    """Tallies every group as it truly is. A man is in place only under its plan in `plans`."""
    _clear(w)
    row = 0
    while row < len(w.men):
        group = w.listed_group[row]
        row = _count_run(w, row, group, plans[group]) if group >= 0 else row + 1


@inline
def _count_run(w: World, row: int, group: int, plan: int) -> int:
    """Tallies a group's men as far as they run on from a row. Returns the row after them."""
    count = routing = fighting = shooting = in_place = 0
    while row < len(w.men) and w.listed_group[row] == group:
        man = w.men[row]
        if man.state <= ROUTING:
            count, routing = count + 1, routing + (man.state == ROUTING)
            fighting += man.foe >= 0
            shooting += (man.bowman != 0) & (man.ready > w.now.tick)
            if man.move_plan >= plan and man.state != ROUTING:
                x, y = place_of(w, man)
                in_place += max(abs(x - man.x), abs(y - man.y)) <= IN_PLACE * man.size
        row += 1
    tally = w.tallies[group]
    tally.count, tally.routing = tally.count + count, tally.routing + routing
    tally.fighting, tally.shooting = tally.fighting + fighting, tally.shooting + shooting
    tally.in_place += in_place
    return row


@kernel
def survey(w: World, watcher: int, sought: int) -> None:
    """Tallies what an officer sees of one group, or of all if `sought` is -1.

    Officers ride, or are given a vantage, so they look over a crowd.
    """
    _clear(w)
    eye = w.men[watcher]
    reach = farthest_sight(w, eye.x, eye.y) + w.rules.cluster.seed
    for side in range(w.now.sides):
        kept = 0
        for turn in range(clusters_near(w, side, eye.x, eye.y, reach)):
            index = w.found[turn]
            cluster = w.clusters[index]
            dx, dy = eye.x - cluster.x, eye.y - cluster.y
            wanted = (
                sought < 0 or cluster.group == sought or (cluster.group < 0 and side == eye.side)
            )
            if wanted and span(dx, dy) <= reach:
                nearest = w.lookouts[index, bearing(dx, dy)]
                prefetch(w.men, (nearest,))
                prefetch(w.kits, (nearest,))
                w.found[kept] = index
                kept += 1
        for turn in range(kept):
            _look_at(w, watcher, w.found[turn])


@inline
def _look_at(w: World, watcher: int, index: int) -> None:
    eye, cluster = w.men[watcher], w.clusters[index]
    dx, dy = eye.x - cluster.x, eye.y - cluster.y
    nearest = lookout(w, index, bearing(dx, dy))
    if eye.cluster != index and not sight_reaches(
        w, eye.x, eye.y, w.men[nearest].x, w.men[nearest].y, True
    ):
        return
    if cluster.group >= 0:
        _count_cluster(w, index, nearest, span(dx, dy))
        return
    members = list_members(w, index)
    for place in range(members):
        prefetch(w.kits, (w.members[place],))
    for place in range(members):
        row = w.members[place]
        man = w.men[row]
        tally = w.tallies[man.group]
        _count(w, row, 1, span(eye.x - man.x, eye.y - man.y))
        tally.sum_x, tally.sum_y = tally.sum_x + man.x, tally.sum_y + man.y
        tally.wavering += man.state == WAVERING
        tally.routing += man.state == ROUTING
        tally.fighting += man.foe >= 0
        tally.moving += w.pace[row] > 0


@inline
def _count_cluster(w: World, index: int, sample: int, metres: int) -> None:
    """Tallies a whole cluster, with one man as a sample of what its summary does not say."""
    cluster = w.clusters[index]
    tally = w.tallies[cluster.group]
    _count(w, sample, cluster.count, metres)
    tally.sum_x, tally.sum_y = tally.sum_x + cluster.sum_x, tally.sum_y + cluster.sum_y
    tally.wavering += min(cluster.wavering, cluster.count)
    tally.routing += min(cluster.routing, cluster.count)
    tally.fighting += cluster.fighters
    tally.moving += min(cluster.movers, cluster.count)
    tally.left, tally.right = min(tally.left, cluster.left), max(tally.right, cluster.right)
    tally.top, tally.bottom = min(tally.top, cluster.top), max(tally.bottom, cluster.bottom)


@inline
def _count(w: World, row: int, weight: int, metres: int) -> None:
    man, kit = w.men[row], w.kits[row]
    tally, stance = w.tallies[man.group], w.move_plans[man.move_plan].stance
    tally.count += weight
    tally.fatigue += man.fatigue * weight
    tally.charging += weight * (stance == CHARGE)
    tally.withdrawing += weight * (stance == WITHDRAW)
    tally.arrows += kit.arrows * weight
    tally.shooting += weight * (man.bowman and man.style == SETTLED and man.ready > w.now.tick)
    tally.facing_x += STEP_X[man.facing] * weight
    tally.facing_y += STEP_Y[man.facing] * weight
    tally.left, tally.right = min(tally.left, man.x), max(tally.right, man.x)
    tally.top, tally.bottom = min(tally.top, man.y), max(tally.bottom, man.y)
    if metres < tally.nearest_span:
        tally.nearest, tally.nearest_span = row, metres
    # A running vote, which ends on the majority's kind of troops if there is one.
    tally.troop_lead += weight if kit.troop == tally.troop else -weight
    if tally.troop_lead < 0:
        tally.troop, tally.troop_lead = kit.troop, -tally.troop_lead


@routine
def _clear(w: World) -> None:
    for group in range(w.now.groups):
        tally = w.tallies[group]
        tally.count = tally.sum_x = tally.sum_y = tally.fatigue = tally.in_place = 0
        tally.wavering = tally.routing = tally.fighting = tally.shooting = tally.moving = 0
        tally.charging = tally.withdrawing = tally.arrows = tally.facing_x = tally.facing_y = 0
        tally.troop = tally.troop_lead = 0
        tally.left = tally.top = tally.nearest_span = FAR
        tally.right = tally.bottom = tally.nearest = -1
