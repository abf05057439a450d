"""What a cluster makes of a shout: whether it is news, and whether to pass it on.

Every idea has an age and an origin. A cluster takes only what is newer than what it holds, and
tires of repeating itself, so an old idea dies out instead of echoing round a crowd.
"""

from command.base.geometry import bearing, span
from command.base.jit import inline, routine
from command.sim.senses.memory import enemy_within, is_live, learn_call, rank_cues, slot_of, urgency
from command.sim.senses.voice import prepare_shout
from command.sim.state.codes import (
    ANSWER,
    ANSWERS,
    FALLEN,
    LIVES,
    ORDER,
    PANIC,
    SIGHTING,
    SURROUNDED,
    TURN_TICKS,
    WHOLE,
)
from command.sim.state.grid import on_field
from command.sim.state.records import Record
from command.sim.state.rolls import FOR_GARBLE, FOR_X, FOR_Y, random_below, within
from command.sim.state.world import World

_MOST_HOPS = 100


@inline
def believes_fallen(w: World, index: int) -> bool:
    born = w.cries[index, FALLEN].born
    return born > w.cries[index, LIVES].born and w.now.tick - born <= w.rules.rumour.belief


@inline
def feels_safe(w: World, cluster: Record) -> bool:
    unpressed = not enemy_within(cluster, w.rules.morale.safety)
    return unpressed and w.now.tick - cluster.shot_at > 3 * TURN_TICKS


@inline
def is_worth_telling(w: World, index: int, direction: int) -> bool:
    """Whether a cue is due to be shouted again: the nearest often, and others seldom."""
    cue, refresh = w.cues[index, direction], w.rules.relay.refresh
    pressing = direction == w.clusters[index].nearest and not cue.routing
    return w.now.tick - cue.told >= (refresh if pressing else 3 * refresh)


@inline
def is_news(w: World, index: int, shout: Record) -> bool:
    """Whether a shout would tell a cluster anything. It is cheaper than whether it is heard."""
    cluster = w.clusters[index]
    if shout.idea == ORDER:
        slot = slot_of(w, index, shout.subject)
        return slot < 0 or w.memories[index, slot].times < w.rules.relay.tired
    if shout.origin == cluster.key:
        return False
    if shout.idea == ANSWER:
        return shout.subject > w.answers[index, shout.count % ANSWERS]
    if shout.idea == SIGHTING:
        return _is_new_cue(w, index, shout) or _is_new_threat(w, index, shout)
    cry = w.cries[index, shout.idea]
    if shout.born <= cry.born:
        return False
    of_others = min(shout.subject, cluster.group) >= 0 and shout.subject != cluster.group
    if shout.idea == SURROUNDED and of_others:
        return False  # another group's plight
    if shout.idea == LIVES:
        return believes_fallen(w, index) and shout.born > w.cries[index, FALLEN].born
    if shout.idea == FALLEN:
        return shout.born > w.cries[index, LIVES].born and not believes_fallen(w, index)
    if w.now.tick - cry.heard < 2 * TURN_TICKS and shout.count <= 2 * cry.voices:
        return False  # it is still ringing in their ears
    reach = w.rules.relay.threat if shout.idea == SURROUNDED else w.rules.relay.ring
    return span(shout.place_x - cluster.x, shout.place_y - cluster.y) <= reach


@inline
def _is_new_cue(w: World, index: int, shout: Record) -> bool:
    cluster = w.clusters[index]
    dx, dy = shout.place_x - cluster.x, shout.place_y - cluster.y
    cue = w.cues[index, bearing(dx, dy)]
    seen_itself = cue.hops == 0 and cue.count > 1
    if seen_itself and w.now.tick - cue.seen <= TURN_TICKS * w.rules.sight.far_turns:
        return False
    if not is_live(w, cue) or shout.born - cue.seen >= w.rules.relay.refresh:
        return True
    return shout.born >= cue.seen and 3 * span(dx, dy) < 2 * urgency(cue, cluster.x, cluster.y)


@inline
def _is_new_threat(w: World, index: int, shout: Record) -> bool:
    cluster, relay = w.clusters[index], w.rules.relay
    return (
        shout.bearing >= 0
        and shout.born - w.cues[index, shout.bearing].threat_seen >= relay.refresh
        and span(shout.place_x - cluster.x, shout.place_y - cluster.y) <= relay.ring
    )


@routine
def hear(w: World, index: int, shout: Record) -> None:
    if shout.idea == ORDER:
        _hear_order(w, index, shout)
    elif shout.idea == ANSWER:
        w.answers[index, shout.count % ANSWERS] = shout.subject
        _retell(w, index, shout)
    elif shout.idea == SIGHTING:
        _hear_sighting(w, index, shout)
    else:
        _hear_cry(w, index, shout)


@inline
def _hear_order(w: World, index: int, shout: Record) -> None:
    if learn_call(w, index, shout.subject):
        if w.calls[shout.subject].long:
            return
        retold = prepare_shout(w, index, ORDER)
        retold.subject, retold.born, retold.origin = shout.subject, shout.born, shout.origin
        retold.hops, retold.tries = min(_MOST_HOPS, shout.hops + 1), w.rules.relay.tries - 1
        return
    slot = slot_of(w, index, shout.subject)
    if slot >= 0:
        w.memories[index, slot].times = min(_MOST_HOPS, w.memories[index, slot].times + 1)


@inline
def _hear_sighting(w: World, index: int, shout: Record) -> None:
    cluster = w.clusters[index]
    worth_telling = _is_new_threat(w, index, shout)
    if worth_telling:
        threat = w.cues[index, shout.bearing]
        threat.threat_seen = shout.born
        threat.threat_x, threat.threat_y = shout.place_x, shout.place_y
    if _is_new_cue(w, index, shout):
        direction = bearing(shout.place_x - cluster.x, shout.place_y - cluster.y)
        cue = w.cues[index, direction]
        cue.seen, cue.hops = shout.born, min(_MOST_HOPS, shout.hops + 1)
        cue.x, cue.y = shout.place_x, shout.place_y
        cue.count, cue.group = shout.count, shout.subject
        cue.troop, cue.breed = shout.troop, shout.breed
        cue.routing, cue.engaged = shout.routing, shout.engaged
        rank_cues(w, index)
        if is_worth_telling(w, index, direction):
            cue.told, worth_telling = w.now.tick, True
    if worth_telling:
        _distort(w, index, _retell(w, index, shout))


@inline
def _hear_cry(w: World, index: int, shout: Record) -> None:
    cluster, cry = w.clusters[index], w.cries[index, shout.idea]
    cry.born, cry.heard, cry.origin = shout.born, w.now.tick, shout.origin
    cry.x, cry.y, cry.voices = shout.place_x, shout.place_y, shout.count
    # Steady men hear panic, but only shaken ones take it up.
    willing = shout.idea != PANIC or 3 * (cluster.wavering + cluster.routing) > cluster.count
    if willing and w.now.tick - cry.told >= w.rules.relay.refresh:
        cry.told = w.now.tick
        _retell(w, index, shout)


@routine
def _retell(w: World, index: int, shout: Record) -> Record:
    retold = prepare_shout(w, index, shout.idea)
    retold.subject, retold.born, retold.origin = shout.subject, shout.born, shout.origin
    retold.place_x, retold.place_y, retold.count = shout.place_x, shout.place_y, shout.count
    retold.troop, retold.breed, retold.bearing = shout.troop, shout.breed, shout.bearing
    retold.routing, retold.engaged = shout.routing, shout.engaged
    retold.hops = min(_MOST_HOPS, shout.hops + 1)
    return retold


@inline
def _distort(w: World, index: int, retold: Record) -> None:
    """Inflates a retold count and blurs its place, more so among frightened men."""
    cluster, rumour = w.clusters[index], w.rules.rumour
    afraid = min(cluster.count, cluster.wavering + cluster.routing)
    fear = WHOLE + (rumour.fear_times - WHOLE) * afraid // cluster.count
    growth = random_below(w, cluster.key, FOR_GARBLE, rumour.growth_share * fear // WHOLE + 1)
    retold.count = min(10_000_000, retold.count + retold.count * growth // WHOLE)
    metres = span(retold.place_x - cluster.x, retold.place_y - cluster.y)
    blur = metres * rumour.blur_share * fear // (WHOLE * WHOLE)
    dx, dy = within(w, cluster.key, FOR_X, blur), within(w, cluster.key, FOR_Y, blur)
    retold.place_x, retold.place_y = on_field(w, retold.place_x + dx, retold.place_y + dy, 1)
