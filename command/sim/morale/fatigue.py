"""The tiring phase: effort costs breath and cohesion, and standing gives both back."""

from command.base.jit import split_kernel
from command.sim.actions.gait import breed_of
from command.sim.morale.cohesion import update_cohesion
from command.sim.state.codes import (
    ARMOUR,
    DECIDE_TICKS,
    FIGHTING,
    SOLDIER,
    SPENT,
    TURN_TICKS,
    WHOLE,
)
from command.sim.state.world import World


@split_kernel
def tire(w: World) -> None:
    if w.now.tick % TURN_TICKS >= DECIDE_TICKS:
        return  # each man is charged at every other decision
    rules, each_time = w.rules.fatigue, SPENT * TURN_TICKS * w.rules.fatigue.enabled
    running, fighting = each_time // max(1, rules.run), each_time // max(1, rules.fight)
    walking, resting = each_time // max(1, rules.walk), each_time // max(1, rules.rest)
    backing = fighting * rules.rear_rank_share // WHOLE
    brisk = w.rules.march.walk * w.rules.march.hurry_times // WHOLE
    for turn in range(w.now.idlers):
        man = w.men[w.idlers[turn]]
        man.fatigue = min(SPENT, man.fatigue + backing)
    for turn in range(w.now.deciders):
        row = w.deciders[turn]
        man, pace = w.men[row], w.pace[row]
        if man.role != SOLDIER:
            continue
        runs = pace > (brisk if man.size == 1 else breed_of(w, row).trot * 5 // 4)
        update_cohesion(w, row, runs)
        if pace == 0 and man.foe < 0 and man.in_file != FIGHTING:
            man.fatigue = max(0, man.fatigue - resting)
            continue
        wades = w.now.rugged and w.ground[w.tile[man.y, man.x]].footing_times < WHOLE
        legs = running if wades or (runs and man.in_file != FIGHTING) else walking
        # Armour tires a man's legs. In the fight, it spares him as much as it costs.
        effort = legs * w.armours[w.gear[row, ARMOUR].item].burden_times // WHOLE
        if man.foe >= 0 and w.fighters[row].bout >= 0:
            effort = max(effort, fighting)
        effort = max(effort, backing * (man.in_file == FIGHTING))
        man.fatigue = min(SPENT, man.fatigue + effort)
