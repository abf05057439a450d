"""The shock phase: mounts that ran into someone at speed ride him down, or are stopped."""

from command.base.geometry import STEP_X, STEP_Y
from command.base.jit import inline, kernel, routine
from command.sim.combat.foes import exposure
from command.sim.combat.harm import bank, hit
from command.sim.combat.melee import friends_at_shoulder
from command.sim.movement.gait import breed_of, stop
from command.sim.state.codes import (
    ENGAGED,
    FOR_BRACE,
    FOR_SIDESTEP,
    IMPALED,
    ROUTING,
    SOLDIER,
    STEADY,
    STRIDE,
    TRAMPLED,
    WHOLE,
)
from command.sim.state.gear import melee_weapon
from command.sim.state.grid import is_free, lift, occupant_at, set_down, side_of
from command.sim.state.records import Record
from command.sim.state.world import World, happens, roll


@kernel
def collide(w: World) -> None:
    for turn in range(w.now.impacts):
        row, victim = w.impacts[turn].first, w.impacts[turn].second
        if w.men[victim].state > ROUTING:
            continue
        if w.men[victim].size >= w.men[row].size:
            stop(w, row, ENGAGED)
        elif happens(w, w.men[row].dice_id, FOR_BRACE, _brace_chance(w, row, victim)):
            _impale(w, row, victim)
        else:
            _ride_down(w, row, victim)
    w.now.impacts = 0


@inline
def _brace_chance(w: World, row: int, victim: int) -> int:
    """It takes a steady man, facing the charge, with a long weapon and friends about him."""
    rider, man = w.men[row], w.men[victim]
    if man.state != STEADY or man.side == rider.side or exposure(man, rider) > 1:
        return 0
    chance = melee_weapon(w, victim).brace_chance // max(1, breed_of(w, row).weight)
    supported = friends_at_shoulder(w, man) + _has_friend_behind(w, man) >= 2
    return chance if supported else chance * w.rules.shock.alone_times // WHOLE


@inline
def _has_friend_behind(w: World, man: Record) -> bool:
    behind = occupant_at(w, man.x - STEP_X[man.facing], man.y - STEP_Y[man.facing])
    return behind != 0 and side_of(behind) == man.side


@routine
def _impale(w: World, row: int, victim: int) -> None:
    rider, weapon = w.men[row], melee_weapon(w, victim)
    stop(w, row, ENGAGED)
    bank(w, row if rider.mount < 0 else rider.mount, w.rules.shock.impale_wounds, victim)
    w.kits[row].harm = IMPALED
    hit(w, row, victim, weapon.kill_chance, weapon.pierce_share, rider.dice_id)


@routine
def _ride_down(w: World, row: int, victim: int) -> None:
    rider, man, breed = w.men[row], w.men[victim], breed_of(w, row)
    lance = melee_weapon(w, row).charge_times if rider.state != ROUTING else WHOLE
    deadly = breed.trample_chance * lance // WHOLE * w.pace[row] // max(1, breed.gallop)
    w.kits[victim].harm = TRAMPLED
    hit(w, victim, row, deadly, WHOLE // 2, rider.dice_id)
    if man.cluster >= 0:
        w.clusters[man.cluster].trampled += 1
    lost = (WHOLE - w.rules.shock.slowed_times) // max(1, breed.weight)
    w.pace[row] = w.pace[row] * (WHOLE - lost) // WHOLE
    w.progress[row] = min(w.progress[row], STRIDE // 2)
    hand = 1 if roll(w, man.dice_id, FOR_SIDESTEP) & 1 else -1
    for turn in (2, -2, 1, -1, 0):
        direction = (rider.facing + turn * hand) & 7
        x, y = man.x + STEP_X[direction], man.y + STEP_Y[direction]
        if is_free(w, victim, x, y, man.size):
            lift(w, victim)
            set_down(w, victim, x, y)
            if man.role == SOLDIER:
                man.facing = direction
            return
