"""A mount that runs into men rides down all who are in its way, or is stopped by one of them."""

from command.base.geometry import STEP_X, STEP_Y, angle
from command.base.jit import inline, routine
from command.sim.actions.gait import breed_of, is_charging, stop
from command.sim.combat.ability import cohesion_of, friends_at_shoulder
from command.sim.combat.harm import bank, hit
from command.sim.movement.passing import jostle, list_exchange
from command.sim.movement.shifts import commit_shifts, pay_for_step
from command.sim.senses.foes import exposure, is_hostile, towards
from command.sim.state.codes import ENGAGED, IMPALED, ROUTING, STEADY, TRAMPLED, WHOLE
from command.sim.state.gear import melee_weapon
from command.sim.state.grid import neighbour, side_of
from command.sim.state.records import Record
from command.sim.state.rolls import FOR_BRACE, FOR_IMPALE, happens
from command.sim.state.world import World


@inline
def runs_into(w: World, row: int, other: Record) -> bool:
    """Whether a mount strikes a body in its way: an enemy in a charge, or anybody if maddened."""
    man = w.men[row]
    if man.size == 1:
        return False
    if man.state == ROUTING:
        return breed_of(w, row).panic_chance > 0 and other.size < man.size
    return is_charging(w, row) and is_hostile(man, other)


@routine
def collide(w: World, row: int, heading: int) -> bool:
    """Rides down the men on a mount's leading edge, or stops it. Returns whether it got through."""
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
    """His chance to stop a mount. He must be steady, and face it with a long weapon."""
    rider, man = w.men[row], w.men[victim]
    if man.state != STEADY or man.side == rider.side or exposure(man, rider) > 1:
        return 0
    if angle(man.front, towards(man, rider)) > 1:
        return 0  # he has turned, but his file has not
    chance = melee_weapon(w, victim).brace_chance // max(1, breed_of(w, row).weight)
    chance = chance * cohesion_of(w, victim) // WHOLE
    behind = neighbour(w, man, man.facing + 4)
    supported = friends_at_shoulder(w, man) + (behind != 0 and side_of(behind) == man.side) >= 2
    return chance if supported else chance * w.rules.shock.alone_times // WHOLE


@routine
def _impale(w: World, row: int, victim: int) -> None:
    rider, weapon = w.men[row], melee_weapon(w, victim)
    bank(w, row if rider.mount < 0 else rider.mount, w.rules.shock.impale_wounds, victim)
    hit(w, row, victim, IMPALED, weapon.kill_chance, weapon.pierce_share, rider.dice_id)


@routine
def _ride_down(w: World, row: int, victim: int) -> None:
    rider, man, breed = w.men[row], w.men[victim], breed_of(w, row)
    lance = melee_weapon(w, row).charge_times if rider.state != ROUTING else WHOLE
    deadly = breed.trample_chance * lance // WHOLE * w.pace[row] // max(1, breed.gallop)
    jostle(w, victim)
    if man.cluster >= 0:
        w.clusters[man.cluster].trampled += 1
    dice_id = rider.dice_id ^ man.dice_id
    if happens(w, dice_id, FOR_IMPALE, w.rules.shock.strike_chance * breed.weight):
        hit(w, victim, row, TRAMPLED, deadly, WHOLE // 2, dice_id)
