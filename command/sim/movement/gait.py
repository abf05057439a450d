"""How a decision is carried out: a heading, a pace, and a way to face."""

from command.base.geometry import angle, bearing, clamp
from command.base.jit import inline, routine
from command.sim.state.codes import DECIDE_TICKS, SPENT, TURN_TICKS, WHOLE
from command.sim.state.records import Record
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


@inline
def stop(w: World, row: int, style: int) -> None:
    w.pace[row] = 0
    w.men[row].style = style


@inline
def go(w: World, row: int, x: int, y: int, pace: int, style: int) -> None:
    man, march = w.men[row], w.rules.march
    man.aim_x, man.aim_y, man.style = x, y, style
    if man.size > 1:
        pace = _rein(w, row, pace)
    elif pace > march.walk:
        pace = min(pace, max(march.walk, _tired(w, man, max(pace, march.run))))
    if man.hurt:
        pace = pace * max(WHOLE // 2, WHOLE - man.hurt * march.wound_share) // WHOLE
    w.pace[row] = pace


@inline
def _tired(w: World, man: Record, pace: int) -> int:
    lost = (WHOLE - w.rules.fatigue.spent_pace_times) * man.fatigue // SPENT
    return pace * (WHOLE - lost) // WHOLE


@routine
def _rein(w: World, row: int, pace: int) -> int:
    """A mount gathers speed gradually, and must slow down to turn."""
    man, breed = w.men[row], breed_of(w, row)
    turn = angle(man.facing, bearing(man.aim_x - man.x, man.aim_y - man.y))
    most = _tired(w, man, breed.gallop) if turn <= 1 else breed.walk
    gain = breed.speed_up * DECIDE_TICKS // TURN_TICKS
    return clamp(pace, 0, min(most, max(breed.walk, w.pace[row] + gain)))
