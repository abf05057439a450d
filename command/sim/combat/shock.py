"""A mount that runs into men rides down all who are in its way, or is stopped by one of them."""

from command.base.geometry import STEP_X, STEP_Y, angle
from command.base.jit import inline, routine
from command.sim.combat.foes import exposure, towards
from command.sim.combat.harm import bank, hit
from command.sim.combat.prowess import cohesion_of, friends_at_shoulder
from command.sim.movement.gait import breed_of, is_charging, stop
from command.sim.movement.passing import list_exchange
from command.sim.movement.shifts import commit_shifts, pay_for_step
from command.sim.state.codes import (
    ENGAGED,
    FOR_BRACE,
    FOR_IMPALE,
    IMPALED,
    NOBODY,
    ROUTING,
    STEADY,
    TRAMPLED,
    WHOLE,
)
from command.sim.state.gear import melee_weapon
from command.sim.state.grid import occupant_at, side_of
from command.sim.state.records import Record
from command.sim.state.world import World, happens


@inline
def runs_into(w: World, row: int, other: Record) -> bool:
    """A charging mount strikes enemies, and a maddened one anybody."""
    man = w.men[row]
    if man.size == 1:
        return False
    if man.state == ROUTING:
        return breed_of(w, row).panic_chance > 0 and other.size < man.size
    return is_charging(w, row) and other.side != man.side and other.side != NOBODY


@routine
def collide(w: World, row: int, heading: int) -> bool:
    """Whether the mount got through the men on its leading edge."""
    rider = w.men[row]
    count = list_exchange(w, row, rider.x + STEP_X[heading], rider.y + STEP_Y[heading])
    firmest, chance = -1, 0
    for turn in range(1, count):
        victim = w.shifts[turn].row
        brace = _brace_chance(w, row, victim)
        if brace > chance:
            firmest, chance = victim, brace
    if count == 0 or happens(w, rider.dice_id, FOR_BRACE, chance):
        stop(w, row, ENGAGED)
        if count and happens(w, rider.dice_id, FOR_IMPALE, w.rules.shock.impale_chance):
            _impale(w, row, firmest)
        return False
    for turn in range(1, count):
        if runs_into(w, row, w.men[w.shifts[turn].row]):
            _ride_down(w, row, w.shifts[turn].row)
    lost = (WHOLE - w.rules.shock.slowed_times) // max(1, breed_of(w, row).weight)
    w.pace[row] = w.pace[row] * max(0, WHOLE - lost * (count - 1) // rider.size) // WHOLE
    pay_for_step(w, row, heading)
    commit_shifts(w, count)
    return True


@inline
def _brace_chance(w: World, row: int, victim: int) -> int:
    """It takes a steady man in good order, who faces it with a long weapon among friends."""
    rider, man = w.men[row], w.men[victim]
    if man.state != STEADY or man.side == rider.side or exposure(man, rider) > 1:
        return 0
    if angle(man.front, towards(man, rider)) > 1:
        return 0  # he has turned, but his file has not
    chance = melee_weapon(w, victim).brace_chance // max(1, breed_of(w, row).weight)
    chance = chance * cohesion_of(w, victim) // WHOLE
    supported = friends_at_shoulder(w, man) + _has_friend_behind(w, man) >= 2
    return chance if supported else chance * w.rules.shock.alone_times // WHOLE


@inline
def _has_friend_behind(w: World, man: Record) -> bool:
    behind = occupant_at(w, man.x - STEP_X[man.facing], man.y - STEP_Y[man.facing])
    return behind != 0 and side_of(behind) == man.side


@routine
def _impale(w: World, row: int, victim: int) -> None:
    rider, weapon = w.men[row], melee_weapon(w, victim)
    bank(w, row if rider.mount < 0 else rider.mount, w.rules.shock.impale_wounds, victim)
    w.kits[row].harm = IMPALED
    hit(w, row, victim, weapon.kill_chance, weapon.pierce_share, rider.dice_id)


@routine
def _ride_down(w: World, row: int, victim: int) -> None:
    rider, man, breed = w.men[row], w.men[victim], breed_of(w, row)
    lance = melee_weapon(w, row).charge_times if rider.state != ROUTING else WHOLE
    deadly = breed.trample_chance * lance // WHOLE * w.pace[row] // max(1, breed.gallop)
    w.fighters[victim].jostled = True
    if man.cluster >= 0:
        w.clusters[man.cluster].trampled += 1
    dice_id = rider.dice_id ^ man.dice_id
    if happens(w, dice_id, FOR_IMPALE, w.rules.shock.strike_chance * breed.weight):
        w.kits[victim].harm = TRAMPLED
        hit(w, victim, row, deadly, WHOLE // 2, dice_id)
