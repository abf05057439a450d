"""Small kernels for the staff work that Python does between ticks."""

from command.base.geometry import STEP_X, STEP_Y, span
from command.base.jit import kernel
from command.sim.senses.vision import sight_reaches
from command.sim.senses.voice import clear_shout, earshot
from command.sim.state.codes import ORDER, PATCH_BITS, STEADY, STOWED
from command.sim.state.grid import inside, is_free, lift, put, way_is_clear
from command.sim.state.records import writes
from command.sim.state.world import World

_FARTHEST_SPOT = 40
_HEARD_NOISE = 100  # metres


@kernel
def voice_call(w: World, speaker: int, call: int, horn: bool) -> None:
    """Has a man shout or sound a call at this instant."""
    man, sound, now = w.men[speaker], w.rules.sound, w.now
    # An officer's order takes the place of the last piece of gossip if the air is full.
    now.shouts = min(now.shouts + 1, len(w.shouts) - 1)
    shout = w.shouts[now.shouts - 1]
    clear_shout(w, shout, ORDER, man.x, man.y)
    shout.start, shout.speaker, shout.subject, shout.side = now.tick, speaker, call, man.side
    shout.horn, shout.loud = horn, sound.horn if horn else sound.shout
    shout.carries = earshot(w, shout.loud, man.x, man.y)


@kernel
def carries(w: World, speaker: int, horn: bool) -> int:
    """How far round a man his voice or horn is understood, going by the noise that he can hear."""
    man, sound, patch = w.men[speaker], w.rules.sound, 1 << PATCH_BITS
    loud = sound.horn if horn else sound.shout
    least = earshot(w, loud, man.x, man.y)
    reach = min(least, _HEARD_NOISE) // patch * patch
    for y in range(man.y - reach, man.y + reach + 1, patch):
        for x in range(man.x - reach, man.x + reach + 1, patch):
            if inside(w, x, y) and not horn:
                least = min(least, max(span(x - man.x, y - man.y), earshot(w, loud, x, y)))
    return least


@kernel
def sees(w: World, officer: int, other: int) -> bool:
    return sight_reaches(
        w, w.men[officer].x, w.men[officer].y, w.men[other].x, w.men[other].y, True
    )


@kernel
def is_clear(w: World, x: int, y: int, to_x: int, to_y: int, size: int) -> bool:
    return way_is_clear(w, x, y, to_x, to_y, size)


@writes("x y state")
@kernel
def bring_on(w: World, row: int, x: int, y: int) -> bool:
    """Puts a stowed rider on a free tile near a place, if there is one."""
    man = w.men[row]
    for out in range(1, _FARTHEST_SPOT):
        for turn in range(8):
            direction = (turn + man.dice_id) & 7
            to_x, to_y = x + STEP_X[direction] * out, y + STEP_Y[direction] * out
            if is_free(w, row, to_x, to_y, 1) and way_is_clear(w, x, y, to_x, to_y, 1):
                man.x, man.y, man.state = to_x, to_y, STEADY
                put(w, row)
                return True
    return False


@writes("state pace")
@kernel
def stow(w: World, row: int) -> None:
    """Takes a rider off the grid until `bring_on` puts him back."""
    lift(w, row)
    w.men[row].state, w.pace[row] = STOWED, 0
