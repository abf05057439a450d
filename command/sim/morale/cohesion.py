"""Cohesion: how well a man is keeping his ranks. Without it he neither presses nor braces."""

from command.base.geometry import angle, clamp
from command.base.jit import inline
from command.sim.senses.memory import enemy_within
from command.sim.state.codes import (
    CLOSING,
    DISORDERED,
    FIGHTING,
    PURSUING,
    ROUTING,
    THREADING,
    TURN_TICKS,
    WHOLE,
)
from command.sim.state.grid import going_at
from command.sim.state.world import World


@inline
def update_cohesion(w: World, row: int, runs: bool) -> None:
    """Moves a man's disorder by what he did in the last second."""
    man, fighter, rules = w.men[row], w.fighters[row], w.rules.cohesion
    moving, lost = w.pace[row] > 0, rules.passing * fighter.jostled
    if man.cluster >= 0:
        cluster = w.clusters[man.cluster]
        lost += rules.arrows * (w.now.tick - cluster.shot_at <= TURN_TICKS)
        if enemy_within(cluster, w.rules.conduct.close):
            turned = angle(man.front, fighter.last_front) > 1 and man.style != CLOSING
            turned &= man.foe >= 0 or not w.cues[man.cluster, cluster.heeded].engaged
            leaving = moving and w.move_plans[man.move_plan].leaves > 0
            lost += rules.turning * turned + rules.leaving * leaving
    if moving and man.in_file != FIGHTING:
        lost += rules.pursuit if man.style == PURSUING else rules.running * runs
        lost += rules.filing * (man.style == THREADING)
        if w.now.rugged:
            lost += rules.rough * max(0, WHOLE - going_at(w, man.x, man.y, man.size)) // WHOLE
    if man.in_file != FIGHTING:
        lost -= -(-rules.marching * fighter.disorder // DISORDERED) if moving else rules.standing
    lost = DISORDERED if man.state == ROUTING else lost
    fighter.disorder = clamp(fighter.disorder + lost, 0, DISORDERED)
    fighter.jostled, fighter.last_front = False, man.front
