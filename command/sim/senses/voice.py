"""Speaking: who shouts for a cluster, when, and how far it carries."""

from command.base.geometry import angle, bearing, clamp, share_of, span
from command.base.jit import inline, routine
from command.sim.state.codes import CHEER, PANIC, PATCH_BITS
from command.sim.state.membership import lookout
from command.sim.state.records import Record
from command.sim.state.rolls import FOR_DELAY, FOR_RELAY, FOR_SPEAKER, happens, random_below
from command.sim.state.world import World

_NEAR = 20  # metres, within which no crest is high enough to matter
_CHORUS = 50  # men in a full one
_HEAD_HIGH = 20  # decimetres above the ground at which a shout travels


@inline
def earshot(w: World, loud: int, x: int, y: int) -> int:
    """Metres from which a sound is understood at a tile: while it is above the noise there."""
    margin = loud - w.noise[y >> PATCH_BITS, x >> PATCH_BITS]
    return w.carry[clamp(margin, 0, len(w.carry) - 1)] * (margin >= 0)


@routine
def reaches(w: World, shout: Record, x: int, y: int) -> bool:
    """Whether a shout is understood at a tile, through the wind and the ground between."""
    dx, dy = x - shout.x, y - shout.y
    loud = shout.loud
    if w.now.wind >= 0:
        loud += (2 - angle(bearing(dx, dy), w.now.wind)) * w.rules.weather.wind // 2
    squared = dx * dx + dy * dy
    if squared > earshot(w, loud, x, y) ** 2:
        return False
    in_the_open = w.clearance[y, x] > _NEAR and w.ground[w.tile[y, x]].muffle == 0
    if not w.now.rugged or squared <= 4 or (in_the_open and squared <= _NEAR * _NEAR):
        return True
    return squared <= earshot(w, loud - _muffling(w, shout.x, shout.y, dx, dy), x, y) ** 2


@inline
def _muffling(w: World, x: int, y: int, dx: int, dy: int) -> int:
    length = span(dx, dy)
    ceiling = max(w.height[y, x], w.height[y + dy, x + dx]) + _HEAD_HIGH
    done = lost = barrier = 0
    here_x, here_y = x, y
    while done < length:
        stride = min(clamp(w.clearance[here_y, here_x], 1, 12), length - done)
        done += stride
        here_x, here_y = x + share_of(dx, done, length), y + share_of(dy, done, length)
        lost += stride * w.ground[w.tile[here_y, here_x]].muffle
        if w.height[here_y, here_x] > ceiling:
            barrier = w.rules.sound.barrier
    # Even a deep wood lets sound over its top.
    return max(barrier, min(lost // 10, w.rules.sound.barrier))


@routine
def will_repeat(w: World, dice_id: int, x: int, y: int) -> bool:
    """Whether a man passes a shout on. The louder it is round him, the less likely that is."""
    sound, relay = w.rules.sound, w.rules.relay
    din = max(1, sound.melee - sound.quiet)
    noise = clamp(w.noise[y >> PATCH_BITS, x >> PATCH_BITS] - sound.quiet, 0, din)
    chance = relay.quiet_chance + (relay.melee_chance - relay.quiet_chance) * noise // din
    return happens(w, dice_id, FOR_RELAY, chance)


@inline
def pick_speaker(w: World, index: int) -> int:
    """The row of a random member on the cluster's edge, who has neighbours to tell."""
    return lookout(w, index, random_below(w, w.clusters[index].key, FOR_SPEAKER, 8))


@routine
def prepare_shout(w: World, index: int, idea: int) -> Record:
    """Has a member of the cluster shout after a human delay. The caller fills in the words.

    Things prepared in one tick share a speaker and a moment, so they arrive in order.
    """
    cluster, now = w.clusters[index], w.now
    if not w.rules.relay.enabled or now.planned == len(w.planned):
        return w.unspoken
    shout = w.planned[now.planned]
    now.planned += 1
    clear_shout(w, shout, idea, cluster.x, cluster.y)
    delay = w.rules.relay.delay
    shout.start = now.tick + max(1, delay + random_below(w, cluster.key, FOR_DELAY, delay + 1))
    shout.speaker = pick_speaker(w, index)
    shout.origin, shout.side, shout.loud = cluster.key, cluster.side, w.rules.sound.shout
    if idea in (PANIC, CHEER):
        shout.loud += w.rules.sound.chorus * min(cluster.count, _CHORUS) // _CHORUS
    return shout


@inline
def add_planned_shouts(w: World) -> None:
    """Moves as many as there is room for into `w.shouts`, one side's after another's."""
    now = w.now
    for side in range(now.sides):
        for turn in range(now.planned):
            if w.planned[turn].side == side and now.shouts + 1 < len(w.shouts):
                w.shouts[now.shouts] = w.planned[turn]
                now.shouts += 1
    now.planned = 0


@inline
def clear_shout(w: World, shout: Record, idea: int, x: int, y: int) -> None:
    """Makes a shout a new one that is raised at a tile, and says nothing more yet."""
    shout.idea, shout.born = idea, w.now.tick
    shout.x = shout.place_x = x
    shout.y = shout.place_y = y
    shout.subject = shout.origin = shout.bearing = shout.breed = -1
    shout.horn = shout.hops = shout.tries = shout.count = shout.troop = shout.carries = 0
    shout.routing = shout.engaged = False
