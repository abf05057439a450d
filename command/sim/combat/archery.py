"""The shooting phase: archers loose, and arrows that have flown their time come down."""

from command.base.geometry import angle, bearing, clamp, share_of, span
from command.base.jit import inline, kernel, routine
from command.sim.actions.gait import keep_busy
from command.sim.combat.harm import MASTERY, hit
from command.sim.state.codes import (
    ARMOUR,
    ARROW_HIT,
    CELL_BITS,
    FIGHTING,
    LEVEL,
    ROUTING,
    SETTLED,
    SHIELD,
    STRIDE,
    WEAPON,
    WHOLE,
)
from command.sim.state.gear import check_bow, wear
from command.sim.state.grid import inside, is_enemy, row_of, side_of
from command.sim.state.membership import member_at
from command.sim.state.records import Record
from command.sim.state.rolls import (
    FOR_COVER,
    FOR_HIT,
    FOR_MARK,
    FOR_PAUSE,
    FOR_SHIELD,
    FOR_X,
    FOR_Y,
    happens,
    random_below,
    roll,
    within,
)
from command.sim.state.world import World

_SHELTER_TILES = 2  # tiles of shelter behind a wall or a house
_HEAD_HIGH = 18


@kernel
def shoot(w: World) -> None:
    now, kept = w.now, 0
    for turn in range(now.arrows):
        if w.arrows[turn].lands <= now.tick:
            _land_arrow(w, w.arrows[turn])
        else:
            w.arrows[kept] = w.arrows[turn]
            kept += 1
    now.arrows = kept
    for turn in range(now.deciders):
        row = w.deciders[turn]
        man = w.men[row]
        if man.bowman and now.tick >= man.ready and man.cluster >= 0 and _can_shoot(w, row):
            _take_aim(w, row)


@inline
def _can_shoot(w: World, row: int) -> bool:
    """Whether he can shoot. An archer must stand still, but not a rider or a man who throws."""
    man = w.men[row]
    thrown = w.weapons[w.gear[row, WEAPON].item].range <= w.rules.march.rush
    on_the_move = (thrown or man.size > 1) and man.foe < 0 and man.in_file != FIGHTING
    return man.style == SETTLED or on_the_move


@routine
def _take_aim(w: World, row: int) -> None:
    man, missile = w.men[row], w.rules.missile
    cluster = w.clusters[man.cluster]
    if cluster.nearest < 0 or man.state == ROUTING or w.kits[row].holds_fire:
        return
    mark = cluster.mark
    if mark >= 0 and w.clusters[mark].count > 0 and w.clusters[mark].side != man.side:
        chosen = random_below(w, man.dice_id, FOR_MARK, w.clusters[mark].count)
        target = w.men[member_at(w, mark, chosen)]
        if _in_range(w, row, target.x, target.y):
            _shoot_at(w, row, target.x, target.y, 0)
            return
    cue = w.cues[man.cluster, cluster.nearest]
    if not cue.engaged and _in_range(w, row, cue.x, cue.y) and (cue.count > 1 or cue.hops == 0):
        _shoot_at(w, row, cue.x, cue.y, missile.blind if cue.hops else missile.blind // 2)


@inline
def _in_range(w: World, row: int, x: int, y: int) -> bool:
    man = w.men[row]
    level = w.weapons[w.gear[row, WEAPON].item].range * w.now.bow_times // WHOLE
    gain = (w.height[man.y, man.x] - w.height[y, x]) * w.rules.missile.height_times // (10 * WHOLE)
    return span(x - man.x, y - man.y) <= clamp(level + gain, level // 2, 2 * level)


@routine
def _shoot_at(w: World, row: int, x: int, y: int, blur: int) -> None:
    man, kit, now, missile = w.men[row], w.kits[row], w.now, w.rules.missile
    if now.arrows == len(w.arrows):
        return
    metres, interval = span(x - man.x, y - man.y), w.weapons[w.gear[row, WEAPON].item].interval
    steadiness = WHOLE + w.rules.melee.skill_times * kit.missile // LEVEL
    scatter = metres * missile.scatter_share // steadiness + blur * (missile.scatter_share > 0)
    if w.pace[row] > 0:
        scatter = scatter * missile.moving_times // WHOLE
    if _endangers_friends(w, man.side, x, y, 2 * scatter + missile.margin):
        keep_busy(w, man, interval // 2)
        return
    arrow = w.arrows[now.arrows]
    now.arrows += 1
    now.loosed += 1
    arrow.shooter, arrow.weapon = row, w.gear[row, WEAPON].item
    arrow.dice_id, arrow.from_x, arrow.from_y = roll(w, man.dice_id, FOR_HIT), man.x, man.y
    # Two rolls a side, so that arrows fall thickest at the mark.
    arrow.x = x + within(w, man.dice_id, FOR_X, scatter) + within(w, ~man.dice_id, FOR_X, scatter)
    arrow.y = y + within(w, man.dice_id, FOR_Y, scatter) + within(w, ~man.dice_id, FOR_Y, scatter)
    arrow.loosed = now.tick
    arrow.lands = now.tick + 1 + metres * STRIDE // max(1, missile.arrow)
    keep_busy(w, man, interval * 3 // 4 + random_below(w, man.dice_id, FOR_PAUSE, interval // 2))
    kit.arrows -= missile.limited
    wear(w, row, WEAPON, man.dice_id)
    check_bow(w, row)


@routine
def _endangers_friends(w: World, side: int, x: int, y: int, reach: int) -> bool:
    """Whether arrows that fall round a tile would do too much of their harm to his own side."""
    left, right = max(0, x - reach), min(w.now.width - 1, x + reach)
    top, bottom = max(0, y - reach), min(w.now.height - 1, y + reach)
    friends = enemies = 0
    for cell_y in range(top >> CELL_BITS, (bottom >> CELL_BITS) + 1):
        for cell_x in range(left >> CELL_BITS, (right >> CELL_BITS) + 1):
            friends += w.crowd[cell_y, cell_x, side]
    if friends == 0:
        return False
    friends = 0
    for tile_y in range(top, bottom + 1):
        for tile_x in range(left, right + 1):
            occupant = w.body[tile_y, tile_x]
            if occupant != 0:
                thickness = (reach + 1 - abs(tile_x - x)) * (reach + 1 - abs(tile_y - y))
                armour = w.armours[w.gear[row_of(occupant), ARMOUR].item]
                harm = thickness * (WHOLE - armour.stop_chance)
                friends += harm * (side_of(occupant) == side)
                enemies += harm * is_enemy(occupant, side)
    return friends * WHOLE > enemies * w.rules.missile.friends_share


@routine
def _land_arrow(w: World, arrow: Record) -> None:
    """Strikes whoever is on the arrow's tile by now, friend or enemy."""
    if not inside(w, arrow.x, arrow.y) or w.body[arrow.y, arrow.x] == 0:
        return
    row = row_of(w.body[arrow.y, arrow.x])
    man, bow = w.men[row], w.weapons[arrow.weapon]
    if man.cluster >= 0:
        w.clusters[man.cluster].shot_at = w.now.tick
    if not happens(w, arrow.dice_id, FOR_HIT, w.rules.missile.hit_chance * bow.hit_times // WHOLE):
        return
    if _is_sheltered(w, arrow):
        return
    source = bearing(arrow.from_x - arrow.x, arrow.from_y - arrow.y)
    shield = w.shields[w.gear[row, SHIELD].item].arrow_chance // man.size
    if angle(source, man.facing) <= 1 and happens(w, arrow.dice_id, FOR_SHIELD, shield):
        wear(w, row, SHIELD, arrow.dice_id)
        return
    if man.cluster >= 0:
        w.clusters[man.cluster].arrows += 1
    flown = min(bow.range, span(arrow.x - arrow.from_x, arrow.y - arrow.from_y))
    force = WHOLE - (WHOLE - w.rules.missile.spent_times) * flown // max(1, bow.range)
    kill = bow.kill_chance * force // WHOLE
    hit(w, row, arrow.shooter, ARROW_HIT, kill, bow.pierce_share, arrow.dice_id)
    shooter = w.kits[arrow.shooter]
    shooter.missile = min(MASTERY, shooter.missile + w.rules.melee.lesson)


@inline
def _is_sheltered(w: World, arrow: Record) -> bool:
    if happens(w, arrow.dice_id, FOR_COVER, w.ground[w.tile[arrow.y, arrow.x]].cover_chance):
        return True
    dx, dy = arrow.from_x - arrow.x, arrow.from_y - arrow.y
    length = max(1, abs(dx), abs(dy))
    head = w.height[arrow.y, arrow.x] + _HEAD_HIGH
    for back in range(1, min(_SHELTER_TILES, length - 1) + 1):
        x, y = arrow.x + share_of(dx, back, length), arrow.y + share_of(dy, back, length)
        if w.height[y, x] > max(head, w.height[arrow.from_y, arrow.from_x] + _HEAD_HIGH):
            return True
    return False
