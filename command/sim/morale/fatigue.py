"""The tiring phase: running and fighting cost breath, and standing gives it back."""

from command.base.jit import kernel
from command.sim.movement.gait import breed_of
from command.sim.state.codes import ARMOUR, DECIDE_TICKS, SOLDIER, SPENT, TURN_TICKS, WHOLE
from command.sim.state.world import World


@kernel
def tire(w: World) -> None:
    rules = w.rules.fatigue
    if not rules.enabled or w.now.tick % TURN_TICKS >= DECIDE_TICKS:
        return  # each man is charged at every other decision
    each_time = SPENT * TURN_TICKS
    running, fighting = each_time // max(1, rules.run), each_time // max(1, rules.fight)
    walking, resting = each_time // max(1, rules.walk), each_time // max(1, rules.rest)
    brisk = w.rules.march.walk * w.rules.march.hurry_times // WHOLE
    for turn in range(w.now.idlers):
        man = w.men[w.idlers[turn]]
        man.fatigue = max(0, man.fatigue - resting)
    for turn in range(w.now.deciders):
        row = w.deciders[turn]
        man, pace = w.men[row], w.pace[row]
        if pace == 0 and man.foe < 0:
            man.fatigue = max(0, man.fatigue - resting)
        elif man.role == SOLDIER:
            easy = brisk if man.size == 1 else breed_of(w, row).trot * 5 // 4
            effort = running if pace > easy else fighting if man.foe >= 0 else walking
            if w.now.rugged and w.ground[w.tile[man.y, man.x]].footing_times < WHOLE:
                effort = max(effort, running)  # wading is as hard as running
            burden = w.armours[w.gear[row, ARMOUR].item].burden_times
            man.fatigue = min(SPENT, man.fatigue + effort * burden // WHOLE)
