"""The siege phase: men whose path leads into a gate batter it, and into a wall raise a ladder."""

from command.base.geometry import STEP_X, STEP_Y
from command.base.jit import inline, kernel, routine
from command.sim.actions.gait import breed_of, go, keep_busy
from command.sim.state.codes import CLOSING, DECIDE_TICKS, LADDER, RAM, SOLDIER, THREADING
from command.sim.state.gear import melee_weapon
from command.sim.state.grid import inside
from command.sim.state.path_fields import path_heading
from command.sim.state.surface import OPEN_COUNTRY, rederive
from command.sim.state.world import World
from command.terrain.ground import Tile

_GATE, _WALL = int(Tile.GATE), int(Tile.WALL)
_RUBBLE, _LADDERED = int(Tile.RUBBLE), int(Tile.LADDER)
_LADDER_SPACING = 3
_LEAF = 2  # tiles to each side that fall with a broken one


@kernel
def besiege(w: World) -> None:
    if not w.now.rugged:
        return
    for turn in range(w.now.deciders):
        row = w.deciders[turn]
        man = w.men[row]
        if man.style != THREADING or man.role != SOLDIER or w.clearance[man.y, man.x] > man.size:
            continue
        heading = path_heading(w, man)
        if heading >= 0:
            _work_ahead(w, row, heading)


@routine
def _work_ahead(w: World, row: int, heading: int) -> None:
    man = w.men[row]
    for tile in range(man.size * man.size):
        x = man.x + STEP_X[heading] + tile % man.size
        y = man.y + STEP_Y[heading] + tile // man.size
        if _tile_is(w, x, y, _GATE):
            _batter(w, row, x, y)
            return
        if _tile_is(w, x, y, _WALL):
            _climb(w, row, x, y, heading)
            return


@inline
def _tile_is(w: World, x: int, y: int, kind: int) -> bool:
    return inside(w, x, y) and w.tile[y, x] == kind


@inline
def _batter(w: World, row: int, x: int, y: int) -> None:
    man, siege, weapon = w.men[row], w.rules.siege, melee_weapon(w, row)
    if w.now.tick < man.ready:
        return
    keep_busy(w, man, weapon.interval)
    weight = breed_of(w, row).weight ** 2 if man.size > 1 else 1
    w.work[y, x] += siege.ram_batter if w.kits[row].tool == RAM else weapon.batter * weight
    if w.work[y, x] < siege.gate_strength:
        return
    for leaf_y in range(y - _LEAF, y + _LEAF + 1):
        for leaf_x in range(x - _LEAF, x + _LEAF + 1):
            if _tile_is(w, leaf_x, leaf_y, _GATE):
                w.tile[leaf_y, leaf_x] = _RUBBLE
    _breach(w, x, y)


@inline
def _climb(w: World, row: int, x: int, y: int, heading: int) -> None:
    """Sends him to a ladder that is already up close by, or has him work at raising one."""
    man, along = w.men[row], (heading + 2) & 7
    hand = 1 if man.dice_id & 1 else -1
    for turn in range(2, 2 * _LADDER_SPACING + 2):
        aside = (turn >> 1) * (hand if turn & 1 else -hand)
        dx, dy = STEP_X[along] * aside, STEP_Y[along] * aside
        if _tile_is(w, x + dx, y + dy, _LADDERED):
            go(w, row, man.x + dx, man.y + dy, w.rules.march.walk, CLOSING)
            return
    if w.kits[row].tool == LADDER:
        w.work[y, x] += DECIDE_TICKS
        if w.work[y, x] >= w.rules.siege.ladder:
            w.tile[y, x] = _LADDERED
            _breach(w, x, y)


@routine
def _breach(w: World, x: int, y: int) -> None:
    reach = OPEN_COUNTRY + _LEAF + 1
    rederive(w, x - reach, y - reach, x + reach, y + reach)
    w.now.breaches += 1
