"""The melee phase: those who have a foe in reach, and are ready, strike at him."""

from command.base.jit import inline, kernel, routine
from command.sim.actions.gait import breed_of, is_charging, keep_busy
from command.sim.combat.ability import ability, friends_at_shoulder, is_crushed
from command.sim.combat.harm import MASTERY, hit
from command.sim.senses.foes import exposure
from command.sim.state.codes import BLOW, FLANK_BLOW, ROUTING, SHIELD, SOLDIER, WAVERING, WHOLE
from command.sim.state.gear import melee_slot, melee_weapon, wear
from command.sim.state.grid import gap_between
from command.sim.state.rolls import FOR_HIT, FOR_PAUSE, FOR_SHIELD, FOR_WHIM, happens, random_below
from command.sim.state.world import World

_SLANT = 841  # thousandths: twice over, it is 1 ÷ √2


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
    pause = random_below(w, man.dice_id, FOR_PAUSE, weapon.interval)
    keep_busy(w, man, weapon.interval // 2 + pause)
    side = exposure(target, man)
    guarded = side <= 1 and target.state != ROUTING
    morale = w.rules.morale
    if guarded and w.fighters[foe].bout < 0 and gap_between(man, target) > 1:
        return  # the two files have drawn apart
    if guarded and morale.enabled and not happens(w, man.dice_id, FOR_WHIM, morale.daring_chance):
        return
    if not happens(w, man.dice_id, FOR_HIT, _hit_chance(w, row, foe, side)):
        return
    wear_slot = melee_slot(w, row)
    for learner in (row, foe):
        if w.men[learner].role == SOLDIER:
            w.kits[learner].melee = min(MASTERY, w.kits[learner].melee + w.rules.melee.lesson)
    shield = w.shields[w.gear[foe, SHIELD].item]
    if guarded and happens(w, man.dice_id, FOR_SHIELD, shield.block_chance):
        wear(w, foe, SHIELD, man.dice_id)
    else:
        momentum = weapon.charge_times if is_charging(w, row) else WHOLE
        harm, kill = FLANK_BLOW if side >= 2 else BLOW, weapon.kill_chance * momentum // WHOLE
        hit(w, foe, row, harm, kill, weapon.pierce_share, man.dice_id)
    wear(w, row, wear_slot, man.dice_id)


@inline
def _hit_chance(w: World, row: int, foe: int, side: int) -> int:
    man, target, rules = w.men[row], w.men[foe], w.rules.melee
    chance = rules.hit_chance * melee_weapon(w, row).hit_times
    chance = chance * _melee_ability(w, row) // max(1, _melee_ability(w, foe))
    # A diagonal front has more men to the metre.
    for _ in range((man.facing & 1) + (target.facing & 1)):
        chance = chance * _SLANT // WHOLE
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


@inline
def _melee_ability(w: World, row: int) -> int:
    """His ability, less what he loses with no room to use his arms, or on a standing horse."""
    form, rules = ability(w, row), w.rules.melee
    if is_crushed(w, row):
        return form * rules.crushed_times // WHOLE
    halted = w.men[row].size > 1 and w.pace[row] == 0 and breed_of(w, row).weight <= 1
    return form * rules.halted_horse_times // WHOLE if halted else form
