"""What a man is worth in a fight just now."""

from command.base.jit import inline, routine
from command.sim.state.codes import DISORDERED, LEVEL, SPENT, WHOLE
from command.sim.state.grid import occupant_along, side_of
from command.sim.state.records import Record
from command.sim.state.world import World


@routine
def ability(w: World, row: int) -> int:
    """His skill, freshness and footing in thousandths, for attack, guard and the push alike."""
    man, rules = w.men[row], w.rules.melee
    skill = WHOLE + rules.skill_times * w.kits[row].melee // LEVEL
    freshness = WHOLE - (WHOLE - rules.spent_times) * man.fatigue // SPENT
    return skill * freshness // WHOLE * w.ground[w.tile[man.y, man.x]].footing_times // WHOLE


@inline
def cohesion_of(w: World, row: int) -> int:
    return WHOLE - w.fighters[row].disorder * WHOLE // DISORDERED


@inline
def is_crushed(w: World, row: int) -> bool:
    return w.now.tick < w.fighters[row].crushed_until


@inline
def friends_at_shoulder(w: World, man: Record) -> int:
    friends = 0
    for turn in (2, 6):
        occupant = occupant_along(w, man, (man.facing + turn) & 7, man.size)
        friends += occupant != 0 and side_of(occupant) == man.side
    return friends
