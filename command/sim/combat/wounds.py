"""The wounds phase: all that was banked this tick lands at once, and the dead fall."""

from command.base.jit import inline, kernel, routine
from command.sim.actions.leaving import take_off_field
from command.sim.state.codes import BEAST, COMMANDER, DEAD, ROUTING, STOWED
from command.sim.state.grid import lift, put
from command.sim.state.records import writes
from command.sim.state.rolls import FOR_MADNESS, happens
from command.sim.state.world import World


@kernel
def land_wounds(w: World) -> None:
    # Mounts first, so that a rider who dies with his horse does not set it loose.
    for turn in range(w.now.struck):
        if w.men[w.struck[turn]].role == BEAST:
            wound_mount(w, w.struck[turn])
    for turn in range(w.now.struck):
        row = w.struck[turn]
        man, kit, melee = w.men[row], w.kits[row], w.rules.melee
        if man.role != BEAST and man.state <= ROUTING:
            man.hurt = min(100, man.hurt + kit.banked)
            if man.hurt >= (melee.commander_wounds if man.role == COMMANDER else melee.wounds):
                _kill(w, row)
        kit.banked = 0
    w.now.struck = 0


@inline
def _bleed(w: World, x: int, y: int) -> None:
    w.blood[y, x] = min(255, w.blood[y, x] + 1)


@writes("hurt state nerve mount size pace")
@routine
def wound_mount(w: World, row: int) -> None:
    """Lands a mount's wounds. It may go mad and carry its rider off, or die and unseat him."""
    beast, kit = w.men[row], w.kits[row]
    breed = w.mounts[kit.breed]
    bearer = beast.mount if beast.state == STOWED else row
    if w.men[bearer].state > ROUTING:
        return
    body = w.men[bearer]
    beast.hurt = min(100, beast.hurt + kit.banked)
    if beast.hurt < breed.health:
        if w.rules.morale.enabled and happens(w, beast.dice_id, FOR_MADNESS, breed.panic_chance):
            body.state, body.nerve = ROUTING, 0
            if body.cluster >= 0:
                w.clusters[body.cluster].content = False
        return
    lift(w, bearer)
    _bleed(w, body.x + 1, body.y + 1)
    beast.state, beast.mount, w.pace[bearer] = DEAD, -1, 0
    if bearer != row:
        body.size, body.mount = 1, -1
        put(w, bearer)
        if body.cluster >= 0:
            w.clusters[body.cluster].trampled += 1


@routine
def _kill(w: World, row: int) -> None:
    man, kit = w.men[row], w.kits[row]
    if man.cluster >= 0:
        w.clusters[man.cluster].deaths += 1
    killer = w.men[kit.blamed]
    if killer.cluster >= 0 and killer.side != man.side:
        w.clusters[killer.cluster].kills += 1
    if w.sides[man.side].commander == row:
        w.sides[man.side].fell = w.now.tick
    _bleed(w, man.x, man.y)
    take_off_field(w, row, DEAD)
