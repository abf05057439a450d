"""The crying phase: each cluster that has just looked round shouts what it has found."""

from command.base.geometry import STEP_X, STEP_Y, angle, bearing, span
from command.base.jit import inline, routine, split_kernel
from command.sim.senses.hearing import believes_fallen, feels_safe, is_worth_telling
from command.sim.senses.vision import sight_reaches
from command.sim.senses.voice import prepare_shout
from command.sim.state.codes import (
    CHEER,
    FALLEN,
    HELP,
    LIVES,
    PANIC,
    ROUTING,
    SIGHTING,
    SURROUNDED,
    TURN_TICKS,
)
from command.sim.state.membership import lookout
from command.sim.state.rolls import FOR_RUMOUR, happens
from command.sim.state.shares import sides_in_share
from command.sim.state.world import World


@split_kernel
def cry_out(w: World) -> None:
    for side in sides_in_share(w):
        for turn in range(w.now.due):
            cluster = w.clusters[w.due[turn]]
            if cluster.side == side and cluster.count > 0:
                _speak_up(w, w.due[turn])


@inline
def _speak_up(w: World, index: int) -> None:
    cluster = w.clusters[index]
    sees_rout = False
    for direction in range(8):
        cue = w.cues[index, direction]
        if cue.seen == w.now.tick and cue.hops == 0 and cue.count > 1:
            _call_sighting(w, index, direction)
            near = span(cue.x - cluster.x, cue.y - cluster.y) <= w.rules.morale.danger
            sees_rout |= near and cue.routing != 0
    panicking = 3 * cluster.routing > cluster.count
    if panicking and not feels_safe(w, cluster):
        _cry(w, index, PANIC)
    elif sees_rout:
        _cry(w, index, CHEER)
    elif cluster.fighters and 4 * cluster.wavering > cluster.count:
        _cry(w, index, HELP)
    if _is_between_threats(w, index):
        cluster.ringed = w.now.tick
        _cry(w, index, SURROUNDED)
    _look_for_commander(w, index, panicking)


@inline
def _call_sighting(w: World, index: int, direction: int) -> None:
    cue, tick = w.cues[index, direction], w.now.tick
    threat = cue.threat_seen == tick
    urgent = threat and tick - cue.threat_told >= w.rules.relay.refresh
    if not (urgent or is_worth_telling(w, index, direction)):
        return
    cue.told = tick
    if threat:
        cue.threat_told = tick
    shout = prepare_shout(w, index, SIGHTING)
    shout.place_x, shout.place_y, shout.subject, shout.count = cue.x, cue.y, cue.group, cue.count
    shout.troop, shout.breed = cue.troop, cue.breed
    shout.routing, shout.engaged = cue.routing, cue.engaged
    shout.bearing = direction if threat else -1


@routine
def _cry(w: World, index: int, idea: int) -> None:
    """Has a cluster raise a cry. It may be called every turn, since it shouts only now and then."""
    cluster, cry, tick = w.clusters[index], w.cries[index, idea], w.now.tick
    cry.born = cry.heard = tick
    cry.origin, cry.x, cry.y = cluster.key, cluster.x, cluster.y
    cry.voices = cluster.routing
    if tick - cry.told >= w.rules.relay.refresh // 2:
        cry.told = tick
        shout = prepare_shout(w, index, idea)
        shout.subject, shout.count = cluster.group, cry.voices


@inline
def _is_between_threats(w: World, index: int) -> bool:
    """Whether the cluster lies between a threat to its rear and one on the opposite side."""
    cluster, oldest = w.clusters[index], w.now.tick - 2 * w.rules.relay.refresh
    for direction in range(8):
        # Bulges in a ragged front threaten from left and right, so one must be to the rear.
        if angle(direction, cluster.front) < 3:
            continue
        # And the pair must lie the way of the nearest enemy, not along the line of battle.
        askew = min(angle(direction, cluster.nearest), angle(direction + 4, cluster.nearest))
        if askew > (angle(direction, cluster.front) == 4):
            continue
        one, other = w.cues[index, direction], w.cues[index, (direction + 4) & 7]
        if min(one.threat_seen, other.threat_seen) < oldest:
            continue
        x, y = STEP_X[direction], STEP_Y[direction]
        beyond = (one.threat_x - cluster.x) * x + (one.threat_y - cluster.y) * y
        before = (other.threat_x - cluster.x) * x + (other.threat_y - cluster.y) * y
        aside = max(
            abs((one.threat_x - cluster.x) * y - (one.threat_y - cluster.y) * x),
            abs((other.threat_x - cluster.x) * y - (other.threat_y - cluster.y) * x),
        )
        # Two threats at different places along a ragged front do not have us between them.
        if beyond > 0 > before and aside <= w.rules.cluster.seed + min(beyond, -before):
            return True
    return False


@inline
def _look_for_commander(w: World, index: int, panicking: bool) -> None:
    """Notes whether the commander is near, and cries that he has fallen or lives."""
    cluster, rumour = w.clusters[index], w.rules.rumour
    side = w.sides[cluster.side]
    commander = w.men[side.commander]
    dx, dy = commander.x - cluster.x, commander.y - cluster.y
    metres = span(dx, dy)
    living = commander.state <= ROUTING
    anxious = panicking or not living or believes_fallen(w, index)
    reach = max(w.rules.morale.presence, rumour.witness * anxious)
    eye = w.men[lookout(w, index, bearing(dx, dy))] if metres <= reach else commander
    # He is on horseback: whoever he can see can see him.
    in_sight = metres <= reach and sight_reaches(w, commander.x, commander.y, eye.x, eye.y, True)
    cluster.attended = in_sight and living and metres <= w.rules.morale.presence
    if believes_fallen(w, index):
        if in_sight and living:
            _cry(w, index, LIVES)
    elif in_sight:
        if not living and w.now.tick - side.fell <= 5 * TURN_TICKS:
            _cry(w, index, FALLEN)
    elif panicking and happens(w, cluster.key, FOR_RUMOUR, rumour.dead_chance):
        _cry(w, index, FALLEN)
