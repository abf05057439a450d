"""The sound phase: shouts leave their speakers, and their wavefronts cross the clusters."""

from command.base.geometry import clamp
from command.base.jit import inline, kernel, split_kernel
from command.sim.senses.audience import above_the_noise, downwind, hears, in_the_wavefront
from command.sim.senses.hearing import hear, is_news
from command.sim.senses.memory import is_current, slot_of
from command.sim.senses.voice import add_planned_shouts, earshot, pick_speaker, reaches, will_repeat
from command.sim.state.codes import CHEER, NEVER, ORDER, PANIC, ROUTING, TURN_TICKS
from command.sim.state.records import Record
from command.sim.state.rolls import FOR_DELAY, random_below
from command.sim.state.shares import sides_in_share
from command.sim.state.world import World

RIPPLE_TICKS = 12  # a spent shout is kept this long, for the screen
_SPREAD = 24  # metres from the nearest corner of a cluster to the farthest
_OVERLAP = 3  # metres; a cluster that steps across the wavefront between ticks still hears


@split_kernel
def carry_sound(w: World) -> None:
    for side in sides_in_share(w):
        for turn in range(w.now.shouts):
            shout = w.shouts[turn]
            if shout.side == side and shout.start <= w.now.tick and not _goes_on(w, turn):
                shout.start = NEVER


@kernel
def renew_shouts(w: World) -> None:
    """Drops the shouts that are spent, and adds those that have been decided on."""
    kept = 0
    for turn in range(w.now.shouts):
        w.shouts[kept] = w.shouts[turn]
        kept += w.shouts[kept].start != NEVER
    w.now.shouts = kept
    add_planned_shouts(w)


@inline
def _goes_on(w: World, turn: int) -> bool:
    """Starts a shout, or carries it a tick further. Returns whether it is still to be kept."""
    shout = w.shouts[turn]
    age = w.now.tick - shout.start
    if age == 0:
        return _start_shout(w, turn)
    travelling = _wavefront(w, age - 1) <= _farthest(w, shout) + _SPREAD
    if travelling:
        _cross_clusters(w, shout, age)
        _reach_commanders(w, shout, age)
    return travelling or age <= RIPPLE_TICKS


@inline
def _wavefront(w: World, age: int) -> int:
    """The metres that a shout has travelled after so many ticks."""
    return age * max(TURN_TICKS, w.rules.sound.speed) // TURN_TICKS


@inline
def _farthest(w: World, shout: Record) -> int:
    in_quiet = w.carry[clamp(downwind(w, shout) - w.now.ambient, 0, len(w.carry) - 1)]
    # The din round a speaker fades with distance much as his voice does, and goes on masking it.
    return in_quiet if shout.horn else min(in_quiet, 3 * shout.carries + 4)


@inline
def _start_shout(w: World, turn: int) -> bool:
    """Whether the speaker does shout, now that his moment has come."""
    shout = w.shouts[turn]
    speaker = w.men[shout.speaker]
    if speaker.state > ROUTING:
        return False
    shout.x, shout.y = speaker.x, speaker.y
    shout.carries = earshot(w, shout.loud, shout.x, shout.y)
    if shout.idea == ORDER:
        if not is_current(w, shout.subject):
            return False
        w.calls[shout.subject].told = w.now.tick
        if shout.hops > 0 and not _try_order(w, turn):
            return False
    elif w.now.tick - shout.born > w.rules.relay.news:
        return False
    return shout.hops == 0 or will_repeat(w, speaker.dice_id, shout.x, shout.y)


@inline
def _try_order(w: World, turn: int) -> bool:
    """Lines up another member for the next try, unless the cluster has tired of the order."""
    shout, relay, now = w.shouts[turn], w.rules.relay, w.now
    index = w.men[shout.speaker].cluster
    slot = slot_of(w, index, shout.subject) if index >= 0 else -1
    first_try = shout.tries == relay.tries - 1
    if not first_try and (slot < 0 or w.memories[index, slot].times >= relay.tired):
        return False
    if slot >= 0 and shout.tries > 0 and now.planned < len(w.planned):
        w.planned[now.planned] = shout
        again = w.planned[now.planned]
        now.planned += 1
        again.tries -= 1
        delay = random_below(w, w.clusters[index].key, FOR_DELAY, relay.delay)
        again.start = now.tick + 1 + relay.again + delay
        again.speaker = pick_speaker(w, index)
    return True


@inline
def _cross_clusters(w: World, shout: Record, age: int) -> None:
    outer, inner = _wavefront(w, age), max(0, _wavefront(w, age - 1) - _OVERLAP)
    farthest = _farthest(w, shout)
    if shout.idea in (PANIC, CHEER):
        farthest = min(farthest, w.rules.relay.ring)
    if inner > farthest + _SPREAD:
        return
    if shout.idea != ORDER:
        # News is handed to all in earshot at once, as its front passes the last of them.
        if outer < farthest + _SPREAD or inner + _OVERLAP >= farthest + _SPREAD:
            return
        inner = 0
    found = in_the_wavefront(w, shout, inner, outer, farthest)
    for turn in range(above_the_noise(w, shout, found)):
        index = w.found[turn]
        if is_news(w, index, shout) and hears(w, index, shout):
            hear(w, index, shout)


@inline
def _reach_commanders(w: World, shout: Record, age: int) -> None:
    """Lists a shout for each commander who hears it: his own side's news, or anyone's horn."""
    now = w.now
    for side in range(now.sides):
        own = side == shout.side
        commander = w.men[w.sides[side].commander]
        if commander.state > ROUTING or not (shout.idea != ORDER if own else shout.horn):
            continue
        squared = (commander.x - shout.x) ** 2 + (commander.y - shout.y) ** 2
        passed = age > 1 and squared <= _wavefront(w, age - 1) ** 2
        if passed or squared > _wavefront(w, age) ** 2 or now.heard == len(w.heard):
            continue
        if reaches(w, shout, commander.x, commander.y):
            w.heard[now.heard] = shout
            w.heard[now.heard].origin = side
            now.heard += 1
