"""Conditions on the present plan: how far it has got, and the news that spoils it."""

from command.base.compass import distance
from command.general.assessment.cues import has_arrived, time_to_go
from command.general.assessment.situation import Condition, Situation
from command.general.estimates.geometry import same_way
from command.general.estimates.unit import worth_of


def _plan_done(s: Situation) -> object:
    plan = s.memory.plan
    return plan and not plan.steps and all(has_arrived(s, unit) for unit in s.army)


def _standing_off(s: Situation) -> object:
    """Whether his plan is to be attacked."""
    plan = s.memory.plan
    return plan and not plan.committed and (s.memory.phase == "defend" or plan.name == "stand off")


def _plan_stalled(s: Situation) -> object:
    """Whether nothing is happening, or a skirmish has freed the line before it met the enemy's."""
    plan = s.memory.plan
    if not plan:
        return False
    if s.holds("must_keep_together and plan_old and not in_contact"):
        free = set(plan.free)
        if any(unit.name in free and unit.activity != "fighting" for unit in s.line):
            return True
    if s.holds("standing_off and lines_apart and not lately_in_contact"):
        return False
    if s.holds("winded and lines_apart") and any(step.cue == "dressed" for step in plan.steps):
        return False
    return s.now - max(plan.moved, s.memory.busy_time) > s.tuning.stalemate_s


def _bound_done(s: Situation) -> object:
    """Whether the line is so near the end of this leg of its march that the next can be given."""
    return s.holds("plan_old") and all(time_to_go(s, unit) < s.timing.next_leg_s for unit in s.line)


def _line_halted(s: Situation) -> object:
    """Whether the line is where it is going, and is not merely waiting to set off."""
    return not s.holds("line_waiting") and all(has_arrived(s, unit) for unit in s.line)


def _formed_up(s: Situation) -> object:
    plan = s.memory.plan
    to_come = plan and any(
        step.verb == "march" and step.group in {u.name for u in s.line} for step in plan.steps
    )
    return s.holds("bound_done") and not to_come


def _hammer_due(s: Situation) -> object:
    """Whether the line must set off now, to arrive soon after riders who went round have struck."""
    arrival = s.now + s.line_gap / max(s.rules.march.walk_mps, 0.1)
    return s.memory.away and max(s.memory.away.values()) + s.rounds.head_start_s <= arrival


def _mark_lost(s: Situation) -> object:
    """Whether those whom he bombards have run or moved, or his archers stand and do not shoot."""
    plan, mark = s.memory.plan, s.sighted.get(s.memory.mark or "")
    if not plan or not s.holds("plan_old"):
        return False
    if not (mark and mark.standing) or s.holds("enemy_moved"):
        return True
    archers = [unit for unit in s.army if unit.shoots]
    idle = s.now - s.memory.shot_time > s.news.recent_s
    return idle and all(u.activity == "holding" and has_arrived(s, u) for u in archers)


def _surprised(s: Situation) -> object:
    """Whether a sizeable force that the plan did not allow for has appeared before contact."""
    plan = s.memory.plan
    if not plan or s.holds("in_contact") or s.holds("enemy_close"):
        return False
    new = sum(foe.worth for foe in s.foes if foe.name not in plan.enemies)
    return new > s.judgement.surprise_share * worth_of(s.foes)


def _enemy_moved(s: Situation) -> object:
    plan = s.memory.plan
    if not plan or not plan.enemy_at or s.holds("in_contact"):
        return False
    return distance(plan.enemy_at, s.enemy_centre) > s.judgement.moved_m


def _outflanked(s: Situation) -> object:
    """Whether the enemy's main body has left the front of the line that was to meet it."""
    plan = s.memory.plan
    if not plan or not s.foes or s.holds("enemy_close"):
        return False
    return not same_way(s.frame.facing, plan.facing)


CONDITIONS: dict[str, Condition] = {
    "dawdling": lambda s: s.now - s.memory.phase_time > s.tuning.stalemate_s / 2,
    "plan_old": lambda s: s.memory.plan and s.now - s.memory.plan.time > s.tuning.stalemate_s / 3,
    "standing_off": _standing_off,
    "plan_done": _plan_done,
    "plan_stalled": _plan_stalled,
    "bound_done": _bound_done,
    "line_waiting": lambda s: s.memory.plan and any(step.onset for step in s.memory.plan.steps),
    "line_halted": _line_halted,
    "formed_up": _formed_up,
    "hammer_due": _hammer_due,
    "mark_lost": _mark_lost,
    "surprised": _surprised,
    "enemy_moved": _enemy_moved,
    "enemy_stirred": lambda s: (
        s.memory.plan
        and not s.memory.plan.enemy_coming
        and s.holds("enemy_coming and not enemy_close")
    ),
    "outflanked": _outflanked,
}
