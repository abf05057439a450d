"""The melee phase: those who have a foe in reach, and are ready, strike at him."""

from command.base.geometry import STEP_X, STEP_Y
from command.base.jit import inline, kernel, routine
from command.sim.combat.foes import exposure
from command.sim.combat.harm import hit, learn_melee
from command.sim.movement.gait import is_charging
from command.sim.state.codes import (
    BLOW,
    FLANK_BLOW,
    FOR_HIT,
    FOR_PAUSE,
    FOR_SHIELD,
    FOR_WHIM,
    LEVEL,
    ROUTING,
    SHIELD,
    SPENT,
    WAVERING,
    WHOLE,
)
from command.sim.state.gear import melee_slot, melee_weapon, wear
from command.sim.state.grid import gap_between, occupant_at, side_of
from command.sim.state.records import Record
from command.sim.state.world import World, happens, random_below


@kernel
def strike(w: World) -> None:
    for turn in range(w.now.deciders):
        row = w.deciders[turn]
        man = w.men[row]
        if man.foe >= 0 and w.now.tick >= man.ready and exposure(man, w.men[man.foe]) <= 1:
            _blow(w, row, man.foe)


@routine
def _blow(w: World, row: int, foe: int) -> None:
    man, target, weapon = w.men[row], w.men[foe], melee_weapon(w, row)
    man.ready = (
        w.now.tick + weapon.interval // 2 + random_below(w, man.dice_id, FOR_PAUSE, weapon.interval)
    )
    side = exposure(target, man)
    guarded = side <= 1 and target.state != ROUTING
    morale = w.rules.morale
    if guarded and morale.enabled and not happens(w, man.dice_id, FOR_WHIM, morale.daring_chance):
        return
    if side >= 2 and target.cluster >= 0:
        w.clusters[target.cluster].flanked += 1
    if not happens(w, man.dice_id, FOR_HIT, _hit_chance(w, row, foe, side)):
        return
    wear_slot = melee_slot(w, row)
    learn_melee(w, row)
    learn_melee(w, foe)
    if guarded and happens(
        w, man.dice_id, FOR_SHIELD, w.shields[w.gear[foe, SHIELD].item].block_chance
    ):
        wear(w, foe, SHIELD, man.dice_id)
    else:
        momentum = weapon.charge_times if is_charging(w, row) else WHOLE
        w.kits[foe].harm = FLANK_BLOW if side >= 2 else BLOW
        hit(w, foe, row, weapon.kill_chance * momentum // WHOLE, weapon.pierce_share, man.dice_id)
    wear(w, row, wear_slot, man.dice_id)


@inline
def _hit_chance(w: World, row: int, foe: int, side: int) -> int:
    man, target, rules = w.men[row], w.men[foe], w.rules.melee
    chance = rules.hit_chance * melee_weapon(w, row).hit_times
    chance = chance * _prowess(w, row) // max(1, _prowess(w, foe))
    if w.rules.morale.enabled:
        chance = chance * w.rules.morale.caution_times // WHOLE
    if target.state == ROUTING:
        chance = chance * rules.fleeing_times // WHOLE
    elif side >= 2:
        chance = chance * (rules.flank_times if side == 2 else rules.rear_times) // WHOLE
    else:
        for _ in range(friends_at_shoulder(w, target)):
            chance = chance * rules.support_times // WHOLE
    if man.state == WAVERING:
        chance = chance * rules.wavering_times // WHOLE
    if gap_between(man, target) > 1:
        chance = chance * rules.second_rank_times // WHOLE
    drop = w.height[man.y, man.x] - w.height[target.y, target.x]
    above = (drop >= max(1, rules.ledge_high)) + (man.size > target.size)
    under = (-drop >= max(1, rules.ledge_high)) + (man.size < target.size)
    if above != under:
        high = max(1, rules.height_times)
        chance = chance * high // WHOLE if above > under else chance * WHOLE // high
    return chance // WHOLE


@routine
def _prowess(w: World, row: int) -> int:
    """Skill, freshness and footing, which serve a man both in attack and in guard."""
    man, rules = w.men[row], w.rules.melee
    skill = WHOLE + rules.skill_times * w.kits[row].melee // LEVEL
    freshness = WHOLE - (WHOLE - rules.spent_times) * man.fatigue // SPENT
    return skill * freshness // WHOLE * w.ground[w.tile[man.y, man.x]].footing_times // WHOLE


@inline
def friends_at_shoulder(w: World, man: Record) -> int:
    friends = 0
    for turn in (2, 6):
        direction = (man.facing + turn) & 7
        x, y = man.x + STEP_X[direction] * man.size, man.y + STEP_Y[direction] * man.size
        occupant = occupant_at(w, x, y)
        friends += occupant != 0 and side_of(occupant) == man.side
    return friends
