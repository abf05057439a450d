"""The scavenging phase: when it is safe, men fetch better gear and catch loose mounts.

Gear only ever changes hands, between the living and the fallen, so none is made or lost.
"""

from command.base.geometry import span
from command.base.jit import inline, kernel, routine
from command.base.lanes import LANES, below_end, bits, load
from command.sim.actions.gait import go, keep_busy, stop
from command.sim.actions.places import adopt_place
from command.sim.movement.shifts import note_if_stray
from command.sim.senses.memory import enemy_within
from command.sim.state.codes import (
    ARMOUR,
    BEAST,
    DRESSING,
    FAR,
    FETCHING,
    NOBODY,
    SETTLED,
    SHIELD,
    SIDEARM,
    STEADY,
    STOWED,
    TURN_TICKS,
    WEAPON,
    WITHDRAW,
)
from command.sim.state.gear import check_bow, melee_slot, swap_gear
from command.sim.state.grid import gap_between, lift, row_of, set_down, side_of, way_is_clear
from command.sim.state.membership import list_members
from command.sim.state.records import writes
from command.sim.state.rolls import FOR_WHIM, roll
from command.sim.state.world import World

_ERRANDS = 4  # that one cluster starts at a time, every other second
_ERRAND_TICKS = 8 * TURN_TICKS


@kernel
def scavenge(w: World) -> None:
    if w.now.corpses == 0:
        return
    for turn in range(w.now.deciders):
        row = w.deciders[turn]
        if w.men[row].style == FETCHING:
            pick_up(w, row)
    for turn in range(w.now.due):
        index = w.due[turn]
        cluster = w.clusters[index]
        safe = not enemy_within(cluster, w.rules.scavenge.safe)
        quiet = w.now.tick - cluster.shot_at > _ERRAND_TICKS
        its_turn = (w.now.tick // TURN_TICKS + (cluster.key >> 10)) & 1
        if its_turn and safe and quiet and cluster.count > cluster.routing:
            _search_round(w, index)


@inline
def _search_round(w: World, index: int) -> None:
    """Picks a few finds by lot, and sends the nearest man who wants each."""
    cluster, reach, lots = w.clusters[index], w.rules.scavenge.search, w.sectors
    for errand in range(_ERRANDS):
        lots[errand, 0] = FAR * 4
    left, right = max(0, cluster.left - reach), min(w.now.width, cluster.right + reach + 1)
    for y in range(max(0, cluster.top - reach), min(w.now.height, cluster.bottom + reach + 1)):
        for first in range(left, right, LANES):
            loose = side_of(load(w.body, (y, first))) == NOBODY
            finds = bits(loose | (load(w.loot, (y, first)) != 0)) & below_end(first, right)
            for x in range(first, first + LANES if finds else first):
                if finds >> (x - first) & 1:
                    _draw_lot(w, x, y)
    for errand in range(_ERRANDS):
        if lots[errand, 0] < FAR * 4:
            _send_for(w, index, lots[errand, 1])


@inline
def _draw_lot(w: World, x: int, y: int) -> None:
    find = row_of(w.body[y, x]) if side_of(w.body[y, x]) == NOBODY else w.loot[y, x] - 1
    lot, lots = roll(w, w.men[find].dice_id, FOR_WHIM), w.sectors
    if lot < lots[lot % _ERRANDS, 0]:
        lots[lot % _ERRANDS, 0], lots[lot % _ERRANDS, 1] = lot, find


@routine
def _send_for(w: World, index: int, find: int) -> None:
    x, y = w.men[find].x, w.men[find].y
    best, least = -1, FAR
    for place in range(list_members(w, index)):
        row = w.members[place]
        man = w.men[row]
        score = (span(x - man.x, y - man.y) << 8) + (man.dice_id & 255)
        idle = man.style <= DRESSING and man.state == STEADY and man.size == 1
        free = idle and w.move_plans[man.move_plan].stance != WITHDRAW
        if free and score < least and _wants(w, row, find):
            best, least = row, score
    if best >= 0 and way_is_clear(w, w.men[best].x, w.men[best].y, x, y, 1):
        keep_busy(w, w.men[best], _ERRAND_TICKS)
        go(w, best, x, y, w.rules.march.walk, FETCHING)


@inline
def _is_tame(w: World, find: int) -> bool:
    beast = w.men[find]
    return beast.state == STEADY and w.mounts[w.kits[find].breed].panic_chance == 0


@routine
def _wants(w: World, row: int, find: int) -> bool:
    if w.men[find].role == BEAST:
        return _is_tame(w, find)
    while find >= 0:
        for slot in (WEAPON, SIDEARM, ARMOUR, SHIELD):
            if _slot_for(w, row, find, slot) >= 0:
                return True
        if _arrows_wanted(w, row, find) > 0:
            return True
        find = w.kits[find].corpse_below - 1
    return False


@routine
def _slot_for(w: World, row: int, corpse: int, slot: int) -> int:
    """Where a man would put a piece of a corpse's gear, or -1 if his own is as good."""
    piece, own_slot = w.gear[corpse, slot], slot
    if piece.item == 0:
        return -1
    if slot <= SIDEARM:
        own_slot = melee_slot(w, row)
        new, old = w.weapons[piece.item], w.weapons[w.gear[row, own_slot].item]
        # The ranks rely on his reach, and a bow is no use to a man who has never drawn one.
        if new.range > 0 or new.reach < old.reach:
            return -1
    elif slot == SHIELD and melee_slot(w, row) == SIDEARM:
        return -1
    own = w.gear[row, own_slot]
    gain = w.items[slot, piece.item].worth - w.items[own_slot, own.item].worth
    return own_slot if gain > 0 or (gain == 0 and piece.condition >= own.condition + 5) else -1


@inline
def _arrows_wanted(w: World, row: int, corpse: int) -> int:
    quiver = w.weapons[w.gear[row, WEAPON].item].arrows
    space = quiver - w.kits[row].arrows
    return min(space, w.kits[corpse].arrows) if 2 * space > quiver else 0


@writes("arrows mount size state pace x y")
@routine
def pick_up(w: World, row: int) -> None:
    """Goes on with an errand. At its end he takes better gear, arrows or a loose mount."""
    man = w.men[row]
    if max(abs(man.aim_x - man.x), abs(man.aim_y - man.y)) > 2:
        go(w, row, man.aim_x, man.aim_y, w.rules.march.walk, FETCHING)
        return
    corpse = w.loot[man.aim_y, man.aim_x] - 1
    while corpse >= 0:
        for slot in (WEAPON, SIDEARM, ARMOUR, SHIELD):
            own_slot = _slot_for(w, row, corpse, slot)
            if own_slot >= 0:
                swap_gear(w.gear[row, own_slot], w.gear[corpse, slot])
        arrows = _arrows_wanted(w, row, corpse)
        w.kits[row].arrows += arrows
        w.kits[corpse].arrows -= arrows
        corpse = w.kits[corpse].corpse_below - 1
    check_bow(w, row)
    keep_busy(w, man, 0)
    stop(w, row, SETTLED)
    occupant = w.body[man.aim_y, man.aim_x]
    if side_of(occupant) == NOBODY and man.size == 1 and _is_tame(w, row_of(occupant)):
        _mount(w, row, row_of(occupant))


@inline
def _mount(w: World, row: int, loose: int) -> None:
    man, beast = w.men[row], w.men[loose]
    if gap_between(man, beast) > 2:
        return
    lift(w, loose)
    lift(w, row)
    man.size, man.mount, beast.state, beast.mount, w.pace[loose] = beast.size, loose, STOWED, row, 0
    set_down(w, row, beast.x, beast.y)
    note_if_stray(w, row)
    # A horse does not fit his old place, so he keeps the one that he has now.
    if not w.move_plans[man.move_plan].moving:
        adopt_place(w, man, man.x, man.y)
