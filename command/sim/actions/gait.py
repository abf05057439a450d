"""Sets a man's aim, pace and facing, which the move phase then carries out."""

from command.base.geometry import angle, bearing, clamp
from command.base.jit import inline, routine
from command.sim.state.codes import DECIDE_TICKS, SETTLED, SPENT, STAND, TURN_TICKS, WHOLE
from command.sim.state.records import Record, writes
from command.sim.state.world import World

_FOOT_TURN = 2  # eighths of a turn at each decision


@inline
def breed_of(w: World, row: int) -> Record:
    """The rules for a loose beast, or for the one that a man rides."""
    mount = w.men[row].mount
    return w.mounts[w.kits[row if mount < 0 else mount].breed]


@inline
def running_pace(w: World, row: int) -> int:
    return breed_of(w, row).canter if w.men[row].size > 1 else w.rules.march.run


@inline
def is_charging(w: World, row: int) -> bool:
    return w.men[row].size > 1 and w.pace[row] >= w.rules.shock.least


@inline
def turn_to(w: World, row: int, direction: int) -> None:
    """Turns him as far towards a direction as he can in one decision."""
    man = w.men[row]
    if man.facing != direction:
        _turn(w, row, direction)


@routine
def _turn(w: World, row: int, direction: int) -> None:
    man, eighths = w.men[row], _FOOT_TURN
    if man.size > 1:
        ticks, tick = max(1, breed_of(w, row).turn), w.now.tick
        eighths = (tick + DECIDE_TICKS) // ticks - tick // ticks
    clockwise = (direction - man.facing) & 7
    sense = 1 if clockwise < 4 or (clockwise == 4 and man.dice_id & 4) else -1
    man.facing = (man.facing + sense * min(eighths, angle(man.facing, direction))) & 7


@writes("pace style")
@inline
def stop(w: World, row: int, style: int) -> None:
    """Halts a man."""
    w.pace[row] = 0
    w.men[row].style = style


@writes("aim_x aim_y pace style")
@inline
def go(w: World, row: int, x: int, y: int, pace: int, style: int) -> None:
    """Sends a man towards a tile, as near to a pace as his wounds, fatigue and mount allow."""
    man, march = w.men[row], w.rules.march
    man.aim_x, man.aim_y, man.style = x, y, style
    if man.size > 1:
        pace = _mount_pace(w, row, pace)
    elif pace > march.walk:
        pace = min(pace, max(march.walk, _tired_pace(w, man, max(pace, march.run))))
    if man.hurt:
        pace = pace * max(WHOLE // 2, WHOLE - man.hurt * march.wound_share) // WHOLE
    w.pace[row] = pace


@inline
def _tired_pace(w: World, man: Record, pace: int) -> int:
    lost = (WHOLE - w.rules.fatigue.spent_pace_times) * man.fatigue // SPENT
    return pace * (WHOLE - lost) // WHOLE


@routine
def _mount_pace(w: World, row: int, pace: int) -> int:
    """The pace that a mount can reach now. It gathers speed gradually, and slows to turn."""
    man, breed = w.men[row], breed_of(w, row)
    turn = angle(man.facing, bearing(man.aim_x - man.x, man.aim_y - man.y))
    most = _tired_pace(w, man, breed.gallop) if turn <= 1 else breed.walk
    gain = breed.speed_up * DECIDE_TICKS // TURN_TICKS
    return clamp(pace, 0, min(most, max(breed.walk, w.pace[row] + gain)))


@writes("stuck")
@inline
def settle(w: World, row: int) -> None:
    """Stops a man who has nowhere more to go, and so is no longer held up."""
    w.men[row].stuck = 0
    stop(w, row, SETTLED)


@writes("facing")
@inline
def face(man: Record, direction: int) -> None:
    """Turns him at once, where `turn_to` takes time."""
    man.facing = direction


@writes("ready")
@inline
def keep_busy(w: World, man: Record, ticks: int) -> None:
    """Puts off his next blow or shot until so many ticks from now."""
    man.ready = w.now.tick + ticks


@writes("intent")
@inline
def intend(w: World, row: int, intent: int) -> None:
    """Notes that a man who stands still means to move his file, for the move phase."""
    if w.fighters[row].intent == STAND:
        w.shovers[w.now.shovers] = row
        w.now.shovers += 1
    w.fighters[row].intent = intent
